//! The commands that need no display.

mod check;
mod doctor;
mod map;
mod saves;
mod solve;
mod test;

pub(crate) use check::check;
pub(crate) use doctor::doctor;
pub(crate) use map::map;
pub(crate) use saves::saves;
pub(crate) use solve::solve;
pub(crate) use test::test;

use sixfold_game::{Level, Scenario};

use crate::cli::Format;
use crate::{CommandError, console};

pub(crate) fn schema(format: Format) -> Result<(), CommandError> {
    let schema = match format {
        Format::Level => Level::schema(),
        Format::Scenario => Scenario::schema(),
    };
    console::say(format_args!("{:#}", schema.as_value()));
    Ok(())
}

/// Ends with the worst of several exit statuses.
fn worst(statuses: impl Iterator<Item = u8>) -> Result<(), CommandError> {
    statuses.max().filter(|worst| *worst > 0).map_or(Ok(()), |worst| Err(CommandError::Said(worst)))
}

//! The generator, as the commands use it.

use sixfold_campaign::KeptHeists;
use sixfold_game::{Heist, HeistSource, Level};
use sixfold_heists::{Generated, Generator};

use crate::{CommandError, console};

/// The level that `--heist` names.
pub(crate) fn level(heist: Heist, heists: &KeptHeists) -> Result<Level, CommandError> {
    heists.kept(heist).map_or_else(|| Ok(generate(heist)?.level), Ok)
}

/// What `--heist` names.
pub(crate) fn parse(code: &str) -> Result<Heist, String> {
    let mut calendar = KeptHeists::default();
    calendar.has_clock = true;
    match code.eq_ignore_ascii_case("today") {
        true => Ok(Heist::of_day(calendar.now())),
        false => code.parse().map_err(|error| format!("{error}; or else \"today\"")),
    }
}

/// The command `generate`.
pub(crate) fn print(seed: u64, difficulty: u8) -> Result<(), CommandError> {
    let unknown = || CommandError::BadUsage(format!("there is no difficulty {difficulty}"));
    console::say(generate(Heist::new(seed, difficulty).ok_or_else(unknown)?)?.text.trim_end());
    Ok(())
}

/// Makes a heist on every core, while the user waits.
fn generate(heist: Heist) -> Result<Generated, CommandError> {
    let made = Generator::new(heist).generate(|| true);
    made.map_err(|error| CommandError::Failed(format!("heist {heist} can't be made: {error}")))
}

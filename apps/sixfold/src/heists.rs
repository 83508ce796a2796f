//! The generator, as the commands and the menu use it.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use sixfold_game::{Heist, HeistSource, Level};
use sixfold_heists::{Generated, Generator};

use crate::{CommandError, console};

/// Makes the menu's heists.
#[derive(Debug)]
pub(crate) struct Source {
    /// A scenario must play the same on any day, so its clock stands at the start of 1970.
    has_clock: bool,
}

impl Source {
    pub(crate) fn for_person() -> Arc<dyn HeistSource> {
        Arc::new(Self { has_clock: true })
    }

    pub(crate) fn for_scenario() -> Arc<dyn HeistSource> {
        Arc::new(Self { has_clock: false })
    }
}

impl HeistSource for Source {
    /// On one core, so that the game has the rest.
    fn make(&self, heist: Heist, wanted: &dyn Fn() -> bool) -> Result<Level, String> {
        let made = Generator::new(heist).cores(1).generate(wanted);
        made.map(|it| it.level).map_err(|error| error.to_string())
    }

    fn now(&self) -> Duration {
        let since = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH);
        since.ok().filter(|_| self.has_clock).unwrap_or_default()
    }
}

/// What `--heist` names.
pub(crate) fn parse(code: &str) -> Result<Heist, String> {
    match code.eq_ignore_ascii_case("today") {
        true => Ok(Heist::of_day(Source::for_person().now())),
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
pub(crate) fn generate(heist: Heist) -> Result<Generated, CommandError> {
    let made = Generator::new(heist).generate(|| true);
    made.map_err(|error| CommandError::Failed(format!("heist {heist} can't be made: {error}")))
}

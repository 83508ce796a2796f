use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use sixfold_document::Node;
use sixfold_game::{Heist, HeistSource, Level};
use sixfold_heists::Generator;
use sixfold_persistence::replace_file;

/// Makes the heists that are played, and keeps each beside the saves. Another version may make another
/// level of the same code, and a save belongs to the one that it was made in.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct KeptHeists {
    /// Without this, the clock stands at the start of 1970, so that a scenario plays the same on any day.
    pub has_clock: bool,
    /// The folder of the saves, if heists are looked for there.
    pub saves: Option<PathBuf>,
    /// Whether they are kept there too.
    pub keeps: bool,
}

impl KeptHeists {
    fn file(&self, heist: Heist) -> Option<PathBuf> {
        Some(self.saves.as_ref()?.join("heists").join(format!("{heist}.json")))
    }

    /// The level of a heist that has been kept.
    pub fn kept(&self, heist: Heist) -> Option<Level> {
        let file = self.file(heist).filter(|file| file.exists())?;
        // It is read without its path, so that it is the same to the game as one that is made anew.
        let text = Node::json_file(&file).map(|root| root.to_string());
        let level = text.and_then(|text| Level::parse(heist.id().as_str(), &text));
        level.inspect_err(|faults| tracing::warn!("{} is not used: {faults}", file.display())).ok()
    }

    /// Writes a heist's level, unless a file of it is there.
    pub fn keep(&self, heist: Heist, level: &Level) {
        let Some(file) = self.file(heist).filter(|file| self.keeps && !file.exists()) else {
            return;
        };
        let folder = file.parent().map_or(Ok(()), std::fs::create_dir_all);
        let text = level.to_file().to_json();
        if let Err(error) = folder.and_then(|()| replace_file(&file, text.as_bytes())) {
            tracing::warn!("{} can't be written: {error}", file.display());
        }
    }
}

impl HeistSource for KeptHeists {
    /// On one core, so that the game has the rest.
    fn make(&self, heist: Heist, wanted: &dyn Fn() -> bool) -> Result<Level, String> {
        let made = || Generator::new(heist).cores(1).generate(wanted).map(|it| it.level);
        let level = self.kept(heist).map_or_else(made, Ok).map_err(|error| error.to_string())?;
        self.keep(heist, &level);
        Ok(level)
    }

    #[expect(clippy::disallowed_methods, reason = "the heist of the day goes by the date")]
    fn now(&self) -> Duration {
        let since = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH);
        since.ok().filter(|_| self.has_clock).unwrap_or_default()
    }
}

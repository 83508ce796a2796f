//! Reading ahead in a recording without playing it.

use std::fs::File;
use std::io::BufReader;

use sixfold_core::{Name, Span};
use sixfold_document::{Fault, Faults};
use sixfold_sim::Entry;
use sixfold_sim::record::Record;
use sixfold_timeline::Recording;

/// What is still to come in a recording.
#[derive(Default)]
pub(crate) struct Survey {
    /// The frames that were played to their end.
    pub(crate) frames: u64,
    /// How long those last.
    pub(crate) length: Span,
    /// The id of each level that the player goes on to.
    pub(crate) levels: Vec<Name>,
    /// That of the last of those before any frame, as when the game began with its autosave.
    pub(crate) opening_level: Option<Name>,
    /// Whether one more frame follows those, in which the recorded game failed.
    pub(crate) ends_in_fault: bool,
    /// Why no more can be read.
    pub(crate) damage: Option<Faults>,
}

impl Survey {
    /// Of at most that many frames. The recording is left where it was.
    pub(super) fn of(
        recording: &mut Recording<BufReader<File>>,
        name: &str,
        most: u64,
    ) -> Result<Self, Fault> {
        let (mut survey, offset) = (Self::default(), recording.offset());
        while survey.frames < most && !survey.ends_in_fault && survey.damage.is_none() {
            match Record::read(recording, name) {
                Ok(Some(Record::Entry(entry, outcome))) => survey.add(&entry, outcome.is_some()),
                Ok(Some(Record::Start(_))) => survey.damage = Some(starts_twice(name).into()),
                Ok(None) => break,
                Err(faults) => survey.damage = Some(faults),
            }
        }
        recording.seek(offset).map_err(|error| Fault::in_file(name, error.to_string()))?;
        Ok(survey)
    }

    fn add(&mut self, entry: &Entry, has_outcome: bool) {
        match entry {
            Entry::Frame(sample) if has_outcome => {
                self.frames += 1;
                self.length += sample.dt.min(Span::MAX_TICK);
            }
            Entry::Frame(_) => self.ends_in_fault = true,
            Entry::NextLevel(level) => {
                self.levels.push(level.id());
                self.opening_level = (self.frames == 0).then(|| level.id()).or(self.opening_level);
            }
            _ => {}
        }
    }
}

pub(super) fn starts_twice(name: &str) -> Fault {
    Fault::in_file(name, "the recording starts twice")
}

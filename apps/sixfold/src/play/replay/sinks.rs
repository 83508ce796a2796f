//! Where a replay's frames go, whether or not anyone watches.

use std::path::PathBuf;

use sixfold_actor::Tapped;
use sixfold_game::{Frame, Replay, Speakers};

use super::moment::Moment;
use crate::play::journal::Journal;
use crate::play::verdict;
use crate::{CommandError, cli, console};

pub(super) struct Sinks {
    pub(super) journal: Journal,
    pub(super) speakers: Speakers,
    moment: Moment,
    /// The level that it is played against.
    against: Option<PathBuf>,
    /// Whether it goes on past a frame that differs.
    tolerant: bool,
    /// Whether the journal's reader is still there.
    listening: bool,
    taken: u64,
    most: Option<u64>,
}

impl Sinks {
    /// Under other rules, or `altered` by settings, a replay is expected to differ and plays on.
    pub(super) fn open(
        options: &cli::Replay,
        replay: &Replay,
        altered: bool,
        audible: bool,
    ) -> Result<Self, CommandError> {
        let start = replay.game().frame();
        Ok(Self {
            speakers: Speakers::start(start, audible, options.outputs.wav.as_deref())?,
            journal: Journal::open(&options.outputs)?,
            moment: Moment::new(options.until, options.save.clone(), start),
            against: options.level.clone(),
            tolerant: altered || !replay.has_same_rules(),
            listening: true,
            taken: 0,
            most: options.outputs.frames,
        })
    }

    /// A reader that has gone away ends the replay, unless that would cost the save.
    pub(super) fn want_more(&self) -> bool {
        self.frames_left() != Some(0) && (self.listening || self.moment.is_to_be_saved())
    }

    /// Of those that `--frames` allows.
    pub(super) fn frames_left(&self) -> Option<u64> {
        self.most.map(|most| most.saturating_sub(self.taken))
    }

    pub(super) fn progress(&self) -> f32 {
        self.most.map_or(0.0, |most| self.taken as f32 / most as f32)
    }

    pub(super) fn expect_no_divergence(&self, replay: &Replay) -> Result<(), CommandError> {
        let found = replay.divergence().filter(|_| !self.tolerant);
        found.map_or(Ok(()), |found| Err(CommandError::failed(found)))
    }

    /// Takes a frame that is shown, with the messages that made it.
    pub(super) fn take(&mut self, frame: &Frame, tapped: &[Tapped]) -> Result<(), CommandError> {
        self.speakers.reports().iter().for_each(|report| tracing::warn!("{report}"));
        self.taken += 1;
        self.moment.watch(frame);
        self.listening &= self.journal.write(frame, tapped)?;
        Ok(())
    }

    /// Writes the save and says the verdict, if the replay has had no trouble. The journal is
    /// returned, for a game that goes on from it.
    pub(super) fn close(
        self,
        replay: &Replay,
        outcome: Result<(), CommandError>,
    ) -> (Journal, Result<(), CommandError>) {
        // When standard output is taken, words go to standard error.
        let say = |words: String| match self.journal.is_on_stdout() {
            true => console::complain(words),
            false => _ = console::say(words),
        };
        let outcome =
            verdict::with_unwritten(outcome, self.speakers.close().err()).and_then(|()| {
                let saved = self.moment.save()?;
                let verdict = verdict::of_replay(replay, self.against.as_deref()).map(say);
                saved.into_iter().for_each(say);
                verdict
            });
        (self.journal, outcome)
    }
}

//! What a tick has brought about outside the world: the level's words, an autosave, the goal.

use sixfold_core::{Slot, Span};
use sixfold_player::{Mode, Output as PlayerOutput, Player};
use sixfold_smart_objects::{Outcome, Output as ObjectsOutput, SmartObjects};

use crate::{Effect, Simulation};

/// The same checkpoint autosaves no more often than this, whatever a level's triggers do.
const SAVE_REST: Span = Span::from_millis(1000);

impl Simulation {
    /// After a tick that is part of the game, and not of the menu.
    pub(super) fn act_on_news(&mut self) {
        let (mut checkpoint, mut finished) = (None, false);
        for output in self.timeline.runner().said::<Player>() {
            match *output {
                PlayerOutput::Checkpoint(location) => checkpoint = Some(location),
                PlayerOutput::Became(Mode::Finished) => finished = true,
                _ => {}
            }
        }
        if finished {
            self.finish();
        }
        let (now, last) = (self.frame.present.clock, self.frame.present.checkpoint);
        let is_due = |at: &_| last.is_none_or(|(was, when)| was != *at || now - when >= SAVE_REST);
        if let Some(at) = checkpoint.filter(is_due) {
            self.frame.present.checkpoint = Some((at, now));
            self.effects.push(Effect::Save(Slot::AUTO));
            // The level's own words for it come first.
            if self.frame.present.notice.as_ref().is_none_or(|notice| notice.is_advice) {
                self.notify("Checkpoint");
            }
        }
        let said = self.timeline.runner().said::<SmartObjects>().filter_map(|output| match output
            .split()
            .1
        {
            ObjectsOutput::Caused { outcome: Outcome::Say(text), .. } => Some(text.as_str()),
            _ => None,
        });
        // A notice is one paragraph.
        let lines = Vec::from_iter(said.flat_map(str::lines).filter(|it| !it.trim().is_empty()));
        if !lines.is_empty() {
            let text = lines.join(" ");
            self.notify(&text);
        }
    }
}

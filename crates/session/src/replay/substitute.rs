//! Playing a recording's input in another level than the one that it was made in.

use std::sync::Arc;

use sixfold_core::Name;
use sixfold_document::{Faults, Node};
use sixfold_level::Level;
use sixfold_sim::Entry;

use super::survey::Survey;

/// A level that is played in place of one of a recording's.
pub(super) struct Substitute {
    pub(super) level: Arc<Level>,
    /// The id of the level that it replaces.
    pub(super) replaced: Name,
}

impl Substitute {
    /// It replaces the recorded level that has its id, or else the one of the first frame. If it
    /// replaces the `first` and that is a trial, it is started in the same way.
    pub(super) fn new(mut level: Level, first: &Level, ahead: &Survey) -> Self {
        let is_recorded = level.id() == first.id() || ahead.levels.contains(&level.id());
        let replaced =
            if is_recorded { level.id() } else { ahead.opening_level.unwrap_or(first.id()) };
        if replaced == first.id() {
            for cause in level.replace(first) {
                tracing::warn!("a part of the recorded trial's start is left out: {cause}");
            }
        } else {
            tracing::info!(
                "the recording goes on to {replaced:?}, so that is the level to be replaced"
            );
        }
        Self { level: Arc::new(level), replaced }
    }

    /// Turns a recorded entry that is about the replaced level into one about this level. `playing`
    /// is the level that the game is in.
    pub(super) fn adapt(&self, entry: &mut Entry, playing: &Arc<Level>) -> Result<(), Faults> {
        let (id, is_played) = (self.level.id(), Arc::ptr_eq(playing, &self.level));
        match entry {
            Entry::NextLevel(next) if next.id() == self.replaced => *next = Arc::clone(&self.level),
            // The edit is dropped, but the reload still clears history as it did for the player.
            Entry::Reload(edited) if is_played => *edited = Arc::clone(&self.level),
            // A save of the prototype names no level.
            Entry::Load(save) if is_played && save.get("level").is_some() => {
                let owner = serde_json::json!({ "level": id }).to_string();
                save.overlay(Node::json(save.file(), owner.as_bytes())?);
            }
            // The menu must have the buttons that the player pressed.
            Entry::Slots(slots) if is_played => {
                let summaries = slots.iter_mut().filter_map(|it| it.summary.as_mut().ok());
                summaries.filter(|it| it.level == self.replaced).for_each(|it| it.level = id);
            }
            _ => {}
        }
        Ok(())
    }
}

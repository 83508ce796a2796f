//! The one door between the game and the world outside it.

use std::sync::Arc;

use sixfold_core::{Haptic, Name, Pose, Sample, Slot};
use sixfold_document::Node;
use sixfold_level::Level;

use crate::{Chapter, Config, HeistMenu, Score, SlotInfo};

/// Something from outside. The game is a function of its entries, so recording them records it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Entry {
    /// A displayed frame.
    Frame(Sample),
    /// The contents of a save. It is the next frame, as it was saved.
    Load(Node),
    /// A new game is the next frame.
    NewGame,
    /// The level has been edited. The state is matched to it by name, and history is cleared.
    Reload(Arc<Level>),
    /// The settings have changed.
    Settings(Config),
    /// What the slots hold.
    Slots(Vec<SlotInfo>),
    /// An optional actor is switched off.
    SwitchOff(Name),
    /// Something to tell the player.
    Notice(String),
    /// A new game of another level is the next frame, and history is cleared.
    NextLevel(Arc<Level>),
    /// The bests that have been kept for the level of this id.
    Bests(Name, Score),
    /// The heists that are on offer. Until this has come, no panel offers any.
    Heists(HeistMenu),
    /// The levels that the page of heists lists before those.
    Chapters(Vec<Chapter>),
}

/// What the game asks of, or tells, the world outside.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Effect {
    /// Save the game in a slot.
    Save(Slot),
    /// Read a slot, and enter it as [`Entry::Load`].
    Load(Slot),
    /// The player wants these settings: enter them as [`Entry::Settings`], and keep them.
    Configure(Config),
    /// The player wants to stop.
    Quit,
    /// A simulated head should return to this pose in the real room. A real one can't.
    Place(Pose),
    /// Buzz a controller.
    Haptic(Haptic),
    /// An optional actor failed in this frame, and was switched off.
    SwitchedOff(Name),
    /// The player has reached the goal with this score: keep what is best in it.
    Scored(Score),
    /// The player wants to go on: read the next level, and enter it as [`Entry::NextLevel`].
    NextLevel,
    /// The player looks at the heists: enter those of this moment as [`Entry::Heists`].
    OfferHeists,
    /// The player wants to go back to the level that they left for the heists.
    LeaveHeists,
    /// The player has chosen the [`Chapter`] whose level has this id.
    OpenChapter(Name),
}

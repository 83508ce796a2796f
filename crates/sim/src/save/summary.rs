use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use sixfold_core::{Body, GameTime, Location, Name, Slot};
use sixfold_document::{Faults, Node};

use super::{migrate, owner};

/// A slot that isn't empty.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SlotInfo {
    /// Which.
    pub slot: Slot,
    /// What it holds, or why it can't be read.
    pub summary: Result<Summary, String>,
}

/// What a list of slots says about a save.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Summary {
    /// The level that it belongs to.
    pub level: Name,
    /// Its game time.
    pub time: GameTime,
    /// Where the player was, and how they stood in the room.
    pub player: Option<(Location, Body)>,
    /// When it was written. The game doesn't depend on this, so a recording leaves it out.
    #[serde(skip)]
    pub written: Option<SystemTime>,
    /// Whether the player had reached the goal. A recording leaves this out too.
    #[serde(skip)]
    pub finished: bool,
}

impl Summary {
    /// Of a save that was written then.
    ///
    /// # Errors
    /// If it is no save that this version can read.
    pub fn of(save: &Node, written: Option<SystemTime>) -> Result<Self, Faults> {
        let document = migrate(save)?;
        let player: Option<sixfold_player::State> =
            document.get("player").map(Node::decode).transpose()?;
        Ok(Self {
            level: owner(&document)?,
            time: document.get("time").map(Node::decode).transpose()?.unwrap_or_default(),
            finished: player.as_ref().is_some_and(|it| it.mode() == sixfold_player::Mode::Finished),
            player: player.map(|player| (player.location, player.body)),
            written,
        })
    }

    /// The game time, as minutes and seconds.
    pub fn clock(&self) -> String {
        clock(self.time)
    }
}

impl SlotInfo {
    /// Of a slot and what it holds.
    pub fn new(slot: Slot, summary: Result<Summary, String>) -> Self {
        Self { slot, summary }
    }

    /// A few words on it.
    pub fn caption(&self) -> String {
        match &self.summary {
            Err(_) => "Damaged".to_owned(),
            Ok(summary @ Summary { player: Some((location, _)), .. }) => {
                format!("{}, {}", location.zone, summary.clock())
            }
            Ok(summary) => summary.clock(),
        }
    }
}

pub(crate) fn clock(time: GameTime) -> String {
    let seconds = time.elapsed().secs_f64() as u64;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

//! The kinds of agent. A new one is a module beside these, with its components and its system, and
//! a line in each of the lists here.

mod creature;
mod critter;
mod guard;

use serde::{Deserialize, Serialize};
use sixfold_core::{Floor, GameTime, Name, Rows, Shared};

pub(crate) use creature::Written;
pub use creature::{Kind, Member};
pub use critter::{Critter, CritterState};
pub use guard::{Guard, GuardState, Role, Sweep};

impl Kind {
    /// Every kind, in the order that they act.
    pub const ALL: &[Self] =
        &[Self::of::<Guard>("guard", 2000), Self::of::<Critter>("critter", 20_000)];
}

/// The agents that one zone of a level begins with.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Population {
    /// What they walk on.
    pub floor: Shared<Floor>,
    /// The guards.
    pub guards: Vec<Guard>,
    /// The critters.
    pub critters: Vec<Critter>,
}

impl Population {
    /// The name of each, whatever its kind.
    pub fn names(&self) -> impl Iterator<Item = Name> {
        Kind::ALL.iter().flat_map(|kind| kind.members(self)).map(|member| member.name)
    }
}

/// The agents of one zone in play, each kind in the level's order. A kind that is added must be
/// skipped while it is empty, or every hash changes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Zone {
    /// The zone's own time, which all its other times are told in. It runs only while the player is
    /// here.
    pub clock: GameTime,
    /// The guards.
    pub guards: Rows<GuardState>,
    /// The critters.
    pub critters: Rows<CritterState>,
}

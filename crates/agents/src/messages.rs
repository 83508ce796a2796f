use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sixfold_core::{BodyId, Heading, Name, Orders, Shared, Span, Vec3, Walls};

use crate::Duty;

/// What stands in the agents' way.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Facts {
    /// The zone that runs.
    pub zone: Name,
    /// Its walls.
    pub walls: Shared<Walls>,
    /// The player's head. Guards go only by what they have seen, but don't walk through a head.
    pub player: Option<Vec3>,
    /// The other bodies' heads.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub other_heads: BTreeMap<Name, Vec3>,
    /// Whether the player's head is no longer where it was last seen, without having walked, as
    /// after a rewind. That sighting then arrests nobody.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub displaced: bool,
    /// The bodies that could stun a guard: those that stand, with a hand that has nothing else to do.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub free_handed: Vec<BodyId>,
}

sixfold_core::per_body!(Facts { player, other_heads }: Vec3 => heads, head_of, set_head);
sixfold_core::about_bodies!(Input, Output);

/// An action that would help with a need.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Offer {
    /// The object.
    pub object: Name,
    /// The action.
    pub action: Name,
    /// Its place.
    pub at: Vec3,
    /// The need.
    pub need: Name,
    /// How much of it the action meets, from 0 to 1.
    pub amount: f32,
}

impl Offer {
    /// An object's action at a place, which meets that much of a need.
    pub fn new(object: Name, action: Name, at: Vec3, need: Name, amount: f32) -> Self {
        Self { object, action, at, need, amount }
    }
}

/// What agents can be told.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Input {
    /// A guard sees the player. It has lost sight in the first tick that it isn't told so.
    Sees {
        /// Its zone.
        zone: Name,
        /// The guard.
        guard: Name,
        /// The player's head.
        at: Vec3,
        /// Whether they are close enough to arrest.
        hard: bool,
    },
    /// Something makes a noise.
    Noise {
        /// Its zone.
        zone: Name,
        /// Where.
        at: Vec3,
        /// How far it carries. Through a wall or rock, it carries half as far.
        radius: f32,
    },
    /// Every guard of a zone is put back to where it began, and its alarm ends. Orders stand.
    StandDown {
        /// The zone.
        zone: Name,
    },
    /// The answer to [`Output::Browse`].
    Offers {
        /// The zone.
        zone: Name,
        /// Who asked.
        agent: Name,
        /// What is on offer.
        offers: Vec<Offer>,
    },
    /// An agent has its claim, or the object of its claim has moved.
    Granted {
        /// The zone.
        zone: Name,
        /// The agent.
        agent: Name,
        /// The action's place, if it has one.
        at: Option<Vec3>,
        /// How close the agent must be.
        range: f32,
        /// The way to face there, if that matters.
        facing: Option<Heading>,
    },
    /// An agent can't have its claim, or has lost it.
    Denied {
        /// The zone.
        zone: Name,
        /// The agent.
        agent: Name,
    },
    /// An agent's action has begun.
    Began {
        /// The zone.
        zone: Name,
        /// The agent.
        agent: Name,
        /// How long it will take.
        duration: Span,
    },
    /// An agent's action is done.
    Done {
        /// The zone.
        zone: Name,
        /// The agent.
        agent: Name,
        /// How much of each need it met.
        needs: BTreeMap<Name, f32>,
    },
    /// One of these, about [another body](sixfold_core::BodyId) than the player's.
    About(Name, Box<Self>),
    /// Something that flew has struck a guard. Even a deaf one feels that.
    Struck {
        /// Its zone.
        zone: Name,
        /// The guard.
        guard: Name,
        /// The way that the thing flew, as a unit vector.
        along: Vec3,
    },
    /// Raises a zone's alarm, in place of any that is on.
    Alarm {
        /// The zone.
        zone: Name,
        /// For how long. Zero ends it.
        span: Span,
    },
    /// Changes a guard for good. Orders with a number out of range are ignored.
    Order {
        /// Its zone.
        zone: Name,
        /// The guard, and what changes.
        orders: Orders,
    },
    /// The player presses `interact`. That stuns the guard [on offer](crate::State::stun), if any.
    Interact {
        /// Their zone.
        zone: Name,
    },
    /// A stunned guard is seen by another. It wakes, and the alarm is raised.
    Found {
        /// Its zone.
        zone: Name,
        /// The stunned guard.
        guard: Name,
    },
}

impl Input {
    pub(crate) fn zone(&self) -> Name {
        match *self {
            Self::Sees { zone, .. }
            | Self::Noise { zone, .. }
            | Self::Struck { zone, .. }
            | Self::StandDown { zone }
            | Self::Alarm { zone, .. }
            | Self::Order { zone, .. }
            | Self::Interact { zone }
            | Self::Found { zone, .. }
            | Self::Offers { zone, .. }
            | Self::Granted { zone, .. }
            | Self::Denied { zone, .. }
            | Self::Began { zone, .. }
            | Self::Done { zone, .. } => zone,
            Self::About(_, ref input) => input.zone(),
        }
    }
}

/// What agents tell.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Output {
    /// A guard has taken up another duty. [`Duty::Arrest`] means that the player is caught.
    /// [`Duty::Chase`] means that they are seen, by a camera too.
    Changed {
        /// Its zone.
        zone: Name,
        /// The guard.
        guard: Name,
        /// Its feet.
        at: Vec3,
        /// Its new duty.
        duty: Duty,
        /// Its last one.
        from: Duty,
        /// How long that one lasted.
        after: Span,
    },
    /// A guard within earshot of the player puts a foot down.
    Stepped {
        /// Its zone.
        zone: Name,
        /// The guard.
        guard: Name,
        /// Its feet.
        at: Vec3,
    },
    /// An agent asks what is on offer.
    Browse {
        /// Its zone.
        zone: Name,
        /// The agent.
        agent: Name,
        /// Where it is.
        at: Vec3,
        /// How far it would go.
        radius: f32,
        /// Its pressing needs.
        needs: Vec<Name>,
    },
    /// An agent has chosen an action.
    Claim {
        /// Its zone.
        zone: Name,
        /// The agent.
        agent: Name,
        /// The object.
        object: Name,
        /// The action.
        action: Name,
    },
    /// An agent has arrived, and takes the action.
    Use {
        /// Its zone.
        zone: Name,
        /// The agent.
        agent: Name,
        /// Where it is.
        at: Vec3,
        /// The way that it faces.
        heading: Heading,
    },
    /// An agent gives up its claim.
    Release {
        /// Its zone.
        zone: Name,
        /// The agent.
        agent: Name,
    },
    /// One of these, about [another body](sixfold_core::BodyId) than the player's.
    About(Name, Box<Self>),
    /// A zone's alarm has begun or ended.
    Alarm {
        /// The zone.
        zone: Name,
        /// Whether it is on now.
        on: bool,
    },
    /// The player has come to where they can stun a guard.
    CanStun {
        /// Its zone.
        zone: Name,
        /// The guard.
        guard: Name,
    },
}

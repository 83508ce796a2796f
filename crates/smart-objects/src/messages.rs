use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use sixfold_core::{
    BodyId, Condition, Floor, Heading, Name, Orders, Shared, Span, Vec3, Walls, per_body,
};

use crate::{Custom, Effect, Kind, Loose, Object, Setting, User};

/// The objects of a level.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Setup {
    /// The level's own kinds.
    pub kinds: Vec<Kind>,
    /// By zone.
    pub zones: BTreeMap<Name, Stock>,
}

/// What one zone begins with.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Stock {
    /// Its objects.
    pub objects: Vec<Object>,
    /// Its agents. A saved claim of any other is dropped.
    pub agents: Vec<Name>,
}

/// How a body stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Reach {
    /// The main hand.
    pub hand: Vec3,
    /// The head. A hand that is put through a wall reaches nothing.
    pub head: Vec3,
    /// The way that they face.
    pub heading: Heading,
    /// Whether the hand is closed, as it is on a handle.
    pub grips: bool,
    /// Whether it gives way to all others, as an echo does: its focus claims nothing until it acts,
    /// and it is offered no action that ends the game. The player never does.
    pub defers: bool,
}

impl Reach {
    /// With the hand and the head in one place, facing north.
    pub fn at(hand: Vec3) -> Self {
        Self { hand, head: hand, heading: Heading::NORTH, grips: false, defers: false }
    }
}

/// Where the bodies and the loose objects are.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Facts {
    /// The zone that runs.
    pub zone: Name,
    /// Its walls.
    pub walls: Shared<Walls>,
    /// Its platforms, whose rock is in the way as walls are.
    pub floor: Shared<Floor>,
    /// The player, unless they are unable to act.
    pub player: Option<Reach>,
    /// The loose objects that are in motion, with their centres.
    pub moving: Vec<(Name, Vec3)>,
    /// The object in the player's hand. It offers nothing, and leaves them only the actions that want it.
    pub carried: Option<Name>,
    /// Where the player is. What a trigger does to no object, such as a noise, happens there.
    pub centre: Vec3,
    /// The conditions that hold. An action with any other is not on offer.
    pub met: Shared<BTreeSet<Condition>>,
    /// The other bodies that are able to act.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub other_reaches: BTreeMap<Name, Reach>,
    /// The objects in their hands.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub other_carried: BTreeMap<Name, Name>,
    /// The conditions that hold for one of them, where what it carries makes that differ from `met`.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub other_met: BTreeMap<Name, Shared<BTreeSet<Condition>>>,
}

impl Facts {
    pub(crate) fn met_by(&self, body: BodyId) -> &BTreeSet<Condition> {
        let BodyId::Other(name) = body else { return &self.met };
        self.other_met.get(&name).unwrap_or(&self.met)
    }

    pub(crate) fn defers(&self, body: BodyId) -> bool {
        !body.is_player() && self.reach_of(body).is_some_and(|reach| reach.defers)
    }

    /// Whether an object offers a body nothing, because it is in that body's hand or the player's.
    pub(crate) fn withholds(&self, object: Name, body: BodyId) -> bool {
        [self.carried, self.carried_by(body)].contains(&Some(object))
    }
}

per_body!(Facts { player, other_reaches }: Reach => reaches, reach_of, set_reach);
per_body!(Facts { carried, other_carried }: Name => all_carried, carried_by, set_carried);
sixfold_core::about_bodies!(Input, Output);

/// What smart objects can be told.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Input {
    /// The player takes the action in focus.
    Interact,
    /// An agent asks what is on offer. The answer is [`Output::Offers`].
    Browse {
        /// Its zone.
        zone: Name,
        /// The agent.
        agent: Name,
        /// Where it is.
        at: Vec3,
        /// How far it would go.
        radius: f32,
        /// The needs that it wants met.
        needs: Vec<Name>,
    },
    /// An agent chooses an action, and gives up any other. The answer is [`Output::Granted`] or
    /// [`Output::Denied`].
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
    /// An agent takes the action that it has claimed. If the object has rolled out of range, the
    /// answer is another [`Output::Granted`], with its new place.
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
    /// A loose object has fallen off the world.
    Vanish {
        /// Its zone.
        zone: Name,
        /// The object.
        object: Name,
    },
    /// One of these, about [another body](sixfold_core::BodyId) than the player's.
    About(Name, Box<Self>),
    /// A fragile object has hit something too hard.
    Crash {
        /// Its zone.
        zone: Name,
        /// The object.
        object: Name,
    },
    /// A trigger fires. Its effects belong to no object, and the player has brought them about.
    Apply {
        /// Its zone.
        zone: Name,
        /// The effects.
        effects: Vec<Effect>,
    },
    /// A loose object has gone into another zone.
    Travel {
        /// The zone that it has left.
        zone: Name,
        /// The object.
        object: Name,
        /// The zone that it is in.
        to: Name,
        /// Its centre there.
        at: Vec3,
    },
}

/// An action that an agent could take for one of its needs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Offer {
    /// The object.
    pub object: Name,
    /// The action.
    pub action: Name,
    /// Its place. That of an internal action is the agent's own.
    pub at: Vec3,
    /// The need.
    pub need: Name,
    /// How much of it the action meets.
    pub amount: f32,
}

/// What smart objects tell.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Output {
    /// What is free near an agent: for each need, the closest few.
    Offers {
        /// Its zone.
        zone: Name,
        /// The agent.
        agent: Name,
        /// By need, and then by distance.
        offers: Vec<Offer>,
    },
    /// A user holds a claim. For the player, that is a new focus.
    Granted {
        /// The zone.
        zone: Name,
        /// The user.
        user: User,
        /// The object.
        object: Name,
        /// The action.
        action: Name,
        /// Its place, unless it is internal.
        at: Option<Vec3>,
        /// How close the user must be.
        range: f32,
        /// The way to face while using it, if that matters.
        facing: Option<Heading>,
    },
    /// An agent can't have its claim, or has lost it.
    Denied {
        /// Its zone.
        zone: Name,
        /// The agent.
        agent: Name,
    },
    /// An action has begun.
    Began {
        /// The zone.
        zone: Name,
        /// Who takes it.
        user: User,
        /// The object.
        object: Name,
        /// The action.
        action: Name,
        /// How long it will take.
        duration: Span,
    },
    /// An action is done, and its claim has ended.
    Done {
        /// The zone.
        zone: Name,
        /// Who took it.
        user: User,
        /// The object.
        object: Name,
        /// The action.
        action: Name,
        /// How much of each need it met.
        needs: BTreeMap<Name, f32>,
    },
    /// An object has an effect on the world beyond this subsystem.
    Caused {
        /// The zone.
        zone: Name,
        /// The object. What a trigger does itself has the empty name.
        object: Name,
        /// Who brought it about, if anyone.
        user: Option<User>,
        /// Where the object is.
        at: Vec3,
        /// The effect.
        outcome: Outcome,
    },
    /// One of these, about [another body](sixfold_core::BodyId) than the player's.
    About(Name, Box<Self>),
    /// The player has taken hold of a handle.
    Grasped {
        /// The zone.
        zone: Name,
        /// The object.
        object: Name,
    },
}

/// An effect that is for others to carry out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// The user gains this much health.
    Health(f32),
    /// The user gains this much mana.
    Mana(f32),
    /// This gate is worked.
    Gate(Name, Setting),
    /// A noise carries this far.
    Noise(f32),
    /// This cue plays.
    Sound(Name),
    /// The object has appeared, with this body if it is loose.
    Appeared(Option<Loose>),
    /// The object is gone.
    Removed,
    /// The object is given this velocity.
    Pushed(Vec3),
    /// The user picks the object up.
    Carried,
    /// The user has reached the goal.
    Finished,
    /// A custom effect applies, for a subsystem of the embedding program to hear.
    Custom(Custom),
    /// This variable gets this value.
    Set(Name, i32),
    /// This much is added to this variable.
    Add(Name, i32),
    /// This variable is multiplied by this much.
    Multiply(Name, i32),
    /// A guard is changed.
    Guard(Orders),
    /// The zone's alarm is raised for this many seconds, or with 0, it ends.
    Alarm(f32),
    /// The player is told this.
    Say(String),
    /// This sound becomes the zone's ambience.
    Music(Name),
    /// The game is saved, and a caught player goes back to where they are now.
    Checkpoint,
    /// The player is caught, and is told this as the cause.
    Lost(Name),
}

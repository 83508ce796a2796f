use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sixfold_core::{Condition, Heading, Name, Pose, Vec3};

use crate::{Effect, Motion, User};

/// An object's place is at its foot, and nobody need bend down to it. So this much below the hand
/// counts as level with it.
const STOOP: f32 = 1.8;

/// Who may take an action.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Users {
    /// Anyone.
    #[default]
    All,
    /// Only the player.
    Player,
    /// Only guards and critters.
    Ai,
}

/// Something that can be done with an object.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Action {
    /// What the panel calls it.
    pub name: Name,
    /// Its place, from the object's own, before the object is turned.
    #[schemars(with = "[f32; 3]")]
    pub offset: Vec3,
    /// How close a user must be, in metres on the floor.
    pub range: f32,
    /// The way that an agent faces while it uses it, from the object's heading. Without one, it
    /// faces the action's place.
    pub facing: Option<Heading>,
    /// Who may take it.
    pub users: Users,
    /// Whether it has no place. Only agents choose it, and they take it where they stand.
    pub internal: bool,
    /// Whether it is on offer at first.
    pub advertising: bool,
    /// The stages of the object in which it is on offer. With none listed, all of them.
    pub stages: Vec<Name>,
    /// It is on offer only while this holds.
    #[serde(rename = "if")]
    pub condition: Option<Condition>,
    /// How a hand can take it by moving a handle, as well as by a press.
    pub drag: Option<Drag>,
    /// Its importance. To the `priority` implementation, each point is worth half a metre.
    pub priority: f32,
    /// How long it takes, in seconds. Its effects apply at the end.
    pub duration: f32,
    /// How much of each need it meets for an agent, from 0 to 1.
    pub needs: BTreeMap<Name, f32>,
    /// What it does, in order.
    pub effects: Vec<Effect>,
    /// The cue that plays as it begins.
    pub sound: Option<Name>,
    /// How the object moves from then on.
    pub animation: Vec<Motion>,
    /// How its user moves meanwhile.
    pub user_animation: Vec<Motion>,
}

/// A handle that a hand can take hold of and move. Near the end of its way it clicks over, and the
/// action is taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Drag {
    /// Where the handle rests, from the object's foot.
    #[schemars(with = "[f32; 3]")]
    pub handle: Vec3,
    /// Its whole way, and the parts that go with it. The hand takes the place of `wave` and
    /// `seconds`.
    pub motion: Motion,
}

impl Drag {
    /// From where the handle rests to where its way ends.
    pub(crate) fn stroke(&self) -> Vec3 {
        self.motion.partly(Pose::at(self.handle), 1.0).0.position - self.handle
    }
}

impl Default for Action {
    fn default() -> Self {
        Self {
            name: "use".into(),
            offset: Vec3::ZERO,
            range: 1.0,
            facing: None,
            users: Users::All,
            internal: false,
            advertising: true,
            stages: Vec::new(),
            condition: None,
            drag: None,
            priority: 0.0,
            duration: 0.0,
            needs: BTreeMap::new(),
            effects: Vec::new(),
            sound: None,
            animation: Vec::new(),
            user_animation: Vec::new(),
        }
    }
}

impl Action {
    /// How far a hand is from an action's place, to be held against its range.
    pub fn gap(hand: Vec3, at: Vec3) -> f32 {
        let rise = at.y - hand.y;
        (at - hand).with_y(rise - rise.clamp(-STOOP, 0.0)).length()
    }

    /// Whether it is meant for this user at all.
    pub fn admits(&self, user: User) -> bool {
        match user {
            User::Player => self.users != Users::Ai && !self.internal,
            User::Agent(_) => self.users != Users::Player,
        }
    }

    /// Whether its condition asks for this object to be in the hand.
    pub fn wants(&self, carried: Name) -> bool {
        self.condition.is_some_and(|it| it.terms().any(|term| term == Condition::Holding(carried)))
    }

    /// Whether it ends the game.
    pub fn finishes(&self) -> bool {
        Effect::walk(&self.effects).iter().any(|(_, effect)| **effect == Effect::Finish)
    }

    /// How long its animation plays, in seconds.
    pub(crate) fn showing(&self) -> f32 {
        self.animation.iter().map(|motion| motion.seconds).fold(self.duration, f32::max)
    }
}

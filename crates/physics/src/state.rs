use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use sixfold_actor::StateError;
use sixfold_core::{Name, Pose, Quat, Rows, Span, Vec3};

use crate::ball::{in_the_world, is_default};
use crate::{Ball, Grip, STEP};

/// Every loose body.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct State {
    /// By zone.
    pub zones: BTreeMap<Name, Zone>,
    /// What the player's hand carries.
    pub grip: Option<Grip>,
    /// What the other hands carry.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub other_grips: BTreeMap<Name, Grip>,
}

sixfold_core::per_body!(State { grip, other_grips }: Grip => grips, grip_of, set_grip);

/// The bodies of one zone.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Zone {
    /// Oldest first.
    pub bodies: Rows<Body>,
    /// The time that is left over from the last whole step.
    pub remainder: Span,
    /// The bodies of the level that have been removed or have travelled away, so that a load doesn't
    /// take them for new.
    pub gone: Rows<Name>,
    /// The [fingerprint](sixfold_core::Solids::fingerprint) of the solids that the bodies lie among.
    pub solids: u32,
    /// Whether a body has been thrown in since the zone last ran.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) thrown_into: bool,
}

/// A body in motion, or at rest.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Body {
    /// What it is.
    pub ball: Ball,
    /// Whether it appeared in play, instead of coming with the level.
    pub added: bool,
    /// Its centre and its rotation, as of the last whole step.
    pub pose: Pose,
    /// In metres a second.
    pub velocity: Vec3,
    /// About each axis, in radians a second.
    pub spin: Vec3,
    /// For how many steps it has hardly moved.
    pub still: u8,
    /// Where it was when it began to be still, if the fine solver has moved it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) resting: Option<Pose>,
    /// How it came here, if it began in another zone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) journey: Option<Journey>,
}

/// How a body came to be in a zone that isn't its own.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Journey {
    /// The zone where it began.
    pub(crate) from: Name,
    /// The centre of the platform where it came in. It comes back there if it falls off the world,
    /// since there may be no way back to its home.
    pub(crate) arrival: Vec3,
}

impl Body {
    pub(crate) const STEPS_TO_SLEEP: u8 = 30;

    pub(crate) fn new(ball: Ball, added: bool) -> Self {
        let (pose, velocity, spin) = (ball.upright(ball.home), Vec3::ZERO, Vec3::ZERO);
        Self { ball, added, pose, velocity, spin, still: 0, resting: None, journey: None }
    }

    /// Whether it has come to rest, and waits to be disturbed.
    pub fn asleep(&self) -> bool {
        self.still >= Self::STEPS_TO_SLEEP
    }

    /// How far it reaches from its centre along a unit vector, as it is turned now.
    pub fn extent(&self, along: Vec3) -> f32 {
        self.ball.extent(self.pose.orientation.inverse() * along)
    }

    /// How far from its centre it could touch something in the next step.
    pub(crate) fn reach(&self) -> f32 {
        self.ball.radius + self.velocity.length() * STEP.secs() + 0.03
    }

    fn is_sound(&self) -> bool {
        let vectors = [self.pose.position, self.velocity, self.spin];
        let mut vectors = vectors.into_iter().chain(self.journey.map(|it| it.arrival));
        self.ball.is_sound() && self.pose.is_valid() && vectors.all(in_the_world)
    }
}

impl Zone {
    /// Where to draw one of its bodies. Steps and frames don't keep time with each other, so this
    /// carries it on through the remainder.
    pub fn pose(&self, body: &Body) -> Pose {
        let ahead = self.remainder.secs();
        let turn = Quat::from_scaled_axis(body.spin * ahead);
        Pose::new(body.pose.position + body.velocity * ahead, turn * body.pose.orientation)
    }

    pub(crate) fn find(&self, name: Name) -> Option<usize> {
        self.bodies.iter().position(|body| body.ball.name == name)
    }

    pub(crate) fn remove(&mut self, index: usize) {
        let body = self.bodies[index];
        self.bodies.retain(|other| other.ball.name != body.ball.name);
        self.gone.extend((!body.added && body.journey.is_none()).then_some(body.ball.name));
        self.disturb(&body);
    }

    /// Wakes whatever may have leant on a body.
    pub(crate) fn disturb(&mut self, body: &Body) {
        for index in 0..self.bodies.len() {
            let other = &self.bodies[index];
            let gap = other.pose.position.distance(body.pose.position) - other.ball.radius;
            if other.asleep() && gap < body.ball.radius + 0.05 {
                self.bodies.edit(index).still = 0;
            }
        }
    }
}

impl State {
    /// The bodies of a zone.
    pub fn bodies(&self, zone: Name) -> impl Iterator<Item = &Body> {
        self.zones.get(&zone).into_iter().flat_map(|zone| zone.bodies.iter())
    }

    /// Whether some hand carries a body.
    pub fn is_carried(&self, zone: Name, body: Name) -> bool {
        self.grips().any(|(_, grip)| (grip.zone, grip.body) == (zone, body))
    }

    /// The zones in which something is still moving that was thrown in from outside. They go on
    /// moving while another runs, so that a throw has landed when the player follows it.
    pub fn astir(&self) -> impl Iterator<Item = Name> {
        let moves = |zone: &Zone| zone.thrown_into && !zone.bodies.iter().all(Body::asleep);
        self.zones.iter().filter(move |(_, zone)| moves(zone)).map(|(name, _)| *name)
    }

    pub(crate) fn check(&self) -> Result<(), StateError> {
        for zone in self.zones.values() {
            let mut names = BTreeSet::new();
            for body in zone.bodies.iter() {
                let name = body.ball.name;
                let cause = format!("body {name:?} has a size or motion out of range");
                StateError::unless(body.is_sound(), cause)?;
                StateError::unless(names.insert(name), format!("body {name:?} is listed twice"))?;
            }
            StateError::unless(zone.remainder < STEP, "a remainder must be less than a step")?;
        }
        StateError::unless(self.grips().all(|it| it.1.is_sound()), "the grip is out of range")
    }
}

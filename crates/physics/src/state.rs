use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use sixfold_actor::StateError;
use sixfold_core::{Floor, Name, Pose, Quat, Rows, Solids, Span, Vec3, Vec3Swizzles};

use crate::ball::in_the_world;
use crate::{Ball, Grip, STEP, Setup};

/// A ball at rest may sink this far into what it rests on.
const SINKS: f32 = 0.01;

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
    /// The bodies of the level that have been removed, so that a load doesn't take them for new.
    pub gone: Rows<Name>,
    /// The [fingerprint](sixfold_core::Solids::fingerprint) of the solids that the bodies lie among.
    pub solids: u32,
}

/// A ball in motion, or at rest.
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
}

impl Body {
    const STEPS_TO_SLEEP: u8 = 30;

    pub(crate) fn new(ball: Ball, added: bool) -> Self {
        let pose = Pose::at(ball.home);
        Self { ball, added, pose, velocity: Vec3::ZERO, spin: Vec3::ZERO, still: 0 }
    }

    /// Whether it has come to rest, and waits to be disturbed.
    pub fn asleep(&self) -> bool {
        self.still >= Self::STEPS_TO_SLEEP
    }

    /// How far from its centre it could touch something in the next step.
    pub(crate) fn reach(&self) -> f32 {
        self.ball.radius + self.velocity.length() * STEP.secs() + 0.03
    }

    fn is_sound(&self) -> bool {
        let vectors = [self.pose.position, self.velocity, self.spin];
        self.ball.is_sound() && self.pose.is_valid() && vectors.into_iter().all(in_the_world)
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
        self.gone.extend((!body.added).then_some(body.ball.name));
        self.disturb(&body);
    }

    /// After a gate has moved or the level has changed: pushes out each body that a solid now stands
    /// in, and wakes each that may have lost its support.
    pub(crate) fn settle_among(&mut self, solids: Solids<'_>, floor: &Floor) {
        self.solids = solids.fingerprint();
        for index in 0..self.bodies.len() {
            let Body { pose: Pose { position: at, .. }, ball, .. } = self.bodies[index];
            let clear = solids.press(at, at, ball.radius - SINKS);
            let grounded = |height: f32| (at.y - ball.radius - height).abs() < SINKS;
            if clear != at || !floor.height_at(at.xz()).is_some_and(grounded) {
                let body = self.bodies.edit(index);
                (body.pose.position, body.still) = (clear, 0);
            }
        }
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

    /// Keeps what the level still has, and adds what it has gained.
    pub(crate) fn matched_to(mut self, setup: &Setup, warnings: &mut Vec<String>) -> Self {
        for name in setup.zones.keys() {
            self.zones.entry(*name).or_default();
        }
        for (name, zone) in &mut self.zones {
            let level = setup.zones.get(name).into_iter().flatten().filter(|ball| ball.is_sound());
            let mut missing = BTreeMap::from_iter(level.clone().map(|ball| (ball.name, *ball)));
            zone.gone =
                zone.gone.iter().copied().filter(|it| missing.remove(it).is_some()).collect();
            let matched = |body: &Body| match missing.remove(&body.ball.name) {
                // One that the designer has moved or changed starts afresh.
                Some(ball) if ball != body.ball => Some(Body::new(ball, false)),
                None if !body.added => {
                    warnings.push(format!("zone {name:?} no longer has body {:?}", body.ball.name));
                    None
                }
                _ => Some(*body),
            };
            zone.bodies = zone.bodies.iter().filter_map(matched).collect();
            let new = level.filter_map(|ball| missing.remove(&ball.name));
            zone.bodies.extend(new.map(|ball| Body::new(ball, false)));
        }
        self
    }
}

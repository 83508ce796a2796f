use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use sixfold_core::{
    Direction, Execution, GameTime, Heading, Location, Name, Pose, Shared, Span, Vec3,
};

use crate::{Aim, Clip, Errand, Mode, Probe, Task, Visibility, Way};

/// How quickly the core closes on its goal, per second.
const STIFFNESS: f32 = 6.0;

/// The hint in progress, and those that have played.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct State {
    /// The state machine. It has a task in every mode but `idle`.
    pub machine: Execution<Mode, Option<Task>>,
    /// The core, from when a hint begins until the particles are back on the body.
    pub core: Option<Core>,
    /// The gesture that is being shown.
    pub showing: Option<Showing>,
    /// The last probe.
    pub probe: Option<Probe>,
    /// The hints that have played, by zone. Each is named for what it does and where it starts.
    pub played: Shared<BTreeMap<Name, BTreeSet<Name>>>,
    /// The player's platform, and when they came to it.
    pub stay: Option<(Location, GameTime)>,
    /// When the player last did something, or was last helped.
    pub stirred: GameTime,
    /// When the next hint may be due, if the player stays where they are.
    pub due: Option<GameTime>,
}

/// The sphere that the particles swarm round.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Core {
    /// Its centre, in the zone.
    pub position: Vec3,
    /// In metres a second.
    pub velocity: Vec3,
    /// Where it steers to.
    pub goal: Vec3,
    /// How much of it the player sees.
    pub visible: Visibility,
    /// Where the room was. The core travels with the room, through a portal or along a rail.
    pub room: Vec3,
}

/// A pair of particle hands that play a clip.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Showing {
    /// The clip.
    pub clip: Clip,
    /// When it starts. That may lie ahead: a player who knows the way isn't shown it.
    pub since: GameTime,
    /// Midway between the hands, from the room's centre.
    pub at: Vec3,
    /// The way that they point.
    pub heading: Heading,
}

impl Showing {
    /// The frame that the clip's [`Demo`](crate::Demo) is placed in, within the room.
    pub fn stage(&self) -> Pose {
        Pose::new(self.at - self.heading.rotation() * Clip::MIDDLE, self.heading.rotation())
    }

    /// How far into the clip it is, once it has started.
    pub fn elapsed(&self, now: GameTime) -> Option<Span> {
        (now >= self.since).then(|| now - self.since)
    }
}

impl Core {
    /// In metres.
    pub const RADIUS: f32 = 0.15;

    pub(crate) fn at(position: Vec3, room: Vec3) -> Self {
        Self { position, velocity: Vec3::ZERO, goal: position, visible: Visibility::Outside, room }
    }

    /// A critically damped spring, solved exactly, so that the frame rate makes no difference.
    pub(crate) fn steer(&mut self, goal: Vec3, room: Vec3, dt: Span) {
        let (seconds, offset) = (dt.secs(), self.position + (room - self.room) - goal);
        let (pull, decay) = (self.velocity + offset * STIFFNESS, libm::expf(-STIFFNESS * seconds));
        self.position = goal + (offset + pull * seconds) * decay;
        self.velocity = (self.velocity - pull * STIFFNESS * seconds) * decay;
        (self.goal, self.room) = (goal, room);
    }
}

impl State {
    /// The hint in progress, also while it captivates.
    pub fn mode(&self) -> Mode {
        self.machine.state
    }

    /// Its task.
    pub fn task(&self) -> Option<&Task> {
        self.machine.data.as_ref()
    }

    /// The way of the hop that a new or a lost player should be talked through, if there is one now.
    pub fn lesson(&self) -> Option<Direction> {
        let task = self.task().filter(|task| task.lesson || task.is_a_rescue())?;
        let (here, _) = self.stay?;
        match task.route.as_ref()?.iter().find(|leg| leg.from == here)?.way {
            Way::Portal(direction) => Some(direction),
            Way::Rail { .. } => None,
        }
    }

    /// What a lost player should do where they are, once they have been led there.
    pub fn errand(&self) -> Option<Errand> {
        let task = self.task().filter(|task| task.is_a_rescue())?;
        let is_there = matches!(task.aim, Aim::Move { to, .. } if self.stay?.0 == to.location);
        is_there.then_some(task.errand)
    }

    pub(crate) fn is_sound(&self) -> bool {
        let core = self.core.iter().flat_map(|it| [it.position, it.velocity, it.goal, it.room]);
        let showing = self.showing.iter().flat_map(|it| [it.at, Vec3::splat(it.heading.degrees())]);
        let mut vectors = Vec::from_iter(core.chain(showing));
        vectors.extend(self.probe.iter().flat_map(|it| [it.from, it.to]));
        if let Some(task) = self.task() {
            vectors.push(Vec3::splat(task.stature));
            if let Aim::Look(point) | Aim::Move { point: Some(point), .. } = task.aim {
                vectors.push(point);
            }
            for leg in task.route.iter().flat_map(|route| route.iter()) {
                if let Way::Rail { stand, heading, end, .. } = leg.way {
                    vectors.extend([stand, end, Vec3::splat(heading.degrees())]);
                }
            }
        }
        vectors.iter().all(|vector| vector.length() < 1e8)
            && self.mode() == self.task().map_or(Mode::Idle, Task::mode)
    }
}

use serde::{Deserialize, Serialize};
use sixfold_actor::StateError;
use sixfold_core::{Body, Execution, Hex, Location, Pose, Side, Vec3, Vec3Swizzles, Wall};

use crate::{Mode, Setup};

/// A head may lean this far over the platform's edge.
const LEAN: f32 = 0.02;
/// No real room is this large, and no ride this long.
const FURTHEST: f32 = 1e5;

/// The player's saved state.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct State {
    /// The state machine.
    pub machine: Execution<Mode, ()>,
    /// The platform that the player is on, or last left.
    pub location: Location,
    /// Where the player entered this zone.
    pub entrance: Location,
    /// From the platform's centre to the room's. It is zero unless a rail has carried the room off.
    pub carried: Vec3,
    /// Whether the feet are on a rail or in the air. `Mode::Finished` doesn't tell.
    #[serde(default)]
    pub(crate) aloft: bool,
    /// The body, in room coordinates.
    pub body: Body,
    /// From 0 to 1.
    pub health: f32,
    /// From 0 to 1.
    pub mana: f32,
    /// While the head is off the platform or through a wall: the last place in the room where it
    /// wasn't.
    pub strayed_from: Option<Vec3>,
    /// The height of the platform.
    pub(crate) floor: f32,
}

impl State {
    pub(crate) fn new(setup: &Setup) -> Self {
        let mut state = Self {
            machine: Execution::default(),
            location: setup.start,
            entrance: setup.start,
            carried: Vec3::ZERO,
            aloft: false,
            body: Body::default(),
            health: 1.0,
            mana: 1.0,
            strayed_from: None,
            floor: 0.0,
        };
        state.place(setup, setup.start);
        state
    }

    /// The mode.
    pub fn mode(&self) -> Mode {
        self.machine.state
    }

    /// Where the room's centre lies in the zone. The room is never turned.
    pub fn room(&self) -> Vec3 {
        sixfold_core::lift(self.location.platform.centre(), self.floor) + self.carried
    }

    /// The head, in the zone.
    pub fn head(&self) -> Pose {
        self.body.head.shifted(self.room())
    }

    /// A hand, in the zone. One that isn't tracked counts as held out in front.
    pub fn hand(&self, side: Side) -> Vec3 {
        let held_out = || self.body.head.transform(Vec3::NEG_Z * 0.4);
        self.body.hands[side].map_or_else(held_out, |hand| hand.position) + self.room()
    }

    /// Whether the player can do anything at all: they aren't caught, and haven't strayed.
    pub fn is_able(&self) -> bool {
        self.mode() != Mode::Caught && self.strayed_from.is_none()
    }

    /// Whether the player stands on a platform, with the room centred on it.
    pub fn is_standing(&self) -> bool {
        matches!(self.mode(), Mode::Normal | Mode::Finished)
            && !self.aloft
            && self.carried == Vec3::ZERO
    }

    /// Centres the room on a platform, and returns `false` if there is no such platform.
    pub(crate) fn place(&mut self, setup: &Setup, location: Location) -> bool {
        let Some(centre) = setup.centre(location) else { return false };
        if location.zone != self.location.zone {
            self.entrance = location;
        }
        (self.location, self.floor) = (location, centre.y);
        (self.carried, self.aloft, self.strayed_from) = (Vec3::ZERO, false, None);
        true
    }

    /// Takes the body of this tick, and notices if its head has gone where it may not.
    pub(crate) fn follow(&mut self, body: Body, walls: &[Wall]) {
        let last_clear = self.strayed_from.unwrap_or(self.body.head.position);
        let (head, room) = (body.head.position, self.room());
        let astray = Hex::overhang(head.xz()) > LEAN
            || walls.iter().any(|wall| wall.stops(last_clear + room, head + room));
        self.strayed_from = (astray && self.is_standing()).then_some(last_clear);
        self.body = body;
    }

    pub(crate) fn check(&self) -> Result<(), StateError> {
        for (name, value) in [("health", self.health), ("mana", self.mana)] {
            let cause = format!("{name} must be from 0 to 1");
            StateError::unless((0.0..=1.0).contains(&value), cause)?;
        }
        let poses = [Some(self.body.head), self.body.hands.left, self.body.hands.right];
        let sound = |pose: &Pose| pose.is_valid() && pose.position.length() < FURTHEST;
        let cause = "each pose needs a rotation of unit length, and a position in the room";
        StateError::unless(poses.iter().flatten().all(sound), cause)?;
        StateError::unless(self.carried.length() < FURTHEST, "the room is carried too far away")
    }

    /// Moves the player to the start if their platform is gone.
    pub(crate) fn matched_to(mut self, setup: &Setup, warnings: &mut Vec<String>) -> Self {
        let at = self.location;
        if let Some(centre) = setup.centre(at) {
            self.floor = centre.y;
        } else {
            warnings
                .push(format!("the level has no platform {at}, so play goes on from its start"));
            self.place(setup, setup.start);
            if matches!(self.mode(), Mode::Riding | Mode::Airborne) {
                self.machine.state = Mode::Normal;
            }
        }
        if setup.centre(self.entrance).is_none() || self.entrance.zone != self.location.zone {
            self.entrance = self.location;
        }
        self
    }
}

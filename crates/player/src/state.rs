use serde::{Deserialize, Serialize};
use sixfold_actor::StateError;
use sixfold_core::{
    Body, Bulk, Execution, Hex, Location, Name, Pose, Side, Solids, Vec3, Vec3Swizzles,
};

use crate::sightings::Sightings;
use crate::{Mode, Setup};

/// A head may lean this far over the platform's edge.
const LEAN: f32 = 0.02;
pub(crate) const CAST_COST: f32 = 0.25;
/// Sums of tenths fall a hair short of what they should be.
pub(crate) const SLACK: f32 = 1e-5;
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
    /// Where they go back to when caught, if they have passed a checkpoint since.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub checkpoint: Option<Location>,
    /// Why they are caught, if the level has given a cause.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lost: Option<Name>,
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
    /// How far the head has come through the zone in the last tick, on foot or by rail. A hop is no
    /// such move.
    #[serde(default)]
    pub stride: Vec3,
    /// The height of the platform.
    pub(crate) floor: f32,
    #[serde(default, skip_serializing_if = "Sightings::is_empty")]
    pub(crate) sightings: Sightings,
}

impl State {
    pub(crate) fn new(setup: &Setup) -> Self {
        let mut state = Self {
            machine: Execution::default(),
            location: setup.start,
            entrance: setup.start,
            checkpoint: None,
            lost: None,
            carried: Vec3::ZERO,
            aloft: false,
            body: Body::default(),
            health: 1.0,
            mana: 1.0,
            strayed_from: None,
            stride: Vec3::ZERO,
            floor: 0.0,
            sightings: Sightings::default(),
        };
        state.place(setup, setup.start);
        state
    }

    /// The mode.
    pub fn mode(&self) -> Mode {
        self.machine.state
    }

    /// How many times a guard has begun to chase or arrest the player, or an alarm has gone off.
    /// What happens within a second counts once.
    pub fn times_seen(&self) -> u32 {
        self.sightings.count
    }

    /// Where the room's centre lies in the zone. The room is never turned.
    pub fn room(&self) -> Vec3 {
        sixfold_core::lift(self.location.platform.centre(), self.floor) + self.carried
    }

    /// The head, in the zone.
    pub fn head(&self) -> Pose {
        self.body.head.shifted(self.room())
    }

    /// Where the player is, in the zone, when their head is at a point of the room: there, unless
    /// the head has gone into a solid on the way, which the body can't follow.
    pub fn presence(&self, head: Vec3, solids: Solids<'_>) -> Vec3 {
        match self.is_standing() {
            true => solids.stop(self.last_clear() + self.room(), head + self.room(), Bulk::HEAD),
            false => head + self.room(),
        }
    }

    /// A place in the room from which the head may be moved. It is on the platform, so there is
    /// always a way back to it, even for one whom a rail has set down with their head outside.
    fn last_clear(&self) -> Vec3 {
        let last = self.strayed_from.unwrap_or(self.body.head.position);
        if Hex::overhang(last.xz()) > LEAN { Vec3::Y * last.y } else { last }
    }

    /// Whether there is the mana for a spark.
    pub fn can_cast(&self) -> bool {
        self.mana >= CAST_COST - SLACK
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
            (self.entrance, self.checkpoint) = (location, None);
        }
        (self.location, self.floor) = (location, centre.y);
        (self.carried, self.aloft, self.strayed_from) = (Vec3::ZERO, false, None);
        true
    }

    /// Takes the body of this tick, and notices if its head has gone where it may not.
    pub(crate) fn follow(&mut self, body: Body, solids: Solids<'_>) {
        let (last_clear, head, room) = (self.last_clear(), body.head.position, self.room());
        let astray = Hex::overhang(head.xz()) > LEAN
            || solids.sweep(last_clear + room, head + room, Bulk::HEAD).is_some();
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
        let near = [self.carried, self.stride].iter().all(|it| it.length() < FURTHEST);
        StateError::unless(near, "the room is carried too far away")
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
        self.checkpoint.take_if(|it| setup.centre(*it).is_none() || it.zone != self.location.zone);
        self
    }
}

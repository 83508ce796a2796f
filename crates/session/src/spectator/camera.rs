//! Where the spectator's real room lies in the game: with the player, or wherever they have flown.

use sixfold_core::{Heading, Name, Pose, Span, Vec3, lift};
use sixfold_player::Player;
use sixfold_sim::Frame;

use super::body::Body;

/// Metres a second, at full stick.
const FLIGHT: f32 = 4.0;
const DEAD_ZONE: f32 = 0.15;
const SNAP_DEGREES: f32 = 45.0;
/// A stick turns the camera past the first of these, and can do so again once it is below the second.
const SNAP: (f32, f32) = (0.6, 0.4);
/// A camera that is freed starts this many metres behind and above where it was, to see the player.
const STAND_OFF: (f32, f32) = (2.5, 0.8);

#[derive(Default)]
pub(super) struct Camera {
    /// The zone that a free camera is in, and the real room's pose there.
    free: Option<(Name, Pose)>,
    /// How the spectator has turned the game's room while they go with the player.
    turn: Pose,
    is_snapped: bool,
    /// From 0 to 1: how fast it flies.
    pub(super) pace: f32,
}

impl Camera {
    pub(super) fn is_free(&self) -> bool {
        self.free.is_some()
    }

    /// Where the real room lies in the game's room.
    pub(super) fn rig(&self, frame: &Frame, body: &Body) -> Pose {
        match self.free {
            Some((_, place)) => place.shifted(-frame.world.state::<Player>().room()),
            // A flat screen has no head to keep still, so it goes wherever the player's does.
            None if body.is_flat => {
                let rig = self.turn * frame.input().rig();
                rig.shifted(frame.body().head.position - rig.transform(body.head().position))
            }
            None => self.turn * body.rig(),
        }
    }

    /// Brings it back to the player, facing as they do.
    pub(super) fn follow(&mut self) {
        *self = Self { is_snapped: self.is_snapped, ..Self::default() };
    }

    pub(super) fn release(&mut self, frame: &Frame, body: &Body) {
        let (player, rig) = (frame.world.state::<Player>(), self.rig(frame, body));
        let back = lift((rig * body.head()).heading().unit() * -STAND_OFF.0, STAND_OFF.1);
        self.free = Some((player.location.zone, rig.shifted(player.room() + back)));
    }

    /// A free camera goes along to another zone, since only the player's runs.
    pub(super) fn keep_up(&mut self, frame: &Frame, body: &Body) {
        let here = frame.world.state::<Player>().location.zone;
        if self.free.take_if(|(zone, _)| *zone != here).is_some() {
            self.release(frame, body);
        }
    }

    /// Turns by one snap about the head: to the right for a positive `way`.
    pub(super) fn snap(&mut self, way: f32, body: &Body) {
        let (pose, head) = match &mut self.free {
            Some((_, place)) => (place, body.head()),
            None => (&mut self.turn, body.rig() * body.head()),
        };
        let turned = Heading::turned(pose.heading(), SNAP_DEGREES.copysign(way)).rotation();
        *pose = Pose::new(pose.transform(head.position) - turned * head.position, turned);
    }

    /// One displayed frame of the stick. `thrusts` flies ahead without one. A headset turns in
    /// snaps where a flat screen goes sideways, since a mouse turns that.
    pub(super) fn steer(&mut self, body: &Body, thrusts: bool, dt: Span) {
        let sideways = if body.is_flat { 0.0 } else { body.stick.x };
        let snaps = sideways.abs() > if self.is_snapped { SNAP.1 } else { SNAP.0 };
        if !std::mem::replace(&mut self.is_snapped, snaps) && snaps {
            self.snap(sideways, body);
        }
        let Some((_, place)) = &mut self.free else { return };
        let ahead = if thrusts { 1.0 } else { body.stick.y };
        let push = Vec3::new(body.stick.x - sideways, 0.0, -ahead).clamp_length_max(1.0);
        self.pace = if push.length() > DEAD_ZONE { push.length() } else { 0.0 };
        let way = (*place * body.head()).orientation * push.normalize_or_zero();
        place.position += way * self.pace * FLIGHT * dt.min(Span::MAX_TICK).secs();
    }
}

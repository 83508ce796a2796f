//! The body that the keyboard and the mouse move.

use glam::{Vec2, Vec3, Vec3Swizzles};
use sixfold_core::{Body, Heading, Hex, Pose, Side, Span, lift};

use crate::keys::Controls;

/// Metres a second.
const PACE: f32 = 1.3;
/// Degrees for each count of the mouse, and for each second of an arrow key.
const MOUSE_TURN: f32 = 0.11;
const KEY_TURN: f32 = 120.0;
const CROUCHED: f32 = 0.9;
/// Metres a second, down and up.
const CROUCH_PACE: f32 = 3.0;
/// How close to the platform's edge the head may come.
const MARGIN: f32 = 0.08;
/// The right hand, from the head.
const HAND: Vec3 = Vec3::new(0.25, -0.21, -0.4);

#[derive(Clone, Copy, Debug)]
pub(crate) struct DeskBody {
    position: Vec3,
    heading: Heading,
    pitch: f32,
}

impl DeskBody {
    pub(crate) fn at(head: Pose) -> Self {
        Self { position: head.position, heading: head.heading(), pitch: head.pitch() }
    }

    /// `rig` is where this body's room lies on the platform. Without one, it only looks round.
    pub(crate) fn step(&mut self, controls: &Controls, dt: Span, rig: Option<Pose>) {
        let turn = controls.mouse * Vec2::new(MOUSE_TURN, -MOUSE_TURN)
            + controls.turn * KEY_TURN * dt.secs();
        self.heading = self.heading.turned(turn.x);
        self.pitch = (self.pitch + turn.y).clamp(-85.0, 85.0);
        let Some(rig) = rig else { return };
        let (ahead, walk) = (self.heading.unit(), controls.walk.normalize_or_zero());
        let stride = (ahead * walk.y + ahead.perp() * walk.x) * PACE * dt.secs();
        let height = if controls.crouch { CROUCHED } else { Body::HEAD_HEIGHT };
        let rise =
            (height - self.position.y).clamp(-CROUCH_PACE * dt.secs(), CROUCH_PACE * dt.secs());
        let wanted = rig.transform(self.position + lift(stride, rise));
        self.position = rig.inverse().transform(lift(Hex::confine(wanted.xz(), MARGIN), wanted.y));
    }

    pub(crate) fn head(&self) -> Pose {
        Pose::looking(self.position, self.heading, self.pitch)
    }

    /// A hand that points where the head looks.
    pub(crate) fn hand(&self, side: Side) -> Pose {
        self.head() * Pose::at(HAND * Vec3::new(side.sign(), 1.0, 1.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(controls: &Controls, frames: u32, hertz: u32) -> Pose {
        let mut body = DeskBody::at(Pose::looking(Vec3::Y * 1.6, Heading::new(90.0), 0.0));
        (0..frames).for_each(|_| body.step(controls, Span::per_frame(hertz), Some(Pose::IDENTITY)));
        body.head()
    }

    #[test]
    fn walking_goes_by_the_heading_at_the_same_pace_at_any_rate() {
        let left = Controls { walk: Vec2::NEG_X, ..Controls::default() };
        for (frames, hertz) in [(30, 60), (72, 144)] {
            assert!(
                after(&left, frames, hertz).position.abs_diff_eq(Vec3::new(0.0, 1.6, -0.65), 1e-3)
            );
        }
    }

    #[test]
    fn the_body_stays_on_its_platform() {
        let head =
            after(&Controls { walk: Vec2::ONE, crouch: true, ..Controls::default() }, 600, 60);
        assert!((Hex::overhang(head.position.xz()) + MARGIN).abs() < 1e-3);
        assert!((head.position.y - CROUCHED).abs() < 1e-3);
    }

    #[test]
    fn a_recentred_body_has_the_whole_platform_and_no_more() {
        let (mut body, rig) = (DeskBody::at(Body::default().head), Pose::at(Vec3::Z * 0.7));
        let ahead = Controls { walk: Vec2::Y, ..Controls::default() };
        (0..600).for_each(|_| body.step(&ahead, Span::per_frame(60), Some(rig)));
        assert!(((rig * body.head()).position.z + 1.0 - MARGIN).abs() < 1e-3);
    }

    #[test]
    fn the_mouse_never_turns_the_head_upside_down() {
        let head =
            after(&Controls { mouse: Vec2::new(10.0, -900.0), ..Controls::default() }, 10, 60);
        assert!(
            (head.pitch() - 85.0).abs() < 0.1 && (head.heading().degrees() - 101.0).abs() < 0.1
        );
    }
}

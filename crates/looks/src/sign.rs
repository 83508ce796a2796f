//! The sign over a guard or a camera. Each state has a shape of its own, which grows with distance so
//! that it can be read from across a zone.

use std::f32::consts::TAU;

use sixfold_agents::{Duty, GuardState, Role};
use sixfold_core::{Heading, Pose, Vec2, Vec3, Vec3Swizzles};
use sixfold_scene::{Colour, Layer, Line, Panel};

use crate::motion::ease;
use crate::palette::{NIGHT, PAPER};

/// The pieces of a whole circle.
const ARC: f32 = 24.0;

/// Strokes on an upright plane, in units of a size.
pub(crate) struct Sign<'a> {
    pub(crate) layer: &'a mut Layer,
    pub(crate) pose: Pose,
    pub(crate) size: f32,
}

impl<'a> Sign<'a> {
    /// At a point, turned to a viewer. It grows with distance, so that it stays legible from afar.
    pub(crate) fn facing(layer: &'a mut Layer, at: Vec3, viewer: Vec3, scale: f32) -> Self {
        let facing = Heading::of((at - viewer).xz()).unwrap_or_default();
        let size = (scale * (0.3 + 0.02 * at.distance(viewer).min(15.0))).max(0.01);
        Self { layer, pose: Pose::looking(at, facing, 0.0), size }
    }

    pub(crate) fn stroke(
        &mut self,
        points: impl IntoIterator<Item = Vec2>,
        width: f32,
        colour: Colour,
    ) {
        let place = |point: Vec2| self.pose.transform((point * self.size).extend(0.0));
        let points = Vec::from_iter(points.into_iter().map(place));
        // Pieces overlap a little, or a thick stroke would crack at each bend.
        let width = width * self.size;
        let line = |ends: &[Vec3]| {
            Line::new(
                ends[0],
                ends[1] + (ends[1] - ends[0]).normalize_or_zero() * 0.15 * width,
                width,
                colour,
            )
        };
        self.layer.lines.extend(points.windows(2).map(line));
    }

    /// That share of a circle, clockwise from its top.
    fn arc(&mut self, radius: f32, share: f32, width: f32, colour: Colour) {
        let pieces = (share * ARC).ceil().max(1.0);
        let point = |piece: u8| {
            let (sin, cos) = libm::sincosf(TAU * share * f32::from(piece) / pieces);
            Vec2::new(sin, cos) * radius
        };
        self.stroke((0..=pieces as u8).map(point), width, colour);
    }

    /// A dial that is filled by that share.
    pub(crate) fn dial(&mut self, share: f32, colour: Colour) {
        self.arc(0.6, 1.0, 0.32, NIGHT);
        self.arc(0.6, 1.0, 0.04, PAPER.faded(0.7));
        self.arc(0.6, share, 0.2, colour);
    }

    pub(crate) fn text(&mut self, words: impl Into<String>, size: f32, colour: Colour) {
        self.layer.panels.push(self.panel(words, size, colour));
    }

    /// Text on a dark ground, which reads against a bright sky too.
    fn placard(&mut self, words: &str, size: f32, colour: Colour) {
        let plate = Vec2::new(0.45 + 0.4 * words.len() as f32, 1.15) * size * self.size;
        let panel = self.panel(words, size, colour).sized(plate);
        self.layer.panels.push(panel.plated(NIGHT.faded(0.8), colour.faded(0.6)));
    }

    fn panel(&self, words: impl Into<String>, size: f32, colour: Colour) -> Panel {
        Panel::new(self.pose).wrapped(4.0 * self.size).text(words, size * self.size, colour)
    }
}

/// The sign of one who has been in its state for so many seconds, centred a little over a point.
pub(crate) fn over(
    layer: &mut Layer,
    guard: &GuardState,
    above: Vec3,
    held: f32,
    light: Colour,
    viewer: Vec3,
) {
    if guard.duty.state == Duty::Patrol {
        return;
    }
    // It pops up a little too large.
    let pop = ease(held / 0.12) * (1.0 + 0.4 * libm::sinf((held / 0.3).min(1.0) * TAU / 2.0));
    let mut sign = Sign::facing(layer, above, viewer, pop);
    match guard.duty.state {
        Duty::Running => sign.placard("!?", 1.0, light),
        Duty::Chase => sign.placard("!", 1.0, light),
        Duty::Search => sign.placard("?", 1.0, light),
        Duty::Arrest => sign.placard("!!", 1.0, light),
        Duty::Suspicious => {
            // An eye that opens.
            let open = 0.08 + 0.17 * guard.suspicion();
            let lids = [[-0.36, 0.0], [0.0, open], [0.36, 0.0], [0.0, -open], [-0.36, 0.0]];
            sign.dial(guard.suspicion(), light);
            sign.stroke(lids.map(Vec2::from), 0.07, light);
        }
        Duty::Stunned => {
            sign.dial(1.0 - (held / Duty::STUN.secs()).min(1.0), light);
            sign.text("Z", 0.7, light);
        }
        Duty::Asleep => sign.placard("zZ", 0.7, light),
        // A guard that is off is plain to see, and a camera is small.
        Duty::Inactive if guard.role == Role::Camera => {
            let grey = PAPER.scaled(0.5);
            sign.arc(0.3, 1.0, 0.06, grey);
            sign.stroke([Vec2::splat(-0.21), Vec2::splat(0.21)], 0.06, grey);
        }
        _ => {}
    }
}

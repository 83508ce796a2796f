//! What becomes of resting bodies when a gate moves or the level changes.

use sixfold_core::{Bulk, Hull, Vec3, Vec3Swizzles, Wall, lift};

use crate::{Body, Facts, Zone};

/// A ball at rest may sink this far into what it rests on,
const SINKS: f32 = 0.01;
/// and a box or a disc this far. None is thinner than twice this.
const SETTLES: f32 = 0.0015;

impl Zone {
    /// Pushes out each body that a solid now stands in, and wakes each that may have lost its support.
    pub(crate) fn settle_among(&mut self, facts: &Facts) {
        self.solids = facts.solids().fingerprint();
        for index in 0..self.bodies.len() {
            let body = &self.bodies[index];
            let (at, clear) = (body.pose.position, clear_place(body, facts));
            let grounded = |height: f32| (at.y - body.extent(Vec3::Y) - height).abs() < SINKS;
            if clear != at || !facts.floor.height_at(at.xz()).is_some_and(grounded) {
                let body = self.bodies.edit(index);
                (body.pose.position, body.still) = (clear, 0);
            }
        }
    }
}

fn clear_place(body: &Body, facts: &Facts) -> Vec3 {
    let (solids, at) = (facts.solids(), body.pose.position);
    if body.ball.shape == Hull::Ball {
        return solids.press(at, at, body.ball.radius - SINKS);
    }
    let at = solids.press(at, at, (body.ball.size.min_element() / 2.0 - SINKS).max(SETTLES));
    // The solver would take the shortest way out, which for a coin is down into the floor.
    let walls = facts.walls.near(at.xz(), at.xz(), body.ball.radius + Wall::HALF_THICKNESS);
    walls.filter(|wall| (wall.base..wall.top).contains(&at.y)).fold(at, |at, wall| {
        let along = (wall.to - wall.from).normalize_or_zero();
        let offset = at.xz() - wall.closest(at.xz());
        // A wall's end is flat, and has no thickness beyond it.
        let beside = offset.dot(along).abs() < SETTLES;
        let (away, distance) = lift(offset, 0.0).normalize_and_length();
        match Wall::HALF_THICKNESS + body.extent(away) - distance {
            depth if beside && depth > SETTLES => {
                solids.stop(at, at + away * depth, Bulk::default())
            }
            _ => at,
        }
    })
}

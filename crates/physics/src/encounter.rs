//! What a moving body meets that the solver doesn't know of: the portal, and bystanders.

use sixfold_core::{Grid, Vec3, Vec3Swizzles, lift};

use crate::travel::Departure;
use crate::{Body, Facts, Output};

/// A bystander is an upright cylinder of this radius,
const GIRTH: f32 = 0.3;
/// between these heights above their feet. What rolls passes under their cloak.
const STATURE: std::ops::Range<f32> = 0.3..1.9;
/// A body that is slower than this, in metres a second, is not felt.
const BRUSH: f32 = 1.0;

/// The portal and the bystanders of one tick.
pub(crate) struct Encounters<'a> {
    facts: &'a Facts,
    bystanders: Grid,
}

impl<'a> Encounters<'a> {
    pub(crate) fn new(facts: &'a Facts) -> Self {
        let bounds = |(_, feet): &(_, Vec3)| [feet.xz() - GIRTH, feet.xz() + GIRTH];
        Self { facts, bystanders: Grid::new(facts.bystanders.iter().map(bounds)) }
    }

    /// Whether a step from `before` has taken a body into another zone.
    pub(crate) fn departure(&self, body: &Body, before: Vec3) -> Option<Departure> {
        let (hole, beyond, _) = self.facts.crossing(before, body.pose.position)?;
        Departure::through_portal(*body, self.facts.zone, hole, beyond)
    }

    /// Deals with a body that a step has brought from `before`. Returns by how much that changed its
    /// velocity.
    pub(crate) fn meet(&self, body: &mut Body, before: Vec3, outputs: &mut Vec<Output>) -> f32 {
        let (zone, at) = (self.facts.zone, body.pose.position);
        let mut ends = self.facts.portals().flat_map(|(hole, _)| hole.ends());
        if let Some(hole) = ends.find(|hole| hole.crossing(before, at).is_some()) {
            let Some(shift) = hole.shift() else {
                outputs.push(Output::KeptBack { zone, body: body.ball.name });
                body.pose.position = before;
                return rebound(body, -hole.forward());
            };
            body.pose.position += shift;
            return 0.0;
        }
        if body.velocity.xz().length_squared() < BRUSH * BRUSH {
            return 0.0;
        }
        let radius = body.ball.radius;
        let near = self.bystanders.touching(at.xz() - radius, at.xz() + radius);
        let struck = near.map(|index| self.facts.bystanders[index]).find(|(_, feet)| {
            let outward = (at - *feet).xz();
            STATURE.contains(&(at.y - feet.y))
                && outward.length() < GIRTH + radius
                && outward.dot(body.velocity.xz()) < 0.0
                && !self.facts.solids().part(at, feet.with_y(at.y))
        });
        let Some((whom, feet)) = struck else { return 0.0 };
        outputs.push(Output::Struck { zone, whom, along: body.velocity.normalize() });
        rebound(body, lift((at - feet).xz().normalize_or_zero(), 0.0))
    }
}

/// Off a soft surface with that normal.
fn rebound(body: &mut Body, normal: Vec3) -> f32 {
    let change = -body.velocity.dot(normal).min(0.0) * (1.0 + body.ball.bounce / 2.0);
    body.velocity += normal * change;
    change
}

use serde::Serialize;
use sixfold_core::Vec2;

/// What ends the view in some direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Edge {
    /// The range: a true arc about the viewer.
    Arc,
    /// A wall: a straight line.
    Wall,
}

/// A part of a [`Region`], shaped like a piece of pie and narrower than half a turn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Wedge {
    /// Where its far edge begins, from the viewer.
    pub from: Vec2,
    /// Where its far edge ends, clockwise as seen from above.
    pub to: Vec2,
    /// The shape of that edge.
    pub edge: Edge,
}

impl Wedge {
    /// Its width in radians.
    pub(crate) fn angle(&self) -> f64 {
        let (from, to) = (self.from.as_dvec2(), self.to.as_dvec2());
        libm::atan2(from.perp_dot(to), from.dot(to))
    }

    fn area(&self) -> f64 {
        let (from, to) = (self.from.as_dvec2(), self.to.as_dvec2());
        match self.edge {
            Edge::Arc => from.length_squared() * self.angle() / 2.0,
            Edge::Wall => from.perp_dot(to) / 2.0,
        }
    }

    /// How far it reaches along a unit vector that lies within it.
    pub(crate) fn depth(&self, direction: Vec2) -> f32 {
        let (from, to) = (self.from.as_dvec2(), self.to.as_dvec2());
        let furthest = from.length().max(to.length());
        match self.edge {
            Edge::Arc => furthest as f32,
            Edge::Wall => {
                let depth = from.perp_dot(to) / direction.as_dvec2().perp_dot(to - from);
                // `min` also settles a sliver with no width, whose depth is not a number.
                depth.min(furthest).max(0.0) as f32
            }
        }
    }

    fn contains(&self, offset: Vec2) -> bool {
        let (from, to, point) = (self.from.as_dvec2(), self.to.as_dvec2(), offset.as_dvec2());
        let between = from.perp_dot(point) >= 0.0 && point.perp_dot(to) >= 0.0;
        between
            && point.dot(from.normalize_or_zero() + to.normalize_or_zero()) >= 0.0
            && offset.length() <= self.depth(offset.normalize_or_zero())
    }
}

/// The part of the floor that a viewer sees.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Region {
    /// Where the viewer is.
    pub origin: Vec2,
    /// Side by side, clockwise from the cone's left edge.
    pub wedges: Vec<Wedge>,
}

impl Region {
    /// These wedges about this origin.
    pub fn new(origin: Vec2, wedges: Vec<Wedge>) -> Self {
        Self { origin, wedges }
    }

    /// In square metres, with true arcs.
    pub fn area(&self) -> f32 {
        self.wedges.iter().fold(0.0, |sum, wedge| sum + wedge.area()) as f32
    }

    /// Whether a point on the floor lies in it.
    pub fn contains(&self, point: Vec2) -> bool {
        self.wedges.iter().any(|wedge| wedge.contains(point - self.origin))
    }
}

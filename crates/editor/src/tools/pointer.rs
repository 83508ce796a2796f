//! The pointer in a zone's own coordinates, and what it snaps to.

use sixfold_core::{Direction, Hex, Vec2};

/// The grid has so many steps from one platform's middle to the next. It has the corners too.
const STEPS: f32 = 6.0;
/// The end of a wall goes to a corner that is this near, in metres.
const CORNER_PULL: f32 = 0.35;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pointer {
    pub(crate) at: Vec2,
    /// How near a thing must be for a press to take it, in metres.
    pub(crate) reach: f32,
    /// Shift is down.
    pub(crate) is_shifted: bool,
    /// Alt is down, so that nothing snaps.
    pub(crate) is_free: bool,
}

/// The nearest point of the grid.
pub(crate) fn snap(point: Vec2) -> Vec2 {
    Hex::containing(point * STEPS).centre() / STEPS
}

impl Pointer {
    pub(crate) fn cell(self) -> Hex {
        Hex::containing(self.at)
    }

    pub(crate) fn snap(self, point: Vec2) -> Vec2 {
        if self.is_free { point } else { snap(point) }
    }

    pub(crate) fn snapped(self) -> Vec2 {
        self.snap(self.at)
    }

    /// Where the end of a wall would go.
    pub(crate) fn cornered(self) -> Vec2 {
        let is_near = |corner: &Vec2| !self.is_free && corner.distance(self.at) < CORNER_PULL;
        self.edge().into_iter().find(is_near).unwrap_or_else(|| self.snapped())
    }

    /// The ends of the nearest edge.
    pub(crate) fn edge(self) -> [Vec2; 2] {
        let centre = self.cell().centre();
        Direction::nearest(self.at - centre).corners().map(|corner| centre + corner)
    }

    /// The cells that it has passed since it was somewhere else, however fast it went.
    pub(crate) fn cells_since(self, from: Vec2) -> impl Iterator<Item = Hex> {
        let steps = (from.distance(self.at) * 4.0).ceil().max(1.0) as u16;
        (0..=steps)
            .map(move |it| Hex::containing(from.lerp(self.at, f32::from(it) / f32::from(steps))))
    }
}

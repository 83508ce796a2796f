use std::ops::Deref;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::{Grid, Wall};

/// The walls and shut gates of a zone, indexed by place. Written as a plain list.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "Vec<Wall>", into = "Vec<Wall>")]
pub struct Walls {
    walls: Vec<Wall>,
    grid: Grid,
    fingerprint: u32,
}

impl Walls {
    pub(crate) fn fingerprint(&self) -> u32 {
        self.fingerprint
    }

    /// The walls that may come within `margin` of the box that two points span, once each.
    pub fn near(&self, a: Vec2, b: Vec2, margin: f32) -> impl Iterator<Item = &Wall> {
        self.grid.touching(a.min(b) - margin, a.max(b) + margin).map(|index| &self.walls[index])
    }

    /// The walls that the line between two points meets as seen from above, each with how far
    /// along the line that is, from 0 to 1. They come in no particular order.
    pub fn across(&self, start: Vec2, end: Vec2) -> impl Iterator<Item = (&Wall, f32)> {
        self.near(start, end, 0.0).filter_map(move |wall| Some((wall, wall.crossing(start, end)?)))
    }
}

impl Deref for Walls {
    type Target = [Wall];

    fn deref(&self) -> &[Wall] {
        &self.walls
    }
}

impl PartialEq for Walls {
    fn eq(&self, other: &Self) -> bool {
        self.walls == other.walls
    }
}

impl From<Vec<Wall>> for Walls {
    fn from(walls: Vec<Wall>) -> Self {
        let bounds = |wall: &Wall| [wall.from.min(wall.to), wall.from.max(wall.to)];
        let numbers = |it: &Wall| [it.from.x, it.from.y, it.to.x, it.to.y, it.base, it.top];
        let fingerprint = fingerprint(walls.iter().flat_map(numbers));
        Self { grid: Grid::new(walls.iter().map(bounds)), fingerprint, walls }
    }
}

impl From<Walls> for Vec<Wall> {
    fn from(walls: Walls) -> Self {
        walls.walls
    }
}

impl FromIterator<Wall> for Walls {
    fn from_iter<I: IntoIterator<Item = Wall>>(walls: I) -> Self {
        Vec::from_iter(walls).into()
    }
}

/// A hash that is the same on every platform, and 0 for no numbers.
pub(crate) fn fingerprint(numbers: impl Iterator<Item = f32>) -> u32 {
    let mix = |hash: u32, number: f32| {
        (hash.rotate_left(13) ^ !number.to_bits()).wrapping_mul(0x9e37_79b9)
    };
    numbers.fold(0, mix)
}

use std::ops::{Index, IndexMut};

use glam::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Pose;

/// Left or right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    /// The left.
    Left,
    /// The right.
    #[default]
    Right,
}

impl Side {
    /// Left, then right.
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// The other side.
    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    /// -1 for left and 1 for right, to mirror an x coordinate.
    pub fn sign(self) -> f32 {
        [-1.0, 1.0][self as usize]
    }
}

/// One value for each [`Side`], which also indexes it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sides<T> {
    /// The left one.
    pub left: T,
    /// The right one.
    pub right: T,
}

impl<T> Sides<T> {
    /// Makes the value of each side.
    pub fn from_fn(mut make: impl FnMut(Side) -> T) -> Self {
        Self { left: make(Side::Left), right: make(Side::Right) }
    }
}

impl<T> Index<Side> for Sides<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        match side {
            Side::Left => &self.left,
            Side::Right => &self.right,
        }
    }
}

impl<T> IndexMut<Side> for Sides<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        match side {
            Side::Left => &mut self.left,
            Side::Right => &mut self.right,
        }
    }
}

/// A head and two optional hands. A hand's fingers point along its -z, and its back faces +y.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Body {
    /// The point between the eyes.
    pub head: Pose,
    /// The palms, where they are tracked.
    pub hands: Sides<Option<Pose>>,
}

impl Body {
    /// The height of a standing head above the floor.
    pub const HEAD_HEIGHT: f32 = 1.6;

    /// Moved without turning, as from the room into a zone.
    pub fn shifted(self, by: Vec3) -> Self {
        let hands = Sides::from_fn(|side| self.hands[side].map(|hand| hand.shifted(by)));
        Self { head: self.head.shifted(by), hands }
    }
}

/// Standing at the origin, facing north, without hands.
impl Default for Body {
    fn default() -> Self {
        Self { head: Pose::at(Vec3::Y * Self::HEAD_HEIGHT), hands: Sides::default() }
    }
}

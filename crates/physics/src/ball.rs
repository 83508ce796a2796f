use serde::{Deserialize, Serialize};
use sixfold_core::{Name, Vec3};

/// What ends a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Fate {
    /// Nothing: if it falls off the world, it comes back to where it began.
    #[default]
    Returns,
    /// Falling off the world.
    Perishes,
    /// The first thing that it hits, or falling off the world.
    Bursts,
}

/// What a body is, as opposed to how it moves.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Ball {
    /// Its name, which no other body of its zone has.
    pub name: Name,
    /// Where its centre begins.
    pub home: Vec3,
    /// In metres, within [`RADII`](Self::RADII).
    pub radius: f32,
    /// The share of its speed that it keeps in a bounce, from 0 to 1.
    pub bounce: f32,
    /// How quickly it stops rolling, per second.
    pub drag: f32,
    /// How far a hard landing is heard, in metres.
    pub loudness: f32,
    /// What ends it.
    pub fate: Fate,
}

impl Ball {
    /// The sizes that a ball can have. A smaller one could slip through a wall between two steps.
    pub const RADII: std::ops::RangeInclusive<f32> = 0.05..=1.0;

    /// A lively ball with its centre there.
    pub fn new(name: impl Into<Name>, home: Vec3, radius: f32) -> Self {
        let (name, fate) = (name.into(), Fate::default());
        Self { name, home, radius, bounce: 0.6, drag: 2.5, loudness: 8.0, fate }
    }

    pub(crate) fn is_sound(&self) -> bool {
        in_the_world(self.home)
            && Self::RADII.contains(&self.radius)
            && (0.0..=1.0).contains(&self.bounce)
            && [self.drag, self.loudness].iter().all(|number| (0.0..=1000.0).contains(number))
    }
}

impl Default for Ball {
    fn default() -> Self {
        Self::new(Name::default(), Vec3::ZERO, 0.12)
    }
}

/// Whether a vector is finite, and small enough that sums and squares of it stay so.
pub(crate) fn in_the_world(vector: Vec3) -> bool {
    vector.is_finite() && vector.abs().max_element() < 1e7
}

use serde::{Deserialize, Serialize};
use sixfold_core::{Heading, Hull, Name, Pose, Vec3};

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

/// What a body is, as opposed to how it moves. It is a ball unless it has another `shape`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Ball {
    /// Its name, which no other body of its zone has.
    pub name: Name,
    /// Where its centre begins.
    pub home: Vec3,
    /// In metres, within [`RADII`](Self::RADII). For a box or a disc, that of the ball around it.
    pub radius: f32,
    /// The share of its speed that it keeps in a bounce, from 0 to 1.
    pub bounce: f32,
    /// How quickly it stops rolling, per second.
    pub drag: f32,
    /// How far a hard landing is heard, in metres.
    pub loudness: f32,
    /// What ends it.
    pub fate: Fate,
    /// Its shape.
    #[serde(skip_serializing_if = "is_default")]
    pub shape: Hull,
    /// The full width, height and depth of a box or a disc. A ball has no use for it.
    #[serde(skip_serializing_if = "is_default")]
    pub size: Vec3,
    /// The way that a box or a disc begins turned.
    #[serde(skip_serializing_if = "is_default")]
    pub heading: Heading,
    /// Whether it can pass into another zone. Then no other body of the level has its name.
    #[serde(skip_serializing_if = "is_default")]
    pub travels: bool,
    /// A hit of this speed or more, in metres a second, is told as a [crash](crate::Output::Crashed).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fragile: Option<f32>,
}

impl Ball {
    /// The sizes that a ball can have.
    pub const RADII: std::ops::RangeInclusive<f32> = 0.015..=1.0;
    /// What each side of a box or a disc can measure.
    const SIDES: std::ops::RangeInclusive<f32> = 0.003..=4.0;
    /// A ball of this radius is thick enough that no step takes its centre past a wall's line.
    const COARSE: f32 = 0.05;

    /// A lively ball with its centre there.
    pub fn new(name: impl Into<Name>, home: Vec3, radius: f32) -> Self {
        Self {
            name: name.into(),
            home,
            radius,
            bounce: 0.6,
            drag: 2.5,
            loudness: 8.0,
            fate: Fate::default(),
            shape: Hull::Ball,
            size: Vec3::ZERO,
            heading: Heading::NORTH,
            travels: false,
            fragile: None,
        }
    }

    /// A body of any shape, of that full width, height and depth. A ball and a disc take their
    /// diameter from the width.
    pub fn shaped(name: impl Into<Name>, home: Vec3, shape: Hull, size: Vec3) -> Self {
        let (size, across) = match shape {
            Hull::Box => (size, size.length()),
            Hull::Disc => (size.with_z(size.x), size.truncate().length()),
            _ => (Vec3::ZERO, size.x),
        };
        Self { shape, size, ..Self::new(name, home, across / 2.0) }
    }

    /// How far it reaches from its centre along a unit vector of its own axes.
    pub(crate) fn extent(&self, along: Vec3) -> f32 {
        let half = self.size / 2.0;
        match self.shape {
            Hull::Box => half.dot(along.abs()),
            Hull::Disc => half.x * along.with_y(0.0).length() + half.y * along.y.abs(),
            _ => self.radius,
        }
    }

    /// Whether it is small or has edges, and so needs the finer of the two solvers.
    pub(crate) fn is_fine(&self) -> bool {
        self.shape != Hull::Ball || self.radius < Self::COARSE
    }

    /// How it stands with its centre at a point, before anything has turned it.
    pub(crate) fn upright(&self, centre: Vec3) -> Pose {
        match self.shape {
            Hull::Ball => Pose::at(centre),
            _ => Pose::new(centre, self.heading.rotation()),
        }
    }

    pub(crate) fn is_sound(&self) -> bool {
        let sized = match self.shape {
            Hull::Ball => Self::RADII.contains(&self.radius),
            _ => {
                self.size.to_array().iter().all(|side| Self::SIDES.contains(side))
                    && self.radius
                        == Self::shaped(self.name, self.home, self.shape, self.size).radius
            }
        };
        in_the_world(self.home)
            && sized
            && (0.0..=1.0).contains(&self.bounce)
            && [self.drag, self.loudness].iter().all(|number| (0.0..=1000.0).contains(number))
    }
}

impl Default for Ball {
    fn default() -> Self {
        Self::new(Name::default(), Vec3::ZERO, 0.12)
    }
}

/// Leaves a key out of saves and hashes while it is unused.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Whether a vector is finite, and small enough that sums and squares of it stay so.
pub(crate) fn in_the_world(vector: Vec3) -> bool {
    vector.is_finite() && vector.abs().max_element() < 1e7
}

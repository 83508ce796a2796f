use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sixfold_core::{Name, Vec3};

use crate::Spline;

/// A rail of a level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Rail {
    /// Its name, which no other rail of its zone has.
    #[serde(default)]
    pub name: Name,
    /// Its head, and then two handles and an end for each curve.
    #[schemars(with = "Vec<[f32; 3]>")]
    pub points: Vec<Vec3>,
    /// Whether it is a loop. Its last point is then its first.
    #[serde(default, rename = "loop")]
    pub looped: bool,
    /// In metres a second.
    #[serde(default = "usual_speed")]
    pub speed: f32,
    /// How far above the rail the rider's feet are carried.
    #[serde(default)]
    pub offset: f32,
}

fn usual_speed() -> f32 {
    3.0
}

/// Why a rail can't be ridden.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw {
    /// The number of points doesn't make whole curves.
    #[error("it has {0} points, but needs 3n+1 of them (4, 7, 10, ...), and at most 3001")]
    Count(usize),
    /// A point is out of the world.
    #[error("a point lies more than 100 km from the origin")]
    Far,
    /// It is too short to ride.
    #[error("it has no length; move its points apart")]
    NoLength,
    /// A loop's ends are this far apart.
    #[error("it is a loop that doesn't close: its last point is {0} m from its first")]
    Open(f32),
    /// The speed is out of range.
    #[error("its speed is {0}, but must be from 0.1 to 50")]
    Speed(f32),
    /// The offset is out of range.
    #[error("its offset is {0}, but must be from -10 to 10")]
    Offset(f32),
}

impl Flaw {
    /// The field that it is about.
    pub fn field(self) -> &'static str {
        match self {
            Self::Speed(_) => "speed",
            Self::Offset(_) => "offset",
            _ => "points",
        }
    }
}

impl Rail {
    /// An open rail at the usual speed.
    pub fn new(name: impl Into<Name>, points: impl IntoIterator<Item = impl Into<Vec3>>) -> Self {
        let points = points.into_iter().map(Into::into).collect();
        Self { name: name.into(), points, looped: false, speed: usual_speed(), offset: 0.0 }
    }

    /// Its curve.
    ///
    /// # Errors
    /// With everything that is wrong with it.
    pub fn spline(&self) -> Result<Spline, Vec<Flaw>> {
        let spline = Spline::new(&self.points, self.looped);
        let mut flaws = Vec::from_iter(spline.as_ref().err().copied());
        flaws.extend((!(0.1..=50.0).contains(&self.speed)).then_some(Flaw::Speed(self.speed)));
        flaws.extend((!(-10.0..=10.0).contains(&self.offset)).then_some(Flaw::Offset(self.offset)));
        spline.ok().filter(|_| flaws.is_empty()).ok_or(flaws)
    }
}

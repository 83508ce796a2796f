use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sixfold_core::{Anchor, Name, Vec3};

use crate::{RailError, Spline};

/// A rail of a level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Rail {
    /// Its name, which no other rail of its zone has.
    #[serde(default)]
    pub name: Name,
    /// The platform that its `points` are measured from, instead of the zone's origin.
    #[serde(default)]
    pub on: Option<Anchor>,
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

impl Rail {
    /// An open rail at the usual speed.
    pub fn new(name: impl Into<Name>, points: impl IntoIterator<Item = impl Into<Vec3>>) -> Self {
        let points = points.into_iter().map(Into::into).collect();
        Self {
            name: name.into(),
            on: None,
            points,
            looped: false,
            speed: usual_speed(),
            offset: 0.0,
        }
    }

    /// Its curve.
    ///
    /// # Errors
    /// With everything that is wrong with it.
    pub fn spline(&self) -> Result<Spline, Vec<RailError>> {
        let spline = Spline::new(&self.points, self.looped);
        let mut errors = Vec::from_iter(spline.as_ref().err().copied());
        let Self { speed, offset, .. } = *self;
        errors.extend((!(0.1..=50.0).contains(&speed)).then_some(RailError::Speed(speed)));
        errors.extend((!(-10.0..=10.0).contains(&offset)).then_some(RailError::Offset(offset)));
        spline.ok().filter(|_| errors.is_empty()).ok_or(errors)
    }
}

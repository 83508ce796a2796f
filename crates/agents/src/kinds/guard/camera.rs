use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sixfold_core::{Floor, Hex, Span, Vec2};

/// What sort of guard it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Role {
    /// It walks, hears and arrests.
    #[default]
    Guard,
    /// It only sees. With an angle under 5 degrees, it is a beam.
    Camera,
}

/// How a camera turns from its heading and back, at a steady speed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Sweep {
    /// How far, in degrees clockwise. A negative number turns it the other way.
    pub by: f32,
    /// How long it takes to turn there and back.
    pub seconds: f32,
}

impl Sweep {
    /// By that many degrees and back, in that many seconds.
    pub fn new(by: f32, seconds: f32) -> Self {
        Self { by, seconds }
    }

    /// Moves a camera's time in its sweep on, and returns how far it is turned then.
    pub(super) fn advance(self, swept: &mut Span, dt: Span) -> f32 {
        let period = Span::from_secs(self.seconds);
        *swept = Span::from_nanos((*swept + dt).nanos().checked_rem(period.nanos()).unwrap_or(0));
        self.by * (1.0 - (1.0 - 2.0 * swept.fraction_of(period)).abs())
    }
}

/// The height that a camera's eye is measured from: that of the platform under it, or else of the
/// nearest one beside it, so that it can hang on a wall at the edge of a raised floor.
pub(super) fn ground(floor: &Floor, at: Vec2) -> f32 {
    let cell = Hex::containing(at);
    let around = [cell].into_iter().chain(cell.neighbours());
    let heights = around.filter_map(|it| Some((it.centre().distance(at), floor.height(it)?)));
    heights.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |(_, height)| height)
}

use sixfold_core::{Foveation, Side};

/// How a [`Headset`](crate::Headset) is used. What its runtime doesn't offer is left out.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// Each eye's width and height, as a share of what the runtime recommends.
    pub resolution: f32,
    /// If the runtime is to be given depth: the distance at which that is 1. It is 0 at infinity.
    pub near_plane: Option<f32>,
    /// The refresh rate to ask for, in hertz. The nearest on offer is taken.
    pub refresh_rate: Option<f32>,
    /// How coarsely the rim is shaded, in each multiview pass on the headset's device. If the headset was
    /// [opened](crate::Headset::open_with) with this off, it stays off.
    pub foveation: Foveation,
    /// The hand that uses things, for controllers with too few buttons to serve both alike.
    pub main_hand: Side,
}

/// All as the runtime recommends, without depth or foveation.
impl Default for Options {
    fn default() -> Self {
        Self {
            resolution: 1.0,
            near_plane: None,
            refresh_rate: None,
            foveation: Foveation::Off,
            main_hand: Side::Right,
        }
    }
}

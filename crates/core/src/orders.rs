use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Heading, Name, Waypoint};

/// A change to a guard. What it leaves out stays as it is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Orders {
    /// The guard, or "all guards", or "all cameras".
    pub name: Name,
    /// Whether it sees, hears and moves.
    #[serde(default)]
    pub active: Option<bool>,
    /// Whether it is there at all.
    #[serde(default)]
    pub present: Option<bool>,
    /// Puts it to sleep, or wakes it.
    #[serde(default)]
    pub asleep: Option<bool>,
    /// Whether it takes no notice of the player, as of one in disguise.
    #[serde(default)]
    pub ignores_player: Option<bool>,
    /// Whether the alarm calls it away.
    #[serde(default)]
    pub answers_alarm: Option<bool>,
    /// Sends it, this once, to search where the player is.
    #[serde(default)]
    pub search: bool,
    /// The loop that it walks from now on. With an empty one, it goes back to its post.
    #[serde(default)]
    pub patrol: Option<Vec<Waypoint>>,
    /// The way that it faces at its post, or that a camera sweeps from.
    #[serde(default)]
    pub heading: Option<Heading>,
    /// Its walking speed in metres a second.
    #[serde(default)]
    pub speed: Option<f32>,
    /// The width of its cone in degrees.
    #[serde(default)]
    pub angle: Option<f32>,
    /// How far its cone reaches.
    #[serde(default)]
    pub soft_range: Option<f32>,
    /// Within this distance, it arrests whom it sees.
    #[serde(default)]
    pub hard_range: Option<f32>,
    /// How far it sees all round.
    #[serde(default)]
    pub near_radius: Option<f32>,
    /// The factor on how far it hears a noise.
    #[serde(default)]
    pub hearing: Option<f32>,
}

impl Orders {
    /// As a name, every guard of the zone that is no camera.
    pub const ALL_GUARDS: &str = "all guards";
    /// As a name, every camera of the zone, beams too.
    pub const ALL_CAMERAS: &str = "all cameras";

    /// That change nothing about that guard.
    pub fn new(name: impl Into<Name>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }
}

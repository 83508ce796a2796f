use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sixfold_core::{Direction, GameTime, Intent, Location, Name, Span, Vec3};

use crate::{Errand, Hint, Leg, Mode, Verdict, Viewpoint};

/// The hints of a level.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Setup {
    /// By zone.
    pub zones: BTreeMap<Name, Vec<Hint>>,
    /// How long a player must stand about to count as lost, if they are to be led at all.
    pub lost_after: Option<Span>,
}

/// How the player stands.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Facts {
    /// The platform that they are on, or last left.
    pub location: Location,
    /// What they see.
    pub viewpoint: Viewpoint,
    /// The direction of the portal that they could walk through now.
    pub portal: Option<Direction>,
    /// Whether a rail has hold of them.
    pub carried: bool,
    /// Whether they have finished the game.
    pub finished: bool,
    /// The gates of their zone that are open.
    pub open_gates: Vec<Name>,
    /// The time. If it is given, the actor sleeps until something is due.
    pub now: Option<GameTime>,
}

/// What a lost player should do next.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Guidance {
    /// What.
    pub errand: Errand,
    /// On which platform.
    pub to: Location,
    /// At which place.
    pub point: Vec3,
    /// The hops that lead there.
    pub legs: Vec<Leg>,
}

impl Guidance {
    /// With all that it has.
    pub fn new(errand: Errand, to: Location, point: Vec3, legs: Vec<Leg>) -> Self {
        Self { errand, to, point, legs }
    }
}

/// What hints can be told.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Input {
    /// The player has done something, which may be what a clip showed.
    Did(Intent),
    /// The answer to [`Output::WantsRoute`].
    Route {
        /// Where it leads.
        to: Location,
        /// Its hops. With no way there, it has none.
        legs: Vec<Leg>,
    },
    /// The answer to [`Output::Lost`]: lead the player to this thing that they should use.
    Lead {
        /// Its platform.
        to: Location,
        /// Its place.
        point: Vec3,
    },
    /// Another answer to [`Output::Lost`], which also says what to do there and how to get there.
    Guide(Guidance),
    /// Routes may have changed, as when a gate moves.
    Rerouted,
    /// A portal was asked for.
    Probe {
        /// The way that it would lead.
        direction: Direction,
        /// Where the probe ends.
        to: Vec3,
        /// What it finds there.
        verdict: Verdict,
    },
}

/// What hints tell.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Output {
    /// A hint has begun.
    Began(Mode),
    /// The core calls for attention: at the start, and whenever the player has lost it.
    Beckoned {
        /// The zone.
        zone: Name,
        /// Where it is going.
        at: Vec3,
    },
    /// A hint has ended.
    Ended {
        /// Which kind it was.
        mode: Mode,
        /// Whether the player did as it asked.
        obeyed: bool,
    },
    /// A hint needs a route.
    WantsRoute {
        /// From here.
        from: Location,
        /// To here.
        to: Location,
    },
    /// The player has stood about on this platform for long.
    Lost(Location),
}

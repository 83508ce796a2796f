use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sixfold_core::{Direction, FieldFault, Hex, Location, Name, Spot, Vec3};

use crate::{Aim, Clip};

/// A hint of a level. It has one of `captivate`, `guide_move`, `guide_look` and `show_anim`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Hint {
    /// The platform that starts it.
    pub on: Hex,
    /// How many seconds the player must have been there.
    #[serde(default)]
    pub after: f32,
    /// What makes it needless.
    #[serde(default)]
    pub unless: Option<Unless>,
    /// Float in front of the player until they have seen it.
    #[serde(default)]
    pub captivate: bool,
    /// Lead the player to a spot.
    #[serde(default)]
    pub guide_move: Option<Target>,
    /// Turn the player toward a point.
    #[serde(default)]
    #[schemars(with = "Option<[f32; 3]>")]
    pub guide_look: Option<Vec3>,
    /// Show a gesture until the player copies it.
    #[serde(default)]
    pub show_anim: Option<Clip>,
    /// With `guide_move`: also teach each step of a hop in words, and keep the swarm in view.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub lesson: bool,
}

/// What makes a hint needless.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Unless {
    /// This gate of the zone is open.
    pub gate: Name,
}

/// Where a hint leads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Target {
    /// Another zone, instead of the hint's own.
    #[serde(default)]
    pub zone: Option<Name>,
    /// The platform.
    pub platform: Hex,
    /// A slice of it, instead of anywhere on it.
    #[serde(default)]
    pub slice: Option<Direction>,
}

impl Hint {
    /// Everything that it asks for, in a zone. A sound hint asks for one thing.
    pub(crate) fn aims(&self, zone: Name) -> impl Iterator<Item = Aim> {
        let spot = |it: Target| Spot {
            location: Location::new(it.zone.unwrap_or(zone), it.platform),
            slice: it.slice,
        };
        let moving = self.guide_move.map(|target| Aim::Move { to: spot(target), point: None });
        let captivating = self.captivate.then_some(Aim::Captivate);
        let (looking, showing) = (self.guide_look.map(Aim::Look), self.show_anim.map(Aim::Show));
        [captivating, moving, looking, showing].into_iter().flatten()
    }

    /// All that is wrong with it.
    pub fn faults(&self) -> Vec<FieldFault> {
        let mut faults = Vec::new();
        if self.aims(Name::default()).count() != 1 {
            let aims = "`captivate`, `guide_move`, `guide_look` and `show_anim`";
            faults.push(FieldFault::new("", format!("a hint needs exactly one of {aims}")));
        }
        if self.lesson && self.guide_move.is_none() {
            faults.push(FieldFault::new("lesson", "only a `guide_move` can be a lesson"));
        }
        if !(0.0..=86_400.0).contains(&self.after) {
            faults.push(FieldFault::new("after", "write a number of seconds from 0 to 86400"));
        }
        if !self.guide_look.is_none_or(|point| point.length() < 1e5) {
            faults.push(FieldFault::new("guide_look", "write a point within 100 km of the origin"));
        }
        faults
    }

    /// The released name of [`faults`](Self::faults).
    #[deprecated = "use `faults`"]
    pub fn flaws(&self) -> Vec<FieldFault> {
        self.faults()
    }
}

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sixfold_core::{Bulk, Floor, Hole, Name, Shared, Solids, Vec3, Walls};

use crate::{Ball, Hand};

/// The bodies of a new game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Setup {
    /// By zone. If any of them travels, every zone is listed, even one without bodies.
    pub zones: BTreeMap<Name, Vec<Ball>>,
}

/// The zone that a portal lets bodies travel to, and the centre of the platform there.
pub(crate) type Beyond = Option<(Name, Vec3)>;

/// What bodies collide with, and the hands that may carry one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Facts {
    /// The zone that runs.
    pub zone: Name,
    /// Its platforms.
    pub floor: Shared<Floor>,
    /// Its walls.
    pub walls: Shared<Walls>,
    /// The portal that stands open.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hole: Option<Hole>,
    /// If that portal leads to another zone that bodies may travel to: the zone, and the centre of
    /// the platform there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub beyond: Option<(Name, Vec3)>,
    /// The `hole` and the `beyond` of each portal that another body holds open.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub other_portals: Vec<(Hole, Beyond)>,
    /// Whether no body may be carried into the zone that runs, as none may into the menu.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub sealed: bool,
    /// The platforms and walls of each zone that is [astir](crate::State::astir).
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub elsewhere: Vec<Self>,
    /// Those whom a flying body can strike, each with the place of their feet.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub bystanders: Vec<(Name, Vec3)>,
    /// The player's hand. When a hand is gone, whatever it carried drops.
    pub hand: Option<Hand>,
    /// The hands of those who play beside them.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub other_hands: BTreeMap<Name, Hand>,
}

impl Facts {
    pub(crate) fn solids(&self) -> Solids<'_> {
        Solids::new(&self.floor, &self.walls)
    }

    pub(crate) fn portals(&self) -> impl Iterator<Item = (Hole, Beyond)> {
        let own = self.hole.map(|hole| (hole, self.beyond));
        own.into_iter().chain(self.other_portals.iter().copied())
    }

    /// The portal that a line goes into, and where.
    pub(crate) fn crossing(&self, from: Vec3, to: Vec3) -> Option<(Hole, Beyond, Vec3)> {
        self.portals().find_map(|(hole, beyond)| Some((hole, beyond, hole.crossing(from, to)?)))
    }

    /// Where a ball is that somebody holds out to a point: there, unless their arm goes into a solid
    /// or through the portal on the way from their head.
    pub fn held_out(&self, head: Vec3, hand: Vec3, radius: f32) -> Vec3 {
        let solids = self.solids();
        let reached = solids.stop(head, hand, Bulk::default());
        match self.crossing(head, reached).map(|(hole, _, at)| (hole, at, hole.shift())) {
            None => solids.press(head, hand, radius),
            Some((_, at, Some(shift))) => solids.press(at + shift, hand + shift, radius),
            Some((hole, at, None)) => solids.press(head, at - hole.forward() * radius, radius),
        }
    }
}

sixfold_core::per_body!(Facts { hand, other_hands }: Hand => hands, hand_of, set_hand);
sixfold_core::about_bodies!(Input, Output);

/// What physics can be told. What names no body, or makes no sense, is ignored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Input {
    /// A new body appears, at rest.
    Add {
        /// Its zone.
        zone: Name,
        /// What it is.
        ball: Ball,
    },
    /// A body is no more.
    Remove {
        /// Its zone.
        zone: Name,
        /// Its name.
        body: Name,
    },
    /// A body is sent flying.
    Launch {
        /// Its zone.
        zone: Name,
        /// Its name.
        body: Name,
        /// Its new velocity, in metres a second.
        velocity: Vec3,
    },
    /// The hand takes a body, even out of another hand if that [defers](crate::Hand::defers).
    Grab {
        /// Its zone.
        zone: Name,
        /// Its name.
        body: Name,
    },
    /// One of these, about [another body](sixfold_core::BodyId) than the player's.
    About(Name, Box<Self>),
}

/// What physics tells.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Output {
    /// A body hit something hard enough to be heard.
    Landed {
        /// Its zone.
        zone: Name,
        /// Its name.
        body: Name,
        /// Where its centre is.
        at: Vec3,
        /// How far the noise carries, in metres.
        noise: f32,
        /// Whether that was the end of it.
        burst: bool,
    },
    /// The hand let a body go.
    Thrown {
        /// Its zone.
        zone: Name,
        /// Its name.
        body: Name,
        /// Where its centre is.
        at: Vec3,
        /// In metres a second.
        speed: f32,
    },
    /// A body fell off the world, and is gone.
    Lost {
        /// Its zone.
        zone: Name,
        /// Its name.
        body: Name,
    },
    /// A body fell off the world, and came back.
    Returned {
        /// Its zone.
        zone: Name,
        /// Its name.
        body: Name,
        /// Where its centre is now.
        at: Vec3,
    },
    /// One of these, about [another body](sixfold_core::BodyId) than the player's.
    About(Name, Box<Self>),
    /// A [fragile](crate::Ball::fragile) body hit something too hard.
    Crashed {
        /// Its zone.
        zone: Name,
        /// Its name.
        body: Name,
    },
    /// A flying body struck a bystander.
    Struck {
        /// Its zone.
        zone: Name,
        /// The bystander.
        whom: Name,
        /// The way that it flew, as a unit vector.
        along: Vec3,
    },
    /// A body bounced off a portal to another zone, or was left behind at one.
    KeptBack {
        /// Its zone.
        zone: Name,
        /// Its name.
        body: Name,
    },
    /// A body was carried or thrown into another zone.
    Travelled {
        /// Its name.
        body: Name,
        /// The zone that it has left.
        from: Name,
        /// The zone that it is in now.
        to: Name,
        /// Where its centre is there.
        at: Vec3,
    },
}

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sixfold_core::{BodyId, GameTime, Heading, Name, Rows, Shared, Vec3};

use crate::{Action, Effect, Kind};

/// Somebody who takes actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum User {
    /// The player, or [another body](BodyId) that plays by their rules.
    Player,
    /// A guard or a critter.
    Agent(Name),
}

/// A user, with bodies told apart. One may take an unused claim from any that sorts after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Holder {
    pub(crate) user: User,
    pub(crate) body: BodyId,
}

impl Holder {
    pub(crate) fn body(body: BodyId) -> Self {
        Self { user: User::Player, body }
    }

    pub(crate) fn agent(name: Name) -> Self {
        Self { user: User::Agent(name), body: BodyId::Player }
    }
}

/// Every object.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct State {
    /// The zone that ran last.
    pub running: Name,
    /// By name.
    pub zones: BTreeMap<Name, Zone>,
}

/// The objects of one zone.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Zone {
    /// The zone's own time, which all its other times are told in. It runs only while the player is
    /// here and something is under way.
    pub clock: GameTime,
    /// When all that is under way will be over.
    pub busy_until: GameTime,
    /// How many objects have been spawned.
    pub spawned: u32,
    /// Those of the level, the fixed ones first, and then the spawned ones, oldest first.
    /// An object that has come from another zone counts among the spawned.
    pub things: Rows<Thing>,
    /// The effects that triggers have put off.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub pending: Shared<Vec<Pending>>,
    /// The focus of each body that defers, until it acts.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) glances: BTreeMap<Name, Glance>,
}

/// A focus that claims nothing, and so keeps nothing from anybody.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Glance {
    pub(crate) object: Name,
    /// Its index among the object's actions.
    pub(crate) action: usize,
    /// As in a [`Claim`].
    pub(crate) brought: Option<Name>,
}

/// An object in play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Thing {
    /// Its name.
    pub name: Name,
    /// Its kind.
    pub kind: Option<Name>,
    /// The object that spawned it, unless it came with the level.
    pub parent: Option<Name>,
    /// Its foot, or the centre of a loose one.
    pub position: Vec3,
    /// What it has been through.
    pub look: Look,
    /// One for each of its actions.
    pub adverts: Shared<Vec<Advert>>,
    /// The effects that it has put off.
    pub pending: Shared<Vec<Pending>>,
}

/// What an object has been through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Look {
    /// Whether it has been removed. An object of the level is remembered as gone.
    pub gone: bool,
    /// Its stage.
    pub stage: Name,
    /// When it appeared or entered that stage, unless it has been so from the start.
    pub since: Option<GameTime>,
    /// The action that last began, and when.
    pub played: Option<(Name, GameTime)>,
}

/// The standing of one action. It has room for one claim, so two can never hold it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Advert {
    /// The action.
    pub action: Name,
    /// Whether it is advertising.
    pub on: bool,
    /// Who has it.
    pub claim: Option<Claim>,
}

/// Somebody's hold on an action.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Claim {
    /// Who.
    pub user: User,
    /// The way that they faced as they began to use it, if they have.
    pub using: Option<Heading>,
    /// When the use is done, or when an agent's unused claim lapses.
    pub until: Option<GameTime>,
    /// Whose body it is, if the user is [`User::Player`].
    #[serde(default, skip_serializing_if = "BodyId::is_player")]
    pub body: BodyId,
    /// How they hold its handle, if they do.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub grasp: Option<Grasp>,
    /// The object that they have brought to it. Letting go of that takes the action.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub brought: Option<Name>,
}

/// A hand on an action's handle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Grasp {
    /// Where the hand took hold.
    pub from: Vec3,
    /// How far the handle has gone, from 0 to 1.
    pub share: f32,
    /// Whether it has been moved at all. One that is let go unmoved counts as pressed.
    pub moved: bool,
}

impl Claim {
    /// Whether its holder is at it, and hasn't only chosen it.
    pub(crate) fn is_busy(self) -> bool {
        self.using.is_some() || self.grasp.is_some()
    }

    pub(crate) fn holder(self) -> Holder {
        Holder { user: self.user, body: self.body }
    }
}

/// Effects that are yet to apply.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pending {
    /// When.
    pub due: GameTime,
    /// Who brought them about, and the way that they faced.
    pub cause: Option<(User, Heading)>,
    /// The effects.
    pub effects: Vec<Effect>,
    /// Whose body it is, if the user is [`User::Player`].
    #[serde(default, skip_serializing_if = "BodyId::is_player")]
    pub body: BodyId,
}

impl Thing {
    pub(crate) fn new(name: Name, kind: &Kind, foot: Vec3, now: GameTime) -> Self {
        let advert = |it: &Action| Advert { action: it.name, on: it.advertising, claim: None };
        let start =
            Pending { due: now, cause: None, body: BodyId::Player, effects: kind.start.clone() };
        let start = (!kind.start.is_empty()).then_some(start);
        Self {
            name,
            kind: Some(kind.name).filter(|name| *name != ""),
            parent: None,
            position: foot + Vec3::Y * kind.body.map_or(0.0, |body| body.size().y / 2.0),
            look: Look { stage: kind.stage, ..Look::default() },
            adverts: Shared::new(kind.actions.iter().map(advert).collect()),
            pending: Shared::new(Vec::from_iter(start)),
        }
    }

    /// Whether it is gone and has nothing left to do.
    pub(crate) fn is_over(&self) -> bool {
        self.look.gone && self.pending.is_empty()
    }

    /// Every moment at which something is due.
    pub(crate) fn alarms(&self) -> impl Iterator<Item = GameTime> {
        let claims = self.adverts.iter().filter_map(|advert| advert.claim?.until);
        claims.chain(self.pending.iter().map(|pending| pending.due))
    }
}

impl State {
    /// Every claim in a zone, with its object and the action's name.
    pub fn claims(&self, zone: Name) -> impl Iterator<Item = (&Thing, Name, Claim)> {
        let things = self.zones.get(&zone).into_iter().flat_map(|zone| zone.things.iter());
        things.flat_map(|thing| {
            thing.adverts.iter().filter_map(move |it| Some((thing, it.action, it.claim?)))
        })
    }
}

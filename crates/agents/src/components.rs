//! What every agent has, whatever its kind, and what all systems are given.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use sixfold_core::{BodyId, Floor, GameTime, Lookup, Name, Shared, Span};

use crate::alarm::Call;
use crate::walker::Pace;
use crate::{Drive, Facts, Input, Output};

#[derive(Component)]
#[require(Pace, Idle)]
pub(crate) struct Identity {
    pub(crate) name: Name,
    /// Its index among the rows of its kind.
    pub(crate) row: usize,
    /// How fast each of its needs grows.
    pub(crate) rates: BTreeMap<Name, f32>,
}

#[derive(Component)]
pub(crate) struct Needs(pub(crate) Shared<Drive>);

/// Whether an agent has nothing better to do than to see to its needs. Decided anew in each tick.
#[derive(Component, Default)]
pub(crate) struct Idle(pub(crate) bool);

/// The player hears its steps.
#[derive(Component, Default)]
pub(crate) struct Audible;

/// Who there is, and what they walk on.
#[derive(Resource, Default)]
pub(crate) struct Roster {
    pub(crate) floor: Shared<Floor>,
    /// By kind, and then in the level's order. A query keeps that order only within one kind, so a
    /// system that works on several goes by this.
    pub(crate) all: Vec<Entity>,
    /// Those of each kind, under its key.
    pub(crate) kinds: BTreeMap<&'static str, Vec<Entity>>,
    pub(crate) names: Lookup<Entity>,
}

/// What goes into one tick, and what comes out.
#[derive(Resource, Default)]
pub(crate) struct Turn {
    /// By the zone's clock.
    pub(crate) now: GameTime,
    pub(crate) facts: Facts,
    /// The tick's length, or `None` in a zone that the player has left, which only takes its inputs.
    pub(crate) dt: Option<Span>,
    pub(crate) inputs: Vec<Input>,
    pub(crate) alarm: Option<Call>,
    /// Each body that strikes, and the guard whom it was offered to stun.
    pub(crate) blows: Vec<(BodyId, Name)>,
    pub(crate) outputs: Vec<Output>,
    /// Each body that could stun a guard now, and that guard.
    pub(crate) stuns: Vec<(BodyId, Name)>,
}

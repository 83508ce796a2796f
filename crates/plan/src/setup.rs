use std::collections::BTreeMap;

use sixfold_core::{Condition, Hex, Name};
use sixfold_rails::Passage;
use sixfold_smart_objects::Effect;

/// A level, as each subsystem is told of it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Setup {
    /// The zones that are part of the game. A bridge to any other is left out.
    pub zones: sixfold_zones::Setup,
    /// The cells of the platforms that have a name, by zone and name.
    pub platforms: BTreeMap<(Name, Name), Vec<Hex>>,
    /// The objects.
    pub objects: sixfold_smart_objects::Setup,
    /// The variables, and every condition that something hangs on.
    pub logic: sixfold_logic::Setup,
    /// The rails.
    pub rails: sixfold_rails::Setup,
    /// The rides that need no skill, each with its zone.
    pub passages: Vec<(Name, Passage)>,
    /// The guards and critters, who may press a plate or use an object.
    pub agents: sixfold_agents::Setup,
    /// How many echoes each zone allows.
    pub echoes: sixfold_echoes::Setup,
    /// Each zone's triggers, in order.
    pub triggers: BTreeMap<Name, Vec<Trigger>>,
    /// The variables that keep their values through a rewind.
    pub timeless: Vec<Name>,
    /// Whether the level has data for a program's own subsystems, which may do anything.
    pub custom: bool,
}

/// Effects that apply when a condition changes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trigger {
    /// The condition.
    pub when: Condition,
    /// What applies when it comes to hold.
    pub then: Vec<Effect>,
    /// What applies when it stops holding.
    pub otherwise: Vec<Effect>,
    /// Whether each of those applies only the first time.
    pub once: bool,
}

impl Trigger {
    /// With all that it has.
    pub fn new(when: Condition, then: Vec<Effect>, otherwise: Vec<Effect>, once: bool) -> Self {
        Self { when, then, otherwise, once }
    }
}

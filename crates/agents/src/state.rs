use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sixfold_actor::StateError;
use sixfold_core::{Name, Span};

use crate::{Alarm, CritterState, GuardState, Kind, Population, Walker, Zone};

/// The agents of a level.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Setup {
    /// By zone.
    pub zones: BTreeMap<Name, Population>,
}

/// Every agent in play.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct State {
    /// By name.
    pub zones: BTreeMap<Name, Zone>,
    /// The alarms that are on, by zone. A zone needs no agents to have one.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub alarms: BTreeMap<Name, Alarm>,
    /// The guard whom the player would stun by a press of `interact`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stun: Option<Name>,
    /// The same for the other bodies.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub other_stuns: BTreeMap<Name, Name>,
}

sixfold_core::per_body!(State { stun, other_stuns }: Name => stuns, stun_of, set_stun);

impl State {
    /// The time that is left of a zone's alarm, which is zero while it is off.
    pub fn alarm(&self, zone: Name) -> Span {
        self.alarms.get(&zone).map_or(Span::ZERO, |alarm| alarm.left)
    }

    /// The guards of a zone, in the level's order.
    pub fn guards(&self, zone: Name) -> impl Iterator<Item = &GuardState> {
        self.zones.get(&zone).into_iter().flat_map(|zone| zone.guards.iter())
    }

    /// The critters of a zone, in the level's order.
    pub fn critters(&self, zone: Name) -> impl Iterator<Item = &CritterState> {
        self.zones.get(&zone).into_iter().flat_map(|zone| zone.critters.iter())
    }

    /// The agents of a zone, whatever their kind.
    pub fn all(&self, zone: Name) -> impl Iterator<Item = (&'static Kind, Name, &Walker)> {
        let of_kind =
            |zone, kind: &'static Kind| kind.walkers(zone).map(move |it| (kind, it.0, it.1));
        let zone = self.zones.get(&zone).into_iter();
        zone.flat_map(move |zone| Kind::ALL.iter().flat_map(move |kind| of_kind(zone, kind)))
    }

    pub(crate) fn check(&self) -> Result<(), StateError> {
        let sound = self.alarms.values().all(Alarm::is_sound);
        StateError::unless(sound, "the place of an alarm is out of range")?;
        let unsound = |zone| Kind::ALL.iter().find_map(|kind| kind.code.unsound(zone));
        let Some(name) = self.zones.values().find_map(unsound) else { return Ok(()) };
        Err(StateError::new(format!("agent {name:?} has a place, a need or an order out of range")))
    }

    /// Gives the level's agents their saved rows.
    pub(crate) fn matched_to(mut self, setup: &Setup, warnings: &mut Vec<String>) -> Self {
        let mut zones = BTreeMap::new();
        let mut warn =
            |zone, agent| warnings.push(format!("zone {zone:?} no longer has {agent:?}"));
        for (name, population) in &setup.zones {
            let mut zone = self.zones.remove(name).unwrap_or_default();
            let gone = Kind::ALL.iter().flat_map(|kind| kind.code.fit(population, &mut zone));
            gone.for_each(|agent| warn(*name, agent));
            zones.insert(*name, zone);
        }
        self.zones.keys().for_each(|zone| self.all(*zone).for_each(|it| warn(*zone, it.1)));
        Self { zones, ..self }
    }
}

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sixfold_actor::Unfit;
use sixfold_core::{Execution, Floor, GameTime, Heading, Name, Rows, Shared, Span, Vec2, lift};

use crate::drive::whim;
use crate::{Critter, Drive, Duty, Guard, Leg, Setup, Walker, Watch};

/// Every guard and critter.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct State {
    /// By name.
    pub zones: BTreeMap<Name, Zone>,
}

/// Those of one zone.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Zone {
    /// The zone's own time, which all its other times are told in. It runs only while the player is
    /// here.
    pub clock: GameTime,
    /// In the level's order.
    pub guards: Rows<GuardState>,
    /// In the level's order.
    pub critters: Rows<CritterState>,
}

/// A guard in play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GuardState {
    /// Its name.
    pub name: Name,
    /// Its body.
    pub walker: Walker,
    /// Its needs.
    pub drive: Shared<Drive>,
    /// What it is doing.
    pub duty: Execution<Duty, Watch>,
}

/// A critter in play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CritterState {
    /// Its name.
    pub name: Name,
    /// Its body.
    pub walker: Walker,
    /// Its needs.
    pub drive: Shared<Drive>,
    /// When it may next go for a stroll.
    pub strolls_at: GameTime,
}

fn standing(at: Vec2, heading: Heading, floor: &Floor) -> Walker {
    Walker::new(lift(at, floor.height_at(at).unwrap_or(0.0)), heading)
}

impl GuardState {
    pub(crate) fn new(guard: &Guard, floor: &Floor, now: GameTime) -> Self {
        Self {
            name: guard.name,
            walker: standing(guard.position, guard.heading, floor),
            drive: Drive { as_of: now, ..Drive::default() }.into(),
            duty: Execution { since: now, ..Execution::default() },
        }
    }
}

impl CritterState {
    /// No two begin alike, so a crowd neither moves as one nor asks all at once.
    fn new(critter: &Critter, floor: &Floor, now: GameTime) -> Self {
        let whim = |salt| whim(critter.name, salt);
        let needs = (3..)
            .zip(critter.needs.keys())
            .map(|(salt, need)| (*need, 0.5 + 0.3 * whim(salt)))
            .collect();
        Self {
            name: critter.name,
            walker: standing(critter.position, Heading::new(360.0 * whim(0)), floor),
            drive: Drive {
                needs,
                as_of: now,
                errand: None,
                asks_at: now + Span::from_secs(2.0 * whim(1)),
            }
            .into(),
            strolls_at: now + Span::from_secs(1.0 + 4.0 * whim(2)),
        }
    }
}

impl State {
    /// The guards of a zone, in the level's order.
    pub fn guards(&self, zone: Name) -> impl Iterator<Item = &GuardState> {
        self.zones.get(&zone).into_iter().flat_map(|zone| zone.guards.iter())
    }

    /// The critters of a zone, in the level's order.
    pub fn critters(&self, zone: Name) -> impl Iterator<Item = &CritterState> {
        self.zones.get(&zone).into_iter().flat_map(|zone| zone.critters.iter())
    }

    pub(crate) fn check(&self) -> Result<(), Unfit> {
        for zone in self.zones.values() {
            let mindful = |watch: Watch| match watch.leg {
                Leg::There { facing, .. } => facing.degrees().is_finite(),
                _ => true,
            } && watch.lead.abs().cmplt(Vec2::splat(1e6)).all();
            let guards = zone.guards.iter().map(|it| {
                (it.name, it.walker.is_sound() && it.drive.is_sound() && mindful(it.duty.data))
            });
            let critters = zone
                .critters
                .iter()
                .map(|it| (it.name, it.walker.is_sound() && it.drive.is_sound()));
            if let Some((name, _)) = guards.chain(critters).find(|(_, sound)| !sound) {
                return Err(Unfit::new(format!(
                    "agent {name:?} has a place or a need out of range"
                )));
            }
        }
        Ok(())
    }

    /// Gives the level's agents their saved rows. One whose platform is gone starts afresh.
    pub(crate) fn matched_to(mut self, setup: &Setup, warnings: &mut Vec<String>) -> Self {
        let mut zones = BTreeMap::new();
        let mut gone = Vec::new();
        for (name, cast) in &setup.zones {
            let saved = self.zones.remove(name).unwrap_or_default();
            let (clock, floor) = (saved.clock, &*cast.floor);
            let stands = |walker: &Walker, home: Vec2, speed: f32| {
                walker.place() == home || speed > 0.0 && floor.height_at(walker.place()).is_some()
            };
            let mut old: BTreeMap<_, _> = saved.guards.iter().map(|row| (row.name, row)).collect();
            let guards = Rows::from_iter(cast.guards.iter().map(|guard| {
                let row = old
                    .remove(&guard.name)
                    .filter(|row| stands(&row.walker, guard.position, guard.speed));
                let row =
                    row.filter(|row| guard.speed > 0.0 || row.walker.heading == guard.heading);
                row.cloned().unwrap_or_else(|| GuardState::new(guard, floor, clock))
            }));
            gone.extend(old.into_keys().map(|agent| (*name, agent)));
            let mut old: BTreeMap<_, _> =
                saved.critters.iter().map(|row| (row.name, row)).collect();
            let critters = Rows::from_iter(cast.critters.iter().map(|critter| {
                let row = old
                    .remove(&critter.name)
                    .filter(|row| stands(&row.walker, critter.position, critter.speed));
                row.cloned().unwrap_or_else(|| CritterState::new(critter, floor, clock))
            }));
            gone.extend(old.into_keys().map(|agent| (*name, agent)));
            zones.insert(*name, Zone { clock, guards, critters });
        }
        for name in self.zones.keys() {
            let agents =
                self.guards(*name).map(|it| it.name).chain(self.critters(*name).map(|it| it.name));
            gone.extend(agents.map(|agent| (*name, agent)));
        }
        warnings.extend(
            gone.iter().map(|(zone, agent)| format!("zone {zone:?} no longer has {agent:?}")),
        );
        Self { zones }
    }
}

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use sixfold_core::{Condition, GameTime, Name, Rows, Shared};

use crate::{Setup, Watch};

/// The variables, and how each condition stood when it was last looked at.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct State {
    pub(crate) variables: Shared<BTreeMap<Name, i32>>,
    /// The zone that the player was last in.
    pub(crate) running: Option<Name>,
    /// Whether there are watches that need a look, after a new game, an edit or a rewind.
    pub(crate) unsettled: bool,
    /// Those that have something to watch.
    pub(crate) zones: BTreeMap<Name, Shared<Zone>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Zone {
    /// What held of the world when it was last told.
    pub(crate) sensed: Shared<Vec<Condition>>,
    /// In the setup's order.
    pub(crate) watches: Rows<Standing>,
}

/// How a watched condition stands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Standing {
    /// What is watched.
    pub watch: Watch,
    /// Whether it holds, and since when, unless it has never been looked at.
    pub seen: Option<(bool, GameTime)>,
    /// How often it has come to hold.
    pub times: u32,
}

impl Standing {
    /// Whether it holds.
    pub fn holds(&self) -> bool {
        self.seen.is_some_and(|(holds, _)| holds)
    }
}

impl State {
    /// A variable's value, if there is such a variable.
    pub fn value(&self, variable: Name) -> Option<i32> {
        self.variables.get(&variable).copied()
    }

    /// Every variable's value.
    pub fn variables(&self) -> &BTreeMap<Name, i32> {
        &self.variables
    }

    /// The same, but with the values that some variables have in another state. `None` if they are
    /// the same in both. All that hangs on them follows in the next step.
    pub fn keeping(&self, variables: &[Name], other: &Self) -> Option<Self> {
        let differ = |name: &Name| {
            let (own, kept) = self.value(*name).zip(other.value(*name))?;
            (own != kept).then_some((*name, kept))
        };
        let mut kept = variables.iter().filter_map(differ).peekable();
        kept.peek()?;
        let mut state = Self { unsettled: true, ..self.clone() };
        state.variables.edit().extend(kept);
        Some(state)
    }

    /// Whether a condition would hold in a zone if the player held that object, or nothing.
    pub fn holds_with(&self, zone: Name, condition: Condition, held: Option<Name>) -> bool {
        let sensed = |asked| match asked {
            Condition::Holding(object) => held == Some(object),
            _ => self.zones.get(&zone).is_some_and(|zone| zone.sensed.contains(&asked)),
        };
        condition.holds(&|variable| self.value(variable).unwrap_or_default(), &sensed)
    }

    /// The zone that the player was in at the last step.
    pub fn running(&self) -> Option<Name> {
        self.running
    }

    /// How each of a zone's watches stands.
    pub fn watches(&self, zone: Name) -> impl Iterator<Item = &Standing> {
        self.zones.get(&zone).into_iter().flat_map(|zone| zone.watches.iter())
    }

    /// How one of them stands, by its place in the setup's list.
    pub fn standing(&self, zone: Name, index: usize) -> Option<&Standing> {
        self.zones.get(&zone)?.watches.get(index)
    }

    /// Triggers have no names, so a saved watch is matched by its condition. One that has been
    /// edited starts afresh.
    pub(crate) fn fit(mut self, setup: &Setup, warnings: &mut Vec<String>) -> Self {
        let gone = self.variables.keys().filter(|name| !setup.variables.contains_key(name));
        warnings.extend(gone.map(|name| format!("the variable {name:?} is gone")));
        let kept = |(name, first): (&Name, &i32)| (*name, self.value(*name).unwrap_or(*first));
        self.variables = Shared::new(setup.variables.iter().map(kept).collect());

        let mut saved = std::mem::take(&mut self.zones);
        for (name, watches) in setup.zones.iter().filter(|(_, watches)| !watches.is_empty()) {
            let old = saved.remove(name).unwrap_or_default();
            let known = BTreeMap::from_iter(old.watches.iter().map(|it| (it.watch, *it)));
            self.unsettled |= watches.iter().any(|watch| !known.contains_key(watch));
            let fresh = |watch| Standing { watch, seen: None, times: 0 };
            let watches = watches.iter().map(|it| known.get(it).copied().unwrap_or(fresh(*it)));
            let zone = Zone { sensed: old.sensed.clone(), watches: watches.collect() };
            self.zones.insert(*name, zone.into());
        }
        self
    }
}

/// The conditions that hold.
#[derive(Clone, Debug, Default, Serialize)]
pub struct View(pub(crate) BTreeMap<Name, Shared<BTreeSet<Condition>>>);

impl View {
    pub(crate) fn of(state: &State) -> Self {
        let met = |zone: &Zone| {
            let met = zone
                .watches
                .iter()
                .filter(|it| it.holds() && it.watch.gate.is_none() && !it.watch.timed);
            Shared::new(met.map(|it| it.watch.condition).collect())
        };
        Self(state.zones.iter().map(|(name, zone)| (*name, met(zone))).collect())
    }

    /// Those of a zone's actions and triggers. It is the same value until one of them changes.
    pub fn met(&self, zone: Name) -> Shared<BTreeSet<Condition>> {
        static NONE: LazyLock<Shared<BTreeSet<Condition>>> = LazyLock::new(Shared::default);
        self.0.get(&zone).unwrap_or(&NONE).clone()
    }
}

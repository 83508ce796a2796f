//! How often the player has been seen.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sixfold_core::{GameTime, Name, Span};

use crate::Facts;

/// What begins this soon after a sighting is part of it, such as the alarm that a camera raises.
const MOMENT: Span = Span::from_millis(1000);

/// Counts each moment in which a guard has set upon the player, or an alarm has gone off.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Sightings {
    pub(crate) count: u32,
    /// When the last one that counted began.
    last: Option<GameTime>,
    /// For each zone that isn't quiet. One that is left stays as it was, so coming back to it is no
    /// new sighting.
    hunts: BTreeMap<Name, Hunt>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Hunt {
    pursuers: Vec<Name>,
    alarm: bool,
}

impl Sightings {
    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Takes one tick's facts of a zone.
    pub(crate) fn watch(&mut self, zone: Name, facts: &Facts, now: GameTime) {
        let before = self.hunts.remove(&zone).unwrap_or_default();
        let joined = facts.pursuers != before.pursuers
            && facts.pursuers.iter().any(|guard| !before.pursuers.contains(guard));
        if (joined || facts.alarm && !before.alarm)
            && self.last.is_none_or(|last| now - last >= MOMENT)
        {
            (self.count, self.last) = (self.count.saturating_add(1), Some(now));
        }
        if facts.alarm || !facts.pursuers.is_empty() {
            self.hunts.insert(zone, Hunt { pursuers: facts.pursuers.clone(), alarm: facts.alarm });
        }
    }
}

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sixfold_core::{GameTime, Heading, Name, Vec2};

use crate::Offer;

/// An agent's needs, and what it is doing about them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Drive {
    /// How great each need was at `as_of`, from 0 to 1. Needs grow steadily, so nothing need be
    /// written until one is met.
    pub needs: BTreeMap<Name, f32>,
    /// When that was, by the zone's clock.
    pub as_of: GameTime,
    /// Its errand.
    pub errand: Option<Errand>,
    /// When it may next ask what is on offer.
    pub asks_at: GameTime,
}

/// How far an errand has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Phase {
    /// It has asked what is on offer.
    Asking,
    /// It has asked for a claim.
    Claiming,
    /// It holds the claim, and is on its way.
    Going,
    /// It is using the object.
    Using,
}

/// A trip to use an object.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Errand {
    /// How far it has come.
    pub phase: Phase,
    /// When the agent gives up.
    pub deadline: GameTime,
    /// Where the action is, if it has a place and that is known yet.
    pub at: Option<Vec2>,
    /// How close the agent must be.
    pub range: f32,
    /// The way to face there, if that matters.
    pub facing: Option<Heading>,
}

/// How fast each need grows, per second.
pub(crate) type Rates = BTreeMap<Name, f32>;

impl Drive {
    /// From this level up, a need is worth an errand.
    const PRESSING: f32 = 0.5;

    pub(crate) fn level(&self, need: Name, rates: &Rates, now: GameTime) -> f32 {
        let grown = |rate| self.needs.get(&need).unwrap_or(&0.0) + rate * (now - self.as_of).secs();
        rates.get(&need).map_or(0.0, grown).clamp(0.0, 1.0)
    }

    pub(crate) fn pressing(&self, rates: &Rates, now: GameTime) -> Vec<Name> {
        let presses = |need: &Name| self.level(*need, rates, now) >= Self::PRESSING;
        rates.keys().copied().filter(presses).collect()
    }

    pub(crate) fn meet(&mut self, met: &BTreeMap<Name, f32>, rates: &Rates, now: GameTime) {
        let left = |need: &Name| {
            (self.level(*need, rates, now) - met.get(need).unwrap_or(&0.0).max(0.0)).max(0.0)
        };
        (self.needs, self.as_of) = (rates.keys().map(|need| (*need, left(need))).collect(), now);
    }

    /// What an offer would do for its need. A greater need counts for more.
    pub(crate) fn relief(&self, offer: &Offer, rates: &Rates, now: GameTime) -> f32 {
        let level = self.level(offer.need, rates, now);
        level * level * offer.amount
    }

    pub(crate) fn is_sound(&self) -> bool {
        let finite = |it: Errand| {
            it.range.is_finite()
                && it.at.is_none_or(Vec2::is_finite)
                && it.facing.is_none_or(|it| it.degrees().is_finite())
        };
        self.needs.values().all(|level| (0.0..=1.0).contains(level))
            && self.errand.is_none_or(finite)
    }
}

/// A pseudo-random number from 0 to 1, which is always the same for a name and a salt.
pub(crate) fn whim(name: Name, salt: u64) -> f32 {
    let mix = |hash: u64, byte: u8| {
        (hash ^ u64::from(byte)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
    };
    let hash = name.as_str().bytes().chain(salt.to_le_bytes()).fold(1, mix);
    (hash >> 40) as f32 / (1 << 24) as f32
}

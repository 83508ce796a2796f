//! The conditions that time alone can change.

use std::collections::{BTreeMap, BTreeSet};

use sixfold_core::{Condition, Name};
use sixfold_logic::{Logic, Watch};

use crate::wiring::Board;

/// Each of them, with the place among the zone's watches of the part that it looks back on.
pub(super) struct Timing(Vec<(Condition, Option<usize>)>);

impl Timing {
    pub(super) fn new(wanted: &BTreeSet<Condition>, watches: &[Watch]) -> Self {
        let places = BTreeMap::from_iter(watches.iter().zip(0..));
        let timed = wanted.iter().filter_map(|&it| match it {
            Condition::Every(_) => Some((it, None)),
            Condition::Lately(part, _) | Condition::Steadily(part, _) => {
                Some((it, places.get(&Watch::timing(*part)).copied()))
            }
            _ => None,
        });
        Self(timed.collect())
    }

    pub(super) fn sense(&self, board: &Board<'_>, zone: Name, all: &mut Vec<Condition>) {
        let (now, logic) = (board.tick.now, board.state::<Logic>());
        for &(condition, place) in &self.0 {
            let part = place.and_then(|it| logic.standing(zone, it)).filter(|it| it.times > 0);
            let holds = match (condition, part.and_then(|it| it.seen)) {
                (Condition::Every(clock), _) => clock.is_on(now),
                (Condition::Lately(_, span), Some((holds, since))) => holds || now - since < span,
                (Condition::Steadily(_, span), Some((holds, since))) => {
                    holds && now - since >= span
                }
                _ => false,
            };
            all.extend(holds.then_some(condition));
        }
    }
}

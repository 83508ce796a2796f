//! Who is near what.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};

use sixfold_core::{Condition, Grid, Name, Vec3, Vec3Swizzles, Wall};
use sixfold_zones::Zone;

use super::{figure, flights, walkers};
use crate::wiring::Board;
use crate::wiring::bodies::Someone;

/// What is further above or below than this, in metres, is on another storey.
const STOREY: f32 = 2.5;
/// A moving object is looked for at this many places on its way in a tick.
const GLIMPSES: u8 = 8;

/// What the `near` conditions ask.
pub(super) struct Nearness(Vec<Ask>);

struct Ask {
    what: Name,
    by: Name,
    millimetres: u32,
    /// A gate, or an object as a wall of no length. An agent has no lasting place.
    place: Option<Wall>,
    /// Where `by` lies, if it is an object.
    lies: Option<Vec3>,
}

fn spot(at: Vec3) -> Wall {
    Wall { from: at.xz(), to: at.xz(), base: at.y, top: at.y }
}

impl Nearness {
    pub(super) fn new(wanted: &BTreeSet<Condition>, board: &Board<'_>, zone: &Zone) -> Self {
        let object = |name| figure(board, zone.name(), name).map(|it| it.thing.position);
        let gate = |name| zone.gates().iter().find(|it| it.name == name).map(|it| it.wall);
        let asks = wanted.iter().filter_map(|wanted| {
            let Condition::Near { what, by, millimetres } = *wanted else { return None };
            let place = object(what).map(spot).or_else(|| gate(what));
            Some(Ask { what, by, millimetres, place, lies: object(by) })
        });
        Self(asks.collect())
    }

    pub(super) fn sense(
        &self,
        board: &Board<'_>,
        zone: Name,
        bodies: &[Someone<'_>],
        all: &mut Vec<Condition>,
    ) {
        if self.0.is_empty() {
            return;
        }
        let players = Vec::from_iter(bodies.iter().map(|body| body.feet()));
        let named = LazyCell::new(|| BTreeMap::from_iter(walkers(board, zone)));
        let flights = LazyCell::new(|| flights(board, zone));
        let crowd = LazyCell::new(|| {
            let agents = Vec::from_iter(walkers(board, zone));
            (Grid::new(agents.iter().map(|it| [it.1.xz(); 2])), agents)
        });
        for &Ask { what, by, millimetres, place, lies } in &self.0 {
            let Some(to) = place.or_else(|| named.get(&what).copied().map(spot)) else { continue };
            let within = millimetres as f32 / 1000.0;
            let is_near = |at: Vec3| {
                (at.y - to.base).abs() <= STOREY && to.closest(at.xz()).distance(at.xz()) <= within
            };
            let holds = match (by.as_str(), lies) {
                (Condition::PLAYER, _) => players.iter().copied().any(is_near),
                (Condition::ANYONE, _) => {
                    let (grid, agents) = &*crowd;
                    let around =
                        grid.touching(to.from.min(to.to) - within, to.from.max(to.to) + within);
                    let others =
                        around.map(|it| agents[it]).filter(|it| place.is_some() || it.0 != what);
                    others.map(|it| it.1).chain(players.iter().copied()).any(is_near)
                }
                (_, Some(lies)) => {
                    let [from, to] = flights.get(&by).copied().unwrap_or([lies; 2]);
                    (1..=GLIMPSES)
                        .any(|it| is_near(from.lerp(to, f32::from(it) / f32::from(GLIMPSES))))
                }
                (_, None) => named.get(&by).copied().is_some_and(is_near),
            };
            all.extend(holds.then_some(Condition::Near { what, by, millimetres }));
        }
    }
}

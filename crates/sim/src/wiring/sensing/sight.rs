//! Whom and what each guard sees.

use std::collections::{BTreeMap, BTreeSet};

use sixfold_core::{BodyId, Condition, Name, Vec3, Vec3Swizzles, Wall, lift};
use sixfold_physics::Physics;
use sixfold_player::Player;
use sixfold_smart_objects::SmartObjects;
use sixfold_vision::{Sight, Vision};
use sixfold_zones::Zone;

use super::flights;
use crate::wiring::Board;
use crate::wiring::bodies::Someone;

/// A guard looks this far in front of a surface, or above a floor, so that it doesn't hide itself.
const BEFORE: f32 = Wall::HALF_THICKNESS + 0.01;

/// The objects and gates that may be seen, by the guard who looks.
pub(super) struct Spots(BTreeMap<Name, Vec<Spot>>);

struct Spot {
    what: Name,
    middle: Vec3,
    /// Those that it consists of, and that may hide its middle.
    walls: Vec<Wall>,
}

impl Spot {
    /// Its middle, and a point just in front of each of its walls.
    fn points(&self, eye: Vec3) -> impl Iterator<Item = Vec3> {
        let face = move |wall: &Wall| {
            let (middle, aside) = (wall.from.midpoint(wall.to), (wall.to - wall.from).perp());
            let out = aside.normalize_or_zero() * aside.dot(eye.xz() - middle).signum();
            lift(middle + out * BEFORE, wall.base.midpoint(wall.top))
        };
        [self.middle + Vec3::Y * BEFORE].into_iter().chain(self.walls.iter().map(face))
    }
}

impl Spots {
    pub(super) fn new(wanted: &BTreeSet<Condition>, board: &Board<'_>, zone: &Zone) -> Self {
        let (view, state) = (board.view::<SmartObjects>(), board.state::<SmartObjects>());
        let mut spots = BTreeMap::<_, Vec<_>>::new();
        for wanted in wanted {
            let Condition::InSight { guard, what } = *wanted else { continue };
            let gate = || {
                let wall = zone.gates().iter().find(|it| it.name == what)?.wall;
                Some((lift(wall.from.midpoint(wall.to), wall.base), vec![wall]))
            };
            let outline = view.outline(state, zone.name(), what).or_else(gate);
            let spot = outline.map(|(middle, walls)| Spot { what, middle, walls });
            spots.entry(guard).or_default().extend(spot);
        }
        Self(spots)
    }

    pub(super) fn sense(
        &self,
        board: &Board<'_>,
        zone: Name,
        bodies: &[Someone<'_>],
        all: &mut Vec<Condition>,
    ) {
        let (vision, view) = (board.state::<Vision>(), board.view::<Vision>());
        if [vision.zone, board.state::<Player>().location.zone] != [zone; 2] {
            return;
        }
        let sights_of = |body: &Someone<'_>| match body.id {
            BodyId::Player => Some(&vision.sights),
            BodyId::Other(name) => vision.other_sights.get(&name),
        };
        let sights = bodies.iter().filter_map(sights_of).flatten();
        all.extend(sights.filter(|it| *it.1 != Sight::None).map(|it| Condition::SeenBy(*it.0)));
        if self.0.is_empty() {
            return;
        }
        let physics = board.state::<Physics>();
        let in_hand = |body: &Someone<'_>| Some((physics.grip_of(body.id)?.body, sights_of(body)?));
        let carried = Vec::from_iter(bodies.iter().filter_map(in_hand));
        let flights = flights(board, zone);
        for viewer in view.viewers() {
            let sees = |[from, to]: [Vec3; 2]| view.sight(viewer, from, to) != Sight::None;
            let is_seen = |it: &&Spot| {
                carried
                    .iter()
                    .any(|(what, sights)| *what == it.what && sights.contains_key(&viewer.name))
                    || flights.get(&it.what).copied().is_some_and(sees)
                    || it.points(viewer.eye()).any(|at| sees([at; 2]))
            };
            let seen = self.0.get(&viewer.name).into_iter().flatten().filter(is_seen);
            all.extend(seen.map(|it| Condition::InSight { guard: viewer.name, what: it.what }));
        }
    }
}

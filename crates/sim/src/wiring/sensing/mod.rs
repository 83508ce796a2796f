//! What logic needs to know of the world, worked out in its own terms.

mod nearness;
mod plates;
mod sight;
mod timing;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use sixfold_agents::{Agents, Duty};
use sixfold_core::{Anchor, BodyId, Condition, Hex, Name, Rows, Shared, Span, Vec3, Walls};
use sixfold_level::Level;
use sixfold_physics::Physics;
use sixfold_player::{Mode, Player};
use sixfold_smart_objects::{Figure, SmartObjects, Thing};
use sixfold_zones::{Zone, Zones};

use super::Board;
use super::bodies::{Someone, bodies};
use nearness::Nearness;
use plates::Plates;
use sight::Spots;
use timing::Timing;

/// No loose object is faster than this, in metres a second.
const FASTEST: f32 = 12.0;

/// Senses what the conditions of one zone ask about, and nothing else.
pub(super) struct Sensor {
    zone: Name,
    wanted: BTreeSet<Condition>,
    /// The name of each state of a guard, unless nothing asks about those.
    duties: Vec<(Duty, Name)>,
    /// Those of `wanted` that leave the echoes out.
    in_person: Vec<Condition>,
    /// The platforms that have a name.
    platforms: BTreeMap<Hex, Name>,
    timing: Timing,
    /// It only spares work: what is sensed never depends on it.
    memo: RefCell<Option<Memo>>,
}

/// What follows from the gates and the objects, which seldom change, with the last that was sensed.
struct Memo {
    walls: Shared<Walls>,
    things: Rows<Thing>,
    settled: Vec<Condition>,
    plates: Plates,
    spots: Spots,
    nearness: Nearness,
    passing: Vec<Condition>,
    sensed: Shared<Vec<Condition>>,
}

impl Sensor {
    /// One for each zone that asks about anything but variables.
    pub(super) fn of_level(level: &Level) -> BTreeMap<Name, Self> {
        let watched = level.logic().zones;
        let sensor = |zone: &sixfold_level::Zone| {
            let watches = watched.get(&zone.name)?;
            let wanted = BTreeSet::from_iter(watches.iter().flat_map(|it| it.condition.sensed()));
            wanted.first()?;
            let asks = wanted.iter().any(|it| matches!(it, Condition::Guard { .. }));
            let duties =
                Duty::NAMED.iter().filter(|_| asks).map(|it| (it.0, it.1.into())).collect();
            let platforms =
                zone.platforms.iter().filter_map(|it| Some((it.at, it.name?))).collect();
            let (timing, memo) = (Timing::new(&wanted, watches), RefCell::default());
            let in_person =
                wanted.iter().copied().filter(|it| matches!(it, Condition::InPerson(_))).collect();
            let zone = zone.name;
            Some((zone, Self { zone, wanted, duties, in_person, platforms, timing, memo }))
        };
        level.zones().iter().filter_map(sensor).collect()
    }

    /// All that holds, in order. It is the same value until something changes.
    pub(super) fn sense(&self, board: &Board<'_>) -> Shared<Vec<Condition>> {
        let objects = board.state::<SmartObjects>().zones.get(&self.zone);
        let Some((zone, objects)) = board.view::<Zones>().zone(self.zone).zip(objects) else {
            return Shared::default();
        };
        let mut memo = self.memo.borrow_mut();
        memo.take_if(|it| !it.walls.same(zone.walls()) || !it.things.same(&objects.things));
        let memo = memo.get_or_insert_with(|| self.settle(board, zone, &objects.things));
        let bodies = Vec::from_iter(bodies(board).filter(|it| it.state.location.zone == self.zone));
        let mut passing = self.passing(board, zone, memo, &bodies);
        if !self.in_person.is_empty() {
            let alone = self.passing(board, zone, memo, &bodies[..bodies.len().min(1)]);
            let alone = BTreeSet::from_iter(alone);
            passing.extend(self.in_person.iter().filter(|it| alone.contains(&it.parts()[0])));
        }
        if passing != memo.passing {
            let all = BTreeSet::from_iter(memo.settled.iter().chain(&passing).copied());
            (memo.sensed, memo.passing) = (Vec::from_iter(all).into(), passing);
        }
        memo.sensed.clone()
    }

    fn settle(&self, board: &Board<'_>, zone: &Zone, things: &Rows<Thing>) -> Memo {
        let open = zone.gates().iter().filter(|gate| gate.open).map(|it| Condition::Gate(it.name));
        let mut settled = BTreeSet::from_iter(open.filter(|it| self.wanted.contains(it)));
        settled.extend(self.wanted.iter().filter(|wanted| {
            let Condition::Object { name, stage } = **wanted else { return false };
            figure(board, self.zone, name)
                .is_some_and(|it| stage.is_none_or(|stage| stage == it.thing.look.stage))
        }));
        let settled = Vec::from_iter(settled);
        Memo {
            walls: zone.walls().clone(),
            things: things.clone(),
            plates: Plates::new(&self.wanted, board, self.zone),
            spots: Spots::new(&self.wanted, board, zone),
            nearness: Nearness::new(&self.wanted, board, zone),
            passing: Vec::new(),
            sensed: settled.clone().into(),
            settled,
        }
    }

    /// What follows from the time, and from those who move about, if only these bodies are there.
    fn passing(
        &self,
        board: &Board<'_>,
        zone: &Zone,
        memo: &Memo,
        bodies: &[Someone<'_>],
    ) -> Vec<Condition> {
        let (physics, agents) = (board.state::<Physics>(), board.state::<Agents>());
        let mut all =
            Vec::from_iter(physics.grip_of(BodyId::Player).map(|it| Condition::Holding(it.body)));
        all.extend(agents.alarms.contains_key(&self.zone).then_some(Condition::Alarm(true)));
        all.extend((board.state::<Player>().mode() == Mode::Caught).then_some(Condition::Caught));
        if !self.duties.is_empty() {
            all.extend(agents.guards(self.zone).filter_map(|guard| {
                let (_, state) = *self.duties.iter().find(|it| it.0 == guard.duty.state)?;
                Some(Condition::Guard { name: guard.name, state })
            }));
        }
        for body in bodies.iter().filter(|it| it.state.is_standing()) {
            let cell = body.state.location.platform;
            all.push(Condition::On(Anchor::Cell(cell)));
            all.extend(self.platforms.get(&cell).map(|it| Condition::On(Anchor::Named(*it))));
        }
        self.timing.sense(board, self.zone, &mut all);
        memo.plates.sense(board, zone, bodies, &mut all);
        memo.spots.sense(board, self.zone, bodies, &mut all);
        memo.nearness.sense(board, self.zone, bodies, &mut all);
        all.retain(|it| self.wanted.contains(it));
        all
    }
}

fn figure<'a>(board: &'a Board<'_>, zone: Name, name: Name) -> Option<Figure<'a>> {
    board.view::<SmartObjects>().figure(board.state::<SmartObjects>(), zone, name)
}

/// The name and the feet of each guard and critter that stands in a zone.
fn walkers<'a>(board: &'a Board<'_>, zone: Name) -> impl Iterator<Item = (Name, Vec3)> + 'a {
    let agents = board.state::<Agents>();
    let guards = agents.guards(zone).filter(|it| it.is_afoot());
    let others = agents.all(zone).filter(|(kind, ..)| kind.key != "guards");
    (guards.map(|it| (it.name, it.walker.position)))
        .chain(others.map(|(_, name, walker)| (name, walker.position)))
}

/// Where each moving object of a zone was a tick ago, and where it is, so that none skips a narrow
/// place. Objects hear of physics a tick late, so they still know the first.
fn flights(board: &Board<'_>, zone: Name) -> BTreeMap<Name, [Vec3; 2]> {
    let moving = board.state::<Physics>().bodies(zone).filter(|it| !it.asleep());
    let flight = |body: &sixfold_physics::Body| {
        let (from, to) = (figure(board, zone, body.ball.name)?.thing.position, body.pose.position);
        // One that has gone through a portal has passed nothing on the way.
        let has_flown = from.distance(to) <= FASTEST * Span::MAX_TICK.secs();
        Some((body.ball.name, [if has_flown { from } else { to }, to]))
    };
    moving.filter_map(flight).collect()
}

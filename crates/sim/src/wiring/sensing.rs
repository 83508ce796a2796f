//! What logic needs to know of the world, worked out in its own terms.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use sixfold_agents::{Agents, Duty, Role};
use sixfold_core::{
    Anchor, BodyId, Clock, Condition, Floor, Grid, Hex, Name, Rows, Shared, Vec3, Vec3Swizzles,
    Wall, Walls,
};
use sixfold_level::Level;
use sixfold_physics::{Fate, Physics};
use sixfold_player::Player;
use sixfold_smart_objects::{SmartObjects, Thing};
use sixfold_vision::{Sight, Vision};
use sixfold_zones::{Zone, Zones};

use super::{Board, bodies, presence};

/// What is this near to an object, in metres on the floor, presses it,
const PRESSING: f32 = 0.4;
/// unless it is further above or below than this.
const LEVEL: f32 = 0.25;
/// A loose object that is slower than this, in metres a second, is at rest.
const RESTING: f32 = 0.1;
/// A guard looks this far in front of a surface, or above a floor, so that it doesn't hide itself.
const BEFORE: f32 = Wall::HALF_THICKNESS + 0.01;

/// Senses what the conditions of one zone ask about, and nothing else.
pub(super) struct Sensor {
    zone: Name,
    wanted: BTreeSet<Condition>,
    /// The name of each state of a guard, unless nothing asks about those.
    duties: Vec<(Duty, Name)>,
    clocks: Vec<Clock>,
    /// The platforms that have a name.
    platforms: BTreeMap<Hex, Name>,
    player: Name,
    /// It only spares work: what is sensed never depends on it.
    memo: RefCell<Option<Memo>>,
}

/// What follows from the gates and the objects, which seldom change, with the last that was sensed.
struct Memo {
    walls: Shared<Walls>,
    things: Rows<Thing>,
    settled: Vec<Condition>,
    plates: Vec<Plate>,
    grid: Grid,
    /// By the guard that may see them.
    spots: BTreeMap<Name, Vec<Spot>>,
    passing: Vec<Condition>,
    sensed: Shared<Vec<Condition>>,
}

/// An object that may be pressed.
#[derive(Clone, Copy)]
struct Plate {
    object: Name,
    foot: Vec3,
    /// The height of its top if it is solid, and else of its foot.
    top: f32,
}

/// The place of an object or a gate that a guard may see.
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
            sixfold_core::lift(middle + out * BEFORE, wall.base.midpoint(wall.top))
        };
        [self.middle + Vec3::Y * BEFORE].into_iter().chain(self.walls.iter().map(face))
    }
}

impl Sensor {
    /// One for each zone that asks about anything but variables.
    pub(super) fn of_level(level: &Level) -> BTreeMap<Name, Self> {
        let watched = level.logic().zones;
        let sensor = |zone: &sixfold_level::Zone| {
            let watches = watched.get(&zone.name)?.iter();
            let wanted = BTreeSet::from_iter(watches.flat_map(|it| it.condition.sensed()));
            wanted.first()?;
            let asks = wanted.iter().any(|it| matches!(it, Condition::Guard { .. }));
            let duties =
                Duty::NAMED.iter().filter(|_| asks).map(|it| (it.0, it.1.into())).collect();
            let platforms =
                zone.platforms.iter().filter_map(|it| Some((it.at, it.name?))).collect();
            let clock =
                |it: &Condition| if let Condition::Every(it) = *it { Some(it) } else { None };
            let clocks = wanted.iter().filter_map(clock).collect();
            let (player, memo) = (Condition::PLAYER.into(), RefCell::default());
            Some((
                zone.name,
                Self { zone: zone.name, wanted, duties, clocks, platforms, player, memo },
            ))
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
        let passing = self.passing(board, zone.floor(), memo);
        if passing != memo.passing {
            let all = BTreeSet::from_iter(memo.settled.iter().chain(&passing).copied());
            (memo.sensed, memo.passing) = (Vec::from_iter(all).into(), passing);
        }
        memo.sensed.clone()
    }

    fn settle(&self, board: &Board<'_>, zone: &Zone, things: &Rows<Thing>) -> Memo {
        let figure = |name| {
            board.view::<SmartObjects>().figure(board.state::<SmartObjects>(), self.zone, name)
        };
        let open = zone.gates().iter().filter(|gate| gate.open).map(|it| Condition::Gate(it.name));
        let (mut settled, mut plates) =
            (BTreeSet::from_iter(open.filter(|it| self.wanted.contains(it))), Vec::new());
        let mut spots = BTreeMap::<_, Vec<_>>::new();
        for &wanted in &self.wanted {
            match wanted {
                Condition::Object { name, stage } => {
                    let staged = |thing: &Thing| stage.is_none_or(|it| it == thing.look.stage);
                    settled.extend(figure(name).filter(|it| staged(it.thing)).map(|_| wanted));
                }
                Condition::Pressed { object, .. } => plates.extend(figure(object).map(|it| {
                    let half = it.kind.body.map_or(0.0, |body| body.size().y / 2.0);
                    let foot = it.thing.position - Vec3::Y * half;
                    let parts = it.kind.shape.iter().filter(|_| it.kind.solid);
                    let height =
                        parts.map(|part| part.at.y + part.size.y / 2.0).fold(0.0, f32::max);
                    Plate { object, foot, top: foot.y + height }
                })),
                Condition::InSight { guard, what } => {
                    let gate = || {
                        let wall = zone.gates().iter().find(|it| it.name == what)?.wall;
                        Some((
                            sixfold_core::lift(wall.from.midpoint(wall.to), wall.base),
                            vec![wall],
                        ))
                    };
                    let (view, state) =
                        (board.view::<SmartObjects>(), board.state::<SmartObjects>());
                    let outline = view.outline(state, self.zone, what).or_else(gate);
                    let spot = outline.map(|(middle, walls)| Spot { what, middle, walls });
                    spots.entry(guard).or_default().extend(spot);
                }
                _ => {}
            }
        }
        let grid =
            Grid::new(plates.iter().map(|it| [it.foot.xz() - PRESSING, it.foot.xz() + PRESSING]));
        let (settled, walls, things) =
            (Vec::from_iter(settled), zone.walls().clone(), things.clone());
        Memo {
            sensed: settled.clone().into(),
            passing: Vec::new(),
            walls,
            things,
            settled,
            plates,
            grid,
            spots,
        }
    }

    /// What follows from the time, and from those who move about.
    fn passing(&self, board: &Board<'_>, floor: &Floor, memo: &Memo) -> Vec<Condition> {
        let (physics, agents) = (board.state::<Physics>(), board.state::<Agents>());
        let mut all =
            Vec::from_iter(physics.grip_of(BodyId::Player).map(|it| Condition::Holding(it.body)));
        all.extend(agents.alarms.contains_key(&self.zone).then_some(Condition::Alarm(true)));
        let on = self.clocks.iter().filter(|it| it.is_on(board.tick.now));
        all.extend(on.copied().map(Condition::Every));
        let vision = board.state::<Vision>();
        if [vision.zone, board.state::<Player>().location.zone] == [self.zone; 2] {
            let sights = vision.sights.iter().chain(vision.other_sights.values().flatten());
            all.extend(sights.filter(|it| *it.1 != Sight::None).map(|it| Condition::SeenBy(*it.0)));
            let view = board.view::<Vision>();
            for viewer in view.viewers().iter().take_while(|_| !memo.spots.is_empty()) {
                let is_seen = |it: &&Spot| {
                    it.points(viewer.eye()).any(|at| view.sight(viewer, at) != Sight::None)
                };
                let seen = memo.spots.get(&viewer.name).into_iter().flatten().filter(is_seen);
                all.extend(seen.map(|it| Condition::InSight { guard: viewer.name, what: it.what }));
            }
        }
        if !self.duties.is_empty() {
            all.extend(agents.guards(self.zone).filter_map(|guard| {
                let (_, state) = *self.duties.iter().find(|it| it.0 == guard.duty.state)?;
                Some(Condition::Guard { name: guard.name, state })
            }));
        }
        let standing = bodies(board).map(|(_, body, _)| body);
        let standing =
            standing.iter().filter(|it| it.location.zone == self.zone && it.is_standing());
        for cell in standing.clone().map(|body| body.location.platform) {
            all.push(Condition::On(Anchor::Cell(cell)));
            all.extend(self.platforms.get(&cell).map(|name| Condition::On(Anchor::Named(*name))));
        }
        let mut press = |by: Name, feet: Vec3, is_an_object: bool| {
            for plate in memo.grid.touching(feet.xz(), feet.xz()).map(|it| memo.plates[it]) {
                let Plate { object, foot, top } = plate;
                let heights = [Some(foot.y), Some(top), floor.height_at(foot.xz())];
                let level = heights.into_iter().flatten().any(|y| (y - feet.y).abs() <= LEVEL);
                let itself = is_an_object && by == object;
                if level && foot.xz().distance(feet.xz()) <= PRESSING && !itself {
                    all.extend([None, Some(by)].map(|by| Condition::Pressed { object, by }));
                }
            }
        };
        if !memo.plates.is_empty() {
            standing
                .for_each(|it| press(self.player, presence(board, it).with_y(it.room().y), false));
            let guards = agents.guards(self.zone).filter(|it| it.role != Role::Camera);
            guards.for_each(|it| press(it.name, it.walker.position, false));
            let others = agents.all(self.zone).filter(|(kind, ..)| kind.key != "guards");
            others.for_each(|(_, name, walker)| press(name, walker.position, false));
            for body in physics.bodies(self.zone).filter(|it| it.velocity.length() < RESTING) {
                let (name, underside) =
                    (body.ball.name, body.pose.position - Vec3::Y * body.extent(Vec3::Y));
                if body.ball.fate != Fate::Bursts && !physics.is_carried(self.zone, name) {
                    press(name, underside, true);
                }
            }
        }
        all.retain(|it| self.wanted.contains(it));
        all
    }
}

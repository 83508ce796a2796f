//! What logic needs to know of the world, worked out in its own terms.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use sixfold_agents::{Agents, Role};
use sixfold_core::{BodyId, Condition, Floor, Grid, Name, Rows, Shared, Vec3, Vec3Swizzles, Walls};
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

/// Senses what the conditions of one zone ask about, and nothing else.
pub(super) struct Sensor {
    zone: Name,
    wanted: BTreeSet<Condition>,
    /// Whether anything asks what is pressed.
    weighs: bool,
    /// It only spares work: what is sensed never depends on it.
    memo: RefCell<Option<Memo>>,
}

/// What follows from the gates and the objects, which seldom change, with the last that was sensed.
struct Memo {
    walls: Shared<Walls>,
    things: Rows<Thing>,
    settled: Vec<Condition>,
    /// The objects that may be pressed, each with its foot.
    plates: Vec<(Name, Vec3)>,
    grid: Grid,
    passing: Vec<Condition>,
    sensed: Shared<Vec<Condition>>,
}

impl Sensor {
    /// One for each zone that asks about anything but variables.
    pub(super) fn of_level(level: &Level) -> BTreeMap<Name, Self> {
        let sensor = |(zone, watches): (Name, Vec<sixfold_logic::Watch>)| {
            let wanted = BTreeSet::from_iter(watches.iter().flat_map(|it| it.condition.sensed()));
            let weighs = wanted.iter().any(|it| matches!(it, Condition::Pressed(_)));
            let memo = RefCell::default();
            (!wanted.is_empty()).then_some((zone, Self { zone, wanted, weighs, memo }))
        };
        level.logic().zones.into_iter().filter_map(sensor).collect()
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
        for &wanted in &self.wanted {
            match wanted {
                Condition::Object { name, stage } => {
                    let staged = |thing: &Thing| stage.is_none_or(|it| it == thing.look.stage);
                    settled.extend(figure(name).filter(|it| staged(it.thing)).map(|_| wanted));
                }
                Condition::Pressed(name) => plates.extend(figure(name).map(|it| {
                    let half = it.kind.body.map_or(0.0, |body| body.size().y / 2.0);
                    (name, it.thing.position - Vec3::Y * half)
                })),
                _ => {}
            }
        }
        let grid =
            Grid::new(plates.iter().map(|(_, foot)| [foot.xz() - PRESSING, foot.xz() + PRESSING]));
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
        }
    }

    /// What follows from those who move about.
    fn passing(&self, board: &Board<'_>, floor: &Floor, memo: &Memo) -> Vec<Condition> {
        let (physics, agents) = (board.state::<Physics>(), board.state::<Agents>());
        let mut all =
            Vec::from_iter(physics.grip_of(BodyId::Player).map(|it| Condition::Holding(it.body)));
        all.extend(agents.alarms.contains_key(&self.zone).then_some(Condition::Alarm(true)));
        let vision = board.state::<Vision>();
        if [vision.zone, board.state::<Player>().location.zone] == [self.zone; 2] {
            let sights = vision.sights.iter().chain(vision.other_sights.values().flatten());
            all.extend(sights.filter(|it| *it.1 != Sight::None).map(|it| Condition::SeenBy(*it.0)));
        }
        let mut press = |presser: Option<Name>, feet: Vec3| {
            for (name, foot) in memo.grid.touching(feet.xz(), feet.xz()).map(|it| memo.plates[it]) {
                let heights = [Some(foot.y), floor.height_at(foot.xz())];
                let level = heights.into_iter().flatten().any(|y| (y - feet.y).abs() <= LEVEL);
                if level && foot.xz().distance(feet.xz()) <= PRESSING && presser != Some(name) {
                    all.push(Condition::Pressed(name));
                }
            }
        };
        let standing = bodies(board).map(|(_, body, _)| body);
        let standing =
            standing.iter().filter(|it| it.location.zone == self.zone && it.is_standing());
        if self.weighs {
            standing.clone().for_each(|it| press(None, presence(board, it).with_y(it.room().y)));
            let guards = agents.guards(self.zone).filter(|it| it.role != Role::Camera);
            guards.for_each(|it| press(None, it.walker.position));
            let others = agents.all(self.zone).filter(|(kind, ..)| kind.key != "guards");
            others.for_each(|(_, _, walker)| press(None, walker.position));
            for body in physics.bodies(self.zone).filter(|it| it.velocity.length() < RESTING) {
                if body.ball.fate != Fate::Bursts && !physics.is_carried(self.zone, body.ball.name)
                {
                    press(
                        Some(body.ball.name),
                        body.pose.position - Vec3::Y * body.extent(Vec3::Y),
                    );
                }
            }
        }
        all.extend(standing.map(|body| Condition::On(body.location.platform)));
        all.retain(|it| self.wanted.contains(it));
        all
    }
}

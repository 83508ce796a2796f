use serde::Serialize;
use sixfold_actor::Wiring;
use sixfold_agents::{Agents, Role};
use sixfold_core::{Haptic, Intent, Name, Vec3};
use sixfold_level::Level;
use sixfold_physics::{Ball, Facts, Fate, Hand, Input, Output, Physics, Rapier, Setup};
use sixfold_player::{Output as PlayerOutput, Player};
use sixfold_rails::Rails;
use sixfold_smart_objects::{Loose, Lost, Outcome, Output as ObjectsOutput, SmartObjects, User};

use super::portal::hole;
use super::{Board, buzz, here, stage};
use crate::{Config, Controls, Frame, Module};

/// A spark's speed along the gaze, and upward, in metres a second.
const SPARK_SPEED: (f32, f32) = (8.0, 2.0);
/// How far guards hear it burst, in metres.
const SPARK_LOUDNESS: f32 = 10.0;

pub(super) fn module() -> Module<Physics> {
    Module::new(setup, wiring)
        .implementation("rapier", Rapier::new)
        .status("bodies", bodies)
        .haptics(haptics)
        .occupies(|world| world.state::<Physics>().grip.is_some())
}

fn setup(level: &Level, _: &Config) -> Setup {
    let (kinds, mut setup) = (level.kinds(), Setup::default());
    for zone in level.zones() {
        for object in &zone.objects {
            if let Some(body) = object.kind.and_then(|kind| kinds.get(kind)?.body) {
                let centre = object.position + Vec3::Y * body.radius;
                setup.zones.entry(zone.name).or_default().push(ball(object.name, centre, body));
            }
        }
    }
    setup
}

fn ball(name: Name, centre: Vec3, body: Loose) -> Ball {
    let mut ball = Ball::new(name, centre, body.radius);
    (ball.bounce, ball.drag, ball.loudness) = (body.bounce, body.drag, body.loudness);
    ball.fate = if body.lost == Lost::Returns { Fate::Returns } else { Fate::Perishes };
    ball
}

fn wiring(_: &Level) -> Wiring<Physics, Controls> {
    Wiring::new(stage::WORLD, facts)
        .hears::<SmartObjects>(|output, _, inbox| inbox.extend(of_objects(output)))
        .hears::<Player>(|output, board, inbox| {
            if let PlayerOutput::Spark { zone, from, toward } = *output {
                let head = board.state::<Player>().head().position;
                let ball = spark(
                    board,
                    zone,
                    surroundings(board).held_out(head, from, *Ball::RADII.start()),
                );
                let velocity = toward * SPARK_SPEED.0 + Vec3::Y * SPARK_SPEED.1 + drift(board);
                inbox.extend([
                    Input::Add { zone, ball },
                    Input::Launch { zone, body: ball.name, velocity },
                ]);
            }
        })
}

fn surroundings(board: &Board<'_>) -> Facts {
    let (zone, mut facts) = (here(board), Facts::default());
    (facts.zone, facts.floor, facts.walls) =
        (zone.name(), zone.floor().clone(), zone.walls().clone());
    facts.hole = hole(board);
    facts
}

fn drift(board: &Board<'_>) -> Vec3 {
    board.view::<Rails>().velocity(board.state::<Rails>())
}

fn facts(board: &Board<'_>) -> Facts {
    let mut facts = surroundings(board);
    let physics = board.state::<Physics>();
    let casts = board.feed.pressed.has(Intent::Cast);
    if casts || physics.bodies(facts.zone).any(|body| !body.asleep()) {
        let guards = board.state::<Agents>().guards(facts.zone);
        let guards = guards.filter(|guard| guard.role != Role::Camera);
        facts.bystanders.extend(guards.map(|guard| (guard.name, guard.walker.position)));
    }
    for (body, player, controls) in super::bodies(board) {
        let mut hand = Hand::default();
        (hand.position, hand.room) = (player.hand(controls.context.main_hand), player.room());
        (hand.head, hand.aim) = (Some(player.head().position), player.head().forward());
        (hand.motion, hand.drift) = (Some(controls.hand_motion), drift(board));
        (hand.closed, hand.resumed) = (controls.grips, controls.resumed);
        facts.set_hand(body, (player.is_able() && !controls.returning).then_some(hand));
    }
    facts
}

fn of_objects(output: &ObjectsOutput) -> Option<Input> {
    let (by, output) = output.split();
    let ObjectsOutput::Caused { zone, object: body, user, at, ref outcome } = *output else {
        return None;
    };
    Some(match *outcome {
        Outcome::Appeared(Some(loose)) => Input::Add { zone, ball: ball(body, at, loose) },
        Outcome::Removed => Input::Remove { zone, body },
        Outcome::Pushed(velocity) => Input::Launch { zone, body, velocity },
        Outcome::Carried if user == Some(User::Player) => Input::Grab { zone, body }.about(by),
        _ => return None,
    })
}

fn spark(board: &Board<'_>, zone: Name, from: Vec3) -> Ball {
    let unused =
        |name: &Name| board.state::<Physics>().bodies(zone).all(|it| it.ball.name != *name);
    let name = (1..).map(|number| Name::new(&format!("(spark {number})"))).find(unused);
    let mut ball = Ball::new(name.unwrap_or_default(), from, *Ball::RADII.start());
    (ball.loudness, ball.fate) = (SPARK_LOUDNESS, Fate::Bursts);
    ball
}

#[derive(Serialize)]
struct BodyStatus {
    name: Name,
    position: Vec3,
    asleep: bool,
    carried: bool,
}

fn bodies(frame: &Frame) -> Vec<BodyStatus> {
    let physics = frame.world.state::<Physics>();
    let status = physics.bodies(here(&frame.world).name()).map(|body| BodyStatus {
        name: body.ball.name,
        position: body.pose.position,
        asleep: body.asleep(),
        carried: physics.is_carried(here(&frame.world).name(), body.ball.name),
    });
    status.collect()
}

fn haptics(frame: &Frame, said: &[&Output], haptics: &mut Vec<Haptic>) {
    if said.iter().any(|output| matches!(output, Output::Thrown { .. })) {
        haptics.push(buzz(frame.config.player.main_hand, 0.25, 30));
    }
}

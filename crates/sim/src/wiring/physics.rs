use std::collections::BTreeSet;

use serde::Serialize;
use sixfold_actor::Wiring;
use sixfold_agents::Agents;
use sixfold_core::{BodyId, Condition, Haptic, Heading, Hull, Intent, Location, Name, Vec3};
use sixfold_level::Level;
use sixfold_physics::{Ball, Facts, Fate, Grip, Hand, Input, Output, Physics, Rapier, Setup};
use sixfold_player::{Mode, Output as PlayerOutput, Player};
use sixfold_portal::Portal;
use sixfold_rails::Rails;
use sixfold_smart_objects::{Loose, Lost, Outcome, Output as ObjectsOutput, SmartObjects, User};
use sixfold_zones::{Zone, Zones};

use super::bodies::{HearsBodies, Someone, bodies_if, pressing, state_of};
use super::portal::{echoes_holes, hole};
use super::{Board, buzz, here, stage};
use crate::{Config, Controls, Frame, Module};

/// A spark's speed along the gaze, and upward, in metres a second.
const SPARK_SPEED: (f32, f32) = (8.0, 2.0);
/// Its radius, in metres.
const SPARK_RADIUS: f32 = 0.05;
/// How far guards hear it burst, in metres.
const SPARK_LOUDNESS: f32 = 10.0;

/// How a spark leaves the hand of one who stands still, and looks that way.
pub fn spark_velocity(gaze: Vec3) -> Vec3 {
    gaze * SPARK_SPEED.0 + Vec3::Y * SPARK_SPEED.1
}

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
                let centre = object.position + Vec3::Y * (body.size().y / 2.0);
                let ball = ball(object.name, centre, object.heading, body);
                setup.zones.entry(zone.name).or_default().push(ball);
            }
        }
    }
    if setup.zones.values().flatten().any(|ball| ball.travels) {
        level.zones().iter().for_each(|zone| _ = setup.zones.entry(zone.name).or_default());
    }
    setup
}

fn ball(name: Name, centre: Vec3, heading: Heading, body: Loose) -> Ball {
    let mut ball = Ball::shaped(name, centre, body.shape, body.size());
    ball.heading = if body.shape == Hull::Ball { Heading::NORTH } else { heading };
    (ball.travels, ball.fragile) = (body.travels, body.fragile);
    (ball.bounce, ball.drag, ball.loudness) = (body.bounce, body.drag, body.loudness);
    ball.fate = if body.lost == Lost::Returns { Fate::Returns } else { Fate::Perishes };
    ball
}

fn wiring(level: &Level) -> Wiring<Physics, Controls> {
    let (menu, keys) = (level.menu(), keys(level));
    Wiring::new(stage::WORLD, move |board| facts(board, menu, &keys))
        .hears::<SmartObjects>(|output, _, inbox| inbox.extend(of_objects(output)))
        .hears_bodies::<Player>(move |body, output, board, inbox| {
            if let PlayerOutput::Spark { zone, from, toward } = *output
                && let Some(caster) = state_of::<Player>(board, body)
            {
                let (head, around) = (caster.head().position, surroundings(board, menu, true));
                let ball = spark(board, zone, body, around.held_out(head, from, SPARK_RADIUS));
                let velocity = spark_velocity(toward) + drift(board, body);
                inbox.extend([
                    Input::Add { zone, ball },
                    Input::Launch { zone, body: ball.name, velocity },
                ]);
            }
        })
}

/// The objects that some condition asks the player to hold.
fn keys(level: &Level) -> BTreeSet<Name> {
    let watches = level.logic().zones.into_values().flatten();
    let terms = watches.flat_map(|watch| watch.condition.terms());
    terms
        .filter_map(|term| if let Condition::Holding(key) = term { Some(key) } else { None })
        .collect()
}

fn solids_of(zone: &Zone) -> Facts {
    let mut facts = Facts::default();
    (facts.zone, facts.floor, facts.walls) =
        (zone.name(), zone.floor().clone(), zone.walls().clone());
    facts
}

fn surroundings(board: &Board<'_>, menu: Name, with_echoes: bool) -> Facts {
    let mut facts = solids_of(here(board));
    let (zone, layout) = (facts.zone, board.view::<Zones>());
    let beyond = |to: Location| {
        (![zone, menu].contains(&to.zone)).then(|| Some((to.zone, layout.centre(to)?)))?
    };
    if let Some((hole, to)) = hole(board, board.state::<Portal>()) {
        (facts.hole, facts.beyond) = (Some(hole), beyond(to));
    }
    if with_echoes {
        facts.other_portals.extend(echoes_holes(board).map(|(hole, to)| (hole, beyond(to))));
    }
    facts
}

fn drift(board: &Board<'_>, body: BodyId) -> Vec3 {
    state_of::<Rails>(board, body).map_or(Vec3::ZERO, |it| board.view::<Rails>().velocity(it))
}

fn facts(board: &Board<'_>, menu: Name, keys: &BTreeSet<Name>) -> Facts {
    let (physics, layout) = (board.state::<Physics>(), board.view::<Zones>());
    let casts = pressing(board, Intent::Cast).next().is_some();
    let has_things =
        casts || physics.bodies(board.state::<Player>().location.zone).next().is_some();
    let mut facts = surroundings(board, menu, has_things);
    facts.sealed = facts.zone == menu;
    facts.elsewhere.extend(physics.astir().filter_map(|zone| layout.zone(zone)).map(solids_of));
    for Someone { id: body, state: player, moves, returning, .. } in bodies_if(board, has_things) {
        let mut hand = Hand::default();
        (hand.position, hand.room) = (player.hand(moves.main_hand), player.room());
        (hand.head, hand.aim) = (Some(player.head().position), player.head().forward());
        (hand.motion, hand.drift) = (Some(moves.hand_motion), drift(board, body));
        (hand.closed, hand.resumed, hand.defers) = (moves.grips, moves.resumed, !body.is_player());
        // A key goes back with a caught player, or it could be left behind the door that it opens.
        // Whatever travels may be one.
        let is_key = |grip: Grip| {
            keys.contains(&grip.body)
                || physics.bodies(grip.zone).any(|it| it.ball.name == grip.body && it.ball.travels)
        };
        let holds_on = match player.mode() == Mode::Caught || returning {
            true => physics.grip_of(body).is_some_and(is_key),
            false => player.is_able(),
        };
        facts.set_hand(body, holds_on.then_some(hand));
    }
    if casts || physics.bodies(facts.zone).any(|body| !body.asleep()) {
        let guards = board.state::<Agents>().guards(facts.zone);
        let guards = guards.filter(|guard| guard.is_afoot());
        facts.bystanders.extend(guards.map(|guard| (guard.name, guard.walker.position)));
    }
    facts
}

fn of_objects(output: &ObjectsOutput) -> Option<Input> {
    let (by, output) = output.split();
    let ObjectsOutput::Caused { zone, object: body, user, at, ref outcome } = *output else {
        return None;
    };
    Some(match *outcome {
        Outcome::Appeared(Some(loose)) => {
            Input::Add { zone, ball: ball(body, at, Heading::NORTH, loose) }
        }
        Outcome::Removed => Input::Remove { zone, body },
        Outcome::Pushed(velocity) => Input::Launch { zone, body, velocity },
        Outcome::Carried if user == Some(User::Player) => Input::Grab { zone, body }.about(by),
        _ => return None,
    })
}

fn spark(board: &Board<'_>, zone: Name, caster: BodyId, from: Vec3) -> Ball {
    // Two that are cast in one tick must not take the same name.
    let whose =
        if let BodyId::Other(name) = caster { format!(" of {name}") } else { String::new() };
    let unused =
        |name: &Name| board.state::<Physics>().bodies(zone).all(|it| it.ball.name != *name);
    let name = (1..).map(|number| Name::new(&format!("(spark {number}{whose})"))).find(unused);
    let mut ball = Ball::new(name.unwrap_or_default(), from, SPARK_RADIUS);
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

use serde::Serialize;
use sixfold_actor::{Others, Subsystem, Wiring};
use sixfold_agents::{Agents, Duty, Output as AgentsOutput};
use sixfold_core::{
    BodyId, Direction, Haptic, Heading, Hex, Intent, Name, Side, Span, Vec3, Vec3Swizzles,
};
use sixfold_level::Level;
use sixfold_player::{Avatar, Facts, Input, Mode, Output, Player, Setup};
use sixfold_portal::{Output as PortalOutput, Portal};
use sixfold_rails::{Footing, Output as RailsOutput, Rails};
use sixfold_smart_objects::{Outcome, Output as ObjectsOutput, SmartObjects, User};

use super::bodies::{BodyWiring, HearsBodies, Someone, state_of};
use super::{Board, buzz, here, stage};
use crate::{Config, Controls, Frame, Module};

/// The health that a fall costs.
const FALL: f32 = 0.25;

pub(super) fn module() -> Module<Player> {
    Module::new(setup, wiring)
        .implementation("standard", Avatar::new)
        .status("player", status)
        .haptics(haptics)
}

pub(super) fn setup(level: &Level, _: &Config) -> Setup {
    Setup::new(
        level.start(),
        level.plans().zones.iter().map(|plan| (plan.name, plan.floor.clone())),
    )
}

const WIRING: BodyWiring<Player> = BodyWiring { stage: stage::PLAYER, facts, asks };

fn wiring(_: &Level) -> Wiring<Player, Controls> {
    hearing(WIRING.for_player(), |body, input| body.is_player().then_some(input))
}

pub(super) fn echo_wiring(_: &Level) -> Wiring<Others<Player>, Controls> {
    hearing(WIRING.for_echoes(|_| true), |body, input| match body {
        BodyId::Other(name) if input != Input::Finish => Some((name, input)),
        _ => None,
    })
}

fn asks(body: &Someone<'_>) -> Vec<Input> {
    let casts = body.moves.pressed.has(Intent::Cast).then_some(Input::Cast);
    casts.into_iter().chain(body.returning.then_some(Input::Return)).collect()
}

/// `address` takes an input for any body, and keeps it if that body is one of this actor's.
fn hearing<S: Subsystem>(
    wiring: Wiring<S, Controls>,
    address: fn(BodyId, Input) -> Option<S::Input>,
) -> Wiring<S, Controls> {
    wiring
        .hears_bodies::<Portal>(move |body, output, _, inbox| {
            if let PortalOutput::Crossed(passage) = output {
                inbox.extend(address(body, Input::Cross(passage.to)));
            }
        })
        .hears_bodies::<Rails>(move |body, output, _, inbox| {
            inbox.extend(of_rails(output).and_then(|input| address(body, input)));
        })
        .hears::<SmartObjects>(move |output, _, inbox| {
            let (body, output) = output.split();
            inbox.extend(of_objects(output).and_then(|input| address(body, input)));
        })
        .hears::<Agents>(move |output, _, inbox| {
            if let (body, AgentsOutput::Changed { zone, duty: Duty::Arrest, .. }) = output.split() {
                inbox.extend(address(body, Input::Arrest(*zone)));
            }
        })
}

fn of_rails(output: &RailsOutput) -> Option<Input> {
    match *output {
        RailsOutput::Carried { location, by, footing } => {
            let mode = match footing {
                Footing::Rail => Mode::Riding,
                Footing::Air => Mode::Airborne,
                Footing::Platform => Mode::Normal,
            };
            Some(Input::Carry { location, by, mode })
        }
        RailsOutput::Fell(_) => Some(Input::Health(-FALL)),
        _ => None,
    }
}

fn of_objects(output: &ObjectsOutput) -> Option<Input> {
    let ObjectsOutput::Caused { zone, user, outcome, .. } = output else { return None };
    match *outcome {
        Outcome::Checkpoint => Some(Input::Checkpoint(*zone)),
        Outcome::Lost(cause) => Some(Input::Lose(cause)),
        _ if *user != Some(User::Player) => None,
        Outcome::Health(change) => Some(Input::Health(change)),
        Outcome::Mana(change) => Some(Input::Mana(change)),
        Outcome::Finished => Some(Input::Finish),
        _ => None,
    }
}

fn haptics(frame: &Frame, said: &[&Output], haptics: &mut Vec<Haptic>) {
    let main = frame.config.player.main_hand;
    for output in said {
        match output {
            Output::Spark { .. } => haptics.push(buzz(main, 0.5, 60)),
            Output::Fizzled => haptics.push(buzz(main, 0.15, 120)),
            Output::Hurt => haptics.extend(Side::BOTH.map(|side| buzz(side, 0.8, 150))),
            Output::Became(Mode::Caught) => {
                haptics.extend(Side::BOTH.map(|side| buzz(side, 1.0, 400)))
            }
            _ => {}
        }
    }
}

fn facts(board: &Board<'_>, body: &Someone<'_>) -> Facts {
    let centre = body.state.location.platform.centre();
    let mut facts = Facts::default();
    (facts.body, facts.main_hand) = (body.moves.body, body.moves.main_hand);
    let has_faded = |it: &sixfold_rails::State| it.faded == Some(true) && it.since == body.tick.now;
    facts.set_down = body.moves.jumped || state_of::<Rails>(board, body.id).is_some_and(has_faded);
    facts.walls.extend(body.zone.walls().near(centre, centre, Hex::RADIUS));
    // The rest is for the score.
    if !body.id.is_player() {
        return facts;
    }
    let (agents, zone) = (board.state::<Agents>(), here(board).name());
    let pursuers = agents
        .guards(zone)
        .filter(|guard| guard.duty.state.is_sure() && guard.duty.data.target.is_player());
    facts.pursuers.extend(pursuers.map(|guard| guard.name));
    facts.alarm = agents.alarm(zone) > Span::ZERO;
    facts
}

#[derive(Serialize)]
struct PlayerStatus {
    state: Mode,
    zone: Name,
    platform: Hex,
    slice: Option<Direction>,
    head: Vec3,
    heading: Heading,
    health: f32,
    mana: f32,
    astray: bool,
}

fn status(frame: &Frame) -> PlayerStatus {
    let (player, head) = (frame.world.state::<Player>(), frame.head());
    PlayerStatus {
        state: player.mode(),
        zone: player.location.zone,
        platform: player.location.platform,
        slice: Direction::of_slice(frame.body().head.position.xz()),
        head: head.position,
        heading: head.heading(),
        health: player.health,
        mana: player.mana,
        astray: player.strayed_from.is_some(),
    }
}

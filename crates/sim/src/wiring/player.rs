use serde::Serialize;
use sixfold_actor::Wiring;
use sixfold_agents::{Agents, Duty, Output as AgentsOutput};
use sixfold_core::{Direction, Haptic, Heading, Hex, Intent, Name, Side, Span, Vec3, Vec3Swizzles};
use sixfold_level::Level;
use sixfold_player::{Avatar, Facts, Input, Mode, Output, Player, Setup};
use sixfold_portal::{Output as PortalOutput, Portal};
use sixfold_rails::{Footing, Output as RailsOutput, Rails};
use sixfold_smart_objects::{Outcome, Output as ObjectsOutput, SmartObjects, User};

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

fn setup(level: &Level, _: &Config) -> Setup {
    Setup::new(
        level.start(),
        level.plans().zones.iter().map(|plan| (plan.name, plan.floor.clone())),
    )
}

fn wiring(_: &Level) -> Wiring<Player, Controls> {
    Wiring::new(stage::PLAYER, facts)
        .fed(|board, inbox| {
            inbox.extend(board.feed.pressed.has(Intent::Cast).then_some(Input::Cast));
            inbox.extend(board.feed.returning.then_some(Input::Return));
        })
        .hears::<Portal>(|output, _, inbox| {
            if let PortalOutput::Crossed(passage) = output {
                inbox.push(Input::Cross(passage.to));
            }
        })
        .hears::<Rails>(|output, _, inbox| inbox.extend(of_rails(output)))
        .hears::<SmartObjects>(|output, _, inbox| inbox.extend(of_objects(output)))
        .hears::<Agents>(|output, _, inbox| {
            if let AgentsOutput::Changed { zone, duty: Duty::Arrest, .. } = output {
                inbox.push(Input::Arrest(*zone));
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

fn facts(board: &Board<'_>) -> Facts {
    let centre = board.state::<Player>().location.platform.centre();
    let mut facts = Facts::default();
    facts.body = board.feed.body;
    facts.main_hand = board.feed.context.main_hand;
    let rails = board.state::<Rails>();
    facts.set_down =
        board.feed.jumped || rails.faded == Some(true) && rails.since == board.tick.now;
    facts.walls.extend(here(board).walls().near(centre, centre, Hex::RADIUS));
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

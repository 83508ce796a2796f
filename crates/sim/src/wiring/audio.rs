use std::collections::BTreeMap;

use serde::Serialize;
use sixfold_actor::{Others, Wiring};
use sixfold_agents::{Agents, Duty, Output as AgentsOutput, Role};
use sixfold_audio::{Audio, Conductor, Facts, Input};
use sixfold_core::{Name, Span, Vec3};
use sixfold_echoes::{Echoes, End, Output as EchoesOutput};
use sixfold_hints::{Hints, Output as HintsOutput};
use sixfold_level::Level;
use sixfold_physics::{Output as PhysicsOutput, Physics};
use sixfold_player::{Mode, Output as PlayerOutput, Player};
use sixfold_portal::{Output as PortalOutput, Portal};
use sixfold_rails::{Output as RailsOutput, Rails};
use sixfold_smart_objects::{Outcome, Output as ObjectsOutput, SmartObjects, User};
use sixfold_zones::{Output as ZonesOutput, Zones};

use super::{Board, stage};
use crate::{Controls, Frame, Module};

/// Both implementations keep the same state, so a save and a hash don't depend on the choice. Only
/// `kira` is given speakers, by the session.
pub(super) fn module() -> Module<Audio> {
    Module::new(|level, _| level.cues().clone(), wiring)
        .implementation("kira", Conductor::new)
        .implementation("silent", Conductor::new)
        .optional()
        .status("sounds", sounds)
        .voices(|frame, voices| {
            voices.extend(frame.world.state::<Audio>().voices(frame.world.time()))
        })
}

fn wiring(level: &Level) -> Wiring<Audio, Controls> {
    let ambiences: BTreeMap<_, _> =
        level.zones().iter().filter_map(|zone| Some((zone.name, zone.ambience?))).collect();
    let facts = move |board: &Board<'_>| {
        let mut facts = Facts::default();
        facts.zone = board.state::<Player>().location.zone;
        facts.ambience = ambiences.get(&facts.zone).copied();
        facts
    };
    Wiring::new(stage::WORLD, facts)
        .hears::<Zones>(|output, _, inbox| inbox.extend(of_zones(output)))
        .hears::<Portal>(|output, board, inbox| inbox.extend(of_portal(output, board)))
        .hears::<Player>(|output, _, inbox| inbox.extend(of_player(output).map(Input::play)))
        .hears::<Rails>(|output, _, inbox| inbox.extend(of_rails(output).map(Input::play)))
        .hears::<Echoes>(|output, board, inbox| inbox.extend(of_echoes(output, board)))
        .hears::<Others<Portal>>(|(echo, output), board, inbox| {
            let cue = match output {
                PortalOutput::Opening(_) => "echo_portal",
                PortalOutput::Crossed(_) => "echo_cross",
                PortalOutput::Refused { .. } => "portal_refused",
                _ => return,
            };
            inbox.extend(at_echo(*echo, cue, board));
        })
        .hears::<Others<Player>>(|(echo, output), board, inbox| {
            let own = matches!(output, PlayerOutput::Spark { .. } | PlayerOutput::Fizzled);
            inbox
                .extend(of_player(output).filter(|_| own).and_then(|it| at_echo(*echo, it, board)));
        })
        .hears::<Others<Rails>>(|(echo, output), board, inbox| {
            inbox.extend(of_rails(output).and_then(|cue| at_echo(*echo, cue, board)));
        })
        .hears::<Physics>(|output, board, inbox| inbox.extend(of_physics(output, board)))
        .hears::<SmartObjects>(|output, board, inbox| inbox.extend(of_objects(output, board)))
        .hears::<Agents>(|output, board, inbox| inbox.extend(of_agents(output, board)))
        .hears::<Hints>(|output, _, inbox| inbox.extend(of_hints(output)))
}

fn of_zones(output: &ZonesOutput) -> Option<Input> {
    Some(match *output {
        ZonesOutput::Entered { .. } => Input::play("zone_entered"),
        ZonesOutput::GateMoved { zone, open, position, .. } => {
            Input::play_at(if open { "gate_open" } else { "gate_shut" }, zone, position)
        }
        _ => return None,
    })
}

fn of_portal(output: &PortalOutput, board: &Board<'_>) -> Option<Input> {
    let at_portal = |cue, location| {
        let centre = board.view::<Zones>().centre(location)?;
        Some(Input::play_at(cue, location.zone, centre + Vec3::Y * 1.2))
    };
    let crossed = || board.state::<Portal>().opening().is_some_and(|opening| opening.crossed);
    match *output {
        PortalOutput::Opening(passage) => at_portal("portal_open", passage.from),
        PortalOutput::Closing(passage) => {
            at_portal("portal_close", if crossed() { passage.to } else { passage.from })
        }
        PortalOutput::Refused { location, .. } => at_portal("portal_refused", location),
        PortalOutput::Crossed(_) => Some(Input::play("cross")),
        _ => None,
    }
}

fn of_player(output: &PlayerOutput) -> Option<&'static str> {
    Some(match output {
        PlayerOutput::Spark { .. } => "cast",
        PlayerOutput::Fizzled => "fizzle",
        PlayerOutput::Hurt => "hurt",
        PlayerOutput::Checkpoint(_) => "checkpoint",
        PlayerOutput::Became(Mode::Finished) => "finish",
        _ => return None,
    })
}

fn of_rails(output: &RailsOutput) -> Option<&'static str> {
    Some(match output {
        RailsOutput::Mounted { .. } => "rail_mount",
        RailsOutput::Left { .. } => "rail_leave",
        RailsOutput::Landed(_) | RailsOutput::Barred => "land",
        RailsOutput::Fell(_) => "fall",
        _ => return None,
    })
}

fn of_echoes(output: &EchoesOutput, board: &Board<'_>) -> Option<Input> {
    let (cue, zone, at) = match *output {
        EchoesOutput::Born { zone, at, .. } => ("echo_born", zone, at),
        EchoesOutput::Stumbled { zone, at, .. } => ("echo_stumble", zone, at),
        EchoesOutput::Stands { zone, at, .. } => ("echo_stands", zone, at),
        EchoesOutput::Ended { zone, at, end: End::Caught, .. } => ("echo_caught", zone, at),
        EchoesOutput::Ended { zone, at, .. } => ("echo_gone", zone, at),
        _ => return None,
    };
    (zone == board.state::<Player>().location.zone).then(|| Input::play_at(cue, zone, at))
}

/// What the player hears all around them, an echo makes where it is.
fn at_echo(echo: Name, cue: &str, board: &Board<'_>) -> Option<Input> {
    let body = board.state::<Others<Player>>().get(&echo)?;
    Some(Input::play_at(cue, body.location.zone, body.head().position))
}

/// In a large zone, most of what happens is too far off to take up a voice.
fn within(
    metres: f32,
    cue: impl Into<Name>,
    zone: Name,
    at: Vec3,
    board: &Board<'_>,
) -> Option<Input> {
    let near = board.state::<Player>().head().position.distance(at) < metres;
    near.then(|| Input::play_at(cue, zone, at))
}

fn of_physics(output: &PhysicsOutput, board: &Board<'_>) -> Option<Input> {
    match *output.split().1 {
        PhysicsOutput::Landed { zone, at, burst: true, .. } => {
            Some(Input::play_at("burst", zone, at))
        }
        PhysicsOutput::Landed { zone, at, noise, .. } => {
            within(3.0 * noise, "thud", zone, at, board)
        }
        PhysicsOutput::Thrown { zone, at, speed: 1.5.., .. } => {
            Some(Input::play_at("throw", zone, at))
        }
        _ => None,
    }
}

fn of_objects(output: &ObjectsOutput, board: &Board<'_>) -> Option<Input> {
    let ObjectsOutput::Caused { zone, user, at, ref outcome, .. } = *output.split().1 else {
        return None;
    };
    let metres = if matches!(user, Some(User::Agent(_))) { 20.0 } else { 80.0 };
    match *outcome {
        Outcome::Sound(cue) => within(metres, cue, zone, at, board),
        Outcome::Music(cue) => Some(Input::Music { zone, cue }),
        _ => None,
    }
}

fn of_agents(output: &AgentsOutput, board: &Board<'_>) -> Option<Input> {
    match *output.split().1 {
        AgentsOutput::Changed { zone, guard, at, duty, from, after } => {
            // A head on the edge of a cone comes and goes, and the sound mustn't stutter.
            let settled = from == Duty::Patrol || after >= Span::from_secs(1);
            let cue = match (from, duty) {
                (_, Duty::Absent | Duty::Asleep) | (Duty::Absent, Duty::Inactive) => return None,
                (Duty::Absent, _) => "alert",
                (_, Duty::Stunned) => "stun",
                (_, Duty::Inactive) => "power_down",
                (Duty::Inactive, _) => "power_up",
                (Duty::Suspicious, Duty::Chase) | (_, Duty::Running) => "alert",
                _ if !settled => return None,
                (_, Duty::Chase) => "alert",
                (_, Duty::Suspicious) => "suspicious",
                (_, Duty::Search) => "search",
                (_, Duty::Patrol) => "stand_down",
                _ => return None,
            };
            let at = at + Vec3::Y * 1.6;
            let heard = within(50.0, cue, zone, at, board)?;
            let is_a_camera = || {
                let mut guards = board.state::<Agents>().guards(zone);
                guards.any(|it| it.name == guard && it.role == Role::Camera)
            };
            match cue {
                "alert" if is_a_camera() => Some(Input::play_at("camera_alert", zone, at)),
                "search" if is_a_camera() => None,
                _ => Some(heard),
            }
        }
        AgentsOutput::Alarm { zone, on: false } => {
            (zone == board.state::<Player>().location.zone).then(|| Input::play("all_clear"))
        }
        AgentsOutput::Stepped { zone, at, .. } => Some(Input::play_at("step", zone, at)),
        AgentsOutput::Use { zone, agent, at, .. } => {
            let is_a_critter =
                |_: &Input| board.state::<Agents>().guards(zone).all(|it| it.name != agent);
            within(14.0, "chirp", zone, at, board).filter(is_a_critter)
        }
        _ => None,
    }
}

fn of_hints(output: &HintsOutput) -> Option<Input> {
    match *output {
        HintsOutput::Beckoned { zone, at } => Some(Input::play_at("hint", zone, at)),
        HintsOutput::Ended { obeyed: true, .. } => Some(Input::play("hint_done")),
        _ => None,
    }
}

#[derive(Serialize)]
struct SoundStatus {
    name: Name,
    offset: f64,
}

fn sounds(frame: &Frame) -> Vec<SoundStatus> {
    let once =
        frame.world.state::<Audio>().voices(frame.world.time()).filter(|voice| !voice.looped);
    once.map(|voice| SoundStatus { name: voice.cue, offset: voice.offset.secs_f64() }).collect()
}

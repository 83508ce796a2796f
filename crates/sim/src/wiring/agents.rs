use serde::Serialize;
use sixfold_actor::Wiring;
use sixfold_agents::{Agents, Crowds, Duty, Facts, Input, Kind, Offer, Output};
use sixfold_audio::Voice;
use sixfold_core::{Haptic, Heading, Name, Side, Vec2, Vec3, Vec3Swizzles};
use sixfold_level::Level;
use sixfold_physics::{Output as PhysicsOutput, Physics};
use sixfold_player::{Output as PlayerOutput, Player};
use sixfold_smart_objects::{Outcome, Output as ObjectsOutput, SmartObjects, User};
use sixfold_vision::{Output as VisionOutput, Sight, Vision};

use super::{Board, bodies, buzz, here, presence, stage};
use crate::{Controls, Frame, Module};

/// How far a guard's hum carries, in metres.
const HUM: f32 = 14.0;

pub(super) fn module() -> Module<Agents> {
    let module = Module::new(|level, _| level.agents(), wiring)
        .implementation("standard", Crowds::new)
        .status("guards", guards)
        .haptics(haptics)
        .voices(voices);
    let others = Kind::ALL.iter().filter(|kind| kind.key != "guards");
    others.fold(module, |module, kind| module.status(kind.key, |frame| places(frame, kind)))
}

fn wiring(_: &Level) -> Wiring<Agents, Controls> {
    Wiring::new(stage::WORLD, facts)
        .hears::<Vision>(|output, _, inbox| {
            if let (body, &VisionOutput::Seen { zone, viewer: guard, sight, at }) = output.split() {
                inbox.push(Input::Sees { zone, guard, at, hard: sight == Sight::Hard }.about(body));
            }
        })
        .hears::<Physics>(|output, _, inbox| match *output {
            PhysicsOutput::Landed { zone, at, noise: radius, .. } => {
                inbox.push(Input::Noise { zone, at, radius })
            }
            PhysicsOutput::Struck { zone, whom: guard, along } => {
                inbox.push(Input::Struck { zone, guard, along })
            }
            _ => {}
        })
        .hears::<Player>(|output, _, inbox| {
            if let PlayerOutput::Returned(zone) = *output {
                inbox.push(Input::StandDown { zone });
            }
        })
        .hears::<SmartObjects>(|output, _, inbox| inbox.extend(of_objects(output.split().1)))
}

fn facts(board: &Board<'_>) -> Facts {
    let mut facts = Facts::default();
    (facts.zone, facts.walls) = (here(board).name(), here(board).walls().clone());
    facts.displaced = board.feed.jumped;
    for (body, player, _) in bodies(board) {
        facts.set_head(body, Some(presence(board, player)));
    }
    facts
}

fn of_objects(output: &ObjectsOutput) -> Option<Input> {
    Some(match *output {
        ObjectsOutput::Offers { zone, agent, ref offers } => {
            let offers =
                offers.iter().map(|it| Offer::new(it.object, it.action, it.at, it.need, it.amount));
            Input::Offers { zone, agent, offers: offers.collect() }
        }
        ObjectsOutput::Granted { zone, user: User::Agent(agent), at, range, facing, .. } => {
            Input::Granted { zone, agent, at, range, facing }
        }
        ObjectsOutput::Denied { zone, agent } => Input::Denied { zone, agent },
        ObjectsOutput::Began { zone, user: User::Agent(agent), duration, .. } => {
            Input::Began { zone, agent, duration }
        }
        ObjectsOutput::Done { zone, user: User::Agent(agent), ref needs, .. } => {
            Input::Done { zone, agent, needs: needs.clone() }
        }
        ObjectsOutput::Caused { zone, at, outcome: Outcome::Noise(radius), .. } => {
            Input::Noise { zone, at, radius }
        }
        _ => return None,
    })
}

#[derive(Serialize)]
struct GuardStatus {
    name: Name,
    state: Duty,
    position: Vec2,
    heading: Heading,
    sees: Sight,
    area: f32,
}

fn guards(frame: &Frame) -> Vec<GuardStatus> {
    let (zone, world) = (here(&frame.world).name(), &frame.world);
    let guards = world.state::<Agents>().guards(zone).zip(frame.viewers(zone));
    let status = guards.map(|(guard, viewer)| GuardStatus {
        name: guard.name,
        state: guard.duty.state,
        position: viewer.position.xz(),
        heading: viewer.heading,
        sees: world.state::<Vision>().sight(guard.name),
        area: world.view::<Vision>().region(&viewer).area(),
    });
    status.collect()
}

#[derive(Serialize)]
struct AgentStatus {
    name: Name,
    position: Vec2,
}

fn places(frame: &Frame, kind: &Kind) -> Vec<AgentStatus> {
    let zone = frame.world.state::<Agents>().zones.get(&here(&frame.world).name());
    let walkers = zone.into_iter().flat_map(|zone| kind.walkers(zone));
    walkers.map(|(name, walker)| AgentStatus { name, position: walker.position.xz() }).collect()
}

/// Being spotted is felt, for a player who is looking the other way or can't hear the alarm.
fn haptics(_: &Frame, said: &[&Output], haptics: &mut Vec<Haptic>) {
    if said.iter().any(|output| matches!(output, Output::Changed { duty: Duty::Chase, .. })) {
        haptics.extend(Side::BOTH.map(|side| buzz(side, 0.5, 120)));
    }
}

fn voices(frame: &Frame, voices: &mut Vec<Voice>) {
    let (head, now) = (frame.head().position, frame.world.time().elapsed());
    let guards = frame.world.state::<Agents>().guards(here(&frame.world).name());
    let near = guards.filter(|guard| guard.walker.position.distance(head) < HUM);
    voices.extend(near.map(|it| {
        Voice::drone("guard_hum", it.name, Some(it.walker.position + Vec3::Y * 1.4), now)
    }));
}

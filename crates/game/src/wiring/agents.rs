use serde::Serialize;
use sixfold_actor::Wiring;
use sixfold_agents::{Agents, Cast, Crowds, Duty, Facts, Input, Offer, Output, Setup};
use sixfold_audio::Voice;
use sixfold_core::{Haptic, Heading, Name, Side, Vec2, Vec3, Vec3Swizzles};
use sixfold_physics::{Output as PhysicsOutput, Physics};
use sixfold_player::{Output as PlayerOutput, Player};
use sixfold_smart_objects::{Outcome, Output as ObjectsOutput, SmartObjects, User};
use sixfold_vision::{Output as VisionOutput, Sight, Vision};

use super::{Board, buzz, here, stage};
use crate::{Config, Controls, Frame, Level, Module};

/// How far a guard's hum carries, in metres.
const HUM: f32 = 14.0;

pub(super) fn module() -> Module<Agents> {
    Module::new(setup, wiring)
        .implementation("standard", Crowds::new)
        .status("guards", guards)
        .status("critters", critters)
        .scene(crate::scenery::agents)
        .haptics(haptics)
        .voices(voices)
}

fn setup(level: &Level, _: &Config) -> Setup {
    let mut setup = Setup::default();
    for (zone, plan) in
        level.planned().filter(|(zone, _)| zone.guards.len() + zone.critters.len() > 0)
    {
        let mut cast = Cast::default();
        (cast.floor, cast.guards, cast.critters) =
            (plan.floor.clone(), zone.guards.clone(), zone.critters.clone());
        setup.zones.insert(zone.name, cast);
    }
    setup
}

fn wiring(_: &Level) -> Wiring<Agents, Controls> {
    Wiring::new(stage::WORLD, facts)
        .hears::<Vision>(|output, _, inbox| {
            if let VisionOutput::Seen { zone, viewer: guard, sight, at } = *output {
                inbox.push(Input::Sees { zone, guard, at, hard: sight == Sight::Hard });
            }
        })
        .hears::<Physics>(|output, _, inbox| {
            if let PhysicsOutput::Landed { zone, at, noise: radius, .. } = *output {
                inbox.push(Input::Noise { zone, at, radius });
            }
        })
        .hears::<Player>(|output, _, inbox| {
            if let PlayerOutput::Returned(zone) = *output {
                inbox.push(Input::StandDown { zone });
            }
        })
        .hears::<SmartObjects>(|output, _, inbox| inbox.extend(of_objects(output)))
}

fn facts(board: &Board<'_>) -> Facts {
    let player = board.state::<Player>();
    let mut facts = Facts::default();
    facts.zone = player.location.zone;
    facts.walls = here(board).walls().clone();
    facts.player = Some(player.head().position);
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
struct CritterStatus {
    name: Name,
    position: Vec2,
}

fn critters(frame: &Frame) -> Vec<CritterStatus> {
    let critters = frame.world.state::<Agents>().critters(here(&frame.world).name());
    critters.map(|it| CritterStatus { name: it.name, position: it.walker.position.xz() }).collect()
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

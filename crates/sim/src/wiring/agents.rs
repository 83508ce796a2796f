use std::collections::BTreeSet;

use serde::Serialize;
use sixfold_actor::Wiring;
use sixfold_agents::{Agents, Crowds, Duty, Facts, Input, Kind, Offer, Output};
use sixfold_audio::Voice;
use sixfold_core::{BodyId, Haptic, Heading, Intent, Name, Side, Span, Vec2, Vec3Swizzles};
use sixfold_level::Level;
use sixfold_physics::{Output as PhysicsOutput, Physics};
use sixfold_player::{Output as PlayerOutput, Player};
use sixfold_smart_objects::{Outcome, Output as ObjectsOutput, SmartObjects, User};
use sixfold_vision::{Output as VisionOutput, Sight, Vision};

use super::bodies::{Someone, bodies_if, pressing};
use super::{Board, buzz, here, stage};
use crate::{Controls, Frame, Module};

pub(super) fn module() -> Module<Agents> {
    let module = Module::new(|level, _| level.agents(), wiring)
        .implementation("standard", Crowds::new)
        .status("guards", guards)
        .status("alarm", |frame| alarm(frame).secs_f64())
        .status("stun", |frame| frame.world.state::<Agents>().stun)
        .occupies(|world| world.state::<Agents>().stun.is_some())
        .haptics(haptics)
        .voices(voices);
    let others = Kind::ALL.iter().filter(|kind| kind.key != "guards");
    others.fold(module, |module, kind| module.status(kind.key, |frame| places(frame, kind)))
}

fn wiring(level: &Level) -> Wiring<Agents, Controls> {
    let zones = level.zones().iter().filter(|zone| zone.guards.iter().any(|it| it.stunnable));
    let stunnable = BTreeSet::from_iter(zones.map(|zone| zone.name));
    Wiring::new(stage::WORLD, move |board: &Board<'_>| facts(board, &stunnable))
        .fed(|board, inbox| {
            let able = |body: &BodyId| board.state::<Agents>().stun_of(*body).is_some();
            let stuns = pressing(board, Intent::Interact).filter(able);
            inbox
                .extend(stuns.map(|body| Input::Interact { zone: here(board).name() }.about(body)));
        })
        .hears::<Vision>(|output, _, inbox| match output.split() {
            (body, &VisionOutput::Seen { zone, viewer: guard, sight, at }) => {
                inbox.push(Input::Sees { zone, guard, at, hard: sight == Sight::Hard }.about(body))
            }
            (_, &VisionOutput::Found { zone, clue: guard }) => {
                inbox.push(Input::Found { zone, guard })
            }
            _ => {}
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

/// `stunnable` has the zones where some guard can be stunned.
fn facts(board: &Board<'_>, stunnable: &BTreeSet<Name>) -> Facts {
    let mut facts = Facts::default();
    (facts.zone, facts.walls) = (here(board).name(), here(board).walls().clone());
    facts.displaced = board.feed.jumped;
    let has_agents = board.state::<Agents>().all(facts.zone).next().is_some();
    for someone @ Someone { id: body, state: player, .. } in bodies_if(board, has_agents) {
        facts.set_head(body, Some(someone.presence()));
        let is_busy = || {
            let focus = board.view::<SmartObjects>().focus_of(board.state::<SmartObjects>(), body);
            focus.is_some() || board.state::<Physics>().grip_of(body).is_some()
        };
        if stunnable.contains(&facts.zone) && player.is_able() && player.is_standing() && !is_busy()
        {
            facts.free_handed.push(body);
        }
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
        ObjectsOutput::Caused { zone, outcome: Outcome::Alarm(seconds), .. } => {
            Input::Alarm { zone, span: Span::from_secs(seconds) }
        }
        ObjectsOutput::Caused { zone, outcome: Outcome::Guard(ref orders), .. } => {
            Input::Order { zone, orders: orders.clone() }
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
    suspicion: f32,
    target: Option<&'static str>,
}

fn alarm(frame: &Frame) -> Span {
    frame.world.state::<Agents>().alarm(here(&frame.world).name())
}

fn guards(frame: &Frame) -> Vec<GuardStatus> {
    let (zone, world) = (here(&frame.world).name(), &frame.world);
    // Viewers come in the guards' order, without those who are blind.
    let mut viewers = frame.viewers(zone).peekable();
    let status = world.state::<Agents>().guards(zone).map(|guard| GuardStatus {
        name: guard.name,
        state: guard.duty.state,
        position: guard.walker.position.xz(),
        heading: guard.walker.heading,
        sees: world.state::<Vision>().sight(guard.name),
        area: (viewers.next_if(|it| it.name == guard.name))
            .map_or(0.0, |it| world.view::<Vision>().region(&it).area()),
        suspicion: guard.suspicion(),
        target: guard.target().map(|it| if it == BodyId::Player { "player" } else { "echo" }),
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

/// Being spotted is felt, for a player who is looking the other way or can't hear. So is a stun.
fn haptics(frame: &Frame, said: &[&Output], haptics: &mut Vec<Haptic>) {
    let (main, zone) = ([frame.config.player.main_hand], here(&frame.world).name());
    let feel = |output: &&Output| match **output {
        Output::Alarm { zone: raised, on: true } if raised == zone => {
            Some((&Side::BOTH[..], 0.7, 300))
        }
        Output::Changed { duty: Duty::Stunned, .. } => Some((&main[..], 0.9, 140)),
        Output::Changed { duty: Duty::Chase | Duty::Running, .. } => {
            Some((&Side::BOTH[..], 0.5, 120))
        }
        Output::Changed { duty: Duty::Suspicious, .. } => Some((&Side::BOTH[..], 0.25, 60)),
        Output::CanStun { .. } => Some((&main[..], 0.2, 25)),
        _ => None,
    };
    // A new buzz replaces the last, so only the strongest of a tick is worth sending.
    if let Some((sides, strength, millis)) = said.iter().filter_map(feel).max_by_key(|it| it.2) {
        haptics.extend(sides.iter().map(|side| buzz(*side, strength, millis)));
    }
}

/// Guards' own sounds depend on where the head is, and are in `sound/guards.rs`.
fn voices(frame: &Frame, voices: &mut Vec<Voice>) {
    if alarm(frame) > Span::ZERO {
        voices.push(Voice::drone("siren", Name::default(), None, frame.world.time().elapsed()));
    }
}

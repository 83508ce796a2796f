use serde::Serialize;
use sixfold_actor::{Snapshot, Wiring};
use sixfold_agents::{Agents, Output as AgentsOutput};
use sixfold_core::{Haptic, Intent, Name};
use sixfold_level::Level;
use sixfold_physics::{Fate, Output as PhysicsOutput, Physics};
use sixfold_smart_objects::{Facts, Input, Nearest, Output, Priority, Reach, SmartObjects, User};

use super::{Board, bodies, buzz, here, stage};
use crate::{Controls, Frame, Module};

pub(super) fn module() -> Module<SmartObjects> {
    Module::new(|level, _| level.objects(), wiring)
        .implementation("nearest", Nearest::new)
        .implementation("priority", Priority::new)
        .status("focus", focus)
        .haptics(haptics)
        .occupies(|world: &Snapshot| world.view::<SmartObjects>().focus.is_some())
}

fn wiring(_: &Level) -> Wiring<SmartObjects, Controls> {
    Wiring::new(stage::WORLD, facts)
        .fed(|board, inbox| {
            let users = bodies(board).into_iter().filter(|it| it.2.pressed.has(Intent::Interact));
            inbox.extend(users.map(|(body, ..)| Input::Interact.about(body)));
        })
        .hears::<Agents>(|output, _, inbox| inbox.extend(of_agents(output)))
        .hears::<Physics>(|output, _, inbox| {
            if let PhysicsOutput::Lost { zone, body: object } = *output {
                inbox.push(Input::Vanish { zone, object });
            }
        })
}

fn facts(board: &Board<'_>) -> Facts {
    let (physics, mut facts) = (board.state::<Physics>(), Facts::default());
    (facts.zone, facts.walls) = (here(board).name(), here(board).walls().clone());
    facts.floor = here(board).floor().clone();
    for (body, player, controls) in bodies(board) {
        let mut reach = Reach::at(player.hand(controls.context.main_hand));
        (reach.head, reach.heading) = (player.head().position, player.head().heading());
        facts.set_reach(body, (player.is_able() && player.is_standing()).then_some(reach));
        facts.set_carried(body, physics.grip_of(body).map(|grip| grip.body));
    }
    let moving =
        physics.bodies(facts.zone).filter(|body| !body.asleep() && body.ball.fate != Fate::Bursts);
    facts.moving.extend(moving.map(|body| (body.ball.name, body.pose.position)));
    facts
}

fn of_agents(output: &AgentsOutput) -> Option<Input> {
    Some(match *output {
        AgentsOutput::Browse { zone, agent, at, radius, ref needs } => {
            Input::Browse { zone, agent, at, radius, needs: needs.clone() }
        }
        AgentsOutput::Claim { zone, agent, object, action } => {
            Input::Claim { zone, agent, object, action }
        }
        AgentsOutput::Use { zone, agent, at, heading } => Input::Use { zone, agent, at, heading },
        AgentsOutput::Release { zone, agent } => Input::Release { zone, agent },
        _ => return None,
    })
}

#[derive(Serialize)]
struct FocusStatus {
    object: Name,
    action: Name,
    progress: Option<f32>,
}

fn focus(frame: &Frame) -> Option<FocusStatus> {
    let focus = frame.world.view::<SmartObjects>().focus?;
    Some(FocusStatus { object: focus.object, action: focus.action, progress: focus.progress })
}

fn haptics(frame: &Frame, said: &[&Output], haptics: &mut Vec<Haptic>) {
    let feel = |output: &&Output| match output {
        Output::Granted { user: User::Player, .. } => Some((0.12, 15)),
        Output::Began { user: User::Player, .. } => Some((0.35, 40)),
        Output::Done { user: User::Player, .. } => Some((0.55, 70)),
        _ => None,
    };
    // A new buzz replaces the last, so only the strongest of a tick is worth sending.
    let strongest = said.iter().filter_map(feel).max_by_key(|(_, millis)| *millis);
    haptics.extend(
        strongest.map(|(strength, millis)| buzz(frame.config.player.main_hand, strength, millis)),
    );
}

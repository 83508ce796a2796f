use serde::Serialize;
use sixfold_actor::{Snapshot, Wiring};
use sixfold_agents::{Agents, Output as AgentsOutput};
use sixfold_core::{Haptic, Intent, Name};
use sixfold_physics::{Fate, Output as PhysicsOutput, Physics};
use sixfold_player::Player;
use sixfold_smart_objects::{
    Facts, Input, Nearest, Output, Priority, Reach, Setup, SmartObjects, Stock, User,
};

use super::{Board, buzz, here, stage};
use crate::{Controls, Frame, Level, Module};

pub(super) fn module() -> Module<SmartObjects> {
    Module::new(|level, _| setup(level), wiring)
        .implementation("nearest", Nearest::new)
        .implementation("priority", Priority::new)
        .status("focus", focus)
        .scene(crate::scenery::objects)
        .haptics(haptics)
        .occupies(|world: &Snapshot| world.view::<SmartObjects>().focus.is_some())
}

pub(crate) fn setup(level: &Level) -> Setup {
    let mut setup = Setup::default();
    setup.kinds.clone_from(&level.file.kinds);
    // Also those without objects, or an agent there would wait for an answer.
    for zone in level.zones() {
        let mut stock = Stock::default();
        stock.objects.clone_from(&zone.objects);
        stock.agents.extend(
            zone.guards.iter().map(|it| it.name).chain(zone.critters.iter().map(|it| it.name)),
        );
        setup.zones.insert(zone.name, stock);
    }
    setup
}

fn wiring(_: &Level) -> Wiring<SmartObjects, Controls> {
    Wiring::new(stage::WORLD, facts)
        .fed(|board, inbox| {
            inbox.extend(board.feed.pressed.has(Intent::Interact).then_some(Input::Interact))
        })
        .hears::<Agents>(|output, _, inbox| inbox.extend(of_agents(output)))
        .hears::<Physics>(|output, _, inbox| {
            if let PhysicsOutput::Lost { zone, body: object } = *output {
                inbox.push(Input::Vanish { zone, object });
            }
        })
}

fn facts(board: &Board<'_>) -> Facts {
    let (player, physics) = (board.state::<Player>(), board.state::<Physics>());
    let mut facts = Facts::default();
    facts.zone = player.location.zone;
    facts.walls = here(board).walls().clone();
    facts.player = (player.is_able() && player.is_standing()).then(|| {
        let mut reach = Reach::at(player.hand(board.feed.context.main_hand));
        (reach.head, reach.heading) = (player.head().position, player.head().heading());
        reach
    });
    let moving =
        physics.bodies(facts.zone).filter(|body| !body.asleep() && body.ball.fate != Fate::Bursts);
    facts.moving.extend(moving.map(|body| (body.ball.name, body.pose.position)));
    facts.carried = physics.grip.map(|grip| grip.body);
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

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use sixfold_actor::{Snapshot, Wiring};
use sixfold_agents::{Agents, Output as AgentsOutput};
use sixfold_core::{BodyId, Condition, Haptic, Intent, Name, Shared, Vec3};
use sixfold_level::{Level, Trigger};
use sixfold_logic::{Logic, Output as LogicOutput, Standing};
use sixfold_physics::{Fate, Output as PhysicsOutput, Physics};
use sixfold_player::Player;
use sixfold_smart_objects::{
    Facts, Figure, Input, Nearest, Output, Priority, Reach, SmartObjects, User,
};

use super::bodies::{Someone, bodies, pressing};
use super::{Board, buzz, here, stage};
use crate::{Controls, Frame, Module};

pub(super) fn module() -> Module<SmartObjects> {
    Module::new(|level, _| level.objects(), wiring)
        .implementation("nearest", Nearest::new)
        .implementation("priority", Priority::new)
        .status("focus", focus)
        .status("objects", objects)
        .haptics(haptics)
        .occupies(|world: &Snapshot| world.view::<SmartObjects>().focus.is_some())
}

fn wiring(level: &Level) -> Wiring<SmartObjects, Controls> {
    let mut triggers = Triggers::new();
    for (zone, list) in level.triggers() {
        for (order, trigger) in list.into_iter().enumerate() {
            triggers.entry((zone, trigger.when)).or_default().push((order, trigger));
        }
    }
    let holding = on_holding(level);
    Wiring::new(stage::WORLD, move |board| facts(board, &holding))
        .fed(|board, inbox| {
            inbox.extend(pressing(board, Intent::Interact).map(|body| Input::Interact.about(body)));
        })
        .hears::<Logic>(move |output, _, inbox| {
            if let LogicOutput::Changed { zone, watches } = output {
                inbox.extend(fired(&triggers, *zone, watches));
            }
        })
        .hears::<Agents>(|output, _, inbox| inbox.extend(of_agents(output)))
        .hears::<Physics>(|output, _, inbox| match *output {
            PhysicsOutput::Lost { zone, body: object } => {
                inbox.push(Input::Vanish { zone, object })
            }
            PhysicsOutput::Crashed { zone, body: object } => {
                inbox.push(Input::Crash { zone, object })
            }
            PhysicsOutput::Travelled { body: object, from: zone, to, at } => {
                inbox.push(Input::Travel { zone, object, to, at })
            }
            _ => {}
        })
}

/// By zone and condition, each with its place in the zone's list.
type Triggers = BTreeMap<(Name, Condition), Vec<(usize, Trigger)>>;

/// The effects of the triggers that hang on what has changed, in the level's order.
fn fired(triggers: &Triggers, zone: Name, changed: &[Standing]) -> impl Iterator<Item = Input> {
    let mut fired = BTreeMap::new();
    for standing in changed.iter().filter(|it| it.watch.gate.is_none()) {
        let hanging = triggers.get(&(zone, standing.watch.condition)).into_iter().flatten();
        for (order, trigger) in hanging.filter(|(_, it)| !it.once || standing.times == 1) {
            fired.insert(order, if standing.holds() { &trigger.then } else { &trigger.otherwise });
        }
    }
    let lists = fired.into_values().filter(|effects| !effects.is_empty());
    lists.map(move |effects| Input::Apply { zone, effects: effects.clone() })
}

/// For each zone that allows echoes, the conditions that ask what is held.
fn on_holding(level: &Level) -> BTreeMap<Name, Vec<Condition>> {
    let (mut watched, echoes) = (LazyCell::new(|| level.logic().zones), level.echoes());
    let asks = |it: &Condition| it.terms().any(|term| matches!(term, Condition::Holding(_)));
    let of_zone = |zone: Name| {
        let watches = watched.remove(&zone).into_iter().flatten().filter(|it| it.gate.is_none());
        (zone, watches.map(|it| it.condition).filter(asks).collect())
    };
    echoes.zones.into_keys().map(of_zone).collect()
}

/// An action's `holding` asks about whoever takes it. This is what holds for an echo with that in its
/// hand, unless it is what holds for the player.
fn met_with(
    board: &Board<'_>,
    facts: &Facts,
    conditions: &[Condition],
    held: Option<Name>,
) -> Option<Shared<BTreeSet<Condition>>> {
    let (logic, mut met) = (board.state::<Logic>(), facts.met.clone());
    for condition in conditions.iter().filter(|_| held != facts.carried) {
        match (logic.holds_with(facts.zone, *condition, held), met.contains(condition)) {
            (true, false) => _ = met.edit().insert(*condition),
            (false, true) => _ = met.edit().remove(condition),
            _ => {}
        }
    }
    (!met.same(&facts.met)).then_some(met)
}

fn facts(board: &Board<'_>, on_holding: &BTreeMap<Name, Vec<Condition>>) -> Facts {
    let (physics, mut facts) = (board.state::<Physics>(), Facts::default());
    (facts.zone, facts.walls) = (here(board).name(), here(board).walls().clone());
    facts.floor = here(board).floor().clone();
    facts.centre = board.state::<Player>().head().position;
    facts.met = board.view::<Logic>().met(facts.zone);
    for Someone { id: body, state: player, moves, .. } in bodies(board) {
        let mut reach = Reach::at(player.hand(moves.main_hand));
        (reach.head, reach.heading) = (player.head().position, player.head().heading());
        (reach.grips, reach.defers) = (moves.grips, !body.is_player());
        facts.set_reach(body, (player.is_able() && player.is_standing()).then_some(reach));
        let held = physics.grip_of(body).map(|grip| grip.body);
        facts.set_carried(body, held);
        if let BodyId::Other(name) = body {
            let met = on_holding.get(&facts.zone).and_then(|it| met_with(board, &facts, it, held));
            facts.other_met.extend(met.map(|met| (name, met)));
        }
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

#[derive(Serialize)]
struct ObjectStatus {
    stage: Name,
    position: Vec3,
}

/// The zone's named objects, and any that have come from another.
fn objects(frame: &Frame) -> BTreeMap<Name, Option<ObjectStatus>> {
    let (view, state) = (frame.world.view::<SmartObjects>(), frame.world.state::<SmartObjects>());
    let zone = here(&frame.world).name();
    let Some((spec, now)) = frame.level.zone(zone).zip(state.zones.get(&zone)) else {
        return BTreeMap::new();
    };
    let unplaced = (spec.objects.len()..now.things.len()).map(|slot| &now.things[slot]);
    let visitors = unplaced.filter(|thing| thing.parent.is_none()).map(|thing| thing.name);
    let status =
        |it: Figure<'_>| ObjectStatus { stage: it.thing.look.stage, position: it.thing.position };
    let names = spec.named_objects().map(|object| object.name).chain(visitors);
    names.map(|name| (name, view.figure(state, zone, name).map(status))).collect()
}

fn haptics(frame: &Frame, said: &[&Output], haptics: &mut Vec<Haptic>) {
    let feel = |output: &&Output| match output {
        Output::Granted { user: User::Player, .. } => Some((0.12, 15)),
        Output::Grasped { .. } => Some((0.25, 25)),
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

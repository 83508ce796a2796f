use serde::Serialize;
use sixfold_actor::{Others, Snapshot, Wiring};
use sixfold_core::{Direction, Haptic, Hole, Intent, Location, Shared, Side, Vec3Swizzles};
use sixfold_level::Level;
use sixfold_player::Player;
use sixfold_portal::{Blink, Exit, Facts, Input, Output, Passage, Phase, Portal, State, Walk};
use sixfold_vision::Sight;
use sixfold_zones::{Way, Zones};

use super::bodies::{BodyWiring, Someone};
use super::{Board, buzz, stage};
use crate::{Context, Controls, Frame, Module};

pub(super) fn module() -> Module<Portal> {
    Module::new(|_, _| (), |_| WIRING.for_player())
        .implementation("walk", |()| Walk)
        .implementation("blink", |()| Blink)
        .status("portal", status)
        .haptics(haptics)
}

const WIRING: BodyWiring<Portal> = BodyWiring { stage: stage::MOVES, facts, asks };

pub(super) fn echo_wiring(_: &Level) -> Wiring<Others<Portal>, Controls> {
    WIRING.for_echoes(|_| true)
}

fn asks(body: &Someone<'_>) -> Vec<Input> {
    Vec::from_iter(body.moves.pressed.has(Intent::Portal).then_some(Input::Open))
}

fn facts(board: &Board<'_>, body: &Someone<'_>) -> Facts {
    let Someone { id, state, moves, .. } = body;
    let mut facts = Facts::default();
    facts.location = state.location;
    facts.head = moves.body.head.position.xz();
    facts.gaze = moves.body.head.heading();
    facts.jumped = moves.jumped;
    facts.held = moves.held.has(Intent::Portal) && state.is_able() && state.is_standing();
    if facts.held {
        // The way to the menu is no part of the world, so no echo finds it.
        let context = if id.is_player() { *board.feed.context } else { Context::default() };
        let layout = board.view::<Zones>();
        facts.exits = Direction::ALL.map(|way| match context.way(layout, state.location, way) {
            Way::To(location) => Exit::To(location),
            Way::Blocked(point) => Exit::Blocked(point),
            Way::Void => Exit::Void,
        });
    }
    facts
}

/// A portal as things meet it, with where it leads, if they can pass through it now.
pub(super) fn hole(world: &Snapshot, portal: &State) -> Option<(Hole, Location)> {
    let opening = portal.opening().filter(|_| portal.phase() != Phase::Closing)?;
    let (Passage { from, direction, to }, layout) = (opening.passage, world.view::<Zones>());
    let exit = layout.centre(to).filter(|_| to.zone == from.zone);
    Some((Hole::new(layout.centre(from)?, direction, exit), to))
}

/// The same for each echo that has one open in the player's zone.
pub(super) fn echoes_holes(world: &Snapshot) -> impl Iterator<Item = (Hole, Location)> {
    let (zone, portals) = (world.state::<Player>().location.zone, world.state::<Others<Portal>>());
    let is_here =
        move |it: &&Shared<State>| it.opening().is_some_and(|it| it.passage.from.zone == zone);
    portals.values().filter(is_here).filter_map(|it| hole(world, it))
}

impl Frame {
    /// The player's portal, if things can pass through it now.
    pub fn hole(&self) -> Option<Hole> {
        hole(&self.world, self.world.state::<Portal>()).map(|(hole, _)| hole)
    }
}

#[derive(Serialize)]
struct PortalStatus {
    state: Phase,
    direction: Option<Direction>,
    level: f32,
    watched: Sight,
}

fn status(frame: &Frame) -> PortalStatus {
    let portal = frame.world.state::<Portal>();
    PortalStatus {
        state: portal.phase(),
        direction: portal.opening().map(|opening| opening.passage.direction),
        level: portal.opening().map_or(0.0, |opening| opening.level),
        watched: frame.watched(),
    }
}

fn haptics(frame: &Frame, said: &[&Output], haptics: &mut Vec<Haptic>) {
    let main = frame.config.player.main_hand;
    for output in said {
        match output {
            Output::Crossed(_) => haptics.extend(Side::BOTH.map(|side| buzz(side, 0.6, 80))),
            Output::Opening(_) => haptics.push(buzz(main, 0.25, 40)),
            Output::Refused { .. } => haptics.push(buzz(main, 0.4, 150)),
            _ => {}
        }
    }
}

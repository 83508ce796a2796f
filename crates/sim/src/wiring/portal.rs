use serde::Serialize;
use sixfold_actor::{Snapshot, Wiring};
use sixfold_core::{Direction, Haptic, Hole, Intent, Side, Vec3Swizzles};
use sixfold_level::Level;
use sixfold_player::Player;
use sixfold_portal::{Blink, Exit, Facts, Input, Output, Passage, Phase, Portal, Walk};
use sixfold_vision::Sight;
use sixfold_zones::{Way, Zones};

use super::{Board, buzz, stage};
use crate::{Controls, Frame, Module};

pub(super) fn module() -> Module<Portal> {
    Module::new(|_, _| (), wiring)
        .implementation("walk", |()| Walk)
        .implementation("blink", |()| Blink)
        .status("portal", status)
        .haptics(haptics)
}

fn wiring(_: &Level) -> Wiring<Portal, Controls> {
    Wiring::new(stage::MOVES, facts).fed(|board, inbox| {
        inbox.extend(board.feed.pressed.has(Intent::Portal).then_some(Input::Open));
    })
}

fn facts(board: &Board<'_>) -> Facts {
    let (player, controls) = (board.state::<Player>(), board.feed);
    let mut facts = Facts::default();
    facts.location = player.location;
    facts.head = controls.body.head.position.xz();
    facts.gaze = controls.body.head.heading();
    facts.jumped = controls.jumped;
    facts.held = controls.held.has(Intent::Portal) && player.is_able() && player.is_standing();
    if facts.held {
        facts.exits = Direction::ALL.map(|direction| {
            match controls.context.way(board.view::<Zones>(), player.location, direction) {
                Way::To(location) => Exit::To(location),
                Way::Blocked(point) => Exit::Blocked(point),
                Way::Void => Exit::Void,
            }
        });
    }
    facts
}

/// Where the portal that things can pass through leads.
pub(super) fn passage(world: &Snapshot) -> Option<Passage> {
    let portal = world.state::<Portal>();
    Some(portal.opening().filter(|_| portal.phase() != Phase::Closing)?.passage)
}

/// The portal that things can pass through now.
pub(super) fn hole(world: &Snapshot) -> Option<Hole> {
    let (Passage { from, direction, to }, layout) = (passage(world)?, world.view::<Zones>());
    let exit = layout.centre(to).filter(|_| to.zone == from.zone);
    Some(Hole::new(layout.centre(from)?, direction, exit))
}

impl Frame {
    /// The portal that things can pass through now.
    pub fn hole(&self) -> Option<Hole> {
        hole(&self.world)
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

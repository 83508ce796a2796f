use serde::Serialize;
use sixfold_actor::Wiring;
use sixfold_core::{Direction, Heading, Hex, Intent, Name, Vec3, Vec3Swizzles};
use sixfold_player::{Avatar, Facts, Input, Mode, Player, Setup};
use sixfold_portal::{Output as PortalOutput, Portal};

use super::{Board, here, stage};
use crate::{Config, Controls, Frame, Level, Module};

pub(super) fn module() -> Module<Player> {
    Module::new(setup, wiring).implementation("standard", Avatar::new).status("player", status)
}

fn setup(level: &Level, _: &Config) -> Setup {
    Setup::new(level.start(), level.plans.zones.iter().map(|plan| (plan.name, plan.floor.clone())))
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
}

fn facts(board: &Board<'_>) -> Facts {
    let centre = board.state::<Player>().location.platform.centre();
    let mut facts = Facts::default();
    facts.body = board.feed.body;
    facts.main_hand = board.feed.context.main_hand;
    facts.walls.extend(here(board).walls().near(centre, centre, Hex::RADIUS));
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

use serde::Serialize;
use sixfold_actor::Wiring;
use sixfold_core::{Name, Span, Vec3};
use sixfold_hints::{Clip, Facts, Hints, Input, Mode, Off, Output, Particles, Setup, Visibility};
use sixfold_level::Level;
use sixfold_player::{Mode as PlayerMode, Player};
use sixfold_portal::{Phase, Portal};
use sixfold_zones::{Output as ZonesOutput, Zones};

use super::guidance::{lead, probe, route};
use super::{Board, here, stage};
use crate::{Config, Controls, Frame, Module};

pub(super) fn module() -> Module<Hints> {
    Module::new(setup, wiring)
        .implementation("particles", Particles::new)
        .implementation("off", |_| Off)
        .optional()
        .status("hint", status)
}

fn setup(level: &Level, config: &Config) -> Setup {
    let mut setup = Setup::default();
    setup.zones.extend(level.zones().iter().map(|zone| (zone.name, zone.hints.clone())));
    setup.lost_after =
        config.hints.lead_when_lost.then(|| Span::from_secs(config.hints.lost_after));
    setup
}

fn wiring(level: &Level) -> Wiring<Hints, Controls> {
    let (menu, links, passages) = (level.menu(), level.links().to_vec(), level.passages().to_vec());
    let planner = level.planner().clone();
    Wiring::new(stage::WORLD, move |board: &Board<'_>| facts(board, menu))
        .fed(|board, inbox| inbox.extend(board.feed.pressed.iter().map(Input::Did)))
        .hears::<Portal>(|output, board, inbox| inbox.extend(probe(output, board.view::<Zones>())))
        .hears::<Zones>(|output, _, inbox| {
            inbox
                .extend(matches!(output, ZonesOutput::GateMoved { .. }).then_some(Input::Rerouted));
        })
        // Its questions are about the layout, or what the planner makes of it, so they are answered here.
        .hears::<Hints>(move |output, board, inbox| match *output {
            Output::WantsRoute { from, to } => {
                inbox.push(Input::Route {
                    to,
                    legs: route(board.view::<Zones>(), from, to, &links, &passages),
                });
            }
            Output::Lost(_) => inbox.extend(lead(board, &planner)),
            _ => {}
        })
}

fn facts(board: &Board<'_>, menu: Name) -> Facts {
    let (player, portal) = (board.state::<Player>(), board.state::<Portal>());
    let mut facts = Facts::default();
    (facts.location, facts.now) = (player.location, Some(board.tick.now));
    let view = &mut facts.viewpoint;
    (view.head, view.eyes, view.room) = (player.head(), board.feed.context.eyes, player.room());
    let open =
        portal.opening().filter(|_| matches!(portal.phase(), Phase::Opening | Phase::Opened));
    facts.portal = open.map(|opening| opening.passage.direction);
    facts.carried = !player.is_standing();
    facts.finished = player.mode() == PlayerMode::Finished || player.location.zone == menu;
    facts
        .open_gates
        .extend(here(board).gates().iter().filter(|gate| gate.open).map(|gate| gate.name));
    facts
}

#[derive(Serialize)]
struct HintStatus {
    state: Mode,
    core: Option<Vec3>,
    goal: Option<Vec3>,
    visible: Visibility,
    clip: Option<Clip>,
}

fn status(frame: &Frame) -> HintStatus {
    let hints = frame.world.state::<Hints>();
    let playing = hints.showing.filter(|showing| showing.elapsed(frame.world.time()).is_some());
    HintStatus {
        state: hints.mode(),
        core: hints.core.map(|core| core.position),
        goal: hints.task().and(hints.core).map(|core| core.goal),
        visible: hints.core.map(|core| core.visible).unwrap_or_default(),
        clip: playing.map(|showing| showing.clip),
    }
}

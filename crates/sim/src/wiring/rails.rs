use serde::Serialize;
use sixfold_actor::{Others, Wiring};
use sixfold_audio::Voice;
use sixfold_core::{Haptic, Intent, Name, Side, Vec3Swizzles};
use sixfold_level::Level;
use sixfold_player::Mode;
use sixfold_rails::{Bias, Blink, Facts, Input, Motion, Output, Rails, Ride, Setup};

use super::bodies::{BodyWiring, Someone};
use super::{Board, buzz, here, stage};
use crate::{Config, Controls, Frame, Module};

pub(super) fn module() -> Module<Rails> {
    Module::new(|level, _| level.rails(), |_| WIRING.for_player())
        .implementation("ride", Ride::new)
        .implementation("blink", Blink::new)
        .status("rail", status)
        .haptics(haptics)
        .voices(voices)
}

const WIRING: BodyWiring<Rails> = BodyWiring { stage: stage::MOVES, facts, asks };

/// Rails take a while to measure, so those that no echo can ride are left out.
pub(super) fn echo_setup(level: &Level, _: &Config) -> Setup {
    let (mut setup, echoes) = (level.rails(), level.echoes());
    setup.zones.retain(|zone, _| echoes.allowed(*zone) > 0);
    setup
}

pub(super) fn echo_wiring(_: &Level) -> Wiring<Others<Rails>, Controls> {
    WIRING.for_echoes(|board| {
        let course = board.view::<Rails>().course(here(board).name());
        // An edit may have taken the last rail from under a rider.
        let mut rides = board.state::<Others<Rails>>().values();
        course.is_some_and(|it| !it.tracks().is_empty())
            || rides.any(|it| it.motion != Motion::Still)
    })
}

fn asks(body: &Someone<'_>) -> Vec<Input> {
    let jumps = body.moves.pressed.has(Intent::Jump) && body.state.is_able();
    Vec::from_iter(jumps.then_some(Input::Jump))
}

fn facts(_: &Board<'_>, body: &Someone<'_>) -> Facts {
    let (player, head) = (body.state, body.moves.body.head);
    let mut facts = Facts::default();
    (facts.location, facts.walls) = (player.location, body.zone.walls().clone());
    (facts.feet, facts.heading) = (head.position.xz(), head.heading());
    facts.stride = facts.feet - player.body.head.position.xz();
    facts.taken = player.is_standing() || player.mode() == Mode::Caught;
    facts
}

#[derive(Serialize)]
struct RailStatus {
    name: Name,
    bias: Bias,
    distance: f64,
}

fn status(frame: &Frame) -> Option<RailStatus> {
    let grind = frame.world.state::<Rails>().grind()?;
    Some(RailStatus { name: grind.rail, bias: grind.bias, distance: grind.distance })
}

fn haptics(_: &Frame, said: &[&Output], haptics: &mut Vec<Haptic>) {
    for output in said {
        let (strength, millis) = match output {
            Output::Clicked { .. } => (0.18, 20),
            Output::Left { .. } => (0.3, 40),
            Output::Mounted { .. } | Output::Landed(_) | Output::Barred => (0.7, 90),
            _ => continue,
        };
        haptics.extend(Side::BOTH.map(|side| buzz(side, strength, millis)));
    }
}

fn voices(frame: &Frame, voices: &mut Vec<Voice>) {
    let rails = frame.world.state::<Rails>();
    voices.extend(
        rails
            .grind()
            .map(|it| Voice::drone("rail_grind", it.rail, None, frame.world.time() - rails.since)),
    );
}

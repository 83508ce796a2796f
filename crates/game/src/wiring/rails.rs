use serde::Serialize;
use sixfold_actor::Wiring;
use sixfold_audio::Voice;
use sixfold_core::{Haptic, Intent, Name, Side, Vec3Swizzles};
use sixfold_player::{Mode, Player};
use sixfold_rails::{Bias, Blink, Facts, Input, Output, Rails, Ride, Setup, Yard};

use super::{Board, buzz, here, stage};
use crate::{Controls, Frame, Level, Module};

pub(super) fn module() -> Module<Rails> {
    Module::new(|level, _| setup(level), wiring)
        .implementation("ride", Ride::new)
        .implementation("blink", Blink::new)
        .status("rail", status)
        .backdrop(crate::scenery::rails)
        .scene(crate::scenery::sparks)
        .haptics(haptics)
        .voices(voices)
}

/// Every zone, even one without rails: a save may be in mid-ride on one that has since gone.
pub(crate) fn setup(level: &Level) -> Setup {
    let mut setup = Setup::default();
    for (zone, plan) in level.planned() {
        let mut yard = Yard::default();
        (yard.floor, yard.rails) = (plan.floor.clone(), zone.rails.clone());
        setup.zones.insert(zone.name, yard);
    }
    setup
}

fn wiring(_: &Level) -> Wiring<Rails, Controls> {
    Wiring::new(stage::MOVES, facts).fed(|board, inbox| {
        let jumps = board.feed.pressed.has(Intent::Jump) && board.state::<Player>().is_able();
        inbox.extend(jumps.then_some(Input::Jump));
    })
}

fn facts(board: &Board<'_>) -> Facts {
    let (player, head) = (board.state::<Player>(), board.feed.body.head);
    let mut facts = Facts::default();
    (facts.location, facts.walls) = (player.location, here(board).walls().clone());
    (facts.feet, facts.heading) = (head.position.xz(), head.heading());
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
            Output::Mounted { .. } | Output::Landed(_) => (0.7, 90),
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

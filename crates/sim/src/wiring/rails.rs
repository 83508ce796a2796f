use serde::Serialize;
use sixfold_actor::Wiring;
use sixfold_audio::Voice;
use sixfold_core::{Haptic, Intent, Name, Side, Vec3Swizzles};
use sixfold_level::Level;
use sixfold_player::{Mode, Player};
use sixfold_rails::{Bias, Blink, Facts, Input, Output, Rails, Ride};

use super::{Board, buzz, here, stage};
use crate::{Controls, Frame, Module};

pub(super) fn module() -> Module<Rails> {
    Module::new(|level, _| level.rails(), wiring)
        .implementation("ride", Ride::new)
        .implementation("blink", Blink::new)
        .status("rail", status)
        .haptics(haptics)
        .voices(voices)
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

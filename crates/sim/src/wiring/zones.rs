use serde::Serialize;
use sixfold_actor::Wiring;
use sixfold_core::Name;
use sixfold_level::Level;
use sixfold_player::{Output as PlayerOutput, Player};
use sixfold_smart_objects::{Outcome, Output as ObjectsOutput, Setting, SmartObjects};
use sixfold_zones::{Input, Keeper, Zones};

use super::{here, stage};
use crate::{Controls, Frame, Module};

pub(super) fn module() -> Module<Zones> {
    Module::new(|level, _| level.plans().clone(), wiring)
        .implementation("level", Keeper::new)
        .implementation("unlocked", Keeper::unlocked)
        .status("gates", gates)
}

fn wiring(_: &Level) -> Wiring<Zones, Controls> {
    Wiring::new(stage::MOVES, |_| ())
        .hears::<Player>(|output, _, inbox| match *output {
            PlayerOutput::Moved { from, to } if from.zone != to.zone => {
                inbox.push(Input::Enter(to))
            }
            _ => {}
        })
        .hears::<SmartObjects>(|output, _, inbox| {
            let output = output.split().1;
            if let ObjectsOutput::Caused { zone, outcome: Outcome::Gate(gate, set), .. } = *output {
                let open = (set != Setting::Toggle).then_some(set == Setting::Open);
                inbox.push(Input::WorkGate { zone, gate, open });
            }
        })
}

#[derive(Serialize)]
struct GateStatus {
    name: Name,
    open: bool,
}

fn gates(frame: &Frame) -> Vec<GateStatus> {
    let gates = here(&frame.world).gates().iter();
    gates.map(|gate| GateStatus { name: gate.name, open: gate.open }).collect()
}

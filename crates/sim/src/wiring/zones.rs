use std::collections::BTreeSet;

use serde::Serialize;
use sixfold_actor::Wiring;
use sixfold_core::{Name, Solids};
use sixfold_level::Level;
use sixfold_logic::{Logic, Output as LogicOutput};
use sixfold_player::{Output as PlayerOutput, Player};
use sixfold_smart_objects::{Outcome, Output as ObjectsOutput, Setting, SmartObjects};
use sixfold_zones::{Input, Keeper, Zones};

use super::{Board, here, stage};
use crate::{Controls, Frame, Module};

pub(super) fn module() -> Module<Zones> {
    Module::new(|level, _| level.plans().clone(), wiring)
        .implementation("level", Keeper::new)
        .implementation("unlocked", Keeper::unlocked)
        .status("gates", gates)
}

fn wiring(level: &Level) -> Wiring<Zones, Controls> {
    let mut followers = BTreeSet::new();
    for (zone, watches) in level.logic().zones {
        followers.extend(watches.iter().filter_map(|watch| Some((zone, watch.gate?))));
    }
    Wiring::new(stage::MOVES, |_| ())
        .fed(|board, inbox| inbox.extend(props(board)))
        .hears::<Logic>(|output, _, inbox| {
            let LogicOutput::Changed { zone, ref watches } = *output else { return };
            inbox.extend(watches.iter().filter_map(|it| {
                Some(Input::WorkGate { zone, gate: it.watch.gate?, open: Some(it.holds()) })
            }));
        })
        .hears::<Player>(|output, _, inbox| match *output {
            PlayerOutput::Moved { from, to } if from.zone != to.zone => {
                inbox.push(Input::Enter(to))
            }
            _ => {}
        })
        .hears::<SmartObjects>(move |output, _, inbox| {
            let output = output.split().1;
            if let ObjectsOutput::Caused { zone, outcome: Outcome::Gate(gate, set), .. } = *output
                && !followers.contains(&(zone, gate))
            {
                let open = (set != Setting::Toggle).then_some(set == Setting::Open);
                inbox.push(Input::WorkGate { zone, gate, open });
            }
        })
}

/// The walls of the solid objects, if the layout has others. They are compared rather than told of,
/// so that they also come right after an edit of the level.
fn props(board: &Board<'_>) -> Option<Input> {
    let zone = board.view::<Zones>().zone(board.state::<SmartObjects>().running)?;
    let walls = &board.view::<SmartObjects>().solids;
    let [had, has] = [zone.props(), walls].map(|it| Solids::new(zone.floor(), it).fingerprint());
    (had != has).then(|| Input::Props { zone: zone.name(), walls: walls.clone() })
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

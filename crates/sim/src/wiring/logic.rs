use sixfold_actor::Wiring;
use sixfold_level::Level;
use sixfold_logic::{Facts, Input, Logic, Polling, Watching};
use sixfold_smart_objects::{Outcome, Output as ObjectsOutput, SmartObjects};

use super::sensing::Sensor;
use super::{Board, here, stage};
use crate::{Controls, Module};

pub(super) fn module() -> Module<Logic> {
    Module::new(|level, _| level.logic(), wiring)
        .implementation("watching", Watching::new)
        .implementation("polling", |_| Polling)
        .status("variables", |frame| frame.game.state::<Logic>().variables().clone())
}

fn wiring(level: &Level) -> Wiring<Logic, Controls> {
    let (menu, sensors) = (level.menu(), Sensor::of_level(level));
    let facts = move |board: &Board<'_>| {
        let (zone, mut facts) = (here(board).name(), Facts::default());
        if zone != menu {
            let sense = |zone| sensors.get(&zone).map(|sensor: &Sensor| sensor.sense(board));
            let left = board.state::<Logic>().running().filter(|left| *left != zone);
            facts.zone = Some(zone);
            sense(zone).into_iter().for_each(|sensed| facts.sensed = sensed);
            left.and_then(sense).into_iter().for_each(|sensed| facts.left = sensed);
        }
        facts
    };
    Wiring::new(stage::WORLD, facts).hears::<SmartObjects>(|output, _, inbox| {
        let ObjectsOutput::Caused { outcome, .. } = output.split().1 else { return };
        match *outcome {
            Outcome::Set(variable, value) => inbox.push(Input::Set { variable, value }),
            Outcome::Add(variable, amount) => inbox.push(Input::Add { variable, amount }),
            Outcome::Multiply(variable, factor) => inbox.push(Input::Multiply { variable, factor }),
            _ => {}
        }
    })
}

use std::collections::BTreeSet;

use egui::{Grid, RichText, ScrollArea, Ui};
use sixfold_core::{Condition, GameTime, Span};
use sixfold_document::Fault;
use sixfold_game::Alone;
use sixfold_logic::{Input, Logic, Standing};

use super::Stage;
use crate::map::colour;

pub(super) const HELP: &str =
    "Change the variables, and tick what holds of the world. What has just fired is marked.";

/// For this long, a condition that has changed is marked.
const FRESH: Span = Span::from_millis(1500);
/// No list shows more.
const MOST_ROWS: usize = 200;

pub(super) fn show(ui: &mut Ui, logic: &mut Alone<Logic>, _: &Stage) -> Result<(), Fault> {
    ScrollArea::vertical().show(ui, |ui| {
        zones(ui, logic);
        ui.heading("Variables");
        variables(ui, logic);
        let watches = logic.facts.zone.into_iter().flat_map(|zone| logic.state().watches(zone));
        let watches = Vec::from_iter(watches.take(MOST_ROWS).copied());
        ui.heading("The world");
        world(ui, logic, &watches);
        ui.heading("Conditions");
        let now = sixfold_game::Isolated::time(logic);
        Grid::new("conditions").striped(true).show(ui, |ui| {
            watches.iter().for_each(|standing| condition(ui, standing, now));
        });
    });
    Ok(())
}

fn zones(ui: &mut Ui, logic: &mut Alone<Logic>) {
    let busy = logic.setup().zones.iter().filter(|(_, watches)| !watches.is_empty());
    let names = Vec::from_iter(busy.map(|(name, _)| *name).take(MOST_ROWS));
    ui.horizontal_wrapped(|ui| {
        for name in names {
            if ui.selectable_label(logic.facts.zone == Some(name), name.to_string()).clicked() {
                (logic.facts.zone, logic.facts.sensed) = (Some(name), Vec::new().into());
            }
        }
    });
}

fn variables(ui: &mut Ui, logic: &mut Alone<Logic>) {
    Grid::new("variables").show(ui, |ui| {
        for (variable, value) in logic.state().variables().clone().into_iter().take(MOST_ROWS) {
            ui.label(format!("{variable} = {value}"));
            for (word, amount) in [("Less", -1), ("More", 1)] {
                let clicked = ui.button(format!("{word} {variable}")).clicked();
                logic.inputs.extend(clicked.then_some(Input::Add { variable, amount }));
            }
            ui.end_row();
        }
    });
}

fn world(ui: &mut Ui, logic: &mut Alone<Logic>, watches: &[Standing]) {
    let asked = BTreeSet::from_iter(watches.iter().flat_map(|it| it.watch.condition.sensed()));
    ui.horizontal_wrapped(|ui| {
        for sensed in asked.into_iter().take(MOST_ROWS) {
            let mut holds = logic.facts.sensed.contains(&sensed);
            if ui.checkbox(&mut holds, sensed.to_string()).changed() {
                let all: &mut Vec<Condition> = logic.facts.sensed.edit();
                all.retain(|other| *other != sensed);
                all.extend(holds.then_some(sensed));
            }
        }
    });
}

fn condition(ui: &mut Ui, standing: &Standing, now: GameTime) {
    let (word, ink) = if standing.holds() { ("holds", colour::GOOD) } else { ("no", colour::DIM) };
    ui.label(RichText::new(word).color(ink));
    let gate = standing.watch.gate.map(|gate| format!("gate {gate}: "));
    ui.label(format!("{}{}", gate.unwrap_or_default(), standing.watch.condition));
    if let Some((holds, since)) = standing.seen.filter(|_| standing.times > 0) {
        let (list, at) = (if holds { "then" } else { "otherwise" }, since.elapsed().secs());
        let ink = if now - since < FRESH { colour::WARM } else { colour::DIM };
        ui.label(
            RichText::new(format!("\"{list}\" fired at {at:.1} s, time {}", standing.times))
                .color(ink),
        );
    }
    ui.end_row();
}

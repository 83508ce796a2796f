//! Draws what is known about a zone over it: wires, trails and findings.

use std::collections::BTreeMap;

use egui::Color32;
use sixfold_core::{Location, Name, Vec2};
use sixfold_level::{Terminal, Wire};

use super::sheet::Sheet;
use super::things::highlight;
use crate::panels::ink;
use crate::sketch::Sketch;
use crate::studies::{Finding, Incident, Trail};
use crate::thing::{Sort, Thing};

pub(super) fn start(sheet: &Sheet, sketch: &Sketch, start: Option<Location>) {
    if let Some(start) = start.filter(|it| it.zone == sketch.name) {
        sheet.ring(start.platform.centre(), 0.3 * sheet.view.scale + 2.0, ink::GOOD);
        sheet.label(start.platform.centre(), -4.0, "start", ink::GOOD);
    }
}

/// An arrow between two things. A variable has no place, so it is named under the thing.
pub(super) fn wires(sheet: &Sheet, sketch: &Sketch, wires: &[Wire]) {
    let wired = [Sort::Object, Sort::Gate, Sort::Guard].into_iter().filter(|_| !wires.is_empty());
    let named = wired.flat_map(|sort| sketch.all(sort));
    let places =
        BTreeMap::from_iter(named.filter_map(|it| Some(((it.thing.sort, it.name?), it.foot()))));
    let place = |end| match end {
        Terminal::Object(name) => places.get(&(Sort::Object, name)).copied(),
        Terminal::Gate(name) => places.get(&(Sort::Gate, name)).copied(),
        Terminal::Guard(name) => places.get(&(Sort::Guard, name)).copied(),
        Terminal::Platform(cell) => Some(cell.centre()),
        _ => None,
    };
    let mut notes = BTreeMap::<Terminal, Vec<String>>::new();
    for Wire { from, to, .. } in wires {
        match (*from, *to, place(*from).zip(place(*to))) {
            (.., Some((from, to))) => sheet.arrow(from, to, 2.0, ink::WIRE),
            (end, Terminal::Variable(name), _) => {
                notes.entry(end).or_default().push(format!("sets {name}"))
            }
            (Terminal::Variable(name), end, _) => {
                notes.entry(end).or_default().push(format!("by {name}"))
            }
            _ => {}
        }
    }
    for (end, notes) in notes.into_iter().filter(|_| sheet.is_close()) {
        place(end).inspect(|at| sheet.label(*at, 17.0, &notes.join(", "), ink::WIRE));
    }
}

pub(super) fn trail(sheet: &Sheet, zone: Name, trail: &Trail, ink: Color32) {
    for (_, line) in trail.lines.iter().filter(|(it, _)| *it == zone) {
        sheet.line(line.iter().copied(), 2.0, ink.gamma_multiply(0.85));
    }
    // Those of one place stand under each other, and those of one kind there are counted.
    let mut places: Vec<(Vec2, BTreeMap<String, u32>)> = Vec::new();
    for &(_, at, incident) in trail.incidents.iter().filter(|(it, ..)| *it == zone) {
        let words = match incident {
            Incident::Seen => "seen".to_owned(),
            Incident::Caught => "caught".to_owned(),
            Incident::Rewound => "rewound".to_owned(),
            Incident::Stuck(time) => format!("stood {:.0} s", time.secs()),
        };
        match places.iter_mut().find(|(place, _)| place.distance(at) * sheet.view.scale < 40.0) {
            Some((_, counts)) => *counts.entry(words).or_default() += 1,
            None => places.push((at, [(words, 1)].into())),
        }
    }
    for (at, counts) in places {
        sheet.dot(at, 5.0, ink);
        for (row, (words, count)) in (1u8..).zip(counts).take(8) {
            let words = if count > 1 { format!("{words} {count} times") } else { words };
            sheet.label(at, 1.0 + 15.0 * f32::from(row), &words, ink);
        }
    }
}

pub(super) fn findings(sheet: &Sheet, sketch: &Sketch, findings: &[Finding]) {
    for finding in findings {
        let thing = finding.pointer.as_deref().and_then(Thing::at);
        if let Some(figure) = thing.and_then(|(thing, _)| sketch.figure(thing)) {
            let ink = ink::of_finding(finding.is_warning);
            highlight(sheet, figure, ink);
            sheet.label(figure.foot() + Vec2::X * 20.0 / sheet.view.scale, 0.0, "!", ink);
        }
    }
}

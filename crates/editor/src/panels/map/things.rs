//! Draws what a zone has.

use egui::Color32;
use sixfold_core::{Hex, Vec2};

use super::sheet::{Sheet, hexagon};
use crate::panels::ink;
use crate::sketch::{Detail, Figure, Sketch};
use crate::thing::Sort;

/// A wall this high hides a standing player. Lower ones are dashed.
const TALL: f32 = 1.6;
/// More names than this would hide the map, so then there are none.
const MOST_LABELS: usize = 250;
/// A platform so far above the lowest is the brightest, in metres.
const HIGH: f32 = 5.0;

fn seen<'a>(
    sheet: &Sheet,
    figures: impl Iterator<Item = &'a Figure>,
) -> impl Iterator<Item = &'a Figure> {
    figures.filter(|it| sheet.view.shows(it.bounds(), 2.0 * Hex::RADIUS))
}

pub(super) fn platforms(sheet: &Sheet, sketch: &Sketch, is_dark: bool) {
    let all = sketch.ground.floor.platforms();
    let lowest = all.iter().map(|(_, height)| *height).fold(0.0, f32::min);
    let tops = all.iter().filter(|(cell, _)| sheet.view.shows([cell.centre(); 2], Hex::RADIUS));
    sheet.fill(tops.map(|(cell, height)| {
        let stone = ink::STONE.lerp_to_gamma(ink::HIGH_STONE, ((height - lowest) / HIGH).min(1.0));
        (hexagon(*cell, 0.97), stone.lerp_to_gamma(ink::VOID, if is_dark { 0.45 } else { 0.0 }))
    }));
}

/// All but the platforms.
pub(super) fn figures(sheet: &Sheet, sketch: &Sketch) {
    let radius = (0.2 * sheet.view.scale).clamp(1.0, 8.0);
    let mut specks = Vec::new();
    for figure in seen(sheet, sketch.figures().filter(|it| it.thing.sort != Sort::Platform)) {
        let (at, ink) = (figure.foot(), ink_of(figure));
        match figure.detail {
            Detail::Bridge { direction, .. } => {
                sheet.arrow(at - direction.unit() * 0.15, at + direction.unit() * 0.55, 3.0, ink);
            }
            Detail::Barrier { wall, is_open } if is_open || wall.top - wall.base < TALL => {
                sheet.dashes(figure.line(), radius / 2.5, ink);
            }
            Detail::Barrier { .. } => sheet.line(figure.line(), (radius / 1.8).max(1.0), ink),
            Detail::Guard { .. } => {
                sheet.dashes(figure.line(), 1.5, ink);
                sheet.line([at, at + figure.heading.unit() * 0.45], 2.0, ink);
                sheet.dot(at, radius + 1.0, ink);
            }
            _ if figure.thing.sort == Sort::Rail => {
                sheet.line(figure.line(), 2.5, ink);
                sheet.dot(at, radius / 2.0, ink);
            }
            _ if sheet.is_close() => sheet.dot(at, radius * 0.8, ink),
            _ => specks.push(([Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].map(|it| at + it * 0.3), ink)),
        }
    }
    sheet.fill(specks.into_iter());
}

pub(super) fn labels(sheet: &Sheet, sketch: &Sketch) {
    let label = |figure: &Figure| match (&figure.detail, figure.name) {
        (Detail::Platform { height: 0.0 }, name) => Some((figure.foot(), 11.0, name?.to_string())),
        (Detail::Platform { height }, name) => {
            let name = name.map(|name| format!("{name}, ")).unwrap_or_default();
            Some((figure.foot(), 11.0, format!("{name}{height} m")))
        }
        (Detail::Bridge { direction, to }, _) => Some((
            figure.foot() + direction.unit() * 0.85,
            0.0,
            format!("to {}", to.as_ref()?.zone),
        )),
        (_, name) => name.map(|_| (figure.foot(), -17.0, figure.title())),
    };
    let near = seen(sheet, sketch.figures().filter(|_| sheet.is_close()));
    let labels =
        Vec::from_iter(near.filter_map(|it| Some((label(it)?, ink_of(it)))).take(MOST_LABELS + 1));
    // What is drawn last lies on top, so its name is the one that shows.
    let mut taken = Vec::new();
    for ((at, below, text), ink) in labels.iter().rev().filter(|_| labels.len() <= MOST_LABELS) {
        sheet.label_apart(*at, *below, text, *ink, &mut taken);
    }
}

/// Marks a thing, as selected or at fault.
pub(super) fn highlight(sheet: &Sheet, figure: &Figure, ink: Color32) {
    match (figure.thing.sort, figure.cell) {
        _ if !sheet.view.shows(figure.bounds(), Hex::RADIUS) => {}
        (Sort::Platform, Some(cell)) => sheet.outline(cell, 2.0, ink),
        (Sort::Wall | Sort::Gate | Sort::Rail, _) => {
            sheet.line(figure.line(), 10.0, ink.gamma_multiply(0.4))
        }
        _ => sheet.ring(figure.foot(), (0.3 * sheet.view.scale).clamp(3.0, 12.0), ink),
    }
}

fn ink_of(figure: &Figure) -> Color32 {
    match figure.thing.sort {
        Sort::Platform => ink::DIM,
        Sort::Bridge => ink::PORTAL,
        Sort::Rail => ink::RAIL,
        Sort::Wall => ink::WALL,
        Sort::Gate => ink::GATE,
        Sort::Critter => ink::GOOD,
        Sort::Object => ink::OBJECT,
        Sort::Guard => ink::GUARD,
    }
}

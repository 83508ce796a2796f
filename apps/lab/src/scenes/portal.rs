use egui::Ui;
use sixfold_core::{Direction, Hex, Location, Vec2, lift};
use sixfold_document::Fault;
use sixfold_game::Alone;
use sixfold_portal::{Exit, Input, Portal};

use super::Stage;
use crate::map::{Map, colour};

pub(super) const HELP: &str =
    "Hold the portal, and drag the head through it. Click a neighbour to change what lies there.";

pub(super) fn show(ui: &mut Ui, portal: &mut Alone<Portal>, _: &Stage) -> Result<(), Fault> {
    if ui.toggle_value(&mut portal.facts.held, "Hold portal").changed() && portal.facts.held {
        portal.inputs.push(Input::Open);
    }
    let mut map = Map::around(ui, Vec2::ZERO, Vec2::splat(3.1));
    map.platform(Hex::ORIGIN, colour::STONE);
    let (clicked, here) = (map.clicked().map(Hex::containing), portal.facts.location);
    for (direction, exit) in Direction::ALL.into_iter().zip(&mut portal.facts.exits) {
        let cell = Hex::ORIGIN.step(direction, 1);
        let (fill, word, next) = match exit {
            Exit::To(_) => {
                (colour::STONE, "a platform", Exit::Blocked(lift(direction.unit(), 1.0)))
            }
            Exit::Blocked(_) => (colour::BAD.gamma_multiply(0.25), "a wall", Exit::Void),
            Exit::Void => {
                let to = Location { platform: here.platform.step(direction, 1), ..here };
                (colour::STONE.gamma_multiply(0.2), "nothing", Exit::To(to))
            }
        };
        map.platform(cell, fill);
        map.label(cell.centre() - Vec2::Y * 0.2, format!("{direction}: {word}"), colour::DIM);
        if clicked == Some(cell) {
            *exit = next;
        }
    }
    if let Some(slice) = Direction::of_slice(portal.facts.head) {
        let corners = slice.corners().into_iter().chain([Vec2::ZERO]);
        map.polygon(corners, colour::COOL.gamma_multiply(0.2));
    }
    map.ring(Vec2::ZERO, Direction::DEAD_ZONE, colour::DIM);
    if let Some(opening) = portal.state().opening() {
        let through = opening.passage.direction.unit();
        let ends = [-1.0, 1.0].map(|side| through.perp() * side * Hex::RADIUS * opening.level);
        map.line(ends, 6.0, colour::WARM);
        map.arrow(Vec2::ZERO, through * 0.7, colour::WARM);
    }
    map.handle(&mut portal.facts.head, colour::COOL);
    map.label(portal.facts.head, "head", colour::COOL);
    Ok(())
}

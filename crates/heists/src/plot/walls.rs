//! The walls: first those that keep portals to the plan, and then those that give a room its look.

use sixfold_core::{Direction, Hex};

use super::Plot;
use crate::dice::Dice;
use crate::ground::Edge;
use crate::theme::Style;

fn edges(cells: &[Hex]) -> Vec<Edge> {
    cells.iter().flat_map(|cell| Direction::ALL.map(|direction| (*cell, direction))).collect()
}

impl Plot {
    pub(super) fn raise_walls(&mut self, style: Style, dice: &mut Dice) {
        // A wall on either side of a doorway keeps hands from reaching round it.
        for passage in self.passages.iter().filter(|it| it.barrier.is_some()) {
            let (landing, direction) = passage.doorway;
            [-1, 1].into_iter().for_each(|it| self.ground.block((landing, direction.turned(it))));
        }
        self.seal();
        for room in 0..self.rooms.len() {
            self.divide(room, dice);
            self.enclose(room, style, dice);
        }
    }

    /// Blocks every portal that the plan doesn't mean. Rooms come first, so that they take the walls
    /// and the landings keep their view.
    fn seal(&mut self) {
        let floors = self.rooms.iter().flat_map(|room| &room.cells);
        let cells = Vec::from_iter(floors.chain(self.ground.heights.keys()).copied());
        for edge in edges(&cells) {
            let Some(to) = self.ground.way(edge) else { continue };
            let is_inside = self.room_of(to).is_some_and(|it| Some(it) == self.room_of(edge.0));
            let is_second_way = self.opens_on(to, edge.0) || self.opens_on(edge.0, to);
            if !is_inside && !is_second_way && !self.links.contains(&edge) {
                self.ground.block(edge);
            }
        }
    }

    /// Whether a platform outside the rooms leads to a cell's room with no barrier in between, so that
    /// any line from it into that room may stay open.
    fn opens_on(&self, outside: Hex, cell: Hex) -> bool {
        let Some(room) = self.room_of(cell) else { return false };
        match self.passages.iter().find(|it| it.landing == outside || it.plates.contains(&outside))
        {
            Some(passage) if passage.barrier.is_some() => passage.room == room,
            Some(_) => self.rooms[room].landings.contains(&outside),
            None => room == 0 && self.approach.contains(&outside),
        }
    }

    /// Walls in a well, or stands a screen on the floor: something to hide behind, and to go round.
    fn divide(&mut self, room: usize, dice: &mut Dice) {
        let cells = &self.rooms[room].cells;
        let beyond = |(cell, direction): &Edge| cell.step(*direction, 1);
        let sides = |well: Hex| edges(cells).into_iter().filter(move |it| beyond(it) == well);
        let gaps = edges(cells).into_iter().map(|it| beyond(&it)).filter(|it| !cells.contains(it));
        let walls = match dice.pick(gaps.filter(|it| sides(*it).count() >= 5)) {
            Some(well) if dice.chance(60) => Vec::from_iter(sides(well)),
            _ => {
                let screens = edges(cells).into_iter().filter(|it| cells.contains(&beyond(it)));
                let is_roomy = |cell| self.ground.steps(cell).count() > 2;
                Vec::from_iter(
                    dice.pick(screens.filter(|it| is_roomy(it.0) && is_roomy(beyond(it)))),
                )
            }
        };
        walls.into_iter().for_each(|edge| self.ground.block(edge));
    }

    /// Gives the rim a back wall, on the side away from the landings, and a parapet elsewhere.
    fn enclose(&mut self, room: usize, style: Style, dice: &mut Dice) {
        let room = &self.rooms[room];
        let has_back = dice.chance(style.back_walls);
        for edge in edges(&room.cells) {
            let beyond = edge.0.step(edge.1, 1);
            let is_outward = beyond.distance(room.centre) > edge.0.distance(room.centre);
            if !is_outward || self.ground.facing(edge).is_some() || self.ground.is_walled(edge) {
                continue;
            }
            let hides_from = |landing: &Hex| {
                let toward = (landing.centre() - room.centre.centre()).normalize();
                toward.dot((beyond.centre() - room.centre.centre()).normalize()) > 0.45
            };
            if has_back && !room.landings.iter().any(hides_from) {
                self.ground.block(edge);
            } else if let Some(height) = style.parapet {
                self.ground.walls.insert(edge, height);
            }
        }
    }
}

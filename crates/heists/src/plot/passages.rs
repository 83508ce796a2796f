//! Places the landings, and all else that is outside the rooms.

use sixfold_core::{Direction, Hex};

use super::rooms::{SPACING, STOREY};
use super::{Barrier, Brief, Passage, Plot, shape};
use crate::dice::Dice;
use crate::ground::Edge;

/// A landing is this far above its rooms, so that a player sees over their cover.
const OVERLOOK: f32 = 2.0 * STOREY;

/// A landing's other edges that are clear of a doorway and of the walls on either side of it.
fn behind((landing, doorway): Edge) -> [Edge; 3] {
    [2, 3, 4].map(|sixths| (landing, doorway.turned(sixths)))
}

impl Plot {
    /// Joins each room to its parent, and then to its other neighbours, which makes the loops.
    pub(super) fn join_rooms(
        &mut self,
        parents: &[usize],
        brief: &Brief,
        dice: &mut Dice,
    ) -> Option<()> {
        let open = |dice: &mut Dice| dice.chance(brief.beams).then_some(Barrier::Beam);
        for (child, &parent) in (1..).zip(parents) {
            let ward = self.rooms[parent].ward;
            let barrier = match self.rooms[child].ward == ward {
                true => open(dice),
                false => Some(Barrier::Door(brief.wards[ward].1)),
            };
            self.join(parent, child, barrier, dice)?;
        }
        for (later, &parent) in (1..).zip(parents) {
            for earlier in (0..later).filter(|it| *it != parent) {
                let (from, to) = (&self.rooms[later], &self.rooms[earlier]);
                if from.centre.distance(to.centre) == SPACING {
                    let barrier =
                        if from.ward == to.ward { open(dice) } else { Some(Barrier::Bolt) };
                    self.join(later, earlier, barrier, dice)?;
                }
            }
        }
        Some(())
    }

    fn join(
        &mut self,
        from: usize,
        to: usize,
        barrier: Option<Barrier>,
        dice: &mut Dice,
    ) -> Option<()> {
        // A short cut's lever must be well out of reach from every room but its own.
        let is_apart = |(landing, _): &Edge| {
            landing.neighbours().iter().all(|it| self.room_of(*it).is_none_or(|room| room == from))
        };
        let doorways = self.edges_facing(to).into_iter();
        let doorways = doorways.filter(|it| barrier != Some(Barrier::Bolt) || is_apart(it));
        let pairs = doorways.flat_map(|doorway| behind(doorway).map(|back| (doorway, back)));
        let pairs = pairs.filter(|(_, back)| self.faces(*back, from));
        let (doorway, back) = dice
            .best(pairs, |&(doorway, back)| self.merit(doorway, to).min(self.merit(back, from)))?;
        self.add_landing(&[back, doorway]);
        let landing = doorway.0;
        self.passages.push(Passage { landing, room: from, doorway, barrier, plates: Vec::new() });
        Some(())
    }

    /// Adds the way in, and the last door with the platform behind it.
    pub(super) fn add_ends(&mut self, brief: &Brief, dice: &mut Dice) -> Option<()> {
        // A new game faces north, so that is where the building lies from the street.
        let north = [Direction::NW, Direction::N, Direction::NE];
        let entrance =
            self.outer_landing(0, if brief.has_street { &north } else { &Direction::ALL }, dice)?;
        self.rooms[0].landings.rotate_right(1);
        self.approach.push(entrance.0);
        if brief.has_street {
            let (_, kerb) =
                self.add_outpost(&[(entrance.0, Direction::S)], 1, STOREY / 2.0, dice)?;
            self.approach.push(kerb);
        }

        let (room, lock) = (self.rooms.len() - 1, brief.wards.last()?.1);
        let back = self.outer_landing(room, &Direction::ALL, dice)?;
        let (doorway, end) = self.add_outpost(&behind(back), 2, STOREY / 2.0, dice)?;
        let (landing, barrier) = (back.0, Some(Barrier::Door(lock)));
        self.passages.push(Passage { landing, room, doorway, barrier, plates: Vec::new() });
        self.end = end;
        Some(())
    }

    /// Each plate has a platform to itself, so that whoever stands on it can't reach the door.
    pub(super) fn add_plates(&mut self, dice: &mut Dice) -> Option<()> {
        for index in 0..self.passages.len() {
            let Passage { barrier: Some(Barrier::Door(lock)), doorway, .. } = self.passages[index]
            else {
                continue;
            };
            for _ in 0..lock.plates() {
                let mut add = |cells| self.add_outpost(&behind(doorway), cells, 0.0, dice);
                let (_, plate) = add(1).or_else(|| add(2))?;
                self.passages[index].plates.push(plate);
            }
        }
        Some(())
    }

    /// A landing of one room, on a side that is away from the others. Returns its edge to the room,
    /// which is one of those `ways`.
    fn outer_landing(&mut self, room: usize, ways: &[Direction], dice: &mut Dice) -> Option<Edge> {
        let is_outer = |(cell, way): &Edge| {
            let mut others = self.rooms.iter().enumerate().filter(|(index, _)| *index != room);
            ways.contains(way) && others.all(|(_, it)| it.centre.distance(*cell) >= SPACING)
        };
        let edges = self.edges_facing(room).into_iter().filter(is_outer);
        let edge = dice.best(edges, |it| self.merit(*it, room))?;
        self.add_landing(&[edge]);
        Some(edge)
    }

    /// The edges of all cells where a landing could be, from which a portal would lead into a room.
    fn edges_facing(&self, room: usize) -> Vec<Edge> {
        let (centre, reach) = (self.rooms[room].centre, shape::RADIUS as i32 + 2);
        let offsets = (-reach..=reach).flat_map(|q| (-reach..=reach).map(move |r| (q, r)));
        let cells = offsets.map(|(q, r)| Hex::new(centre.q + q, centre.r + r));
        let cells = cells.filter(|it| it.distance(centre) <= reach as u32 && self.is_free(*it));
        let cells = cells.filter(|cell| {
            cell.neighbours().iter().all(|it| !self.ground.has(*it) || self.room_of(*it).is_some())
        });
        let edges = cells.flat_map(|cell| Direction::ALL.map(|direction| (cell, direction)));
        edges.filter(|edge| self.faces(*edge, room)).collect()
    }

    fn faces(&self, edge: Edge, room: usize) -> bool {
        self.ground.facing(edge).is_some_and(|it| self.rooms[room].cells.contains(&it))
    }

    fn is_free(&self, cell: Hex) -> bool {
        !self.ground.has(cell)
            && !self.spanned.contains(&cell)
            && self.rooms.iter().all(|room| room.centre.distance(cell) > shape::RADIUS)
    }

    /// A good landing leads in far from where the room's others do, so that there is a room to cross,
    /// and is two cells from it, where no guard comes close.
    fn merit(&self, edge: Edge, room: usize) -> u32 {
        let (room, Some(port)) = (&self.rooms[room], self.ground.facing(edge)) else { return 0 };
        let ports = self.links.iter().map(|(cell, _)| cell).filter(|it| room.cells.contains(it));
        let apart = ports.map(|it| it.distance(port)).min().unwrap_or(u32::MAX).min(3);
        let is_clear = room.cells.iter().all(|it| it.distance(edge.0) > 1);
        2 * apart + u32::from(is_clear) + u32::from(port.distance(edge.0) == 2)
    }

    /// The edges are all of one cell, and each leads into a room.
    fn add_landing(&mut self, edges: &[Edge]) {
        for &edge in edges {
            let Some(port) = self.ground.facing(edge) else { continue };
            let above = self.ground.height(port) + OVERLOOK;
            self.ground.heights.insert(edge.0, above.max(self.ground.height(edge.0)));
            self.link(edge, port);
            let room = self.room_of(port).map(|room| &mut self.rooms[room]);
            room.into_iter().for_each(|room| room.landings.push(edge.0));
        }
    }

    /// A platform so many cells beyond one of a landing's edges, as far from the rooms as can be.
    fn add_outpost(
        &mut self,
        edges: &[Edge],
        cells: i32,
        rise: f32,
        dice: &mut Dice,
    ) -> Option<(Edge, Hex)> {
        let unused = edges.iter().filter(|edge| !self.links.contains(edge));
        let clear = unused.filter(|(at, to)| (1..=cells).all(|it| self.is_free(at.step(*to, it))));
        let places = clear.map(|&edge| (edge, edge.0.step(edge.1, cells)));
        let places = places.filter(|((landing, _), cell)| {
            cell.neighbours().iter().all(|it| !self.ground.has(*it) || it.distance(*landing) <= 1)
        });
        let clearance = |(_, cell): &(Edge, Hex)| {
            let floors = self.rooms.iter().flat_map(|room| &room.cells);
            floors.map(|it| it.distance(*cell)).min().unwrap_or_default().min(3)
        };
        let (edge, cell) = dice.best(places.filter(|it| clearance(it) > 1), clearance)?;
        self.ground.heights.insert(cell, self.ground.height(edge.0) + rise);
        self.link(edge, cell);
        Some((edge, cell))
    }

    fn link(&mut self, (from, direction): Edge, to: Hex) {
        self.links.extend([(from, direction), (to, direction.opposite())]);
        self.spanned.extend((1..from.distance(to) as i32).map(|it| from.step(direction, it)));
    }
}

//! The floor plan of a wing: rooms, the landings between them, and where the doors are.
//!
//! A room is an island on which guards walk. A *landing* is a single platform above the rooms that
//! it joins, so that no guard can step onto it. Doors stand on the edges of landings.

mod passages;
mod rooms;
mod shape;
mod walls;

use std::collections::BTreeSet;

use sixfold_core::Hex;

use crate::dice::Dice;
use crate::ground::{Edge, Ground};
use crate::recipe::Lock;
use crate::theme::Style;

/// What a wing is to have.
pub(crate) struct Brief {
    /// Each ward's number of rooms, and the lock on the door that leads on from it.
    pub(crate) wards: Vec<(usize, Lock)>,
    /// The share of open doorways that have a beam, in percent.
    pub(crate) beams: u32,
    pub(crate) style: Style,
    /// Whether the level starts here.
    pub(crate) has_street: bool,
}

pub(crate) struct Room {
    pub(crate) cells: Vec<Hex>,
    pub(crate) centre: Hex,
    pub(crate) ward: usize,
    /// The first is the one that the player first comes from.
    pub(crate) landings: Vec<Hex>,
    /// The platform with something to take or to use.
    pub(crate) site: Hex,
}

/// What stands in a doorway.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Barrier {
    Beam,
    /// The door that leads on from a ward.
    Door(Lock),
    /// A short cut back to an earlier ward, which opens only from the later side.
    Bolt,
}

#[derive(Clone)]
pub(crate) struct Passage {
    pub(crate) landing: Hex,
    /// The room from which the landing is first reached.
    pub(crate) room: usize,
    /// The edge that leads on.
    pub(crate) doorway: Edge,
    pub(crate) barrier: Option<Barrier>,
    /// The platforms beside it for the plates of its lock.
    pub(crate) plates: Vec<Hex>,
}

#[derive(Default)]
pub(crate) struct Plot {
    pub(crate) ground: Ground,
    pub(crate) rooms: Vec<Room>,
    /// The doors among them are in the order of their wards.
    pub(crate) passages: Vec<Passage>,
    /// The landing before the first room, and then the street behind it if there is one.
    pub(crate) approach: Vec<Hex>,
    /// The platform behind the last door.
    pub(crate) end: Hex,
    /// The edges by which a portal may leave a room or a landing.
    links: BTreeSet<Edge>,
    /// The empty cells that those portals span.
    spanned: BTreeSet<Hex>,
}

impl Plot {
    /// `None` if chance has left no room for something.
    pub(crate) fn new(brief: &Brief, dice: &mut Dice) -> Option<Self> {
        let mut plot = Self::default();
        let parents = plot.lay_rooms(brief, dice)?;
        plot.join_rooms(&parents, brief, dice)?;
        plot.add_ends(brief, dice)?;
        plot.add_plates(dice)?;
        plot.raise_walls(brief.style, dice);
        plot.choose_sites(dice)?;
        Some(plot)
    }

    fn room_of(&self, cell: Hex) -> Option<usize> {
        self.rooms.iter().position(|room| room.cells.contains(&cell))
    }

    /// A site is as far from the room's landings as can be, so that the guards are on the way to it.
    fn choose_sites(&mut self, dice: &mut Dice) -> Option<()> {
        for room in &mut self.rooms {
            let routes = room.landings.iter().map(|it| self.ground.routes(*it, &room.cells));
            let routes = Vec::from_iter(routes);
            if routes.iter().any(|it| it.len() <= room.cells.len()) {
                return None;
            }
            let depth = |cell: &Hex| {
                let nearest = routes.iter().map(|it| it[cell].len()).min().unwrap_or_default();
                (2 * nearest + routes[0][cell].len()) as u32
            };
            room.site = dice.best(room.cells.iter().copied(), depth)?;
        }
        Some(())
    }
}

//! The floors of rooms.

use sixfold_core::Hex;

use crate::dice::Dice;

/// A room lies within this many cells of its centre.
pub(super) const RADIUS: u32 = 2;

/// Each is the five columns of a hexagon of that radius, from west to east.
const SHAPES: [&str; 12] = [
    "... .##. .#.#. .##. ...", // a ring round a well
    "... .##. .###. .##. ...", // a round hall
    "### #..# #.#.# #..# ###", // a cloister with an island
    "### #..# ##### #..# ###", // a cloister with a causeway
    "... #### #..#. ###. ...", // a long ring
    "... #### ##### .... ...", // a gallery
    "... #### ....# #### ...", // a horseshoe
    "... #### .###. .##. .#.", // a fan
    ".#. #### .#.#. #### .#.", // a star
    "... #### #.#.# #### ...", // a figure of eight
    "... ###. .###. .### ...", // a lozenge
    "##. #.#. .###. .#.# .##", // two rings that touch
];

/// One of the shapes, turned any way, and with a few alcoves.
pub(super) fn floor(centre: Hex, shape: usize, dice: &mut Dice) -> Vec<Hex> {
    let (turns, mirrored) = (dice.count(0..=5), dice.chance(50));
    let columns = (-2..).zip(SHAPES[shape].split(' '));
    let marks = columns.flat_map(|(q, column): (i32, _)| {
        ((-2 - q).max(-2)..).zip(column.chars()).map(move |(r, mark)| ((q, r), mark))
    });
    let mut cells = Vec::from_iter(marks.filter(|(_, mark)| *mark == '#').map(|((q, r), _)| {
        let cell = if mirrored { (r, q) } else { (q, r) };
        let (q, r) = (0..turns).fold(cell, |(q, r), _| (-r, q + r));
        Hex::new(centre.q + q, centre.r + r)
    }));
    let wanted = dice.count(9..=12);
    for _ in cells.len()..wanted {
        let touching = |cell: &Hex| cells.iter().filter(|it| it.distance(*cell) == 1).count();
        let beside = cells.iter().flat_map(|cell| cell.neighbours());
        let alcoves = beside.filter(|it| it.distance(centre) == RADIUS && !cells.contains(it));
        let alcove = dice.pick(alcoves.filter(|it| touching(it) <= 2));
        cells.extend(alcove);
    }
    cells
}

/// Every shape once, in any order.
pub(super) fn deck(dice: &mut Dice) -> Vec<usize> {
    dice.shuffled(0..SHAPES.len())
}

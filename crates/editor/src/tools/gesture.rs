//! What a drag means, as an edit.

use std::collections::BTreeSet;

use sixfold_core::{Heading, Hex, Name, Vec2};

use super::pointer::Pointer;
use super::tool::Tool;
use crate::desk::Desk;
use crate::edit::arranging::{self, Motion};
use crate::edit::placing::{self, Item};
use crate::edit::shaping::{self, Handle};
use crate::edit::{Attempt, Edit};
use crate::thing::{Sort, Thing};

/// What one stroke of the raising brush adds, in metres: as much as a guard can step.
const RISE: f32 = sixfold_core::Floor::MAX_STEP;

#[derive(Clone, Debug)]
pub(crate) enum Gesture {
    /// A box to select with.
    Frame,
    /// Moves the selection, by a point of it that snaps to the grid.
    Move(Vec2),
    Hold(Thing, Handle),
    /// The cells that it has passed, in order.
    Brush(Vec<Hex>),
    /// A wall, or with a name, a gate.
    Barrier(Option<Name>),
    Rail,
    Place(Item, Name),
    /// A wire or a link.
    Join,
}

/// What a gesture would do if it ended now. `dragged` is the pointer, unless it is a click so far.
pub(super) fn edit_of(
    desk: &Desk,
    tool: Tool,
    gesture: &Gesture,
    start: Pointer,
    dragged: Option<Pointer>,
) -> Option<Attempt> {
    let (level, sketch) = (desk.level(), desk.sketch());
    Some(Ok(match (gesture, dragged) {
        (Gesture::Move(held), Some(now)) => {
            let shift = shift(desk, *held, start, now);
            return Some(arranging::moved(level, sketch, &desk.selection, Motion::by(shift)));
        }
        (Gesture::Hold(thing, handle), Some(now)) => {
            let figure = sketch.figure(*thing)?;
            let to = match (handle, thing.sort) {
                (Handle::Heading, _) => figure.foot() + facing(figure.foot(), now).unit(),
                (_, Sort::Wall | Sort::Gate) => now.cornered(),
                _ => now.snapped(),
            };
            shaping::dragged(level, sketch, figure, *handle, to)
        }
        (Gesture::Brush(cells), _) if tool == Tool::Paint && !start.is_shifted => {
            placing::platforms(level, sketch, cells)
        }
        (Gesture::Brush(cells), _) => {
            let cells = BTreeSet::from_iter(cells.iter().copied().map(Some));
            let platforms = sketch.all(Sort::Platform).iter().filter(|it| cells.contains(&it.cell));
            let platforms = platforms.map(|it| it.thing).collect();
            match tool {
                Tool::Paint => arranging::deleted(level, sketch, &platforms),
                _ => arranging::raised(
                    level,
                    sketch,
                    &platforms,
                    if start.is_shifted { -RISE } else { RISE },
                ),
            }
        }
        (Gesture::Barrier(name), now) => {
            let ends = now
                .map(|now| [start.cornered(), now.cornered()])
                .filter(|[a, b]| a.distance(*b) > 0.01);
            placing::barrier(level, sketch.zone, *name, ends.unwrap_or_else(|| start.edge()))
        }
        (Gesture::Rail, Some(now)) if now.snapped() != start.snapped() => {
            let rail = shaping::new_rail(sketch, start.snapped(), now.snapped());
            Edit::adding(level, sketch.zone, Sort::Rail, rail)
        }
        (Gesture::Rail, None) => {
            let rail = desk.only().filter(|it| it.thing.sort == Sort::Rail)?;
            shaping::with_curve(level, sketch, rail, start.snapped())?
        }
        (Gesture::Place(item, name), now) => {
            let heading = now.map_or(Heading::NORTH, |now| facing(start.at, now));
            return Some(placing::item(level, sketch, (*item, *name), start.snapped(), heading));
        }
        _ => return None,
    }))
}

/// How far the selection has been dragged, in steps of the grid or of whole cells.
pub(super) fn shift(desk: &Desk, held: Vec2, start: Pointer, now: Pointer) -> Vec2 {
    match arranging::keep_to_cells(&desk.selection) {
        true => Hex::containing(now.at - start.at).centre(),
        false => now.snap(held + now.at - start.at) - held,
    }
}

/// The way to the pointer, in steps of 15 degrees.
fn facing(from: Vec2, pointer: Pointer) -> Heading {
    let degrees = Heading::of(pointer.at - from).map_or(0.0, Heading::degrees);
    Heading::new(if pointer.is_free { degrees } else { (degrees / 15.0).round() * 15.0 })
}

//! From a press to a release. A drag previews an edit, and the release makes it.

use std::collections::BTreeSet;

use sixfold_core::{Hex, Vec2};

use super::gesture::{Gesture, edit_of, shift};
use super::pointer::Pointer;
use super::tool::Tool;
use crate::desk::Desk;
use crate::edit::shaping::{self, Handle};
use crate::edit::{placing, wiring, zones};
use crate::thing::{Sort, Thing};

/// The tool in the designer's hand, and what they are doing with it.
#[derive(Default)]
pub(crate) struct Hand {
    tool: Tool,
    /// With the pointer at the press.
    pub(crate) gesture: Option<(Gesture, Pointer)>,
    /// Where the pointer was last, once it has gone too far for a click.
    dragged_to: Option<Vec2>,
    /// The first end of a wire or a link. It lasts while the designer goes to another zone.
    pub(crate) loose_end: Option<(Thing, Vec2)>,
}

impl Hand {
    pub(crate) fn tool(&self) -> Tool {
        self.tool
    }

    /// Whatever was begun is given up.
    pub(crate) fn take(&mut self, tool: Tool, desk: &mut Desk) {
        *self = Self { tool, ..Self::default() };
        desk.take_preview();
        desk.notice = None;
    }

    pub(crate) fn press(&mut self, desk: &mut Desk, pointer: Pointer) {
        let name = |desk: &Desk, wanted| placing::name_for(desk.level(), desk.zone(), wanted);
        // The release of the last one may have gone to another window.
        (_, desk.notice) = (desk.take_preview(), None);
        let gesture = match self.tool {
            Tool::Select => Some(grasp(desk, pointer)),
            Tool::Paint | Tool::Raise => Some(Gesture::Brush(Vec::new())),
            Tool::Wall => Some(Gesture::Barrier(None)),
            Tool::Gate => Some(Gesture::Barrier(Some(name(desk, "door")))),
            Tool::Rail => Some(Gesture::Rail),
            Tool::Place(item) => Some(Gesture::Place(item, name(desk, item.title()))),
            Tool::Patrol => return patrol(desk, pointer),
            Tool::Wire | Tool::Link => self.join(desk, pointer).then_some(Gesture::Join),
        };
        (self.gesture, self.dragged_to) = (gesture.map(|it| (it, pointer)), None);
        self.drag(desk, pointer);
    }

    /// Notes where the pointer has come to.
    pub(crate) fn stroke(&mut self, pointer: Pointer) {
        let Some((gesture, start)) = &mut self.gesture else { return };
        if let Gesture::Brush(cells) = gesture {
            let mut passed = BTreeSet::from_iter(cells.iter().copied());
            let stroke = pointer.cells_since(self.dragged_to.unwrap_or(start.at));
            cells.extend(stroke.filter(|cell| passed.insert(*cell)));
        }
        if self.dragged_to.is_some() || pointer.at.distance(start.at) > pointer.reach / 2.0 {
            self.dragged_to = Some(pointer.at);
        }
    }

    /// The same, and shows what would come of it.
    pub(crate) fn drag(&mut self, desk: &mut Desk, pointer: Pointer) {
        self.stroke(pointer);
        // A crowd has no preview, which would be too slow to make.
        if !desk.has_crowd() || self.shift(desk, pointer).is_none() {
            self.preview(desk, pointer);
        }
    }

    /// How far the selection has been dragged, if that is what is being done.
    pub(crate) fn shift(&self, desk: &Desk, pointer: Pointer) -> Option<Vec2> {
        let Some((Gesture::Move(held), start)) = self.gesture else { return None };
        Some(shift(desk, held, start, pointer))
    }

    fn preview(&self, desk: &mut Desk, pointer: Pointer) {
        let Some((gesture, start)) = &self.gesture else { return };
        if let Some(attempt) =
            edit_of(desk, self.tool, gesture, *start, self.dragged_to.map(|_| pointer))
        {
            desk.preview(attempt);
        }
    }

    pub(crate) fn release(&mut self, desk: &mut Desk, pointer: Pointer) {
        self.stroke(pointer);
        self.preview(desk, pointer);
        let Some((gesture, start)) = self.gesture.take() else { return };
        match (gesture, self.dragged_to.is_some()) {
            (Gesture::Frame, true) => select_within(desk, start, pointer.at),
            (Gesture::Frame | Gesture::Move(_), false) => select_at(desk, start),
            (Gesture::Hold(_, Handle::Point(index)), false) => desk.point = Some(index),
            (Gesture::Join, true) => drop(self.join(desk, pointer)),
            _ => {}
        }
        if let Some(edit) = desk.take_preview() {
            desk.commit(Ok(edit));
        }
    }

    /// Takes one end of a wire or a link, and returns whether that was the first.
    fn join(&mut self, desk: &mut Desk, pointer: Pointer) -> bool {
        let picked = match self.tool {
            Tool::Link => desk.sketch().platform(pointer.cell()),
            _ => desk.sketch().pick(pointer.at, 1.5 * pointer.reach),
        };
        let end = picked.map(|it| (it.thing, pointer.at));
        let Some(ends) = self.loose_end.take().zip(end).map(<[_; 2]>::from) else {
            self.loose_end = end;
            return end.is_some();
        };
        desk.commit(match self.tool {
            Tool::Link => zones::linked(desk.level(), ends.map(|(thing, at)| (thing.zone, at))),
            _ => wiring::wired(desk.level(), &desk.sketch().kinds, ends.map(|(thing, _)| thing)),
        });
        false
    }
}

/// What a press with the selecting tool takes hold of.
fn grasp(desk: &mut Desk, pointer: Pointer) -> Gesture {
    let away = |(_, at): &(Handle, Vec2)| at.distance(pointer.at);
    if let Some(figure) = desk.only().filter(|_| !pointer.is_shifted)
        && let Some(nearest) =
            shaping::handles(figure).into_iter().min_by(|a, b| away(a).total_cmp(&away(b)))
        && away(&nearest) <= pointer.reach.min(figure.foot().distance(pointer.at))
    {
        return Gesture::Hold(figure.thing, nearest.0);
    }
    let picked = desk.sketch().pick(pointer.at, pointer.reach).filter(|_| !pointer.is_shifted);
    let Some((thing, first, has_round)) =
        picked.map(|it| (it.thing, it.points[0], it.points.len() > 1))
    else {
        return Gesture::Frame;
    };
    if !desk.selection.contains(&thing) {
        // A floor without gaps would otherwise leave nowhere to begin a box.
        if thing.sort == Sort::Platform {
            return Gesture::Frame;
        }
        desk.select([thing]);
    }
    // A guard leaves its round where it is, unless it is held by that.
    let is_guard =
        thing.sort == Sort::Guard && has_round && first.distance(pointer.at) <= pointer.reach;
    if is_guard && desk.only().is_some() {
        Gesture::Hold(thing, Handle::Point(0))
    } else {
        Gesture::Move(first)
    }
}

fn select_at(desk: &mut Desk, pointer: Pointer) {
    let picked =
        BTreeSet::from_iter(desk.sketch().pick(pointer.at, pointer.reach).map(|it| it.thing));
    desk.select(if pointer.is_shifted { &desk.selection ^ &picked } else { picked });
}

/// A platform must lie in the box with nearly all of its top.
fn select_within(desk: &mut Desk, start: Pointer, end: Vec2) {
    let (low, high) = (start.at.min(end), start.at.max(end));
    let within = desk.sketch().figures().filter(|it| {
        let margin = if it.thing.sort == Sort::Platform { 0.8 * Hex::APOTHEM } else { 0.0 };
        it.foot().cmpge(low + margin).all() && it.foot().cmple(high - margin).all()
    });
    let kept = desk.selection.iter().copied().filter(|_| start.is_shifted);
    desk.select(Vec::from_iter(within.map(|it| it.thing).chain(kept)));
}

/// A click on a guard chooses it, and one elsewhere adds a stop to its round.
fn patrol(desk: &mut Desk, pointer: Pointer) {
    let (level, sketch) = (desk.level(), desk.sketch());
    let guards = sketch.all(Sort::Guard).iter();
    if let Some(guard) = guards.rev().find(|it| it.foot().distance(pointer.at) <= pointer.reach) {
        return desk.select([guard.thing]);
    }
    desk.commit(match desk.only().filter(|it| it.thing.sort == Sort::Guard) {
        None => Err("Click a guard first.".to_owned()),
        Some(_) if !sketch.has(pointer.cell()) => {
            Err("A guard can't walk where there is no platform.".to_owned())
        }
        Some(guard) => Ok(shaping::with_stop(level, guard, pointer.snapped())),
    });
}

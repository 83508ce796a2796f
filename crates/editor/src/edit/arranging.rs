//! Moves, turns, raises and deletes whole things.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};
use sixfold_core::{Heading, Hex, Vec2, Vec3, Vec3Swizzles, lift};

use super::{Attempt, Edit};
use crate::sketch::{Detail, Figure, Sketch, slots};
use crate::thing::{Sort, Thing};
use crate::values::{add_to, cell, items, name, number, real, set_key, set_number, set_point};

/// A turn clockwise about a point, and then a shift.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Motion {
    pub(crate) pivot: Vec2,
    pub(crate) sixths: i32,
    pub(crate) shift: Vec2,
}

impl Motion {
    pub(crate) fn by(shift: Vec2) -> Self {
        Self { shift, ..Self::default() }
    }

    fn degrees(self) -> f32 {
        self.sixths as f32 * 60.0
    }

    fn point(self, point: Vec2) -> Vec2 {
        let turn = Heading::new(self.degrees()).unit().perp();
        let turned = self.pivot + turn.rotate(point - self.pivot);
        (if self.sixths == 0 { point } else { turned }) + self.shift
    }

    fn cell(self, cell: Hex) -> Hex {
        Hex::containing(self.point(cell.centre()))
    }
}

/// Whether some things can move only by whole cells.
pub(crate) fn keep_to_cells(things: &BTreeSet<Thing>) -> bool {
    things.iter().any(|it| matches!(it.sort, Sort::Platform | Sort::Bridge))
}

/// Some things, and whatever stands on the platforms among them.
pub(super) fn with_riders<'a>(sketch: &'a Sketch, things: &BTreeSet<Thing>) -> Vec<&'a Figure> {
    let chosen = things.iter().filter_map(|thing| sketch.figure(*thing));
    let cells = cells_of(chosen.clone());
    let rides = |it: &Figure| match (it.thing.sort, it.cell) {
        (Sort::Platform, _) | (Sort::Wall | Sort::Gate, None) => false,
        (_, Some(cell)) => cells.contains(&cell),
        (_, None) => it.points.iter().all(|point| cells.contains(&Hex::containing(*point))),
    };
    if cells.is_empty() {
        return chosen.collect();
    }
    sketch.figures().filter(|it| things.contains(&it.thing) || rides(it)).collect()
}

pub(super) fn cells_of<'a>(figures: impl Iterator<Item = &'a Figure>) -> BTreeSet<Hex> {
    figures.filter(|it| it.thing.sort == Sort::Platform).filter_map(|it| it.cell).collect()
}

/// Each stays as high above the ground as it was, and is placed from the platform that it comes to.
pub(crate) fn moved(
    level: &Value,
    sketch: &Sketch,
    things: &BTreeSet<Thing>,
    motion: Motion,
) -> Attempt {
    let (figures, floor) = (with_riders(sketch, things), &sketch.ground.floor);
    let cells = cells_of(figures.iter().copied());
    let arrivals = BTreeMap::from_iter(cells.iter().map(|from| (motion.cell(*from), *from)));
    if let Some(taken) = arrivals.keys().find(|to| sketch.has(**to) && !cells.contains(to)) {
        return Err(format!("There is a platform at {taken} already."));
    }
    // The middle of the top of a platform, once they have all moved.
    let top = |cell: Hex| {
        let was = arrivals.get(&cell).or(Some(&cell).filter(|it| !cells.contains(it)))?;
        Some(lift(cell.centre(), floor.height(*was)?))
    };
    let mut edit = Edit::default();
    for figure in figures {
        let mut value = figure.thing.of(level).clone();
        match (&figure.detail, figure.cell) {
            (Detail::Platform { .. }, Some(at)) => value["at"] = json!(motion.cell(at)),
            (Detail::Bridge { direction, .. }, Some(from)) => {
                value["from"] = json!(motion.cell(from));
                if motion.sixths != 0 {
                    value["direction"] = json!(direction.turned(motion.sixths));
                }
            }
            (_, Some(anchor)) if cells.contains(&anchor) => {
                let origin = top(motion.cell(anchor)).unwrap_or_default();
                place(figure, &mut value, motion, origin, 0.0);
            }
            (_, anchor) => {
                let (from, to) =
                    (Hex::containing(figure.foot()), Hex::containing(motion.point(figure.foot())));
                let rise = top(to).zip(floor.height(from)).map_or(0.0, |(to, from)| to.y - from);
                let origin = top(to).filter(|_| anchor.is_some() && from != to);
                origin.inspect(|_| value["on"] = json!(to));
                place(figure, &mut value, motion, origin.unwrap_or(figure.origin), rise);
            }
        }
        edit.set.insert(figure.thing, value);
    }
    Ok(edit)
}

/// Writes a thing's points and headings after a motion and a rise, as measured from `origin`.
pub(super) fn place(figure: &Figure, value: &mut Value, motion: Motion, origin: Vec3, rise: f32) {
    let (sort, rise) = (figure.thing.sort, rise + figure.origin.y - origin.y);
    for (slot, point) in slots(sort, value).iter().zip(&figure.points) {
        if let Some(slot) = value.pointer_mut(slot) {
            set_point(slot, motion.point(*point) - origin.xz(), rise);
        }
    }
    value.get_mut("base").into_iter().for_each(|base| add_to(base, rise));
    if motion.sixths != 0 && matches!(sort, Sort::Guard | Sort::Object) {
        let turned = |heading: f32| (heading + motion.degrees()).rem_euclid(360.0);
        set_number(&mut value["heading"], turned(figure.heading.degrees()));
        let stops = value.get_mut("patrol").and_then(Value::as_array_mut).into_iter().flatten();
        for heading in stops.filter_map(|stop| stop.get_mut("heading")) {
            real(heading).inspect(|old| set_number(heading, turned(*old)));
        }
    }
}

/// Raises things by so many metres, and with a platform, what stands on it.
pub(crate) fn raised(level: &Value, sketch: &Sketch, things: &BTreeSet<Thing>, by: f32) -> Edit {
    let (figures, mut edit) = (with_riders(sketch, things), Edit::default());
    let cells = cells_of(figures.iter().copied());
    for figure in figures {
        let mut value = figure.thing.of(level).clone();
        match figure.detail {
            Detail::Platform { height } => {
                set_key(&mut value, "height", Some(number(height + by)).filter(|it| it != 0));
            }
            _ if figure.cell.is_some_and(|anchor| cells.contains(&anchor)) => {}
            _ => place(figure, &mut value, Motion::default(), figure.origin, by),
        }
        edit.set.insert(figure.thing, value);
    }
    edit
}

/// With a platform goes what stands on it, and each bridge that leads to it.
pub(crate) fn deleted(level: &Value, sketch: &Sketch, things: &BTreeSet<Thing>) -> Edit {
    let (figures, mut edit) = (with_riders(sketch, things), Edit::default());
    let cells = cells_of(figures.iter().copied());
    edit.removed.extend(figures.iter().map(|it| it.thing).chain(things.iter().copied()));
    edit.removed.extend(bridges(level, |to| {
        name(&to["zone"]) == Some(sketch.name)
            && cell(&to["platform"]).is_some_and(|it| cells.contains(&it))
    }));
    edit
}

/// The bridges of all zones whose `to` passes a test.
pub(super) fn bridges(level: &Value, leads: impl Fn(&Value) -> bool) -> Vec<Thing> {
    let all =
        (0..items(&level["zones"]).len()).flat_map(|zone| Thing::all(level, zone, Sort::Bridge));
    all.filter(|(_, bridge)| leads(&bridge["to"])).map(|(thing, _)| thing).collect()
}

//! Changes one thing by its handles.

use serde_json::{Value, json};
use sixfold_core::{Heading, Vec2, Vec3Swizzles};

use super::Edit;
use crate::sketch::{Detail, Figure, Sketch, slots};
use crate::thing::Sort;
use crate::values::{flat, items, point, raised, real, set_number, set_point};

/// How far ahead of a thing the handle is that turns it, in metres.
pub(crate) const DIAL: f32 = 0.8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Handle {
    /// One of its points.
    Point(usize),
    /// A stop that is yet to be made, at this place in the patrol.
    NewStop(usize),
    Heading,
}

/// Each with its place.
pub(crate) fn handles(figure: &Figure) -> Vec<(Handle, Vec2)> {
    let (points, mut handles) = (&figure.points, Vec::new());
    if points.len() > 1 {
        handles.extend(points.iter().enumerate().map(|(index, at)| (Handle::Point(index), *at)));
    }
    if matches!(figure.thing.sort, Sort::Guard | Sort::Object) {
        handles.push((Handle::Heading, points[0] + figure.heading.unit() * DIAL));
    }
    if let Detail::Guard { stops: stops @ 2.., .. } = figure.detail {
        let between = |at: usize| points[at].midpoint(points[at % stops + 1]);
        handles.extend((1..=stops).map(|at| (Handle::NewStop(at), between(at))));
    }
    handles
}

/// With a handle at another place. Points that lie on each other move together, so a loop stays
/// closed, and the end of a rail's curve takes its handles along.
pub(crate) fn dragged(
    level: &Value,
    sketch: &Sketch,
    figure: &Figure,
    handle: Handle,
    to: Vec2,
) -> Edit {
    let (mut value, origin) = (figure.thing.of(level).clone(), figure.origin.xz());
    match handle {
        Handle::Heading => {
            let heading = Heading::of(to - figure.points[0]).unwrap_or(figure.heading);
            set_number(&mut value["heading"], heading.degrees().round().rem_euclid(360.0));
        }
        Handle::NewStop(index) => {
            value["patrol"]
                .as_array_mut()
                .into_iter()
                .for_each(|it| it.insert(index, flat(to - origin)));
        }
        Handle::Point(held) => {
            let (from, floor) = (figure.points[held], &sketch.ground.floor);
            let is_end = figure.thing.sort == Sort::Rail && held % 3 == 0;
            let heights = floor.height_at(to).zip(floor.height_at(from)).filter(|_| is_end);
            let rise = heights.map_or(0.0, |(to, from)| to - from);
            for (index, slot) in slots(figure.thing.sort, &value).iter().enumerate() {
                let leader = if is_end { (index + 1) / 3 * 3 } else { index };
                let follows = figure.points.get(leader) == Some(&from)
                    && (is_end || index == held || figure.thing.sort == Sort::Guard);
                if let Some(slot) = value.pointer_mut(slot).filter(|_| follows) {
                    set_point(slot, figure.points[index] - from + to - origin, rise);
                }
            }
        }
    }
    Edit::setting(figure.thing, value)
}

/// Without a stop of its patrol or a curve of its rail, if that is what the point is.
pub(crate) fn without_point(level: &Value, figure: &Figure, index: usize) -> Option<Edit> {
    let (mut value, last) = (figure.thing.of(level).clone(), figure.points.len() - 1);
    let (list, range) = match figure.detail {
        Detail::Guard { stops, .. } if (1..=stops).contains(&index) => ("patrol", index - 1..index),
        _ if figure.thing.sort == Sort::Rail && index.is_multiple_of(3) && last >= 6 => {
            let first = index.saturating_sub(1).min(last - 2);
            ("points", first..first + 3)
        }
        _ => return None,
    };
    value[list].as_array_mut()?.drain(range);
    Some(Edit::setting(figure.thing, value))
}

/// A guard with one more stop. The first one makes a round between there and where it stands.
pub(crate) fn with_stop(level: &Value, guard: &Figure, at: Vec2) -> Edit {
    let mut value = guard.thing.of(level).clone();
    let mut stops = items(&value["patrol"]).to_vec();
    if stops.is_empty() {
        stops.push(value["position"].clone());
    }
    stops.push(flat(at - guard.origin.xz()));
    value["patrol"] = stops.into();
    Edit::setting(guard.thing, value)
}

/// A straight rail from the ground at one place to the ground at another.
pub(crate) fn new_rail(sketch: &Sketch, from: Vec2, to: Vec2) -> Value {
    let [low, high] = [from, to].map(|it| sketch.ground.height(it));
    let along = |share: f32| raised(from.lerp(to, share), low + (high - low) * share);
    json!({ "points": ([0.0, 1.0 / 3.0, 2.0 / 3.0, 1.0].map(along)) })
}

/// A rail with one more curve, which leaves its tail smoothly.
pub(crate) fn with_curve(level: &Value, sketch: &Sketch, rail: &Figure, to: Vec2) -> Option<Edit> {
    let mut value = rail.thing.of(level).clone();
    let [.., handle, tail] = items(&value["points"]) else { return None };
    let (from, y, end) = (point(tail)?, real(&tail[1])?, to - rail.origin.xz());
    let onward = (from - point(handle)?).normalize_or_zero() * from.distance(end) / 3.0;
    let end_y = sketch.ground.floor.height_at(to).map_or(y, |it| it - rail.origin.y);
    let curve =
        [raised(from + onward, y), raised(end.midpoint(from + onward), end_y), raised(end, end_y)];
    value["points"].as_array_mut()?.extend(curve);
    Some(Edit::setting(rail.thing, value))
}

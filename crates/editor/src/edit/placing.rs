//! Makes new things.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use sixfold_core::{Heading, Hex, Name, Vec2};

use super::{Attempt, Edit};
use crate::namer::Namer;
use crate::referent::Referent;
use crate::sketch::Sketch;
use crate::thing::Sort;
use crate::values::{flat, number, raised};

const CARD: &str = "card";

/// What the palette offers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Item {
    Guard,
    Camera,
    Critter,
    /// An object that sets a variable of its own when it is taken.
    Card,
    Object(Name),
}

impl Item {
    pub(crate) fn all(sketch: &Sketch) -> impl Iterator<Item = Self> {
        let kinds = sketch.kinds.iter().map(|kind| kind.name).filter(|name| *name != CARD);
        [Self::Guard, Self::Camera, Self::Critter, Self::Card]
            .into_iter()
            .chain(kinds.map(Self::Object))
    }

    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Guard => "guard",
            Self::Camera => "camera",
            Self::Critter => "critter",
            Self::Card => CARD,
            Self::Object(kind) => kind.as_str(),
        }
    }
}

/// No two things of a zone get one name, and no two objects of a level, since one may travel.
pub(super) fn taken_names(level: &Value, zone: usize) -> BTreeSet<Name> {
    let zones = 0..Referent::Zone.names(level, zone).len();
    let objects = zones.flat_map(|zone| Referent::Thing(Sort::Object).names(level, zone));
    let own = Sort::ALL.into_iter().filter(|sort| *sort != Sort::Object);
    own.flat_map(|sort| Referent::Thing(sort).names(level, zone)).chain(objects).collect()
}

/// The name for a new thing. A new variable can have it too.
pub(crate) fn name_for(level: &Value, zone: usize, wanted: &str) -> Name {
    let taken = taken_names(level, zone).into_iter().chain(Referent::Variable.names(level, zone));
    Namer::avoiding(taken).name(wanted)
}

/// Platforms on the cells that have none, each as high as the one before.
pub(crate) fn platforms(level: &Value, sketch: &Sketch, cells: &[Hex]) -> Edit {
    let (floor, mut edit) = (&sketch.ground.floor, Edit::default());
    let beside =
        cells.first().and_then(|it| it.neighbours().into_iter().find_map(|it| floor.height(it)));
    let mut height = beside.unwrap_or(0.0);
    for at in cells {
        match floor.height(*at) {
            Some(there) => height = there,
            None if height == 0.0 => {
                edit.add(level, sketch.zone, Sort::Platform, json!({ "at": at }))
            }
            None => edit.add(
                level,
                sketch.zone,
                Sort::Platform,
                json!({ "at": at, "height": number(height) }),
            ),
        }
    }
    edit
}

/// A wall, or with a name, a gate.
pub(crate) fn barrier(
    level: &Value,
    zone: usize,
    name: Option<Name>,
    [from, to]: [Vec2; 2],
) -> Edit {
    let (from, to) = (flat(from), flat(to));
    match name {
        Some(name) => {
            Edit::adding(level, zone, Sort::Gate, json!({ "name": name, "from": from, "to": to }))
        }
        None => Edit::adding(level, zone, Sort::Wall, json!({ "from": from, "to": to })),
    }
}

/// An object is placed from its platform, so that it stays on it.
pub(crate) fn item(
    level: &Value,
    sketch: &Sketch,
    (item, name): (Item, Name),
    at: Vec2,
    heading: Heading,
) -> Attempt {
    let (cell, mut edit) = (Hex::containing(at), Edit::default());
    if !sketch.has(cell) && item != Item::Camera {
        return Err(format!("There is no platform here for the {} to stand on.", item.title()));
    }
    let offset = raised(at - cell.centre(), 0.0);
    let (sort, mut value) = match item {
        Item::Guard => (Sort::Guard, json!({ "name": name, "position": flat(at) })),
        Item::Camera => {
            (Sort::Guard, json!({ "name": name, "role": "camera", "position": flat(at) }))
        }
        Item::Critter => (Sort::Critter, json!({ "name": name, "position": flat(at) })),
        Item::Card | Item::Object(_) => (
            Sort::Object,
            json!({ "name": name, "kind": item.title(), "on": cell, "position": offset }),
        ),
    };
    let degrees = heading.degrees().round().rem_euclid(360.0);
    if degrees != 0.0 && sort != Sort::Critter {
        value["heading"] = number(degrees);
    }
    if item == Item::Card {
        let effects = json!([{ "set": { name.as_str(): true } }, "remove"]);
        value["actions"] =
            json!([{ "name": "take", "users": "player", "sound": "pick_up", "effects": effects }]);
        edit.put(level, "/variables", Some(name.as_str()), json!(false));
        if !Referent::Kind.names(level, sketch.zone).contains(&Name::new(CARD)) {
            edit.put(level, "/kinds", None, card());
        }
    }
    edit.add(level, sketch.zone, sort, value);
    Ok(edit)
}

fn card() -> Value {
    json!({
        "name": CARD,
        "shape": [{ "form": "block", "at": [0, 1, 0], "size": [0.2, 0.13, 0.01], "colour": "#7fe0ff", "glow": 0.8 }],
        "idle": [{ "wave": "spin", "seconds": 4, "turn": [0, 360, 0] }],
    })
}

//! What the keys of a level name. The schema knows them only as text.

use serde_json::Value;
use sixfold_core::Name;

use crate::thing::{Sort, Thing};
use crate::values::{items, name};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Referent {
    Zone,
    Variable,
    Kind,
    Sound,
    /// One of a zone's things: by its name, or a platform also by its cell.
    Thing(Sort),
}

const PLATFORM: Referent = Referent::Thing(Sort::Platform);
const GATE: Referent = Referent::Thing(Sort::Gate);
const OBJECT: Referent = Referent::Thing(Sort::Object);
const GUARD: Referent = Referent::Thing(Sort::Guard);
const CRITTER: Referent = Referent::Thing(Sort::Critter);

impl Referent {
    /// What a key of one of the schema's tables may name, the likeliest first. Of a list, its items
    /// do the naming, and of a table, its keys.
    pub(crate) fn of(table: &str, key: &str) -> &'static [Self] {
        match (table, key) {
            ("Location" | "Target", "zone") => &[Self::Zone],
            ("Location" | "Target", "platform") | ("BridgeSpec", "from") => &[PLATFORM],
            (_, "on") if table != "Advertise" => &[PLATFORM],
            ("", "timeless") | ("Condition", "variable") => &[Self::Variable],
            ("Effect", "set" | "add" | "multiply") => &[Self::Variable],
            ("Object" | "Spawn", "kind") => &[Self::Kind],
            ("Zone", "ambience") | ("Effect" | "Action", "sound" | "music") => &[Self::Sound],
            ("Object", "target") | ("GateChange", "name") => &[GATE],
            ("Condition" | "Unless", "gate") => &[GATE],
            ("Advertise", "object") | ("AsObject", "name") => &[OBJECT],
            ("Condition", "pressed" | "object" | "holding") => &[OBJECT],
            ("Orders", "name") | ("Condition", "guard" | "seen_by") => &[GUARD],
            ("Condition", "near") => &[OBJECT, GATE, GUARD, CRITTER],
            ("Condition", "what") => &[OBJECT, GATE],
            ("Condition", "by") => &[GUARD, CRITTER, OBJECT],
            _ => &[],
        }
    }

    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Zone => "zone",
            Self::Variable => "variable",
            Self::Kind => "kind",
            Self::Sound => "sound",
            Self::Thing(sort) => sort.noun(),
        }
    }

    /// The names that the level itself gives to these, as seen from a zone.
    pub(crate) fn names(self, level: &Value, zone: usize) -> Vec<Name> {
        let named = |key| items(&level[key]).iter().filter_map(|it| name(&it["name"])).collect();
        let keys = |key| {
            let table = level[key].as_object().into_iter().flatten();
            table.map(|(key, _)| Name::new(key)).collect()
        };
        match self {
            Self::Zone => named("zones"),
            Self::Kind => named("kinds"),
            Self::Variable => keys("variables"),
            Self::Sound => keys("sounds"),
            Self::Thing(sort) => {
                Thing::all(level, zone, sort).filter_map(|(it, value)| it.name(value)).collect()
            }
        }
    }
}

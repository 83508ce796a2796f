use std::borrow::Cow;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::value::MapAccessDeserializer;
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use crate::{Heading, Vec2, pair};

/// A stop of a patrol. Written as `[x, z]`, or in full.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Waypoint {
    /// Where, as x and z.
    pub at: Vec2,
    /// How many seconds the guard stays.
    pub wait: f32,
    /// The way that it faces meanwhile, instead of the way that it came.
    pub heading: Option<Heading>,
}

impl Waypoint {
    /// Without a wait.
    pub fn new(at: Vec2, heading: Option<Heading>) -> Self {
        Self { at, wait: 0.0, heading }
    }
}

impl From<[f32; 2]> for Waypoint {
    fn from(at: [f32; 2]) -> Self {
        Self::new(at.into(), None)
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Stop {
    /// Where, as x and z.
    at: [f32; 2],
    /// How many seconds the guard stays.
    #[serde(default)]
    wait: f32,
    /// The way that it faces meanwhile, instead of the way that it came.
    #[serde(default)]
    heading: Option<Heading>,
}

impl From<Stop> for Waypoint {
    fn from(Stop { at, wait, heading }: Stop) -> Self {
        Self { at: at.into(), wait, heading }
    }
}

struct EitherForm;

impl<'de> Visitor<'de> for EitherForm {
    type Value = Waypoint;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#"[x, z], or { "at": [x, z], "wait": seconds, "heading": degrees }"#)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Waypoint, A::Error> {
        pair::read::<f32, _>(list, &self).map(Waypoint::from)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Waypoint, A::Error> {
        Stop::deserialize(MapAccessDeserializer::new(map)).map(Waypoint::from)
    }
}

impl<'de> Deserialize<'de> for Waypoint {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_any(EitherForm)
        } else {
            Stop::deserialize(deserializer).map(Self::from)
        }
    }
}

impl JsonSchema for Waypoint {
    fn schema_name() -> Cow<'static, str> {
        "Waypoint".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({ "anyOf": [generator.subschema_for::<[f32; 2]>(), Stop::json_schema(generator)] })
    }
}

//! A level as it is written.

use std::collections::BTreeMap;
use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::IgnoredAny;
use sixfold_agents::{Critter, Guard};
use sixfold_core::{Direction, Hex, Location, Name, Vec2, Wall};
use sixfold_hints::Hint;
use sixfold_rails::Rail;
use sixfold_smart_objects::{Kind, Object};

/// A Sixfold level.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Sixfold level")]
pub(crate) struct LevelFile {
    /// Where an editor finds this schema.
    #[serde(default, rename = "$schema")]
    _schema: Option<String>,
    /// A note for people.
    #[serde(default, rename = "about")]
    _about: Option<String>,
    /// The version of this format, which is 1.
    #[serde(default, rename = "format")]
    _format: Option<u32>,
    /// What saves belong to. By default, the file's name without its extension.
    #[serde(default)]
    pub(crate) id: Option<Name>,
    /// Where a new game begins. By default, the first platform of the first zone.
    #[serde(default)]
    pub(crate) start: Option<Location>,
    /// The level's own sounds: each name's WAV or Ogg Vorbis file, in the level's folder.
    #[serde(default)]
    pub(crate) sounds: BTreeMap<Name, PathBuf>,
    /// The level's own kinds of object.
    #[serde(default)]
    pub(crate) kinds: Vec<Kind>,
    /// The zones.
    pub(crate) zones: Vec<Zone>,
}

/// A named set of platforms, and all that is on them.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Zone {
    /// Its name, unique in the level.
    pub name: Name,
    /// Its platforms.
    pub platforms: Vec<Platform>,
    /// Its sky, stone and light. By default, each zone has the next one.
    #[serde(default)]
    pub(crate) palette: Option<crate::Palette>,
    /// The sound that loops in the background.
    #[serde(default)]
    pub(crate) ambience: Option<Name>,
    /// Its walls.
    #[serde(default)]
    pub(crate) walls: Vec<WallSpec>,
    /// The walls that an action opens or shuts.
    #[serde(default)]
    pub(crate) gates: Vec<GateSpec>,
    /// The bridges that lead from it.
    #[serde(default)]
    pub(crate) bridges: Vec<BridgeSpec>,
    /// Its guards.
    #[serde(default)]
    pub guards: Vec<Guard>,
    /// Its critters.
    #[serde(default)]
    pub critters: Vec<Critter>,
    /// Its objects.
    #[serde(default)]
    pub objects: Vec<Object>,
    /// Its rails.
    #[serde(default)]
    pub rails: Vec<Rail>,
    /// Its hints. Those of one platform play in this order.
    #[serde(default)]
    pub hints: Vec<Hint>,
    /// Data for subsystems that a program has added, under each one's name.
    #[serde(default, rename = "custom")]
    #[schemars(with = "BTreeMap<String, serde_json::Value>", skip_serializing)]
    pub(crate) _custom: BTreeMap<Name, IgnoredAny>,
}

/// A hexagonal platform, 2 m across the flats.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Platform {
    /// Its cell, `[q, r]`.
    pub at: Hex,
    /// The height of its top, in metres.
    #[serde(default)]
    pub height: f32,
    /// A name for the debug layer and the map.
    #[serde(default)]
    pub name: Option<Name>,
}

/// A thin upright wall.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct WallSpec {
    /// One end, `[x, z]`.
    #[schemars(with = "[f32; 2]")]
    pub(crate) from: Vec2,
    /// The other end.
    #[schemars(with = "[f32; 2]")]
    pub(crate) to: Vec2,
    /// Its height above its base.
    #[serde(default = "wall_height")]
    pub(crate) height: f32,
    /// Where it stands. By default, on the highest platform beneath its middle, else at 0.
    #[serde(default)]
    pub(crate) base: Option<f32>,
}

/// A wall that an action opens or shuts.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct GateSpec {
    /// Its name, unique in its zone. By default, "gate 1" and so on.
    #[serde(default)]
    pub(crate) name: Option<Name>,
    /// One end, `[x, z]`.
    #[schemars(with = "[f32; 2]")]
    from: Vec2,
    /// The other end.
    #[schemars(with = "[f32; 2]")]
    to: Vec2,
    /// Its height above its base.
    #[serde(default = "wall_height")]
    height: f32,
    /// Where it stands. By default, on the highest platform beneath its middle, else at 0.
    #[serde(default)]
    base: Option<f32>,
    /// Whether a new game finds it open.
    #[serde(default)]
    pub(crate) open: bool,
}

impl GateSpec {
    pub(crate) fn wall(&self) -> WallSpec {
        WallSpec { from: self.from, to: self.to, height: self.height, base: self.base }
    }
}

/// Ties one edge of a platform to a platform in any zone, one way.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct BridgeSpec {
    /// The platform that it leads from.
    pub(crate) from: Hex,
    /// The edge.
    pub(crate) direction: Direction,
    /// Where it leads.
    pub(crate) to: Location,
}

fn wall_height() -> f32 {
    Wall::HEIGHT
}

//! A level as it is written.

use std::collections::BTreeMap;
use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sixfold_agents::{Critter, Guard, Population};
use sixfold_core::{Anchor, Condition, Direction, Floor, Hex, Location, Name, Vec2, Wall, Whole};
use sixfold_hints::Hint;
use sixfold_rails::Rail;
use sixfold_smart_objects::{Effect, Kind, Object};

use crate::{Marks, Palette, Style};

/// A wall whose middle is this close to a platform counts as above it, so one on an edge does.
const ON_EDGE: f32 = 0.005;

/// A Sixfold level.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Sixfold level")]
#[non_exhaustive]
pub struct LevelFile {
    /// Where an editor finds this schema.
    #[serde(default, rename = "$schema")]
    pub schema: Option<String>,
    /// A note for people.
    #[serde(default)]
    pub about: Option<String>,
    /// The version of this format, which is 1.
    #[serde(default)]
    pub format: Option<u32>,
    /// What saves belong to. By default, the file's name without its extension.
    #[serde(default)]
    pub id: Option<Name>,
    /// Where a new game begins. By default, the first platform of the first zone.
    #[serde(default)]
    pub start: Option<Location>,
    /// The level that follows this one: its file's path from this level's folder.
    #[serde(default)]
    pub next: Option<PathBuf>,
    /// The scores that earn its marks.
    #[serde(default)]
    pub marks: Marks,
    /// The level's own sounds: each name's WAV, Ogg Vorbis, MP3 or FLAC file, in the level's folder.
    #[serde(default)]
    pub sounds: BTreeMap<Name, PathBuf>,
    /// The variables that all zones share, each with its value in a new game.
    #[serde(default)]
    pub variables: BTreeMap<Name, Whole>,
    /// The variables that keep their values through a rewind.
    #[serde(default)]
    pub timeless: Vec<Name>,
    /// The level's own kinds of object.
    #[serde(default)]
    pub kinds: Vec<Kind>,
    /// The zones.
    pub zones: Vec<Zone>,
}

/// A named set of platforms, and all that is on them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Zone {
    /// Its name, unique in the level.
    pub name: Name,
    /// Its platforms.
    pub platforms: Vec<Platform>,
    /// Its sky, stone and light. By default, each zone has the next one.
    #[serde(default)]
    pub palette: Option<Palette>,
    /// Its architecture. By default, one that suits its palette.
    #[serde(default)]
    pub style: Option<Style>,
    /// The sound that loops in the background.
    #[serde(default)]
    pub ambience: Option<Name>,
    /// Whether it is dark, so that only a head within some light's radius is seen from afar.
    #[serde(default)]
    pub dark: bool,
    /// How many echoes of the player it allows at once.
    #[serde(default)]
    #[schemars(range(max = 8))]
    pub echoes: u32,
    /// Its walls.
    #[serde(default)]
    pub walls: Vec<WallSpec>,
    /// The walls that an action opens or shuts.
    #[serde(default)]
    pub gates: Vec<GateSpec>,
    /// The bridges that lead from it.
    #[serde(default)]
    pub bridges: Vec<BridgeSpec>,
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
    /// What happens when something comes to hold, while the player is here.
    #[serde(default)]
    pub triggers: Vec<Trigger>,
    /// Data for subsystems that a program has added, under each one's name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub custom: BTreeMap<String, serde_json::Value>,
}

impl Zone {
    /// With nothing on its platforms.
    pub fn new(name: impl Into<Name>, platforms: impl IntoIterator<Item = Platform>) -> Self {
        Self { name: name.into(), platforms: Vec::from_iter(platforms), ..Self::default() }
    }

    /// Its agents, as yet without a floor.
    pub(crate) fn population(&self) -> Population {
        let mut population = Population::default();
        population.guards.clone_from(&self.guards);
        population.critters.clone_from(&self.critters);
        population
    }

    /// The objects that the level has given a name, rather than a number.
    pub fn named_objects(&self) -> impl Iterator<Item = &Object> {
        let numbered = (1..).zip(&self.objects);
        numbered.filter(|(number, it)| it.name != &*format!("object {number}")).map(|(_, it)| it)
    }

    /// Calls them "guard 1" and so on, by their place in the list.
    pub(crate) fn name_the_nameless(&mut self) {
        fn number<'a>(what: &str, names: impl Iterator<Item = &'a mut Name>) {
            for (number, name) in (1..).zip(names).filter(|(_, name)| **name == "") {
                *name = Name::new(&format!("{what} {number}"));
            }
        }
        number("guard", self.guards.iter_mut().map(|it| &mut it.name));
        number("critter", self.critters.iter_mut().map(|it| &mut it.name));
        number("object", self.objects.iter_mut().map(|it| &mut it.name));
        number("rail", self.rails.iter_mut().map(|it| &mut it.name));
    }
}

/// A hexagonal platform, 2 m across the flats.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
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

impl Platform {
    /// Without a name.
    pub fn new(at: impl Into<Hex>, height: f32) -> Self {
        Self { at: at.into(), height, name: None }
    }
}

/// A thin upright wall.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct WallSpec {
    /// The platform that its ends and `base` are measured from, instead of the zone's origin.
    #[serde(default)]
    pub on: Option<Anchor>,
    /// One end, `[x, z]`.
    #[schemars(with = "[f32; 2]")]
    pub from: Vec2,
    /// The other end.
    #[schemars(with = "[f32; 2]")]
    pub to: Vec2,
    /// Its height above its base.
    #[serde(default = "wall_height")]
    pub height: f32,
    /// Where it stands. By default, on the highest platform beneath its middle, else at 0.
    #[serde(default)]
    pub base: Option<f32>,
}

impl WallSpec {
    /// Of the usual height.
    pub fn new(from: impl Into<Vec2>, to: impl Into<Vec2>) -> Self {
        Self { on: None, from: from.into(), to: to.into(), height: Wall::HEIGHT, base: None }
    }

    /// The wall that it makes on a floor. Its ends and `base` are taken as the zone's own, whatever
    /// it is `on`.
    pub fn standing_on(self, floor: &Floor) -> Wall {
        let Self { from, to, height, base, .. } = self;
        let around = Direction::ALL.map(|direction| from.midpoint(to) + direction.unit() * ON_EDGE);
        let beneath =
            around.into_iter().filter_map(|point| floor.height_at(point)).reduce(f32::max);
        let base = base.or(beneath).unwrap_or(0.0);
        Wall { from, to, base, top: base + height }
    }
}

/// A wall that an action opens or shuts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct GateSpec {
    /// Its name, unique in its zone. By default, "gate 1" and so on.
    #[serde(default)]
    pub name: Option<Name>,
    /// The platform that its ends and `base` are measured from, instead of the zone's origin.
    #[serde(default)]
    pub on: Option<Anchor>,
    /// One end, `[x, z]`.
    #[schemars(with = "[f32; 2]")]
    pub from: Vec2,
    /// The other end.
    #[schemars(with = "[f32; 2]")]
    pub to: Vec2,
    /// Its height above its base.
    #[serde(default = "wall_height")]
    pub height: f32,
    /// Where it stands. By default, on the highest platform beneath its middle, else at 0.
    #[serde(default)]
    pub base: Option<f32>,
    /// Whether a new game finds it open.
    #[serde(default)]
    pub open: bool,
    /// It is open while this holds, and shut while it doesn't. Effects then leave it alone.
    #[serde(default)]
    pub open_while: Option<Condition>,
}

impl GateSpec {
    /// Shut, where that wall would stand.
    pub fn new(name: impl Into<Name>, WallSpec { on, from, to, height, base }: WallSpec) -> Self {
        Self { name: Some(name.into()), on, from, to, height, base, open: false, open_while: None }
    }

    pub(crate) fn wall(&self) -> WallSpec {
        WallSpec { on: self.on, from: self.from, to: self.to, height: self.height, base: self.base }
    }
}

/// Effects that apply when a condition changes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Trigger {
    /// The condition.
    pub when: Condition,
    /// What applies when it comes to hold, or holds from the start.
    #[serde(default)]
    pub then: Vec<Effect>,
    /// What applies when it stops holding.
    #[serde(default)]
    pub otherwise: Vec<Effect>,
    /// Whether each of those applies only the first time.
    #[serde(default)]
    pub once: bool,
}

impl Trigger {
    /// Each time that the condition comes to hold.
    pub fn new(when: Condition, then: Vec<Effect>) -> Self {
        Self { when, then, otherwise: Vec::new(), once: false }
    }
}

/// Ties one edge of a platform to a platform in any zone, one way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct BridgeSpec {
    /// The platform that it leads from.
    pub from: Hex,
    /// The edge.
    pub direction: Direction,
    /// Where it leads.
    pub to: Location,
}

impl BridgeSpec {
    /// From that edge of a platform.
    pub fn new(from: impl Into<Hex>, direction: Direction, to: Location) -> Self {
        Self { from: from.into(), direction, to }
    }
}

fn wall_height() -> f32 {
    Wall::HEIGHT
}

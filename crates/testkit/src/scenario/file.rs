//! A scenario as it is written.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Map, Value};
use sixfold_core::{Direction, Intent, Location, Name, Slot, Vec2, Vec3, Whole};
use sixfold_level::LevelFile;

/// Values that a part of the status should have.
pub(super) type Pattern = Map<String, Value>;

/// A simulated player, and what is expected of the game.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Sixfold scenario")]
pub(super) struct ScenarioFile {
    /// Where an editor finds this schema.
    #[serde(default, rename = "$schema")]
    _schema: Option<String>,
    /// The version of this format, which is 1.
    #[serde(default, rename = "format")]
    _format: Option<u32>,
    /// A note for people.
    #[serde(default, rename = "about")]
    _about: Option<String>,
    /// A path from this file's folder, or a level in place. By default, the built-in game.
    #[serde(default, rename = "level")]
    #[schemars(schema_with = "path_or_level", skip_serializing)]
    _level: Option<IgnoredAny>,
    /// Where play begins, in place of the level's start: `ZONE:Q,R`, `ZONE:NAME`, the name of a
    /// platform or a zone, or a table as in a level.
    #[serde(default, rename = "start")]
    #[schemars(schema_with = "text_or_location", skip_serializing)]
    _start: Option<IgnoredAny>,
    /// The values that variables begin with, in place of the level's.
    #[serde(default)]
    pub(super) variables: BTreeMap<Name, Whole>,
    /// Settings, in the shape of the config file.
    #[serde(default, rename = "config")]
    #[schemars(with = "Pattern", skip_serializing)]
    _config: Option<IgnoredAny>,
    /// Frames a second.
    #[serde(default = "usual_rate")]
    pub(super) rate: f64,
    /// What the player does, in order.
    #[serde(default)]
    #[schemars(skip_serializing)]
    pub(super) steps: Vec<StepFile>,
}

fn usual_rate() -> f64 {
    90.0
}

fn path_or_level(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
    schemars::json_schema!({ "anyOf": [{ "type": "string" }, generator.subschema_for::<LevelFile>()] })
}

fn text_or_location(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
    schemars::json_schema!({ "anyOf": [{ "type": "string" }, generator.subschema_for::<Location>()] })
}

/// One action, and the options that go with it.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Step")]
pub(super) struct StepFile {
    /// A note for people.
    #[serde(rename = "about")]
    _about: Option<String>,
    /// Walk straight to `[x, z]` in the room, at 1 m/s or in `seconds`.
    #[schemars(with = "Option<[f32; 2]>")]
    pub(super) walk_to: Option<Vec2>,
    /// Bring the head to `[x, z]` on the platform: by the sticks if seated, else on foot.
    #[schemars(with = "Option<[f32; 2]>")]
    pub(super) move_to: Option<Vec2>,
    /// Stand still for this many seconds.
    pub(super) wait: Option<f64>,
    /// Turn the head to `[heading, pitch]`, in degrees.
    pub(super) look: Option<[f32; 2]>,
    /// Duck or rise to this height.
    pub(super) head_height: Option<f32>,
    /// Put a button down.
    pub(super) hold: Option<Intent>,
    /// Let a button up.
    pub(super) release: Option<Intent>,
    /// Put a button down, and let it up in the next frame.
    pub(super) press: Option<Intent>,
    /// Make one whole hop through a portal.
    pub(super) go: Option<Direction>,
    /// Move a hand to `[x, y, z]` from the head: x is right, y is up and -z is ahead.
    #[schemars(with = "Option<[f32; 3]>")]
    pub(super) hand: Option<Vec3>,
    /// Pose the joints of a bare hand.
    pub(super) gesture: Option<Pose>,
    /// Push a stick to `[right, forward]`, each from -1 to 1, for `seconds` or until further notice.
    #[schemars(with = "Option<[f32; 2]>")]
    pub(super) stick: Option<Vec2>,
    /// Look at the panel's button with this label, and press it.
    pub(super) choose: Option<String>,
    /// The system gives or takes focus.
    pub(super) focus: Option<bool>,
    /// Head tracking comes or goes.
    pub(super) tracking: Option<bool>,
    /// Save the last frame in a slot.
    #[schemars(with = "Option<Value>")]
    pub(super) save: Option<Slot>,
    /// Load a slot.
    #[schemars(with = "Option<Value>")]
    pub(super) load: Option<Slot>,
    /// Start a new game.
    pub(super) new_game: Option<bool>,
    /// Write the last frame to a PNG file.
    pub(super) screenshot: Option<String>,
    /// The last status must have these values.
    pub(super) expect: Option<Pattern>,
    /// Wait until the status has these values, for at most `seconds` (10).
    pub(super) until: Option<Pattern>,
    /// No later status may have these values.
    pub(super) never: Option<Pattern>,
    /// How long the step takes, or may take.
    pub(super) seconds: Option<f64>,
    /// How closely numbers must match (0.01).
    pub(super) within: Option<f64>,
    /// Whether a screenshot shows both eyes side by side.
    pub(super) stereo: Option<bool>,
    /// Which hand is meant (the main one).
    pub(super) side: Option<Hands>,
}

/// Which hand a step is for.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Hands {
    #[default]
    Main,
    Other,
    Left,
    Right,
    Both,
}

/// What a bare hand does.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "Gesture")]
pub(super) enum Pose {
    /// Its joints aren't tracked.
    None,
    /// It is tracked, and at ease.
    Relaxed,
    /// It is flat and open.
    Open,
    /// It pinches.
    Pinch,
    /// It makes a fist.
    Fist,
    /// It gives a thumbs down.
    ThumbsDown,
    /// It holds its palm forward, pushes, and relaxes.
    Push,
    /// It holds its palm up, flicks up, and relaxes.
    Flick,
}

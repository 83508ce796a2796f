use std::collections::BTreeMap;
use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sixfold_core::{Heading, Name, Shared, Vec3};

use crate::{Action, Effect, Motion, Part};

/// What becomes of a loose object that falls off the world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Lost {
    /// It comes back to where it began.
    #[default]
    Returns,
    /// It is removed.
    Removed,
}

/// The body of an object that falls and rolls: a ball.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Loose {
    /// In metres, from 0.05 to 1.
    pub radius: f32,
    /// The share of its speed that it keeps in a bounce, from 0 to 1.
    pub bounce: f32,
    /// How quickly it stops rolling, per second.
    pub drag: f32,
    /// How far guards hear a hard landing, in metres.
    pub loudness: f32,
    /// What becomes of it if it falls off the world.
    pub lost: Lost,
}

impl Default for Loose {
    fn default() -> Self {
        Self { radius: 0.12, bounce: 0.6, drag: 2.5, loudness: 8.0, lost: Lost::default() }
    }
}

/// A sort of object: how it looks, and what can be done with it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Kind {
    /// What objects call it. It replaces a built-in kind of the same name.
    pub name: Name,
    /// Its solids. With none, it is drawn as a rune stone.
    pub shape: Vec<Part>,
    /// How it moves all the time.
    pub idle: Vec<Motion>,
    /// How it moves when it appears, and when it enters another stage.
    pub enter: Vec<Motion>,
    /// Its body, if it is loose.
    pub body: Option<Loose>,
    /// The stage that it begins in.
    pub stage: Name,
    /// The effects that apply when it appears.
    pub start: Vec<Effect>,
    /// What can be done with it.
    pub actions: Vec<Action>,
}

impl Kind {
    /// How far from an object one of its actions can be taken.
    pub(crate) fn reach(&self) -> f32 {
        self.actions.iter().map(|action| action.offset.length() + action.range).fold(0.0, f32::max)
    }
}

/// An object of a level.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Object {
    /// Its name, which no other object of its zone has.
    #[serde(default)]
    pub name: Name,
    /// Its kind, built in or the level's own.
    #[serde(default)]
    pub kind: Option<Name>,
    /// Where its foot is.
    #[schemars(with = "[f32; 3]")]
    pub position: Vec3,
    /// The way it is turned.
    #[serde(default)]
    pub heading: Heading,
    /// The gate that its effects work.
    #[serde(default)]
    pub target: Option<Name>,
    /// The stage that it begins in, instead of its kind's.
    #[serde(default)]
    pub stage: Option<Name>,
    /// Its solids, instead of its kind's.
    #[serde(default)]
    pub shape: Vec<Part>,
    /// More actions. One that is named like an action of its kind replaces that.
    #[serde(default)]
    pub actions: Vec<Action>,
}

impl Object {
    /// Of a kind, and with nothing of its own.
    pub fn new(name: impl Into<Name>, kind: impl Into<Name>, position: Vec3) -> Self {
        Self { name: name.into(), kind: Some(kind.into()), position, ..Self::default() }
    }
}

#[derive(Deserialize)]
struct BuiltIn {
    /// The look of whatever has none.
    plain: Shared<Kind>,
    kinds: Vec<Shared<Kind>>,
}

static BUILT_IN: LazyLock<BuiltIn> = LazyLock::new(|| {
    serde_json::from_str(include_str!("kinds.json")).expect("the built-in kinds are well formed")
});

/// The built-in kinds together with a level's own.
#[derive(Clone, Debug)]
pub struct Kinds(BTreeMap<Name, Shared<Kind>>);

impl Kinds {
    /// With these as the level's own.
    pub fn new(own: &[Kind]) -> Self {
        let own = own.iter().map(|kind| Shared::new(with_a_shape(kind.clone())));
        Self(BUILT_IN.kinds.iter().cloned().chain(own).map(|kind| (kind.name, kind)).collect())
    }

    /// The kind of that name.
    pub fn get(&self, name: Name) -> Option<&Shared<Kind>> {
        self.0.get(&name)
    }

    /// Every kind, by name.
    pub fn iter(&self) -> impl Iterator<Item = &Kind> + Clone {
        self.0.values().map(|kind| &**kind)
    }

    /// An object's kind, with the object's own stage, shape and actions worked in.
    pub fn of(&self, object: &Object) -> Shared<Kind> {
        let mut kind =
            object.kind.and_then(|name| self.get(name)).unwrap_or(&BUILT_IN.plain).clone();
        if let Some(stage) = object.stage {
            kind.edit().stage = stage;
        }
        if !object.shape.is_empty() {
            kind.edit().shape.clone_from(&object.shape);
        }
        for action in &object.actions {
            let actions = &mut kind.edit().actions;
            match actions.iter_mut().find(|known| known.name == action.name) {
                Some(known) => known.clone_from(action),
                None => actions.push(action.clone()),
            }
        }
        kind
    }
}

fn with_a_shape(mut kind: Kind) -> Kind {
    if let Some(body) = kind.body.filter(|_| kind.shape.is_empty()) {
        kind.shape.push(Part { size: Vec3::splat(body.radius * 2.0), ..Part::default() });
    } else if kind.shape.is_empty() {
        kind.shape.clone_from(&BUILT_IN.plain.shape);
        kind.idle.extend(&BUILT_IN.plain.idle);
    }
    kind
}

use std::collections::BTreeMap;
use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sixfold_core::{Anchor, Heading, Hull, Name, Shared, Vec3};

use crate::{Action, Effect, Form, Motion, Part};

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

/// The body of an object that falls and rolls.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Loose {
    /// Its shape.
    pub shape: Hull,
    /// Its width, height and depth in metres, instead of a radius. A disc lies flat.
    #[schemars(with = "Option<[f32; 3]>")]
    pub size: Option<Vec3>,
    /// Whether it goes through a portal into another zone, with its carrier or by a throw.
    pub travels: bool,
    /// A hit of this speed or more, in metres a second, applies its kind's `crash`.
    pub fragile: Option<f32>,
    /// In metres, from 0.015 to 1.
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
        let (shape, size, travels, fragile, lost) = Default::default();
        Self {
            shape,
            size,
            travels,
            fragile,
            radius: 0.12,
            bounce: 0.6,
            drag: 2.5,
            loudness: 8.0,
            lost,
        }
    }
}

impl Loose {
    /// Its whole width, height and depth. A ball is as high and as deep as it is wide, and a disc
    /// as deep. Without a `size`, a disc is a fifth as high.
    pub fn size(&self) -> Vec3 {
        let width = self.size.map_or(2.0 * self.radius, |size| size.x);
        match self.shape {
            Hull::Box => self.size.unwrap_or(Vec3::splat(width)),
            Hull::Disc => Vec3::new(width, self.size.map_or(width / 5.0, |size| size.y), width),
            _ => Vec3::splat(width),
        }
    }
}

/// The light that an object sheds. It matters in a dark zone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Glow {
    /// How far it reaches, in metres.
    pub radius: f32,
    /// The stages of the object in which it is on. With none listed, all of them.
    pub stages: Vec<Name>,
}

impl Default for Glow {
    fn default() -> Self {
        Self { radius: 3.0, stages: Vec::new() }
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
    /// Whether its parts stop sight, loose objects and walkers, as walls do.
    pub solid: bool,
    /// The light that it sheds.
    pub light: Option<Glow>,
    /// The effects that apply when it comes to be pressed.
    pub press: Vec<Effect>,
    /// The effects that apply when it stops being pressed.
    pub release: Vec<Effect>,
    /// The effects that apply when its body is `fragile`, and hits something too hard.
    pub crash: Vec<Effect>,
}

impl Kind {
    /// Each of its lists of effects.
    pub fn effects(&self) -> impl Iterator<Item = &[Effect]> + Clone {
        let of_actions = self.actions.iter().map(|action| action.effects.as_slice());
        of_actions.chain(self.reactions().map(|(_, effects)| effects))
    }

    /// Those that no action sets off, with their keys.
    pub(crate) fn reactions(&self) -> [(&'static str, &[Effect]); 4] {
        let Self { start, press, release, crash, .. } = self;
        [("start", start), ("press", press), ("release", release), ("crash", crash)]
    }

    /// The stages that its parts, its actions and its light list.
    pub(crate) fn listed_stages(&self) -> impl Iterator<Item = Name> {
        let lists =
            self.shape.iter().map(|it| &it.stages).chain(self.actions.iter().map(|it| &it.stages));
        lists.chain(self.light.iter().map(|it| &it.stages)).flatten().copied()
    }

    /// The stages that its own effects put it in.
    pub(crate) fn entered_stages(&self) -> impl Iterator<Item = Name> {
        let stage = |it| if let (None, &Effect::Stage(stage)) = it { Some(stage) } else { None };
        self.effects().flat_map(Effect::walk).filter_map(stage)
    }

    /// Whether it stands in the way. A loose object never does.
    pub(crate) fn is_solid(&self) -> bool {
        self.solid && self.body.is_none()
    }

    /// Whether it can go into another zone.
    pub fn travels(&self) -> bool {
        self.body.is_some_and(|body| body.travels)
    }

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
    /// The platform that its `position` is measured from, instead of the zone's origin.
    #[serde(default)]
    pub on: Option<Anchor>,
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
    /// Whether it is solid, instead of as its kind has it.
    #[serde(default)]
    pub solid: Option<bool>,
    /// The words on each of its parts of the form `text`, such as a sign's.
    #[serde(default)]
    pub text: Option<String>,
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

    /// An object's kind, with the object's own keys worked in.
    pub fn of(&self, object: &Object) -> Shared<Kind> {
        let mut kind =
            object.kind.and_then(|name| self.get(name)).unwrap_or(&BUILT_IN.plain).clone();
        if let Some(stage) = object.stage {
            kind.edit().stage = stage;
        }
        if !object.shape.is_empty() {
            kind.edit().shape.clone_from(&object.shape);
        }
        if let Some(solid) = object.solid {
            kind.edit().solid = solid;
        }
        if let Some(text) = &object.text {
            let boards = kind.edit().shape.iter_mut().filter(|part| part.form == Form::Text);
            boards.for_each(|part| part.text.clone_from(text));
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
        let form = match body.shape {
            Hull::Box => Form::Block,
            Hull::Disc => Form::Cylinder,
            _ => Form::Sphere,
        };
        kind.shape.push(Part { form, size: body.size(), ..Part::default() });
    } else if kind.shape.is_empty() {
        kind.shape.clone_from(&BUILT_IN.plain.shape);
        kind.idle.extend(&BUILT_IN.plain.idle);
    }
    kind
}

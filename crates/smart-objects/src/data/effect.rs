use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sixfold_core::{Name, Orders, Vec3, Whole};

/// What an action or a trigger does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Effect {
    /// Adds to the user's health, which runs from 0 to 1.
    Health(f32),
    /// Adds to the user's mana, which runs from 0 to 1.
    Mana(f32),
    /// Starts or stops offering an action.
    Advertise(Advertise),
    /// Puts the object in another stage, which chooses its parts and actions.
    Stage(Name),
    /// Works a gate.
    Gate(GateChange),
    /// Makes a new object.
    Spawn(Spawn),
    /// Sends a loose object flying, the way that its user faces.
    Push(Push),
    /// Makes a noise that guards hear within that many metres.
    Noise(f32),
    /// Plays a cue.
    Sound(Name),
    /// Applies more effects later.
    After(After),
    /// Applies an effect that the embedding program has registered.
    Custom(Custom),
    /// Puts a loose object in the player's hand.
    Carry,
    /// Removes the object.
    Remove,
    /// Finishes the game, if the user is the player.
    Finish,
    /// Gives each of these variables that value.
    Set(BTreeMap<Name, Whole>),
    /// Adds that much to each of these variables.
    Add(BTreeMap<Name, Whole>),
    /// Multiplies each of these variables by that much.
    Multiply(BTreeMap<Name, Whole>),
    /// Applies effects as another object of the zone.
    Object(AsObject),
    /// Changes a guard of the zone.
    Guard(Orders),
    /// Raises the zone's alarm for that many seconds. With 0, it ends.
    Alarm(f32),
    /// Gives the player a notice.
    Say(String),
    /// Makes this sound the zone's ambience.
    Music(Name),
    /// Autosaves, and makes this the place that a caught player goes back to.
    Checkpoint,
    /// Loses the game as an arrest does, and gives this as the cause.
    Lose(Name),
}

impl Effect {
    /// These effects and all that they hold, however deep. Each comes with the object that it is
    /// applied as, if an `object` effect has named one.
    pub fn walk(effects: &[Self]) -> Vec<(Option<Name>, &Self)> {
        let mut all = Vec::new();
        for effect in effects {
            let named = if let Self::Object(it) = effect { Some(it.name) } else { None };
            all.push((None, effect));
            all.extend(Self::walk(effect.inner()).into_iter().map(|it| (it.0.or(named), it.1)));
        }
        all
    }

    /// The effects that it holds.
    pub fn inner(&self) -> &[Self] {
        match self {
            Self::After(After { effects, .. }) | Self::Object(AsObject { effects, .. }) => effects,
            _ => &[],
        }
    }

    /// Whether it changes the object itself, so that it means nothing without one.
    pub(crate) fn needs_its_object(&self) -> bool {
        let own_advert = matches!(self, Self::Advertise(Advertise { object: None, .. }));
        own_advert || matches!(self, Self::Stage(_) | Self::Push(_) | Self::Carry | Self::Remove)
    }
}

/// Applies effects as another object of the zone.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct AsObject {
    /// The object. If it is gone, nothing happens.
    pub name: Name,
    /// The effects.
    pub effects: Vec<Effect>,
}

impl AsObject {
    /// These effects, as that object.
    pub fn new(name: impl Into<Name>, effects: Vec<Effect>) -> Self {
        Self { name: name.into(), effects }
    }
}

/// Starts or stops offering an action.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Advertise {
    /// Another object of the zone, instead of this one.
    pub object: Option<Name>,
    /// The action.
    pub action: Name,
    /// Whether it is on offer from now on.
    pub on: bool,
}

impl Default for Advertise {
    fn default() -> Self {
        Self { object: None, action: "use".into(), on: true }
    }
}

/// What becomes of a gate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Setting {
    /// It opens if it is shut, and shuts if it is open.
    #[default]
    Toggle,
    /// It opens.
    Open,
    /// It shuts.
    Shut,
}

/// Works a gate of the object's zone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct GateChange {
    /// The gate, instead of the object's `target`.
    pub name: Option<Name>,
    /// What becomes of it.
    pub set: Setting,
}

/// Makes a new object.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Spawn {
    /// Its kind.
    pub kind: Name,
    /// Its place, from this object's.
    #[schemars(with = "[f32; 3]")]
    pub offset: Vec3,
    /// How far from that place it appears, each time in another direction.
    pub scatter: f32,
    /// Nothing is made while this many that this object made still exist.
    pub most: u32,
}

impl Default for Spawn {
    fn default() -> Self {
        Self { kind: Name::default(), offset: Vec3::ZERO, scatter: 0.0, most: 8 }
    }
}

/// Sends a loose object flying.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Push {
    /// Along the floor, in metres a second.
    pub speed: f32,
    /// Upward, in metres a second.
    pub lift: f32,
}

/// Applies more effects later.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct After {
    /// How much later. Only the time that the player spends in the zone counts.
    pub seconds: f32,
    /// The effects.
    pub effects: Vec<Effect>,
}

/// An effect that the embedding program has registered.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Custom {
    /// The name that it was registered under.
    pub name: Name,
    /// The numbers that it is given.
    pub with: BTreeMap<Name, f32>,
}

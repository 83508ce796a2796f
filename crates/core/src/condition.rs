use std::collections::BTreeSet;
use std::fmt;
use std::sync::{Mutex, PoisonError};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Anchor, Name};

/// Something that holds or doesn't, in one zone. Actions, gates and triggers all hang on these.
///
/// Like a [`Name`], a condition is copied freely, because its parts are interned.
///
/// ```
/// use sixfold_core::Condition;
///
/// let free = Condition::all(&[Condition::Holding("key".into()), !Condition::Alarm(true)]);
/// assert_eq!(free.to_string(), "holding key and not alarm");
/// assert!(free.holds(&|_| 0, &|sensed| sensed == Condition::Holding("key".into())));
/// ```
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(try_from = "Written", into = "Written")]
#[schemars(
    description = "Something that holds or doesn't. It asks one thing; `all`, `any` and `not` join several."
)]
#[non_exhaustive]
pub enum Condition {
    /// A variable is within bounds, or with neither bound, it isn't 0.
    Variable {
        /// The variable.
        name: Name,
        /// The least that it may be.
        at_least: Option<i32>,
        /// The most that it may be.
        at_most: Option<i32>,
    },
    /// This gate is open.
    Gate(Name),
    /// A body is on this platform.
    On(Anchor),
    /// A body, an agent or a resting loose object is on this object.
    Pressed {
        /// The object.
        object: Name,
        /// The only agent or object that counts, or [`PLAYER`](Self::PLAYER) for a body.
        by: Option<Name>,
    },
    /// An object is in the zone, and in that stage if one is named.
    Object {
        /// The object.
        name: Name,
        /// The stage.
        stage: Option<Name>,
    },
    /// The player carries this object.
    Holding(Name),
    /// This guard sees a body.
    SeenBy(Name),
    /// A guard is in a state.
    Guard {
        /// The guard.
        name: Name,
        /// The state, as the status writes it.
        state: Name,
    },
    /// The zone's alarm is on, or off.
    Alarm(bool),
    /// Each of these holds.
    All(&'static [Self]),
    /// One of these holds, or more.
    Any(&'static [Self]),
    /// This doesn't hold.
    Not(&'static Self),
}

impl Condition {
    /// What stands for a body among those who press.
    pub const PLAYER: &str = "player";

    /// Each of these holds.
    pub fn all(parts: &[Self]) -> Self {
        Self::All(intern(parts))
    }

    /// One of these holds, or more.
    pub fn any(parts: &[Self]) -> Self {
        Self::Any(intern(parts))
    }

    /// The conditions that it is directly made of.
    pub fn parts(self) -> &'static [Self] {
        match self {
            Self::All(parts) | Self::Any(parts) => parts,
            Self::Not(part) => std::slice::from_ref(part),
            _ => &[],
        }
    }

    /// Itself and all that it is made of, however deep.
    pub fn terms(self) -> impl Iterator<Item = Self> {
        let mut left = vec![self];
        std::iter::from_fn(move || left.pop().inspect(|it| left.extend(it.parts().iter().rev())))
    }

    /// All that [`holds`](Self::holds) may ask about the world.
    pub fn sensed(self) -> impl Iterator<Item = Self> {
        self.terms().filter_map(|term| match term {
            Self::Variable { .. } | Self::All(_) | Self::Any(_) | Self::Not(_) => None,
            Self::Alarm(_) => Some(Self::Alarm(true)),
            _ => Some(term),
        })
    }

    /// Whether it holds, given the variables and what is sensed of the world.
    pub fn holds(self, value: &impl Fn(Name) -> i32, sensed: &impl Fn(Self) -> bool) -> bool {
        match self {
            Self::Variable { name, at_least: None, at_most: None } => value(name) != 0,
            Self::Variable { name, at_least, at_most } => {
                (at_least.unwrap_or(i32::MIN)..=at_most.unwrap_or(i32::MAX)).contains(&value(name))
            }
            Self::Alarm(on) => sensed(Self::Alarm(true)) == on,
            Self::All(parts) => parts.iter().all(|part| part.holds(value, sensed)),
            Self::Any(parts) => parts.iter().any(|part| part.holds(value, sensed)),
            Self::Not(part) => !part.holds(value, sensed),
            _ => sensed(self),
        }
    }
}

impl std::ops::Not for Condition {
    type Output = Self;

    fn not(self) -> Self {
        Self::Not(&intern(&[self])[0])
    }
}

/// Keeps each distinct list once, for as long as the program runs.
fn intern(parts: &[Condition]) -> &'static [Condition] {
    static KNOWN: Mutex<BTreeSet<&[Condition]>> = Mutex::new(BTreeSet::new());
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    let kept = known.get(parts).copied().unwrap_or_else(|| parts.to_vec().leak());
    known.insert(kept);
    kept
}

/// In a few words, for a map or the lab.
impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let part =
            |it: &Self| if it.parts().len() > 1 { format!("({it})") } else { it.to_string() };
        let list = |parts: &[Self], word| Vec::from_iter(parts.iter().map(part)).join(word);
        match *self {
            Self::Variable { name, at_least, at_most } => match (at_least, at_most) {
                (None, None) => write!(f, "{name}"),
                (Some(least), None) => write!(f, "{name} at least {least}"),
                (None, Some(most)) => write!(f, "{name} at most {most}"),
                (Some(least), Some(most)) if least == most => write!(f, "{name} is {least}"),
                (Some(least), Some(most)) => write!(f, "{name} from {least} to {most}"),
            },
            Self::Gate(gate) => write!(f, "{gate} open"),
            Self::On(Anchor::Cell(cell)) => write!(f, "on {cell}"),
            Self::On(Anchor::Named(platform)) => write!(f, "on {platform}"),
            Self::Pressed { object, by: None } => write!(f, "{object} pressed"),
            Self::Pressed { object, by: Some(by) } => write!(f, "{object} pressed by {by}"),
            Self::Guard { name, state } => write!(f, "{name} {state}"),
            Self::Object { name, stage: Some(stage) } => write!(f, "{name} {stage}"),
            Self::Object { name, stage: None } => write!(f, "{name} here"),
            Self::Holding(object) => write!(f, "holding {object}"),
            Self::SeenBy(guard) => write!(f, "seen by {guard}"),
            Self::Alarm(on) => f.write_str(if on { "alarm" } else { "no alarm" }),
            Self::All([]) => f.write_str("always"),
            Self::Any([]) => f.write_str("never"),
            Self::All(parts) => f.write_str(&list(parts, " and ")),
            Self::Any(parts) => f.write_str(&list(parts, " or ")),
            Self::Not(inner) => write!(f, "not {}", part(inner)),
        }
    }
}

/// A condition as a level writes it.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(inline, extend("minProperties" = 1))]
struct Written {
    /// This variable isn't 0, or it is within `at_least` and `at_most`.
    #[serde(skip_serializing_if = "Option::is_none")]
    variable: Option<Name>,
    /// The least that the variable may be.
    #[serde(skip_serializing_if = "Option::is_none")]
    at_least: Option<i32>,
    /// The most that the variable may be.
    #[serde(skip_serializing_if = "Option::is_none")]
    at_most: Option<i32>,
    /// The one value that the variable may have.
    #[serde(skip_serializing_if = "Option::is_none")]
    equals: Option<i32>,
    /// This gate is open.
    #[serde(skip_serializing_if = "Option::is_none")]
    gate: Option<Name>,
    /// The player is on this platform.
    #[serde(skip_serializing_if = "Option::is_none")]
    on: Option<Anchor>,
    /// The player, an agent or a resting loose object is within 0.4 m of this object, on its floor.
    #[serde(skip_serializing_if = "Option::is_none")]
    pressed: Option<Name>,
    /// The only one whose pressing counts: "player", or the name of an agent or a loose object.
    #[serde(skip_serializing_if = "Option::is_none")]
    by: Option<Name>,
    /// This guard is in the `state`.
    #[serde(skip_serializing_if = "Option::is_none")]
    guard: Option<Name>,
    /// The state that the guard is in, such as "stunned".
    #[serde(skip_serializing_if = "Option::is_none")]
    state: Option<Name>,
    /// This object is in the zone, and in the `stage` if one is given.
    #[serde(skip_serializing_if = "Option::is_none")]
    object: Option<Name>,
    /// The stage that the object is in.
    #[serde(skip_serializing_if = "Option::is_none")]
    stage: Option<Name>,
    /// The player carries this object.
    #[serde(skip_serializing_if = "Option::is_none")]
    holding: Option<Name>,
    /// This guard sees the player.
    #[serde(skip_serializing_if = "Option::is_none")]
    seen_by: Option<Name>,
    /// The zone's alarm is on, or with `false`, off.
    #[serde(skip_serializing_if = "Option::is_none")]
    alarm: Option<bool>,
    /// Each of these holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    all: Option<Vec<Condition>>,
    /// One of these holds, or more.
    #[serde(skip_serializing_if = "Option::is_none")]
    any: Option<Vec<Condition>>,
    /// This doesn't hold.
    #[serde(skip_serializing_if = "Option::is_none")]
    not: Option<Condition>,
}

impl TryFrom<Written> for Condition {
    type Error = &'static str;

    fn try_from(it: Written) -> Result<Self, Self::Error> {
        let (bound, stray) = (it.at_least.or(it.at_most), |key: Option<Name>, of: Option<Name>| {
            key.is_some() && of.is_none()
        });
        let slips = [
            (
                it.variable.is_none() && bound.or(it.equals).is_some(),
                r#""equals", "at_least" and "at_most" go with a "variable""#,
            ),
            (bound.and(it.equals).is_some(), r#""equals" needs no other bound"#),
            (stray(it.stage, it.object), r#""stage" goes with an "object""#),
            (stray(it.by, it.pressed), r#""by" goes with "pressed""#),
            (it.guard.is_some() != it.state.is_some(), r#""guard" and "state" go together"#),
        ];
        if let Some((_, cause)) = slips.into_iter().find(|slip| slip.0) {
            return Err(cause);
        }
        let (at_least, at_most) = (it.equals.or(it.at_least), it.equals.or(it.at_most));
        let keys = [
            it.variable.map(|name| Self::Variable { name, at_least, at_most }),
            it.gate.map(Self::Gate),
            it.on.map(Self::On),
            it.pressed.map(|object| Self::Pressed { object, by: it.by }),
            it.guard.zip(it.state).map(|(name, state)| Self::Guard { name, state }),
            it.object.map(|name| Self::Object { name, stage: it.stage }),
            it.holding.map(Self::Holding),
            it.seen_by.map(Self::SeenBy),
            it.alarm.map(Self::Alarm),
            it.all.as_deref().map(Self::all),
            it.any.as_deref().map(Self::any),
            it.not.map(|part| !part),
        ];
        match Vec::from_iter(keys.into_iter().flatten())[..] {
            [only] => Ok(only),
            [] => Err("a condition needs one of variable, gate, on, pressed, object, holding, \
                       seen_by, guard, alarm, all, any and not"),
            _ => Err("a condition has one key; to join several, list them in \"all\" or \"any\""),
        }
    }
}

impl From<Condition> for Written {
    fn from(condition: Condition) -> Self {
        let mut it = Self::default();
        match condition {
            Condition::Variable { name, at_least, at_most } => {
                (it.variable, it.at_least, it.at_most) = (Some(name), at_least, at_most)
            }
            Condition::Gate(gate) => it.gate = Some(gate),
            Condition::On(platform) => it.on = Some(platform),
            Condition::Pressed { object, by } => (it.pressed, it.by) = (Some(object), by),
            Condition::Guard { name, state } => (it.guard, it.state) = (Some(name), Some(state)),
            Condition::Object { name, stage } => (it.object, it.stage) = (Some(name), stage),
            Condition::Holding(object) => it.holding = Some(object),
            Condition::SeenBy(guard) => it.seen_by = Some(guard),
            Condition::Alarm(on) => it.alarm = Some(on),
            Condition::All(parts) => it.all = Some(parts.to_vec()),
            Condition::Any(parts) => it.any = Some(parts.to_vec()),
            Condition::Not(part) => it.not = Some(*part),
        }
        it
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Condition, String> {
        serde_json::from_str(text).map_err(|error| error.to_string())
    }

    #[test]
    fn a_condition_is_written_as_it_was_read() {
        let text = r#"{"any":[{"variable":"a","at_most":-1},{"not":{"all":[{"on":[0,1]},{"alarm":false}]}}]}"#;
        let condition = read(text).unwrap();
        assert_eq!(serde_json::to_string(&condition).unwrap(), text);
        assert_eq!(condition.to_string(), "a at most -1 or not (on [0, 1] and no alarm)");
        assert!(std::ptr::eq(condition.parts(), read(text).unwrap().parts()));
    }

    #[test]
    fn a_bound_replaces_the_test_for_zero() {
        let holds = |text, value| read(text).unwrap().holds(&|_| value, &|_| false);
        assert_eq!([-1, 0, 2].map(|it| holds(r#"{"variable":"a"}"#, it)), [true, false, true]);
        let bounded = r#"{"variable":"a","at_least":0,"at_most":1}"#;
        assert_eq!([-1, 0, 1, 2].map(|it| holds(bounded, it)), [false, true, true, false]);
    }

    #[test]
    fn a_condition_has_exactly_one_key() {
        assert!(read("{}").unwrap_err().contains("needs one of"));
        assert!(read(r#"{"gate":"a","alarm":true}"#).unwrap_err().contains("has one key"));
        assert!(read(r#"{"gate":"a","at_least":1}"#).unwrap_err().contains("go with"));
    }
}

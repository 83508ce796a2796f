mod clock;
mod written;

use std::collections::BTreeSet;
use std::fmt;
use std::sync::{Mutex, PoisonError};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Anchor, Name, Span};
pub use clock::Clock;
use written::Written;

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
    /// Somebody or something is near an object, a gate or an agent.
    Near {
        /// The object, or else the gate, or else the agent.
        what: Name,
        /// An agent, a loose object, [`PLAYER`](Self::PLAYER) or [`ANYONE`](Self::ANYONE).
        by: Name,
        /// How near, on the floor.
        millimetres: u32,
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
    /// A guard sees the place of an object or a gate.
    InSight {
        /// The guard.
        guard: Name,
        /// The object, or else the gate.
        what: Name,
    },
    /// A guard is in a state.
    Guard {
        /// The guard.
        name: Name,
        /// The state, as the status writes it.
        state: Name,
    },
    /// The zone's alarm is on, or off.
    Alarm(bool),
    /// The player is caught.
    Caught,
    /// A clock is in the first part of its round.
    Every(Clock),
    /// Each of these holds.
    All(&'static [Self]),
    /// One of these holds, or more.
    Any(&'static [Self]),
    /// This doesn't hold.
    Not(&'static Self),
    /// This holds, or has held at some moment in that long.
    Lately(&'static Self, Span),
    /// This holds, and has held for that long.
    Steadily(&'static Self, Span),
    /// This would hold without the echoes. [`in_person`](Self::in_person) makes one.
    InPerson(&'static Self),
}

impl Condition {
    /// What stands for a body among those who press.
    pub const PLAYER: &str = "player";
    /// What stands for any body or agent among those who come near.
    pub const ANYONE: &str = "anyone";
    /// What is this near to an object, in metres on the floor, presses it.
    pub const PRESSING: f32 = 0.4;

    /// Each of these holds.
    pub fn all(parts: &[Self]) -> Self {
        Self::All(intern(parts))
    }

    /// One of these holds, or more.
    pub fn any(parts: &[Self]) -> Self {
        Self::Any(intern(parts))
    }

    /// The same, with the echoes left out of all that it asks.
    #[must_use]
    pub fn in_person(self) -> Self {
        let parts = Vec::from_iter(self.parts().iter().map(|part| part.in_person()));
        match self {
            Self::All(_) => Self::all(&parts),
            Self::Any(_) => Self::any(&parts),
            Self::Not(_) => !parts[0],
            Self::Lately(_, span) => Self::Lately(kept(parts[0]), span),
            Self::Steadily(_, span) => Self::Steadily(kept(parts[0]), span),
            _ if self.counts_echoes() => Self::InPerson(kept(self)),
            _ => self,
        }
    }

    /// Whether it has no parts, and an echo can make it hold by being somewhere.
    pub fn counts_echoes(self) -> bool {
        match self {
            Self::On(_) | Self::SeenBy(_) => true,
            Self::Pressed { by, .. } => by.is_none_or(|by| by == Self::PLAYER),
            Self::Near { by, .. } => by == Self::PLAYER || by == Self::ANYONE,
            _ => false,
        }
    }

    /// The conditions that it is directly made of.
    pub fn parts(self) -> &'static [Self] {
        match self {
            Self::All(parts) | Self::Any(parts) => parts,
            Self::Not(part)
            | Self::Lately(part, _)
            | Self::Steadily(part, _)
            | Self::InPerson(part) => std::slice::from_ref(part),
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
            Self::Lately(part, _) => part.holds(value, sensed) || sensed(self),
            Self::Steadily(part, _) => part.holds(value, sensed) && sensed(self),
            _ => sensed(self),
        }
    }
}

impl std::ops::Not for Condition {
    type Output = Self;

    fn not(self) -> Self {
        Self::Not(kept(self))
    }
}

fn kept(condition: Condition) -> &'static Condition {
    &intern(&[condition])[0]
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
            Self::InSight { guard, what } => write!(f, "{what} seen by {guard}"),
            Self::Every(Clock { round, on, .. }) => {
                write!(f, "{} s in every {}", on.secs(), round.secs())
            }
            Self::Alarm(on) => f.write_str(if on { "alarm" } else { "no alarm" }),
            Self::Caught => f.write_str("caught"),
            Self::All([]) => f.write_str("always"),
            Self::Any([]) => f.write_str("never"),
            Self::All(parts) => f.write_str(&list(parts, " and ")),
            Self::Any(parts) => f.write_str(&list(parts, " or ")),
            Self::Not(inner) => write!(f, "not {}", part(inner)),
            Self::Lately(inner, span) => write!(f, "{} in the last {} s", part(inner), span.secs()),
            Self::Steadily(inner, span) => write!(f, "{} for {} s", part(inner), span.secs()),
            Self::Near { what, by, .. } => write!(f, "{by} near {what}"),
            Self::InPerson(inner) => write!(f, "{inner} in person"),
        }
    }
}

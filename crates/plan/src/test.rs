//! What a rule asks of the world. The answer is not yes or no, but what each would cost.

use std::sync::Arc;

use sixfold_core::{Condition, Name, Vec3};

/// An index among the things that can change, such as a gate or an object's stage.
pub(crate) type Slot = usize;
/// What a slot holds.
pub(crate) type Value = i64;
/// An index among the platforms and the stretches of rail.
pub(crate) type Place = usize;
/// Work for the player. A hop is [`HOP`].
pub(crate) type Cost = u32;

pub(crate) const HOP: Cost = 2;
/// What might be brought about with luck or skill. It costs so much that a plain way is preferred.
pub(crate) const WISH: Cost = 400;
pub(crate) const NEVER: Cost = Cost::MAX;

#[derive(Clone, Debug)]
pub(crate) enum Test {
    /// A slot is from one value to another.
    Is(Slot, Value, Value),
    /// The player is there.
    At(Place),
    /// The player is in the zone of this index.
    In(usize),
    /// The player is within so many cells of where this loose object has come to lie.
    Beside(Slot, u32),
    /// It may be either way, as a clock or a guard's sight may. To make it hold, stand there.
    Chance(Odds, Option<Vec3>),
    All(Vec<Self>),
    Any(Vec<Self>),
    Not(Box<Self>),
    /// It shows a tick after its cause, so that a trigger may fire in between.
    Late(Box<Self>),
    /// It could hold for some body at some time, which is all that an echo needs.
    Afar(Box<Self>),
    /// With what a designer calls it.
    Of(Label, Arc<Self>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Label {
    /// This gate is not in the way.
    Gate(Name),
    /// This solid object is not.
    Solid(Name),
    /// The hand comes to this object.
    Reach(Name),
    /// The action is one for the player.
    Users,
    Condition(Condition),
}

/// What it costs to have a test hold, and to have it fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Odds {
    pub(crate) yes: Cost,
    pub(crate) no: Cost,
}

impl Odds {
    pub(crate) fn sure(holds: bool) -> Self {
        if holds { Self { yes: 0, no: NEVER } } else { Self { yes: NEVER, no: 0 } }
    }

    pub(crate) fn of(self, holds: bool) -> Cost {
        if holds { self.yes } else { self.no }
    }

    fn flipped(self) -> Self {
        Self { yes: self.no, no: self.yes }
    }

    /// It looks no further than a part that is sure to fail.
    fn all(mut parts: impl Iterator<Item = Self>) -> Self {
        let and = |all: Self, part: Self| {
            Some(Self { yes: all.yes.max(part.yes), no: all.no.min(part.no) })
                .filter(|it| *it != Self::sure(false))
        };
        parts.try_fold(Self::sure(true), and).unwrap_or(Self::sure(false))
    }
}

/// What answers the tests that have no parts, and those that ask about another time.
pub(crate) trait Knowledge {
    fn answer(&self, test: &Test) -> Odds;
}

impl Test {
    pub(crate) const YES: Self = Self::All(Vec::new());
    pub(crate) const NO: Self = Self::Any(Vec::new());

    pub(crate) fn is(slot: Slot, value: Value) -> Self {
        Self::Is(slot, value, value)
    }

    /// It doesn't hold by itself, and can be made to at that cost.
    pub(crate) fn chance(yes: Cost) -> Self {
        Self::Chance(Odds { yes, no: 0 }, None)
    }

    pub(crate) fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        let parts = Vec::from_iter(parts.into_iter().filter(|part| !part.is_yes()));
        <[Self; 1]>::try_from(parts).map_or_else(Self::All, |[only]| only)
    }

    pub(crate) fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        let parts = Vec::from_iter(parts.into_iter().filter(|part| !part.is_no()));
        <[Self; 1]>::try_from(parts).map_or_else(Self::Any, |[only]| only)
    }

    pub(crate) fn labelled(self, label: Label) -> Self {
        Self::Of(label, Arc::new(self))
    }

    pub(crate) fn is_yes(&self) -> bool {
        matches!(self, Self::All(parts) if parts.is_empty())
    }

    pub(crate) fn is_no(&self) -> bool {
        matches!(self, Self::Any(parts) if parts.is_empty())
    }

    pub(crate) fn odds(&self, known: &impl Knowledge) -> Odds {
        match self {
            Self::All(parts) => Odds::all(parts.iter().map(|part| part.odds(known))),
            Self::Any(parts) => {
                Odds::all(parts.iter().map(|part| part.odds(known).flipped())).flipped()
            }
            Self::Not(part) => part.odds(known).flipped(),
            Self::Of(_, part) => part.odds(known),
            Self::Chance(odds, _) => *odds,
            _ => known.answer(self),
        }
    }

    pub(crate) fn parts(&self) -> &[Self] {
        match self {
            Self::All(parts) | Self::Any(parts) => parts,
            Self::Not(part) | Self::Late(part) | Self::Afar(part) => std::slice::from_ref(part),
            Self::Of(_, part) => std::slice::from_ref(part),
            _ => &[],
        }
    }

    /// Each test without parts that it is made of.
    pub(crate) fn for_each_atom(&self, visit: &mut impl FnMut(&Self)) {
        match self.parts() {
            [] => visit(self),
            parts => parts.iter().for_each(|part| part.for_each_atom(visit)),
        }
    }

    /// Whether it takes all of its parts, rather than one, for it to be as wanted.
    pub(crate) fn needs_all(&self, wanted: bool) -> bool {
        matches!(self, Self::Any(_)) != wanted
    }

    /// The tests without parts that make it as wanted most cheaply, each with how it must be.
    pub(crate) fn support(
        &self,
        wanted: bool,
        known: &impl Knowledge,
        visit: &mut impl FnMut(&Self, bool),
    ) {
        match (self, self.parts()) {
            (_, []) => visit(self, wanted),
            (Self::Not(part), _) => part.support(!wanted, known, visit),
            (_, parts) if self.needs_all(wanted) => {
                parts.iter().for_each(|part| part.support(wanted, known, visit));
            }
            (_, parts) => {
                let cheapest = parts.iter().min_by_key(|part| part.odds(known).of(wanted));
                cheapest.inspect(|part| part.support(wanted, known, visit));
            }
        }
    }
}

impl std::ops::Not for Test {
    type Output = Self;

    fn not(self) -> Self {
        Self::Not(Box::new(self))
    }
}

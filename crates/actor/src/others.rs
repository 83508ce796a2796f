//! A subsystem that knows of one body, run once more for each of several others.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use serde::{Serialize, Serializer};
use sixfold_core::{Name, Shared, Tick};

use crate::implementation::Rests;
use crate::{Actor, Implementation, StateError, Step, Subsystem};

/// A subsystem whose whole state is that of one body, and whose view doesn't depend on that state.
pub trait PerBody: Subsystem {
    /// The name of its [`Others`] in saves and logs.
    const OTHERS: &'static str;
}

/// `S` for the other bodies: each has a state of its own, and any implementation of `S` steps it
/// unchanged. Facts and messages come with the body's name, and the facts also with its tick,
/// since it may keep a time of its own. A body that the facts leave out is forgotten, and one that
/// they bring in starts as in a new game.
pub struct Others<S>(PhantomData<fn() -> S>);

impl<S: PerBody> Subsystem for Others<S> {
    const NAME: &'static str = S::OTHERS;
    type Setup = S::Setup;
    type State = BTreeMap<Name, Shared<S::State>>;
    type View = OthersView<S>;
    type Facts = Vec<(Name, Tick, S::Facts)>;
    type Input = (Name, S::Input);
    type Output = (Name, S::Output);

    fn start(_: &S::Setup) -> Self::State {
        BTreeMap::new()
    }

    /// The warnings of `S` speak of the player, so none is passed on.
    fn fit(
        setup: &S::Setup,
        saved: Self::State,
        _: &mut Vec<String>,
    ) -> Result<Self::State, StateError> {
        let fit = |(name, state): (Name, Shared<S::State>)| {
            let fitted = S::fit(setup, S::State::clone(&state), &mut Vec::new());
            Ok((name, fitted.map_err(|error| StateError::new(format!("{name}: {error}")))?.into()))
        };
        saved.into_iter().map(fit).collect()
    }
}

/// The view of [`Others`]. It shows nothing, and lets the runner tell when every body rests.
pub struct OthersView<S: Subsystem> {
    view: Shared<S::View>,
    rests: Rests<S>,
}

impl<S: Subsystem> Clone for OthersView<S> {
    fn clone(&self) -> Self {
        Self { view: self.view.clone(), rests: self.rests }
    }
}

impl<S: Subsystem> fmt::Debug for OthersView<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("OthersView")
    }
}

impl<S: Subsystem> Serialize for OthersView<S> {
    fn serialize<To: Serializer>(&self, serializer: To) -> Result<To::Ok, To::Error> {
        serializer.serialize_unit()
    }
}

impl<S: PerBody> Implementation<S> {
    /// The same implementation, for the other bodies.
    pub fn for_others(self, setup: &S::Setup) -> Implementation<Others<S>> {
        Implementation::new(InTurn { inner: self, fresh: S::start(setup).into() })
    }
}

struct InTurn<S: Subsystem> {
    inner: Implementation<S>,
    fresh: Shared<S::State>,
}

impl<S: PerBody> Actor<Others<S>> for InTurn<S> {
    fn step(&mut self, step: Step<'_, Others<S>>) {
        let (states, view) = (step.state.edit(), &mut step.view.view.clone());
        states.retain(|name, _| step.facts.iter().any(|(known, ..)| known == name));
        let (mut inputs, mut outputs) = (Vec::new(), Vec::new());
        for (name, tick, facts) in step.facts {
            let state = states.entry(*name).or_insert_with(|| self.fresh.clone());
            inputs.clear();
            inputs.extend(step.inputs.iter().filter(|it| it.0 == *name).map(|it| it.1.clone()));
            if inputs.is_empty() && (self.inner.rests)(state, view, facts) {
                continue;
            }
            // Whatever workspace the actor has is of the body before.
            self.inner.actor.restore(state);
            let (tick, inputs) = (*tick, &inputs[..]);
            self.inner.actor.step(Step { tick, facts, inputs, state, view, outputs: &mut outputs });
            step.outputs.extend(outputs.drain(..).map(|output| (*name, output)));
        }
    }

    fn restore(&mut self, _: &BTreeMap<Name, Shared<S::State>>) -> OthersView<S> {
        OthersView { view: self.inner.actor.restore(&self.fresh).into(), rests: self.inner.rests }
    }

    fn rests(
        states: &BTreeMap<Name, Shared<S::State>>,
        OthersView { view, rests }: &OthersView<S>,
        facts: &Vec<(Name, Tick, S::Facts)>,
    ) -> bool {
        let is_at_rest = |(name, _, facts): &(Name, Tick, S::Facts)| {
            states.get(name).is_some_and(|state| rests(state, view, facts))
        };
        states.len() == facts.len() && facts.iter().all(is_at_rest)
    }
}

//! One subsystem by itself, as the lab runs it.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};
use sixfold_actor::{Solo, Subsystem, Tapped, Threading, Turn};
use sixfold_core::{GameTime, Sample, Span};
use sixfold_document::{Check, Fault, Faults, Node};
use sixfold_level::Level;

use crate::{Config, Entry, Error, Registry, Simulation};

/// The most ticks that one order may ask for: an hour at 90 Hz.
const MOST_TICKS: u32 = 324_000;

/// A subsystem that runs by itself and is spoken to in JSON. [`Registry::isolate`] makes one of any
/// that is registered, and it can be downcast to its [`Alone`].
pub trait Isolated: Any {
    /// The time at the end of the last step.
    fn time(&self) -> GameTime;

    /// One of its parts, as JSON.
    fn show(&self, part: Part) -> Box<RawValue>;

    /// Carries out an order: a table with any of `setup`, `state`, `facts`, `input`, `inputs`, `dt`
    /// and `ticks`.
    ///
    /// # Errors
    /// If the order is malformed, or the actor panics on it.
    fn obey(&mut self, order: &Node) -> Result<Exchange, Faults>;

    /// Takes one step, with the facts as they stand and the inputs that wait.
    ///
    /// # Errors
    /// If the actor panics. It is then back where it was.
    fn step(&mut self, dt: Span) -> Result<Exchange, Fault>;

    /// Takes the step that the same subsystem took in a game, if that is what passed the tap.
    ///
    /// # Errors
    /// If the actor panics.
    fn follow(&mut self, tapped: &Tapped) -> Result<Option<Exchange>, Fault>;
}

/// A part of a subsystem that can be looked at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Part {
    /// Its part of the level, and its settings.
    Setup,
    /// How things stand for it.
    Facts,
    /// What would be saved.
    State,
    /// What it publishes.
    View,
}

/// What went in and what came out, as JSON.
#[derive(Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Exchange {
    /// The inputs.
    pub inputs: Vec<Box<RawValue>>,
    /// The outputs.
    pub outputs: Vec<Box<RawValue>>,
}

/// A subsystem that runs by itself, in its own types.
pub struct Alone<S: Subsystem> {
    /// The facts of the next steps.
    pub facts: S::Facts,
    /// The inputs of the next step.
    pub inputs: Vec<S::Input>,
    solo: Solo<S>,
    setup: S::Setup,
    registry: Arc<Registry>,
    config: Config,
}

#[derive(Deserialize)]
#[serde(bound = "")]
struct Order<S: Subsystem> {
    #[serde(rename = "about")]
    _about: Option<IgnoredAny>,
    #[serde(rename = "facts")]
    _facts: Option<IgnoredAny>,
    setup: Option<S::Setup>,
    state: Option<S::State>,
    input: Option<S::Input>,
    inputs: Option<Vec<S::Input>>,
    dt: Option<f64>,
    ticks: Option<u32>,
}

impl<S: Subsystem> Alone<S> {
    /// Starts it with the setup and the facts that the first frame of a level would give it.
    pub(crate) fn start(
        registry: &Arc<Registry>,
        level: &Arc<Level>,
        config: &Config,
    ) -> Result<Box<dyn Isolated>, Error> {
        let inline = Config { runner: Threading::Inline, ..config.clone() };
        let mut game = Simulation::new(Arc::clone(registry), Arc::clone(level), inline)?;
        game.set_tap(true);
        game.enter(&Entry::Frame(Sample::default()))?;
        let facts = game
            .tapped()
            .iter()
            .find_map(|tapped| Some(tapped.payload.get::<Turn<S>>()?.facts.clone()));
        let facts = facts
            .ok_or_else(|| Fault::in_file(S::NAME, "it failed in the first frame of the level"))?;
        let setup = game.setup::<S>().clone();
        let mut solo = Solo::of(&setup, registry.make(config, &setup)?);
        solo.restore(GameTime::START, S::start(&setup), &facts);
        Ok(Box::new(Self {
            facts,
            inputs: Vec::new(),
            solo,
            setup,
            registry: Arc::clone(registry),
            config: config.clone(),
        }))
    }

    /// The setup.
    pub fn setup(&self) -> &S::Setup {
        &self.setup
    }

    /// The state.
    pub fn state(&self) -> &S::State {
        self.solo.state()
    }

    /// The view.
    pub fn view(&self) -> &S::View {
        self.solo.view()
    }

    /// Starts again with another setup, from the state of a new game.
    ///
    /// # Errors
    /// If the actor panics on it.
    pub fn reset(&mut self, setup: S::Setup) -> Result<(), Fault> {
        let started = guarded::<S, _>(|| {
            let mut solo = Solo::of(&setup, self.registry.make(&self.config, &setup)?);
            solo.restore(self.solo.time(), S::start(&setup), &self.facts);
            Ok::<_, Fault>(solo)
        });
        (self.solo, self.setup) = (started??, setup);
        Ok(())
    }

    /// Goes on from another moment, as after a load.
    ///
    /// # Errors
    /// If the actor panics on it.
    pub fn restore(&mut self, time: GameTime, state: S::State) -> Result<(), Fault> {
        guarded::<S, _>(|| self.solo.restore(time, state, &self.facts))
    }
}

impl<S: Subsystem> Isolated for Alone<S> {
    fn time(&self) -> GameTime {
        self.solo.time()
    }

    fn show(&self, part: Part) -> Box<RawValue> {
        match part {
            Part::Setup => json(&self.setup),
            Part::Facts => json(&self.facts),
            Part::State => json(self.state()),
            Part::View => json(self.view()),
        }
    }

    fn obey(&mut self, node: &Node) -> Result<Exchange, Faults> {
        let (order, mut check) = (node.decode::<Order<S>>()?, Check::default());
        check.within(node, "dt", order.dt.unwrap_or_default(), 0.0..=Span::MAX_TICK.secs_f64());
        check.within(node, "ticks", order.ticks.unwrap_or_default(), 0..=MOST_TICKS);
        check.faults.or_value(Some(()))?;

        if let Some(changes) = node.get("facts") {
            let mut facts = Node::json("the facts so far", json(&self.facts).get().as_bytes())?;
            facts.overlay(changes.clone());
            self.facts = facts.decode()?;
        }
        order.setup.map(|setup| self.reset(setup)).transpose()?;
        if let Some(state) = order.state {
            let fitted = S::fit(&self.setup, state, &mut Vec::new());
            self.restore(
                self.time(),
                fitted.map_err(|unfit| node.near("state").fault(unfit.to_string()))?,
            )?;
        }
        self.inputs.extend(order.input.into_iter().chain(order.inputs.unwrap_or_default()));

        let mut all = Exchange::default();
        for _ in 0..order.ticks.unwrap_or(1) {
            let Exchange { inputs, outputs } =
                self.step(order.dt.map_or(Span::per_frame(90), Span::from_secs))?;
            all.inputs.extend(inputs);
            all.outputs.extend(outputs);
        }
        Ok(all)
    }

    fn step(&mut self, dt: Span) -> Result<Exchange, Fault> {
        let (inputs, time, before) =
            (std::mem::take(&mut self.inputs), self.time(), self.state().clone());
        match guarded::<S, _>(|| self.solo.step(dt, &self.facts, &inputs)) {
            Ok(outputs) => Ok(Exchange {
                inputs: inputs.iter().map(json).collect(),
                outputs: outputs.iter().map(json).collect(),
            }),
            Err(fault) => self.restore(time, before).and(Err(fault)),
        }
    }

    fn follow(&mut self, tapped: &Tapped) -> Result<Option<Exchange>, Fault> {
        let Some(turn) = tapped.payload.get::<Turn<S>>() else { return Ok(None) };
        (self.facts, self.inputs) = (turn.facts.clone(), turn.inputs.clone());
        // Where the game's time jumped, it was given a state too. Elsewhere this actor keeps its own,
        // so that another implementation shows what it would have made of the same messages.
        let began = tapped.tick.now - tapped.tick.dt;
        if began != self.time() || began == GameTime::START {
            self.restore(began, S::State::clone(&turn.state))?;
        }
        self.step(tapped.tick.dt).map(Some)
    }
}

fn guarded<S: Subsystem, T>(work: impl FnOnce() -> T) -> Result<T, Fault> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|_| Fault::in_file(S::NAME, "the actor panicked"))
}

fn json(value: &impl Serialize) -> Box<RawValue> {
    to_raw_value(value).or_else(|error| to_raw_value(&error.to_string())).unwrap_or_default()
}

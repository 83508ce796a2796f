use sixfold_actor::{Actor, StateError, Step, Subsystem};
use sixfold_core::Tick;

use crate::{Echo, End, Facts, Input, Output, Setup, State, Trace, Whereabouts};

/// The subsystem that owns the echoes' tracks.
///
/// It steps after the bodies have moved, and prepares their moves for the next tick, which it takes
/// to be as long as this one. That spares every tick a stage.
#[derive(Debug)]
pub enum Echoes {}

impl Subsystem for Echoes {
    const NAME: &'static str = "echoes";
    type Setup = Setup;
    type State = State;
    type View = ();
    type Facts = Facts;
    type Input = Input;
    type Output = Output;

    fn start(_: &Setup) -> State {
        State::default()
    }

    fn fit(setup: &Setup, saved: State, warnings: &mut Vec<String>) -> Result<State, StateError> {
        saved.check()?;
        Ok(saved.fit(setup, warnings))
    }
}

/// The actor of [`Echoes`].
#[derive(Debug)]
pub struct Retracing {
    setup: Setup,
}

impl Retracing {
    /// For a level.
    pub fn new(setup: &Setup) -> Self {
        Self { setup: setup.clone() }
    }
}

impl Actor<Echoes> for Retracing {
    fn step(&mut self, step: Step<'_, Echoes>) {
        let Step { tick, facts, inputs, state, outputs, .. } = step;
        let (state, mut index) = (state.edit(), 0);
        state.traces.retain(|it| tick.now - it.since < Trace::LIFE);
        while let Some(echo) = state.echoes.get_mut(index) {
            match body_of(echo, facts) {
                Ok(body) => {
                    play(echo, body, tick, &mut state.news);
                    index += 1;
                }
                Err(end) => state.end(index, end, tick.now),
            }
        }
        for Input::Begin { zone, track } in inputs {
            state.begin(&self.setup, *zone, tick.now, track.clone());
        }
        outputs.append(&mut state.news);
    }

    fn restore(&mut self, _: &State) {}

    fn rests(state: &State, (): &(), facts: &Facts) -> bool {
        let stands_still = |echo: &Echo| {
            echo.track().is_none() && body_of(echo, facts).is_ok_and(|it| it.room == echo.room)
        };
        state.traces.is_empty() && state.news.is_empty() && state.echoes.iter().all(stands_still)
    }
}

/// An echo's body, or else why it ends.
fn body_of<'a>(echo: &Echo, facts: &'a Facts) -> Result<&'a Whereabouts, End> {
    match facts.bodies.iter().find(|it| it.echo == echo.name) {
        Some(body) if body.caught => Err(End::Caught),
        Some(body) if [body.zone, facts.zone] == [echo.zone; 2] => Ok(body),
        _ => Err(End::Left),
    }
}

fn play(echo: &mut Echo, body: &Whereabouts, tick: Tick, news: &mut Vec<Output>) {
    let has_failed = echo.review(body, tick.dt);
    let (name, zone, at) = (echo.name, echo.zone, echo.body().head.position);
    if has_failed {
        echo.stumbled = Some(tick.now);
        news.push(Output::Stumbled { echo: name, zone, at });
    }
    if echo.prepare(tick.now + tick.dt) {
        echo.stands = Some(tick.now);
        news.push(Output::Stands { echo: name, zone, at });
    }
}

//! Three subsystems that pass a number round: 0 runs first, then 1 and 2 together.

use std::sync::Arc;

use sixfold_actor::*;
use sixfold_core::{Span, Tick};

pub(crate) const DT: Span = Span::from_millis(10);

/// Folds what it hears into a number in a way that depends on the order, and says the result.
pub(crate) enum Mixer<const N: usize> {}

impl<const N: usize> Subsystem for Mixer<N> {
    const NAME: &'static str = ["first", "second", "third"][N];
    type Setup = ();
    type State = f64;
    type View = ();
    type Facts = ();
    type Input = f64;
    type Output = f64;

    fn start((): &()) -> f64 {
        0.0
    }

    fn fit((): &(), saved: f64, _: &mut Vec<String>) -> Result<f64, StateError> {
        StateError::unless(saved >= 0.0, "it is negative").map(|()| saved)
    }
}

/// Works in a copy of the state, so a missed restore would show.
struct Mixing(f64);

impl<const N: usize> Actor<Mixer<N>> for Mixing {
    fn step(&mut self, step: Step<'_, Mixer<N>>) {
        self.0 = step.inputs.iter().fold(self.0, |mix, heard| (mix * 31.0 + heard) % 1009.0);
        step.state.set(self.0);
        step.outputs.push(self.0);
    }

    fn restore(&mut self, state: &f64) {
        self.0 = *state;
    }

    fn rests(_: &f64, (): &(), (): &()) -> bool {
        true
    }
}

fn pass(output: &f64, _: &Board<'_, Option<f64>>, inbox: &mut Vec<f64>) {
    inbox.push(*output);
}

pub(crate) fn ring(
    threading: Threading,
    hook: impl Fn(&'static str, Tick) + Send + Sync + 'static,
) -> Runner<Option<f64>> {
    let mut actors = ActorSet::new("test");
    let follower = Wiring::new(Stage(1), |_| ()).hears::<Mixer<0>>(pass);
    actors.add::<Mixer<1>>((), Implementation::new(Mixing(0.0)), follower);
    let follower = Wiring::new(Stage(1), |_| ()).hears::<Mixer<0>>(pass).hears::<Mixer<1>>(pass);
    actors.add::<Mixer<2>>((), Implementation::new(Mixing(0.0)), follower);
    let leader = Wiring::new(Stage(0), |_| ())
        .fed(|board: &Board<'_, Option<f64>>, inbox| inbox.extend(*board.feed))
        .hears::<Mixer<1>>(pass)
        .hears::<Mixer<2>>(pass);
    actors.add::<Mixer<0>>((), Implementation::new(Mixing(0.0)), leader);

    let mut options = RunOptions::new(threading);
    options.hook = Some(Arc::new(hook));
    Runner::start(actors, options).expect("the toys start")
}

pub(crate) fn calm(threading: Threading) -> Runner<Option<f64>> {
    ring(threading, |_, _| {})
}

pub(crate) fn hashes(runner: &mut Runner<Option<f64>>, ticks: u32) -> Vec<Hash> {
    let tick = |n: u32| runner.tick(DT, &Some(n.into())).expect("the toys tick").hash();
    (0..ticks).map(tick).collect()
}

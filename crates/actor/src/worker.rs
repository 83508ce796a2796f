//! The actor's side of the channel: does one job, on whichever thread it is called.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use sixfold_core::{Shared, Tick};

use crate::{Actor, Cause, Hook, Step, Subsystem};

/// What an actor is lent, and hands back.
pub(crate) struct Job<S: Subsystem> {
    pub(crate) task: Task<S>,
    pub(crate) state: Shared<S::State>,
    /// `None` only on the way to a restore.
    pub(crate) view: Option<Shared<S::View>>,
    pub(crate) outputs: Vec<S::Output>,
    pub(crate) took: Duration,
}

pub(crate) enum Task<S: Subsystem> {
    Step { tick: Tick, facts: S::Facts, inputs: Vec<S::Input> },
    Restore,
    Refresh(S::Facts),
}

pub(crate) struct Worker<S: Subsystem> {
    pub(crate) actor: Box<dyn Actor<S>>,
    pub(crate) hook: Option<Hook>,
}

impl<S: Subsystem> Worker<S> {
    #[expect(clippy::disallowed_methods, reason = "the time is reported, and reaches no state")]
    pub(crate) fn work(&mut self, mut job: Job<S>) -> Result<Job<S>, Cause> {
        let started = Instant::now();
        // Nothing that a panic leaves half done is used: the job is dropped and the actor restored.
        catch_unwind(AssertUnwindSafe(|| self.perform(&mut job)))
            .map_err(|payload| Cause::of_panic(&*payload))?;
        job.took = started.elapsed();
        Ok(job)
    }

    fn perform(&mut self, job: &mut Job<S>) {
        let Job { task, state, view, outputs, .. } = job;
        match (&*task, view) {
            (Task::Step { tick, facts, inputs }, Some(view)) => {
                let time = tick.now.elapsed().secs_f64();
                let _span = tracing::debug_span!("step", actor = S::NAME, time).entered();
                if let Some(hook) = &self.hook {
                    hook(S::NAME, *tick);
                }
                self.actor.step(Step { tick: *tick, facts, inputs, state, view, outputs });
                if !(inputs.is_empty() && outputs.is_empty()) {
                    tracing::debug!(?inputs, ?outputs);
                }
            }
            (Task::Refresh(facts), Some(view)) => self.actor.refresh(state, facts, view),
            (_, view) => *view = Some(Shared::new(self.actor.restore(state))),
        }
    }
}

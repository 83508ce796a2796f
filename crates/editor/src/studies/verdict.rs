//! Checks a draft, and has the solver try it.

use std::collections::BTreeMap;
use std::sync::Arc;

use sixfold_core::{Name, Span};
use sixfold_document::Fault;
use sixfold_level::Wire;
use sixfold_sim::{Config, Registry};
use sixfold_solver::{Outcome, Progress, Solver};

use super::background::Teller;
use super::trail::Trail;
use crate::draft::Version;

/// The solver gives up after so many ticks, which is six hours of play.
const EFFORT: u64 = 2_000_000;

/// A fault or a warning.
#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub(crate) fault: Fault,
    pub(crate) is_warning: bool,
    /// Where it is, as a JSON Pointer.
    pub(crate) pointer: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub(crate) enum Verdict {
    #[default]
    Checking,
    Faulty,
    /// With the share of the way that it has found.
    Solving(f32),
    Won {
        time: Span,
        times_seen: u32,
        route: Trail,
    },
    Lost(String),
    /// It has found no way, and no reason why there is none.
    Unknown(String),
}

pub(super) enum News {
    Findings(Vec<Finding>),
    Wires(BTreeMap<Name, Vec<Wire>>),
    Verdict(Verdict),
}

pub(super) fn judge(
    version: &Version,
    registry: Arc<Registry>,
    config: &Config,
    teller: &Teller<News>,
) {
    let level = version.level(&registry);
    if !teller.is_wanted() {
        return;
    }
    let faults = level.as_ref().map_or_else(Clone::clone, |level| level.review());
    let placed = faults.iter().cloned().zip(version.text.pointers_of(&faults));
    let finding = |(fault, pointer)| Finding { fault, is_warning: level.is_ok(), pointer };
    teller.tell(News::Findings(placed.map(finding).collect()));
    let Ok(level) = level else { return teller.tell(News::Verdict(Verdict::Faulty)) };
    teller.tell(News::Wires(
        level.zones().iter().map(|it| (it.name, level.wires(it.name))).collect(),
    ));
    teller.tell(News::Verdict(Verdict::Solving(0.0)));

    // The window needs a core too.
    let cores = std::thread::available_parallelism().map_or(1, |all| all.get() / 2);
    let (solver, mut told) =
        (Solver::new(level).with(registry, config).cores(cores).effort(EFFORT), 0.0);
    let outcome = solver.solve(|&Progress { done, .. }| {
        if done > told {
            told = done;
            teller.tell(News::Verdict(Verdict::Solving(done)));
        }
        teller.is_wanted()
    });
    teller.tell(News::Verdict(match outcome {
        Ok(Outcome::Won(proof)) => {
            let mut route = Trail::default();
            match solver.replay(&proof, |frame| route.follow(frame)) {
                Ok(()) => Verdict::Won { time: proof.time, times_seen: proof.times_seen, route },
                Err(error) => Verdict::Unknown(error.to_string()),
            }
        }
        Ok(Outcome::Lost(why)) => Verdict::Lost(why[0].cause().to_owned()),
        Ok(Outcome::Unfinished(Progress { location, next, .. })) => {
            Verdict::Unknown(format!("the solver got as far as {location}, and failed to {next}"))
        }
        Ok(_) => Verdict::Unknown("the solver has stopped".to_owned()),
        Err(error) => Verdict::Unknown(error.to_string()),
    }));
}

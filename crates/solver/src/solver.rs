use std::collections::BTreeMap;
use std::num::NonZero;
use std::sync::Arc;

use sixfold_actor::Threading;
use sixfold_core::Name;
use sixfold_document::Faults;
use sixfold_level::Level;
use sixfold_plan::Verdict;
use sixfold_sim::{Config, Error, Frame, Registry, Simulation};

use crate::crew::Crew;
use crate::moves::Style;
use crate::search::Search;
use crate::{Progress, Proof};

/// Each core takes a game of its own, so a large level gets fewer than this.
const MOST_CORES: usize = 64;
/// The bytes that those games may take together, and the forks that wait to be tried.
const MEMORY: usize = 300_000_000;

/// A search for a way to win a level. What it finds depends on the level, the subsystems and its
/// manner, and never on the cores or the time that it has.
#[derive(Clone)]
pub struct Solver {
    level: Arc<Level>,
    registry: Arc<Registry>,
    subsystems: BTreeMap<Name, Name>,
    style: Style,
    cores: usize,
    effort: u64,
}

/// How a search ends.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Outcome {
    /// It has played a game that wins.
    Won(Proof),
    /// The level can't be won, for this reason.
    Lost(Faults),
    /// It was stopped, or ran out of effort or of moves to try, and came this far.
    Unfinished(Progress),
}

impl Solver {
    /// With the standard subsystems, on every core, and without a limit.
    pub fn new(level: impl Into<Arc<Level>>) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        let (registry, subsystems) = (Arc::new(Registry::standard()), BTreeMap::new());
        Self {
            level: level.into(),
            registry,
            subsystems,
            style: Style::Any,
            cores,
            effort: u64::MAX,
        }
    }

    /// Plays with these subsystems, and the implementations that a config chooses of them.
    #[must_use]
    pub fn with(self, registry: Arc<Registry>, config: &Config) -> Self {
        let mut subsystems = config.subsystems.clone();
        subsystems
            .retain(|name, choice| registry.implementations(name.as_str()).first() != Some(choice));
        Self { registry, subsystems, ..self }
    }

    /// Takes only a win in which the player is never seen. Otherwise that is only preferred.
    #[must_use]
    pub fn unseen(self) -> Self {
        Self { style: Style::Unseen, ..self }
    }

    /// Uses at most so many cores.
    #[must_use]
    pub fn cores(self, cores: usize) -> Self {
        Self { cores, ..self }
    }

    /// Gives up after so many ticks of play.
    #[must_use]
    pub fn effort(self, ticks: u64) -> Self {
        Self { effort: ticks, ..self }
    }

    /// Searches for as long as `goes_on` says so. It is asked after each move, and often during a long one.
    ///
    /// # Errors
    /// If the level or the config doesn't suit the subsystems, or an actor fails.
    pub fn solve(&self, mut goes_on: impl FnMut(&Progress) -> bool) -> Result<Outcome, Error> {
        let level = &self.level;
        let verdict = level.first_position().map(|start| level.planner().judge(&start));
        if let Some(Verdict::Lost(why)) = verdict {
            return Ok(Outcome::Lost(level.fault(format!("the level can't be won: {why}")).into()));
        }
        let config = self.config();
        let start = |config: &Config| {
            Simulation::new(Arc::clone(&self.registry), Arc::clone(level), config.clone())
        };
        // Nothing hangs on what these two do.
        let bare = config.clone().with("hints", "off").with("audio", "silent");
        let [game_size, fork_size] = sizes(level);
        let cores = self.cores.min(MEMORY / game_size).clamp(1, MOST_CORES);
        let crew =
            Crew::new((0..cores).map(|_| start(&bare)).collect::<Result<_, _>>()?, self.style);

        let mut search = Search::new(crew, self.style, (MEMORY / fork_size).max(8));
        while let Some(acts) =
            search.run(|progress| progress.ticks <= self.effort && goes_on(progress))?
        {
            if let Some(proof) = Proof::of(acts, start(&config)?, &self.subsystems)? {
                return Ok(Outcome::Won(proof));
            }
        }
        Ok(Outcome::Unfinished(search.progress().clone()))
    }

    /// Whether the level is won by following its plan as if it had no guards: never ducking, hiding or
    /// waiting for one, and paying no heed to being seen.
    ///
    /// # Errors
    /// As [`solve`](Self::solve).
    pub fn walks_straight(&self) -> Result<bool, Error> {
        let straight = Self { style: Style::Straight, cores: 1, ..self.clone() };
        Ok(matches!(straight.solve(|_| true)?, Outcome::Won(_)))
    }

    /// Plays a proof that it has found, and shows each frame to `watch`.
    ///
    /// # Errors
    /// As [`solve`](Self::solve).
    pub fn replay(&self, proof: &Proof, watch: impl FnMut(&Frame)) -> Result<(), Error> {
        let (registry, level) = (Arc::clone(&self.registry), Arc::clone(&self.level));
        proof.play(&mut Simulation::new(registry, level, self.config())?, watch)
    }

    fn config(&self) -> Config {
        let mut config = Config::default();
        config.subsystems.clone_from(&self.subsystems);
        (config.runner, config.watchdog) = (Threading::Inline, false);
        config
    }
}

/// The most bytes that a game of a level takes, and a fork of it. These are generous estimates.
fn sizes(level: &Level) -> [usize; 2] {
    let kinds = level.kinds();
    let sizes = level.zones().iter().map(|zone| {
        let is_loose = |it: &&sixfold_smart_objects::Object| {
            it.kind.and_then(|kind| kinds.get(kind)?.body).is_some()
        };
        let movers =
            zone.guards.len() + zone.critters.len() + zone.objects.iter().filter(is_loose).count();
        let fixed = zone.platforms.len() + zone.walls.len() + zone.objects.len();
        (movers, fixed, if zone.gates.is_empty() { 0 } else { zone.walls.len() })
    });
    let (fork, fixed) = sizes.fold((0, 0), |(most, all), (movers, fixed, walls)| {
        ((800 * movers + 100 * walls).max(most), all + fixed)
    });
    let fork = 24_000 + fork + 4 * fixed;
    // A game keeps the snapshots of its last two stretches of history.
    [2_000_000 + 1000 * fixed + 512 * fork / 4, fork]
}

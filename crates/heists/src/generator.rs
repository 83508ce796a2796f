//! Draws drafts from a seed until the solver has proved one.

use sixfold_level::{Heist, Level};
use sixfold_solver::{Outcome, Solver};

use crate::dice::Dice;
use crate::draft::draft;

/// So many drafts are drawn at most. Most pass, so this is never nearly reached.
const DRAFTS: usize = 200;
/// A draft is given up once the solver has played so many ticks without coming further. Another draft
/// is quicker than a long search, and likely fairer.
const PATIENCE: u64 = 30_000;

/// Makes the level of one [`Heist`].
#[derive(Clone, Debug)]
pub struct Generator {
    heist: Heist,
    cores: Option<usize>,
}

/// A level that the solver has won unseen.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Generated {
    /// The text of its file.
    pub text: String,
    /// That text, checked.
    pub level: Level,
    /// A scenario that wins it, with the level in place.
    pub scenario: String,
    /// How many drafts it took, with this one.
    pub drafts: usize,
}

/// Why no level was made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The caller no longer wanted it.
    #[error("it was called off")]
    CalledOff,
    /// No draft passed.
    #[error("none of {DRAFTS} drafts could be proved; try another seed")]
    Unproved,
    /// A draft is no level, or the game failed on one. Either is a fault of the program.
    #[error("{0}")]
    Failed(#[from] sixfold_sim::Error),
}

impl Generator {
    /// It uses every core.
    pub fn new(heist: Heist) -> Self {
        Self { heist, cores: None }
    }

    /// Uses at most so many cores. The level doesn't depend on that.
    #[must_use]
    pub fn cores(self, cores: usize) -> Self {
        Self { cores: Some(cores), ..self }
    }

    /// Makes the level. `wanted` is asked between the tests of a draft and after each of the solver's
    /// moves, and `false` stops the work.
    ///
    /// # Errors
    /// If it is stopped, or no draft passes.
    pub fn generate(&self, mut wanted: impl FnMut() -> bool) -> Result<Generated, GenerateError> {
        let mut dice = Dice::new(self.heist);
        for drafts in 1..=DRAFTS {
            if !wanted() {
                return Err(GenerateError::CalledOff);
            }
            let Some(text) = draft(self.heist, &mut dice) else { continue };
            let level =
                Level::parse(self.heist.id().as_str(), &text).map_err(sixfold_sim::Error::from)?;
            // A search that was stopped says nothing of its draft, so no later one may take its place.
            let mut is_wanted = true;
            let scenario = self.prove(&level, || {
                is_wanted &= wanted();
                is_wanted
            })?;
            match scenario {
                Some(scenario) => return Ok(Generated { text, level, scenario, drafts }),
                None if !is_wanted => return Err(GenerateError::CalledOff),
                None => {}
            }
        }
        Err(GenerateError::Unproved)
    }

    /// The scenario that wins a draft, if it passes every test. The quick ones come first.
    fn prove(
        &self,
        level: &Level,
        mut wanted: impl FnMut() -> bool,
    ) -> Result<Option<String>, sixfold_sim::Error> {
        let difficulty = self.heist.difficulty();
        let solver = || {
            let solver = Solver::new(level.clone());
            self.cores.into_iter().fold(solver, Solver::cores)
        };
        if !wanted() || !level.review().is_empty() {
            return Ok(None);
        }
        if !wanted() || difficulty > 1 && solver().walks_straight()? {
            return Ok(None);
        }
        let (mut furthest, mut since) = (0.0, 0);
        let outcome = solver().unseen().solve(|progress| {
            if progress.done > furthest {
                (furthest, since) = (progress.done, progress.ticks);
            }
            progress.ticks - since < PATIENCE && wanted()
        })?;
        Ok(if let Outcome::Won(proof) = outcome { Some(proof.scenario()) } else { None })
    }
}

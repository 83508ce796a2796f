use sixfold_core::{Location, Name};

use crate::explain::Explainer;
use crate::model::{ENTRANCE, Fact, Model};
use crate::relax::relax;
use crate::search::{Halt, Manner, Search};
use crate::test::{NEVER, Place};
use crate::world::World;
use crate::{Plan, Setup, build};

/// How many tests a search for a plan may ask. That is some tens of milliseconds.
const EFFORT: usize = 1_000_000;

/// A level, ready to be planned in.
#[derive(Clone, Debug, Default)]
pub struct Planner {
    pub(crate) model: Model,
}

/// All that a [`Planner`] minds of a moment of play. It means nothing to another.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    pub(crate) world: World,
    pub(crate) place: Place,
    /// Whether play has brought about something that the planner has no place for.
    pub(crate) is_strange: bool,
}

/// What a search finds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Verdict {
    /// It may be won, and this is the way on.
    Open(Plan),
    /// It can't be won from there, for this reason.
    Lost(String),
}

impl Planner {
    /// For a level that has passed its checks.
    pub fn new(setup: &Setup) -> Self {
        Self { model: build::model(setup) }
    }

    /// Whether anything in the level would finish the game.
    pub fn has_goal(&self) -> bool {
        !self.model.goals.is_empty()
    }

    /// A new game that begins on a platform, with these variables other than the level has them.
    pub fn start(
        &self,
        location: Location,
        variables: impl IntoIterator<Item = (Name, i32)>,
    ) -> Option<Position> {
        let (model, mut world) = (&self.model, World::default());
        let place = *model.platforms.get(&location)?;
        world.set(model, ENTRANCE, model.entrance(place));
        for (name, value) in variables {
            if let Some(&slot) = model.facts.get(&Fact::Variable(name)) {
                world.set(model, slot, value.into());
            }
        }
        Some(Position { world, place, is_strange: false })
    }

    /// Looks for a way to the goal. The same position always gives the same verdict.
    pub fn search(&self, from: &Position) -> Verdict {
        self.search_with(from, &mut { EFFORT })
    }

    /// The same with more effort, for when it matters that a level which is lost is found to be.
    pub fn judge(&self, from: &Position) -> Verdict {
        self.search_with(from, &mut (8 * EFFORT))
    }

    /// Takes what it spends from `effort`.
    pub(crate) fn search_with(&self, from: &Position, effort: &mut usize) -> Verdict {
        let model = &self.model;
        let possible = relax(model, &from.world, from.place);
        // The pass may take more than all, and the search is then left a little to find its first steps.
        let spare = *effort / 10;
        *effort =
            effort.saturating_sub(model.places.len() + model.slots.len() + possible.asked.take());
        let lost =
            |why| if from.is_strange { Verdict::Open(Plan::default()) } else { Verdict::Lost(why) };
        if possible.goal().is_none() && possible.wild == NEVER {
            return lost(Explainer::new(&possible).why_lost());
        }
        let origin = (&from.world, from.place);
        let mut search = Search::new(&possible, origin, Manner::Greedy, spare.max(*effort));
        let halt = search.run();
        *effort = search.effort.min(*effort);
        match halt {
            Halt::At(node) => {
                // A greedy way has needless steps and a poor order, but it shows which rules are enough.
                let manner = Manner::Shortest(search.rules_to(node));
                let mut again = Search::new(&possible, origin, manner, (*effort).min(EFFORT / 6));
                Verdict::Open(match again.run() {
                    Halt::At(shortest) => again.plan_to(shortest),
                    _ => search.plan_to(node),
                })
            }
            Halt::Tired => Verdict::Open(search.plan_to(search.best())),
            Halt::Exhausted => lost(Explainer::new(&search.met()).why_lost()),
        }
    }

    /// Whether a rewind from one position to an earlier one would bring something back.
    pub fn has_gained(&self, now: &Position, earlier: &Position) -> bool {
        let model = &self.model;
        model
            .timeless
            .iter()
            .any(|&slot| now.world.get(model, slot) != earlier.world.get(model, slot))
    }
}

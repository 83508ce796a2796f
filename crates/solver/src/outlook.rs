//! What the plan says of a fork.

use std::sync::Arc;

use sixfold_core::Location;
use sixfold_plan::{Deed, Plan, Step};

#[derive(Clone, Default)]
pub(crate) struct Outlook {
    /// What the plan from here costs.
    pub(crate) cost: u32,
    /// Its steps as far as its first rewind, or else only the next.
    steps: Arc<[Step]>,
    /// Whether it counts on being caught, which the solver's player never is.
    pub(crate) is_hopeless: bool,
}

impl Outlook {
    pub(crate) fn of(plan: &Plan) -> Self {
        // The player can't set about luck.
        let steps = || plan.steps.iter().filter(|step| step.deed != Deed::Luck).copied();
        let rewind = steps().position(|step| step.deed == Deed::Rewind).unwrap_or(0);
        Self {
            cost: plan.cost,
            steps: steps().take(rewind + 1).collect(),
            is_hopeless: steps().any(|step| step.deed == Deed::GoBack),
        }
    }

    pub(crate) fn next(&self) -> Option<Step> {
        self.steps.first().copied()
    }

    /// The rest of the way to a rewind, after a step that has come to this place. A plan can rewind
    /// only as far as where it was made, so one that is made within a dead end sees no way out.
    pub(crate) fn onward(&self, place: Location) -> Option<Self> {
        let (step, rest) = self.steps.split_first()?;
        (step.to == place && !rest.is_empty()).then(|| Self { steps: rest.into(), ..self.spent() })
    }

    /// A little further on, with no step left to follow.
    pub(crate) fn spent(&self) -> Self {
        Self { cost: self.cost.saturating_sub(1), ..Self::default() }
    }
}

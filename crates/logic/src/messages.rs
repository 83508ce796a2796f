use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sixfold_core::{Condition, Name, Shared};

use crate::Standing;

/// The logic of a level.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Setup {
    /// Each variable's value in a new game.
    pub variables: BTreeMap<Name, i32>,
    /// What is watched in each zone.
    pub zones: BTreeMap<Name, Vec<Watch>>,
}

/// A condition that something hangs on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Watch {
    /// The condition.
    pub condition: Condition,
    /// The gate that follows it. A gate shows through a portal, so it follows the variables even
    /// while the player is in another zone. All else waits for them to come.
    #[serde(default)]
    pub gate: Option<Name>,
    /// Whether it is watched only so that others can ask since when it has stood as it does.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub timed: bool,
}

impl Watch {
    /// For actions and triggers.
    pub fn new(condition: Condition) -> Self {
        Self { condition, gate: None, timed: false }
    }

    /// For a gate.
    pub fn of_gate(gate: Name, condition: Condition) -> Self {
        Self { condition, gate: Some(gate), timed: false }
    }

    /// For the part of a condition that looks back in time. Nothing is told of it.
    pub fn timing(condition: Condition) -> Self {
        Self { condition, gate: None, timed: true }
    }

    /// Whether it follows the variables while the player is in another zone.
    pub(crate) fn runs_unattended(self) -> bool {
        self.gate.is_some() || self.timed && self.condition.sensed().next().is_none()
    }
}

/// What holds of the world.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Facts {
    /// The player's zone. Without one, as in the menu, nothing is watched.
    pub zone: Option<Name>,
    /// What holds there, as conditions without parts or variables.
    pub sensed: Shared<Vec<Condition>>,
    /// In the tick that the player leaves a zone, what holds in that one without them.
    pub left: Shared<Vec<Condition>>,
}

/// What logic can be told. A variable that doesn't exist is ignored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Input {
    /// Gives a variable a value.
    Set {
        /// The variable.
        variable: Name,
        /// The value.
        value: i32,
    },
    /// Adds to a variable, which stops at the ends of its range.
    Add {
        /// The variable.
        variable: Name,
        /// How much.
        amount: i32,
    },
    /// Multiplies a variable, which stops at the ends of its range.
    Multiply {
        /// The variable.
        variable: Name,
        /// By how much.
        factor: i32,
    },
}

/// What logic tells.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Output {
    /// A variable has a new value.
    Became {
        /// The variable.
        variable: Name,
        /// The value.
        value: i32,
    },
    /// Conditions have come to hold, or have stopped. A gate's is also told when it is first seen.
    Changed {
        /// Their zone.
        zone: Name,
        /// How each stands now, in the setup's order.
        watches: Vec<Standing>,
    },
}

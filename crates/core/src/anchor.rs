use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Hex, Name};

/// The platform that a thing of a level is placed from: its cell, `[q, r]`, or its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a platform's cell, [q, r], or its name in quotes")]
#[non_exhaustive]
pub enum Anchor {
    /// The platform in that cell.
    Cell(Hex),
    /// The platform of that name.
    Named(Name),
}

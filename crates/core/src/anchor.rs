use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Hex, Name};

/// A platform, as a level refers to it: by its cell, `[q, r]`, or its name.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(untagged, expecting = "expected a platform's cell, [q, r], or its name in quotes")]
#[non_exhaustive]
pub enum Anchor {
    /// The platform in that cell.
    Cell(Hex),
    /// The platform of that name.
    Named(Name),
}

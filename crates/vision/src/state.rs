use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sixfold_core::{Name, Shared};

use crate::{Sight, Viewer};

/// The last look that was taken.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct State {
    /// The zone that it was taken in.
    pub zone: Name,
    /// The viewers as they stood for it. Their owner may have moved them since.
    pub viewers: Shared<Vec<Viewer>>,
    /// Those who saw the target.
    pub sights: BTreeMap<Name, Sight>,
}

impl State {
    /// How well a viewer saw the target.
    pub fn sight(&self, viewer: Name) -> Sight {
        self.sights.get(&viewer).copied().unwrap_or_default()
    }
}

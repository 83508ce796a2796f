use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sixfold_core::{BodyId, Name, Shared};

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
    /// Those who saw the player.
    pub sights: BTreeMap<Name, Sight>,
    /// Those who saw each other target.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub other_sights: BTreeMap<Name, BTreeMap<Name, Sight>>,
}

impl State {
    /// How well a viewer saw the player.
    pub fn sight(&self, viewer: Name) -> Sight {
        self.sights.get(&viewer).copied().unwrap_or_default()
    }

    pub(crate) fn sights_of(&mut self, body: BodyId) -> &mut BTreeMap<Name, Sight> {
        let BodyId::Other(name) = body else { return &mut self.sights };
        self.other_sights.entry(name).or_default()
    }
}

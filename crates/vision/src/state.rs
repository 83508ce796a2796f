use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sixfold_core::{BodyId, Name, Shared};

use crate::{Sight, Surroundings, Viewer};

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
    /// The light and the portals as they were for it.
    #[serde(skip_serializing_if = "Surroundings::is_plain")]
    pub surroundings: Surroundings,
}

impl State {
    /// How well a viewer saw the player.
    pub fn sight(&self, viewer: Name) -> Sight {
        self.sights.get(&viewer).copied().unwrap_or_default()
    }

    /// Whether a viewer saw any body, soft or hard.
    pub fn sees_anybody(&self, viewer: Name) -> bool {
        self.sights.contains_key(&viewer)
            || self.other_sights.values().any(|sights| sights.contains_key(&viewer))
    }

    /// A viewer as it stood for this look. It is nearly always at the index that it has now.
    pub(crate) fn earlier(&self, zone: Name, index: usize, name: Name) -> Option<&Viewer> {
        let mut likeliest_first = self.viewers.get(index).into_iter().chain(self.viewers.iter());
        likeliest_first.find(|it| it.name == name).filter(|_| zone == self.zone)
    }

    pub(crate) fn sights_of(&mut self, body: BodyId) -> &mut BTreeMap<Name, Sight> {
        let BodyId::Other(name) = body else { return &mut self.sights };
        self.other_sights.entry(name).or_default()
    }
}

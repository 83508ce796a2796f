use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use sixfold_core::{Name, Vec3};

use crate::{Effect, User};

/// What a registered effect is told.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Call<'a> {
    /// The object.
    pub object: Name,
    /// Where it is.
    pub at: Vec3,
    /// Its stage.
    pub stage: Name,
    /// Who brought the effect about, if anyone.
    pub user: Option<User>,
    /// The numbers that the level gives.
    pub with: &'a BTreeMap<Name, f32>,
}

type Expand = dyn Fn(Call<'_>) -> Vec<Effect> + Send + Sync;

/// The effects that an embedding program adds, for levels to name as `custom`.
///
/// Each is a pure function that decides which other effects apply. It keeps no state of its own,
/// so saves and rewinds hold for it too. To act beyond objects, listen for
/// [`Outcome::Custom`](crate::Outcome::Custom).
#[derive(Clone, Default)]
pub struct Effects(BTreeMap<Name, Arc<Expand>>);

impl Effects {
    /// Adds an effect, or replaces the one of that name.
    pub fn register(
        &mut self,
        name: impl Into<Name>,
        effect: impl Fn(Call<'_>) -> Vec<Effect> + Send + Sync + 'static,
    ) {
        self.0.insert(name.into(), Arc::new(effect));
    }

    /// Their names, in order.
    pub fn names(&self) -> impl Iterator<Item = Name> {
        self.0.keys().copied()
    }

    pub(crate) fn expand(&self, name: Name, call: Call<'_>) -> Vec<Effect> {
        self.0.get(&name).map_or_else(Vec::new, |effect| effect(call))
    }
}

impl fmt::Debug for Effects {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.names()).finish()
    }
}

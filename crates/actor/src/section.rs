//! One subsystem's part of a checkpoint, with its type erased.

use std::any::Any;
use std::sync::{Arc, OnceLock};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use sixfold_core::Shared;
use xxhash_rust::xxh3::xxh3_64;

use crate::{Subsystem, WriteError};

pub(crate) type AnySection = Arc<dyn Section>;

pub(crate) trait Section: Any + Send + Sync {
    fn name(&self) -> &'static str;
    fn hash(&self) -> u64;
    /// The state, and the inbox unless it is empty.
    fn json(&self) -> Result<(Box<RawValue>, Option<Box<RawValue>>), WriteError>;
}

pub(crate) struct SectionOf<S: Subsystem> {
    pub(crate) state: Shared<S::State>,
    pub(crate) inbox: Vec<S::Input>,
    hash: OnceLock<u64>,
}

impl<S: Subsystem> SectionOf<S> {
    pub(crate) fn new(state: Shared<S::State>, inbox: Vec<S::Input>) -> Self {
        Self { state, inbox, hash: OnceLock::new() }
    }

    pub(crate) fn of(section: &dyn Section) -> Option<&Self> {
        (section as &dyn Any).downcast_ref()
    }

    /// JSON has no NaN or infinity, and serde writes them as `null`. Reading the text back is the
    /// one check that catches those and every other value that would not load as it was.
    fn exact_json<T>(value: &T) -> Result<Box<RawValue>, WriteError>
    where
        T: Serialize + DeserializeOwned + PartialEq,
    {
        let text = serde_json::value::to_raw_value(value).ok();
        text.filter(|text| serde_json::from_str::<T>(text.get()).is_ok_and(|read| read == *value))
            .ok_or(WriteError { section: S::NAME })
    }
}

impl<S: Subsystem> Section for SectionOf<S> {
    fn name(&self) -> &'static str {
        S::NAME
    }

    fn hash(&self) -> u64 {
        *self.hash.get_or_init(|| {
            let both = (&self.state, &self.inbox);
            // postcard refuses lists of unknown length, which a few serde attributes produce.
            let bytes = postcard::to_stdvec(&both).or_else(|_| serde_json::to_vec(&both));
            xxh3_64(&bytes.unwrap_or_else(|_| format!("{both:?}").into_bytes()))
        })
    }

    fn json(&self) -> Result<(Box<RawValue>, Option<Box<RawValue>>), WriteError> {
        let inbox = (!self.inbox.is_empty()).then(|| Self::exact_json(&self.inbox));
        Ok((Self::exact_json(&*self.state)?, inbox.transpose()?))
    }
}

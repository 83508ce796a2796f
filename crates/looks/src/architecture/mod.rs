//! What is built in a zone: its platforms and walls, and the scenery that its style and layout give it.
//!
//! Scenery is never in anybody's way. It stands outside the [`Precinct`], which holds all that a rule
//! knows of, or else under the lowest of that.

mod kit;
mod mason;
mod platforms;
mod precinct;
mod scenery;
mod styles;
#[cfg(test)]
mod tests;
pub(crate) mod walls;

pub(crate) use kit::Kit;
pub(crate) use platforms::{mist, platforms};
pub(crate) use precinct::Precinct;
pub(crate) use scenery::scenery;
pub(crate) use styles::kit;

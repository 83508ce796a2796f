//! All that the editor draws.

pub(crate) mod bar;
pub(crate) mod commands;
pub(crate) mod dialog;
mod fields;
pub(crate) mod findings;
mod ink;
pub(crate) mod inspector;
mod leaves;
pub(crate) mod map;
pub(crate) mod palette;
pub(crate) mod picture;

pub use picture::Shot;

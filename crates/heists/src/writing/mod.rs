//! Turns floor plans and postings into the keys of a level, in the words of its manual.

mod dressing;
mod guards;
mod locks;
mod prize;
mod sheet;

pub(crate) use guards::Staff;
pub(crate) use prize::{Prize, connect};
pub(crate) use sheet::Sheet;

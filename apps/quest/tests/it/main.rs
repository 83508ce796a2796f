//! The activity on this system: on a display that the test turns by hand, and on a simulated headset.

#![expect(clippy::unwrap_used, reason = "the helpers of tests may fail as tests do")]

mod folder;
mod headset;
mod lifecycle;
mod manifest;
mod phone;

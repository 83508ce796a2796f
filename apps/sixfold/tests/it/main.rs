//! Runs the real program.

#![expect(clippy::unwrap_used, reason = "the helpers of tests may fail as tests do")]
#![expect(clippy::disallowed_methods, reason = "a test that waits for a process needs a deadline")]

mod commands;
mod gestures;
mod headset;
mod rig;
mod window;

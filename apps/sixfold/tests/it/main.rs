//! Runs the real program.

#![expect(clippy::unwrap_used, reason = "the helpers of tests may fail as tests do")]
#![expect(clippy::disallowed_methods, reason = "a test that waits for a process needs a deadline")]

mod commands;
mod faults;
mod files;
mod gestures;
mod headset;
mod home;
#[cfg(target_os = "linux")]
mod limits;
mod rig;
mod window;

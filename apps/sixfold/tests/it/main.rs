//! Runs the real program.

#![expect(clippy::unwrap_used, reason = "the helpers of tests may fail as tests do")]
#![cfg_attr(
    target_os = "linux",
    expect(
        clippy::disallowed_methods,
        reason = "a test that waits for a process needs a deadline"
    )
)]

#[cfg(target_os = "linux")]
mod bodies;
mod campaign;
mod commands;
mod faults;
mod files;
mod generate;
#[cfg(target_os = "linux")]
mod gestures;
#[cfg(target_os = "linux")]
mod headset;
#[cfg(target_os = "linux")]
mod heists;
mod home;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(target_os = "linux")]
mod mirror;
mod outputs;
mod released;
mod replays;
#[cfg(target_os = "linux")]
mod rig;
#[cfg(target_os = "linux")]
mod runtimes;
mod solving;
#[cfg(target_os = "linux")]
mod spectating;
mod trials;
#[cfg(target_os = "linux")]
mod wayland;
#[cfg(target_os = "linux")]
mod window;
#[cfg(windows)]
mod windows;

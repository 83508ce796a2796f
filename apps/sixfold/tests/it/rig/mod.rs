//! What tests need to play the real program on a simulated headset or desktop. They are ignored by
//! a plain `cargo test`; `just test-headset` gives each a Monado and an X server of its own.

mod desktop;
mod play;
mod puppet;

pub(crate) use desktop::{Shot, close_window, xdotool};
pub(crate) use play::Play;
pub(crate) use puppet::Puppet;

/// The process id of the rig's Monado. Without one there is no rig, and a test must not touch the
/// desktop or the runtime that it finds.
pub(crate) fn monado() -> String {
    std::env::var("MONADO_PID").expect("this test needs its rig; run `just test-headset`")
}

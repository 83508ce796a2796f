//! What tests need to play the real program on a simulated headset or desktop. They are ignored by
//! a plain `cargo test`; `just test-headset` gives each a Monado and an X server of its own.

mod desktop;
mod meddler;
mod motion;
mod play;
mod puppet;
mod route;

pub(crate) use desktop::{Shot, close_window, xdotool};
pub(crate) use meddler::Meddler;
pub(crate) use motion::Motion;
pub(crate) use play::{Play, VALIDATED};
pub(crate) use puppet::Puppet;
pub(crate) use route::way_out;

/// The process id of the rig's Monado. Without one there is no rig, and a test must not touch the
/// desktop or the runtime that it finds.
pub(crate) fn monado() -> String {
    std::env::var("MONADO_PID").expect("this test needs its rig; run `just test-headset`")
}

/// The X server that takes the keys: the rig's own, or the one under its Wayland compositor.
pub(crate) fn input_display() -> String {
    std::env::var("INPUT_DISPLAY").unwrap_or_else(|_| {
        monado();
        std::env::var("DISPLAY").unwrap()
    })
}

pub(crate) fn signal(name: &str, process: impl ToString) {
    let mut kill = std::process::Command::new("sh");
    kill.args(["-c", r#"kill -s "$0" "$1""#, name, &process.to_string()]);
    assert!(kill.status().unwrap().success());
}

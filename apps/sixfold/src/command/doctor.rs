//! Says what this machine has to play with, and what to do about what it lacks.

use std::fmt::Display;

use sixfold_render::Gpu;
use sixfold_xr::{Error, Runtime};

use crate::console;

pub(crate) fn doctor() {
    let runtime = Runtime::connect();
    match &runtime {
        Ok(runtime) => {
            let hands = if runtime.tracks_hands() { "with" } else { "without" };
            found("runtime", runtime.name());
            found("headset", format_args!("{}, {hands} hand tracking", runtime.headset()));
        }
        Err(cause @ Error::NoHeadset(name)) => {
            found("runtime", name);
            missing("headset", cause);
        }
        Err(cause) => {
            missing("runtime", cause);
            missing("headset", "only a runtime can find one");
        }
    }
    let gpu = report("GPU", Gpu::new().map(|gpu| describe(&gpu)));
    let desktop =
        report("desktop", sixfold_display::find_desktop().map(|()| "a window can be opened"));
    let silence = |cause: String| {
        format!("{}; the game is silent until one is connected", cause.trim_end_matches('.'))
    };
    report("audio", sixfold_audio::find_device().map_err(silence));
    for name in sixfold_audio::list_devices() {
        console::say(format_args!("{:18}for audio.device: {name}", ""));
    }
    console::say(match (runtime.is_ok() && gpu, desktop && gpu) {
        (true, _) => "\n`sixfold` will play on the headset.",
        (false, true) => "\n`sixfold` will play in a window.",
        (false, false) => {
            "\n`sixfold` can show nothing here, and will play its tour without a picture."
        }
    });
}

fn describe(gpu: &Gpu) -> String {
    let about = gpu.adapter.get_info();
    let eyes = if gpu.has_multiview() { "both eyes in one pass" } else { "a pass for each eye" };
    let speed =
        if gpu.is_software() { "; it draws on the CPU, too slowly for a real headset" } else { "" };
    format!("{}, {}, {eyes}{speed}", about.name, about.driver_info)
}

fn report(what: &str, outcome: Result<impl Display, impl Display>) -> bool {
    outcome.map(|it| found(what, it)).map_err(|cause| missing(what, cause)).is_ok()
}

fn found(what: &str, about: impl Display) {
    console::say(format_args!("found    {what:8} {about}"));
}

fn missing(what: &str, cause: impl Display) {
    console::say(format_args!("MISSING  {what:8} {cause}"));
}

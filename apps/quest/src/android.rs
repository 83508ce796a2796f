//! The entry point, the events and the log: all that is Android's own.

use std::time::Duration;

use android_activity::input::{InputEvent, Keycode};
use android_activity::{AndroidApp, InputStatus, MainEvent, PollEvent};
use sixfold_display::Headset;
#[cfg(feature = "own-unwinder")]
use unwinding as _;

use crate::{Activity, Event};

/// How long the end waits for the display to close. Android allows five seconds for an answer.
const PATIENCE: Duration = Duration::from_secs(3);

/// Runs on a thread of its own, once for each activity. Android finishes the activity when this returns.
#[expect(unsafe_code, reason = "android-activity calls this by its name")]
// SAFETY: nothing else in the library has this name, and this is the signature that it is called with.
#[unsafe(no_mangle)]
fn android_main(app: AndroidApp) {
    start_log();
    // The external folder is the one that a computer can reach over USB.
    let Some(folder) = app.external_data_path().or_else(|| app.internal_data_path()) else {
        return tracing::error!("Android gives the app no folder for its saves");
    };
    tracing::info!("Sixfold {} keeps its files in {}", env!("CARGO_PKG_VERSION"), folder.display());
    let (for_runtime, waker) = (app.clone(), app.create_waker());
    let open = move |config: &_| Ok(Headset::open_android(&for_runtime, config)?);
    let activity = match Activity::create(folder, open, move || waker.wake()) {
        Ok(activity) => activity,
        Err(cause) => return tracing::error!("the game's thread can't be started: {cause}"),
    };
    while !activity.has_ended() {
        app.poll_events(None, |event| match event {
            PollEvent::Main(MainEvent::Resume { .. }) => activity.handle(Event::Resume),
            // `onStop` waits until its own event is polled, so Android can't kill the process before this returns.
            PollEvent::Main(MainEvent::Pause) => activity.handle(Event::Pause),
            PollEvent::Main(MainEvent::Destroy) => activity.handle(Event::End),
            PollEvent::Main(MainEvent::InputAvailable) => answer_input(&app),
            _ => {}
        });
    }
    // Android may give this process another activity, and OpenXR's loader would refuse it while this one's instance is left.
    if !activity.finish(PATIENCE) {
        tracing::warn!("the game is saved, but its display has not closed, so the process ends");
        std::process::exit(0);
    }
}

/// The controls come through OpenXR, but Android takes an app that leaves its own events unanswered for hung.
fn answer_input(app: &AndroidApp) {
    let answer = |event: &InputEvent<'_>| match event {
        // Left to the system, this key would end the game.
        InputEvent::KeyEvent(key) if key.key_code() == Keycode::Back => InputStatus::Handled,
        _ => InputStatus::Unhandled,
    };
    match app.input_events_iter() {
        Ok(mut events) => while events.next(answer) {},
        Err(cause) => tracing::warn!("Android's input events can't be read: {cause}"),
    }
}

/// Sends the log and panics to logcat. `tracing` has no subscriber here, so it passes its events on to `log`.
fn start_log() {
    let filter = android_logger::FilterBuilder::new().parse(sixfold_console::USUAL_LOG).build();
    let config = android_logger::Config::default()
        .with_tag("Sixfold")
        .with_max_level(filter.filter())
        .with_filter(filter)
        .format(|to, record| to.write_str(&sixfold_console::escaped(record.args())));
    android_logger::init_once(config);
    std::panic::set_hook(Box::new(|panic| {
        tracing::error!(
            "the thread {} {panic}",
            std::thread::current().name().unwrap_or("without a name")
        );
    }));
}

use std::sync::mpsc::{Sender, channel};

use sixfold_core::GameTime;
use sixfold_display::Headset;
use sixfold_orchestrator::{Display, DisplayError, FrameInput, FrameOutput};
use sixfold_quest::{Activity, Event};

use crate::phone::{PATIENCE, autosave};

/// Tells the game time of each frame that it has drawn.
struct Watched(Headset, Sender<GameTime>);

impl Display for Watched {
    fn wait(&mut self) -> Result<Option<FrameInput>, DisplayError> {
        self.0.wait()
    }

    fn show(&mut self, output: &FrameOutput) -> Result<(), DisplayError> {
        self.0.show(output)?;
        Ok(self.1.send(output.frame.world.time())?)
    }
}

#[test]
#[ignore = "needs Monado: just test-headset"]
fn two_activities_in_one_process_play_pause_and_end_on_a_runtime() {
    assert!(
        std::env::var_os("MONADO_PID").is_some(),
        "this test needs its rig; run `just test-headset`"
    );
    let folder = tempfile::tempdir().unwrap();
    let quick = "[display]\nresolution = 0.4\n[subsystems]\naudio = \"silent\"";
    std::fs::write(folder.path().join("config.toml"), quick).unwrap();
    let mut saved = GameTime::default();
    for _ in 0..2 {
        let (show, shown) = channel();
        let open = |config: &_| Ok(Watched(Headset::open(config, None)?, show));
        let activity = Activity::create(folder.path().to_owned(), open, || ()).unwrap();
        let mut times = std::iter::repeat_with(|| shown.recv_timeout(PATIENCE).unwrap()).take(600);
        assert_eq!(times.next(), Some(saved));
        activity.handle(Event::Resume);
        let played = times.find(|time| (*time - saved).nanos() > 300_000_000).unwrap();
        activity.handle(Event::Pause);
        saved = autosave(folder.path()).unwrap().time;
        assert!(saved >= played && times.any(|time| time == saved));
        assert!(times.take(5).all(|time| time == saved));
        assert!(activity.finish(PATIENCE));
    }
}

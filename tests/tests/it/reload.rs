use std::fs;
use std::time::Duration;

use serde_json::json;
use sixfold_core::Sample;
use sixfold_game::{Frame, Session};

use crate::support::{in_yard, notice, status};

/// Plays on until the game gives a notice that begins so.
pub(crate) fn await_notice(session: &mut Session, start: &str) -> Frame {
    for _ in 0..6000 {
        let frame = session.play(Sample::default()).unwrap();
        if notice(&frame).starts_with(start) {
            return frame;
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    panic!("no notice began with {start:?}");
}

#[test]
fn an_edit_keeps_the_players_place_and_a_broken_one_only_shows_its_error() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("my level.json");
    fs::write(&file, "").unwrap();
    let run = in_yard(json!([{ "go": "N" }])).with(|run| run.services.watch = Some(file.clone()));
    let (mut session, script) = run.start();
    script.run(&mut session, |_| {}).unwrap().unwrap();

    fs::write(&file, "{\n\"zones\": [oops").unwrap();
    let broken = await_notice(&mut session, "Not reloaded");
    assert!(notice(&broken).contains("my level.json:2:"), "{}", notice(&broken));

    // As many editors do: write another file, and rename it.
    let raised = json!({ "id": "yard", "zones": [{ "name": "yard", "platforms": [{ "at": [0, -1], "height": 3 }] }] });
    fs::write(folder.path().join("draft"), raised.to_string()).unwrap();
    fs::rename(folder.path().join("draft"), &file).unwrap();
    let reloaded = await_notice(&mut session, "Level reloaded");
    assert_eq!(status(&reloaded, "/player/head"), json!([0.0, 4.6, -2.0]));
    assert!(reloaded.world.time() > broken.world.time());
}

//! The game on a real sound server. `just test-audio` gives each test a PulseAudio of its own, as
//! ALSA's default device.

use std::io::{Read, Write};
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::json;
use sixfold_core::Sample;
use sixfold_game::Session;

use crate::support::{notice, play};

/// Without the rig, a test must not touch the sound server that it finds.
fn rigs_socket() -> String {
    let own = std::env::var_os("ALSA_CONFIG_PATH").and(std::env::var("PULSE_SERVER").ok());
    own.expect("this test needs its rig; run `just test-audio`").replace("unix:", "")
}

fn humming(device: Option<&str>) -> Session {
    let zone = json!({ "name": "yard", "ambience": "grove", "platforms": [{ "at": [0, 0] }] });
    let run = play(json!({ "zones": [zone] }), json!([])).with(|run| run.services.speakers = true);
    device.iter().fold(run, |run, name| run.set(&format!("audio.device={name}"))).start().0
}

/// Plays at about a person's pace until something holds, for a minute at most.
#[track_caller]
fn play_until(session: &mut Session, mut holds: impl FnMut(&Session) -> bool) {
    let held = (0..5400).any(|_| {
        session.play(Sample::default()).unwrap();
        std::thread::sleep(Duration::from_millis(11));
        holds(session)
    });
    assert!(held, "the last notice was {:?}", notice(session.game().frame()));
}

/// Plays until half a second on a sink is louder than -60 dB.
#[track_caller]
fn play_until_heard(session: &mut Session, sink: &str) {
    let mut ear = Command::new("parec");
    ear.args(["-d", &format!("{sink}.monitor"), "--latency-msec=20"]);
    ear.args(["--format=float32le", "--rate=8000", "--channels=1"]);
    let mut ear = ear.stdout(Stdio::piped()).spawn().unwrap();
    let (mut samples, mut bytes) = (ear.stdout.take().unwrap(), [0; 16_000]);
    let listener = std::thread::spawn(move || {
        while samples.read_exact(&mut bytes).is_ok() {
            let power =
                bytes.as_chunks().0.iter().map(|it| f32::from_le_bytes(*it)).map(|it| it * it);
            let decibels = 10.0 * libm::log10f(power.sum::<f32>() / 4000.0);
            if decibels > -60.0 {
                return Some(decibels);
            }
        }
        None
    });
    play_until(session, |_| listener.is_finished());
    println!("{sink}: {:.1} dB", listener.join().unwrap().expect("the server has gone"));
    ear.kill().and_then(|()| ear.wait()).unwrap();
}

fn pactl(arguments: &str) -> bool {
    Command::new("pactl").args(arguments.split(' ')).output().unwrap().status.success()
}

#[test]
#[ignore = "needs PulseAudio: just test-audio"]
fn sound_comes_back_when_its_server_is_killed_and_started_again() {
    let (socket, mut session) = (rigs_socket(), humming(None));
    play_until_heard(&mut session, "ears");

    let pattern = format!("pulseaudio .*socket={socket}");
    let found = Command::new("pgrep").args(["-f", &pattern]).output().unwrap();
    let server = String::from_utf8(found.stdout).unwrap().trim().parse::<u32>().unwrap();
    let line = std::fs::read_to_string(format!("/proc/{server}/cmdline")).unwrap();
    assert!(Command::new("kill").args(["-KILL", &server.to_string()]).status().unwrap().success());
    play_until(&mut session, |it| notice(it.game().frame()).starts_with("no audio device"));

    let (home, mut words) = (tempfile::tempdir().unwrap(), line.split_terminator('\0'));
    let mut server = Command::new(words.next().unwrap());
    server.args(words).envs(["HOME", "XDG_RUNTIME_DIR"].map(|name| (name, home.path())));
    let mut server = server.stderr(Stdio::null()).spawn().unwrap();
    play_until(&mut session, |_| pactl("get-sink-volume ears"));
    play_until_heard(&mut session, "ears");
    server.kill().and_then(|()| server.wait()).unwrap();
}

#[test]
#[ignore = "needs PulseAudio: just test-audio"]
fn the_default_device_stands_in_until_the_one_that_is_named_is_there() {
    rigs_socket();
    let devices =
        std::fs::File::options().append(true).open(std::env::var_os("ALSA_CONFIG_PATH").unwrap());
    let device = r#"pcm.visor { type pulse device visor hint { show on description "The Visor's Earphones" } }"#;
    writeln!(devices.unwrap(), "{device}").unwrap();
    let mut session = humming(Some("earphones"));
    let missing = "no audio device \"earphones\"";
    play_until(&mut session, |it| notice(it.game().frame()).contains(missing));
    play_until_heard(&mut session, "ears");

    assert!(pactl("load-module module-null-sink sink_name=visor"));
    assert!(pactl("set-default-sink ears"));
    play_until_heard(&mut session, "visor");
    assert_eq!(sixfold_audio::list_devices(), ["The Visor's Earphones"]);
}

#[test]
#[ignore = "needs PulseAudio: just test-audio"]
fn a_suspended_session_closes_its_stream_and_is_heard_again_with_its_next_frames() {
    rigs_socket();
    let has_stream = || {
        let streams = Command::new("pactl").args(["list", "short", "sink-inputs"]).output();
        !streams.unwrap().stdout.is_empty()
    };
    let mut session = humming(None);
    for _ in 0..2 {
        play_until_heard(&mut session, "ears");
        assert!(has_stream());
        session.suspend().unwrap();
        let waits = std::iter::repeat_with(|| std::thread::sleep(Duration::from_millis(50)));
        assert!(waits.take(200).any(|()| !has_stream()));
    }
}

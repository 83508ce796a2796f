//! The lab, run as its users run it.

#![expect(clippy::unwrap_used, reason = "the helpers of tests fail as tests do")]

mod editing;
mod window;

use std::io::Write;
use std::process::{Command, Output, Stdio};

use serde_json::{Value, json};
use sixfold_game::{Config, Game, Registry, Scenario, Script, Services, Session};

fn lab(arguments: &[&str], input: &[u8]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sixfold-lab"));
    command.args(arguments).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    child.wait_with_output().unwrap()
}

fn answers(output: &Output) -> Vec<Value> {
    let lines = String::from_utf8_lossy(&output.stdout);
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn errors(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

fn names() -> Vec<String> {
    let list = String::from_utf8(lab(&["list"], b"").stdout).unwrap();
    let names: Vec<_> =
        list.lines().map(|line| line.split(' ').next().unwrap().to_owned()).collect();
    assert_eq!(names, Registry::standard().subsystems().collect::<Vec<_>>());
    names
}

#[test]
fn every_example_gets_an_answer_to_each_line_and_some_output() {
    for name in names() {
        let example = lab(&[&name, "--example"], b"").stdout;
        let output = lab(&[&name, "--pipe", "--view"], &example);
        assert!(output.status.success(), "{name}: {}", errors(&output));
        let answers = answers(&output);
        assert_eq!(answers.len(), example.iter().filter(|byte| **byte == b'\n').count(), "{name}");
        assert!(answers.iter().any(|answer| answer["outputs"] != json!([])), "{name} said nothing");
    }
}

#[test]
fn every_window_can_be_photographed_without_a_display() {
    let folder = tempfile::tempdir().unwrap();
    for name in names() {
        let file = folder.path().join(format!("{name}.png"));
        let output = lab(&[&name, "--screenshot", file.to_str().unwrap()], b"");
        assert!(output.status.success(), "{name}: {}", errors(&output));
        let colours: std::collections::BTreeSet<_> =
            sixfold_render::Picture::load(&file).unwrap().pixels().iter().copied().collect();
        assert!(colours.len() > 50, "{name} is blank");
    }
}

#[test]
fn a_bad_line_is_named_and_the_rest_are_obeyed_in_any_encoding() {
    let text = "{\"input\": \"cast\"}\r\n{\"inpt\": \"cast\"}\r\n\r\n{\"input\": \"CAST\"}";
    let wide: Vec<u8> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &wide] {
        let output = lab(&["player", "--pipe"], bytes);
        assert_eq!(output.status.code(), Some(2));
        let cause = "input:2: unknown key \"inpt\"; did you mean \"input\"?";
        assert!(errors(&output).contains(cause));
        assert_eq!(answers(&output)[2]["state"]["mana"], 0.5);
    }
}

#[test]
fn a_recording_gives_an_actor_the_states_that_it_had_in_the_game() {
    let text = r#"{ "level": { "zones": [{ "name": "a", "platforms": [{ "at": [0, 0] }, { "at": [0, -1] }] }] },
        "steps": [{ "go": "N" }, { "hold": "rewind" }, { "wait": 0.5 }, { "release": "rewind" }, { "go": "N" }] }"#;
    let (scenario, file) =
        (Scenario::parse("s", text).unwrap(), tempfile::NamedTempFile::new().unwrap());
    let mut services = Services::default();
    services.record = Some(file.path().into());
    let level = scenario.level().unwrap().clone();
    let game = Game::new(Registry::standard(), level, Config::default()).unwrap();
    let (mut session, mut states) = (Session::start(game, services).unwrap(), Vec::new());
    let watch = |frame: &sixfold_game::Frame| {
        let state = serde_json::to_string(frame.world.state::<sixfold_portal::Portal>()).unwrap();
        states.extend(frame.controls.as_ref().map(|_| state.parse::<Value>().unwrap()));
    };
    Script::new(scenario).run(&mut session, watch).unwrap().unwrap();
    session.finish();

    let path = file.path().to_str().unwrap();
    let fed = |choice| {
        let output = lab(&["portal", "--pipe", "--from", path, "--set", choice], b"");
        answers(&output).into_iter().map(|answer| answer["state"].clone()).collect::<Vec<_>>()
    };
    assert!(fed("subsystems.portal=walk") == states);
    assert!(fed("subsystems.portal=blink") != states);
}

#[test]
fn a_screenshot_does_not_overwrite_the_level() {
    let level = tempfile::NamedTempFile::new().unwrap();
    let text = r#"{ "zones": [{ "name": "a", "platforms": [{ "at": [0, 0] }] }] }"#;
    std::fs::write(&level, text).unwrap();
    let path = level.path().to_str().unwrap();
    let output = lab(&["zones", "--level", path, "--screenshot", path], b"");
    assert!(output.status.code() == Some(2) && errors(&output).contains("the same file"));
    assert_eq!(std::fs::read_to_string(&level).unwrap(), text);
}

#[test]
fn a_slot_that_could_not_be_written_is_answered_and_fails_the_run() {
    let no_folder = tempfile::NamedTempFile::new().unwrap();
    let arguments = ["persistence", "--pipe", "--saves", no_folder.path().to_str().unwrap()];
    for (order, status) in [(r#"{"read": 1}"#, 0), (r#"{"write": [1, "mine"]}"#, 1)] {
        let output = lab(&arguments, order.as_bytes());
        assert!(String::from_utf8_lossy(&output.stdout).contains(r#""failed""#), "{order}");
        assert_eq!(output.status.code(), Some(status), "{order}");
    }
}

/// A pipe whose reader has gone. Another test's new process may hold that end for a moment.
#[cfg(target_os = "linux")]
fn closed() -> std::io::PipeWriter {
    let mut pipe = std::io::pipe().unwrap().1;
    while pipe.write_all(b"?").is_ok() {}
    pipe
}

#[test]
#[cfg(target_os = "linux")]
fn an_output_that_is_lost_fails_unless_its_reader_has_left_a_stream() {
    let orders = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&orders, lab(&["player", "--example"], b"").stdout).unwrap();
    let cases = [("list", 1), ("player --example", 1), ("--help", 1), ("player --pipe", 0)];
    for (line, when_closed) in cases {
        let status = |out: Stdio| {
            let mut command = Command::new(env!("CARGO_BIN_EXE_sixfold-lab"));
            command.args(line.split(' ')).stdin(orders.reopen().unwrap()).stdout(out);
            command.stderr(closed()).status().unwrap().code()
        };
        assert_eq!(status(std::fs::File::create("/dev/full").unwrap().into()), Some(1), "{line}");
        assert_eq!(status(closed().into()), Some(when_closed), "{line}");
    }
}

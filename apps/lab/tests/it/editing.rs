//! `sixfold-lab edit`, as a program.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

const LEVEL: &str = "{ // Mine.\r\n\t\"zones\": [{ \"name\": \"yard\", \"platforms\": [{ \"at\": [0, 0], \"height\": 1.50 }] }],\r\n}";
const RAISE: &str = r#"{"op": "replace", "path": "/zones/0/platforms/0/height", "value": 2}"#;

fn edit(path: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sixfold-lab"));
    command.arg("edit").arg(path);
    command
}

struct Pipe(Child, BufReader<ChildStdout>);

impl Pipe {
    fn open(path: &Path) -> Self {
        let mut command = edit(path);
        command.arg("--pipe").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        let answers = BufReader::new(child.stdout.take().unwrap());
        Self(child, answers)
    }

    fn ask(&mut self, line: &str) -> Value {
        writeln!(self.0.stdin.as_mut().unwrap(), "{line}").unwrap();
        serde_json::from_str(&(&mut self.1).lines().next().unwrap().unwrap()).unwrap()
    }

    fn status(mut self) -> Option<i32> {
        self.0.wait().unwrap().code()
    }
}

#[test]
fn the_example_starts_a_level_and_each_line_is_answered_with_its_faults() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new.json");
    let example = String::from_utf8(edit(&path).arg("--example").output().unwrap().stdout).unwrap();
    let mut pipe = Pipe::open(&path);
    let faults = Vec::from_iter(example.lines().map(|line| pipe.ask(line)["faults"].take()));
    assert_eq!(
        Vec::from_iter(faults.iter().map(|it| it.as_array().unwrap().len())),
        [0, 1, 0, 1, 0, 0]
    );
    let fault = faults[1][0].as_str().unwrap();
    assert!(fault.contains("new.json:") && fault.contains("did you mean \"goal\""), "{fault}");
    assert_eq!(pipe.status(), Some(0));
    assert_eq!(sixfold_game::Level::read(&path).unwrap().zones()[0].objects.len(), 1);
}

#[test]
fn a_bad_line_gets_an_error_and_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.json");
    fs::write(&path, LEVEL).unwrap();
    let mut pipe = Pipe::open(&path);
    let half = format!(r#"[{RAISE}, {{"op": "remove", "path": "/nothing"}}]"#);
    for (number, line) in (1..).zip(["{", "\"undo\"", "\"sav\"", "7", r#"{"op": "add"}"#, &half]) {
        let answer = pipe.ask(line);
        assert!(answer["error"].is_string(), "{answer}");
        assert_eq!(
            [&answer["line"], &answer["faults"], &answer["unsaved"]],
            [&json!(number), &json!([]), &json!(false)]
        );
    }
    pipe.ask(RAISE);
    pipe.ask("\"save\"");
    assert_eq!(fs::read_to_string(&path).unwrap(), LEVEL.replace("1.50", "2"));
    assert_eq!(pipe.status(), Some(2));
}

#[test]
fn what_was_answered_outlasts_a_kill() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.json");
    fs::write(&path, LEVEL).unwrap();
    let mut pipe = Pipe::open(&path);
    pipe.ask(RAISE);
    pipe.0.kill().unwrap();
    pipe.status();
    assert_eq!(fs::read_to_string(&path).unwrap(), LEVEL);

    let mut pipe = Pipe::open(&path);
    assert_eq!(
        [pipe.ask("\"recover\""), pipe.ask("\"save\"")].map(|it| it["unsaved"].clone()),
        [true, false]
    );
    assert_eq!(
        (pipe.status(), fs::read_to_string(&path).unwrap()),
        (Some(0), LEVEL.replace("1.50", "2"))
    );
}

#[test]
fn what_is_no_level_or_would_overwrite_it_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.png");
    fs::write(&path, "{ \"zones\": [ }").unwrap();
    let refusal = |command: &mut Command| {
        let output = command.output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        String::from_utf8(output.stderr).unwrap()
    };
    assert!(refusal(edit(&path).arg("--pipe")).contains("level.png:1:"));
    assert!(refusal(edit(folder.path()).arg("--pipe")).contains("a folder"));
    assert!(refusal(edit(&path).arg("--screenshot").arg(&path)).contains("the level"));
}

//! A user's empty folder, to run the program in.

use std::fs;
use std::io::{BufRead, BufReader, Lines};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, Output, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

const LEVEL: &str =
    r#"{ "zones": [{ "name": "двор", "platforms": [{ "at": [0, 0] }, { "at": [0, -1] }] }] }"#;

/// An empty folder, which is the user's home too, with a level in it.
pub(crate) struct Home(TempDir);

impl Home {
    pub(crate) fn new() -> Self {
        let home = Self(tempfile::Builder::new().prefix("my games ").tempdir().unwrap());
        home.write("level.json", LEVEL);
        home
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub(crate) fn scenario(&self, name: &str, steps: Value) {
        self.write(name, json!({ "level": "level.json", "steps": steps }).to_string());
    }

    pub(crate) fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sixfold"));
        command.args(line.split_whitespace());
        self.inside(command)
    }

    /// Runs a shell script in which `$0` is the program, and returns its status and all that it
    /// printed.
    #[cfg(unix)]
    pub(crate) fn shell(&self, script: &str) -> (Option<i32>, String) {
        let mut shell = Command::new("sh");
        shell.args(["-c", script, env!("CARGO_BIN_EXE_sixfold")]);
        printed(self.inside(shell))
    }

    fn inside(&self, mut command: Command) -> Command {
        command.current_dir(&self.0).env_remove("SIXFOLD_SAVES");
        command.envs(["XDG_CONFIG_HOME", "XDG_DATA_HOME"].map(|name| (name, self.0.path())));
        // Windows keeps its folders where no variable moves them.
        if cfg!(windows) {
            command.env("SIXFOLD_CONFIG", self.path("sixfold/config.toml"));
            command.env("SIXFOLD_SAVES", self.path("sixfold/savegames"));
        }
        command
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// Runs a command that must end with this status, and returns all that it printed.
    #[track_caller]
    pub(crate) fn run(&self, line: &str, status: i32) -> String {
        let (found, printed) = printed(self.command(line));
        assert_eq!(found, Some(status), "sixfold {line}\n{printed}");
        printed
    }

    /// Plays one frame without a display, and returns its status.
    #[track_caller]
    pub(crate) fn first_status(&self, flags: &str) -> Value {
        self.run(&format!("--display none --frames 1 --status - {flags}"), 0).parse().unwrap()
    }

    /// Starts to play without a display, and returns the process and its status lines.
    pub(crate) fn follow(&self, flags: &str) -> (Child, Lines<BufReader<ChildStdout>>) {
        let mut command = self.command(&format!("--display none --status - {flags}"));
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let statuses = BufReader::new(child.stdout.take().unwrap()).lines();
        (child, statuses)
    }
}

fn printed(mut command: Command) -> (Option<i32>, String) {
    let Output { status, stdout, stderr } = command.output().unwrap();
    (status.code(), String::from_utf8([stdout, stderr].concat()).unwrap())
}

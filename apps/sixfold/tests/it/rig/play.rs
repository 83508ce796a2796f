//! The game as a child process, followed through its status lines.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use sixfold_core::{Direction, Location, lift};
use tempfile::TempDir;

use super::{Puppet, signal};

/// How long anything may take. A software driver compiles its shaders in the first frames.
const PATIENCE: Duration = Duration::from_secs(60);

/// The environment that turns on the OpenXR and Vulkan validation layers.
pub(crate) const VALIDATED: [(&str, &str); 4] = [
    ("XR_ENABLE_API_LAYERS", "XR_APILAYER_LUNARG_core_validation"),
    ("XR_CORE_VALIDATION_EXPORT_TYPE", "text"),
    ("VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation"),
    ("RUST_LOG", "info,sixfold_xr=debug"),
];

/// A yard whose bridge leads north, to a higher zone under another sky.
const LEVEL: &str = r#"{ "id": "rig", "zones": [
    { "name": "yard", "palette": "dusk",
      "platforms": [{ "at": [0, 0] }, { "at": [1, -1] }, { "at": [-1, 0] }, { "at": [0, 1] }],
      "bridges": [{ "from": [0, 0], "direction": "N", "to": { "zone": "grove", "platform": [4, 4] } }] },
    { "name": "grove", "palette": "moss",
      "platforms": [{ "at": [4, 4], "height": 7 }, { "at": [4, 3], "height": 7.4 },
                    { "at": [5, 2], "height": 8 }, { "at": [3, 2], "height": 7 }] }
] }"#;

pub(crate) struct Play {
    child: Child,
    lines: Receiver<String>,
    /// Whatever it has printed that is no status: its own log, and the validation layers'.
    log: Receiver<String>,
    /// The lines that have been taken from `log` so far.
    heard: Vec<String>,
    pub(crate) status: Value,
    folder: TempDir,
}

impl Play {
    /// Starts the game on the headset, and waits until it plays.
    pub(crate) fn on_headset(arguments: &[&str], environment: &[(&str, &str)]) -> Self {
        Self::starting_on_headset(arguments, environment).playing()
    }

    /// Starts the game on the headset.
    pub(crate) fn starting_on_headset(arguments: &[&str], environment: &[(&str, &str)]) -> Self {
        super::monado();
        let own = ["--display", "headset", "--level", "rig.json"];
        Self::start(&[&own, arguments].concat(), environment)
    }

    /// Starts a level without a mirror, and waits until it plays.
    pub(crate) fn level_on_headset(level: &Path) -> Self {
        Self::newly_on_headset(&["--level", level.to_str().unwrap()])
    }

    /// Names no level, as a new player doesn't, and waits until the game plays.
    pub(crate) fn newly_on_headset(arguments: &[&str]) -> Self {
        super::monado();
        let own = ["--display", "headset", "--set", "display.mirror=false"];
        Self::start(&[&own, arguments].concat(), &VALIDATED).playing()
    }

    /// Starts the first level without a mirror, and waits until it plays.
    pub(crate) fn built_in_on_headset(environment: &[(&str, &str)]) -> Self {
        super::monado();
        let level = concat!(env!("CARGO_MANIFEST_DIR"), "/../../config/levels/sixfold.json");
        let own = ["--display", "headset", "--set", "display.mirror=false", "--level", level];
        Self::start(&own, environment).playing()
    }

    /// Starts the game, gives its window the focus, and waits until it plays.
    pub(crate) fn in_window(arguments: &[&str], environment: &[(&str, &str)]) -> Self {
        let mut play = Self::start(&[&["--level", "rig.json"], arguments].concat(), environment);
        play.frames(1);
        // A Wayland compositor gives a new window the focus by itself.
        if std::env::var_os("WAYLAND_DISPLAY").is_none() {
            super::xdotool("search --name ^Sixfold.*WASD windowmove 0 0 windowfocus --sync");
        }
        play.playing()
    }

    pub(crate) fn playing(mut self) -> Self {
        self.until("play begins", |status| {
            status["paused"] == false && status["time"].as_f64() > Some(0.1)
        });
        self
    }

    /// Records the steps of a scenario, and waits until their replay has begun on a display, for a
    /// spectator with that config file.
    pub(crate) fn replaying(display: &str, steps: Value, config: &str) -> Self {
        let (folder, scenario) = (Self::folder(), json!({ "level": "rig.json", "steps": steps }));
        std::fs::write(folder.path().join("walk.json"), scenario.to_string()).unwrap();
        let record = "--display none --scenario walk.json --record walk.sixrec".split(' ');
        assert!(Self::command(&folder).args(record).status().unwrap().success());
        std::fs::create_dir_all(folder.path().join("sixfold")).unwrap();
        std::fs::write(folder.path().join("sixfold/config.toml"), config).unwrap();
        let arguments = ["walk.sixrec", "--display", display];
        let mut play = Self::spawn(folder, "replay", &arguments, &VALIDATED);
        play.frames(1);
        play
    }

    fn start(arguments: &[&str], environment: &[(&str, &str)]) -> Self {
        let arguments = [&["--set", "subsystems.audio=silent"], arguments].concat();
        Self::spawn(Self::folder(), "play", &arguments, environment)
    }

    fn folder() -> TempDir {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("rig.json"), LEVEL).unwrap();
        folder
    }

    fn spawn(
        folder: TempDir,
        command: &str,
        arguments: &[&str],
        environment: &[(&str, &str)],
    ) -> Self {
        super::input_display();
        let mut child = Self::command(&folder)
            .args([command, "--saves", "saves", "--status", "-", "--messages", "messages.jsonl"])
            .args(arguments)
            .envs(environment.iter().copied())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let ((to_lines, lines), (to_log, log)) = (mpsc::channel(), mpsc::channel());
        let (out, err, also_to_log) = (child.stdout.take(), child.stderr.take(), to_log.clone());
        std::thread::spawn(move || {
            for line in BufReader::new(out.unwrap()).lines().map_while(Result::ok) {
                (if line.starts_with('{') { &to_lines } else { &to_log }).send(line).ok();
            }
        });
        std::thread::spawn(move || {
            let mut lines = BufReader::new(err.unwrap()).lines().map_while(Result::ok);
            lines.try_for_each(|line| also_to_log.send(line))
        });
        Self { child, lines, log, heard: Vec::new(), status: Value::Null, folder }
    }

    fn command(folder: &TempDir) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sixfold"));
        command.current_dir(folder).env("XDG_CONFIG_HOME", folder.path());
        command.env("XDG_DATA_HOME", folder.path()).env("NO_COLOR", "1");
        command
    }

    /// Another run of the program, in the same folder.
    pub(crate) fn sibling(&self) -> Command {
        Self::command(&self.folder)
    }

    pub(crate) fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Waits for a frame, from now on, of which something holds.
    pub(crate) fn until(&mut self, what: &str, holds: impl FnMut(&Value) -> bool) {
        self.after(|| {}, what, holds);
    }

    /// The same, from before something is done, so that a single frame that it causes isn't missed.
    pub(crate) fn after(
        &mut self,
        act: impl FnOnce(),
        what: &str,
        mut holds: impl FnMut(&Value) -> bool,
    ) {
        self.lines.try_iter().for_each(drop);
        act();
        let deadline = Instant::now() + PATIENCE;
        let left = || deadline.saturating_duration_since(Instant::now());
        while let Ok(line) = self.lines.recv_timeout(left()) {
            self.status = serde_json::from_str(&line).unwrap();
            if holds(&self.status) {
                return;
            }
        }
        self.heard.extend(self.log.try_iter());
        let log = self.heard.join("\n");
        panic!("gave up waiting until {what}\nlast status: {}\n{log}", self.status);
    }

    /// Waits until the game has logged these words, and returns whether it has played a frame.
    pub(crate) fn until_it_says(&mut self, words: &str) -> bool {
        while !self.heard.iter().any(|line| line.contains(words)) {
            let line = self.log.recv_timeout(PATIENCE);
            let line =
                line.unwrap_or_else(|_| panic!("it never said {words:?}: {:#?}", self.heard));
            self.heard.push(line);
        }
        !self.status.is_null() || self.lines.try_recv().is_ok()
    }

    /// Holds a key until something holds.
    pub(crate) fn hold(&mut self, key: &str, what: &str, holds: impl FnMut(&Value) -> bool) {
        super::xdotool(&format!("keydown {key}"));
        self.until(what, holds);
        super::xdotool(&format!("keyup {key}"));
        self.frames(3);
    }

    pub(crate) fn arrive(&mut self, at: Location) {
        let there = [json!(at.zone), json!(at.platform)];
        self.until(&format!("the player is on {at}"), |status| {
            [&status["player"]["zone"], &status["player"]["platform"]] == there.each_ref()
        });
    }

    /// Sends the puppet as it is, and gives the game time to see it.
    pub(crate) fn act(&mut self, puppet: &mut Puppet, change: impl FnOnce(&mut Puppet)) {
        change(puppet);
        puppet.send();
        self.frames(2);
    }

    /// Each intent that has been pressed since the start.
    pub(crate) fn presses(&self) -> Vec<String> {
        let messages = std::fs::read_to_string(self.file("messages.jsonl")).unwrap();
        let remarks = messages.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
        remarks.filter_map(|it| Some(it["message"]["pressed"].as_str()?.to_owned())).collect()
    }

    /// Whether the head is within a centimetre of that place in the zone.
    pub(crate) fn has_head_at(status: &Value, place: [f64; 3]) -> bool {
        let head = &status["player"]["head"];
        (0..3).all(|axis| (head[axis].as_f64().unwrap() - place[axis]).abs() < 0.01)
    }

    pub(crate) fn frames(&mut self, count: u32) {
        let mut left = count;
        self.until("frames pass", |_| {
            left -= 1;
            left == 0
        });
    }

    /// Walks north or south in steps that the game has time to see, however slowly it draws.
    pub(crate) fn walk(&mut self, puppet: &mut Puppet, z: f32) {
        while puppet.head.position.z != z {
            let from = puppet.head.position.z;
            puppet.head.position.z = z.clamp(from - 0.21, from + 0.21);
            puppet.send();
            self.frames(2);
        }
    }

    /// Steps back, opens a portal with the trigger, walks through, and lets go.
    pub(crate) fn hop(&mut self, puppet: &mut Puppet, direction: Direction) {
        let step_to = |along: f32| {
            move |it: &mut Puppet| it.head.position = lift(direction.unit() * along, 1.6)
        };
        self.act(puppet, step_to(-0.45));
        let behind = json!(direction.opposite());
        self.until("the player stands back", |status| status["player"]["slice"] == behind);
        self.act(puppet, |it| it.hands.right.trigger = 1.0);
        self.until("the portal is open", |status| status["portal"]["state"] == "opened");
        for along in [-0.25, -0.05, 0.15, 0.35] {
            self.act(puppet, step_to(along));
        }
        self.act(puppet, |it| it.hands.right.trigger = 0.0);
        self.until("the portal is closed", |status| status["portal"]["state"] == "closed");
    }

    /// Whether the game has loaded a library with that in its name.
    pub(crate) fn has_loaded(&self, library: &str) -> bool {
        let maps = std::fs::read_to_string(format!("/proc/{}/maps", self.child.id()));
        maps.unwrap().contains(library)
    }

    /// Waits for the game to end by itself, and returns how it did and what it printed.
    pub(crate) fn end(&mut self, within: Duration) -> (ExitStatus, String) {
        let deadline = Instant::now() + within;
        loop {
            if let Some(status) = self.child.try_wait().unwrap() {
                self.heard.extend(self.log.iter());
                return (status, self.heard.join("\n"));
            }
            assert!(Instant::now() < deadline, "the game is still running after {within:?}");
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    /// Ends the game as Ctrl-C does, and returns what it printed. No validation layer may have
    /// complained, and no frame may have waited for a shader.
    pub(crate) fn quit(&mut self) -> String {
        signal("INT", self.child.id());
        let (status, log) = self.end(PATIENCE);
        let layers = ["Validation Error", "Validation Warning", "VALID_ERROR", "VALID_WARNING"];
        let mut complaints = layers.iter().chain(&["panicked", "waited for shaders"]);
        assert!(status.success() && !complaints.any(|it| log.contains(it)), "{status}\n{log}");
        log
    }

    pub(crate) fn kill_runtime() {
        signal("KILL", super::monado());
    }
}

impl Drop for Play {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

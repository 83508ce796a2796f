//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, CommandFactory, Parser, Subcommand, ValueEnum};
use sixfold_console::Files;
use sixfold_document::Faults;
use sixfold_game::{ConfigSources, Heist};

/// A room-scale VR stealth game. With no command, it plays.
#[derive(Parser)]
#[command(name = "sixfold", version, args_override_self = true, after_help = EXIT_STATUS)]
pub(crate) struct Cli {
    #[command(flatten)]
    pub(crate) settings: Settings,
    #[command(subcommand)]
    pub(crate) command: Command,
}

const EXIT_STATUS: &str = "Exit status: 0 success; 1 a test or a replay failed, the game stopped on a \
                           fault, or an output could not be written; 2 bad usage or a bad file.";

#[derive(Args)]
#[command(next_help_heading = "Settings")]
pub(crate) struct Settings {
    /// Read settings from a TOML file, over your own
    #[arg(long, global = true, value_name = "FILE")]
    pub(crate) config: Option<PathBuf>,
    /// Change one setting, as in subsystems.portal=blink; may be repeated. In play, it may also give
    /// a variable of the level its first value, as in card=1
    #[arg(long, global = true, value_name = "KEY=VALUE")]
    pub(crate) set: Vec<String>,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Play on a headset, in a window, or without a picture
    Play(Box<Play>),
    /// Run scenarios without a display, and print a line for each
    Test(Test),
    /// Re-run a recording, and name the first frame and actor that differ
    Replay(Replay),
    /// Report every fault in levels, configs, scenarios, saves and recordings
    Check(Check),
    /// Play a level until it is won, and write that game as a scenario
    Solve(Solve),
    /// Draw a zone from above, as PNG
    Map(Map),
    /// List the save slots
    Saves(Saves),
    /// Say which runtime, headset, GPU and audio device there are, and what to do if not
    Doctor,
    /// Print a heist: a new level, which the solver has won
    Generate {
        /// Another seed gives another level
        #[arg(long, value_name = "N")]
        seed: u64,
        /// From 1 to 5
        #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..=5))]
        difficulty: u8,
    },
    /// Print the stress level that the benchmarks play
    Stress {
        /// Another seed gives another level
        #[arg(long, default_value_t = 1)]
        seed: u64,
        /// Its size, in percent of 10,000 platforms
        #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u16).range(1..=400))]
        percent: u16,
    },
    /// Print the JSON Schema of a file format
    Schema {
        #[arg(ignore_case = true)]
        format: Format,
    },
}

#[derive(Args)]
pub(crate) struct Play {
    /// The same as --level
    #[arg(value_name = "LEVEL", conflicts_with = "level")]
    pub(crate) file: Option<PathBuf>,
    /// Where to show the game
    #[arg(long, value_enum, ignore_case = true, default_value_t = DisplayChoice::Auto)]
    pub(crate) display: DisplayChoice,
    /// Play this level, and reload it whenever it is edited
    #[arg(long, value_name = "FILE")]
    pub(crate) level: Option<PathBuf>,
    /// Play a generated heist: by its code, as in 4711-3, or the heist of the day
    #[arg(long, value_name = "CODE|today", value_parser = crate::heists::parse)]
    #[arg(conflicts_with_all = ["file", "level"])]
    pub(crate) heist: Option<Heist>,
    /// Begin at a platform, as a trial that sets no best and leaves your autosave alone
    #[arg(long, value_name = "ZONE:Q,R|NAME", conflicts_with = "load")]
    pub(crate) start: Option<String>,
    /// Let a scenario play
    #[arg(long, value_name = "FILE")]
    pub(crate) scenario: Option<PathBuf>,
    /// Begin with a save: a slot from 1 to 9, auto, or a file
    #[arg(long, value_name = "SLOT|FILE")]
    pub(crate) load: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) saves: Saves,
    /// Record the run, for `sixfold replay`
    #[arg(long, value_name = "FILE")]
    pub(crate) record: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) outputs: Outputs,
}

#[derive(Args)]
pub(crate) struct Replay {
    /// The recording
    pub(crate) file: PathBuf,
    /// Where to watch it, steer it and take it over
    #[arg(long, value_enum, ignore_case = true, default_value_t = DisplayChoice::None)]
    pub(crate) display: DisplayChoice,
    /// Play the recorded input against this level, and compare no hashes
    #[arg(long, value_name = "FILE")]
    pub(crate) level: Option<PathBuf>,
    /// Stop after the frame of this number, as the status shows it
    #[arg(long, value_name = "N", value_parser = frame_number)]
    pub(crate) until: Option<u64>,
    /// Write the moment where it stops as a save, for `sixfold play --load`
    #[arg(long, value_name = "FILE")]
    pub(crate) save: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) saves: Saves,
    #[command(flatten)]
    pub(crate) outputs: Outputs,
}

fn frame_number(text: &str) -> Result<u64, String> {
    let number = text.parse().ok().filter(|it| *it > 0);
    number.ok_or_else(|| "it must be a frame's number, and those count from 1".to_owned())
}

/// What a run gives out, whether it is played or replayed.
#[derive(Args, Default)]
pub(crate) struct Outputs {
    /// End after this many frames
    #[arg(long, value_name = "N")]
    pub(crate) frames: Option<u64>,
    /// Write each frame's status as a line of JSON; - is standard output
    #[arg(long, value_name = "FILE|-")]
    pub(crate) status: Option<PathBuf>,
    /// Write the sound to a WAV file
    #[arg(long, value_name = "FILE")]
    pub(crate) wav: Option<PathBuf>,
    /// Write the messages between the actors: as a Mermaid diagram to a .mmd file, else as JSON lines
    #[arg(long, value_name = "FILE|-")]
    pub(crate) messages: Option<PathBuf>,
    /// Show the debug layer, as F3 does
    #[arg(long)]
    pub(crate) debug: bool,
}

#[derive(Args)]
pub(crate) struct Test {
    /// Also save every frame, load it into fresh actors, and see that play goes on the same
    #[arg(long)]
    pub(crate) sync: bool,
    /// The scenarios
    #[arg(required = true, value_name = "FILE")]
    pub(crate) files: Vec<PathBuf>,
}

#[derive(Args)]
pub(crate) struct Check {
    /// The files; what each is follows from its contents
    #[arg(required = true, value_name = "FILE")]
    pub(crate) files: Vec<PathBuf>,
    /// The level that saves are checked against
    #[arg(long, value_name = "FILE")]
    pub(crate) level: Option<PathBuf>,
}

#[derive(Args)]
#[command(
    after_help = "Exit status: 0 it is won; 1 it can't be won; 2 bad usage or a bad file; 3 no way was found."
)]
pub(crate) struct Solve {
    /// The level [default: the first level]
    pub(crate) level: Option<PathBuf>,
    /// The scenario to write
    #[arg(long, short, value_name = "FILE")]
    pub(crate) output: PathBuf,
    /// Give up after this long
    #[arg(long, default_value_t = 60.0, value_parser = seconds)]
    pub(crate) seconds: f64,
    /// Take only a game in which the player is never seen
    #[arg(long)]
    pub(crate) unseen: bool,
    /// Use at most this many cores; the scenario is the same [default: all]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    pub(crate) cores: Option<u16>,
}

fn seconds(text: &str) -> Result<f64, String> {
    let seconds = text.parse().ok().filter(|it| (0.0..=86_400.0).contains(it));
    seconds.ok_or_else(|| "it must be a number from 0 to 86400".to_owned())
}

#[derive(Args)]
pub(crate) struct Map {
    /// The level [default: the first level]
    pub(crate) level: Option<PathBuf>,
    /// The zone [default: the one where play starts]
    #[arg(long, value_name = "NAME")]
    pub(crate) zone: Option<String>,
    /// The picture to write
    #[arg(long, short, value_name = "FILE", default_value = "map.png")]
    pub(crate) output: PathBuf,
}

#[derive(Args)]
pub(crate) struct Saves {
    /// The folder of the save slots [default: in your data folder]
    #[arg(long, value_name = "DIR", env = "SIXFOLD_SAVES")]
    pub(crate) saves: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum DisplayChoice {
    /// A headset, else a window, else the built-in tour without a picture
    Auto,
    /// An OpenXR headset, mirrored in a window
    Headset,
    /// A window, with mouse and keyboard
    Window,
    /// No picture, and as fast as it goes
    None,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Format {
    Level,
    Scenario,
}

impl Settings {
    /// Whether the command line changes any setting.
    pub(crate) fn are_given(&self) -> bool {
        self.config.is_some() || !self.set.is_empty()
    }

    /// The files of a command, so far only those of the settings.
    pub(crate) fn files(&self) -> Files {
        let mut files = Files::default();
        files.reads("the settings", self.config.iter().chain(&ConfigSources::user_file()));
        files
    }

    /// `--config`, and then each `--set`.
    pub(crate) fn given(&self) -> Result<ConfigSources, Faults> {
        self.over(ConfigSources::default())
    }

    /// The user's own file beneath those.
    pub(crate) fn with_users(&self) -> Result<ConfigSources, Faults> {
        let mut sources = ConfigSources::default();
        if let Some(file) = ConfigSources::user_file().filter(|file| file.exists()) {
            sources.file(&file)?;
        }
        self.over(sources)
    }

    fn over(&self, sources: ConfigSources) -> Result<ConfigSources, Faults> {
        sources.with_flags(self.config.as_deref(), &self.set)
    }
}

impl Saves {
    pub(crate) fn folder(&self) -> PathBuf {
        self.saves.clone().unwrap_or_else(sixfold_game::saves_folder)
    }
}

/// Puts the command first, and makes it `play` if there is none. Clap has no default command, and
/// drops the `--set`s before a command if any follow it.
pub(crate) fn with_command(
    arguments: impl IntoIterator<Item = impl Into<OsString>>,
) -> Vec<OsString> {
    let mut arguments: Vec<OsString> = arguments.into_iter().map(Into::into).collect();
    let mut at = 1.min(arguments.len());
    let first = at;
    loop {
        match arguments.get(at).map(|word| word.to_string_lossy()).as_deref() {
            Some("--config" | "--set") if at + 1 < arguments.len() => at += 2,
            Some(word) if word.starts_with("--config=") || word.starts_with("--set=") => at += 1,
            Some("-h" | "--help" | "-V" | "--version") => return arguments,
            Some(word) if Cli::command().find_subcommand(word).is_some() => {
                arguments[first..=at].rotate_right(1);
                return arguments;
            }
            Some(word) if !word.starts_with('-') => return arguments,
            _ => {
                arguments.insert(first, "play".into());
                return arguments;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(line: &str) -> Cli {
        Cli::try_parse_from(with_command(line.split_whitespace())).unwrap()
    }

    #[test]
    fn play_is_the_default_command() {
        assert!(matches!(parse("sixfold").command, Command::Play(_)));
        assert!(matches!(parse("sixfold --set a=b --level test").command, Command::Play(_)));
    }

    #[test]
    fn settings_count_on_both_sides_of_the_command() {
        assert_eq!(
            parse("sixfold --set a=1 test x --set b=2 --set c=3").settings.set,
            ["a=1", "b=2", "c=3"]
        );
    }
}

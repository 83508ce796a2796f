use std::path::PathBuf;

use clap::Parser;
use sixfold_document::Faults;
use sixfold_game::ConfigSources;

/// Runs one Sixfold subsystem alone, or edits a level: in a window, or on JSON lines in and out.
#[derive(Parser)]
#[command(name = "sixfold-lab", version, after_help = TRY)]
pub(crate) struct Cli {
    /// The subsystem, `list` to name them all, or `edit`
    pub(crate) name: String,
    /// The level to edit, which is started if there is none
    #[arg(value_name = "LEVEL", conflicts_with_all = ["level", "view", "saves"])]
    pub(crate) edited: Option<PathBuf>,
    /// Read orders from standard input, a line of JSON each, and answer each on standard output
    #[arg(long, conflicts_with = "screenshot")]
    pub(crate) pipe: bool,
    /// Print orders to try --pipe with
    #[arg(long, conflicts_with_all = ["pipe", "screenshot", "from"])]
    pub(crate) example: bool,
    /// Feed it what it received in a recorded game; the editor draws that game over its map
    #[arg(long, value_name = "RECORDING", conflicts_with = "level")]
    pub(crate) from: Option<PathBuf>,
    /// Take its setup and first facts from this level, instead of the lab's own
    #[arg(long, value_name = "FILE")]
    pub(crate) level: Option<PathBuf>,
    /// Write what the window would show to a PNG file; needs no display
    #[arg(long, value_name = "FILE")]
    pub(crate) screenshot: Option<PathBuf>,
    /// Stop after this many frames of a recording or a window; a screenshot is taken then
    #[arg(long, value_name = "N")]
    pub(crate) frames: Option<u64>,
    /// Add its view to each answer of --pipe
    #[arg(long, requires = "pipe")]
    pub(crate) view: bool,
    /// The folder of persistence's slots, which are otherwise in memory
    #[arg(long, value_name = "DIR")]
    pub(crate) saves: Option<PathBuf>,
    /// Read settings from a TOML file
    #[arg(long, value_name = "FILE")]
    pub(crate) config: Option<PathBuf>,
    /// Change one setting, as in subsystems.vision=raycast; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    pub(crate) set: Vec<String>,
}

const TRY: &str = "Try: sixfold-lab vision --example | sixfold-lab vision --pipe\n     sixfold-lab edit my-level.json";

impl Cli {
    pub(crate) fn settings(&self) -> Result<ConfigSources, Faults> {
        ConfigSources::default().with_flags(self.config.as_deref(), &self.set)
    }
}

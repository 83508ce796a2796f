//! Scenarios: a simulated player, and what is expected of the game.

mod beat;
mod file;
mod matching;
mod puppet;
mod puppeteer;
mod script;
mod step;

use std::path::Path;
use std::sync::Arc;

use sixfold_core::Location;
use sixfold_document::{Check, Fault, Faults, Node, each, expect_plain_file, written_path};
use sixfold_level::Level;
use sixfold_session::ConfigSources;

use file::ScenarioFile;
pub use matching::Mismatch;
pub use puppeteer::{Act, Puppeteer};
pub use script::{Progress, Script};
use step::Step;

const FORMAT: u32 = 1;
const MOST_STEPS: usize = 100_000;

/// A scenario that has passed every check.
#[derive(Clone, Debug)]
pub struct Scenario {
    level: Option<Arc<Level>>,
    config: Option<Node>,
    rate: f64,
    steps: Arc<[(Step, Node)]>,
}

impl Scenario {
    /// The tour of the built-in game.
    pub fn tour() -> Self {
        Self::parse("tour", sixfold_content::TOUR).expect("a test plays the tour")
    }

    /// Reads a scenario file, and the level that it names.
    ///
    /// # Errors
    /// With everything that is wrong with either.
    pub fn read(path: &Path) -> Result<Self, Faults> {
        Self::from_document(&Node::json_file(path)?, path)
    }

    /// Reads a scenario from text, as if it were a file of that name in the current folder.
    ///
    /// # Errors
    /// With everything that is wrong with it.
    pub fn parse(name: &str, text: &str) -> Result<Self, Faults> {
        Self::from_document(&Node::json(name, text.as_bytes())?, Path::new(name))
    }

    /// Reads a scenario from the document of the file at `path`.
    ///
    /// # Errors
    /// With everything that is wrong with it, or with the level that it names.
    pub fn from_document(root: &Node, path: &Path) -> Result<Self, Faults> {
        sixfold_document::check_format(root, "scenario", FORMAT)?;
        let mut check = Check::default();
        check.at_most(root, "steps", MOST_STEPS);
        if !check.faults.is_empty() {
            return Err(check.faults);
        }
        let mut level = root.get("level").and_then(|node| {
            let level = match node.as_str() {
                Some(file) => {
                    let file = path.with_file_name(written_path(file));
                    expect_plain_file(&file).map_err(Faults::from).and_then(|()| Level::read(&file))
                }
                None => Level::from_document(node, path),
            };
            // A fault without a line is about the file as a whole, so say who named it.
            let placed = |fault: &Fault| match fault.line() {
                Some(_) => fault.clone(),
                None => node.fault(format!("the level can't be read: {fault}")),
            };
            level.map_err(|faults| check.faults.extend(faults.iter().map(placed))).ok()
        });
        let Some(file) = root.decode_into::<ScenarioFile>(&mut check.faults) else {
            return Err(check.faults);
        };
        if root.get("level").is_none()
            && (root.get("start").is_some() || !file.variables.is_empty())
        {
            level = Some(Level::built_in());
        }
        level.iter_mut().for_each(|level| change_start(level, &file, root, &mut check));
        check.within(root, "rate", file.rate, 1.0..=1000.0);
        let steps = each(&file.steps, root.near("steps"))
            .filter_map(|(step, node)| Some((Step::of(step, node, &mut check)?, node.clone())));
        let (steps, config) = (steps.collect(), root.get("config").cloned());
        let scenario = Self { level: level.map(Arc::new), config, rate: file.rate, steps };
        check.faults.or_value(Some(scenario))
    }

    /// Its own level, started as it says. `None` stands for the built-in game as it is.
    pub fn level(&self) -> Option<&Arc<Level>> {
        self.level.as_ref()
    }

    /// The files that its screenshots are written to, in order.
    pub fn screenshots(&self) -> impl Iterator<Item = &Path> {
        self.steps.iter().filter_map(|(step, _)| match step {
            Step::Screenshot(path, _) => Some(path.as_path()),
            _ => None,
        })
    }

    /// Its own settings, beneath those of `over`.
    pub fn config(&self, over: &ConfigSources) -> ConfigSources {
        let mut sources = over.clone();
        if let Some(config) = &self.config {
            sources.underlay(config.clone());
        }
        sources
    }

    /// The JSON Schema of scenario files.
    pub fn schema() -> schemars::Schema {
        schemars::schema_for!(ScenarioFile)
    }
}

/// Gives a level the scenario's `start` and `variables`.
fn change_start(level: &mut Level, file: &ScenarioFile, root: &Node, check: &mut Check) {
    if let Some(node) = root.get("start") {
        let place = node.as_str().map(str::to_owned).or_else(|| {
            let Location { zone, platform } = node.decode_into(&mut check.faults)?;
            Some(format!("{}:{},{}", zone.as_str(), platform.q, platform.r))
        });
        if let Some(cause) = place.and_then(|place| level.start_at(&place).err()) {
            check.fault(node, cause);
        }
    }
    for (name, value) in &file.variables {
        if let Err(cause) = level.start_with(*name, *value) {
            check.faults.push(root.near("variables").key_fault(name.as_str(), cause));
        }
    }
}

//! `--start`, and each `--set` that names a variable of the level.

use sixfold_core::Name;
use sixfold_document::{Fault, Faults, Node, unknown};
use sixfold_game::{Config, Level};

/// Says outright that a key is a variable, for one that has the name of a setting.
const PREFIX: &str = "variables.";

/// Starts a level as the command line says, and leaves in `assignments` those that are settings.
pub(super) fn apply(
    level: &mut Level,
    start: Option<&str>,
    assignments: &mut Vec<String>,
) -> Result<(), Faults> {
    let mut faults = Faults::default();
    if let Some(place) = start {
        faults.extend(
            level.start_at(place).err().map(|it| Fault::in_file(format!("--start {place}"), it)),
        );
    }
    let config = serde_json::to_value(Config::default()).unwrap_or_default();
    let settings =
        Vec::from_iter(config.as_object().into_iter().flat_map(|it| it.keys()).map(String::as_str));
    let variables = Vec::from_iter(level.variable_names().map(Name::as_str));
    assignments.retain(|assignment| {
        let Some((key, value)) = assignment.split_once('=') else { return true };
        let key = key.trim();
        let outcome = match key.strip_prefix(PREFIX) {
            Some(name) => set(level, name, value),
            None if settings.contains(&key.split('.').next().unwrap_or(key)) => return true,
            None if variables.contains(&Name::new(key).as_str()) => set(level, key, value),
            None if variables.is_empty() || key.contains('.') => return true,
            None => {
                Err(unknown("variable or setting", key, variables.iter().chain(&settings).copied()))
            }
        };
        faults.extend(outcome.err().map(|it| Fault::in_file(format!("--set {assignment}"), it)));
        false
    });
    faults.or_value(Some(()))
}

fn set(level: &mut Level, variable: &str, value: &str) -> Result<(), String> {
    let value = Node::json("the value", value.to_lowercase().as_bytes()).and_then(|it| it.decode());
    let expected =
        || format!("expected true, false, or a whole number from {} to {}", i32::MIN, i32::MAX);
    level.start_with(variable.into(), value.map_err(|_| expected())?)
}

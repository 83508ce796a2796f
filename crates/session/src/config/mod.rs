//! Where the settings come from, and where changes to them are kept.

#[cfg(test)]
mod tests;
pub(crate) mod writing;

use std::path::{Path, PathBuf};

use sixfold_document::{Check, Fault, Faults, Node, unknown};
use sixfold_sim::{Config, PlayerSettings, Registry};

/// The layers that a [`Config`] is made of. Each overrides those before it, key by key.
#[derive(Clone, Debug, Default)]
pub struct ConfigSources {
    layers: Vec<Node>,
}

impl ConfigSources {
    /// Where the user's own settings are kept: where `SIXFOLD_CONFIG` says, or else where this system
    /// keeps such files.
    pub fn user_file() -> Option<PathBuf> {
        let named = std::env::var_os("SIXFOLD_CONFIG").filter(|path| !path.is_empty());
        named.map(PathBuf::from).or_else(|| {
            Some(
                directories::ProjectDirs::from("", "", "sixfold")?.config_dir().join("config.toml"),
            )
        })
    }

    /// Adds a TOML file.
    ///
    /// # Errors
    /// If it can't be read or parsed.
    pub fn file(&mut self, path: &Path) -> Result<&mut Self, Faults> {
        Ok(self.layer(Node::toml_file(path)?))
    }

    /// Adds one `KEY=VALUE`, as in `player.seated=true`. A value that isn't TOML is taken as text,
    /// so a choice needs no quotes.
    ///
    /// # Errors
    /// If there is no `=`, or the key is malformed.
    pub fn set(&mut self, assignment: &str) -> Result<&mut Self, Faults> {
        let name = format!("--set {assignment}");
        let Some((key, value)) = assignment.split_once('=') else {
            return Err(Fault::in_file(name, "expected KEY=VALUE, as in player.seated=true").into());
        };
        let line = |value: &str| Node::toml(&name, format!("{key}={value}").as_bytes());
        let text = toml_edit::Value::from(value.trim()).to_string();
        let boolean =
            ["true", "false"].into_iter().find(|word| word.eq_ignore_ascii_case(value.trim()));
        Ok(self.layer(line(boolean.unwrap_or(value)).or_else(|_| line(&text))?))
    }

    /// Adds what a command line gives: `--config`, and then each `--set`.
    ///
    /// # Errors
    /// As [`file`](Self::file) and [`set`](Self::set).
    pub fn with_flags(
        mut self,
        file: Option<&Path>,
        assignments: &[String],
    ) -> Result<Self, Faults> {
        file.map(|file| self.file(file)).transpose()?;
        assignments.iter().try_for_each(|assignment| self.set(assignment).map(drop))?;
        Ok(self)
    }

    /// Adds a table in the shape of the config file.
    pub fn layer(&mut self, table: Node) -> &mut Self {
        self.layers.push(table);
        self
    }

    /// Adds a table beneath all the others.
    pub fn underlay(&mut self, table: Node) -> &mut Self {
        self.layers.insert(0, table);
        self
    }

    /// The settings, with others in place of the defaults.
    ///
    /// # Errors
    /// As [`resolve`](Self::resolve).
    pub fn resolve_over(&self, base: &Config, registry: &Registry) -> Result<Config, Faults> {
        let text = serde_json::to_vec(base).unwrap_or_default();
        self.clone().underlay(Node::json("the recorded settings", &text)?).resolve(registry)
    }

    /// The settings.
    ///
    /// # Errors
    /// With every unknown key or choice, and every value out of range, even one that a later layer
    /// overrides.
    pub fn resolve(&self, registry: &Registry) -> Result<Config, Faults> {
        let mut check = Check::default();
        for layer in &self.layers {
            if let Some(config) = layer.decode_into(&mut check.faults) {
                check_values(&config, layer, registry, &mut check);
            }
        }
        check.faults.or_value(Some(()))?;

        let merged = self.layers.iter().cloned().reduce(|mut merged, layer| {
            merged.overlay(layer);
            merged
        });
        let mut config: Config =
            merged.map(|merged| merged.decode()).transpose()?.unwrap_or_default();
        for (subsystem, choice) in &mut config.subsystems {
            *choice = registry.choice(subsystem.as_str(), *choice).unwrap_or(*choice);
        }
        Ok(config)
    }
}

fn check_values(config: &Config, root: &Node, registry: &Registry, check: &mut Check) {
    let table = root.near("subsystems");
    for (subsystem, choice) in &config.subsystems {
        let key = subsystem.as_str();
        if registry.subsystems().all(|known| known != key) {
            check
                .faults
                .push(table.key_fault(key, unknown("subsystem", key, registry.subsystems())));
        } else if let Err(cause) = registry.choice(key, *choice) {
            check.fault(table.near(key), cause);
        }
    }
    let player = root.near("player");
    check.within(player, "room_size", config.player.room_size.min_element(), 0.1..=100.0);
    check.within(player, "room_size", config.player.room_size.max_element().max(0.1), 0.1..=100.0);
    if let Some(height) = config.player.eye_height {
        check.within(player, "eye_height", height, PlayerSettings::EYE_HEIGHTS);
    }
    check.within(root.near("comfort"), "vignette", config.comfort.vignette, 0.0..=1.0);
    check.within(root.near("hints"), "lost_after", config.hints.lost_after, 1.0..=86_400.0);
    check.within(root.near("audio"), "volume", config.audio.volume, 0.0..=1.0);
    let display = root.near("display");
    check.within(display, "resolution", config.display.resolution, 0.25..=2.0);
    if let Some(hertz) = config.display.refresh_rate {
        check.within(display, "refresh_rate", hertz, 20.0..=1000.0);
    }
}

//! Keeps what the player changed in the game, in their own config file.

use std::io;
use std::path::{Path, PathBuf};

use serde_json::Value;
use sixfold_actor::{Service, ServiceHandle};
use sixfold_document::{Fault, MAX_BYTES, decode_text, read_file};
use sixfold_persistence::replace_file;
use sixfold_sim::Config;
use toml_edit::{DocumentMut, Item, TableLike};

/// More changes than anyone clicks through while a disk is slow.
const BACKLOG: usize = 64;

/// Is given the settings before and after each change, and answers only with what went wrong.
pub(crate) type SettingsHandle = ServiceHandle<[Config; 2], Fault>;

pub(crate) struct SettingsFile(PathBuf);

impl SettingsFile {
    pub(crate) fn spawn(path: PathBuf) -> io::Result<SettingsHandle> {
        ServiceHandle::spawn("settings", BACKLOG, || Self(path))
    }
}

impl Service for SettingsFile {
    type Request = [Config; 2];
    type Reply = Fault;

    fn serve(&mut self, [old, new]: [Config; 2], replies: &mut Vec<Fault>) {
        replies.extend(keep_changes(&self.0, &old, &new).err());
    }
}

/// Writes the keys that differ between two configs into a file, and leaves all else in it, comments
/// included, as it is.
pub(super) fn keep_changes(path: &Path, old: &Config, new: &Config) -> Result<(), Fault> {
    let fault = |cause: &dyn std::error::Error| Fault::in_file(path.display(), cause.to_string());
    let bytes = if path.exists() { read_file(path, MAX_BYTES)? } else { Vec::new() };
    let text = decode_text(&path.display().to_string(), &bytes)?;
    let mut document: DocumentMut = text.parse().map_err(|error| fault(&error))?;
    // Through text, so that 0.7 is written as 0.7 and not as its nearest double.
    let tree = |config| serde_json::from_str(&serde_json::to_string(config)?);
    let (old, new) = (tree(old).map_err(|e| fault(&e))?, tree(new).map_err(|e| fault(&e))?);
    apply(document.as_table_mut(), &old, &new);
    replace_file(path, document.to_string().as_bytes()).map_err(|error| fault(&error))
}

fn apply(table: &mut dyn TableLike, old: &Value, new: &Value) {
    let changed = new.as_object().into_iter().flatten().filter(|(key, value)| old[key] != **value);
    for (key, value) in changed {
        if value.is_object() {
            if let Some(inner) = table.entry(key).or_insert(toml_edit::table()).as_table_like_mut()
            {
                apply(inner, &old[key], value);
            }
        } else if let Ok(mut written) = value.to_string().parse::<toml_edit::Value>() {
            // Numbers, text, booleans and lists of them are spelt alike in JSON and TOML.
            let item = table.entry(key).or_insert(Item::None);
            if let Some(before) = item.as_value() {
                written.decor_mut().clone_from(before.decor());
            }
            *item = Item::Value(written);
        } else {
            table.remove(key);
        }
    }
}

//! The player's own levels: each `.json` file in a folder, or in a folder within it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use sixfold_document::Fault;
use sixfold_game::{Level, Registry};

use crate::troubles::Troubles;

/// All are read at the start, and kept in memory.
const MOST_LEVELS: usize = 100;
/// As many letters as fit on a button, beside its marks.
const LONGEST_TITLE: usize = 22;

/// Reads them in the order of their paths, each with its title. Makes the folder, so that players can find it.
pub(crate) fn read(
    folder: &Path,
    built_in: &[(String, Arc<Level>)],
    registry: &Registry,
    troubles: &mut Troubles,
) -> Vec<(String, Arc<Level>)> {
    if let Err(error) = std::fs::create_dir_all(folder) {
        troubles.refuse(refusal(folder, format!("the folder can't be made: {error}")));
        return Vec::new();
    }
    let (folders, mut files): (Vec<_>, _) =
        entries(folder, troubles).into_iter().partition(|path| path.is_dir());
    files.extend(folders.iter().flat_map(|folder| entries(folder, troubles)));
    files.retain(|path| {
        path.is_file() && path.extension().is_some_and(|it| it.eq_ignore_ascii_case("json"))
    });
    files.sort();
    if let Some(first) = files.get(MOST_LEVELS) {
        let cause =
            format!("only {MOST_LEVELS} levels are listed, so this and the later ones are not");
        troubles.refuse(refusal(first, cause));
    }

    let mut levels: Vec<(String, Arc<Level>)> = Vec::new();
    for path in files.iter().take(MOST_LEVELS) {
        let level = Level::read(path).and_then(|level| registry.check(&level).map(|()| level));
        let Ok(level) = level.map_err(|faults| troubles.refuse(faults)) else { continue };
        // Saves and the menu know a level by its id.
        match built_in.iter().chain(&levels).find(|(_, other)| other.id() == level.id()) {
            Some((title, _)) => {
                let cause = format!(
                    "\"{title}\" has the id \"{}\" too; give this level another \"id\"",
                    level.id()
                );
                troubles.refuse(refusal(path, cause));
            }
            None => levels.push((title(path.strip_prefix(folder).unwrap_or(path)), level.into())),
        }
    }
    levels
}

/// A long one loses its middle, since the levels of a series differ at the end.
fn title(path: &Path) -> String {
    let letters = Vec::from_iter(path.with_extension("").to_string_lossy().chars());
    if letters.len() <= LONGEST_TITLE {
        return String::from_iter(letters);
    }
    let kept = LONGEST_TITLE / 2;
    letters[..kept - 1].iter().chain(&['…']).chain(&letters[letters.len() - kept..]).collect()
}

/// All in a folder but what is hidden, such as the files that macOS adds to a copy.
fn entries(folder: &Path, troubles: &mut Troubles) -> Vec<PathBuf> {
    let unreadable =
        |error| troubles.refuse(refusal(folder, format!("the folder can't be read: {error}")));
    let entries = std::fs::read_dir(folder).map_err(unreadable).into_iter().flatten().flatten();
    let shown = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    shown.map(|entry| entry.path()).collect()
}

fn refusal(path: &Path, cause: String) -> Fault {
    Fault::in_file(path.display(), cause)
}

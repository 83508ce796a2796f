//! A level's own sounds.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use sixfold_audio::{Clip, Library};
use sixfold_core::{Name, Span};
use sixfold_document::{Node, read_file};

use crate::check::Check;

const LARGEST_FILE: u64 = 32 << 20;
const MOST_SOUNDS: usize = 256;
/// All of a level's sounds together. They are held decoded, at about 23 MB a minute.
const LONGEST: Span = Span::from_millis(10 * 60 * 1000);

/// Reads the files, and returns them with the length of each.
pub(super) fn read(
    files: &BTreeMap<Name, PathBuf>,
    folder: &Path,
    root: &Node,
    check: &mut Check,
) -> (Library, BTreeMap<Name, Span>) {
    let (mut library, mut lengths, mut total) = (Library::default(), BTreeMap::new(), Span::ZERO);
    check.at_most(root, "sounds", files.len(), MOST_SOUNDS);
    for (name, file) in files.iter().take(MOST_SOUNDS) {
        let node = root.near("sounds").near(name.as_str());
        let clip = inside(folder, file).and_then(|path| {
            let bytes = read_file(&path, LARGEST_FILE).map_err(|fault| fault.cause().to_owned())?;
            Clip::decode(bytes).map_err(|error| error.to_string())
        });
        // A sound that is refused keeps its name, so that its users aren't blamed too.
        lengths.insert(*name, clip.as_ref().map_or(Span::ZERO, Clip::length));
        total += lengths[name];
        match clip {
            Ok(_) if total > LONGEST => {
                check.fault(node, "the level's sounds last over ten minutes together");
                break;
            }
            Ok(clip) => library.add(*name, clip),
            Err(cause) => check.fault(node, format!("{}: {cause}", file.display())),
        }
    }
    (library, lengths)
}

/// The path of a file that a level names, if it stays in the level's folder, links followed.
fn inside(folder: &Path, file: &Path) -> Result<PathBuf, String> {
    let outside = || "a level can only name files in its own folder".to_owned();
    // A level written on Windows should work everywhere.
    let file = PathBuf::from(file.to_string_lossy().replace('\\', "/"));
    if !file.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
        return Err(outside());
    }
    let real = |path: &Path| path.canonicalize().map_err(|_| "there is no such file".to_owned());
    let (folder, path) = (real(&folder.join("."))?, real(&folder.join(file))?);
    if !path.starts_with(folder) {
        return Err(outside());
    }
    if path.is_file() { Ok(path) } else { Err("this is not a file".to_owned()) }
}

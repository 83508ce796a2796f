//! A level's own sounds.

use std::collections::BTreeMap;
use std::path::PathBuf;

use sixfold_audio::{Clip, Library};
use sixfold_core::{Name, Span};
use sixfold_document::{Check, Node};

use super::folder::Folder;
use crate::Level;

/// Of all a level's sounds together: ten minutes at 48 kHz. They are held decoded, at 8 bytes each.
const MOST_SAMPLES: u64 = 10 * 60 * 48_000;

impl Level {
    /// Whether it brings a sound of that name, which may replace a built-in one.
    pub fn has_own_sound(&self, name: Name) -> bool {
        self.file.sounds.contains_key(&name)
    }
}

/// Reads the files, and returns them with the length of each.
pub(super) fn read(
    files: &BTreeMap<Name, PathBuf>,
    folder: &mut Folder<'_>,
    root: &Node,
    check: &mut Check,
) -> (Library, BTreeMap<Name, Span>) {
    // A sound that is refused keeps its name, so that its users aren't blamed too.
    let mut lengths: BTreeMap<_, _> = files.keys().map(|name| (*name, Span::ZERO)).collect();
    let (mut library, mut samples, mut measured) = (Library::default(), 0, Vec::new());
    // A small file can hold hours of silence, so all are measured before any is decoded.
    for (name, file) in files {
        let node = root.near("sounds").near(name.as_str());
        let refuse = move |cause: String| node.fault(format!("{}: {cause}", file.display()));
        let count = |bytes: Vec<u8>| Clip::count_samples(&bytes).map_err(|it| it.to_string());
        match folder.read(file).and_then(count) {
            Ok(count) if count > MOST_SAMPLES - samples => {
                let cause =
                    "with this, the level's sounds are over the limit of ten minutes at 48 kHz";
                check.faults.push(refuse(cause.to_owned()));
                return (library, lengths);
            }
            Ok(count) => {
                samples += count;
                measured.push((*name, file, refuse));
            }
            Err(cause) => check.faults.push(refuse(cause)),
        }
    }
    for (name, file, refuse) in measured {
        let decode = |bytes| Clip::decode(bytes).map_err(|error| error.to_string());
        match folder.read(file).and_then(decode) {
            Ok(clip) => {
                lengths.insert(name, clip.length());
                library.add(name, clip);
            }
            Err(cause) => check.faults.push(refuse(cause)),
        }
    }
    (library, lengths)
}

/// The lengths that a recording gives for the sounds that its level names.
pub(super) fn recorded(
    files: &BTreeMap<Name, PathBuf>,
    lengths: &BTreeMap<Name, Span>,
) -> BTreeMap<Name, Span> {
    files.keys().filter_map(|name| Some((*name, *lengths.get(name)?))).collect()
}

//! Edits a Sixfold level, keeps its file as it was written, and proves it meanwhile.
//!
//! A [`Draft`] is a level's file with its history. It changes only by JSON Patch, and whatever a
//! patch doesn't touch keeps its bytes. An [`Editor`] turns the pointer and the keys into such
//! patches. It draws with egui, and leaves the window and the GPU to its program.
//!
//! ```
//! use serde_json::json;
//! use sixfold_editor::Draft;
//!
//! let folder = tempfile::tempdir()?;
//! let mut draft = Draft::open(&folder.path().join("new.json"))?;
//! let before = draft.bytes();
//! draft.apply(&json!({ "op": "add", "path": "/zones/0/platforms/-", "value": { "at": [0, 0] } }))?;
//! let faults = draft.level(&sixfold_sim::Registry::standard()).unwrap_err();
//! assert_eq!(faults[0].cause(), "there is a platform at [0, 0] already");
//! draft.undo()?;
//! assert_eq!(draft.bytes(), before);
//! draft.save()?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | module | job |
//! | --- | --- |
//! | `draft` | the text, undoing, saving, and the copy of unsaved work |
//! | `schema`, `referent` | the form of each key, and what it names |
//! | `sketch` | one zone's geometry, read from its values, so that a faulty level is drawn too |
//! | `edit` | what a designer means, as a patch |
//! | `desk` | the draft with its zone, its selection and the edit that is being dragged |
//! | `tools` | what a press, a drag and a release on the map mean |
//! | `studies` | what is worked out on other threads: the verdict, the guards' rounds, and trails |
//! | `panels` | all that is drawn |

mod desk;
mod draft;
mod edit;
mod editor;
mod namer;
mod panels;
mod referent;
mod schema;
mod sketch;
mod studies;
#[cfg(test)]
mod tests;
mod thing;
mod tools;
mod values;

pub use draft::Draft;
pub use editor::Editor;
pub use panels::Shot;

//! Sixfold's levels as plain data, to read, build, check and write.
//!
//! A [`LevelFile`] is what a file says, and a program may put anything in it. A [`Level`] is one
//! that has passed every check, and only that can be played.
//!
//! ```
//! use sixfold_level::{LevelFile, Platform, WallSpec, Zone};
//!
//! let mut file = LevelFile::default();
//! file.zones.push(Zone::new("yard", [[0, 0], [0, -1]].map(|cell| Platform::new(cell, 0.0))));
//! assert!(file.check("yard.json")?.warnings().is_empty());
//!
//! file.zones[0].walls.push(WallSpec::new([-1.0, -1.0], [1.0, -1.0]));
//! assert!(file.check("yard.json")?.warnings()[0].cause().contains("can't be reached"));
//! assert!(file.to_json().contains(r#"{"from": [-1.0, -1.0], "to": [1.0, -1.0]}"#));
//! # Ok::<(), sixfold_document::Faults>(())
//! ```

mod file;
mod heist;
mod level;
mod marks;
mod menu;
mod palette;
mod sight;
mod stress;
mod style;
mod writing;

pub use file::{BridgeSpec, GateSpec, LevelFile, Platform, Trigger, WallSpec, Zone};
pub use heist::{Heist, NoSuchHeist};
pub use level::{Level, Source, Terminal, Wire};
pub use marks::Marks;
pub use menu::MenuSpot;
pub use palette::Palette;
pub use sight::viewer;
pub use style::Style;

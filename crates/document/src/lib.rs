//! Reads JSON and TOML as people write them, with errors that name the file, line and cause.
//!
//! A file becomes a tree of [`Node`]s that remember where they stood, and any serde type can be
//! decoded from that. A byte-order mark, UTF-16, any line ending, comments, trailing commas, `2.0`
//! for `2` and any letter case in a choice are all accepted. An unknown or repeated key never is.
//! A [`JsonText`] changes a file and keeps all else in it as it was written.
//!
//! ```
//! use sixfold_document::Node;
//!
//! #[derive(Debug, serde::Deserialize)]
//! struct Wall { height: f32 }
//!
//! let wall: Wall = Node::json("wall.json", b"{ \"height\": 2, /* metres */ }")?.decode()?;
//! assert_eq!(wall.height, 2.0);
//!
//! let fault = Node::json("wall.json", b"{\n\"hieght\": 2 }")?.decode::<Wall>().unwrap_err();
//! assert!(fault.to_string().starts_with("wall.json:2:1: unknown key \"hieght\"; did you mean \"height\"?"));
//! # Ok::<(), sixfold_document::Faults>(())
//! ```

mod check;
mod decode;
mod editing;
mod encoding;
mod fault;
mod file;
mod indent;
mod json;
mod large;
mod node;
mod place;
mod suggest;
mod toml;

pub use check::{Check, check_format, each};
pub use editing::JsonText;
pub use encoding::decode_text;
pub use fault::{Fault, Faults};
pub use file::{MAX_BYTES, expect_plain_file, open_file, read_file, written_path};
pub use indent::indent;
pub use large::MAX_LARGE_BYTES;
pub use node::Node;
pub use suggest::unknown;

//! Reads glTF and GLB files into plain models: triangles at rest, sorted by material.
//!
//! It opens no file itself, so whoever calls it decides what a model may reach.
//!
//! ```
//! use std::path::Path;
//!
//! let gltf = r#"{ "asset": { "version": "2.0" }, "nodes": [{ "mesh": 0, "scale": [3, 3, 3] }],
//!   "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
//!   "accessors": [{ "bufferView": 0, "componentType": 5121, "count": 3, "type": "VEC3" }],
//!   "bufferViews": [{ "buffer": 0, "byteLength": 9 }], "buffers": [{ "uri": "sail.bin", "byteLength": 9 }] }"#;
//! let mut open = |file: &Path| match file.to_str() {
//!     Some("sail.gltf") => Ok(gltf.into()),
//!     Some("sail.bin") => Ok(vec![0, 0, 0, 1, 0, 0, 0, 2, 0]),
//!     _ => Err("there is no such file".to_owned()),
//! };
//! let model = sixfold_model::Reader::default().read(Path::new("sail.gltf"), &mut open)?;
//! assert_eq!(model.bounds()[1].to_array(), [3.0, 6.0, 0.0]);
//! # Ok::<(), sixfold_model::ModelError>(())
//! ```

mod accessor;
mod allowance;
mod asset;
mod material;
mod model;
mod nodes;
mod primitive;
mod reader;
#[cfg(test)]
mod tests;
mod texture;

pub use model::{Alpha, Corner, Model, Paint, Surface};
pub use reader::{ModelError, Reader};
pub use texture::{Image, Texture, Wrap};

//! Draws a [`Scene`](sixfold_scene::Scene) for one or two eyes. The headset, the window and
//! screenshots all go through the same [`Renderer`].
//!
//! Eyes are given in room coordinates. Both are drawn in one multiview pass, and the number of draw
//! calls grows only with the number of different models in view.
//!
//! ```
//! use sixfold_core::Eye;
//! use sixfold_render::{Gpu, Options, Renderer};
//! use sixfold_scene::{Colour, Scene, Sky};
//!
//! let mut scene = Scene::default();
//! scene.here.sky = Sky::plain(Colour::linear(1.0, 0.0, 0.0));
//! let mut renderer = Renderer::new(&Gpu::new()?, Options::default());
//! let picture = renderer.photograph(&scene, &[Eye::default()], [64, 64])?;
//! assert_eq!(picture.pixel(32, 32), [255, 0, 0]);
//! # Ok::<(), sixfold_render::Error>(())
//! ```

#![expect(clippy::disallowed_methods, reason = "a picture is no part of the simulation")]

mod attachments;
mod baked;
mod bindings;
mod blit;
mod buffers;
mod camera;
mod depth;
mod error;
mod font;
mod gather;
mod gpu;
mod grain;
mod hidden;
mod instances;
mod models;
mod opaque;
mod pass;
mod picture;
mod pipelines;
mod records;
mod renderer;
mod screen;
mod shadows;
mod stats;
mod steady;
mod sunview;
mod typeset;
mod uniforms;

pub use blit::Blit;
pub use error::Error;
pub use gpu::Gpu;
pub use picture::Picture;
pub use renderer::{Options, Renderer};
pub use screen::Screen;
pub use stats::{Overdraw, Stats};

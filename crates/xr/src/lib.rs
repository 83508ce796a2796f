//! An OpenXR headset on Vulkan through wgpu: the session's whole life, the swapchain, controllers,
//! hand joints and haptics. It knows no gameplay and draws nothing itself.
//!
//! One thread does everything, so that no upload can race the runtime for the queue.
//!
//! ```no_run
//! use sixfold_xr::{Headset, Runtime};
//!
//! let mut headset = Headset::open(Runtime::connect()?, |_adapter| Default::default())?;
//! while let Some(frame) = headset.wait()? {
//!     println!("the head is at {:?}", frame.sample.head);
//!     headset.present(|_eyes, _target| { /* draw each eye into its layer */ })?;
//! }
//! # Ok::<(), sixfold_xr::Error>(())
//! ```

#![expect(unsafe_code, reason = "the runtime and wgpu share raw Vulkan handles")]

mod active;
#[cfg(target_os = "android")]
mod android;
mod bindings;
mod controllers;
mod density;
mod error;
mod foveation;
mod grasp;
mod hands;
mod headset;
mod lenses;
mod lifecycle;
mod loader;
mod manifest;
mod options;
mod picture;
mod room;
mod runtime;
mod swapchain;
mod tracking;
mod vulkan;

pub use error::Error;
pub use headset::{Frame, Headset};
pub use options::Options;
pub use picture::Targets;
pub use runtime::Runtime;
pub use vulkan::Graphics;

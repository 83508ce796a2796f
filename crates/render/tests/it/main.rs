//! Draws scenes on whatever Vulkan device there is, and looks at the pixels. Without a device these
//! tests fail. With `SIXFOLD_PICTURES` set to a folder, some of their pictures are kept there.

#![expect(clippy::unwrap_used, reason = "the helpers of tests may fail as tests do")]

mod costs;
mod drawables;
mod headsets;
mod light;
mod models;
mod portal;
mod stage;
mod stereo;

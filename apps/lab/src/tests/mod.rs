//! The window's own code under a pointer, with no window and no GPU.

mod rates;
mod scenes;
mod user;

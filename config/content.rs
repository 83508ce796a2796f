//! Sixfold's built-in level, tour and settings, embedded as text.
//!
//! This folder is a package so that the files stay where people look for them, and are still
//! inside a crate when it is published.
//!
//! ```
//! assert!(sixfold_content::LEVEL.contains("\"zones\""));
//! ```

/// The built-in game.
pub const LEVEL: &str = include_str!("levels/sixfold.json");
/// A scenario that plays the built-in game.
pub const TOUR: &str = include_str!("tour.json");
/// Every setting, at its default.
pub const DEFAULTS: &str = include_str!("default.toml");

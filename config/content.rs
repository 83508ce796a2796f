//! Sixfold's built-in levels, tour and settings, embedded as text.
//!
//! This folder is a package so that the files stay where people look for them, and are still
//! inside a crate when it is published.
//!
//! ```
//! assert!(sixfold_content::LEVEL.contains("\"zones\""));
//! ```

/// One of the game's heists.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Heist {
    /// What the menu calls it.
    pub title: &'static str,
    /// The name of its file, by which the heist before it names it as `next`.
    pub file: &'static str,
    /// The level.
    pub text: &'static str,
}

macro_rules! heist {
    ($title:literal, $file:literal) => {
        Heist { title: $title, file: $file, text: include_str!(concat!("levels/", $file)) }
    };
}

/// The game, in the order that it is played.
pub const HEISTS: &[Heist] = &[
    heist!("1. The Winding Key", "1-winding-key.json"),
    heist!("2. The Silver Chime", "2-silver-chime.json"),
    heist!("3. The Moon Dial", "3-moon-dial.json"),
    heist!("4. The Mainspring", "4-mainspring.json"),
    heist!("5. The Hourglass", "5-hourglass.json"),
    heist!("6. The Sun", "6-sun.json"),
];
/// The first level, which is played wherever a command or a scenario names none.
pub const LEVEL: &str = include_str!("levels/sixfold.json");
/// A scenario that plays the first level.
pub const TOUR: &str = include_str!("tour.json");
/// Every setting, at its default.
pub const DEFAULTS: &str = include_str!("default.toml");

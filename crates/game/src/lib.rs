//! Sixfold as one library: its levels, simulation, looks, session and test kit, re-exported.
//!
//! A [`Game`] is a pure function of what enters it. A [`Session`] joins one to a disk and speakers,
//! and a [`Registry`] says which subsystems it is made of.
//!
//! ```
//! use sixfold_core::Sample;
//! use sixfold_game::{Config, Entry, Game, Level, Registry};
//! use sixfold_player::Player;
//!
//! let mut game = Game::new(Registry::standard(), Level::built_in(), Config::default())?;
//! for _ in 0..90 {
//!     game.enter(&Entry::Frame(Sample::default()))?;
//! }
//! assert_eq!(game.frame().number, 90);
//! assert_eq!(game.frame().world.state::<Player>().health, 1.0);
//! # Ok::<(), sixfold_game::Error>(())
//! ```

pub use sixfold_core::Slot;
pub use sixfold_document::indent;
pub use sixfold_level::{
    BridgeSpec, GateSpec, Heist, Level, LevelFile, Marks, MenuSpot, Palette, Platform, WallSpec,
    Zone,
};
pub use sixfold_session::*;
pub use sixfold_sim::{
    Alone, AudioSettings, AwaitedHeist, Button, Choice, Comfort, Config, Context, Controls,
    DisplaySettings, Effect, Entry, Error, Exchange, Frame, HeistChoice, HeistMenu, HintSettings,
    Isolated, Map, Module, Notice, Panel, Part, PlayerSettings, PortalOverride, Present, Registry,
    Row, Score, Setting, SlotInfo, Status, Summary, TimeMode, Vantage, check_save, stage,
};
pub use sixfold_testkit::*;

/// The released name of [`TimeMode`].
#[deprecated = "use `TimeMode`"]
pub use TimeMode as Flow;

/// The released name of [`PortalOverride`].
#[deprecated = "use `PortalOverride`"]
pub type Door = PortalOverride;

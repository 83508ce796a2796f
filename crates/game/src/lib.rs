//! Sixfold as a library: config, levels, wiring, saves, status and scenes.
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

mod alone;
mod check;
mod config;
mod error;
mod flow;
mod level;
mod named_file;
mod play;
mod record;
mod registry;
mod save;
mod scenario;
mod scenery;
mod session;
mod status;
mod sync;
mod wiring;

pub use alone::{Alone, Exchange, Isolated, Part};
pub use config::{
    AudioSettings, Comfort, Config, ConfigSources, DisplaySettings, HintSettings, PlayerSettings,
};
pub use error::Error;
pub use flow::{FlowTest, Remark};
pub use level::{Level, Platform, Zone};
pub use play::{
    Button, Choice, Effect, Entry, Flow, Frame, Game, MenuSpot, Notice, Panel, Present, Setting,
};
pub use record::{Divergence, Replay};
pub use registry::{Module, Registry};
pub use save::{SlotInfo, Summary, check_save, indent, list_saves, saves_folder};
pub use scenario::{Mismatch, Progress, Scenario, Script};
pub use scenery::{Map, Palette, Vantage};
pub use session::{Ending, Opening, Services, Session, Speakers};
pub use sixfold_persistence::Slot;
pub use status::Status;
pub use sync::{Desync, SyncTest};
pub use wiring::{Context, Controls, Door, stage};

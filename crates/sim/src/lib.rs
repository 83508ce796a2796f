//! Sixfold's rules as a pure function: the subsystems wired together, with time and saves.
//!
//! A [`Simulation`] takes [`Entry`]s and gives [`Frame`]s, and a [`Registry`] says which subsystems
//! it is made of. This crate draws nothing and has no service, so a solver links it alone.
//!
//! ```
//! use sixfold_sim::{Config, Entry, Registry, Simulation};
//!
//! let level = sixfold_level::Level::built_in();
//! let mut simulation = Simulation::new(Registry::standard(), level, Config::default())?;
//! simulation.enter(&Entry::Frame(sixfold_core::Sample::default()))?;
//! assert_eq!(simulation.frame().status().get("flow"), Some("playing".into()));
//! # Ok::<(), sixfold_sim::Error>(())
//! ```

mod alone;
mod config;
mod controls;
mod error;
mod looks;
mod play;
pub mod record;
mod registry;
mod save;
mod sound;
mod status;
mod wiring;

pub use alone::{Alone, Exchange, Isolated, Part};
pub use config::{AudioSettings, Comfort, Config, DisplaySettings, HintSettings, PlayerSettings};
pub use controls::{Context, Controls, PortalOverride};
pub use error::Error;
pub use looks::{Drawing, Looks, Map, Vantage};
pub use play::*;
pub use registry::{Module, Registry};
pub use save::{Score, SlotInfo, Summary, check_save, read_save};
pub use status::Status;
pub use wiring::{here, spark_velocity, stage};

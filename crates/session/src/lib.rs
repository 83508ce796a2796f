//! A game of Sixfold joined to the world outside: saves, sound, recordings and settings.
//!
//! A [`Game`] is the simulation with its looks, and a [`Session`] joins one to its [`Services`].
//!
//! ```
//! use sixfold_core::{Sample, Slot};
//! use sixfold_session::{Game, Services, Session};
//!
//! let (registry, level) = (sixfold_sim::Registry::standard(), sixfold_level::Level::built_in());
//! let mut session = Session::start(Game::new(registry, level, Default::default())?, Services::default())?;
//! let saved = session.play(Sample::default())?.world.hash();
//! session.save(Slot::AUTO);
//! session.play(Sample::default())?;
//! session.load_now(Slot::AUTO)?;
//! assert_eq!(session.game().frame().world.hash(), saved);
//! # Ok::<(), sixfold_sim::Error>(())
//! ```

mod config;
mod game;
mod recorder;
mod replay;
mod saves;
mod session;
mod spectator;

pub use config::ConfigSources;
pub use game::Game;
pub use replay::{Divergence, Replay};
pub use saves::{list_saves, saves_folder};
pub use session::{Ending, HeistSource, Opening, Services, Session, Speakers};
pub use spectator::{Advance, Parting, ReplayControl, Spectator, SpectatorView};

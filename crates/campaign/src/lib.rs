//! What a player's own game has on any platform: the levels in the menu, the place that they have come to,
//! and the heists that were made for them.
//!
//! ```
//! use sixfold_game::{Config, Game, Registry, Services};
//!
//! let saves = tempfile::tempdir()?;
//! let (level, resumes) = sixfold_campaign::level_reached(Some(saves.path()));
//! let mut services = Services::default();
//! (services.saves, services.chapters) = (Some(saves.path().to_owned()), sixfold_campaign::chapters());
//! let game = || Game::new(Registry::standard(), level.clone(), Config::default());
//! let (session, _) = sixfold_campaign::start(game, services, resumes)?;
//! assert_eq!(session.game().frame().level.id(), "sixfold-1");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod heists;
mod place;

pub use heists::KeptHeists;
pub use place::{chapters, level_of_save, level_reached, start};

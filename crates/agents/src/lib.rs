//! Guards that patrol, chase, search and arrest, cameras, alarms, and critters that potter about.
//!
//! Guards and critters walk on joined platforms and around walls. They have needs, ask what is on offer
//! nearby, and go and use what scores best. They are told what they see and hear, and know nothing
//! of any kind of object.
//!
//! ```
//! use sixfold_actor::Solo;
//! use sixfold_agents::{Crowds, Duty, Facts, Input, Setup};
//! use sixfold_core::{Span, Vec3};
//!
//! let setup: Setup = serde_json::from_str(r#"{ "zones": { "yard": {
//!     "floor": [[[0, 0], 0], [[0, -1], 0]],
//!     "guards": [{ "name": "sentry", "position": [0, 0] }]
//! } } }"#)?;
//! let mut agents = Solo::new(&setup, Crowds::new(&setup));
//! let mut facts = Facts::default();
//! facts.zone = "yard".into();
//!
//! let clatter = Input::Noise { zone: facts.zone, at: Vec3::new(0.0, 0.0, -2.0), radius: 8.0 };
//! agents.step(Span::per_frame(90), &facts, &[clatter]);
//! assert!(agents.state().guards(facts.zone).all(|guard| guard.duty.state == Duty::Search));
//! # Ok::<(), serde_json::Error>(())
//! ```

mod actor;
mod alarm;
mod components;
mod crowd;
mod drive;
mod duty;
mod errands;
mod kinds;
mod messages;
mod passing;
mod state;
mod terrain;
mod walker;
mod walking;

pub use actor::{Agents, Crowds};
pub use alarm::Alarm;
pub use drive::{Drive, Errand, Phase};
pub use duty::{Duty, Leg, Watch};
pub use kinds::*;
pub use messages::{Facts, Input, Offer, Output};
pub use sixfold_core::Waypoint;
pub use state::{Setup, State};
pub use terrain::Terrain;
pub use walker::{Going, Walker};

/// The released name of [`Population`].
#[deprecated = "use `Population`"]
pub type Cast = Population;

/// The released name of [`FieldFault`](sixfold_core::FieldFault).
#[deprecated = "use `sixfold_core::FieldFault`"]
pub type Flaw = sixfold_core::FieldFault;

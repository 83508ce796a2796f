//! Objects that advertise what can be done with them, and carry their own effects.
//!
//! Neither the player nor an agent has code for any kind of object. A [`Kind`] is data: a shape, and
//! [`Action`]s with [`Effect`]s, needs, sounds and animations. This subsystem chooses the player's
//! focus, answers agents that browse, and is the one owner of every claim.
//!
//! ```
//! use sixfold_actor::Solo;
//! use sixfold_core::{Span, Vec3};
//! use sixfold_smart_objects::{Facts, Input, Nearest, Outcome, Output, Reach, Setup};
//!
//! let setup: Setup = serde_json::from_str(r#"{ "zones": { "yard": { "objects": [
//!     { "name": "well", "position": [0, 0, -1],
//!       "actions": [{ "name": "drink", "effects": [{ "mana": 0.25 }] }] }
//! ] } } }"#)?;
//! let mut objects = Solo::new(&setup, Nearest::new(&setup));
//! let mut facts = Facts::default();
//! facts.zone = "yard".into();
//! facts.player = Some(Reach::at(Vec3::new(0.0, 1.2, -0.4)));
//!
//! let told = objects.step(Span::per_frame(90), &facts, &[Input::Interact]);
//! assert!(told.iter().any(|it| matches!(it, Output::Caused { outcome: Outcome::Mana(0.25), .. })));
//! # Ok::<(), serde_json::Error>(())
//! ```

mod actor;
mod catalog;
mod data;
mod fit;
mod focus;
mod messages;
mod registry;
mod scenery;
mod state;
mod travel;
mod view;
mod world;

pub use actor::{Nearest, Priority, SmartObjects};
pub use data::{
    Action, Advertise, After, AsObject, Colour, Custom, Drag, Effect, Form, GateChange, Glow, Kind,
    Kinds, Loose, Lost, Motion, Object, ObjectFault, Part, Piece, Push, Scope, Setting, Spawn,
    Unknown, Users, Wave,
};
pub use messages::{Facts, Input, Offer, Outcome, Output, Reach, Setup, Stock};
pub use registry::{Call, Effects};
pub use state::{Advert, Claim, Grasp, Look, Pending, State, Thing, User, Zone};
pub use view::{Figure, Focus, View};

/// The released name of [`ObjectFault`].
#[deprecated = "use `ObjectFault`"]
pub type Flaw = ObjectFault;

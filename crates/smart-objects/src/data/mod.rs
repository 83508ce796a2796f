//! What a level says about objects.

mod action;
mod check;
mod effect;
mod kind;
mod motion;
mod shape;

pub use action::{Action, Drag, Users};
pub use check::{ObjectFault, Scope, Unknown};
pub use effect::{Advertise, After, AsObject, Custom, Effect, GateChange, Push, Setting, Spawn};
pub use kind::{Glow, Kind, Kinds, Loose, Lost, Object};
pub use motion::{Motion, Wave};
pub use shape::{Colour, Form, Part, Piece};

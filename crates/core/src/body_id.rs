use serde::{Deserialize, Serialize};

use crate::Name;

/// Whose [`Body`](crate::Body) it is: the player's, or another that plays by the player's rules.
///
/// Subsystems treat all alike. In their facts and states the player's value has a field to itself,
/// and a table beside it has the others'. A message about another body is the same message in an
/// `About`. So the saves, hashes and logs of a game with only the player never mention bodies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BodyId {
    /// The player's.
    #[default]
    Player,
    /// The one of that name.
    Other(Name),
}

impl BodyId {
    /// Whether it is the player's.
    pub fn is_player(&self) -> bool {
        *self == Self::Player
    }
}

/// Gives a struct three methods that treat the player's field and the others' table as one.
#[doc(hidden)]
#[macro_export]
macro_rules! per_body {
    ($owner:ty { $player:ident, $others:ident }: $value:ty => $all:ident, $get:ident, $set:ident) => {
        impl $owner {
            #[doc = concat!("The `", stringify!($player), "` of each body, the player's first.")]
            pub fn $all(&self) -> impl Iterator<Item = ($crate::BodyId, $value)> + Clone {
                let others = self.$others.iter().map(|it| ($crate::BodyId::Other(*it.0), *it.1));
                self.$player.map(|it| ($crate::BodyId::Player, it)).into_iter().chain(others)
            }

            /// That of one body.
            pub fn $get(&self, body: $crate::BodyId) -> Option<$value> {
                let $crate::BodyId::Other(name) = body else { return self.$player };
                self.$others.get(&name).copied()
            }

            /// Sets or removes that of one body.
            pub fn $set(&mut self, body: $crate::BodyId, value: Option<$value>) {
                let $crate::BodyId::Other(name) = body else { return self.$player = value };
                self.$others.remove(&name);
                self.$others.extend(value.map(|value| (name, value)));
            }
        }
    };
}

/// Gives messages that have a variant `About(Name, Box<Self>)` the methods that make and read it.
#[doc(hidden)]
#[macro_export]
macro_rules! about_bodies {
    ($($message:ty),+) => {$(
        impl $message {
            /// The same message about that body.
            #[must_use]
            pub fn about(self, body: $crate::BodyId) -> Self {
                let $crate::BodyId::Other(name) = body else { return self };
                Self::About(name, Box::new(self))
            }

            /// The body that it is about, and what it says.
            pub fn split(&self) -> ($crate::BodyId, &Self) {
                let Self::About(name, message) = self else { return ($crate::BodyId::Player, self) };
                ($crate::BodyId::Other(*name), message)
            }
        }
    )+};
}

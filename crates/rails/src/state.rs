use serde::{Deserialize, Serialize};
use sixfold_core::{GameTime, Hex, Name, Span, Vec2, Vec3};

use crate::Bias;

/// How long the view takes to go dark, and to come back.
pub(crate) const FADE: Span = Span::from_millis(250);
/// How long the vignette takes to close, and to open.
const VIGNETTE: Span = Span::from_millis(150);

/// What rails are doing with the player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct State {
    /// How the room moves.
    pub motion: Motion,
    /// Since when it has moved in that way.
    pub since: GameTime,
    /// The zone that it moves in.
    pub zone: Name,
    /// When the player last left a platform.
    pub set_out: GameTime,
    /// How the last journey ended, if there has been one: whether that was under a fade.
    pub faded: Option<bool>,
}

/// How the room moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Motion {
    /// It doesn't.
    #[default]
    Still,
    /// Along a rail.
    Riding(Grind),
    /// Through the air.
    Airborne(Flight),
    /// Onto the centre of the platform that was landed on.
    Settling {
        /// That platform.
        platform: Hex,
        /// Where the room was at the landing.
        from: Vec3,
    },
    /// The view goes dark, and then the player is put down.
    Fading {
        /// Where the room is.
        room: Vec3,
        /// How it drifts meanwhile.
        velocity: Vec3,
        /// Where the player is put, or `None` after a fall.
        to: Option<Hex>,
    },
}

/// A ride on a rail.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Grind {
    /// The rail.
    pub rail: Name,
    /// Which way.
    pub bias: Bias,
    /// How far from its head. Summed over many small steps, so in double precision.
    pub distance: f64,
    /// The point of the room's floor that runs on the rail. The head is free to leave it.
    pub anchor: Vec2,
    /// From the rail to the feet, at the moment of mounting. It eases away.
    pub gap: Vec3,
}

/// A flight.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Flight {
    /// Where the room's centre is.
    pub room: Vec3,
    /// In metres a second.
    pub velocity: Vec3,
    /// The rail that was left, which lets the player go by for a while.
    pub left: Name,
}

impl State {
    /// The ride, while the player is on a rail.
    pub fn grind(&self) -> Option<&Grind> {
        if let Motion::Riding(grind) = &self.motion { Some(grind) } else { None }
    }

    /// How far the vignette has closed, from 0 to 1.
    pub fn vignette(&self, now: GameTime) -> f32 {
        match (self.motion, self.faded) {
            (Motion::Still, Some(false)) => 1.0 - (now - self.since).fraction_of(VIGNETTE),
            (Motion::Still, _) => 0.0,
            _ => (now - self.set_out).fraction_of(VIGNETTE),
        }
    }

    /// How dark the view is, from 0 to 1.
    pub fn fade(&self, now: GameTime) -> f32 {
        match (self.motion, self.faded) {
            (Motion::Fading { .. }, _) => (now - self.since).fraction_of(FADE),
            (Motion::Still, Some(true)) => 1.0 - (now - self.since).fraction_of(FADE),
            _ => 0.0,
        }
    }

    pub(crate) fn is_sound(&self) -> bool {
        let near = |vector: Vec3| vector.length() < 1e6;
        match self.motion {
            Motion::Still => true,
            Motion::Riding(it) => {
                it.distance.abs() < 1e9 && it.anchor.length() < 1e3 && it.gap.length() < 1e3
            }
            Motion::Settling { from, .. } => near(from),
            Motion::Airborne(Flight { room, velocity, .. })
            | Motion::Fading { room, velocity, .. } => near(room) && velocity.length() < 100.0,
        }
    }
}

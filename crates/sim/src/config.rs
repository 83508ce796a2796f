//! The settings.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use sixfold_actor::Threading;
use sixfold_core::{Foveation, Name, Side, Vec2};
use sixfold_scene::Quality;

/// Every setting.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Config {
    /// Where the actors run.
    pub runner: Threading,
    /// Whether an actor that is silent for two seconds counts as hung.
    pub watchdog: bool,
    /// The implementation of each subsystem. One that isn't named has its first.
    pub subsystems: BTreeMap<Name, Name>,
    /// The player's body and room.
    pub player: PlayerSettings,
    /// What eases motion.
    pub comfort: Comfort,
    /// What the hints do unasked.
    pub hints: HintSettings,
    /// Sound.
    pub audio: AudioSettings,
    /// The picture.
    pub display: DisplaySettings,
}

/// The `[player]` table.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct PlayerSettings {
    /// The hand that opens portals and uses things.
    pub main_hand: Side,
    /// Whether the sticks glide, turn and crouch.
    pub seated: bool,
    /// Whether the main hand does everything.
    pub one_handed: bool,
    /// The real room's width and depth, where the headset reports none.
    pub room_size: Vec2,
    /// The height of the player's real eyes, which is brought to 1.6 m.
    pub eye_height: Option<f32>,
}

impl PlayerSettings {
    /// What `eye_height` may be.
    pub const EYE_HEIGHTS: RangeInclusive<f32> = 0.3..=2.5;
}

/// The `[comfort]` table.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Comfort {
    /// How far the view narrows while the room moves, from 0 to 1.
    pub vignette: f32,
}

/// The `[hints]` table.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct HintSettings {
    /// Whether a player who stands lost is led toward the goal.
    pub lead_when_lost: bool,
    /// After how many seconds they count as lost.
    pub lost_after: f32,
}

/// The `[audio]` table.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct AudioSettings {
    /// From 0 to 1.
    pub volume: f32,
    /// The device to play on, by its name or a part of that, in place of the system's default.
    pub device: Option<Name>,
}

/// The `[display]` table.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct DisplaySettings {
    /// The width and height that are drawn, as a share of the window's or of what the headset asks.
    pub resolution: f32,
    /// Whether edges are smoothed with four samples a pixel.
    pub msaa: bool,
    /// How much of the GPU the sun's shadows may take.
    pub quality: Quality,
    /// How coarsely the rim of a headset's picture is shaded, where its runtime and GPU can do that.
    pub foveation: Foveation,
    /// The headset's refresh rate in hertz, where it lets a game choose. The nearest on offer is taken.
    pub refresh_rate: Option<f32>,
    /// Whether the headset is given the picture's depth, with which it covers a late frame better.
    pub depth: bool,
    /// Whether a window shows what the headset does.
    pub mirror: bool,
}

impl Config {
    /// The same without the choices that belong to one machine, which a recording must not bring to
    /// another.
    pub(crate) fn without_devices(&self) -> Self {
        let audio = AudioSettings { device: None, ..self.audio };
        Self { audio, display: DisplaySettings::default(), ..self.clone() }
    }

    /// Chooses a subsystem's implementation.
    #[must_use]
    pub fn with(mut self, subsystem: &str, implementation: &str) -> Self {
        self.subsystems.insert(subsystem.into(), implementation.into());
        self
    }

    /// Whether an implementation was asked for by name.
    pub fn chooses(&self, subsystem: &str, implementation: &str) -> bool {
        self.subsystems.iter().any(|(key, choice)| *key == subsystem && *choice == implementation)
    }
}

impl Default for Config {
    fn default() -> Self {
        Self {
            runner: Threading::Threaded,
            watchdog: true,
            subsystems: BTreeMap::new(),
            player: PlayerSettings::default(),
            comfort: Comfort::default(),
            hints: HintSettings::default(),
            audio: AudioSettings::default(),
            display: DisplaySettings::default(),
        }
    }
}

impl Default for PlayerSettings {
    fn default() -> Self {
        Self {
            main_hand: Side::Right,
            seated: false,
            one_handed: false,
            room_size: Vec2::splat(2.0),
            eye_height: None,
        }
    }
}

impl Default for Comfort {
    fn default() -> Self {
        Self { vignette: 1.0 }
    }
}

impl Default for HintSettings {
    fn default() -> Self {
        Self { lead_when_lost: true, lost_after: 20.0 }
    }
}

impl Default for AudioSettings {
    fn default() -> Self {
        Self { volume: 1.0, device: None }
    }
}

impl Default for DisplaySettings {
    fn default() -> Self {
        Self {
            resolution: 1.0,
            msaa: true,
            quality: Quality::default(),
            foveation: Foveation::Off,
            refresh_rate: None,
            depth: true,
            mirror: true,
        }
    }
}

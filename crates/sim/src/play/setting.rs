use serde::{Deserialize, Serialize};
use sixfold_core::Side;
use sixfold_scene::Quality;

use crate::{Config, PlayerSettings};

/// A setting that can be changed from inside the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Setting {
    /// `player.seated`
    Seated,
    /// `player.main_hand`
    MainHand,
    /// `player.one_handed`
    OneHanded,
    /// `player.eye_height`
    Height,
    /// `subsystems.portal`
    Portals,
    /// `subsystems.rails`
    Rails,
    /// `subsystems.hints`
    Hints,
    /// `comfort.vignette`
    Vignette,
    /// `audio.volume`
    Volume,
    /// The first of `player.room_size`
    RoomWidth,
    /// The second of `player.room_size`
    RoomDepth,
    /// `display.resolution`
    Resolution,
    /// `display.msaa`
    Msaa,
    /// `display.refresh_rate`
    RefreshRate,
    /// `display.mirror`
    Mirror,
    /// `display.quality`
    Quality,
}

const ROOM_SIDES: [f32; 7] = [1.0, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0];
const RESOLUTIONS: [f32; 6] = [0.5, 0.7, 0.85, 1.0, 1.2, 1.5];
const REFRESH_RATES: [f32; 5] = [72.0, 80.0, 90.0, 120.0, 144.0];

impl Setting {
    pub(crate) const OF_PLAY: &[Self] = &[
        Self::Seated,
        Self::Height,
        Self::MainHand,
        Self::OneHanded,
        Self::Portals,
        Self::Rails,
        Self::Hints,
        Self::Vignette,
        Self::Volume,
    ];
    pub(crate) const OF_ROOM: &[Self] = &[Self::RoomWidth, Self::RoomDepth];
    pub(crate) const OF_PICTURE: &[Self] = &[Self::Resolution, Self::Msaa];
    pub(crate) const OF_HEADSET: &[Self] = &[Self::RefreshRate, Self::Mirror];

    /// Its label and its value.
    pub(crate) fn describe(self, config: &Config) -> (&'static str, String) {
        let either = |first: bool, a: &str, b: &str| if first { a } else { b }.to_owned();
        let percent = |share: f32| format!("{:.0}%", share * 100.0);
        let (player, display) = (config.player, config.display);
        match self {
            Self::Seated => ("Posture", either(player.seated, "seated", "standing")),
            Self::MainHand => {
                ("Main hand", either(player.main_hand == Side::Left, "left", "right"))
            }
            Self::OneHanded => ("Hands", either(player.one_handed, "one", "two")),
            Self::Height => (
                "Eye height",
                player.eye_height.map_or("measure".to_owned(), |y| format!("{y:.2} m")),
            ),
            Self::Portals => {
                ("Portals", either(config.chooses("portal", "blink"), "blink", "walk"))
            }
            Self::Rails => ("Rails", either(config.chooses("rails", "blink"), "blink", "ride")),
            Self::Hints => ("Hints", either(config.chooses("hints", "off"), "off", "on")),
            Self::Vignette => ("Vignette", percent(config.comfort.vignette)),
            Self::Volume => ("Volume", percent(config.audio.volume)),
            Self::RoomWidth => ("Room width", format!("{:.1} m", player.room_size.x)),
            Self::RoomDepth => ("Room depth", format!("{:.1} m", player.room_size.y)),
            Self::Resolution => ("Resolution", percent(display.resolution)),
            Self::Msaa => ("Smooth edges", either(display.msaa, "on", "off")),
            Self::Quality => match display.quality {
                Quality::Low => ("Quality", "low".to_owned()),
                Quality::Medium => ("Quality", "medium".to_owned()),
                _ => ("Quality", "high".to_owned()),
            },
            Self::RefreshRate => (
                "Refresh rate",
                display.refresh_rate.map_or("any".to_owned(), |hertz| format!("{hertz:.0} Hz")),
            ),
            Self::Mirror => ("Mirror window", either(display.mirror, "on", "off")),
        }
    }

    /// The config with this setting at its next value, for a player whose real eyes are that high.
    pub(crate) fn next(self, config: &Config, real_height: f32) -> Config {
        let mut next = config.clone();
        let (player, display) = (&mut next.player, &mut next.display);
        let above = |value: f32, steps: &[f32]| steps.iter().copied().find(|step| *step > value);
        let step_up =
            |value: &mut f32, steps: &[f32]| *value = above(*value, steps).unwrap_or(steps[0]);
        let quarter_down =
            |share: f32| if share <= 0.0 { 1.0 } else { ((share * 4.0).ceil() - 1.0) / 4.0 };
        let swap = |subsystem, usual, other| {
            config
                .clone()
                .with(subsystem, if config.chooses(subsystem, other) { usual } else { other })
        };
        match self {
            // A height that was measured in the other posture would be wrong now.
            Self::Seated => (player.seated, player.eye_height) = (!player.seated, None),
            Self::MainHand => player.main_hand = player.main_hand.other(),
            Self::OneHanded => player.one_handed = !player.one_handed,
            Self::Height => {
                let (least, most) = PlayerSettings::EYE_HEIGHTS.into_inner();
                let measured = real_height.clamp(least, most);
                player.eye_height = player.eye_height.xor(Some((measured * 100.0).round() / 100.0));
            }
            Self::Portals => return swap("portal", "walk", "blink"),
            Self::Rails => return swap("rails", "ride", "blink"),
            Self::Hints => return swap("hints", "particles", "off"),
            Self::Vignette => next.comfort.vignette = quarter_down(config.comfort.vignette),
            Self::Volume => next.audio.volume = quarter_down(config.audio.volume),
            Self::RoomWidth => step_up(&mut player.room_size.x, &ROOM_SIDES),
            Self::RoomDepth => step_up(&mut player.room_size.y, &ROOM_SIDES),
            Self::Resolution => step_up(&mut display.resolution, &RESOLUTIONS),
            Self::Msaa => display.msaa = !display.msaa,
            Self::Quality => {
                display.quality = match display.quality {
                    Quality::Low => Quality::High,
                    Quality::Medium => Quality::Low,
                    _ => Quality::Medium,
                };
            }
            Self::RefreshRate => {
                display.refresh_rate = above(display.refresh_rate.unwrap_or(0.0), &REFRESH_RATES);
            }
            Self::Mirror => display.mirror = !display.mirror,
        }
        next
    }
}

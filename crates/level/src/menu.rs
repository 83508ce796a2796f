use std::fmt;

use serde::{Deserialize, Serialize};
use sixfold_core::{Direction, Hex, Name, Slot};

use crate::{Palette, Platform, Zone};

/// A platform of the menu zone. They lie two cells apart: the first four round the hub, and the
/// nine slots behind them in three rising rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MenuSpot {
    /// Where the player arrives, and leaves from.
    Hub,
    /// Starts a new game.
    NewGame,
    /// Changes the settings.
    Settings,
    /// Saves to a slot and loads from it.
    Save(Slot),
}

impl MenuSpot {
    /// The edge of the hub that leads back to the game.
    pub const EXIT: Direction = Direction::S;

    /// Every one, the hub first.
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Hub, Self::NewGame, Self::Settings].into_iter().chain(Slot::all().map(Self::Save))
    }

    /// The one on a platform of the menu zone.
    pub fn at(platform: Hex) -> Option<Self> {
        Self::all().find(|spot| spot.platform() == platform)
    }

    /// Its platform.
    pub fn platform(self) -> Hex {
        let Some((column, row)) = self.place() else { return Hex::ORIGIN };
        let front = [Direction::NW, Direction::N, Direction::NE][column];
        Hex::ORIGIN.step(front, 2).step(Direction::N, 2 * row)
    }

    fn height(self) -> f32 {
        self.place().map_or(0.0, |(_, row)| 0.6 * row as f32)
    }

    fn place(self) -> Option<(usize, i32)> {
        match self {
            Self::Hub => None,
            Self::NewGame => Some((0, 0)),
            Self::Save(Slot::AUTO) => Some((1, 0)),
            Self::Settings => Some((2, 0)),
            Self::Save(slot) => {
                let index = Slot::all().skip(1).position(|other| other == slot)?;
                Some((index % 3, 1 + index as i32 / 3))
            }
        }
    }
}

/// Its name, as a sign would give it.
impl fmt::Display for MenuSpot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hub => f.write_str("Sixfold"),
            Self::NewGame => f.write_str("New game"),
            Self::Settings => f.write_str("Settings"),
            Self::Save(Slot::AUTO) => f.write_str("Autosave"),
            Self::Save(slot) => write!(f, "Slot {slot}"),
        }
    }
}

/// The menu, under a name that none of a level's own zones has.
pub(crate) fn zone(others: &[Zone]) -> Zone {
    let mut name = "menu".to_owned();
    while others.iter().any(|zone| zone.name == name.as_str()) {
        name.push('*');
    }
    let platforms = MenuSpot::all().map(|spot| {
        let name = Some(Name::new(&spot.to_string()));
        Platform { at: spot.platform(), height: spot.height(), name }
    });
    let (palette, ambience) = (Some(Palette::Midnight), Some("stars".into()));
    Zone { palette, ambience, ..Zone::new(name.as_str(), platforms) }
}

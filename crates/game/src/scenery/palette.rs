//! The colours of the zones, and those that mean the same in all of them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sixfold_core::{Heading, Hex, lift};
use sixfold_scene::{Colour, Sky};

/// The player: their hands, their portal and their ghost.
pub(super) const SPIRIT: Colour = Colour::hex(0x7fd8ff);
/// What guides, and what can be used.
pub(super) const GOLD: Colour = Colour::hex(0xffc85a);
/// Being seen from afar.
pub(super) const PINK: Colour = Colour::hex(0xff6fb5);
/// Being seen from close by, and being refused.
pub(super) const RED: Colour = Colour::hex(0xff302a);
pub(super) const HEALTH: Colour = Colour::hex(0x8cf08a);
pub(super) const MANA: Colour = Colour::hex(0xb08cff);
pub(super) const IRON: Colour = Colour::hex(0x343648);
pub(super) const BRASS: Colour = Colour::hex(0xc89a52);
pub(super) const PAPER: Colour = Colour::hex(0xf2eee4);
pub(super) const NIGHT: Colour = Colour::hex(0x111326);

/// The sky, the stone and the light of a zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Palette {
    /// A violet sky, slate, and turquoise seams.
    Dusk,
    /// A green sky, mossy stone, and lime seams.
    Moss,
    /// A smouldering sky, basalt, and amber seams.
    Ember,
    /// A clear, cold sky, pale stone, and ice-blue seams.
    Frost,
    /// Nearly night, dark stone, and lilac seams.
    Midnight,
    /// A golden sky, sandstone, and white-gold seams.
    Dawn,
}

impl Palette {
    /// The one for a zone that names none, by its place in the level.
    pub(crate) fn nth(zone: usize) -> Self {
        use Palette::*;
        [Dusk, Moss, Ember, Frost, Midnight, Dawn][zone % 6]
    }

    pub(super) fn sky(self) -> Sky {
        let (colours, sun) = match self {
            Self::Dusk => ([0x0b1030, 0x665590, 0x08091c, 0xff9658, 0x52e0e0], 325.0),
            Self::Moss => ([0x051824, 0x3c807c, 0x031014, 0xf0d070, 0xb4f064], 40.0),
            Self::Ember => ([0x140c22, 0x80444c, 0x10050a, 0xff7c34, 0xffb048], 290.0),
            Self::Frost => ([0x08183c, 0x5c88b8, 0x061026, 0xffc4b4, 0x9cdcff], 70.0),
            Self::Midnight => ([0x05061a, 0x343478, 0x030310, 0x906ce0, 0xc098ff], 15.0),
            Self::Dawn => ([0x1a2450, 0xa07c88, 0x161026, 0xffc064, 0xffe4a0], 345.0),
        };
        let mut sky = Sky::default();
        [sky.zenith, sky.horizon, sky.depths, sky.sunlight, sky.accent] = colours.map(Colour::hex);
        sky.sun = lift(Heading::new(sun).unit(), 0.0);
        sky
    }

    /// The three tones of its stone, from light to dark.
    pub(super) fn stone(self) -> [Colour; 3] {
        match self {
            Self::Dusk => [0x9290a2, 0x747892, 0x5a5c76],
            Self::Moss => [0x949a86, 0x728270, 0x56665c],
            Self::Ember => [0x8c807c, 0x6e6468, 0x524c56],
            Self::Frost => [0xaeb6c2, 0x8a98ae, 0x6a7894],
            Self::Midnight => [0x8886a0, 0x6a6a8a, 0x50506e],
            Self::Dawn => [0xb8a690, 0x9c8878, 0x7c6a64],
        }
        .map(Colour::hex)
    }

    /// The stone of one platform. No two neighbours have the same.
    pub(super) fn tone(self, cell: Hex) -> Colour {
        self.stone()[(i64::from(cell.q) - i64::from(cell.r)).rem_euclid(3) as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_neighbours_have_the_same_tone() {
        for palette in (0..6).map(Palette::nth) {
            for cell in (-20..20).map(|n| Hex::new(n / 3, n % 7)) {
                assert!(
                    cell.neighbours().iter().all(|next| palette.tone(*next) != palette.tone(cell))
                );
            }
        }
    }
}

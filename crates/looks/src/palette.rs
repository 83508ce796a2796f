//! The colours of the zones, and those that mean the same in all of them.

use sixfold_core::{Heading, Hex, lift};
use sixfold_level::Palette;
use sixfold_scene::{Colour, Sky};

/// The player: their hands, their portal and their ghost.
pub(crate) const SPIRIT: Colour = Colour::hex(0x7fd8ff);
/// What guides, and what can be used.
pub(crate) const GOLD: Colour = Colour::hex(0xffc85a);
/// Being seen from afar.
pub(crate) const PINK: Colour = Colour::hex(0xff6fb5);
/// Being seen from close by, and being refused.
pub(crate) const RED: Colour = Colour::hex(0xff302a);
pub(crate) const HEALTH: Colour = Colour::hex(0x8cf08a);
pub(crate) const MANA: Colour = Colour::hex(0xb08cff);
pub(crate) const IRON: Colour = Colour::hex(0x343648);
pub(crate) const BRASS: Colour = Colour::hex(0xc89a52);
pub(crate) const PAPER: Colour = Colour::hex(0xf2eee4);
pub(crate) const NIGHT: Colour = Colour::hex(0x111326);

/// What a palette stands for.
pub(crate) trait Colours: Copy {
    fn sky(self) -> Sky;

    /// The three tones of its stone, from light to dark.
    fn stone(self) -> [Colour; 3];

    /// The stone of one platform. No two neighbours have the same.
    fn tone(self, cell: Hex) -> Colour {
        self.stone()[(i64::from(cell.q) - i64::from(cell.r)).rem_euclid(3) as usize]
    }
}

impl Colours for Palette {
    fn sky(self) -> Sky {
        let (colours, sun) = match self {
            Self::Dusk => ([0x0b1030, 0x665590, 0x08091c, 0xff9658, 0x52e0e0], 325.0),
            Self::Moss => ([0x051824, 0x3c807c, 0x031014, 0xf0d070, 0xb4f064], 40.0),
            Self::Ember => ([0x140c22, 0x80444c, 0x10050a, 0xff7c34, 0xffb048], 290.0),
            Self::Frost => ([0x08183c, 0x5c88b8, 0x061026, 0xffc4b4, 0x9cdcff], 70.0),
            Self::Midnight => ([0x05061a, 0x343478, 0x030310, 0x906ce0, 0xc098ff], 15.0),
            _ => ([0x1a2450, 0xa07c88, 0x161026, 0xffc064, 0xffe4a0], 345.0),
        };
        let mut sky = Sky::default();
        [sky.zenith, sky.horizon, sky.depths, sky.sunlight, sky.accent] = colours.map(Colour::hex);
        sky.sun = lift(Heading::new(sun).unit(), 0.0);
        sky
    }

    fn stone(self) -> [Colour; 3] {
        match self {
            Self::Dusk => [0x9290a2, 0x747892, 0x5a5c76],
            Self::Moss => [0x949a86, 0x728270, 0x56665c],
            Self::Ember => [0x8c807c, 0x6e6468, 0x524c56],
            Self::Frost => [0xaeb6c2, 0x8a98ae, 0x6a7894],
            Self::Midnight => [0x8886a0, 0x6a6a8a, 0x50506e],
            _ => [0xb8a690, 0x9c8878, 0x7c6a64],
        }
        .map(Colour::hex)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_neighbours_have_the_same_tone() {
        for palette in (0..6).map(Palette::nth) {
            for cell in (-20..20).map(|n| Hex::new(n / 3, n % 7)) {
                let around = cell.neighbours().map(|next| palette.tone(next));
                assert!(!around.contains(&palette.tone(cell)));
            }
        }
    }
}

//! The colours of the zones, and those that mean the same in all of them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sixfold_core::{Heading, Hex, lift};
use sixfold_scene::{Colour, Sky};

/// The player: their hands, their portal and their ghost.
pub(super) const SPIRIT: Colour = Colour::hex(0x7f_d8_ff);
/// What guides, and what can be used.
pub(super) const GOLD: Colour = Colour::hex(0xff_c8_5a);
/// Being seen from afar.
pub(super) const PINK: Colour = Colour::hex(0xff_6f_b5);
/// Being seen from close by, and being refused.
pub(super) const RED: Colour = Colour::hex(0xff_30_2a);
pub(super) const HEALTH: Colour = Colour::hex(0x8c_f0_8a);
pub(super) const MANA: Colour = Colour::hex(0xb0_8c_ff);
pub(super) const IRON: Colour = Colour::hex(0x34_36_48);
pub(super) const BRASS: Colour = Colour::hex(0xc8_9a_52);
pub(super) const PAPER: Colour = Colour::hex(0xf2_ee_e4);
pub(super) const NIGHT: Colour = Colour::hex(0x11_13_26);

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
            Self::Dusk => ([0x0b_10_30, 0x66_55_90, 0x08_09_1c, 0xff_96_58, 0x52_e0_e0], 325.0),
            Self::Moss => ([0x05_18_24, 0x3c_80_7c, 0x03_10_14, 0xf0_d0_70, 0xb4_f0_64], 40.0),
            Self::Ember => ([0x14_0c_22, 0x80_44_4c, 0x10_05_0a, 0xff_7c_34, 0xff_b0_48], 290.0),
            Self::Frost => ([0x08_18_3c, 0x5c_88_b8, 0x06_10_26, 0xff_c4_b4, 0x9c_dc_ff], 70.0),
            Self::Midnight => ([0x05_06_1a, 0x34_34_78, 0x03_03_10, 0x90_6c_e0, 0xc0_98_ff], 15.0),
            Self::Dawn => ([0x1a_24_50, 0xa0_7c_88, 0x16_10_26, 0xff_c0_64, 0xff_e4_a0], 345.0),
        };
        let mut sky = Sky::default();
        [sky.zenith, sky.horizon, sky.depths, sky.sunlight, sky.accent] = colours.map(Colour::hex);
        sky.sun = lift(Heading::new(sun).unit(), 0.0);
        sky
    }

    /// The three tones of its stone, from light to dark.
    pub(super) fn stone(self) -> [Colour; 3] {
        match self {
            Self::Dusk => [0x92_90_a2, 0x74_78_92, 0x5a_5c_76],
            Self::Moss => [0x94_9a_86, 0x72_82_70, 0x56_66_5c],
            Self::Ember => [0x8c_80_7c, 0x6e_64_68, 0x52_4c_56],
            Self::Frost => [0xae_b6_c2, 0x8a_98_ae, 0x6a_78_94],
            Self::Midnight => [0x88_86_a0, 0x6a_6a_8a, 0x50_50_6e],
            Self::Dawn => [0xb8_a6_90, 0x9c_88_78, 0x7c_6a_64],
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

//! The colours of the zones, and those that mean the same in all of them.

use sixfold_core::{Heading, lift};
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

    /// The stone that tinges what is built under it.
    fn stone(self) -> Colour;
}

impl Colours for Palette {
    fn sky(self) -> Sky {
        let (colours, sun) = match self {
            Self::Dusk => ([0x0b1030, 0x665590, 0x08091c, 0xff9658, 0x52e0e0], 325.0),
            Self::Moss => ([0x051824, 0x3c807c, 0x031014, 0xf0d070, 0xb4f064], 40.0),
            Self::Ember => ([0x140c22, 0x80444c, 0x10050a, 0xff7c34, 0xffb048], 290.0),
            Self::Frost => ([0x08183c, 0x5c88b8, 0x061026, 0xffc4b4, 0x9cdcff], 70.0),
            Self::Midnight => ([0x05061a, 0x343478, 0x030310, 0x906ce0, 0xc098ff], 15.0),
            Self::Day => ([0x3c7cd0, 0xb4d4f0, 0x6c84a8, 0xffecc0, 0xffe4a0], 110.0),
            _ => ([0x1a2450, 0xa07c88, 0x161026, 0xffc064, 0xffe4a0], 345.0),
        };
        let mut sky = Sky::default();
        [sky.zenith, sky.horizon, sky.depths, sky.sunlight, sky.accent] = colours.map(Colour::hex);
        sky.sun = lift(Heading::new(sun).unit(), 0.0);
        if self == Self::Day {
            sky.stars = 0.0;
        }
        sky
    }

    fn stone(self) -> Colour {
        match self {
            Self::Dusk => Colour::hex(0x747892),
            Self::Moss => Colour::hex(0x728270),
            Self::Ember => Colour::hex(0x6e6468),
            Self::Frost => Colour::hex(0x8a98ae),
            Self::Midnight => Colour::hex(0x6a6a8a),
            _ => Colour::hex(0x9c8878),
        }
    }
}

//! The styles. Each file has a [`Kit`], and a new style needs nothing else but its line here.

mod castle;
mod city;
mod foundry;
mod garden;
mod temple;

use sixfold_level::{Palette, Style};

use super::kit::Kit;
use crate::palette::Colours;

/// A style's kit, tinged with a palette's stone.
pub(crate) fn kit(style: Style, palette: Palette) -> Kit {
    let mut kit = match style {
        Style::Garden => garden::KIT,
        Style::Foundry => foundry::KIT,
        Style::Castle => castle::KIT,
        Style::City => city::KIT,
        _ => temple::KIT,
    };
    kit.stone = palette.stone();
    for stuff in [&mut kit.paving, &mut kit.pier, &mut kit.wall, &mut kit.trim] {
        stuff.1 = stuff.1.mix(kit.stone, 0.25);
    }
    kit
}

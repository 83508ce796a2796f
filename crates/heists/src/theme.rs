//! The places that are robbed, and the kinds of object that they are furnished with.

use std::sync::LazyLock;

use serde::Deserialize;
use serde_json::Value;
use sixfold_level::Palette;

use crate::dice::Dice;

/// How a wing's rooms are walled.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Style {
    /// The share of rooms that have a tall wall at the back, in percent.
    pub(crate) back_walls: u32,
    /// The height of the low wall round the rest.
    pub(crate) parapet: Option<f32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Theme {
    pub(crate) place: String,
    /// There are at least as many of these, and of palettes, as any building has wings.
    pub(crate) wings: Vec<String>,
    pub(crate) palettes: Vec<Palette>,
    pub(crate) ambience: String,
    pub(crate) style: Style,
    /// What a guard is called.
    pub(crate) staff: String,
    /// Each of these is a kind in `data/kinds.json`.
    pub(crate) props: Vec<String>,
    pub(crate) prizes: Vec<String>,
    pub(crate) key: String,
}

/// A colour with its name, which signs give too, so that nothing is told by colour alone.
#[derive(Clone, Copy)]
pub(crate) struct Tint(pub(crate) &'static str, pub(crate) &'static str);

/// At least as many as any building has doors.
pub(crate) const DOOR_TINTS: [Tint; 5] = [
    Tint("blue", "#4cc3ff"),
    Tint("gold", "#ffc85a"),
    Tint("green", "#6fe08a"),
    Tint("violet", "#b98cff"),
    Tint("white", "#f2eee4"),
];

pub(crate) const PRIZE_TINTS: [Tint; 7] = [
    Tint("Amber", "#ffb040"),
    Tint("Jade", "#58e0a0"),
    Tint("Ruby", "#ff5a7a"),
    Tint("Sapphire", "#5a9cff"),
    Tint("Opal", "#e6f4ff"),
    Tint("Amethyst", "#c07cff"),
    Tint("Coral", "#ff8f70"),
];

/// The first and last halves of the owner's name.
const OWNERS: [[&str; 12]; 2] = [
    ["Ash", "Black", "Cold", "Dun", "Fair", "Grey", "Haw", "Lang", "Mar", "Pen", "Stan", "Whit"],
    [
        "bury", "combe", "croft", "dale", "field", "ford", "gate", "holm", "low", "mere", "well",
        "wick",
    ],
];

static THEMES: LazyLock<Vec<Theme>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("data/themes.json")).expect("every test reads these")
});

impl Theme {
    pub(crate) fn pick(dice: &mut Dice) -> &'static Self {
        dice.one_of(&THEMES)
    }

    /// As in "Ashcombe Museum".
    pub(crate) fn name(&self, dice: &mut Dice) -> String {
        let [first, last] = OWNERS.map(|halves| *dice.one_of(&halves));
        format!("{first}{last} {}", self.place)
    }
}

/// One of the generator's own kinds of object, with the parts whose colour is `tint` in that colour.
pub(crate) fn kind(name: &str, tint: Option<Tint>) -> Option<Value> {
    static KINDS: LazyLock<Vec<Value>> = LazyLock::new(|| {
        serde_json::from_str(include_str!("data/kinds.json")).expect("every test reads these")
    });
    let mut kind = KINDS.iter().find(|kind| kind["name"] == name)?.clone();
    if let Some(Tint(shade, colour)) = tint {
        kind["name"] = format!("{} {name}", shade.to_lowercase()).into();
        let parts = kind["shape"].as_array_mut()?.iter_mut();
        parts.filter(|part| part["colour"] == "tint").for_each(|it| it["colour"] = colour.into());
    }
    Some(kind)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_theme_has_its_kinds_and_enough_for_three_wings() {
        for theme in THEMES.iter() {
            assert!(theme.wings.len() >= 3 && theme.palettes.len() >= 3, "{}", theme.place);
            for name in theme.props.iter().chain(&theme.prizes).chain([&theme.key]) {
                assert!(kind(name, None).is_some(), "{} lacks {name}", theme.place);
            }
        }
    }
}

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sixfold_core::{Name, Pose, Quat, Vec3};

/// A simple solid. Each fills a unit cube about its origin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Form {
    /// A smooth ball.
    #[default]
    Sphere,
    /// A box.
    Block,
    /// Upright, with flat ends.
    Cylinder,
    /// A hoop that lies flat. It is round in section when it is an eighth as high as wide.
    Ring,
    /// A crystal, pointed at the top and the bottom.
    Gem,
    /// A rough, faceted lump.
    Lump,
    /// Words on a board, as large as fit in its width and height.
    Text,
    /// A glTF or GLB `file`, as large as fits in its size, or else as large as it was made.
    Model,
}

/// Red, green and blue in sRGB. Written as `"#rrggbb"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
pub struct Colour(pub [u8; 3]);

impl TryFrom<String> for Colour {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = text.strip_prefix('#').filter(|it| it.len() == 6 && !it.starts_with('+'));
        let number = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let refusal = || format!("{text:?} is not a colour; write one like \"#e0a030\"");
        let [_, red, green, blue] = number.ok_or_else(refusal)?.to_be_bytes();
        Ok(Self([red, green, blue]))
    }
}

impl From<Colour> for String {
    fn from(Colour([red, green, blue]): Colour) -> Self {
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}

/// One solid of an object's shape.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Part {
    /// Which solid.
    pub form: Form,
    /// Its centre, from the object's foot, or from the centre of a loose object.
    #[schemars(with = "[f32; 3]")]
    pub at: Vec3,
    /// Its width, height and depth in metres.
    #[schemars(with = "[f32; 3]")]
    pub size: Vec3,
    /// The axis that it is turned about, as long as the turn is in degrees.
    #[schemars(with = "[f32; 3]")]
    pub turn: Vec3,
    /// Its colour.
    pub colour: Colour,
    /// How much it shines by itself, from 0 to 1.
    pub glow: f32,
    /// The name by which a motion moves it, together with the rest of that group.
    pub group: Option<Name>,
    /// The stages of the object in which it shows. With none listed, all of them.
    pub stages: Vec<Name>,
    /// Its words, if its form is `text`.
    pub text: String,
    /// Its file, in the level's folder or below it, if its form is `model`.
    pub file: Option<PathBuf>,
}

impl Default for Part {
    fn default() -> Self {
        Self {
            form: Form::default(),
            at: Vec3::ZERO,
            size: Vec3::splat(0.2),
            turn: Vec3::ZERO,
            colour: Colour([0xb8, 0xb0, 0xc8]),
            glow: 0.0,
            group: None,
            stages: Vec::new(),
            text: String::new(),
            file: None,
        }
    }
}

/// A part as it stands at some moment: all that drawing needs.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Piece {
    /// Which solid.
    pub form: Form,
    /// Its centre and rotation.
    pub pose: Pose,
    /// Its width, height and depth, before it is rotated.
    pub size: Vec3,
    /// Its colour.
    pub colour: Colour,
    /// How much it shines by itself, from 0 to 1.
    pub glow: f32,
}

impl Part {
    pub(crate) fn shows_in(&self, stage: Name) -> bool {
        self.stages.is_empty() || self.stages.contains(&stage)
    }

    pub(crate) fn piece(&self) -> Piece {
        let pose = Pose::new(self.at, rotation(self.turn));
        Piece { form: self.form, pose, size: self.size, colour: self.colour, glow: self.glow }
    }
}

pub(crate) fn rotation(degrees: Vec3) -> Quat {
    Quat::from_scaled_axis(degrees * 1.0_f32.to_radians())
}

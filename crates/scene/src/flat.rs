//! Drawables without thickness: marks and overlays on the floor, lines, and panels of text.

use glam::{Vec2, Vec3};
use sixfold_core::{Heading, Pose};

use crate::Colour;

/// What a [`Mark`] shows. Unturned, a figure points north.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Figure {
    /// A soft round darkening, under a thing that sits on the floor.
    Shadow,
    /// A soft darkening along a strip, at the foot of a wall.
    Skirt,
    /// A soft pool of light.
    Glow,
    /// A circle.
    Ring,
    /// A triangle with its tip in the south, brightest along its northern edge.
    Slice,
    /// A flat-top hexagon, as deep as the mark, that glows inward from its edge.
    Hexagon,
    /// Three arrowheads.
    Chevrons,
    /// A dashed outline of the whole rectangle.
    Frame,
}

/// A figure that lies flat on the floor.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mark {
    /// What it shows.
    pub figure: Figure,
    /// Its centre, at the floor's own height.
    pub centre: Vec3,
    /// Its whole width and depth.
    pub size: Vec2,
    /// The way it points.
    pub heading: Heading,
    /// Its colour and strength.
    pub colour: Colour,
}

impl Mark {
    /// Pointing north.
    pub fn new(figure: Figure, centre: Vec3, size: Vec2, colour: Colour) -> Self {
        Self { figure, centre, size, heading: Heading::NORTH, colour }
    }

    /// Pointing that way.
    pub fn facing(self, heading: Heading) -> Self {
        Self { heading, ..self }
    }
}

/// The fill of an [`Overlay`]. They can be told apart without their colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pattern {
    /// A thin wash with dots.
    Soft,
    /// A dense wash with rings round the origin.
    Hard,
    /// Diagonal stripes with nothing between them.
    Hatched,
    /// An even wash, such as light.
    Plain,
}

/// A patterned triangle on the floor, such as a piece of what a guard sees.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Overlay {
    /// Its corners in any order, at the floor's own height.
    pub corners: [Vec3; 3],
    /// The point on the floor that rings spread from.
    pub origin: Vec2,
    /// Its fill.
    pub pattern: Pattern,
    /// Its colour and strength.
    pub colour: Colour,
}

impl Overlay {
    /// That triangle, filled about that origin.
    pub fn new(corners: [Vec3; 3], origin: Vec2, pattern: Pattern, colour: Colour) -> Self {
        Self { corners, origin, pattern, colour }
    }
}

/// A straight stroke. Where it would be thinner than a pixel it grows fainter instead.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// Its ends.
    pub ends: [Vec3; 2],
    /// Its width in metres.
    pub width: f32,
    /// Its colour.
    pub colour: Colour,
    /// Whether it shows through whatever is in front of it.
    pub on_top: bool,
}

impl Line {
    /// One that nearer things hide.
    pub fn new(from: Vec3, to: Vec3, width: f32, colour: Colour) -> Self {
        Self { ends: [from, to], width, colour, on_top: false }
    }

    /// Showing through whatever is in front of it.
    pub fn on_top(self) -> Self {
        Self { on_top: true, ..self }
    }
}

/// A paragraph of a [`Panel`]. It is centred, and wraps at the panel's width.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Text {
    /// The words, which are never read as markup.
    pub words: String,
    /// The height of its letters in metres, from the tallest to the lowest.
    pub size: f32,
    /// Its colour.
    pub colour: Colour,
}

/// Text that stands in the world, on a plate that fits it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Panel {
    /// Its centre. It reads rightly to a viewer who is turned as it is.
    pub pose: Pose,
    /// Its paragraphs, from the top.
    pub texts: Vec<Text>,
    /// The width at which text wraps.
    pub width: f32,
    /// The colours of the plate and of its border, or `None` for bare text.
    pub plate: Option<[Colour; 2]>,
    /// The plate's width and height, where it shouldn't just fit the text.
    pub size: Option<Vec2>,
    /// Whether it shows through whatever is in front of it.
    pub on_top: bool,
}

impl Panel {
    /// Without text or plate, wrapping at one metre.
    pub fn new(pose: Pose) -> Self {
        Self { pose, texts: Vec::new(), width: 1.0, plate: None, size: None, on_top: false }
    }

    /// With one more paragraph.
    pub fn text(mut self, words: impl Into<String>, size: f32, colour: Colour) -> Self {
        self.texts.push(Text { words: words.into(), size, colour });
        self
    }

    /// Wrapping at that width.
    pub fn wrapped(self, width: f32) -> Self {
        Self { width, ..self }
    }

    /// With a plate of that width and height, whatever its text.
    pub fn sized(self, size: Vec2) -> Self {
        Self { size: Some(size), width: size.x, ..self }
    }

    /// On a plate.
    pub fn plated(self, fill: Colour, border: Colour) -> Self {
        Self { plate: Some([fill, border]), ..self }
    }

    /// Showing through whatever is in front of it.
    pub fn on_top(self) -> Self {
        Self { on_top: true, ..self }
    }
}

//! Lays a panel's text out as quads.

use glam::Vec2;
use sixfold_scene::Panel;

use crate::font::{CELL_EMS, Font};
use crate::records::{Place, QuadRecord};

/// From one baseline to the next, in ems.
const LEADING: f32 = 1.3;
/// How far the letters stand before their plate.
const RELIEF: f32 = 0.002;

/// Adds a panel's glyphs to a list, and returns the plate that fits them, if it has one.
pub(crate) fn typeset(
    panel: &Panel,
    place: Place,
    font: &mut Font,
    quads: &mut Vec<QuadRecord>,
) -> Option<QuadRecord> {
    let (right, up) = (panel.pose.right(), panel.pose.up());
    let quad = |kind, centre: Vec2, half: Vec2, colour, detail| QuadRecord {
        centre: panel.pose.position + right * centre.x + up * centre.y,
        right: right * half.x,
        up: up * half.y,
        colour,
        detail,
        kind_place: [kind, place as u32],
    };
    let first = quads.len();
    let (mut extent, mut margin) = (Vec2::ZERO, 0.0_f32);
    for text in &panel.texts {
        margin = margin.max(text.size * 0.6);
        let colour = text.colour.to_array();
        for mut rest in text.words.lines() {
            loop {
                let (line, width, next) =
                    fit(rest, panel.width / text.size, |letter| font.glyph(letter).advance);
                let mut pen = Vec2::new(-width / 2.0, -0.95);
                for glyph in line.chars().map(|letter| font.glyph(letter)) {
                    if let Some((middle, cell)) = glyph.ink {
                        let centre = (pen + middle) * text.size - Vec2::Y * extent.y;
                        let half = Vec2::splat(CELL_EMS * text.size / 2.0);
                        quads.push(quad(QuadRecord::GLYPH, centre, half, colour, cell));
                    }
                    pen.x += glyph.advance;
                }
                extent = Vec2::new(extent.x.max(width * text.size), extent.y + LEADING * text.size);
                rest = next;
                if rest.is_empty() {
                    break;
                }
            }
        }
    }
    let centring = up * extent.y / 2.0 - panel.pose.forward() * RELIEF;
    quads[first..].iter_mut().for_each(|glyph| glyph.centre += centring);
    let [fill, border] = panel.plate?.map(|colour| colour.to_array());
    let half = panel.size.unwrap_or(extent + Vec2::new(2.8, 1.6) * margin) / 2.0;
    Some(quad(QuadRecord::PLATE, Vec2::ZERO, half, fill, border))
}

/// The start of some words that fits a width, how wide it is, and the rest. A line ends at a
/// space if it has one, and always takes at least a letter.
fn fit(words: &str, limit: f32, mut advance: impl FnMut(char) -> f32) -> (&str, f32, &str) {
    let (mut width, mut last_space) = (0.0, None);
    for (at, letter) in words.char_indices() {
        if letter == ' ' {
            last_space = Some((at, width));
        }
        let wider = width + advance(letter);
        if wider > limit && at > 0 {
            let (end, width) = last_space.unwrap_or((at, width));
            return (&words[..end], width, words[end..].trim_start());
        }
        width = wider;
    }
    (words, width, "")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_breaks_at_a_space_else_within_the_word() {
        assert_eq!(fit("ring the bell", 10.0, |_| 1.0), ("ring the", 8.0, "bell"));
        assert_eq!(fit("Türschloß", 4.0, |_| 1.0), ("Türs", 4.0, "chloß"));
        assert_eq!(fit("ab", 0.0, |_| 1.0), ("a", 1.0, "b"));
    }
}

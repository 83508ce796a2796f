//! The music of the heists, written as tunes. All are in the notes of D major, as the other sounds are.

use super::Recipe;
use super::note::Instrument::{self, Bell, Glass, Pad, Wood};
use super::note::Note;
use super::recipes::looped;

/// One instrument's part: for how many of its steps each note rings, its gain, and its steps. Those
/// share the loop evenly. Each is a letter and an octave, with f and c sharp, or a dot for a rest.
pub(super) struct Line(Instrument, f32, f32, &'static str);

impl Line {
    pub(super) fn notes(&self, seconds: f32) -> impl Iterator<Item = Note> {
        let Self(instrument, rings, gain, text) = *self;
        let steps = || text.split_whitespace().filter(|it| *it != "|");
        let step = seconds / steps().count() as f32;
        let sounded = steps().enumerate().filter(|(_, name)| *name != ".");
        sounded.map(move |(index, name)| {
            Note(instrument, [index as f32 * step, rings * step], [pitch(name); 2], gain)
        })
    }
}

/// In hertz.
fn pitch(name: &str) -> f32 {
    let (letter, octave) = name.split_at(1);
    let above_c = "_cd_e_fg_a_b".find(letter).expect("a test plays every tune") as f32;
    let octave: f32 = octave.parse().expect("a test plays every tune");
    440.0 * libm::exp2f(octave - 4.0 + (above_c - 9.0) / 12.0)
}

const fn tune(name: &'static str, seconds: f32, lines: &'static [Line]) -> Recipe {
    Recipe { lines, ..looped(name, seconds, 8, 30.0, &[]) }
}

#[rustfmt::skip]
pub(super) const TUNES: &[Recipe] = &[
    // The thief's theme, over a bass that walks on its toes.
    tune("tiptoe", 19.2, &[
        Line(Wood, 0.9, 0.085, "b2 f3 b2 f3 | g2 d3 g2 d3 | e2 b2 e3 b2 | f2 c3 f3 a2 | b2 f3 b2 f3 | g2 d3 g2 b2 | e2 b2 f2 c3 | b2 f3 b2 ."),
        Line(Glass, 2.5, 0.03, "b4 . d5 . f5 . . e5 | d5 . b4 . . . . . | g4 . b4 . e5 . . d5 | c5 . . . . . . . | b4 . d5 . f5 . . a5 | g5 . f5 . d5 . . . | e5 . d5 . c5 . a4 . | b4 . . . . . . ."),
        Line(Pad, 1.4, 0.016, "f3 g3 f3 e3"),
    ]),
    // A waltz.
    tune("arbour", 19.2, &[
        Line(Wood, 1.2, 0.05, "g2 d4 b3 | d3 d4 a3 | e3 e4 b3 | a2 e4 c4 | g2 d4 b3 | b2 f4 d4 | a2 e4 c4 | d3 f4 a3"),
        Line(Glass, 3.0, 0.028, "b5 . . a5 g5 . | f5 . . . d5 . | g5 . . f5 e5 . | c5 . e5 . a5 . | b5 . . c6 d6 . | f5 . . . b5 . | a5 . g5 . e5 . | d5 . . . . ."),
        Line(Pad, 1.4, 0.018, "g3 a3 b3 a3"),
    ]),
    // Far bells over a drone.
    tune("nocturne", 24.0, &[
        Line(Pad, 1.8, 0.03, "e2 e2 g2 f2"),
        Line(Bell, 3.0, 0.04, "e4 . . b4 | . . g4 . | f4 . . c5 | . . . . | e4 . . b4 | . . d5 . | c5 . a4 . | f4 . . ."),
        Line(Glass, 1.5, 0.012, ". e6 . b5 . . f6 . . g6 . d6 . . c6 ."),
    ]),
    // A round: the second voice is the first, a bar late.
    tune("canon", 19.2, &[
        Line(Wood, 0.8, 0.08, "a2 a2 e3 a2 | a2 a2 g2 g2 | a2 a2 e3 a2 | d3 d3 e3 e2 | a2 a2 e3 a2 | a2 a2 g2 g2 | d3 d3 a2 d3 | e3 e2 a2 ."),
        Line(Bell, 2.0, 0.03, "a4 . e4 a4 | c5 . b4 . | e5 . c5 a4 | . . . . | a4 . e4 a4 | g4 . b4 . | a4 d5 e5 . | . . . ."),
        Line(Glass, 2.0, 0.018, ". . . . | a5 . e5 a5 | c6 . b5 . | e6 . c6 a5 | . . . . | a5 . e5 a5 | g5 . b5 . | a5 d6 e6 ."),
    ]),
    // A music box, whose second half is its first half backward.
    tune("sandglass", 19.2, &[
        Line(Glass, 3.0, 0.026, "f5 a5 c6 a5 f6 . e6 . | d6 a5 f5 a5 d6 . c6 . | b5 f5 d5 f5 b5 . a5 . | e5 a5 c6 e6 . . . . | . . . . e6 c6 a5 e5 | . a5 . b5 f5 d5 f5 b5 | . c6 . d6 a5 f5 a5 d6 | . e6 . f6 a5 c6 a5 f5"),
        Line(Pad, 1.5, 0.03, "f3 d3 b2 a2 a2 b2 d3 f3"),
        Line(Wood, 0.15, 0.025, "a5 e5 a5 e5 a5 e5 a5 e5 a5 e5 a5 e5 a5 e5 a5 e5"),
    ]),
    // The thief's theme as a slow march.
    tune("regent", 24.0, &[
        Line(Wood, 1.6, 0.09, "b1 . b2 b2 | g2 . g2 g2 | e2 . e2 e2 | f2 . f2 a2 | b1 . b2 b2 | g2 . g2 g2 | e2 . f2 f2 | b2 . f2 ."),
        Line(Bell, 4.0, 0.04, "b3 . d4 . f4 . . e4 | d4 . b3 . . . . . | g3 . b3 . e4 . . d4 | c4 . . . . . . . | b3 . d4 . f4 . . a4 | g4 . f4 . d4 . . . | e4 . d4 . c4 . a3 . | b3 . . . . . . ."),
        Line(Pad, 1.4, 0.026, "b2 e3 d3 f3"),
    ]),
    // The same theme in the major, with all the bells.
    tune("morning", 19.2, &[
        Line(Bell, 4.0, 0.08, "d5 . f5 . a5 . . g5 | f5 . d5 . . . . . | b4 . d5 . g5 . . f5 | e5 . . . . . . . | d5 . f5 . a5 . . d6 | b5 . a5 . f5 . . . | g5 . f5 . e5 . c5 . | d5 . . . . . . ."),
        Line(Wood, 1.2, 0.08, "d3 a3 d4 a3 | b2 f3 b3 f3 | g2 d3 g3 d3 | a2 e3 a3 e3 | d3 a3 d4 a3 | g2 d3 b3 d3 | a2 e3 a3 e3 | d3 a3 d4 ."),
        Line(Pad, 1.5, 0.04, "f4 d4 d4 c4 f4 g4 e4 f4"),
    ]),
];

#[cfg(test)]
mod tests {
    use super::*;
    use crate::synth::recipes::{A4, B2, D6, FS3};

    #[test]
    fn a_tune_is_in_tune_with_the_other_sounds() {
        for (name, hertz) in [("a4", A4), ("b2", B2), ("f3", FS3), ("d6", D6), ("c5", 554.37)] {
            assert!((pitch(name) - hertz).abs() < 0.02, "{name}");
        }
    }

    #[test]
    fn the_parts_of_a_tune_have_bars_of_one_length() {
        for (tune, line) in TUNES.iter().flat_map(|it| it.lines.iter().map(move |line| (it, line)))
        {
            let bars = Vec::from_iter(line.3.split('|').map(|bar| bar.split_whitespace().count()));
            assert!(bars.iter().all(|it| *it == bars[0]), "{}: {bars:?}", tune.name);
        }
    }
}

//! The sounds of a mix's layers: guards' footsteps and voices, and the music. They are no cues, so no
//! level's own sound can take the place of one by having its name.

use std::sync::OnceLock;

use sixfold_core::Name;

use super::Recipe;
use super::note::Instrument::{self, Bell, Breath, Glass, Hit, Pad, Throat, Wood};
use super::note::Note;
use super::recipes::{
    A2, A3, A4, B2, B3, B4, D2, D3, D4, D5, E3, E4, FS3, FS4, G2, G3, looped, once,
};
use crate::{Clip, Cue};

/// Vowels, by their first two formants in hertz.
const AH: Instrument = Throat(720.0, 1150.0);
const EH: Instrument = Throat(540.0, 1800.0);
const EE: Instrument = Throat(320.0, 2250.0);
const OH: Instrument = Throat(470.0, 820.0);
const MM: Instrument = Throat(260.0, 1000.0);

/// The semitone above B, which leans on it.
const C3: f32 = 130.81;
const C5: f32 = 523.25;

static CLIPS: [OnceLock<Clip>; LAYERS.len()] = [const { OnceLock::new() }; LAYERS.len()];

fn index(name: Name) -> Option<usize> {
    LAYERS.iter().position(|recipe| name == recipe.name)
}

fn clip_at(index: usize) -> &'static Clip {
    CLIPS[index].get_or_init(|| Clip::of_samples(LAYERS[index].render()))
}

pub(crate) fn cue(name: Name) -> Option<Cue> {
    index(name).map(|index| LAYERS[index].cue())
}

pub(crate) fn clip(name: Name) -> Option<&'static Clip> {
    index(name).map(clip_at)
}

/// Synthesises them all now, or the music of a chase would hold up the alert that begins it.
pub(crate) fn prepare() {
    (0..LAYERS.len()).for_each(|index| _ = clip_at(index));
}

/// The music is in bars of 1.6 s, so its three parts keep time with each other.
#[rustfmt::skip]
pub(super) const LAYERS: &[Recipe] = &[
    once("walk", 0.22, 6, 16.0, &[
        Note(Wood, [0.0, 0.18], [A2, D2], 0.38), Note(Hit, [0.0, 0.06], [1100.0; 2], 0.15),
        Note(Hit, [0.0, 0.03], [3400.0; 2], 0.08), Note(Breath, [0.04, 0.12], [1700.0, 1200.0], 0.02),
    ]),
    once("prowl", 0.3, 6, 16.0, &[
        Note(Wood, [0.0, 0.14], [G2, D2], 0.24), Note(Hit, [0.0, 0.04], [1400.0; 2], 0.08),
        Note(Breath, [0.0, 0.28], [2400.0, 3600.0], 0.08),
    ]),
    once("run", 0.22, 7, 24.0, &[
        Note(Wood, [0.0, 0.16], [D3, D2], 0.4), Note(Hit, [0.0, 0.08], [800.0; 2], 0.19),
        Note(Hit, [0.0, 0.04], [3000.0; 2], 0.1), Note(Bell, [0.03, 0.17], [3520.0; 2], 0.07),
    ]),
    looped("tune", 8.0, 5, 14.0, &[
        Note(MM, [0.0, 0.5], [D3; 2], 0.09), Note(MM, [0.45, 0.35], [E3; 2], 0.08),
        Note(MM, [0.75, 0.8], [FS3; 2], 0.09), Note(MM, [1.6, 0.45], [E3; 2], 0.08),
        Note(MM, [2.0, 0.9], [D3; 2], 0.09), Note(MM, [4.2, 0.5], [B2; 2], 0.08),
        Note(MM, [4.65, 0.4], [D3; 2], 0.08), Note(MM, [5.0, 1.0], [A2; 2], 0.09),
    ]),
    looped("wonder", 2.8, 8, 24.0, &[
        Note(Breath, [0.1, 0.12], [1200.0; 2], 0.03), Note(MM, [0.15, 0.45], [115.0, 200.0], 0.24),
        Note(EH, [1.6, 0.3], [130.0, 210.0], 0.2),
    ]),
    looped("call", 3.6, 8, 30.0, &[
        Note(Breath, [0.25, 0.12], [1600.0; 2], 0.04), Note(EH, [0.3, 0.2], [165.0, 175.0], 0.24),
        Note(OH, [0.5, 0.65], [205.0, 150.0], 0.28), Note(OH, [2.0, 0.22], [150.0, 160.0], 0.2),
        Note(EH, [2.25, 0.45], [170.0, 125.0], 0.2),
    ]),
    looped("shout", 1.8, 8, 40.0, &[
        Note(Breath, [0.05, 0.1], [1800.0; 2], 0.08), Note(AH, [0.1, 0.36], [270.0, 215.0], 0.36),
        Note(Hit, [0.44, 0.05], [3800.0; 2], 0.06), Note(Breath, [0.65, 0.2], [1300.0, 900.0], 0.07),
        Note(EH, [0.95, 0.22], [250.0, 280.0], 0.32), Note(EE, [1.1, 0.2], [280.0, 220.0], 0.2),
        Note(Breath, [1.45, 0.2], [1300.0, 900.0], 0.07),
    ]),
    looped("cry", 1.2, 8, 40.0, &[
        Note(Breath, [0.0, 0.1], [2000.0; 2], 0.06), Note(EH, [0.05, 0.5], [400.0, 470.0], 0.24),
        Note(AH, [0.6, 0.35], [450.0, 340.0], 0.24),
    ]),
    looped("groan", 3.0, 7, 20.0, &[
        Note(OH, [0.5, 1.1], [125.0, 80.0], 0.26), Note(MM, [1.9, 0.6], [100.0, 75.0], 0.18),
    ]),
    looped("mumble", 9.0, 5, 12.0, &[
        Note(MM, [5.7, 0.16], [105.0, 115.0], 0.1), Note(MM, [5.9, 0.16], [110.0, 100.0], 0.09),
        Note(MM, [6.1, 0.3], [100.0, 85.0], 0.08),
    ]),
    looped("suspicion", 3.2, 9, 30.0, &[
        Note(Pad, [0.0, 3.2], [B2; 2], 0.04), Note(Pad, [1.6, 3.2], [C3; 2], 0.03),
        Note(Pad, [0.4, 2.4], [B4; 2], 0.012), Note(Pad, [2.0, 2.4], [C5; 2], 0.012),
        Note(Wood, [0.0, 0.25], [D2, 55.0], 0.13), Note(Wood, [0.25, 0.25], [D2, 55.0], 0.08),
        Note(Wood, [1.6, 0.25], [D2, 55.0], 0.13), Note(Wood, [1.85, 0.25], [D2, 55.0], 0.08),
    ]),
    looped("chase", 3.2, 9, 30.0, &[
        Note(Wood, [0.0, 0.3], [110.0, 50.0], 0.2), Note(Wood, [0.6, 0.2], [110.0, 50.0], 0.13),
        Note(Wood, [0.8, 0.3], [110.0, 50.0], 0.18), Note(Wood, [1.6, 0.3], [110.0, 50.0], 0.2),
        Note(Wood, [2.2, 0.2], [110.0, 50.0], 0.13), Note(Wood, [2.4, 0.3], [110.0, 50.0], 0.18),
        Note(Hit, [0.4, 0.12], [1900.0; 2], 0.05), Note(Hit, [1.2, 0.12], [1900.0; 2], 0.05),
        Note(Hit, [2.0, 0.12], [1900.0; 2], 0.05), Note(Hit, [2.8, 0.12], [1900.0; 2], 0.05),
        Note(Hit, [3.0, 0.08], [1900.0; 2], 0.035), Note(Hit, [3.1, 0.08], [1900.0; 2], 0.035),
        Note(Wood, [0.0, 0.25], [B3; 2], 0.09), Note(Wood, [0.2, 0.2], [B3; 2], 0.06),
        Note(Wood, [0.4, 0.2], [FS4; 2], 0.07), Note(Wood, [0.6, 0.25], [B3; 2], 0.08),
        Note(Wood, [0.8, 0.2], [D4; 2], 0.07), Note(Wood, [1.0, 0.2], [B3; 2], 0.06),
        Note(Wood, [1.2, 0.25], [E4; 2], 0.08), Note(Wood, [1.4, 0.2], [D4; 2], 0.06),
        Note(Wood, [1.6, 0.25], [G3; 2], 0.09), Note(Wood, [1.8, 0.2], [G3; 2], 0.06),
        Note(Wood, [2.0, 0.2], [D4; 2], 0.07), Note(Wood, [2.2, 0.25], [G3; 2], 0.08),
        Note(Wood, [2.4, 0.2], [A3; 2], 0.07), Note(Wood, [2.6, 0.2], [E4; 2], 0.06),
        Note(Wood, [2.8, 0.25], [FS4; 2], 0.08), Note(Wood, [3.0, 0.2], [A4; 2], 0.06),
        Note(Pad, [0.0, 1.9], [B2; 2], 0.05), Note(Pad, [1.5, 1.0], [G2; 2], 0.05),
        Note(Pad, [2.3, 1.0], [A2; 2], 0.05),
    ]),
    looped("escape", 3.2, 9, 30.0, &[
        Note(Glass, [0.0, 0.9], [D4; 2], 0.05), Note(Glass, [0.4, 0.9], [FS4; 2], 0.045),
        Note(Glass, [0.8, 0.9], [A4; 2], 0.045), Note(Glass, [1.2, 1.2], [D5; 2], 0.05),
        Note(Glass, [2.0, 0.9], [B4; 2], 0.04), Note(Glass, [2.4, 1.2], [A4; 2], 0.04),
        Note(Pad, [0.0, 2.4], [D3; 2], 0.035), Note(Pad, [1.6, 2.4], [G3; 2], 0.03),
        Note(Hit, [0.8, 0.05], [4200.0; 2], 0.014), Note(Hit, [2.4, 0.05], [4200.0; 2], 0.014),
    ]),
];

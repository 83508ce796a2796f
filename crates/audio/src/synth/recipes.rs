//! The built-in sounds. Their pitches are from one scale, D major, so whatever plays at once agrees.
//! Only warnings of guards and alarms, and the arrest, step outside it.

use super::Recipe;
use super::note::Instrument::{Bell, Breath, Glass, Hit, Pad, Wood};
use super::note::Note;

pub(super) const D2: f32 = 73.42;
pub(super) const G2: f32 = 98.0;
pub(super) const A2: f32 = 110.0;
pub(super) const B2: f32 = 123.47;
pub(super) const D3: f32 = 146.83;
pub(super) const E3: f32 = 164.81;
pub(super) const FS3: f32 = 185.0;
pub(super) const G3: f32 = 196.0;
pub(super) const A3: f32 = 220.0;
pub(super) const B3: f32 = 246.94;
pub(super) const D4: f32 = 293.66;
pub(super) const E4: f32 = 329.63;
pub(super) const FS4: f32 = 369.99;
pub(super) const A4: f32 = 440.0;
pub(super) const B4: f32 = 493.88;
pub(super) const D5: f32 = 587.33;
pub(super) const E5: f32 = 659.26;
pub(super) const FS5: f32 = 739.99;
pub(super) const A5: f32 = 880.0;
pub(super) const B5: f32 = 987.77;
pub(super) const D6: f32 = 1174.66;

/// A name, a length in seconds, a priority, a reach in metres, and the notes.
pub(super) const fn once(
    name: &'static str,
    seconds: f32,
    priority: u8,
    reach: f32,
    notes: &'static [Note],
) -> Recipe {
    Recipe { name, seconds, priority, reach, looped: false, notes, lines: &[] }
}

pub(super) const fn looped(
    name: &'static str,
    seconds: f32,
    priority: u8,
    reach: f32,
    notes: &'static [Note],
) -> Recipe {
    Recipe { looped: true, ..once(name, seconds, priority, reach, notes) }
}

/// An echo's loop, of so many seconds and on that pitch. A function couldn't keep its notes.
#[rustfmt::skip]
macro_rules! hum {
    ($name:literal, $seconds:literal, $pitch:ident) => {
        looped($name, $seconds, 4, 12.0, &[
            Note(Pad, [0.0, $seconds], [$pitch; 2], 0.05), Note(Glass, [0.0, 0.5], [$pitch; 2], 0.05),
            Note(Glass, [0.25, 0.5], [$pitch; 2], 0.02),
        ])
    };
}

#[rustfmt::skip]
pub(super) const RECIPES: &[Recipe] = &[
    once("portal_open", 1.5, 6, 30.0, &[
        Note(Breath, [0.0, 0.35], [300.0, 1800.0], 0.1), Note(Pad, [0.0, 1.5], [D3; 2], 0.16),
        Note(Glass, [0.0, 1.35], [D4; 2], 0.14), Note(Glass, [0.05, 1.35], [A4; 2], 0.14),
        Note(Glass, [0.1, 1.35], [D5; 2], 0.14), Note(Glass, [0.15, 1.35], [FS5; 2], 0.14),
    ]),
    once("portal_close", 0.5, 4, 30.0, &[
        Note(Breath, [0.0, 0.25], [1400.0, 250.0], 0.08), Note(Glass, [0.0, 0.42], [A4; 2], 0.13),
        Note(Glass, [0.06, 0.42], [D4; 2], 0.13),
    ]),
    once("portal_refused", 0.45, 6, 30.0, &[
        Note(Wood, [0.0, 0.3], [B2; 2], 0.3), Note(Wood, [0.11, 0.3], [A2; 2], 0.3),
        Note(Hit, [0.0, 0.2], [500.0; 2], 0.07),
    ]),
    once("cross", 0.9, 6, 30.0, &[
        Note(Breath, [0.0, 0.4], [900.0, 200.0], 0.1), Note(Glass, [0.0, 0.9], [A3; 2], 0.16),
        Note(Glass, [0.03, 0.8], [E5; 2], 0.06),
    ]),
    once("zone_entered", 3.0, 5, 30.0, &[
        Note(Pad, [0.0, 3.0], [D3; 2], 0.1), Note(Glass, [0.2, 2.2], [A4; 2], 0.08),
        Note(Glass, [0.42, 2.2], [B4; 2], 0.08), Note(Glass, [0.64, 2.2], [D5; 2], 0.08),
        Note(Glass, [0.86, 2.2], [FS5; 2], 0.08),
    ]),
    once("gate_open", 1.2, 7, 60.0, &[
        Note(Breath, [0.0, 0.9], [90.0, 200.0], 0.16), Note(Glass, [0.1, 0.8], [D4; 2], 0.16),
        Note(Glass, [0.35, 0.8], [A4; 2], 0.16),
    ]),
    once("gate_shut", 1.0, 7, 60.0, &[
        Note(Breath, [0.0, 0.5], [200.0, 90.0], 0.16), Note(Wood, [0.4, 0.6], [D2; 2], 0.4),
        Note(Hit, [0.4, 0.25], [300.0; 2], 0.1),
    ]),
    once("cast", 0.6, 5, 30.0, &[
        Note(Breath, [0.0, 0.3], [1200.0, 3500.0], 0.07), Note(Glass, [0.0, 0.6], [A4, A5], 0.16),
    ]),
    once("fizzle", 0.35, 5, 30.0, &[
        Note(Hit, [0.0, 0.3], [2500.0, 600.0], 0.08), Note(Wood, [0.0, 0.3], [A3, D3], 0.14),
    ]),
    once("hurt", 0.5, 8, 30.0, &[
        Note(Wood, [0.0, 0.5], [130.0, 60.0], 0.45), Note(Hit, [0.0, 0.2], [400.0; 2], 0.1),
    ]),
    once("caught", 2.2, 9, 30.0, &[
        Note(Bell, [0.0, 2.2], [D3; 2], 0.3), Note(Bell, [0.25, 1.9], [138.6; 2], 0.22),
    ]),
    once("finish", 4.5, 9, 30.0, &[
        Note(Pad, [0.0, 4.5], [D3; 2], 0.14), Note(Pad, [0.3, 4.2], [A3; 2], 0.1),
        Note(Glass, [0.0, 3.2], [D4; 2], 0.1), Note(Glass, [0.16, 3.2], [FS4; 2], 0.1),
        Note(Glass, [0.32, 3.2], [A4; 2], 0.1), Note(Glass, [0.48, 3.2], [D5; 2], 0.1),
        Note(Glass, [0.64, 3.2], [FS5; 2], 0.1), Note(Glass, [0.8, 3.2], [A5; 2], 0.1),
        Note(Glass, [0.96, 3.2], [D6; 2], 0.1),
    ]),
    once("alert", 0.9, 9, 60.0, &[
        Note(Glass, [0.0, 0.65], [A4; 2], 0.24), Note(Glass, [0.09, 0.65], [622.25; 2], 0.24),
        Note(Glass, [0.18, 0.65], [A5; 2], 0.24),
    ]),
    once("search", 0.8, 8, 50.0, &[
        Note(Glass, [0.0, 0.35], [E4; 2], 0.2), Note(Glass, [0.2, 0.6], [FS4, B4], 0.18),
    ]),
    once("stand_down", 0.8, 6, 40.0, &[
        Note(Glass, [0.0, 0.6], [A4; 2], 0.12), Note(Glass, [0.2, 0.6], [E4; 2], 0.12),
    ]),
    // Its lantern hisses, because only high notes tell ahead from behind, or whether a wall is between.
    looped("guard_hum", 2.0, 6, 14.0, &[
        Note(Breath, [0.0, 2.0], [2200.0; 2], 0.02), Note(Breath, [1.0, 2.0], [2600.0; 2], 0.02),
        Note(Pad, [0.0, 2.0], [A2; 2], 0.16), Note(Pad, [1.0, 2.0], [A2; 2], 0.16),
        Note(Wood, [0.0, 0.3], [E3; 2], 0.12), Note(Wood, [1.0, 0.3], [D3; 2], 0.12),
    ]),
    once("suspicious", 0.5, 8, 50.0, &[
        Note(Wood, [0.0, 0.15], [B3; 2], 0.2), Note(Glass, [0.08, 0.42], [B3, E4], 0.18),
    ]),
    looped("doubt", 0.6, 8, 40.0, &[
        Note(Wood, [0.0, 0.16], [E4; 2], 0.2),
    ]),
    looped("distrust", 0.3, 8, 40.0, &[
        Note(Wood, [0.0, 0.14], [A4; 2], 0.22),
    ]),
    looped("certainty", 0.15, 8, 40.0, &[
        Note(Wood, [0.0, 0.11], [622.25; 2], 0.24),
    ]),
    once("stun", 1.0, 8, 40.0, &[
        Note(Wood, [0.0, 0.3], [180.0, 70.0], 0.36), Note(Hit, [0.0, 0.08], [600.0; 2], 0.08),
        Note(Glass, [0.12, 0.85], [A5, D4], 0.11),
    ]),
    looped("snore", 3.0, 6, 24.0, &[
        Note(Breath, [0.0, 1.3], [110.0, 170.0], 0.12), Note(Pad, [0.0, 1.3], [D2, G2], 0.14),
        Note(Breath, [1.5, 1.2], [1500.0, 700.0], 0.035), Note(Pad, [1.6, 0.9], [A5, E5], 0.025),
    ]),
    once("power_down", 1.0, 7, 50.0, &[
        Note(Hit, [0.0, 0.05], [1800.0; 2], 0.08), Note(Glass, [0.0, 1.0], [D5, D2], 0.22),
    ]),
    once("power_up", 0.9, 7, 50.0, &[
        Note(Pad, [0.0, 0.7], [D3, D5], 0.16), Note(Glass, [0.55, 0.35], [D5; 2], 0.16),
    ]),
    looped("camera_whir", 2.0, 5, 10.0, &[
        Note(Pad, [0.0, 2.0], [E4; 2], 0.04), Note(Pad, [1.0, 2.0], [E4; 2], 0.04),
        Note(Hit, [0.5, 0.03], [3200.0; 2], 0.03), Note(Hit, [1.5, 0.03], [2600.0; 2], 0.03),
    ]),
    once("camera_alert", 0.6, 9, 60.0, &[
        Note(Hit, [0.0, 0.04], [3500.0; 2], 0.1), Note(Glass, [0.05, 0.2], [1244.5; 2], 0.22),
        Note(Glass, [0.2, 0.4], [1760.0; 2], 0.22),
    ]),
    looped("camera_beep", 0.4, 8, 40.0, &[
        Note(Pad, [0.0, 0.16], [1244.5; 2], 0.12),
    ]),
    looped("siren", 1.6, 9, 30.0, &[
        Note(Pad, [0.0, 1.1], [A4, 622.25], 0.11), Note(Pad, [0.8, 1.1], [622.25, A4], 0.11),
    ]),
    once("all_clear", 1.6, 8, 30.0, &[
        Note(Bell, [0.0, 1.1], [A4; 2], 0.16), Note(Bell, [0.35, 1.25], [D4; 2], 0.18),
    ]),
    once("step", 0.2, 4, 12.0, &[
        Note(Wood, [0.0, 0.2], [A2, D2], 0.2), Note(Hit, [0.0, 0.05], [1100.0; 2], 0.04),
    ]),
    once("burst", 0.7, 6, 50.0, &[
        Note(Hit, [0.0, 0.12], [2800.0, 900.0], 0.14), Note(Glass, [0.0, 0.6], [D6; 2], 0.14),
        Note(Glass, [0.04, 0.6], [A5; 2], 0.12),
    ]),
    once("timber", 1.2, 6, 60.0, &[
        Note(Wood, [0.0, 0.8], [G2, 55.0], 0.4), Note(Hit, [0.0, 0.3], [350.0; 2], 0.1),
        Note(Breath, [0.0, 1.1], [3000.0, 1500.0], 0.06),
    ]),
    once("creak", 0.5, 3, 15.0, &[
        Note(Wood, [0.0, 0.2], [E3, FS3], 0.12), Note(Wood, [0.16, 0.3], [FS3, D3], 0.12),
    ]),
    once("thud", 0.35, 5, 40.0, &[
        Note(Wood, [0.0, 0.35], [150.0, 90.0], 0.36), Note(Hit, [0.0, 0.1], [700.0; 2], 0.08),
    ]),
    once("bell", 3.5, 7, 80.0, &[
        Note(Bell, [0.0, 3.5], [D5; 2], 0.45),
    ]),
    once("lever", 0.4, 5, 30.0, &[
        Note(Hit, [0.0, 0.06], [1800.0; 2], 0.1), Note(Wood, [0.0, 0.12], [A3; 2], 0.2),
        Note(Wood, [0.16, 0.24], [D3; 2], 0.34), Note(Hit, [0.16, 0.08], [900.0; 2], 0.1),
    ]),
    once("plate", 0.55, 5, 30.0, &[
        Note(Breath, [0.0, 0.32], [320.0, 140.0], 0.12), Note(Wood, [0.26, 0.29], [G2, D2], 0.34),
        Note(Hit, [0.26, 0.1], [450.0; 2], 0.08),
    ]),
    once("snuff", 0.5, 5, 20.0, &[
        Note(Hit, [0.0, 0.18], [900.0, 350.0], 0.1), Note(Breath, [0.05, 0.45], [3200.0, 1600.0], 0.035),
    ]),
    once("kindle", 0.8, 5, 20.0, &[
        Note(Hit, [0.0, 0.08], [3600.0; 2], 0.09), Note(Breath, [0.05, 0.55], [250.0, 800.0], 0.1),
        Note(Glass, [0.25, 0.55], [A4; 2], 0.07),
    ]),
    once("coin", 0.5, 5, 40.0, &[
        Note(Bell, [0.0, 0.25], [2.0 * D6; 2], 0.17), Note(Bell, [0.08, 0.42], [4.0 * FS5; 2], 0.14),
        Note(Hit, [0.0, 0.03], [5000.0; 2], 0.06),
    ]),
    once("jewel", 1.6, 6, 30.0, &[
        Note(Glass, [0.0, 1.2], [FS5; 2], 0.1), Note(Glass, [0.07, 1.2], [A5; 2], 0.1),
        Note(Glass, [0.14, 1.2], [D6; 2], 0.1), Note(Glass, [0.21, 1.35], [2.0 * FS5; 2], 0.08),
        Note(Pad, [0.0, 1.6], [D4; 2], 0.08),
    ]),
    once("checkpoint", 1.5, 7, 30.0, &[
        Note(Glass, [0.0, 1.0], [D4; 2], 0.14), Note(Glass, [0.16, 1.0], [A4; 2], 0.13),
        Note(Bell, [0.32, 1.15], [D5; 2], 0.14), Note(Pad, [0.0, 1.5], [D3; 2], 0.08),
    ]),
    once("rustle", 1.0, 3, 30.0, &[
        Note(Breath, [0.0, 0.45], [2600.0, 3400.0], 0.06), Note(Breath, [0.3, 0.7], [3400.0, 2200.0], 0.06),
    ]),
    once("chop", 0.4, 5, 40.0, &[
        Note(Wood, [0.0, 0.35], [G3; 2], 0.34), Note(Hit, [0.0, 0.08], [1400.0; 2], 0.14),
    ]),
    once("eat", 0.7, 3, 20.0, &[
        Note(Hit, [0.0, 0.07], [1500.0; 2], 0.08), Note(Hit, [0.14, 0.07], [1200.0; 2], 0.07),
        Note(Glass, [0.25, 0.35], [A4; 2], 0.08), Note(Glass, [0.35, 0.35], [D5; 2], 0.08),
    ]),
    once("kick", 0.25, 4, 30.0, &[
        Note(Wood, [0.0, 0.25], [220.0, 110.0], 0.36),
    ]),
    once("pick_up", 0.25, 4, 20.0, &[
        Note(Wood, [0.0, 0.22], [D4, A4], 0.18),
    ]),
    once("throw", 0.35, 4, 20.0, &[
        Note(Breath, [0.0, 0.35], [500.0, 1500.0], 0.1),
    ]),
    once("chirp", 0.25, 1, 14.0, &[
        Note(Glass, [0.0, 0.1], [A5, D6], 0.08), Note(Glass, [0.11, 0.13], [B5, 1480.0], 0.07),
    ]),
    once("rail_mount", 0.6, 6, 30.0, &[
        Note(Hit, [0.0, 0.12], [3000.0; 2], 0.08), Note(Glass, [0.0, 0.5], [D4; 2], 0.13),
        Note(Glass, [0.05, 0.5], [A4; 2], 0.13), Note(Glass, [0.1, 0.5], [E5; 2], 0.13),
    ]),
    looped("rail_grind", 1.0, 6, 30.0, &[
        Note(Breath, [0.0, 1.0], [2400.0; 2], 0.03), Note(Breath, [0.5, 1.0], [2400.0; 2], 0.03),
        Note(Pad, [0.0, 1.0], [A3; 2], 0.08), Note(Pad, [0.5, 1.0], [A3; 2], 0.08),
    ]),
    once("rail_leave", 0.5, 6, 30.0, &[
        Note(Breath, [0.0, 0.45], [700.0, 2200.0], 0.08), Note(Glass, [0.0, 0.5], [A4, E5], 0.1),
    ]),
    once("land", 0.4, 6, 30.0, &[
        Note(Wood, [0.0, 0.4], [A2, D2], 0.36), Note(Glass, [0.0, 0.35], [D4; 2], 0.08),
    ]),
    once("fall", 1.2, 8, 30.0, &[
        Note(Breath, [0.0, 1.2], [1500.0, 150.0], 0.14), Note(Pad, [0.0, 1.2], [A3, A2], 0.14),
    ]),
    once("hint", 1.2, 5, 40.0, &[
        Note(Glass, [0.0, 0.9], [FS5; 2], 0.07), Note(Glass, [0.11, 0.9], [A5; 2], 0.07),
        Note(Glass, [0.22, 0.9], [B5; 2], 0.07),
    ]),
    once("hint_done", 1.0, 5, 40.0, &[
        Note(Glass, [0.0, 0.85], [A5; 2], 0.08), Note(Glass, [0.1, 0.85], [D6; 2], 0.08),
    ]),
    looped("rewind", 1.0, 9, 30.0, &[
        Note(Pad, [0.0, 0.6], [D3, A3], 0.1), Note(Pad, [0.5, 0.6], [D3, A3], 0.1),
        Note(Breath, [0.0, 1.0], [500.0, 1500.0], 0.03), Note(Breath, [0.5, 1.0], [500.0, 1500.0], 0.03),
    ]),
    once("echo_marked", 0.9, 9, 30.0, &[
        Note(Bell, [0.0, 0.5], [A5; 2], 0.13), Note(Bell, [0.2, 0.5], [A5; 2], 0.065),
        Note(Bell, [0.4, 0.5], [A5; 2], 0.03),
    ]),
    once("echo_born", 1.5, 7, 40.0, &[
        Note(Breath, [0.0, 0.5], [2400.0, 400.0], 0.05), Note(Glass, [0.2, 0.7], [D5; 2], 0.13),
        Note(Glass, [0.45, 0.7], [D5; 2], 0.07), Note(Glass, [0.7, 0.7], [D5; 2], 0.035),
    ]),
    once("echo_portal", 0.9, 4, 24.0, &[
        Note(Pad, [0.0, 0.6], [D4; 2], 0.08), Note(Pad, [0.25, 0.6], [A4; 2], 0.04),
    ]),
    once("echo_cross", 0.9, 4, 24.0, &[
        Note(Breath, [0.0, 0.4], [200.0, 900.0], 0.05), Note(Glass, [0.0, 0.5], [A3; 2], 0.11),
        Note(Glass, [0.25, 0.5], [A3; 2], 0.05),
    ]),
    once("echo_stands", 1.0, 4, 30.0, &[
        Note(Glass, [0.0, 0.6], [A4; 2], 0.09), Note(Wood, [0.18, 0.8], [D3; 2], 0.14),
    ]),
    once("echo_stumble", 0.8, 7, 50.0, &[
        Note(Wood, [0.0, 0.25], [FS4, D4], 0.24), Note(Wood, [0.22, 0.25], [FS4, D4], 0.13),
        Note(Wood, [0.44, 0.3], [FS4, B3], 0.07),
    ]),
    once("echo_caught", 1.5, 8, 60.0, &[
        Note(Hit, [0.0, 0.2], [4200.0, 1200.0], 0.1), Note(Bell, [0.0, 1.0], [D4; 2], 0.2),
        Note(Bell, [0.25, 1.2], [277.2; 2], 0.12),
    ]),
    once("echo_gone", 1.0, 5, 30.0, &[
        Note(Breath, [0.0, 1.0], [400.0, 2400.0], 0.04), Note(Glass, [0.0, 0.9], [D5, A4], 0.09),
    ]),
    hum!("echo_1", 1.0, D4),
    hum!("echo_2", 1.1, A4),
    hum!("echo_3", 1.2, FS4),
    hum!("echo_4", 0.9, D5),
    hum!("echo_5", 1.3, B3),
    hum!("echo_6", 0.8, E5),
    hum!("echo_7", 1.4, E4),
    hum!("echo_8", 1.5, B4),
    once("click", 0.15, 9, 30.0, &[
        Note(Wood, [0.0, 0.14], [A5; 2], 0.14),
    ]),
    once("notice", 0.7, 9, 30.0, &[
        Note(Glass, [0.0, 0.6], [D5; 2], 0.09), Note(Glass, [0.09, 0.6], [A5; 2], 0.09),
    ]),
    looped("dusk", 12.0, 8, 30.0, &[
        Note(Pad, [0.0, 12.0], [D2; 2], 0.035), Note(Pad, [6.0, 12.0], [D2; 2], 0.035),
        Note(Pad, [1.0, 9.0], [A3; 2], 0.02), Note(Pad, [7.0, 9.0], [FS3; 2], 0.02),
        Note(Breath, [0.0, 8.0], [260.0, 390.0], 0.018), Note(Breath, [5.0, 9.0], [364.0, 208.0], 0.015),
        Note(Glass, [3.5, 3.0], [A5; 2], 0.016), Note(Glass, [9.2, 3.0], [FS5; 2], 0.012),
    ]),
    looped("grove", 12.0, 8, 30.0, &[
        Note(Pad, [0.0, 12.0], [G2; 2], 0.035), Note(Pad, [6.0, 12.0], [G2; 2], 0.035),
        Note(Pad, [1.0, 9.0], [D4; 2], 0.02), Note(Pad, [7.0, 9.0], [B3; 2], 0.02),
        Note(Breath, [0.0, 8.0], [420.0, 630.0], 0.018), Note(Breath, [5.0, 9.0], [588.0, 336.0], 0.015),
        Note(Glass, [3.5, 3.0], [B5; 2], 0.016), Note(Glass, [9.2, 3.0], [D6; 2], 0.012),
    ]),
    looped("vigil", 12.0, 8, 30.0, &[
        Note(Pad, [0.0, 12.0], [B2; 2], 0.035), Note(Pad, [6.0, 12.0], [B2; 2], 0.035),
        Note(Pad, [1.0, 9.0], [FS3; 2], 0.02), Note(Pad, [7.0, 9.0], [D3; 2], 0.02),
        Note(Breath, [0.0, 8.0], [170.0, 255.0], 0.018), Note(Breath, [5.0, 9.0], [237.99999999999997, 136.0], 0.015),
        Note(Glass, [3.5, 3.0], [FS4; 2], 0.016), Note(Glass, [9.2, 3.0], [B4; 2], 0.012),
    ]),
    looped("heights", 12.0, 8, 30.0, &[
        Note(Pad, [0.0, 12.0], [A2; 2], 0.035), Note(Pad, [6.0, 12.0], [A2; 2], 0.035),
        Note(Pad, [1.0, 9.0], [E4; 2], 0.02), Note(Pad, [7.0, 9.0], [B3; 2], 0.02),
        Note(Breath, [0.0, 8.0], [600.0, 900.0], 0.018), Note(Breath, [5.0, 9.0], [840.0, 480.0], 0.015),
        Note(Glass, [3.5, 3.0], [E5; 2], 0.016), Note(Glass, [9.2, 3.0], [B5; 2], 0.012),
    ]),
    looped("stars", 12.0, 8, 30.0, &[
        Note(Pad, [0.0, 12.0], [D3; 2], 0.035), Note(Pad, [6.0, 12.0], [D3; 2], 0.035),
        Note(Pad, [1.0, 9.0], [A4; 2], 0.02), Note(Pad, [7.0, 9.0], [E4; 2], 0.02),
        Note(Breath, [0.0, 8.0], [330.0, 495.0], 0.018), Note(Breath, [5.0, 9.0], [461.99999999999994, 264.0], 0.015),
        Note(Glass, [3.5, 3.0], [D6; 2], 0.016), Note(Glass, [9.2, 3.0], [A5; 2], 0.012),
    ]),
    looped("pursuit", 3.2, 8, 30.0, &[
        Note(Wood, [0.0, 0.3], [B2; 2], 0.15), Note(Wood, [0.2, 0.2], [B2; 2], 0.08),
        Note(Wood, [0.4, 0.2], [B2; 2], 0.08), Note(Wood, [0.6, 0.3], [D3; 2], 0.13),
        Note(Wood, [0.8, 0.2], [B2; 2], 0.08), Note(Wood, [1.0, 0.2], [B2; 2], 0.08),
        Note(Wood, [1.2, 0.3], [E3; 2], 0.13), Note(Wood, [1.4, 0.2], [D3; 2], 0.09),
        Note(Wood, [1.6, 0.3], [G2; 2], 0.15), Note(Wood, [1.8, 0.2], [G2; 2], 0.08),
        Note(Wood, [2.0, 0.2], [G2; 2], 0.08), Note(Wood, [2.2, 0.3], [B2; 2], 0.13),
        Note(Wood, [2.4, 0.2], [A2; 2], 0.08), Note(Wood, [2.6, 0.2], [A2; 2], 0.08),
        Note(Wood, [2.8, 0.3], [FS3; 2], 0.13), Note(Wood, [3.0, 0.2], [E3; 2], 0.09),
        Note(Hit, [0.4, 0.08], [2200.0; 2], 0.035), Note(Hit, [1.2, 0.08], [2200.0; 2], 0.035),
        Note(Hit, [2.0, 0.08], [2200.0; 2], 0.035), Note(Hit, [2.8, 0.08], [2200.0; 2], 0.035),
        Note(Pad, [0.0, 2.0], [FS4; 2], 0.03), Note(Pad, [1.6, 2.0], [B3; 2], 0.035),
    ]),
];

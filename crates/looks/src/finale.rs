//! Fireworks all round a player who has finished.

use sixfold_core::{Heading, Span, Vec3, lift};
use sixfold_scene::{Emission, Emitter, Layer};

use crate::palette::{GOLD, HEALTH, MANA, SPIRIT};

/// A new one goes off this often, and each lasts for as long as this many do.
const BEAT: Span = Span::from_millis(350);
const ALOFT: u64 = 9;

/// In room coordinates, that long after the finish.
pub(crate) fn add(layer: &mut Layer, since: Span) {
    let latest = since.nanos() / BEAT.nanos();
    for number in latest.saturating_sub(ALOFT - 1)..=latest {
        let age = since - Span::from_nanos(number * BEAT.nanos());
        let progress = age.fraction_of(Span::from_nanos(ALOFT * BEAT.nanos()));
        // Turning by the golden angle spreads any few of them evenly round the sky.
        let way = Heading::new((number % 720) as f32 * 137.5).unit();
        let centre =
            lift(way * (9.0 + (number % 3) as f32 * 2.5), 4.5 + (number % 5) as f32 - progress);
        let burst = Emission::Burst { centre, reach: Vec3::splat(2.6), progress };
        let colour = [GOLD, SPIRIT, MANA, HEALTH][number as usize % 4];
        layer.emitters.push(Emitter::new(burst, 900, colour).sized(0.035).seeded(number as u32));
    }
}

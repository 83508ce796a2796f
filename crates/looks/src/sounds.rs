//! A visible sign for each sound that matters.

use sixfold_audio::{Audio, Cue};
use sixfold_core::{Span, Vec2, Vec3, Vec3Swizzles, lift};
use sixfold_scene::{Emission, Emitter, Figure, Layer, Mark};
use sixfold_sim::{Frame, Vantage};

use crate::palette::PAPER;

const SHOWN_FOR: Span = Span::from_millis(1100);
/// A sound this close to the head comes from something that the player did, and can see.
const OWN: f32 = 1.8;

/// Ripples where a sound began, and arrows at the player's feet that point there.
pub(crate) fn add(layer: &mut Layer, frame: &Frame, vantage: &Vantage<'_>) {
    for sound in &frame.world.state::<Audio>().sounds {
        let Some((_, at)) = sound.at.filter(|(zone, _)| *zone == vantage.zone.name()) else {
            continue;
        };
        let matters = |cue: &Cue| cue.priority >= Cue::MATTERS && vantage.within(at, cue.reach);
        let progress = (frame.world.time() - sound.started).fraction_of(SHOWN_FOR);
        let heard = frame.level.cues().cues.get(&sound.cue).is_some_and(matters);
        let own = vantage.within(at, OWN) || sound.cue.as_str().starts_with("portal");
        if !heard || own || progress >= 1.0 {
            continue;
        }
        let (centre, reach) = (at + Vec3::Y * 0.1, Vec3::new(1.1, 0.06, 1.1));
        let ripple = Emission::Burst { centre, reach, progress };
        layer.emitters.push(Emitter::new(ripple, 320, PAPER).sized(0.012).seeded(sound.number));
        let toward = sixfold_core::Heading::of((at - vantage.room).xz()).unwrap_or_default();
        let place = vantage.room + lift(toward.unit() * (0.6 + 0.15 * progress), 0.0);
        let arrows =
            Mark::new(Figure::Chevrons, place, Vec2::splat(0.2), PAPER.faded(1.0 - progress));
        layer.marks.push(arrows.facing(toward));
    }
}

//! Words in the world: the panel of choices, notices, and the wheel of intents.

use sixfold_core::{GameTime, Intent, Pose, Span, Vec2, Vec3};
use sixfold_input::Wheel;
use sixfold_scene::{Colour, Layer, Panel};

use super::motion::ease;
use super::palette::{GOLD, NIGHT, PAPER, SPIRIT};
use crate::Notice;

const SLATE: Colour = Colour::hex(0x26_2a_48);
const NOTICE_FADE: Span = Span::from_millis(200);

/// A panel at a point of another's face. Walls don't hide it, or a choice could be out of sight.
fn on(face: Pose, at: Vec2) -> Panel {
    Panel::new(face * Pose::at(at.extend(0.0))).on_top()
}

pub(super) fn panel(layer: &mut Layer, panel: &crate::Panel, accent: Colour) {
    let (face, [low, high]) = (panel.pose, panel.bounds());
    let width = high.x - low.x - 0.04;
    layer.panels.extend([
        on(face, low.midpoint(high)).plated(NIGHT.faded(0.94), accent).sized(high - low),
        on(face, Vec2::ZERO).text(&panel.title, 0.08, accent.mix(PAPER, 0.15)).wrapped(width),
        on(face, Vec2::Y * crate::Panel::NOTE_Y).text(&panel.note, 0.031, PAPER).wrapped(width),
    ]);
    for (index, button) in panel.buttons.iter().enumerate() {
        let hovered = panel.hovered() == Some(index);
        let (fill, border, ink) =
            if hovered { (PAPER, accent, NIGHT) } else { (SLATE, SLATE.scaled(2.5), PAPER) };
        let words = match &button.value {
            Some(value) => format!("{}: {value}", button.label),
            None => button.label.clone(),
        };
        let plate =
            on(face, panel.button_centre(index)).plated(fill, border).sized(crate::Panel::BUTTON);
        layer.panels.push(plate.text(words, 0.043, ink));
    }
    let dot = |at| on(face, at).plated(accent, NIGHT).sized(Vec2::splat(0.016));
    layer.panels.extend(panel.cursor.map(dot));
}

/// It stands a little above where the player looked when it came, clear of any panel.
pub(super) fn notice(layer: &mut Layer, notice: &Notice, now: GameTime) {
    let strength = ease((notice.until - now).fraction_of(NOTICE_FADE));
    let head = notice.seen_from;
    let toward =
        Pose::looking(head.position, head.heading(), (head.pitch() + 14.0).clamp(-35.0, 35.0));
    let sign = on(toward * Pose::at(Vec3::NEG_Z * 1.4), Vec2::ZERO).wrapped(1.1);
    let sign = sign.plated(NIGHT.faded(0.9 * strength), SPIRIT);
    layer.panels.push(sign.text(&notice.text, 0.045, PAPER.faded(strength)));
}

pub(super) fn wheel(layer: &mut Layer, wheel: &Wheel) {
    layer.panels.push(on(wheel.pose, Vec2::ZERO).plated(SPIRIT, NIGHT).sized(Vec2::splat(0.012)));
    for (intent, way) in Wheel::PETALS {
        let words = match intent {
            Intent::Jump => "Jump",
            Intent::Cast => "Cast",
            Intent::Rewind => "Rewind",
            _ => "Pause",
        };
        let size = Vec2::new(0.085, 0.04);
        let (fill, ink) =
            if wheel.chosen == Some(intent) { (PAPER, NIGHT) } else { (NIGHT.faded(0.9), PAPER) };
        let petal = on(wheel.pose, way * (Wheel::HUB + size / 2.0)).plated(fill, GOLD).sized(size);
        layer.panels.push(petal.text(words, 0.019, ink));
    }
}

//! Words in the world: the panel of choices, notices, and the wheel of intents.

use sixfold_core::{GameTime, Heading, Intent, Pose, Span, Vec2, Vec3, Vec3Swizzles};
use sixfold_input::Wheel;
use sixfold_scene::{Colour, Layer, Line, Panel};
use sixfold_sim::{Notice, Panel as Choices};
use sixfold_smart_objects::Focus;

use crate::motion::ease;
use crate::palette::{GOLD, NIGHT, PAPER, SPIRIT};

const SLATE: Colour = Colour::hex(0x262a48);
const NOTICE_FADE: Span = Span::from_millis(200);
/// About as many as fit across a notice.
const LETTERS_A_LINE: usize = 40;

/// A panel at a point of another's face. Walls don't hide it, or a choice could be out of sight.
fn on(face: Pose, at: Vec2) -> Panel {
    Panel::new(face * Pose::at(at.extend(0.0))).on_top()
}

/// The pose of a sign at a point, square to a line of sight that is given as a unit vector.
pub(crate) fn seen_along(sight: Vec3, at: Vec3) -> Pose {
    let heading = Heading::of(sight.xz()).unwrap_or_default();
    Pose::looking(at, heading, libm::asinf(sight.y).to_degrees())
}

pub(crate) fn panel(layer: &mut Layer, panel: &Choices, accent: Colour) {
    let (face, [low, high]) = (panel.pose, panel.bounds());
    let width = high.x - low.x - 0.04;
    layer.panels.extend([
        on(face, low.midpoint(high)).plated(NIGHT.faded(0.94), accent).sized(high - low),
        on(face, Vec2::ZERO).text(&panel.title, 0.08, accent.mix(PAPER, 0.15)).wrapped(width),
        on(face, Vec2::Y * Choices::NOTE_Y).text(&panel.note, 0.027, PAPER).wrapped(width),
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
            on(face, panel.button_centre(index)).plated(fill, border).sized(Choices::BUTTON);
        layer.panels.push(plate.text(words, 0.043, ink));
    }
    let dot = |at| on(face, at).plated(accent, NIGHT).sized(Vec2::splat(0.016));
    layer.panels.extend(panel.cursor.map(dot));
}

/// It stands a little above where the player looked when it came, and always above a panel.
pub(crate) fn notice(layer: &mut Layer, notice: &Notice, now: GameTime, has_panel: bool) {
    let strength = ease((notice.until - now).fraction_of(NOTICE_FADE));
    let head = notice.seen_from;
    // In degrees: a panel's top, and half of the notice's own height.
    let lines = notice.text.chars().count().div_ceil(LETTERS_A_LINE) as f32;
    let lowest = if has_panel { 6.0 + 1.2 * lines } else { -35.0 };
    let pitch = (head.pitch() + 14.0).clamp(f32::min(lowest, 35.0), 35.0);
    let toward = Pose::looking(head.position, head.heading(), pitch);
    let sign = on(toward * Pose::at(Vec3::NEG_Z * 1.4), Vec2::ZERO).wrapped(1.1);
    let sign = sign.plated(NIGHT.faded(0.9 * strength), SPIRIT);
    layer.panels.push(sign.text(&notice.text, 0.045, PAPER.faded(strength)));
}

/// Names the action in focus, over its place. `at` is that place in the room.
pub(crate) fn focus(layer: &mut Layer, focus: &Focus, at: Vec3, head: Vec3, key: Option<&str>) {
    // It rises toward the eyes, and keeps far enough from them to be read.
    let over = at.with_y((at.y + 0.45).max(head.y - 0.55).min(head.y + 0.2));
    let (toward, range) = (over - head).normalize_and_length();
    let (place, scale) = (head + toward * range.max(0.7), range.clamp(0.7, 2.0));
    let face = seen_along(toward, place);
    let words = focus.action.to_string().replace('_', " ");
    let mut letters = words.chars();
    let mut action =
        String::from_iter(letters.next().into_iter().flat_map(char::to_uppercase).chain(letters));
    action.extend(key.map(|key| format!("  [{key}]")));
    let what = focus.kind.unwrap_or(focus.object);
    let sign = on(face, Vec2::ZERO).wrapped(0.5 * scale).plated(NIGHT.faded(0.88), GOLD);
    let sign = sign.text(action, 0.042 * scale, GOLD);
    layer.panels.push(sign.text(what.to_string(), 0.027 * scale, PAPER));
    layer.lines.push(Line::new(at, place, 0.003, GOLD.faded(0.6)));
    if let Some(progress) = focus.progress {
        let along = |share: f32| face.transform(Vec3::new(0.2 * share - 0.1, -0.085, 0.0) * scale);
        layer.lines.push(Line::new(along(0.0), along(1.0), 0.014 * scale, SLATE).on_top());
        layer.lines.push(Line::new(along(0.0), along(progress), 0.01 * scale, GOLD).on_top());
    }
}

pub(crate) fn wheel(layer: &mut Layer, wheel: &Wheel) {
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

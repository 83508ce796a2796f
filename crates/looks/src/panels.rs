//! Words in the world: the panel of choices, notices, and the wheel of intents.

use sixfold_core::{
    Bulk, GameTime, Heading, Intent, Name, Pose, Side, Solids, Span, Vec2, Vec3, Vec3Swizzles,
};
use sixfold_input::Wheel;
use sixfold_scene::{Colour, Layer, Line, Panel};
use sixfold_sim::{Notice, Panel as Choices};
use sixfold_smart_objects::Focus;

use crate::marks;
use crate::motion::ease;
use crate::palette::{GOLD, NIGHT, PAPER, SPIRIT};

pub(crate) const SLATE: Colour = Colour::hex(0x262a48);
const NOTICE_FADE: Span = Span::from_millis(200);
/// Words keep this far from a wall's line, which clears its posts,
const CLEARANCE: f32 = 0.09;
/// but come no nearer to the eyes than this.
const NEAREST: f32 = 0.25;
/// The size of a panel's note.
const NOTE: f32 = 0.036;
/// From one row of a panel's table to the next,
const ROW: f32 = 0.058;
/// and from one column's middle to the next.
const COLUMN: f32 = 0.22;
/// A notice's lower edge is this many degrees above the gaze, which clears the hat of a near guard.
const OVERHEAD: f32 = 16.0;

/// About how many lines words of a size take, across a width.
fn lines(words: &str, size: f32, width: f32) -> f32 {
    (words.chars().count() as f32 * size * 0.54 / width).ceil().max(1.0)
}

/// How far a table, a long note and marks lift a panel's top. The buttons keep their places.
pub(crate) fn rise(panel: &Choices) -> f32 {
    title_rise(panel) + if panel.marks.is_empty() { 0.0 } else { marks::BAND }
}

fn title_rise(panel: &Choices) -> f32 {
    let table = if panel.rows.is_empty() { 0.0 } else { (panel.rows.len() as f32 + 0.3) * ROW };
    note_rise(panel) + table
}

fn note_rise(panel: &Choices) -> f32 {
    let [low, high] = panel.bounds();
    (lines(&panel.note, NOTE, high.x - low.x - 0.04) - 1.0) * NOTE * 1.3
}

/// A panel at a point of another's face. Walls don't hide it, or a choice could be out of sight.
pub(crate) fn on(face: Pose, at: Vec2) -> Panel {
    Panel::new(face * Pose::at(at.extend(0.0))).on_top()
}

/// The pose of a sign at a point, square to a line of sight that is given as a unit vector.
pub(crate) fn seen_along(sight: Vec3, at: Vec3) -> Pose {
    let heading = Heading::of(sight.xz()).unwrap_or_default();
    Pose::looking(at, heading, libm::asinf(sight.y).to_degrees())
}

/// Draws words, and brings them as much nearer to the head as it takes to be clear of every solid,
/// and as much smaller. They look the same to one eye, and two eyes don't find them inside a wall.
/// `room` is where the room lies among the solids.
pub(crate) fn in_the_open(
    layer: &mut Layer,
    head: Vec3,
    solids: Solids<'_>,
    room: Vec3,
    draw: impl FnOnce(&mut Layer),
) {
    let first = layer.panels.len();
    draw(layer);
    let panels = &mut layer.panels[first..];
    let Some(plate) = panels.first() else { return };
    let half = plate.size.unwrap_or(Vec2::new(plate.width, plate.width / 4.0)) / 2.0;
    let points =
        [-1.0, -0.5, 0.0, 0.5, 1.0].into_iter().flat_map(|x| [-1.0, 1.0].map(|y| Vec2::new(x, y)));
    let shares = points.filter_map(|point| {
        let to = plate.pose.transform((point * half).extend(0.0));
        let mut bulk = Bulk::default();
        bulk.width = CLEARANCE;
        // A head that is nearer to a wall than that is stopped only by its line.
        [bulk, Bulk::default()]
            .map(|it| solids.sweep(head + room, to + room, it))
            .into_iter()
            .flatten()
            .reduce(f32::min)
    });
    let Some(share) = shares.reduce(f32::min) else { return };
    let share = (share * 0.95).max(NEAREST / plate.pose.position.distance(head)).min(1.0);
    for panel in panels {
        panel.pose.position = head.lerp(panel.pose.position, share);
        (panel.width, panel.size) = (panel.width * share, panel.size.map(|size| size * share));
        panel.texts.iter_mut().for_each(|text| text.size *= share);
    }
}

pub(crate) fn panel(layer: &mut Layer, panel: &Choices, accent: Colour) {
    let (face, [low, high]) = (panel.pose, panel.bounds());
    let (width, rise) = (high.x - low.x - 0.04, Vec2::Y * title_rise(panel));
    let high = high + rise;
    layer.panels.extend([
        on(face, low.midpoint(high)).plated(NIGHT.faded(0.94), accent).sized(high - low),
        on(face, rise).text(&panel.title, 0.08, accent.mix(PAPER, 0.15)).wrapped(width),
        on(face, Vec2::Y * (Choices::NOTE_Y + note_rise(panel) / 2.0))
            .text(&panel.note, NOTE, PAPER)
            .wrapped(width),
    ]);
    marks::badges(layer, on(face, Vec2::Y * high.y).pose, &panel.marks);
    for (index, row) in panel.rows.iter().enumerate() {
        let y = rise.y + Choices::NOTE_Y - index as f32 * ROW;
        if row.stressed {
            let band = on(face, Vec2::Y * y).plated(SLATE, accent);
            layer.panels.push(band.sized(Vec2::new(Choices::BUTTON.x, ROW * 0.92)));
        }
        let (size, ink) = match (index, row.stressed) {
            (0, _) => (0.03, PAPER.faded(0.7)),
            (_, stressed) => (NOTE, if stressed { accent } else { PAPER }),
        };
        let cells =
            [-COLUMN, 0.0, COLUMN].into_iter().zip(&row.cells).filter(|it| !it.1.is_empty());
        layer
            .panels
            .extend(cells.map(|(x, words)| on(face, Vec2::new(x, y)).text(words, size, ink)));
    }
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
        let end = panel.button_centre(index) + Vec2::X * Choices::BUTTON.x / 2.0;
        marks::pips(layer, on(face, end).pose, &button.marks);
    }
    let dot = |at| on(face, at).plated(accent, NIGHT).sized(Vec2::splat(0.016));
    layer.panels.extend(panel.cursor.map(dot));
}

/// It stands above where the player looked when it came, and always above a panel.
pub(crate) fn notice(layer: &mut Layer, notice: &Notice, now: GameTime, panel: Option<&Choices>) {
    let strength = ease((notice.until - now).fraction_of(NOTICE_FADE));
    let head = notice.seen_from;
    // In degrees: a panel's top, and half of the notice's own height.
    let top = panel.map_or(-50.0, |it| 5.0 + libm::atanf(rise(it) / 1.3).to_degrees());
    let half = 1.0 + 1.2 * lines(&notice.text, 0.045, 1.1);
    let pitch = (head.pitch() + OVERHEAD).max(top).min(55.0) + half;
    let toward = Pose::looking(head.position, head.heading(), pitch);
    let sign = on(toward * Pose::at(Vec3::NEG_Z * 1.4), Vec2::ZERO).wrapped(1.1);
    let sign = sign.plated(NIGHT.faded(0.9 * strength), SPIRIT);
    layer.panels.push(sign.text(&notice.text, 0.045, PAPER.faded(strength)));
}

/// What a press of `interact` would do.
#[derive(Clone, Copy)]
pub(crate) struct Prompt {
    pub(crate) action: Name,
    /// What it would be done to.
    pub(crate) what: Name,
    pub(crate) progress: Option<f32>,
}

impl From<&Focus> for Prompt {
    fn from(focus: &Focus) -> Self {
        Self {
            action: focus.action,
            what: focus.kind.unwrap_or(focus.object),
            progress: focus.progress,
        }
    }
}

/// Names the action in focus, on one side of its place. `at` is that place in the room.
pub(crate) fn focus(
    layer: &mut Layer,
    focus: Prompt,
    at: Vec3,
    head: Vec3,
    side: Side,
    key: Option<&str>,
) {
    // It rises toward the eyes, and keeps far enough from them to be read.
    let over = at.with_y((at.y + 0.45).max(head.y - 0.55).min(head.y + 0.2));
    let (toward, range) = (over - head).normalize_and_length();
    let scale = range.clamp(0.7, 2.0);
    // It clears a thing that is half a metre wide, but keeps within 30 degrees of it.
    let aside = ((0.25 + 0.14 * scale) / range).min(0.58) * side.sign();
    let place =
        head + (toward + toward.cross(Vec3::Y).normalize_or_zero() * aside) * range.max(0.7);
    let face = seen_along(toward, place);
    let words = focus.action.to_string().replace('_', " ");
    let mut letters = words.chars();
    let mut action =
        String::from_iter(letters.next().into_iter().flat_map(char::to_uppercase).chain(letters));
    action.extend(key.map(|key| format!("  [{key}]")));
    let sign = on(face, Vec2::ZERO).wrapped(0.5 * scale).plated(NIGHT.faded(0.88), GOLD);
    let sign = sign.text(action, 0.042 * scale, GOLD);
    layer.panels.push(sign.text(focus.what.to_string(), 0.027 * scale, PAPER));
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

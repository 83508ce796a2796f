//! What the viewer of a replay is shown of it: where they are in it, and its controls.

use sixfold_core::{Pose, Vec2, Vec3};
use sixfold_scene::Scene;

use crate::palette::{GOLD, NIGHT, PAPER};
use crate::panels::{SLATE, on};

/// Sizes and places are in metres, with y up from the middle of the title.
const WIDTH: f32 = 1.6;
const TOP: f32 = 0.07;
const BAR: Vec2 = Vec2::new(1.5, 0.016);
const BAR_Y: f32 = -0.062;
/// The gaze is on the bar within this far of its middle line.
const BAR_REACH: f32 = 0.04;
const NOTE_Y: f32 = -0.14;
const NOTE_BOTTOM: f32 = -0.2;
const BUTTON: Vec2 = Vec2::new(0.29, 0.11);
const GAP: f32 = 0.014;
const COLUMNS: usize = 5;

/// A title, a bar and a note, over rows of five buttons if it has any.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Dashboard {
    /// The middle of the title, in the real room. Its +z faces the viewer.
    pub pose: Pose,
    /// The heading.
    pub title: String,
    /// How much of the bar is filled, from 0 to 1. Without this there is no bar.
    pub progress: Option<f32>,
    /// Up to two lines under the bar.
    pub note: String,
    /// Each one's label, and smaller words under that.
    pub buttons: Vec<[&'static str; 2]>,
    /// Where the gaze meets it, in its own x and y.
    cursor: Option<Vec2>,
}

impl Dashboard {
    /// Puts the cursor where a head in the real room looks, if that is on it and it has buttons.
    pub fn follow_gaze(&mut self, head: Pose) {
        let eye = self.pose.inverse() * head;
        let (from, along, [low, high]) = (eye.position, eye.forward(), self.bounds());
        let met = (from.z > 0.0 && along.z < 0.0 && !self.buttons.is_empty())
            .then(|| Vec3::truncate(from - along * from.z / along.z));
        self.cursor = met.filter(|point| point.cmpge(low).all() && point.cmple(high).all());
    }

    /// Whether the gaze is on it.
    pub fn is_looked_at(&self) -> bool {
        self.cursor.is_some()
    }

    /// The index of the button that the gaze is on.
    pub fn hovered(&self) -> Option<usize> {
        let (cursor, reach) = (self.cursor?, (BUTTON + GAP) / 2.0);
        (0..self.buttons.len()).find(|index| (cursor - centre(*index)).abs().cmple(reach).all())
    }

    /// How far along the bar the gaze is, from 0 to 1, if it is on that.
    pub fn hovered_progress(&self) -> Option<f32> {
        let cursor = self.progress.and(self.cursor).filter(|it| (it.y - BAR_Y).abs() <= BAR_REACH);
        cursor.map(|it| (it.x / BAR.x + 0.5).clamp(0.0, 1.0))
    }

    /// Draws it over all that a scene has, where the scene's rig puts the real room.
    pub fn add_to(&self, scene: &mut Scene) {
        let (face, [low, high]) = (scene.rig * self.pose, self.bounds());
        let panels = &mut scene.room.panels;
        panels.extend([
            on(face, low.midpoint(high)).plated(NIGHT.faded(0.9), GOLD).sized(high - low),
            on(face, Vec2::ZERO).text(&self.title, 0.046, GOLD.mix(PAPER, 0.15)).wrapped(BAR.x),
            on(face, Vec2::Y * NOTE_Y).text(&self.note, 0.035, PAPER).wrapped(BAR.x),
        ]);
        if let Some(progress) = self.progress {
            for (share, colour) in [(1.0, SLATE.scaled(3.0)), (progress, GOLD)] {
                let size = Vec2::new((BAR.x * share).max(BAR.y), BAR.y);
                let middle = Vec2::new((size.x - BAR.x) / 2.0, BAR_Y);
                panels.push(on(face, middle).plated(colour, colour).sized(size));
            }
        }
        for (index, [label, detail]) in self.buttons.iter().enumerate() {
            let (fill, border, ink) = match self.hovered() == Some(index) {
                true => (PAPER, GOLD, NIGHT),
                false => (SLATE, SLATE.scaled(2.5), PAPER),
            };
            let plate = on(face, centre(index)).plated(fill, border).sized(BUTTON);
            let plate = plate.text(*label, 0.038, ink);
            panels.push(if detail.is_empty() {
                plate
            } else {
                plate.text(*detail, 0.03, ink.faded(0.75))
            });
        }
        let dot = |at| on(face, at).plated(PAPER, NIGHT).sized(Vec2::splat(0.022));
        panels.extend(self.cursor.map(dot));
    }

    /// Its lower left and upper right corners.
    fn bounds(&self) -> [Vec2; 2] {
        let last = self.buttons.len().checked_sub(1);
        let bottom = last.map_or(NOTE_BOTTOM, |last| centre(last).y - BUTTON.y / 2.0 - 0.04);
        [Vec2::new(-WIDTH / 2.0, bottom), Vec2::new(WIDTH / 2.0, TOP)]
    }
}

/// The middle of a button.
fn centre(index: usize) -> Vec2 {
    let (column, row, pitch) = ((index % COLUMNS) as f32, (index / COLUMNS) as f32, BUTTON + GAP);
    Vec2::new((column - (COLUMNS - 1) as f32 / 2.0) * pitch.x, NOTE_BOTTOM - (row + 0.5) * pitch.y)
}

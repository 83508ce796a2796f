//! A level's marks: as badges over a panel, and as pips on the button that leads to the level.
//! An earned badge is filled and any other hollow, and an earned pip is large and any other small.

use sixfold_core::{Pose, Vec2};
use sixfold_scene::{Layer, Panel};
use sixfold_sim::Mark;

use crate::palette::{GOLD, NIGHT, PAPER};

const BADGE: Vec2 = Vec2::new(0.24, 0.085);
const PIP: f32 = 0.026;
const GAP: f32 = 0.012;
/// The height that badges add to a panel.
pub(crate) const BAND: f32 = BADGE.y + GAP;

/// In a row whose middle stands on `foot`, which is the panel's upper edge.
pub(crate) fn badges(layer: &mut Layer, foot: Pose, marks: &[Mark]) {
    let first = -(marks.len() as f32 - 1.0) / 2.0;
    for (index, mark) in marks.iter().enumerate() {
        let at = Vec2::new((first + index as f32) * (BADGE.x + GAP), GAP + BADGE.y / 2.0);
        let ink = if mark.earned { NIGHT } else { PAPER.faded(0.6) };
        layer.panels.push(plate(foot, at, mark).sized(BADGE).wrapped(BADGE.x - GAP).text(
            &mark.words,
            0.03,
            ink,
        ));
    }
}

/// In a row that ends at `end`, which is the button's right edge.
pub(crate) fn pips(layer: &mut Layer, end: Pose, marks: &[Mark]) {
    for (from_end, mark) in marks.iter().rev().enumerate() {
        let at = Vec2::NEG_X * (from_end as f32 + 1.0) * (PIP + GAP / 2.0);
        layer.panels.push(plate(end, at, mark).sized(Vec2::splat(if mark.earned {
            PIP
        } else {
            PIP * 0.4
        })));
    }
}

fn plate(origin: Pose, at: Vec2, mark: &Mark) -> Panel {
    let [fill, border] = if mark.earned { [GOLD, NIGHT] } else { [NIGHT, PAPER.faded(0.6)] };
    Panel::new(origin * Pose::at(at.extend(0.0))).on_top().plated(fill, border)
}

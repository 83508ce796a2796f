//! Who presses what.

use std::collections::BTreeSet;

use sixfold_core::{Condition, Grid, Name, Vec3, Vec3Swizzles};
use sixfold_physics::{Fate, Physics};
use sixfold_zones::Zone;

use super::{figure, walkers};
use crate::wiring::Board;
use crate::wiring::bodies::Someone;

/// What is further above or below an object than this, in metres, doesn't press it.
const LEVEL: f32 = 0.25;
/// A loose object that is slower than this, in metres a second, is at rest.
const RESTING: f32 = 0.1;

/// The objects that may be pressed.
pub(super) struct Plates {
    plates: Vec<Plate>,
    grid: Grid,
    player: Name,
}

#[derive(Clone, Copy)]
struct Plate {
    object: Name,
    foot: Vec3,
    /// The height of its top if it is solid, and else of its foot.
    top: f32,
    /// How far that top reaches.
    reach: f32,
}

impl Plates {
    pub(super) fn new(wanted: &BTreeSet<Condition>, board: &Board<'_>, zone: Name) -> Self {
        let plates = Vec::from_iter(wanted.iter().filter_map(|wanted| {
            let Condition::Pressed { object, .. } = *wanted else { return None };
            let it = figure(board, zone, object)?;
            let half = it.kind.body.map_or(0.0, |body| body.size().y / 2.0);
            let foot = it.thing.position - Vec3::Y * half;
            let parts = it.kind.shape.iter().filter(|_| it.kind.solid);
            let height =
                parts.clone().map(|part| part.at.y + part.size.y / 2.0).fold(0.0, f32::max);
            let corners = parts.map(|part| part.at.xz().length() + part.size.xz().length() / 2.0);
            let reach = corners.filter(|_| height > LEVEL).fold(Condition::PRESSING, f32::max);
            Some(Plate { object, foot, top: foot.y + height, reach })
        }));
        let grid =
            Grid::new(plates.iter().map(|it| [it.foot.xz() - it.reach, it.foot.xz() + it.reach]));
        Self { plates, grid, player: Condition::PLAYER.into() }
    }

    pub(super) fn sense(
        &self,
        board: &Board<'_>,
        zone: &Zone,
        bodies: &[Someone<'_>],
        all: &mut Vec<Condition>,
    ) {
        if self.plates.is_empty() {
            return;
        }
        let mut press = |by: Name, feet: Vec3, is_an_object: bool| {
            for plate in self.grid.touching(feet.xz(), feet.xz()).map(|it| self.plates[it]) {
                let Plate { object, foot, top, reach } = plate;
                let heights = [Some(foot.y), Some(top), zone.floor().height_at(foot.xz())];
                let level = heights.into_iter().flatten().any(|y| (y - feet.y).abs() <= LEVEL);
                let itself = is_an_object && by == object;
                let reach = if (top - feet.y).abs() <= LEVEL { reach } else { Condition::PRESSING };
                if level && foot.xz().distance(feet.xz()) <= reach && !itself {
                    all.extend([None, Some(by)].map(|by| Condition::Pressed { object, by }));
                }
            }
        };
        let (zone, physics) = (zone.name(), board.state::<Physics>());
        for body in bodies.iter().filter(|it| it.state.is_standing()) {
            press(self.player, body.feet(), false);
        }
        walkers(board, zone).for_each(|(name, feet)| press(name, feet, false));
        for body in physics.bodies(zone).filter(|it| it.velocity.length() < RESTING) {
            let (name, underside) =
                (body.ball.name, body.pose.position - Vec3::Y * body.extent(Vec3::Y));
            if body.ball.fate != Fate::Bursts && !physics.is_carried(zone, name) {
                press(name, underside, true);
            }
        }
    }
}

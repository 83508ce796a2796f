//! Lays rooms out on a coarse hex lattice, where three neighbours make a loop.

use sixfold_core::Hex;

use super::{Brief, Plot, Room, shape};
use crate::dice::Dice;

/// The cells between the centres of neighbouring rooms, which leaves one between their rims.
pub(super) const SPACING: u32 = 2 * shape::RADIUS + 2;
/// Floors differ by multiples of this, which is more than a guard can climb.
pub(super) const STOREY: f32 = 0.6;

impl Plot {
    /// Returns for each room but the first the one from which it is first reached.
    pub(super) fn lay_rooms(&mut self, brief: &Brief, dice: &mut Dice) -> Option<Vec<usize>> {
        let skew = *dice.one_of(&[0, 1, 2, 4, 5]);
        let first = (SPACING as i32 - skew, skew);
        let turns = std::iter::successors(Some(first), |&(q, r)| Some((-r, q + r)));
        let strides = Vec::from_iter(turns.take(6));
        let wards = brief.wards.iter().enumerate();
        let wards = wards.flat_map(|(ward, (rooms, _))| std::iter::repeat_n(ward, *rooms));
        let mut parents = Vec::new();
        for (ward, shape) in wards.zip(shape::deck(dice)) {
            let mut centre = Hex::ORIGIN;
            if let Some(latest) = self.rooms.last().map(|it| it.ward) {
                let hosts = self.rooms.iter().enumerate().filter(|(_, it)| it.ward == latest);
                let plots = hosts.flat_map(|(host, Room { centre, .. })| {
                    strides.iter().map(move |(q, r)| (host, Hex::new(centre.q + q, centre.r + r)))
                });
                let free = plots.filter(|(_, at)| self.rooms.iter().all(|it| it.centre != *at));
                // The third room always closes a loop, so that every wing which can has one.
                let loops = self.rooms.len() == 2 || dice.chance(50);
                let neighbours = |at: Hex| {
                    self.rooms.iter().filter(|it| it.centre.distance(at) == SPACING).count() as u32
                };
                let (host, at) = dice.best(free, |it| u32::from(loops) * neighbours(it.1))?;
                parents.push(host);
                centre = at;
            }
            let (cells, height) = (shape::floor(centre, shape, dice), dice.count(0..=1));
            self.ground.heights.extend(cells.iter().map(|it| (*it, height as f32 * STOREY)));
            self.rooms.push(Room { cells, centre, ward, landings: Vec::new(), site: centre });
        }
        Some(parents)
    }
}

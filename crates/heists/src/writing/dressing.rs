//! What is there for the eye, and the words at the start.

use serde_json::json;

use super::sheet::Sheet;
use crate::dice::Dice;
use crate::ground::Corner;

/// A room has about one prop to so many platforms.
const SPARSENESS: usize = 2;

impl Sheet {
    /// The signs on the platform where the player begins.
    pub(crate) fn brief(&mut self, title: &str, aim: &str) -> Option<()> {
        let start = *self.plot.approach.last()?;
        let ahead = self.onward(start)?.opposite().heading();
        self.sign(start, ahead.turned(-30.0), aim)?;
        self.sign(start, ahead.turned(30.0), title)
    }

    /// Stands props in the outer corners of rooms, clear of every portal. They aren't solid, so they
    /// change nothing that has been forecast.
    pub(crate) fn furnish(&mut self, props: &[String], dice: &mut Dice) -> Option<()> {
        for room in 0..self.plot.rooms.len() {
            let (cells, site) = (self.plot.rooms[room].cells.clone(), self.plot.rooms[room].site);
            let kinds = [dice.one_of(props), dice.one_of(props)];
            let mut wanted = cells.len() / SPARSENESS;
            for cell in dice.shuffled(cells).into_iter().filter(|it| *it != site) {
                let is_outer = |corner: &Corner| {
                    corner.edges().iter().all(|edge| self.plot.ground.way(*edge).is_none())
                };
                let is_bare = Corner::all(cell).iter().all(|it| self.is_free(*it));
                let corner = dice.pick(Corner::all(cell).into_iter().filter(is_outer));
                if let Some(corner) = corner.filter(|_| is_bare && wanted > 0) {
                    let kind = self.kind(kinds[wanted % 2], None)?;
                    self.stand(corner, 0.0, json!({ "kind": kind }));
                    wanted -= 1;
                }
            }
        }
        Some(())
    }
}

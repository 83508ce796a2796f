//! A handle that a hand holds and moves.

use super::components::{Objects, Occasion};
use crate::state::Holder;
use crate::{Claim, Grasp, Output, Reach};

/// A hand that closes this near to a handle, in metres, takes hold of it.
const GRASP: f32 = 0.14;
/// The share of its way at which a handle counts as moved,
const MOVED: f32 = 0.15;
/// and the share at which it clicks over.
const CLICK: f32 = 0.7;

impl Objects<'_, '_> {
    /// Moves the handle that a body holds, or takes hold of one if it `asks`. `None` if its hand is on
    /// no handle.
    pub(super) fn drag(&mut self, holder: Holder, reach: Reach, asks: bool) -> Option<()> {
        let (entity, index, claim) = self.held_by(holder).filter(|held| held.2.using.is_none())?;
        let object = self.read(entity)?;
        let drag = object.blueprint.kind.actions.get(index)?.drag?;
        let stroke = object.blueprint.offset(drag.stroke());
        let Some(Grasp { from, moved, .. }) = claim.grasp else {
            let handle = object.place.0 + object.blueprint.offset(drag.handle);
            (asks && reach.grips && reach.hand.distance(handle) <= GRASP).then_some(())?;
            let grasped =
                Output::Grasped { zone: self.turn.facts.zone, object: object.identity.name };
            self.turn.outputs.push(grasped.about(holder.body));
            let grasp = Some(Grasp { from: reach.hand, share: 0.0, moved: false });
            self.write(entity, index, Some(Claim { grasp, ..claim }));
            return Some(());
        };
        let share = ((reach.hand - from).dot(stroke) / stroke.length_squared()).max(0.0);
        let moved = moved || share >= MOVED;
        let held = (reach.grips && share < CLICK).then_some(Grasp { from, share, moved });
        self.write(entity, index, Some(Claim { grasp: held, ..claim }));
        if share >= CLICK {
            self.begin(holder, reach.heading, Occasion::Drag);
        } else if !(reach.grips || moved) {
            self.begin(holder, reach.heading, Occasion::Now);
        }
        Some(())
    }
}

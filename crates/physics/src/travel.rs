//! A body's passage into another zone.

use sixfold_core::{Hole, Name, Vec3};

use crate::messages::Beyond;
use crate::state::Journey;
use crate::{Body, Output, State};

/// A body on its way out of a zone.
pub(crate) struct Departure {
    /// As it will be on the other side.
    pub(crate) body: Body,
    pub(crate) from: Name,
    pub(crate) to: Name,
    /// The centre of the platform that it comes in on.
    pub(crate) arrival: Vec3,
}

impl Departure {
    /// Of a body that has just passed the plane of an open portal, if it may go on from there.
    pub(crate) fn through_portal(
        mut body: Body,
        from: Name,
        hole: Hole,
        beyond: Beyond,
    ) -> Option<Self> {
        let (to, arrival) = beyond.filter(|_| body.ball.travels)?;
        body.pose.position += arrival - hole.entry;
        Some(Self { body, from, to, arrival })
    }
}

impl State {
    /// Moves a body to the other zone, and says so. It stays if its name is taken there.
    pub(crate) fn travel(&mut self, departure: Departure) -> Output {
        let Departure { mut body, from, to, arrival } = departure;
        let name = body.ball.name;
        if self.bodies(to).any(|it| it.ball.name == name) {
            return Output::KeptBack { zone: from, body: name };
        }
        let left = self.zones.entry(from).or_default();
        left.find(name).into_iter().for_each(|index| left.remove(index));

        let origin = body.journey.map_or(from, |journey| journey.from);
        body.journey = (origin != to).then_some(Journey { from: origin, arrival });
        body.still = 0;
        let zone = self.zones.entry(to).or_default();
        zone.gone.retain(|it| *it != name);
        zone.bodies.push(body);
        zone.thrown_into = true;
        Output::Travelled { body: name, from, to, at: body.pose.position }
    }

    /// The zone of a body that a message places in `zone`. It may have travelled since that was sent.
    pub(crate) fn whereabouts(&self, zone: Name, body: Name) -> Name {
        if self.bodies(zone).any(|it| it.ball.name == body) {
            return zone;
        }
        let has =
            |name: &Name| self.bodies(*name).any(|it| it.ball.travels && it.ball.name == body);
        self.zones.keys().copied().find(has).unwrap_or(zone)
    }
}

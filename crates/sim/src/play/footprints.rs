//! Where the player was in each tick that a rewind has undone, and what came of it.

use sixfold_actor::Snapshot;
use sixfold_core::{BodyId, Name, Span, Vec3};
use sixfold_echoes::{Moment, Track};
use sixfold_player::{Mode, Player};
use sixfold_portal::Portal;
use sixfold_rails::Rails;

use crate::Controls;
use crate::wiring::echoes::{AtHand, at_hand};

/// A path has at most about this many points.
const POINTS: usize = 400;

/// One for each of the timeline's undone ticks. The nearest is last.
#[derive(Clone, Default)]
pub(super) struct Footprints(Vec<Footprint>);

#[derive(Clone)]
struct Footprint {
    zone: Name,
    room: Vec3,
    feet: Vec3,
    occupied: bool,
    eventful: bool,
}

impl Footprints {
    /// A tick is undone.
    pub(super) fn push(&mut self, before: &Snapshot, after: &Snapshot) {
        // An echo may take several ticks in one, but none in which any of this has changed.
        let [then, now] = [before, after].map(|world| {
            let (player, portal) = (world.state::<Player>(), world.state::<Portal>());
            let body = (player.location, player.mode(), player.is_able(), player.is_standing());
            let (rails, opening) = (world.state::<Rails>(), portal.opening());
            // An open portal changes in each tick, and a closed one only by a press or a refusal.
            let closed = opening.is_none().then(|| portal.clone());
            let portal = (portal.phase(), opening.map(|it| (it.passage, it.crossed)), closed);
            (
                at_hand(world, BodyId::Player),
                body,
                portal,
                rails.since,
                rails.grind().map(|it| it.bias),
            )
        });
        let player = after.state::<Player>();
        self.0.push(Footprint {
            zone: player.location.zone,
            room: player.room(),
            feet: player.head().position.with_y(player.room().y),
            occupied: then.0 != AtHand::default(),
            eventful: then != now,
        });
    }

    /// It is played again.
    pub(super) fn pop(&mut self) {
        self.0.pop();
    }

    /// From the present moment on, until the player leaves its zone.
    pub(super) fn path(&self, zone: Name) -> Vec<Vec3> {
        // Counted from the far end, so that the points stay where they are as the path grows.
        let stride = (self.0.len() / POINTS + 1).next_power_of_two();
        let points = self.0.last().into_iter().chain(self.0.iter().step_by(stride).rev());
        points.take_while(|it| it.zone == zone).map(|it| it.feet).collect()
    }

    /// The track of an echo that begins in `world`. It ends where the player has left the zone, or
    /// has gone back after an arrest.
    pub(super) fn track<'a>(
        &self,
        world: &Snapshot,
        ticks: impl Iterator<Item = (Span, &'a Controls)>,
    ) -> Option<Track> {
        let player = world.state::<Player>();
        let (mut at, mut is_here) = (Span::ZERO, player.mode() != Mode::Finished);
        Track::new(ticks.zip(self.0.iter().rev()).map_while(|((dt, controls), print)| {
            let was_here = std::mem::replace(&mut is_here, print.zone == player.location.zone);
            at += dt;
            let mut moment = Moment::new(at, controls.moves(), print.room);
            (moment.occupied, moment.eventful) = (print.occupied, print.eventful);
            (was_here && !controls.returning).then_some(moment)
        }))
    }
}

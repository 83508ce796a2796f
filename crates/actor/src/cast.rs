use crate::seat::{Seat, SeatOf};
use crate::{Implementation, Subsystem, Wiring};

/// The actors that will run together, fed an `F` from outside each tick.
pub struct Cast<F> {
    pub(crate) feeder: &'static str,
    /// By stage, and within a stage in the order they were added, which is the order that their
    /// replies merge in.
    pub(crate) seats: Vec<Box<dyn Seat<F>>>,
}

impl<F: 'static> Cast<F> {
    /// An empty cast. The tap will say that messages made from the feed come from `feeder`.
    pub fn new(feeder: &'static str) -> Self {
        Self { feeder, seats: Vec::new() }
    }

    /// Adds an actor, in place of any of the same name.
    pub fn add<S: Subsystem>(
        &mut self,
        setup: S::Setup,
        implementation: Implementation<S>,
        wiring: Wiring<S, F>,
    ) {
        self.seats.retain(|seat| seat.name() != S::NAME);
        let after = self.seats.partition_point(|seat| seat.stage() <= wiring.stage);
        self.seats.insert(after, Box::new(SeatOf::new(setup, implementation, wiring)));
    }
}

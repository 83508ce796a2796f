//! How each subsystem's facts and inputs are made from the others: one file for each consumer.

mod agents;
mod audio;
mod bodies;
pub(crate) mod echoes;
mod guidance;
mod hints;
pub(crate) mod input;
mod logic;
mod physics;
mod planning;
mod player;
mod portal;
mod rails;
mod sensing;
mod smart_objects;
mod vision;
mod zones;

use sixfold_actor::Snapshot;
use sixfold_core::{Haptic, Side, Span};
use sixfold_player::Player;
use sixfold_zones::{Zone, Zones};

use crate::{Controls, Registry};
pub use physics::spark_velocity;

/// The stages of a tick. They are few, because each costs the time it takes to wake threads.
pub mod stage {
    use sixfold_actor::Stage;

    /// Gates move, and moves of the player are proposed.
    pub const MOVES: Stage = Stage(0);
    /// The player moves.
    pub const PLAYER: Stage = Stage(1);
    /// Everything else reacts.
    pub const WORLD: Stage = Stage(2);
}

type Board<'a> = sixfold_actor::Board<'a, Controls>;

impl Registry {
    /// Sixfold's own subsystems.
    pub fn standard() -> Self {
        Self::of_standard(register)
    }
}

/// Within a stage, replies merge in this order.
fn register(registry: &mut Registry) {
    input::register(registry);
    registry.register(zones::module());
    registry.register(portal::module());
    registry.register(rails::module());
    registry.register(player::module());
    registry.register(physics::module());
    registry.register(vision::module());
    registry.register(smart_objects::module());
    registry.register(agents::module());
    registry.register(logic::module());
    registry.register(echoes::module());
    registry.register_for_echoes(|_, _| (), portal::echo_wiring);
    registry.register_for_echoes(rails::echo_setup, rails::echo_wiring);
    registry.register_for_echoes(player::setup, player::echo_wiring);
    registry.register(hints::module());
    registry.register(audio::module());
    registry.register_service("persistence", &["files", "memory"]);
}

/// The zone that the player is in, as it stands.
pub fn here(snapshot: &Snapshot) -> &Zone {
    let zone = snapshot.state::<Player>().location.zone;
    snapshot.view::<Zones>().zone(zone).expect("the player is only ever placed on a platform")
}

/// A buzz in one hand.
pub(crate) fn buzz(side: Side, strength: f32, millis: u64) -> Haptic {
    Haptic::new(side, strength, Span::from_millis(millis))
}

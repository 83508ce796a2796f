//! How each subsystem's facts and inputs are made from the others: one file for each consumer.

mod agents;
mod audio;
mod controls;
mod guidance;
mod hints;
pub(crate) mod input;
mod physics;
mod player;
mod portal;
pub(crate) mod rails;
pub(crate) mod smart_objects;
mod vision;
mod zones;

use sixfold_actor::Snapshot;
use sixfold_core::{Haptic, Side, Span};
use sixfold_player::Player;
use sixfold_zones::{Zone, Zones};

use crate::Registry;
pub use controls::{Context, Controls, Door};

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

/// Within a stage, replies merge in this order.
pub(crate) fn register(registry: &mut Registry) {
    input::register(registry);
    registry.register(zones::module());
    registry.register(portal::module());
    registry.register(rails::module());
    registry.register(player::module());
    registry.register(physics::module());
    registry.register(vision::module());
    registry.register(smart_objects::module());
    registry.register(agents::module());
    registry.register(hints::module());
    registry.register(audio::module());
    registry.register_service("persistence", &["files", "memory"]);
}

/// The zone that the player is in, as it stands.
pub(crate) fn here(snapshot: &Snapshot) -> &Zone {
    let zone = snapshot.state::<Player>().location.zone;
    snapshot.view::<Zones>().zone(zone).expect("the player is only ever placed on a platform")
}

/// A buzz in one hand.
fn buzz(side: Side, strength: f32, millis: u64) -> Haptic {
    Haptic::new(side, strength, Span::from_millis(millis))
}

//! How each subsystem's facts and inputs are made from the others: one file for each consumer.

mod agents;
mod audio;
mod guidance;
mod hints;
pub(crate) mod input;
mod logic;
mod physics;
mod player;
mod portal;
mod rails;
mod sensing;
mod smart_objects;
mod vision;
mod zones;

use sixfold_actor::Snapshot;
use sixfold_core::{BodyId, Haptic, Side, Span, Vec3};
use sixfold_player::Player;
use sixfold_zones::{Zone, Zones};

use crate::{Controls, Registry};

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
    registry.register(hints::module());
    registry.register(audio::module());
    registry.register_service("persistence", &["files", "memory"]);
}

/// The zone that the player is in, as it stands.
pub fn here(snapshot: &Snapshot) -> &Zone {
    let zone = snapshot.state::<Player>().location.zone;
    snapshot.view::<Zones>().zone(zone).expect("the player is only ever placed on a platform")
}

/// Where a body is for those who look for it, which is never inside or beyond a solid.
fn presence(snapshot: &Snapshot, player: &sixfold_player::State) -> Vec3 {
    match player.strayed_from {
        Some(_) => player.presence(player.body.head.position, here(snapshot).solids()),
        None => player.head().position,
    }
}

/// Each body in play, with its state and its controls. Facts about bodies are made from this list.
fn bodies<'a>(board: &'a Board<'_>) -> [(BodyId, &'a sixfold_player::State, &'a Controls); 1] {
    [(BodyId::Player, board.state::<Player>(), board.feed)]
}

/// A buzz in one hand.
fn buzz(side: Side, strength: f32, millis: u64) -> Haptic {
    Haptic::new(side, strength, Span::from_millis(millis))
}

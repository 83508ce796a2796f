//! Input is live: it runs in a runner of its own, which is never saved, paused or rewound.

use sixfold_actor::{ActorSet, Board, Stage, Wiring};
use sixfold_document::Fault;
use sixfold_input::{Devices, Facts, Reader, Senses, Setup};

use crate::{Config, Registry};

pub(super) fn register(registry: &mut Registry) {
    registry.register_live::<Senses>();
    let choices =
        [("auto", Devices::Auto), ("controllers", Devices::Controllers), ("hands", Devices::Hands)];
    for (name, devices) in choices {
        registry.implement(name, move |setup: &Setup| Reader::new(setup, devices));
    }
}

pub(crate) fn actors(registry: &Registry, config: &Config) -> Result<ActorSet<Facts>, Fault> {
    let mut setup = Setup::default();
    let player = config.player;
    (setup.main_hand, setup.one_handed) = (player.main_hand, player.one_handed);
    (setup.seated, setup.eye_height) = (player.seated, player.eye_height);

    let mut actors = ActorSet::new("devices");
    let wiring = Wiring::new(Stage(0), |board: &Board<'_, Facts>| board.feed.clone());
    actors.add(setup, registry.make::<Senses>(config, &setup)?, wiring);
    Ok(actors)
}

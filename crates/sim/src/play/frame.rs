use std::sync::Arc;

use sixfold_actor::Snapshot;
use sixfold_agents::{Agents, Duty};
use sixfold_core::{Body, Eye, Pose, Shared, Sides, Span};
use sixfold_input::Senses;
use sixfold_level::Level;
use sixfold_player::{Mode, Player};
use sixfold_vision::{Sight, Vision};

use crate::{Config, Controls, Looks, Present, Registry, Status};

/// Everything about one displayed frame. The status, the sound and the picture are made from this
/// and nothing else. A clone shares nearly all of it.
#[derive(Clone)]
#[non_exhaustive]
pub struct Frame {
    /// Counts from 1. It is 0 before the first.
    pub number: u64,
    /// How long it lasts.
    pub dt: Span,
    /// The world that is shown.
    pub world: Snapshot,
    /// The world that would be saved. It is `world` too, except in the menu.
    pub game: Snapshot,
    /// What the world was told, if it played a tick in this frame.
    pub controls: Option<Controls>,
    /// The live part.
    pub present: Present,
    /// The level.
    pub level: Arc<Level>,
    /// The settings.
    pub config: Shared<Config>,
    /// The subsystems.
    pub registry: Arc<Registry>,
    pub(crate) senses: Snapshot,
    pub(crate) looks: Option<Arc<dyn Looks>>,
}

impl Frame {
    /// The player's real body and buttons.
    pub fn input(&self) -> &sixfold_input::State {
        self.senses.state::<Senses>()
    }

    /// The real body, in room coordinates. It moves even while the world stands still.
    pub fn body(&self) -> Body {
        self.input().body()
    }

    /// The real head, in zone coordinates.
    pub fn head(&self) -> Pose {
        self.body().head.shifted(self.world.state::<Player>().room())
    }

    /// The real eyes, in room coordinates.
    pub fn eyes(&self) -> Sides<Eye> {
        Sides::from_fn(|side| self.present.context.eyes[side].on(self.body().head))
    }

    /// Whether the game is played on a flat screen, whose two eyes are one.
    pub fn is_flat(&self) -> bool {
        self.present.context.eyes.left == self.present.context.eyes.right
    }

    /// Whether a save of it would hold a player who is caught, or whose arrest is under way.
    pub fn is_lost(&self) -> bool {
        let player = self.game.state::<Player>();
        let mut guards = self.game.state::<Agents>().guards(player.location.zone);
        player.mode() == Mode::Caught
            || self.game.state::<Vision>().sights.values().any(|sight| *sight == Sight::Hard)
            || player.mode() != Mode::Finished
                && guards.any(|it| it.duty.state == Duty::Arrest && it.duty.data.target.is_player())
    }

    /// A stable summary.
    pub fn status(&self) -> Status<'_> {
        Status(self)
    }
}

//! Giving a game to another player, as when the viewer of a replay takes over.

use std::sync::Arc;

use sixfold_core::Location;
use sixfold_input::Senses;
use sixfold_level::Level;
use sixfold_player::{Mode, Player};

use crate::{Config, Entry, Error, Simulation};

impl Simulation {
    /// Lets another player go on from here, with their own settings. The world and its rewind history
    /// stay, and all that was known of the last player's body, slots and bests goes. The game is
    /// paused, and is a [trial](Level::is_trial) from now on.
    ///
    /// The head is where the world last saw it, so a simulated one should be put at the
    /// `real_head` of [`Frame::input`](crate::Frame::input). No recording has this.
    ///
    /// # Errors
    /// If the settings can't be used, or an actor fails.
    pub fn hand_over(&mut self, config: Config) -> Result<(), Error> {
        self.enter(&Entry::Settings(config))?;
        self.let_go(false)?;
        if !self.frame.level.is_trial() {
            // A trial that starts where the level does has the same rules, so the actors can stay.
            let mut level = Level::clone(&self.frame.level);
            let Location { zone, platform } = level.start();
            let place = format!("{zone}:{},{}", platform.q, platform.r);
            level.start_at(&place).map_err(|cause| self.frame.level.fault(cause))?;
            self.frame.level = Arc::new(level);
        }

        let (player, mut input) =
            (self.frame.world.state::<Player>(), sixfold_input::State::default());
        // As when the focus comes back, a button that is down counts only once it has been let go.
        (input.real_head, input.focused) = (player.body.head, false);
        let fresh = self.senses.fresh().clone().with_state::<Senses>(input);
        self.frame.senses = self.senses.restore(&fresh)?.clone();

        let present = &mut self.frame.present;
        (present.asked, present.restored) = (player.mode() != Mode::Caught, true);
        (present.panel, present.offer, present.page, present.heist_page) = Default::default();
        (present.slots, present.bests, present.heists, present.room_told) = Default::default();
        self.notify(
            "You have taken over. This is a trial, so your autosave and bests stay as they are",
        );
        self.effects.clear();
        Ok(())
    }
}

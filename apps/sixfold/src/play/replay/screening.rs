//! A replay on a display.

use std::time::{Duration, Instant};

use sixfold_core::Span;
use sixfold_game::{Advance, Config, Frame, Replay, ReplayControl, Spectator};
use sixfold_orchestrator::{FrameInput, FrameOutput, Hotkey, Source};

use super::sinks::Sinks;
use crate::CommandError;
use crate::play::engine::timed;

/// A seek or a high speed has half of each displayed frame's time, and no less than this.
const LEAST_WORK: Duration = Duration::from_millis(4);

pub(super) struct Screening {
    pub(super) spectator: Spectator,
    pub(super) sinks: Sinks,
    /// The spectator's settings.
    pub(super) own: Config,
    /// The last frame, as the display got it.
    shown: Frame,
}

/// A display follows its frame's settings, and the devices are the spectator's, not the player's.
fn for_display(frame: &Frame, own: &Config) -> Frame {
    let mut frame = frame.clone();
    let config = frame.config.edit();
    (config.display, config.player.main_hand) = (own.display, own.player.main_hand);
    frame
}

impl Screening {
    pub(super) fn new(
        replay: Replay,
        own: Config,
        sinks: Sinks,
        debug: bool,
    ) -> Result<Self, CommandError> {
        let mut spectator = Spectator::new(replay, &own)?;
        if debug {
            spectator.control(ReplayControl::Debug);
        }
        Ok(Self { shown: for_display(spectator.frame(), &own), spectator, sinks, own })
    }

    /// Plays what is due in one displayed frame. Until it is steered, that is every frame however
    /// long it takes, and one that differs ends it.
    fn catch_up(&mut self, dt: Span) -> Result<(), CommandError> {
        let Self { spectator, sinks, .. } = self;
        let deadline = Instant::now() + LEAST_WORK.max(Duration::from(dt.min(Span::MAX_TICK)) / 2);
        while sinks.want_more()
            && let Some(advance) = spectator.advance()?
        {
            if !spectator.has_steered() {
                sinks.expect_no_divergence(spectator.replay())?;
            }
            let tapped = spectator.tapped();
            match advance {
                Advance::Played if spectator.is_at_normal_speed() => {
                    sinks.speakers.play(spectator.frame())
                }
                Advance::Arrived => sinks.speakers.hush(spectator.frame()),
                _ => {}
            }
            if advance != Advance::Seeking {
                sinks.take(spectator.frame(), &tapped)?;
            }
            if spectator.has_steered() && Instant::now() >= deadline {
                break;
            }
        }
        if !spectator.is_at_normal_speed() {
            sinks.speakers.hush(spectator.frame());
        }
        Ok(())
    }
}

impl Source for Screening {
    type Error = CommandError;

    fn frame(&self) -> &Frame {
        &self.shown
    }

    fn step(&mut self, input: &FrameInput) -> Result<Option<FrameOutput>, CommandError> {
        if self.spectator.parting().is_some() || !self.sinks.want_more() {
            return Ok(None);
        }
        for hotkey in &input.hotkeys {
            match hotkey {
                Hotkey::Debug => self.spectator.control(ReplayControl::Debug),
                Hotkey::Replay(control) => self.spectator.control(*control),
                _ => {}
            }
        }
        self.spectator.step(&input.sample);
        self.catch_up(input.sample.dt)?;
        self.shown = for_display(self.spectator.frame(), &self.own);
        let (view, mut output) = (self.spectator.view(), FrameOutput::new(self.shown.clone()));
        (output.placed, output.spectator) = (view.placed(), Some(view));
        Ok(Some(timed(output, self.spectator.replay().game(), self.spectator.shows_debug())))
    }
}

//! The life of a session, as a state machine over plain events. It makes no call itself, so that
//! tests can take it where no simulated headset goes.

use openxr::{ReferenceSpaceType, SessionState};
use sixfold_core::Span;

/// What the runtime reports.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Event {
    State(SessionState),
    InstanceLoss,
    /// A space's origin moves at that time, in nanoseconds.
    Recentre(ReferenceSpaceType, i64),
}

/// What must be done about it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Command {
    Begin,
    End,
    Quit,
    Lose,
}

/// How a frame follows the one before.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Beat {
    pub(crate) dt: Span,
    pub(crate) recentred: bool,
}

#[derive(Debug)]
pub(crate) struct Lifecycle {
    space: ReferenceSpaceType,
    running: bool,
    focused: bool,
    last_frame: Option<i64>,
    /// The time of the latest recentring, and whether a frame has reported it.
    recentring: Option<(i64, bool)>,
}

impl Lifecycle {
    /// For a session whose room is that space.
    pub(crate) fn new(space: ReferenceSpaceType) -> Self {
        Self { space, running: false, focused: false, last_frame: None, recentring: None }
    }

    /// Whether frames must be waited for, begun and ended.
    pub(crate) fn running(&self) -> bool {
        self.running
    }

    pub(crate) fn focused(&self) -> bool {
        self.running && self.focused
    }

    pub(crate) fn handle(&mut self, event: Event) -> Option<Command> {
        match event {
            Event::State(state) => self.enter(state),
            Event::InstanceLoss => self.enter(SessionState::LOSS_PENDING),
            Event::Recentre(space, at) => {
                if space == self.space && self.recentring.is_none_or(|(known, _)| known != at) {
                    self.recentring = Some((at, false));
                }
                None
            }
        }
    }

    fn enter(&mut self, state: SessionState) -> Option<Command> {
        self.focused = state == SessionState::FOCUSED;
        let command = match state {
            SessionState::READY if !self.running => Command::Begin,
            SessionState::STOPPING if self.running => Command::End,
            SessionState::EXITING => Command::Quit,
            SessionState::LOSS_PENDING => Command::Lose,
            _ => return None,
        };
        (self.running, self.last_frame) = (command == Command::Begin, None);
        Some(command)
    }

    /// Counts a frame that will be shown at that time, on a display with that period.
    pub(crate) fn beat(&mut self, at: i64, period: i64) -> Beat {
        let since = self.last_frame.replace(at).map(|last| at.saturating_sub(last));
        let nanos = since.filter(|nanos| *nanos > 0).unwrap_or(period).max(1);
        let due = self.recentring.as_mut().filter(|(from, reported)| !reported && *from <= at);
        Beat {
            dt: Span::from_nanos(nanos as u64).min(Span::MAX_TICK),
            recentred: due.map(|(_, reported)| *reported = true).is_some(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const AWAKE: [SessionState; 5] = [
        SessionState::IDLE,
        SessionState::READY,
        SessionState::SYNCHRONIZED,
        SessionState::VISIBLE,
        SessionState::FOCUSED,
    ];
    const ASLEEP: [SessionState; 4] = [
        SessionState::VISIBLE,
        SessionState::SYNCHRONIZED,
        SessionState::STOPPING,
        SessionState::IDLE,
    ];
    const MS: i64 = 1_000_000;

    fn pass(life: &mut Lifecycle, states: &[SessionState]) -> Vec<Command> {
        states.iter().filter_map(|state| life.handle(Event::State(*state))).collect()
    }

    fn awake() -> Lifecycle {
        let mut life = Lifecycle::new(ReferenceSpaceType::STAGE);
        pass(&mut life, &AWAKE);
        life
    }

    #[test]
    fn a_headset_sleeps_and_wakes_any_number_of_times() {
        let mut life = awake();
        for hour in 0..50 {
            assert_eq!(pass(&mut life, &ASLEEP), [Command::End]);
            assert!(!life.running() && !life.focused());
            assert_eq!(pass(&mut life, &AWAKE), [Command::Begin]);
            assert!(life.running() && life.focused());
            assert_eq!(life.beat(hour * 3_600_000 * MS, 11 * MS).dt, Span::from_millis(11));
        }
    }

    #[test]
    fn a_repeated_state_neither_begins_nor_ends_twice() {
        let mut life = awake();
        assert_eq!(pass(&mut life, &[SessionState::READY]), []);
        assert_eq!(pass(&mut life, &[SessionState::STOPPING; 2]), [Command::End]);
    }

    #[test]
    fn frames_go_on_under_the_system_menu_and_while_hidden() {
        let mut life = awake();
        for state in [SessionState::VISIBLE, SessionState::SYNCHRONIZED] {
            assert_eq!(pass(&mut life, &[state]), []);
            assert!(life.running() && !life.focused());
        }
    }

    #[test]
    fn quitting_is_told_from_a_loss() {
        assert_eq!(pass(&mut awake(), &[SessionState::EXITING]), [Command::Quit]);
        assert_eq!(pass(&mut awake(), &[SessionState::LOSS_PENDING]), [Command::Lose]);
        assert_eq!(awake().handle(Event::InstanceLoss), Some(Command::Lose));
    }

    #[test]
    fn a_recentring_of_our_space_is_reported_once_when_it_takes_effect() {
        let mut life = awake();
        life.handle(Event::Recentre(ReferenceSpaceType::LOCAL, 0));
        let frames = [10, 20, 30, 40].map(|at| {
            life.handle(Event::Recentre(ReferenceSpaceType::STAGE, 25 * MS));
            life.beat(at * MS, 10 * MS).recentred
        });
        assert_eq!(frames, [false, false, true, false]);
        life.handle(Event::Recentre(ReferenceSpaceType::LOCAL_FLOOR, 41 * MS));
        assert!(!life.beat(50 * MS, 10 * MS).recentred);
    }

    #[test]
    fn a_tick_is_never_empty_and_never_longer_than_the_limit() {
        let mut life = awake();
        let ticks = [0, 22, 22, 900].map(|at| life.beat(at * MS, 11 * MS).dt);
        assert_eq!(ticks, [11, 22, 11, 50].map(Span::from_millis));
    }
}

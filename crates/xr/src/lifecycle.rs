//! The life of a session, as a state machine over plain events. It makes no call itself, so that
//! tests can take it where no simulated headset goes.

use openxr::SessionState as State;
use sixfold_core::Span;

/// What the runtime reports.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Event {
    State(State),
    InstanceLoss,
    /// A space's origin moves at that time, in nanoseconds. Which space doesn't matter: when the player
    /// recentres, most runtimes move the local spaces and leave the stage.
    Recentre(i64),
    /// The headset is put on, or taken off.
    Worn(bool),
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

#[derive(Debug, Default)]
pub(crate) struct Lifecycle {
    running: bool,
    focused: bool,
    last_frame: Option<i64>,
    /// Stays false on a runtime that can't tell whether the headset is worn.
    taken_off: bool,
    /// The times of the recentrings that no frame has reached.
    recentrings: Vec<i64>,
}

impl Lifecycle {
    /// Whether frames must be waited for, begun and ended.
    pub(crate) fn running(&self) -> bool {
        self.running
    }

    /// Whether the game has the focus, and someone is wearing the headset.
    pub(crate) fn focused(&self) -> bool {
        self.running && self.focused && !self.taken_off
    }

    pub(crate) fn handle(&mut self, event: Event) -> Option<Command> {
        match event {
            Event::State(state) => self.enter(state),
            Event::InstanceLoss => self.enter(State::LOSS_PENDING),
            Event::Recentre(at) => {
                self.recentrings.push(at);
                None
            }
            Event::Worn(worn) => {
                self.taken_off = !worn;
                None
            }
        }
    }

    fn enter(&mut self, state: State) -> Option<Command> {
        self.focused = state == State::FOCUSED;
        let command = match state {
            State::READY if !self.running => Command::Begin,
            State::STOPPING if self.running => Command::End,
            State::EXITING => Command::Quit,
            State::LOSS_PENDING => Command::Lose,
            _ => return None,
        };
        (self.running, self.last_frame) = (command == Command::Begin, None);
        Some(command)
    }

    /// Counts a frame that will be shown at that time, on a display with that period.
    pub(crate) fn beat(&mut self, at: i64, period: i64) -> Beat {
        let since = self.last_frame.replace(at).map(|last| at.saturating_sub(last));
        let nanos = since.filter(|nanos| *nanos > 0).unwrap_or(period).max(1);
        Beat {
            dt: Span::from_nanos(nanos as u64).min(Span::MAX_TICK),
            recentred: self.recentrings.extract_if(.., |from| *from <= at).count() > 0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const AWAKE: [State; 5] =
        [State::IDLE, State::READY, State::SYNCHRONIZED, State::VISIBLE, State::FOCUSED];
    const ASLEEP: [State; 4] = [State::VISIBLE, State::SYNCHRONIZED, State::STOPPING, State::IDLE];
    const MS: i64 = 1_000_000;

    fn pass(life: &mut Lifecycle, states: &[State]) -> Vec<Command> {
        states.iter().filter_map(|state| life.handle(Event::State(*state))).collect()
    }

    fn awake() -> Lifecycle {
        let mut life = Lifecycle::default();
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
        assert_eq!(pass(&mut life, &[State::READY]), []);
        assert_eq!(pass(&mut life, &[State::STOPPING; 2]), [Command::End]);
    }

    #[test]
    fn frames_go_on_under_the_system_menu_and_while_hidden() {
        let mut life = awake();
        for state in [State::VISIBLE, State::SYNCHRONIZED] {
            assert_eq!(pass(&mut life, &[state]), []);
            assert!(life.running() && !life.focused());
        }
    }

    #[test]
    fn quitting_is_told_from_a_loss() {
        assert_eq!(pass(&mut awake(), &[State::EXITING]), [Command::Quit]);
        assert_eq!(pass(&mut awake(), &[State::LOSS_PENDING]), [Command::Lose]);
        assert_eq!(awake().handle(Event::InstanceLoss), Some(Command::Lose));
    }

    #[test]
    fn a_recentring_of_several_spaces_is_reported_once_when_it_takes_effect() {
        let mut life = awake();
        [24, 25, 25].into_iter().for_each(|at| _ = life.handle(Event::Recentre(at * MS)));
        let frames = [10, 20, 30, 40].map(|at| life.beat(at * MS, 10 * MS).recentred);
        assert_eq!(frames, [false, false, true, false]);
    }

    #[test]
    fn a_headset_that_is_taken_off_does_not_have_the_player_although_it_has_the_focus() {
        let mut life = awake();
        for worn in [false, true] {
            life.handle(Event::Worn(worn));
            assert_eq!((life.running(), life.focused()), (true, worn));
        }
    }

    #[test]
    fn a_tick_is_never_empty_and_never_longer_than_the_limit() {
        let mut life = awake();
        let ticks = [0, 22, 22, 900].map(|at| life.beat(at * MS, 11 * MS).dt);
        assert_eq!(ticks, [11, 22, 11, 50].map(Span::from_millis));
    }
}

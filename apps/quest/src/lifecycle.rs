//! The life of an activity, as a state machine over plain events.
//!
//! Android may kill a process without a word once its activity has stopped, and it always pauses one first. So a pause is
//! the last moment that is sure to come, and everything is written then.

/// What happens to the activity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// It is in the foreground.
    Resume,
    /// It has left the foreground, or the headset has gone to sleep.
    Pause,
    /// It is over: the system has destroyed it, or the game has ended by itself.
    End,
}

/// What must be done before the event is answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    /// Autosave, wait for the disk, and let go of the speakers.
    Suspend,
    /// Close the session, which autosaves too.
    Close,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Lifecycle {
    /// The game stands still. An activity begins so.
    #[default]
    Paused,
    Resumed,
    Ended,
}

impl Lifecycle {
    pub(crate) fn handle(&mut self, event: Event) -> Option<Command> {
        let command;
        (*self, command) = match (*self, event) {
            (Self::Ended, _) => (Self::Ended, None),
            (_, Event::End) => (Self::Ended, Some(Command::Close)),
            (_, Event::Resume) => (Self::Resumed, None),
            (Self::Resumed, Event::Pause) => (Self::Paused, Some(Command::Suspend)),
            (Self::Paused, Event::Pause) => (Self::Paused, None),
        };
        command
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const EVENTS: [Event; 3] = [Event::Resume, Event::Pause, Event::End];

    #[test]
    fn in_any_order_of_events_play_is_saved_once_when_it_stops_and_nothing_follows_the_end() {
        for order in 0..3_usize.pow(8) {
            let (mut life, mut unsaved, mut closed) = (Lifecycle::default(), false, false);
            for event in (0..8).map(|place| EVENTS[order / 3_usize.pow(place) % 3]) {
                match life.handle(event) {
                    Some(Command::Suspend) => assert!(std::mem::take(&mut unsaved) && !closed),
                    Some(Command::Close) => {
                        assert!(!closed && event == Event::End);
                        (unsaved, closed) = (false, true);
                    }
                    None => {}
                }
                let plays = life == Lifecycle::Resumed;
                assert_eq!(plays, event == Event::Resume && !closed, "order {order}");
                assert!(plays || !unsaved, "order {order}");
                assert!(closed || event != Event::End, "order {order}");
                unsaved |= plays;
            }
        }
    }
}

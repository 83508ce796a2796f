use sixfold_core::{Machine, Span};

use crate::{Opening, Phase};

/// How long opening takes, and closing.
const SWING: Span = Span::from_millis(100);
/// Nine frames at 90 Hz fall a nanosecond short of the swing, and should finish it.
const SLACK: f32 = 1e-4;

/// The definition of the portal's state machine.
pub(crate) struct PortalMachine;

#[derive(Clone, Copy)]
pub(crate) enum Signal {
    Open(Opening),
    Close,
    Cross,
    Elapse(Span),
}

impl Machine for PortalMachine {
    type State = Phase;
    type Data = Option<Opening>;
    type Input = Signal;

    fn next(&self, phase: Phase, _: Span, data: &mut Self::Data, signal: Signal) -> Option<Phase> {
        let Some(opening) = data else {
            let Signal::Open(opening) = signal else { return None };
            *data = Some(opening);
            return Some(Phase::Opening);
        };
        match (phase, signal) {
            (Phase::Closing, Signal::Open(_)) => Some(Phase::Opening),
            (Phase::Opening | Phase::Opened, Signal::Close) => Some(Phase::Closing),
            (Phase::Opening | Phase::Opened, Signal::Cross) => {
                opening.crossed = true;
                Some(Phase::Closing)
            }
            (Phase::Opening, Signal::Elapse(dt)) => {
                opening.level += dt.fraction_of(SWING);
                (opening.level >= 1.0 - SLACK).then(|| {
                    opening.level = 1.0;
                    Phase::Opened
                })
            }
            (Phase::Closing, Signal::Elapse(dt)) => {
                opening.level -= dt.fraction_of(SWING);
                data.take_if(|opening| opening.level <= SLACK).map(|_| Phase::Closed)
            }
            _ => None,
        }
    }
}

//! Words for what a lost player has been led somewhere to do, where the swarm can't show it.

use sixfold_hints::{Errand, Hints};
use sixfold_physics::Physics;

use super::wording;
use crate::Frame;

pub(super) fn words(frame: &Frame) -> Option<String> {
    let carries = frame.world.state::<Physics>().grip.is_some();
    Some(match frame.world.state::<Hints>().errand()? {
        Errand::Rewind => format!(
            "Only a rewind will help from here. {} to turn time back",
            wording::rewind(frame)
        ),
        Errand::Use if carries => {
            "Your hand is full. Set down what you carry, and then use that".to_owned()
        }
        Errand::Stand => "Stand under the swarm".to_owned(),
        Errand::Wait => "Wait here, and watch for your moment".to_owned(),
        Errand::Put => "Bring what you carry under the swarm, and let go of it there".to_owned(),
        Errand::Throw => "Something loose must come to lie under the swarm".to_owned(),
        Errand::LeaveEcho => format!(
            "An echo must stand under the swarm. Stand there a while. {} for a moment. {} before you let go",
            wording::rewind(frame),
            wording::mark(frame)
        ),
        Errand::Leap => "Ride the rail from here, and jump off on the way".to_owned(),
        _ => return None,
    })
}

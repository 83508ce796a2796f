//! Talks a new or a lost player through a hop, one step at a time, by what they have done so far.

use sixfold_core::{Direction, Vec2, Vec3Swizzles};
use sixfold_hints::Hints;
use sixfold_player::Player;
use sixfold_portal::{Phase, Portal};

use super::refusal::{SPENT, is_spent};
use super::wording::{bearing, open_portal, sentence, step_to};
use crate::Frame;

/// How far behind the platform's centre the player is asked to stand, in metres.
const BEHIND: f32 = 0.4;

impl Frame {
    /// The place in the room that a lesson asks the player to open their portal from.
    pub fn lesson_spot(&self) -> Option<Vec2> {
        let way =
            self.world.state::<Hints>().lesson().filter(|_| self.present.context.door.is_none())?;
        let player = self.world.state::<Player>();
        (player.is_able() && player.is_standing()).then(|| way.unit() * -BEHIND)
    }
}

/// The next step.
pub(super) fn step(frame: &Frame) -> Option<String> {
    let (spot, head) = (frame.lesson_spot()?, frame.body().head.position.xz());
    let (way, portal) = (Direction::nearest(-spot), frame.world.state::<Portal>());
    let open = portal.opening().filter(|_| portal.phase() != Phase::Closing);
    let slice = Direction::of_slice(head);
    Some(match (open.map(|it| it.passage.direction), slice) {
        (Some(open), _) if open == way => {
            format!("The portal is open. Keep holding, and {} through it", step_to(frame, -spot))
        }
        (Some(_), _) => "This portal leads another way. Let go to close it".to_owned(),
        (None, _) if is_spent(frame) => SPENT.to_owned(),
        (None, Some(slice)) if slice == way.opposite() => {
            let opens = if frame.config.chooses("portal", "blink") {
                "go there"
            } else {
                "keep a portal open"
            };
            format!(
                "Well aimed: the next platform is {}. {} to {opens}",
                bearing(frame, -spot),
                open_portal(frame)
            )
        }
        (None, Some(_)) => {
            format!(
                "A portal leads away from the side that you stand on. To aim it, {} onto the ring on the floor",
                step_to(frame, spot)
            )
        }
        (None, None) => sentence(&format!(
            "{} from the middle. A ring on the floor marks the place",
            step_to(frame, spot)
        )),
    })
}

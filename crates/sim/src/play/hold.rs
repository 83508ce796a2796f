//! Why time waits when it could go on. A real head can't be put back where the world last saw it,
//! and that must neither ambush the player nor help them.

use serde::{Deserialize, Serialize};
use sixfold_core::{Condition, Vec3, Vec3Swizzles};
use sixfold_logic::Logic;
use sixfold_player::{Mode, Player};
use sixfold_smart_objects::{Effect, SmartObjects};
use sixfold_vision::{Sight, Vision};

use crate::{Frame, here};

/// After a pause, a head counts as back within this many metres of where it was.
const BACK: f32 = 0.2;
/// A guard matters from this many metres beyond its sight.
const LOOMING: f32 = 3.0;

/// What has stopped time last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Hold {
    /// A rewind or a load. Time waits while the player stands where they would be arrested.
    Danger,
    /// A pause. Where time matters, it waits until the player is back where they were.
    Moved,
}

impl Hold {
    pub(crate) fn applies(self, frame: &Frame) -> bool {
        let head = frame.body().head.position;
        match self {
            Self::Danger => is_dangerous(frame, head),
            Self::Moved => {
                let player = frame.world.state::<Player>();
                let able = player.is_able() && player.mode() != Mode::Finished;
                able && has_moved(frame) && (is_guarded(frame) || is_timed(frame))
            }
        }
    }
}

/// Whether play must not go on with the head at a point of the room.
pub(super) fn is_dangerous(frame: &Frame, head: Vec3) -> bool {
    let at = frame.world.state::<Player>().presence(head, here(&frame.world).solids());
    let mut tests = frame.registry.hooks().filter_map(|hooks| hooks.holds_time);
    tests.any(|holds| holds(&frame.world, at))
}

/// A short step counts too if it has crossed a guard's sight, which may be a narrow beam.
fn has_moved(frame: &Frame) -> bool {
    let (then, now) = (frame.world.state::<Player>().head().position, frame.head().position);
    let view = frame.world.view::<Vision>();
    let crossed = || view.watcher(then, now).map_or(Sight::None, |it| it.1) > view.exposure(then);
    then.distance(now) > BACK || then != now && crossed()
}

fn is_guarded(frame: &Frame) -> bool {
    let head = frame.head().position.xz();
    let mut viewers = frame.viewers(here(&frame.world).name());
    viewers.any(|it| it.position.xz().distance(head) < it.cone.reach() + LOOMING)
}

/// Whether a gate is about to move by itself, or the level's logic to go on.
fn is_timed(frame: &Frame) -> bool {
    use Effect::{Add, Alarm, Gate, Guard, Lose, Multiply, Object, Set};
    let here = here(&frame.world).name();
    let matters = |it: &Effect| {
        matches!(
            it,
            Gate(_) | Set(_) | Add(_) | Multiply(_) | Object(_) | Guard(_) | Alarm(_) | Lose(_)
        )
    };
    let zone = frame.world.state::<SmartObjects>().zones.get(&here).into_iter();
    let mut delays = zone
        .flat_map(|it| it.things.iter().flat_map(|it| it.pending.iter()).chain(it.pending.iter()));
    let mut terms =
        frame.world.state::<Logic>().watches(here).flat_map(|it| it.watch.condition.terms());
    delays.any(|it| it.effects.iter().any(matters))
        || terms.any(|it| {
            matches!(it, Condition::Every(_) | Condition::Lately(..) | Condition::Steadily(..))
        })
}

//! Why a press does nothing, and what to do about it.

use sixfold_agents::Agents;
use sixfold_core::{Direction, Intent, Span, Vec3, Vec3Swizzles};
use sixfold_logic::Logic;
use sixfold_physics::Physics;
use sixfold_player::Player;
use sixfold_portal::{Phase, Portal};
use sixfold_rails::Rails;
use sixfold_smart_objects::{Action, Figure, SmartObjects};
use sixfold_zones::{Way, Zones};

use super::wording::{bearing, step_to};
use crate::{Frame, here};

/// A player who has just crossed is given this long to let go.
const LETTING_GO: Span = Span::from_millis(1000);
/// A press on nothing was meant for a thing within this many metres of the head.
const MEANT: f32 = 1.8;

pub(super) const SPENT: &str = "Let go now. Each portal takes a new press";

/// What keeps a press from doing anything as things stand, if something does.
pub(super) fn cause(frame: &Frame, intent: Intent) -> Option<String> {
    let player = frame.world.state::<Player>();
    match intent {
        // The view is dark then, and has its own words.
        _ if !player.is_able() => None,
        Intent::Portal if !player.is_standing() => {
            Some("A portal opens only from a platform. Wait until you have landed".to_owned())
        }
        Intent::Portal => portal(frame),
        Intent::Interact if player.is_standing() => reach(frame),
        Intent::Jump if player.is_standing() => {
            let zone = here(&frame.world);
            let feet = frame.head().position.with_y(player.room().y);
            let course = frame.world.view::<Rails>().course(zone.name());
            let mounts = course.is_some_and(|it| it.is_within_reach(feet, zone.walls()));
            (!mounts).then(|| "A jump only mounts a rail, and none is within reach".to_owned())
        }
        Intent::Cast if !player.can_cast() => {
            Some("You have no mana for a spark. Fruit restores it".to_owned())
        }
        _ => None,
    }
}

/// Whether the player holds the button, and has no portal because that press is used up.
pub(super) fn is_spent(frame: &Frame) -> bool {
    let state = frame.world.state::<Portal>();
    let held = frame.controls.as_ref().is_some_and(|it| it.held.has(Intent::Portal));
    let walks = frame.world.state::<Player>().is_able() && !frame.config.chooses("portal", "blink");
    held && walks && matches!(state.phase(), Phase::Closing | Phase::Closed)
}

/// For one who has kept holding such a press.
pub(super) fn spent_press(frame: &Frame) -> Option<String> {
    let waited = frame.world.state::<Portal>().machine.held(frame.world.time()) >= LETTING_GO;
    (is_spent(frame) && waited).then(|| SPENT.to_owned())
}

fn portal(frame: &Frame) -> Option<String> {
    let (head, player) = (frame.body().head, frame.world.state::<Player>());
    if matches!(frame.world.state::<Portal>().phase(), Phase::Opening | Phase::Opened) {
        return None;
    }
    let gaze =
        frame.config.chooses("portal", "blink").then(|| Direction::nearest(head.heading().unit()));
    let Some(direction) = Direction::of_slice(head.position.xz()).map(Direction::opposite).or(gaze)
    else {
        let spot = frame.lesson_spot().unwrap_or(-head.heading().unit());
        return Some(format!(
            "A portal needs room in the middle. Keep holding, and {}",
            step_to(frame, spot)
        ));
    };
    let (zone, toward) = (here(&frame.world), bearing(frame, direction.unit()));
    let what =
        match frame.present.context.way(frame.world.view::<Zones>(), player.location, direction) {
            Way::To(_) => return None,
            Way::Void => "No platform is within reach",
            Way::Blocked(at) => {
                let mut shut = zone.gates().iter().filter(|gate| !gate.open);
                if shut.any(|gate| gate.wall.closest(at.xz()).distance(at.xz()) < 0.01) {
                    return Some(format!(
                        "A shut gate {toward} blocks the portal. Find what opens it"
                    ));
                }
                "A wall blocks the portal"
            }
        };
    Some(match frame.lesson_spot() {
        Some(spot) => {
            format!("{what} {toward}. To aim, {} onto the ring on the floor", step_to(frame, spot))
        }
        None => format!("{what} {toward}. Stand on the side opposite to where you want to go"),
    })
}

fn reach(frame: &Frame) -> Option<String> {
    let (view, zone) = (frame.world.view::<SmartObjects>(), here(&frame.world));
    let busy = frame.world.state::<Physics>().grip.is_some() || frame.input().wheel.is_some();
    if busy || view.focus.is_some() || frame.world.state::<Agents>().stun.is_some() {
        return None;
    }
    let (head, state) = (frame.head().position, frame.world.state::<SmartObjects>());
    let away = |it: &Figure<'_>| it.thing.position.xz().distance(head.xz());
    let met = frame.world.view::<Logic>().met(zone.name());
    let is_open = |action: &Action| action.condition.is_none_or(|it| met.contains(&it));
    let near = view
        .figures(state, zone.name(), head, MEANT)
        .filter(|it| away(it) < MEANT && it.offers().next().is_some());
    let figure = near.min_by(|a, b| away(a).total_cmp(&away(b)))?;
    let thing = figure.thing;
    let (what, at) = (thing.kind.unwrap_or(thing.name), thing.position);
    let toward = bearing(frame, (at - head).xz());
    // What is well hidden isn't given away.
    let seen = !zone.solids().part(head, at + Vec3::Y) || figure.kind.solid;
    seen.then(|| match zone.solids().part(head, at) && !figure.kind.solid {
        _ if !figure.offers().any(is_open) => {
            format!("The {what} does nothing yet. Something else must happen first")
        }
        false if figure.users().next().is_some() => {
            format!("Somebody is using the {what}. Wait until they are done")
        }
        true => {
            format!("Something solid is between you and the {what}. Reach over it, or go round")
        }
        false => format!("The {what} {toward} is out of reach. Bring your hand closer"),
    })
}

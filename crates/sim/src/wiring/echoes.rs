use serde::Serialize;
use sixfold_actor::{Others, PerBody, Snapshot, Wiring};
use sixfold_agents::Agents;
use sixfold_audio::Voice;
use sixfold_core::{BodyId, Hex, Intent, Name, Vec3};
use sixfold_echoes::{Echoes, Facts, Retracing, Setup, Track, Whereabouts};
use sixfold_level::Level;
use sixfold_physics::Physics;
use sixfold_player::{Mode, Player};
use sixfold_portal::Portal;
use sixfold_rails::Rails;
use sixfold_smart_objects::SmartObjects;

use super::bodies::embodied;
use super::{Board, stage};
use crate::{Controls, Frame, Module};

/// Each echo hums on a note of its own.
const HUMS: [&str; 8] =
    ["echo_1", "echo_2", "echo_3", "echo_4", "echo_5", "echo_6", "echo_7", "echo_8"];

pub(super) fn module() -> Module<Echoes> {
    Module::new(|level, _| level.echoes(), wiring)
        .implementation("retracing", Retracing::new)
        .status("echoes", status)
        .voices(voices)
}

fn wiring(_: &Level) -> Wiring<Echoes, Controls> {
    Wiring::new(stage::WORLD, facts)
}

fn facts(board: &Board<'_>) -> Facts {
    let mut facts = Facts::default();
    facts.zone = board.state::<Player>().location.zone;
    facts.bodies.reserve(board.state::<Others<Player>>().len());
    facts.bodies.extend(embodied(board, |_| true).map(|(echo, state)| {
        let mut body = Whereabouts::new(echo.name, state.location.zone, state.room());
        body.caught = state.mode() == Mode::Caught;
        // It matters only to a press.
        body.occupied = echo.pressed().has(Intent::Interact)
            && at_hand(board, BodyId::Other(echo.name)) != AtHand::default();
        body
    }));
    facts
}

/// What a body's `interact` would act on: an object with its action, a guard, or what it carries.
pub(crate) type AtHand = (Option<(Name, Name)>, Option<Name>, Option<Name>);

pub(crate) fn at_hand(world: &Snapshot, body: BodyId) -> AtHand {
    let focus = world.view::<SmartObjects>().focus_of(world.state::<SmartObjects>(), body);
    (
        focus.map(|it| (it.object, it.action)),
        world.state::<Agents>().stun_of(body),
        world.state::<Physics>().grip_of(body).map(|it| it.body),
    )
}

/// The same moment with a new echo, which is just as the player is but for empty hands. `None` if
/// the zone allows none.
pub(crate) fn with_echo(world: &Snapshot, setup: &Setup, track: Track) -> Option<Snapshot> {
    fn copy<S: PerBody>(world: Snapshot, name: Name) -> Snapshot {
        let mut states = world.state::<Others<S>>().clone();
        states.insert(name, world.state::<S>().clone().into());
        world.amended::<Others<S>>(states)
    }
    let mut echoes = world.state::<Echoes>().clone();
    let name = echoes.begin(setup, world.state::<Player>().location.zone, world.time(), track)?;
    let copies = [copy::<Portal>, copy::<Rails>, copy::<Player>].into_iter();
    Some(copies.fold(world.clone().amended::<Echoes>(echoes), |world, copy| copy(world, name)))
}

#[derive(Serialize)]
struct EchoStatus {
    platform: Hex,
    head: Vec3,
    state: &'static str,
    name: Name,
    astray: bool,
    carries: Option<Name>,
}

fn status(frame: &Frame) -> Vec<EchoStatus> {
    let physics = frame.world.state::<Physics>();
    let status = frame.echoes().map(|(echo, body)| EchoStatus {
        platform: body.location.platform,
        head: body.head().position,
        state: if echo.stands.is_some() { "standing" } else { "playing" },
        name: echo.name,
        astray: echo.is_astray(),
        carries: physics.grip_of(BodyId::Other(echo.name)).map(|grip| grip.body),
    });
    status.collect()
}

/// One that stands is silent, or eight would drown the guards.
fn voices(frame: &Frame, voices: &mut Vec<Voice>) {
    voices.extend(frame.echoes().filter(|(echo, _)| echo.stands.is_none()).map(|(echo, body)| {
        let cue = HUMS[usize::from(echo.number.saturating_sub(1)) % HUMS.len()];
        Voice::drone(cue, echo.name, Some(body.head().position), frame.world.time() - echo.born)
    }));
}

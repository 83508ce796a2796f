use std::collections::BTreeMap;

use serde::Serialize;
use sixfold_actor::Wiring;
use sixfold_audio::{Audio, Conductor, Facts, Input};
use sixfold_core::{Name, Vec3};
use sixfold_player::{Mode, Output as PlayerOutput, Player};
use sixfold_portal::{Output as PortalOutput, Portal};
use sixfold_zones::{Output as ZonesOutput, Zones};

use super::{Board, stage};
use crate::{Controls, Frame, Level, Module};

/// Both implementations keep the same state, so a save and a hash don't depend on the choice. Only
/// `kira` is given speakers, by the session.
pub(super) fn module() -> Module<Audio> {
    Module::new(|level, _| level.cues.clone(), wiring)
        .implementation("kira", Conductor::new)
        .implementation("silent", Conductor::new)
        .optional()
        .status("sounds", sounds)
        .voices(|frame, voices| {
            voices.extend(frame.world.state::<Audio>().voices(frame.world.time()))
        })
}

fn wiring(level: &Level) -> Wiring<Audio, Controls> {
    let ambiences: BTreeMap<_, _> =
        level.zones().iter().filter_map(|zone| Some((zone.name, zone.ambience?))).collect();
    let facts = move |board: &Board<'_>| {
        let mut facts = Facts::default();
        facts.zone = board.state::<Player>().location.zone;
        facts.ambience = ambiences.get(&facts.zone).copied();
        facts
    };
    Wiring::new(stage::WORLD, facts)
        .hears::<Zones>(|output, _, inbox| inbox.extend(of_zones(output)))
        .hears::<Portal>(|output, board, inbox| inbox.extend(of_portal(output, board)))
        .hears::<Player>(|output, _, inbox| inbox.extend(of_player(output)))
}

fn of_zones(output: &ZonesOutput) -> Option<Input> {
    Some(match *output {
        ZonesOutput::Entered { .. } => Input::play("zone_entered"),
        ZonesOutput::GateMoved { zone, open, position, .. } => {
            Input::play_at(if open { "gate_open" } else { "gate_shut" }, zone, position)
        }
        _ => return None,
    })
}

fn of_portal(output: &PortalOutput, board: &Board<'_>) -> Option<Input> {
    let at_portal = |cue, location| {
        let centre = board.view::<Zones>().centre(location)?;
        Some(Input::play_at(cue, location.zone, centre + Vec3::Y * 1.2))
    };
    let crossed = || board.state::<Portal>().opening().is_some_and(|opening| opening.crossed);
    match *output {
        PortalOutput::Opening(passage) => at_portal("portal_open", passage.from),
        PortalOutput::Closing(passage) => {
            at_portal("portal_close", if crossed() { passage.to } else { passage.from })
        }
        PortalOutput::Refused { location, .. } => at_portal("portal_refused", location),
        PortalOutput::Crossed(_) => Some(Input::play("cross")),
        _ => None,
    }
}

fn of_player(output: &PlayerOutput) -> Option<Input> {
    Some(Input::play(match output {
        PlayerOutput::Spark { .. } => "cast",
        PlayerOutput::Fizzled => "fizzle",
        PlayerOutput::Hurt => "hurt",
        PlayerOutput::Became(Mode::Finished) => "finish",
        _ => return None,
    }))
}

#[derive(Serialize)]
struct SoundStatus {
    name: Name,
    offset: f64,
}

fn sounds(frame: &Frame) -> Vec<SoundStatus> {
    let once =
        frame.world.state::<Audio>().voices(frame.world.time()).filter(|voice| !voice.looped);
    once.map(|voice| SoundStatus { name: voice.cue, offset: voice.offset.secs_f64() }).collect()
}

//! A kind or a sound is chosen from a list, so like any other choice it takes any letter case.
//! Each is respelt here, once, and all that follows compares names exactly.

use std::collections::{BTreeMap, BTreeSet};

use sixfold_core::Name;
use sixfold_smart_objects::{Action, Effect, Kinds};

use super::LevelFile;

/// The kinds and sounds that were built into the first release.
const FIRST: &str = "tree fruit ball lever bell bench goal portal_open portal_close portal_refused \
    cross zone_entered gate_open gate_shut cast fizzle hurt caught finish alert search stand_down \
    guard_hum step burst timber creak thud rustle chop eat kick pick_up throw chirp rail_mount \
    rail_grind rail_leave land fall hint hint_done rewind click notice dusk grove vigil heights stars";

/// Whether a level may have been written before this name was built in. If it has such a name of
/// its own, it must go on meaning just what it did.
pub(super) fn is_newer(built_in: Name) -> bool {
    FIRST.split(' ').all(|first| built_in != first)
}

/// The names to choose from.
struct Choices {
    exact: BTreeSet<Name>,
    /// `None` where two differ only by case, so that neither can be guessed.
    lowercase: BTreeMap<String, Option<Name>>,
}

impl Choices {
    fn new(built_in: impl Iterator<Item = Name>, own: impl Iterator<Item = Name>) -> Self {
        let (mut exact, mut lowercase) = (BTreeSet::from_iter(own), BTreeMap::new());
        let taken = BTreeSet::from_iter(exact.iter().map(|name| name.as_str().to_lowercase()));
        exact.extend(built_in.filter(|name| !(is_newer(*name) && taken.contains(name.as_str()))));
        for name in &exact {
            let entry = lowercase.entry(name.as_str().to_lowercase());
            entry.and_modify(|other| *other = None).or_insert(Some(*name));
        }
        Self { exact, lowercase }
    }

    fn respell(&self, name: &mut Name) {
        if !self.exact.contains(name)
            && let Some(Some(meant)) = self.lowercase.get(&name.as_str().to_lowercase())
        {
            *name = *meant;
        }
    }
}

struct Speller {
    kinds: Choices,
    sounds: Choices,
}

pub(super) fn respell(file: &mut LevelFile) {
    let built_in = sixfold_audio::Setup::default().cues.into_keys();
    let speller = Speller {
        kinds: Choices::new(
            Kinds::new(&[]).iter().map(|kind| kind.name),
            file.kinds.iter().map(|kind| kind.name),
        ),
        sounds: Choices::new(built_in, file.sounds.keys().copied()),
    };
    for kind in &mut file.kinds {
        [&mut kind.start, &mut kind.press, &mut kind.release, &mut kind.crash]
            .into_iter()
            .for_each(|it| speller.effects(it));
        speller.actions(&mut kind.actions);
    }
    for zone in &mut file.zones {
        zone.ambience.iter_mut().for_each(|sound| speller.sounds.respell(sound));
        for trigger in &mut zone.triggers {
            speller.effects(&mut trigger.then);
            speller.effects(&mut trigger.otherwise);
        }
        for object in &mut zone.objects {
            object.kind.iter_mut().for_each(|kind| speller.kinds.respell(kind));
            speller.actions(&mut object.actions);
        }
    }
}

impl Speller {
    fn actions(&self, actions: &mut [Action]) {
        for action in actions {
            action.sound.iter_mut().for_each(|sound| self.sounds.respell(sound));
            self.effects(&mut action.effects);
        }
    }

    fn effects(&self, effects: &mut [Effect]) {
        for effect in effects {
            match effect {
                Effect::Sound(sound) | Effect::Music(sound) => self.sounds.respell(sound),
                Effect::Spawn(spawn) => self.kinds.respell(&mut spawn.kind),
                Effect::After(after) => self.effects(&mut after.effects),
                Effect::Object(other) => self.effects(&mut other.effects),
                _ => {}
            }
        }
    }
}

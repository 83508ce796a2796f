use std::collections::BTreeMap;

use sixfold_core::{GameTime, Intent, Location, Name, Span};

use crate::{Aim, Facts, Setup, State, Task};

struct Trigger {
    /// What a save calls it. It survives hints being added, removed and reordered around it.
    name: Name,
    after: Span,
    unless: Option<Name>,
    aim: Aim,
    lesson: bool,
}

/// What starts a hint: the player's platform, or their standing about for long.
pub(crate) struct Triggers {
    hints: BTreeMap<Location, Vec<Trigger>>,
    pub(crate) lost_after: Option<Span>,
}

impl Triggers {
    pub(crate) fn new(setup: &Setup) -> Self {
        let mut triggers = BTreeMap::<_, Vec<Trigger>>::new();
        let mut counts = BTreeMap::new();
        let hints = setup.zones.iter().flat_map(|(zone, all)| all.iter().map(|hint| (*zone, hint)));
        for (zone, hint) in hints.filter(|(_, hint)| hint.faults().is_empty()) {
            let Some(aim) = hint.aims(zone).next() else { continue };
            let what = match aim {
                Aim::Captivate => "captivate".into(),
                Aim::Move { .. } => "guide_move".into(),
                Aim::Look(_) => "guide_look".into(),
                Aim::Show(clip) => format!("show_anim {clip:?}").to_lowercase(),
            };
            let count = counts.entry((zone, hint.on, what.clone())).or_insert(0);
            *count += 1;
            let name = Name::new(&format!("{what} {count} on {}", hint.on));
            let unless = hint.unless.map(|unless| unless.gate);
            let trigger = Trigger {
                name,
                after: Span::from_secs(hint.after),
                unless,
                aim,
                lesson: hint.lesson,
            };
            triggers.entry(Location::new(zone, hint.on)).or_default().push(trigger);
        }
        Self { hints: triggers, lost_after: setup.lost_after }
    }

    /// Those of the player's platform that are yet to play, each with when it is due.
    fn waiting(&self, state: &State) -> impl Iterator<Item = (&Trigger, GameTime)> {
        state.stay.into_iter().flat_map(move |(location, since)| {
            let played = state.played.get(&location.zone);
            let here = self.hints.get(&location).into_iter().flatten();
            here.filter(move |it| !played.is_some_and(|played| played.contains(&it.name)))
                .map(move |it| (it, since + it.after))
        })
    }

    /// Marks as played the hints that would show what the player has just done: those that are
    /// already due here. For a rewind it is all that show one, since it can undo having seen them.
    pub(crate) fn spare(&self, done: Intent, state: &mut State, now: GameTime) {
        let mut spared: Vec<(Name, &Trigger)> = Vec::new();
        if done == Intent::Rewind {
            spared
                .extend(self.hints.iter().flat_map(|(at, all)| all.iter().map(|it| (at.zone, it))));
        } else if let Some((at, _)) = state.stay {
            spared.extend(self.waiting(state).filter(|it| it.1 < now).map(|it| (at.zone, it.0)));
        }
        for (zone, trigger) in spared {
            if matches!(trigger.aim, Aim::Show(clip) if clip.intent() == Some(done)) {
                state.played.edit().entry(zone).or_default().insert(trigger.name);
            }
        }
    }

    /// When the next hint may be due, if the player stays where they are.
    pub(crate) fn due(&self, state: &State) -> Option<GameTime> {
        let lost = state.stay.and(self.lost_after).map(|after| state.stirred + after);
        self.waiting(state).map(|(_, due)| due).chain(lost).min()
    }

    /// The first in the level's order that is due and needed, with its name.
    pub(crate) fn fire(&self, state: &State, facts: &Facts, now: GameTime) -> Option<(Name, Task)> {
        let needed = |it: &Trigger| it.unless.is_none_or(|gate| !facts.open_gates.contains(&gate));
        let (trigger, _) = self.waiting(state).find(|(it, due)| *due <= now && needed(it))?;
        let task = Task::new(trigger.aim, facts.location.zone, trigger.unless);
        Some((trigger.name, Task { lesson: trigger.lesson, ..task }))
    }
}

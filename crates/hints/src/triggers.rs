use std::collections::BTreeMap;

use sixfold_core::{GameTime, Intent, Location, Name, Span};

use crate::{Aim, Facts, Setup, State, Task};

struct Trigger {
    /// What a save calls it. It survives hints being added, removed and reordered around it.
    name: Name,
    after: Span,
    unless: Option<Name>,
    aim: Aim,
}

/// A level's hints, by the platform that starts them.
pub(crate) struct Triggers(BTreeMap<Location, Vec<Trigger>>);

impl Triggers {
    pub(crate) fn new(setup: &Setup) -> Self {
        let mut triggers = BTreeMap::<_, Vec<Trigger>>::new();
        let mut counts = BTreeMap::new();
        for (zone, hint) in
            setup.zones.iter().flat_map(|(zone, hints)| hints.iter().map(move |hint| (*zone, hint)))
        {
            let Some(aim) = hint.aims(zone).next().filter(|_| hint.faults().is_empty()) else {
                continue;
            };
            let what = match aim {
                Aim::Captivate => "captivate".into(),
                Aim::Move { .. } => "guide_move".into(),
                Aim::Look(_) => "guide_look".into(),
                Aim::Show(clip) => format!("show_anim {clip:?}").to_lowercase(),
            };
            let count = counts
                .entry((zone, hint.on, what.clone()))
                .and_modify(|count| *count += 1)
                .or_insert(1);
            let name = Name::new(&format!("{what} {count} on {}", hint.on));
            let trigger = Trigger {
                name,
                after: Span::from_secs(hint.after),
                unless: hint.unless.map(|unless| unless.gate),
                aim,
            };
            triggers.entry(Location::new(zone, hint.on)).or_default().push(trigger);
        }
        Self(triggers)
    }

    /// Those of the player's platform that are yet to play, each with when it is due.
    fn waiting<'a>(&'a self, state: &'a State) -> impl Iterator<Item = (&'a Trigger, GameTime)> {
        state.stay.into_iter().flat_map(move |(location, since)| {
            let played = state.played.get(&location.zone);
            let here = self.0.get(&location).into_iter().flatten();
            here.filter(move |it| !played.is_some_and(|played| played.contains(&it.name)))
                .map(move |it| (it, since + it.after))
        })
    }

    /// The hints that a player who has just done something no longer needs, by zone and name: those
    /// that are queued to show it. Rewinding may go back to before any was shown, so it spares all.
    pub(crate) fn spared_by(
        &self,
        intent: Intent,
        state: &State,
        now: GameTime,
    ) -> Vec<(Name, Name)> {
        let shows =
            |it: &Trigger| matches!(it.aim, Aim::Show(clip) if clip.intent() == Some(intent));
        if intent == Intent::Rewind {
            let all = self.0.iter().flat_map(|(at, list)| list.iter().map(|it| (at.zone, it)));
            return all.filter(|(_, it)| shows(it)).map(|(zone, it)| (zone, it.name)).collect();
        }
        let queued = self.waiting(state).filter(|(it, due)| *due < now && shows(it));
        queued.filter_map(|(it, _)| Some((state.stay?.0.zone, it.name))).collect()
    }

    pub(crate) fn next_due(&self, state: &State) -> Option<GameTime> {
        self.waiting(state).map(|(_, due)| due).min()
    }

    /// The first in the level's order that is due and needed, with its name.
    pub(crate) fn fire(&self, state: &State, facts: &Facts, now: GameTime) -> Option<(Name, Task)> {
        let needed = |it: &Trigger| it.unless.is_none_or(|gate| !facts.open_gates.contains(&gate));
        let (trigger, _) = self.waiting(state).find(|(it, due)| *due <= now && needed(it))?;
        Some((trigger.name, Task::new(trigger.aim, facts.location.zone, trigger.unless)))
    }
}

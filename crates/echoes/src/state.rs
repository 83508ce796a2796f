use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use sixfold_actor::StateError;
use sixfold_core::{Body, GameTime, Name, Span};

use crate::{Echo, End, Output, Setup, Track};

/// The echoes, and the traces of those that have just dissolved.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct State {
    /// Oldest first.
    pub echoes: Vec<Echo>,
    /// Oldest first.
    pub traces: Vec<Trace>,
    /// What the next step has to tell.
    pub(crate) news: Vec<Output>,
}

/// What is left of an echo for a moment after it has dissolved.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Trace {
    /// Its [number](Echo::number).
    pub number: u8,
    /// Its zone.
    pub zone: Name,
    /// Its last pose there.
    pub body: Body,
    /// The height of its feet.
    pub floor: f32,
    /// Why it dissolved.
    pub end: End,
    /// When.
    pub since: GameTime,
}

impl Trace {
    /// How long it lasts.
    pub const LIFE: Span = Span::from_millis(1500);
}

impl State {
    /// Whether there is no echo, and no trace of one.
    pub fn is_empty(&self) -> bool {
        self.echoes.is_empty() && self.traces.is_empty()
    }

    /// Adds an echo whose track begins at that time, and ends the oldest if there are then too many.
    /// Returns its name, unless the zone allows none.
    ///
    /// A birth comes between two ticks, when a rewind is let go. So the game calls this, and a save
    /// that is made before the next tick has the echo too.
    pub fn begin(
        &mut self,
        setup: &Setup,
        zone: Name,
        now: GameTime,
        track: Track,
    ) -> Option<Name> {
        let others = setup.allowed(zone).checked_sub(1)?;
        // The others' bodies are forgotten only in the next tick, so their numbers aren't free.
        let fresh = self.traces.iter().filter(|it| now - it.since <= Span::MAX_TICK);
        let taken = self.echoes.iter().map(|it| it.number).chain(fresh.map(|it| it.number));
        let number = (1..=u8::MAX).find(|number| taken.clone().all(|it| it != *number))?;
        while self.echoes.len() > others {
            self.end(0, End::Replaced, now);
        }
        let echo = Echo::new(number, zone, now, track);
        let name = echo.name;
        self.news.push(Output::Born { echo: name, zone, at: echo.body().head.position });
        self.echoes.push(echo);
        Some(name)
    }

    pub(crate) fn end(&mut self, index: usize, end: End, now: GameTime) {
        let echo = self.echoes.remove(index);
        let (number, zone, body) = (echo.number, echo.zone, echo.body());
        self.news.push(Output::Ended { echo: echo.name, zone, at: body.head.position, end });
        self.traces.push(Trace { number, zone, body, floor: echo.room.y, end, since: now });
    }

    pub(crate) fn check(&self) -> Result<(), StateError> {
        let names = BTreeSet::from_iter(self.echoes.iter().map(|it| it.name));
        StateError::unless(names.len() == self.echoes.len(), "two echoes have the same name")?;
        let fault =
            self.echoes.iter().find_map(|it| Some(format!("{:?}: {}", it.name, it.fault()?)));
        fault.map_or(Ok(()), |cause| Err(StateError::new(cause)))
    }

    /// Drops the echoes that the level no longer allows.
    pub(crate) fn fit(mut self, setup: &Setup, warnings: &mut Vec<String>) -> Self {
        let mut younger = self.echoes.len();
        self.echoes.retain(|Echo { name, zone, .. }| {
            younger -= 1;
            let stays = younger < setup.allowed(*zone);
            warnings.extend((!stays).then(|| format!("zone {zone:?} no longer allows {name}")));
            stays
        });
        self
    }
}

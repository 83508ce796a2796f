//! Counts what happens in a game. What a rewind undoes still counts, since it was played.

use std::collections::{BTreeMap, BTreeSet};

use sixfold_agents::{Agents, Duty};
use sixfold_core::{Direction, Intent, Location, Name, Vec3Swizzles};
use sixfold_game::{Frame, TimeMode};
use sixfold_player::Player;
use sixfold_zones::Zones;

#[derive(Default)]
pub(super) struct Tally {
    /// Rides too.
    pub(super) hops: u32,
    /// Presses that take, work, throw or stun.
    pub(super) uses: u32,
    /// Arrivals with two or more ways on, beside the way back.
    pub(super) decisions: u32,
    /// The most hops in a row with no decision, use, new zone, or guard in range.
    pub(super) dullest: u32,
    pub(super) most_echoes: usize,
    pub(super) has_had_alarm: bool,
    /// Each platform that has been stood on.
    pub(super) places: BTreeSet<Location>,
    /// Each state that a guard has taken up.
    begun: Vec<Duty>,
    duties: BTreeMap<(Name, Name), Duty>,
    place: Option<Location>,
    dull: u32,
}

impl Tally {
    pub(super) fn count(&self, duty: Duty) -> usize {
        self.begun.iter().filter(|it| **it == duty).count()
    }

    pub(super) fn watch(&mut self, frame: &Frame) {
        let (player, agents) = (frame.world.state::<Player>(), frame.world.state::<Agents>());
        let (place, is_playing) = (player.location, frame.present.flow == TimeMode::Playing);
        self.places.insert(place);
        if let Some(from) = self.place.replace(place).filter(|it| *it != place && is_playing) {
            let is_decision = ways_on(frame, place).filter(|it| *it != from).count() >= 2;
            (self.hops, self.decisions) = (self.hops + 1, self.decisions + u32::from(is_decision));
            self.dullest = self.dullest.max(self.dull + 1);
            self.dull = if is_decision || from.zone != place.zone { 0 } else { self.dull + 1 };
        }
        if frame.controls.as_ref().is_some_and(|it| it.pressed.has(Intent::Interact)) {
            (self.uses, self.dull) = (self.uses + 1, 0);
        }
        for (guard, spec) in
            agents.guards(place.zone).zip(&frame.level.zone(place.zone).unwrap().guards)
        {
            let (duty, away) = (guard.duty.state, guard.walker.position - player.head().position);
            if self.duties.insert((place.zone, guard.name), duty) != Some(duty) && is_playing {
                self.begun.push(duty);
            }
            if duty.is_awake() && !spec.ignores_player && away.xz().length() < spec.soft_range {
                self.dull = 0;
            }
        }
        self.most_echoes = self.most_echoes.max(frame.echoes().count());
        self.has_had_alarm |= frame.status().get("alarm").unwrap().as_f64() > Some(0.0);
    }
}

fn ways_on(frame: &Frame, place: Location) -> impl Iterator<Item = Location> {
    let portal = move |way| frame.world.view::<Zones>().way(place, way).destination();
    let rails = frame.level.links().iter().filter(move |it| it.from == place).map(|it| it.to);
    BTreeSet::from_iter(Direction::ALL.into_iter().filter_map(portal).chain(rails)).into_iter()
}

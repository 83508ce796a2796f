//! Matches a saved state to a level that may have been edited since.

use std::collections::BTreeMap;

use sixfold_core::Name;

use crate::state::Journey;
use crate::{Ball, Body, Setup, State};

impl State {
    /// Keeps what the level still has, and adds what it has gained.
    pub(crate) fn matched_to(mut self, setup: &Setup, warnings: &mut Vec<String>) -> Self {
        for name in setup.zones.keys() {
            self.zones.entry(*name).or_default();
        }
        self.match_travellers(setup, warnings);
        for (name, zone) in &mut self.zones {
            let level = setup.zones.get(name).into_iter().flatten().filter(|ball| ball.is_sound());
            let mut missing = BTreeMap::from_iter(level.clone().map(|ball| (ball.name, *ball)));
            zone.gone =
                zone.gone.iter().copied().filter(|it| missing.remove(it).is_some()).collect();
            let matched = |body: &Body| match missing.remove(&body.ball.name) {
                // One that the designer has moved or changed starts afresh.
                Some(ball) if ball != body.ball => Some(Body::new(ball, false)),
                None if !body.added && body.journey.is_none() => {
                    warnings.push(no_longer(*name, body));
                    None
                }
                _ => Some(*body),
            };
            zone.bodies = zone.bodies.iter().filter_map(matched).collect();
            let new = level.filter_map(|ball| missing.remove(&ball.name));
            zone.bodies.extend(new.map(|ball| Body::new(ball, false)));
        }
        self
    }

    /// A body of the level that has travelled stays where it is, as whatever the level now says that
    /// it is, and is missing from whichever zone now lists it. If the zone that it is in is no more,
    /// it starts afresh.
    fn match_travellers(&mut self, setup: &Setup, warnings: &mut Vec<String>) {
        let travellers = self.zones.iter().flat_map(|(name, zone)| {
            let own = zone.bodies.iter().filter(|body| !body.added);
            own.filter_map(|body| Some((*name, *body, body.journey?)))
        });
        for (here, body, journey) in Vec::from_iter(travellers) {
            let name = body.ball.name;
            let listed = listing(setup, journey.from, name);
            warnings.extend(listed.is_none().then(|| no_longer(journey.from, &body)));
            let kept = listed.filter(|_| setup.zones.contains_key(&here)).map(|(from, ball)| {
                let journey = (from != here).then_some(Journey { from, ..journey });
                Body {
                    ball,
                    journey,
                    still: if ball == body.ball { body.still } else { 0 },
                    ..body
                }
            });
            if let Some((from, _)) = listed {
                let gone = &mut self.zones.entry(from).or_default().gone;
                match kept.is_some_and(|body| body.journey.is_some()) {
                    true if gone.iter().all(|it| *it != name) => gone.push(name),
                    true => {}
                    false => gone.retain(|it| *it != name),
                }
            }
            let zone = self.zones.entry(here).or_default();
            match kept.zip(zone.find(name)) {
                Some((body, index)) => zone.bodies.set(index, body),
                None => zone.bodies.retain(|it| it.ball.name != name),
            }
        }
    }
}

/// The zone in which the level lists a traveller that began in `from`, and what it lists.
fn listing(setup: &Setup, from: Name, body: Name) -> Option<(Name, Ball)> {
    let all = setup.zones.iter().flat_map(|(zone, balls)| balls.iter().map(|ball| (*zone, *ball)));
    let mut sound = all.filter(|(_, ball)| ball.name == body && ball.is_sound());
    sound.find(|(zone, ball)| ball.travels || *zone == from)
}

fn no_longer(zone: Name, body: &Body) -> String {
    format!("zone {zone:?} no longer has body {:?}", body.ball.name)
}

//! Which action a body's hand chooses. This reads only a zone's rows, so the runner can ask it
//! without waking the actor.

use sixfold_core::{BodyId, Bulk, Floor, Rows, Solids, Vec3, Vec3Swizzles, Walls};

use crate::catalog::{Blueprint, ZoneCatalog};
use crate::scenery;
use crate::state::Holder;
use crate::{Action, Claim, Facts, Reach, Thing, User};

/// Another action must be this much closer, in metres, to take the focus.
const HYSTERESIS: f32 = 0.06;
/// The hand may stray this much beyond the range of an action that is under way.
const LEEWAY: f32 = 0.4;

/// The cost of an action at a distance from the hand. The cheapest gets the focus.
pub(crate) type Weigh = fn(&Action, f32) -> f32;

/// An action of an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pick {
    pub(crate) slot: usize,
    pub(crate) action: usize,
}

/// What becomes of the focus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// It stays on its action, or on nothing.
    Stays,
    /// It goes to this action, or to nothing. An action that was under way is cut short.
    Moves(Option<Pick>),
}

/// A zone as the hand finds it.
pub(crate) struct Survey<'a> {
    pub(crate) catalog: &'a ZoneCatalog,
    pub(crate) things: &'a Rows<Thing>,
    pub(crate) facts: &'a Facts,
    pub(crate) weigh: Weigh,
    pub(crate) body: BodyId,
}

impl Survey<'_> {
    /// `held` is the present focus.
    pub(crate) fn verdict(&self, held: Option<Pick>) -> Verdict {
        let reach = self.facts.reach_of(self.body);
        let is_alone = |it: Reach| {
            let arm = it.head.distance(it.hand) + HYSTERESIS;
            self.catalog.near(it.head.xz(), arm * 1.001, self.things.len()).next().is_none()
        };
        if held.is_none() && reach.is_none_or(is_alone) {
            return Verdict::Stays;
        }
        // A hand that is put into a solid counts as being where it went in.
        let hand = reach.map(|it| self.solids().stop(it.head, it.hand, Bulk::default()));
        let current = held.and_then(|Pick { slot, action }| {
            let thing = self.things.get(slot)?;
            let blueprint = self.catalog.blueprint(slot, thing)?;
            let (action, claim) =
                (blueprint.kind.actions.get(action)?, thing.adverts.get(action)?.claim);
            let at = thing.position + blueprint.offset(action.offset);
            Some((
                at,
                action.range,
                claim.is_some_and(|it| it.holder() == Holder::body(self.body) && it.is_busy()),
                blueprint,
                thing,
            ))
        });
        if let Some((hand, (at, range, true, blueprint, thing))) = hand.zip(current) {
            let near =
                Action::gap(hand, at) <= range + LEEWAY && self.reaches(hand, at, blueprint, thing);
            let near = near && self.facts.carried_by(self.body).is_none();
            return if near {
                Verdict::Stays
            } else {
                Verdict::Moves(self.best(hand, held, Some(at)))
            };
        }
        match hand.and_then(|hand| self.best(hand, held, current.map(|current| current.0))) {
            best if best == held => Verdict::Stays,
            best => Verdict::Moves(best),
        }
    }

    /// `favoured` is the place of the present focus. Of two actions in one place, the one with the
    /// shorter range wins, so reaching further in gives another choice.
    fn best(&self, hand: Vec3, held: Option<Pick>, favoured: Option<Vec3>) -> Option<Pick> {
        let mut best: Option<((f32, f32, usize), Pick)> = None;
        let (me, carried) = (Holder::body(self.body), self.facts.carried_by(self.body));
        let (met, defers) = (self.facts.met_by(self.body), self.facts.defers(self.body));
        // A glance takes nothing, so it may rest on what another has only chosen.
        let is_open =
            |it: Claim| it.holder() == me || !it.is_busy() && (defers || it.holder() > me);
        // A hair more, so that rounding never drops what the exact test would take.
        let far = (self.catalog.widest + HYSTERESIS) * 1.001;
        self.catalog.near(hand.xz(), HYSTERESIS, self.things.len()).for_each(|slot| {
            let close =
                |thing: &&Thing| thing.position.xz().distance_squared(hand.xz()) <= far * far;
            let Some(thing) = self.things.get(slot).filter(close) else { return };
            let Some(blueprint) = self.catalog.blueprint(slot, thing) else { return };
            for (index, action, advert) in blueprint.offered(thing.look, &thing.adverts, met) {
                let at = thing.position + blueprint.offset(action.offset);
                let real = Action::gap(hand, at);
                let distance = real - if Some(at) == favoured { HYSTERESIS } else { 0.0 };
                let mine = held == Some(Pick { slot, action: index });
                // Only the action in focus may be a little out of range.
                let in_range = if mine { distance } else { real } <= action.range;
                let rank = || ((self.weigh)(action, distance), action.range, slot);
                if in_range
                    && action.admits(User::Player)
                    && !(defers && action.finishes())
                    && !self.facts.withholds(thing.name, self.body)
                    && carried.is_none_or(|it| action.wants(it))
                    && advert.claim.is_none_or(is_open)
                    && best.is_none_or(|best| rank() < best.0)
                    && self.reaches(hand, at, blueprint, thing)
                {
                    best = Some((rank(), Pick { slot, action: index }));
                }
            }
        });
        best.map(|(_, pick)| pick)
    }

    /// Whether nothing is between a hand and a place on an object, but that object itself.
    fn reaches(&self, hand: Vec3, at: Vec3, blueprint: &Blueprint, thing: &Thing) -> bool {
        if !blueprint.kind.is_solid() {
            return !self.solids().part(hand, at);
        }
        let own = Walls::from(scenery::walls(blueprint, thing));
        let surface = Solids::new(&Floor::default(), &own).stop(hand, at, Bulk::default());
        !self.solids().part(hand, surface)
    }

    fn solids(&self) -> Solids<'_> {
        Solids::new(&self.facts.floor, &self.facts.walls)
    }
}

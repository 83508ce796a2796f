use std::collections::{BTreeMap, BTreeSet};

use sixfold_actor::StateError;
use sixfold_core::{GameTime, Name, Shared, Span, Vec3};

use crate::catalog::{self, ZoneCatalog};
use crate::state::Holder;
use crate::{Kind, Setup, State, Thing, User, Zone};

/// Matches a saved state to a level. A new game is an empty state fitted to it.
pub(crate) fn fit(setup: &Setup, mut saved: State, warnings: &mut Vec<String>) -> State {
    let mut zones = BTreeMap::new();
    for (name, catalog) in catalog::of(setup) {
        let mut zone = saved.zones.remove(&name).unwrap_or_default();
        let agents = setup.zones[&name].agents.iter().map(|agent| User::Agent(*agent));
        let users =
            BTreeSet::from_iter(agents.chain((name == saved.running).then_some(User::Player)));
        for object in fit_zone(&catalog, &mut zone, &users) {
            warnings.push(format!("zone {name:?} no longer has object {object:?}"));
        }
        zones.insert(name, zone);
    }
    let lost = saved.zones.iter().filter(|(_, zone)| !zone.things.is_empty());
    warnings.extend(lost.map(|(name, _)| format!("the objects of zone {name:?} are gone")));
    State { running: saved.running, zones }
}

pub(crate) fn check(saved: &State) -> Result<(), StateError> {
    let sound = |thing: &Thing| thing.position.abs().cmplt(Vec3::splat(1e7)).all();
    let mut things = saved.zones.values().flat_map(|zone| zone.things.iter());
    let Some(thing) = things.find(|thing| !sound(thing)) else { return Ok(()) };
    Err(StateError::new(format!("object {:?} is out of the world", thing.name)))
}

/// Only `users` keep a claim, and only one each. Returns the objects that the level no longer has.
fn fit_zone(catalog: &ZoneCatalog, zone: &mut Zone, users: &BTreeSet<User>) -> Vec<Name> {
    let mut holders = BTreeSet::new();
    let may_hold = &mut |holder: Holder| users.contains(&holder.user) && holders.insert(holder);
    let mut saved: BTreeMap<_, _> = zone.things.iter().map(|thing| (thing.name, thing)).collect();
    let (mut things, mut gone) = (Vec::new(), Vec::new());
    for (name, foot, blueprint) in &catalog.placed {
        let fresh = Thing::new(*name, &blueprint.kind, *foot, zone.clock);
        let old = saved.remove(name).filter(|old| old.kind == fresh.kind && old.parent.is_none());
        let is_loose = blueprint.kind.body.is_some();
        let kept = old.map(|old| {
            let position = if is_loose { old.position } else { fresh.position };
            refit(Thing { position, ..old.clone() }, &blueprint.kind, may_hold)
        });
        things.push(kept.unwrap_or(fresh));
    }
    let unplaced = zone.things.iter().filter(|thing| saved.remove(&thing.name).is_some());
    for thing in unplaced.filter(|thing| !thing.is_over()) {
        match catalog.unplaced(thing) {
            Some(blueprint) => things.push(refit(thing.clone(), &blueprint.kind, may_hold)),
            None => gone.push(thing.name),
        }
    }
    let delays = zone.pending.iter().map(|pending| pending.due);
    if let Some(last) = things.iter().flat_map(Thing::alarms).chain(delays).max() {
        // The clock must run on for at least one tick, or an alarm that is due would never ring.
        zone.busy_until = zone.busy_until.max(last).max(zone.clock + Span::from_nanos(1));
    }
    zone.things = things.into_iter().collect();
    gone
}

/// Gives a thing one advert for each action that its kind now has, and drops the claims that are void.
fn refit(mut thing: Thing, kind: &Kind, may_hold: &mut impl FnMut(Holder) -> bool) -> Thing {
    let mut adverts =
        Thing::new(thing.name, kind, thing.position, GameTime::START).adverts.to_vec();
    for advert in &mut adverts {
        if let Some(old) = thing.adverts.iter().find(|old| old.action == advert.action) {
            advert.on = old.on;
            advert.claim = old.claim.filter(|claim| {
                let ends =
                    claim.until.is_some() || (claim.user == User::Player && claim.using.is_none());
                ends && may_hold(claim.holder())
            });
        }
    }
    thing.adverts = Shared::new(adverts);
    thing
}

use std::collections::{BTreeMap, BTreeSet};

use sixfold_actor::StateError;
use sixfold_core::{GameTime, Name, Shared, Span};

use crate::catalog::{Catalog, ZoneCatalog};
use crate::state::Holder;
use crate::{Kind, Setup, State, Thing, User, Zone};

/// Matches a saved state to a level. A new game is an empty state fitted to it.
pub(crate) fn fit(setup: &Setup, mut saved: State, warnings: &mut Vec<String>) -> State {
    let mut zones = BTreeMap::new();
    for (name, catalog) in Catalog::new(setup).zones {
        let zone = saved.zones.remove(&name).unwrap_or_default();
        let agents = setup.zones[&name].agents.iter().map(|agent| User::Agent(*agent));
        let users =
            BTreeSet::from_iter(agents.chain((name == saved.running).then_some(User::Player)));
        let mut holders = BTreeSet::new();
        let mut may_hold = |holder: Holder| users.contains(&holder.user) && holders.insert(holder);
        let mut warn =
            |object: Name| warnings.push(format!("zone {name:?} no longer has object {object:?}"));
        zones.insert(name, fit_zone(&catalog, zone, &mut may_hold, &mut warn));
    }
    let lost = saved.zones.iter().filter(|(_, zone)| !zone.things.is_empty());
    warnings.extend(lost.map(|(name, _)| format!("the objects of zone {name:?} are gone")));
    State { running: saved.running, zones }
}

pub(crate) fn check(saved: &State) -> Result<(), StateError> {
    let mut things = saved.zones.values().flat_map(|zone| zone.things.iter());
    things.try_for_each(|thing| {
        let sound = thing.position.is_finite() && thing.position.abs().max_element() < 1e7;
        if sound {
            Ok(())
        } else {
            Err(StateError::new(format!("object {:?} is out of the world", thing.name)))
        }
    })
}

fn fit_zone(
    catalog: &ZoneCatalog,
    mut zone: Zone,
    may_hold: &mut impl FnMut(Holder) -> bool,
    warn: &mut impl FnMut(Name),
) -> Zone {
    let mut saved: BTreeMap<_, _> = zone.things.iter().map(|thing| (thing.name, thing)).collect();
    let mut things = Vec::new();
    for (name, foot, blueprint) in &catalog.placed {
        let fresh = Thing::new(*name, &blueprint.kind, *foot, zone.clock);
        let old = saved.remove(name).filter(|old| old.kind == fresh.kind && old.parent.is_none());
        things.push(
            old.map(|old| {
                let position =
                    if blueprint.kind.body.is_some() { old.position } else { fresh.position };
                refit(Thing { position, ..old.clone() }, &blueprint.kind, may_hold)
            })
            .unwrap_or(fresh),
        );
    }
    for thing in
        zone.things.iter().filter(|thing| saved.remove(&thing.name).is_some() && !thing.look.gone)
    {
        match thing.parent.and(thing.kind).and_then(|kind| catalog.kinds.get(kind)) {
            Some(kind) => things.push(refit(thing.clone(), kind, may_hold)),
            None => warn(thing.name),
        }
    }
    let last = things.iter().flat_map(Thing::alarms).max();
    zone.busy_until = zone
        .busy_until
        .max(last.map_or(GameTime::START, |due| due.max(zone.clock + Span::from_nanos(1))));
    zone.things = things.into_iter().collect();
    zone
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

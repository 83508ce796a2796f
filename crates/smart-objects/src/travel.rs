//! An object's way into another zone. This works on the zones' rows, which their worlds then follow.

use sixfold_core::{Name, Span, Vec3};

use crate::catalog::Catalog;
use crate::{State, Thing};

/// Moves an object with its stage, its adverts and its delays. One of the level leaves its row
/// behind as gone, and has that row again if it comes back.
pub(crate) fn travel(
    catalog: &Catalog,
    state: &mut State,
    object: Name,
    [from, to]: [Name; 2],
    at: Vec3,
) -> Option<()> {
    let (left, reached) = (catalog.get(&from)?, catalog.get(&to)?);
    let (zone, arrival) = (state.zones.get(&from)?, state.zones.get(&to)?);
    let slot = left.slot(object, &zone.things)?;
    let mut thing = zone.things.get(slot).filter(|it| !it.look.gone && at.is_finite())?.clone();
    let home = reached.slot(object, &arrival.things);
    let is_free = home.is_none_or(|home| arrival.things[home].look.gone);
    (is_free && reached.unplaced(&thing).is_some_and(|it| it.kind.travels())).then_some(())?;

    // Each zone has its own clock.
    let (then, now) = (zone.clock, arrival.clock);
    thing.adverts.edit().iter_mut().for_each(|advert| advert.claim = None);
    thing.pending.edit().iter_mut().for_each(|it| it.due = now + (it.due - then));
    (thing.look.since, thing.look.played) = (None, None);

    let things = &mut state.zones.get_mut(&from)?.things;
    if slot < left.placed.len() {
        things.set(slot, Thing { pending: Default::default(), ..thing.clone() });
        things.edit(slot).look.gone = true;
    } else {
        things.retain(|other| other.name != object);
    }
    let zone = state.zones.get_mut(&to)?;
    if let Some(last) = thing.alarms().max() {
        zone.busy_until = zone.busy_until.max(last).max(now + Span::from_nanos(1));
    }
    thing.position = at;
    match home {
        Some(home) => zone.things.set(home, thing),
        None => zone.things.push(thing),
    }
    Some(())
}

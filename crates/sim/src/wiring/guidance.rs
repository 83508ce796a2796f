//! What hints need to know of the layout, worked out in their own terms.

use sixfold_actor::Snapshot;
use sixfold_core::{Direction, Location, Vec3, lift};
use sixfold_hints::{Errand, Guidance, Input, Leg, Verdict, Way};
use sixfold_plan::{Deed, Planner, Step};
use sixfold_portal::Output as PortalOutput;
use sixfold_rails::Passage;
use sixfold_smart_objects::SmartObjects;
use sixfold_zones::{Layout, Link, Via, Zones};

use super::planning::{is_settled, observation, target};

/// A plate that is this near to a platform's centre, in metres, needs no throw.
const WITHIN_REACH: f32 = 1.6;

/// Where a portal that opens, or is refused, sends its probe.
pub(super) fn probe(output: &PortalOutput, layout: &Layout) -> Option<Input> {
    let beyond = |from: Location, direction: Direction, cells: f32| {
        Some(layout.centre(from)? + lift(direction.unit() * 2.0 * cells, 1.0))
    };
    let (direction, to, verdict) = match *output {
        PortalOutput::Opening(passage) => {
            let (from, to, direction) = (passage.from, passage.to, passage.direction);
            // A bridge leads to nowhere that can be flown to, so its probe ends at the edge.
            let in_line = (1..=Layout::REACH)
                .any(|cells| to == Location::new(from.zone, from.platform.step(direction, cells)));
            let end =
                if in_line { layout.centre(to)? + Vec3::Y } else { beyond(from, direction, 0.5)? };
            (direction, end, Verdict::Open)
        }
        PortalOutput::Refused { direction, obstacle: Some(point), .. } => {
            (direction, point, Verdict::Blocked)
        }
        PortalOutput::Refused { location, direction, obstacle: None } => {
            (direction, beyond(location, direction, Layout::REACH as f32)?, Verdict::Void)
        }
        _ => return None,
    };
    Some(Input::Probe { direction, to, verdict })
}

/// The way between two platforms, with each rail as a hint would show it.
pub(super) fn route(
    layout: &Layout,
    from: Location,
    to: Location,
    links: &[Link],
    passages: &[Passage],
) -> Vec<Leg> {
    let leg = |leg: sixfold_zones::Leg| {
        let way = match leg.via {
            Via::Portal(direction) => Way::Portal(direction),
            Via::Link(index) => by_rail(*passages.get(index)?, layout.centre(leg.to)?),
        };
        Some(Leg { from: leg.from, way })
    };
    layout.route(from, to, links).into_iter().flatten().filter_map(leg).collect()
}

fn by_rail(Passage { stand, heading, leap, .. }: Passage, end: Vec3) -> Way {
    Way::Rail { stand, heading, leap, end }
}

/// The next step of the plan from where a lost player is, or word that there is none.
pub(super) fn lead(world: &Snapshot, planner: &Planner) -> Option<Input> {
    planner.has_goal().then_some(())?;
    let (seen, layout) = (observation(world), world.view::<Zones>());
    let mut legs = Vec::new();
    let guide = |errand, to, point: Option<Vec3>, legs| {
        Some(Input::Guide(Guidance::new(errand, to, point.or(layout.centre(to))?, legs)))
    };
    let sixfold_plan::Verdict::Open(plan) = planner.search(&planner.observe(&seen)?) else {
        return guide(Errand::Rewind, seen.location, None, legs).filter(|_| is_settled(world));
    };
    let carries = seen.held.is_some();
    for &Step { from, to, deed, stand, .. } in &plan.steps {
        // A way that comes back to a platform has changed something, so the rest is another errand.
        let returns = to == from || legs.iter().any(|leg: &Leg| leg.from == to);
        let (errand, point) = match deed {
            Deed::Hop(_) | Deed::Ride(_) if returns && !legs.is_empty() => (Errand::Go, None),
            Deed::Hop(way) if legs.is_empty() && layout.way(from, way).destination().is_none() => {
                (stand.map_or(Errand::Wait, |_| Errand::Stand), stand)
            }
            Deed::Hop(way) if layout.way(from, way).destination().is_none() => (Errand::Go, None),
            Deed::Hop(way) => {
                legs.push(Leg { from, way: Way::Portal(way) });
                continue;
            }
            Deed::Ride(passage) => {
                legs.push(Leg { from, way: by_rail(passage, layout.centre(to)?) });
                continue;
            }
            Deed::Use { action, .. } => {
                let (object, at) = target(world, from, deed)?;
                let figure = world.view::<SmartObjects>().figure(
                    world.state::<SmartObjects>(),
                    from.zone,
                    object,
                );
                let mut offers =
                    figure.iter().flat_map(|it| it.offers()).filter(|it| it.name == action);
                // An action that wants what is carried is taken by letting go, and not by a press.
                let is_brought = seen.held.is_some_and(|held| offers.any(|it| it.wants(held)));
                (if is_brought { Errand::Put } else { Errand::Use }, Some(at))
            }
            Deed::Put { at, .. } if carries && layout.centre(from)?.distance(at) < WITHIN_REACH => {
                (Errand::Put, Some(at))
            }
            Deed::Put { at, .. } => (Errand::Throw, Some(at)),
            Deed::LeaveEcho => (Errand::LeaveEcho, stand),
            Deed::Leap => (Errand::Leap, None),
            Deed::Trigger { .. } if stand.is_some() => (Errand::Stand, stand),
            Deed::Rewind | Deed::GoBack => (Errand::Rewind, None),
            // What the player can't bring about for certain is passed over, for what they can.
            Deed::Luck | Deed::Loosen(_) => continue,
            _ => (Errand::Wait, None),
        };
        return guide(errand, from, point, legs);
    }
    let end = plan.steps.last().filter(|_| !legs.is_empty())?.to;
    guide(Errand::Go, end, None, legs)
}

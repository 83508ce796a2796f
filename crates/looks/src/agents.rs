//! Guards and critters where they stand, and what the guards see.

use std::collections::BTreeMap;

use sixfold_agents::{Agents, Duty, Role, Walker};
use sixfold_core::{Name, Pose, Vec2, Vec3, Vec3Swizzles};
use sixfold_player::Player;
use sixfold_scene::{Figure, Layer, Mark, Overlay, Pattern};
use sixfold_sim::{Frame, Vantage};
use sixfold_smart_objects::{SmartObjects, User};
use sixfold_vision::{Occluders, Patch, Sight, Viewer, Vision};

use crate::fixtures::Sorted;
use crate::motion::ease;
use crate::objects::shadow;
use crate::palette::{Colours, PINK, RED};
use crate::{beam, camera, critter, darkness, guard};

const GUARD_RANGE: f32 = 60.0;
/// How far from its middle anything of a guard is drawn: its sign too, and its light on the floor.
const GUARD_REACH: f32 = 2.2;
const CRITTER_RANGE: f32 = 30.0;
/// Beyond this, the face and ears of a critter would be smaller than a pixel or two.
const CRITTER_DETAIL: f32 = 14.0;
/// A cone fades out as its nearest point gets this far away.
const CONE_RANGE: f32 = 20.0;
/// In a crowd, only the nearest guards' cones are worked out.
const MOST_CONES: usize = 12;
/// Likewise, the rays of beams.
const MOST_BEAMS: usize = 24;
/// How strongly the part of a cone is drawn in which darkness hides a head.
const IN_THE_DARK: f32 = 0.1;

pub(crate) fn agents(
    frame: &Frame,
    vantage: &Vantage<'_>,
    sorted: Option<&Sorted>,
    layer: &mut Layer,
) {
    let (name, floor) = (vantage.zone.name(), vantage.zone.floor());
    let Some(zone) = frame.world.state::<Agents>().zones.get(&name) else { return };
    let (time, busy) =
        (frame.world.time().elapsed().secs_f64(), animations(frame, vantage, sorted));
    let stance = |name: Name, walker: &Walker| {
        let (animation, scale) = busy.get(&name).copied().unwrap_or((Pose::IDENTITY, 1.0));
        (Pose::new(walker.position, walker.heading.rotation()) * animation, scale)
    };
    let (specs, head) =
        (frame.level.zone(name).map_or(&[][..], |it| &it.guards), vantage.head.position);
    let is_running = frame.world.state::<Player>().location.zone == name;
    let guards = zone
        .guards
        .iter()
        .zip(specs)
        .filter(|(it, _)| it.duty.state != Duty::Absent || vantage.overview);
    for (it, spec) in guards.filter(|(it, _)| vantage.within(it.walker.position, GUARD_RANGE)) {
        let top = Vec3::Y * spec.eye_height.max(2.0) / 2.0;
        if !vantage.shows(it.walker.position + top, GUARD_REACH + top.y - 1.0) {
            continue;
        }
        // A guard can be switched in a zone whose clock stands, and must not stay halfway there.
        let settled =
            it.duty.previous == it.duty.state || !is_running && it.duty.since == zone.clock;
        let held = it.duty.held(zone.clock).secs() + if settled { 1.0 } else { 0.0 };
        if spec.is_beam(it.orders.as_deref()) {
            beam::post(layer, it, held, head);
            continue;
        } else if it.role == Role::Camera {
            camera::camera(layer, it, spec.eye_height, held, head);
            continue;
        }
        let light =
            guard::guard(layer, (it, spec), stance(it.name, &it.walker).0, held, time, head);
        layer.marks.push(Mark::new(
            Figure::Glow,
            it.walker.position,
            Vec2::splat(1.5),
            light.faded(0.25),
        ));
        shadow(layer, floor, it.walker.position, 0.3);
    }
    let accent = vantage.palette.sky().accent;
    let shows = |at| vantage.within(at, CRITTER_RANGE) && vantage.shows(at, 1.0);
    for it in zone.critters.iter().filter(|it| shows(it.walker.position)) {
        let ((feet, scale), at) = (stance(it.name, &it.walker), it.walker.position);
        critter::critter(layer, it, feet, scale, time, accent, vantage.within(at, CRITTER_DETAIL));
        shadow(layer, floor, at, 0.14);
    }
}

/// How the actions that agents are taking move and scale them.
fn animations(
    frame: &Frame,
    vantage: &Vantage<'_>,
    sorted: Option<&Sorted>,
) -> BTreeMap<Name, (Pose, f32)> {
    let (view, state) = (frame.world.view::<SmartObjects>(), frame.world.state::<SmartObjects>());
    let zone = vantage.zone.name();
    let figures: &mut dyn Iterator<Item = _> = match sorted {
        Some(it) => &mut it.in_use.iter().filter_map(|row| view.figure_in_row(state, zone, *row)),
        None => &mut view.figures(state, zone, vantage.head.position, CRITTER_RANGE),
    };
    let agent = |(user, pose, scale)| match user {
        User::Agent(name) => Some((name, (pose, scale))),
        _ => None,
    };
    figures.flat_map(|figure| figure.users()).filter_map(agent).collect()
}

/// `heights` are those of the zone's lowest and highest platform.
pub(crate) fn cones(frame: &Frame, vantage: &Vantage<'_>, heights: [f32; 2], layer: &mut Layer) {
    let (zone, floor) = (vantage.zone, vantage.zone.floor());
    let away = |viewer: &Viewer| vantage.distance(viewer.position) - viewer.cone.reach();
    let mut viewers = Vec::from_iter(frame.viewers(zone.name()).filter(|it| away(it) < CONE_RANGE));
    let mut beams = Vec::from_iter(viewers.extract_if(.., |it| it.beam));
    for (list, most) in [(&mut viewers, MOST_CONES), (&mut beams, MOST_BEAMS)] {
        if list.len() > most && !vantage.overview {
            list.sort_by(|a, b| away(a).total_cmp(&away(b)));
            list.truncate(most);
        }
    }
    for it in &beams {
        let state =
            frame.world.state::<Agents>().guards(zone.name()).find(|guard| guard.name == it.name);
        beam::rays(layer, it, state.map(|it| it.duty.state).unwrap_or_default(), zone.solids());
    }
    let pools = darkness::pools(frame, vantage);
    let running = frame.world.state::<Player>().location.zone == zone.name();
    for viewer in viewers.into_iter().chain(beams).filter(|it| cone_shows(it, vantage, heights)) {
        let patches = match running {
            true => frame.world.view::<Vision>().mesh(&viewer, floor),
            false => Patch::draped(&viewer, &Occluders::new(floor, zone.walls()), floor),
        };
        let strength = ease((CONE_RANGE - away(&viewer)) / 5.0);
        layer.overlays.reserve(patches.len());
        for patch in &patches {
            let whole = overlay(patch, viewer.position, strength);
            let Some(pools) =
                pools.as_ref().filter(|_| patch.sight == Sight::Soft && viewer.needs_light())
            else {
                layer.overlays.push(whole);
                continue;
            };
            layer.overlays.push(overlay(patch, viewer.position, strength * IN_THE_DARK));
            let lit = pools.iter().flat_map(|pool| pool.clip(&patch.corners));
            layer
                .overlays
                .extend(lit.map(|it| Overlay::new(it, whole.origin, whole.pattern, whole.colour)));
        }
    }
}

/// Whether any of a cone may be in view. It lies on whichever platforms are under it.
fn cone_shows(viewer: &Viewer, vantage: &Vantage<'_>, [low, high]: [f32; 2]) -> bool {
    let reach = viewer.cone.reach();
    let steps = ((high - low) / reach.max(1.0)).ceil().clamp(1.0, 16.0);
    let step = (high - low) / steps;
    let sphere = |it: u8| viewer.position.with_y(low + step * (f32::from(it) + 0.5));
    let radius = Vec2::new(reach, step / 2.0).length();
    vantage.gaze.is_none_or(|gaze| (0..steps as u8).any(|it| gaze.touches(sphere(it), radius)))
}

fn overlay(patch: &Patch, viewer: Vec3, strength: f32) -> Overlay {
    let (pattern, colour) = match patch.sight {
        Sight::Hard => (Pattern::Hard, RED.faded(0.75)),
        _ => (Pattern::Soft, PINK.faded(0.7)),
    };
    let pattern = if patch.covered { Pattern::Hatched } else { pattern };
    Overlay::new(patch.corners, viewer.xz(), pattern, colour.faded(strength))
}

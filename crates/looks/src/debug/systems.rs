//! What each subsystem knows, drawn in the player's zone.

use sixfold_agents::{Agents, Going, Walker};
use sixfold_core::{Name, Vec2, Vec3, Vec3Swizzles, lift};
use sixfold_hints::{Aim, Core, Hints, Visibility};
use sixfold_physics::Physics;
use sixfold_rails::Rails;
use sixfold_sim::{Frame, here};
use sixfold_smart_objects::{SmartObjects, User};
use sixfold_vision::{Edge, Vision};
use sixfold_zones::Zones;

use super::Pen;
use crate::palette::{GOLD, HEALTH, MANA, PAPER, PINK, RED, SPIRIT};

pub(super) fn hint(pen: &mut Pen<'_>, frame: &Frame) {
    let (state, layout) = (frame.world.state::<Hints>(), frame.world.view::<Zones>());
    let Some(core) = state.core else { return };
    let (colour, seen) = match core.visible {
        Visibility::Inside => (HEALTH, "inside"),
        Visibility::Partial => (GOLD, "partial"),
        Visibility::Outside => (RED, "outside"),
    };
    pen.sphere(core.position, Core::RADIUS, colour);
    pen.label(core.position + Vec3::Y * 0.3, format!("core: {seen}"), colour);
    pen.path([core.position, core.goal], colour);
    pen.label(core.goal - Vec3::Y * 0.25, "goal", colour);
    let Some(task) = state.task() else { return };
    let target = match task.aim {
        Aim::Look(point) | Aim::Move { point: Some(point), .. } => Some(point),
        Aim::Move { to, .. } => {
            layout.centre(to.location).filter(|_| to.location.zone == task.zone)
        }
        _ => None,
    };
    if let Some(target) = target {
        pen.path([core.goal, target], GOLD.faded(0.5));
        pen.label(target + Vec3::Y * 0.5, "target", GOLD);
    }
}

pub(super) fn cones(pen: &mut Pen<'_>, frame: &Frame) {
    let view = frame.world.view::<Vision>();
    for viewer in view.viewers() {
        if pen.reaches(viewer.position) {
            let wedges = view.region(viewer).wedges;
            let ends = wedges.iter().flat_map(|wedge| {
                let pieces = if wedge.edge == Edge::Arc { 12_u8 } else { 1 };
                let turn = wedge.from.angle_to(wedge.to) / f32::from(pieces);
                (0..pieces)
                    .map(move |piece| Vec2::from_angle(turn * f32::from(piece)).rotate(wedge.from))
                    .chain([wedge.to])
            });
            let corners = Vec::from_iter(ends.map(|end| viewer.position + lift(end, 0.0)));
            pen.path(corners.iter().chain(corners.first()).copied(), PINK);
        }
    }
}

pub(super) fn routes(pen: &mut Pen<'_>, frame: &Frame) {
    let (state, zone) = (frame.world.state::<Agents>(), here(&frame.world));
    let mut draw = |name: Name, walker: &Walker, height: f32, doing: String| {
        if !pen.reaches(walker.position) {
            return;
        }
        pen.label(walker.position + Vec3::Y * height, format!("{name}{doing}"), PINK);
        if let Going::Walking { corners, passed, .. } = &walker.going {
            let on_floor =
                |at: &_| lift(*at, zone.floor().height_at(*at).unwrap_or(walker.position.y));
            let ahead = corners.iter().skip(*passed as usize).map(on_floor);
            pen.path([walker.position].into_iter().chain(ahead), HEALTH);
        }
    };
    state
        .guards(zone.name())
        .for_each(|it| draw(it.name, &it.walker, 2.7, format!(": {:?}", it.duty.state)));
    let others = state.all(zone.name()).filter(|(kind, ..)| kind.key != "guards");
    others.for_each(|(_, name, walker)| draw(name, walker, 0.55, String::new()));
}

pub(super) fn claims(pen: &mut Pen<'_>, frame: &Frame) {
    let (view, state) = (frame.world.view::<SmartObjects>(), frame.world.state::<SmartObjects>());
    for figure in view.figures(state, here(&frame.world).name(), pen.head, super::RANGE) {
        let mut words = figure.thing.name.to_string();
        for advert in figure.thing.adverts.iter().filter(|advert| advert.on) {
            words += &match advert.claim.map(|claim| claim.user) {
                Some(User::Agent(name)) => format!("\n{}: {name}", advert.action),
                Some(_) => format!("\n{}: the player", advert.action),
                None => format!("\n{}", advert.action),
            };
        }
        pen.label(figure.pose.position + Vec3::Y * 0.6, words, GOLD);
    }
}

pub(super) fn rails(pen: &mut Pen<'_>, frame: &Frame) {
    let course = frame.world.view::<Rails>().course(here(&frame.world).name());
    for track in course.into_iter().flat_map(|course| course.tracks()) {
        for segment in track.spline.segments() {
            let at = segment.pose.position;
            if !pen.reaches(at) {
                continue;
            }
            let end = track.spline.point(segment.distance + segment.length);
            pen.path([at + segment.pose.up() * 0.12, at, end], MANA);
            match segment.index {
                0 => pen.label(at + Vec3::Y * 0.3, format!("{} 0", track.rail.name), MANA),
                index if index % 4 == 0 => pen.label(at + Vec3::Y * 0.25, index.to_string(), MANA),
                _ => {}
            }
        }
    }
}

pub(super) fn colliders(pen: &mut Pen<'_>, frame: &Frame) {
    let zone = here(&frame.world);
    let head = pen.head.xz();
    for wall in zone.walls().iter().filter(|it| it.closest(head).distance(head) < super::RANGE) {
        let [a, b] = [wall.from, wall.to].map(|end| lift(end, wall.base));
        pen.path([a, b, b.with_y(wall.top), a.with_y(wall.top), a], SPIRIT.faded(0.6));
    }
    let Some(bodies) = frame.world.state::<Physics>().zones.get(&zone.name()) else { return };
    for body in bodies.bodies.iter() {
        if pen.reaches(body.pose.position) {
            let colour = if body.asleep() { PAPER.faded(0.5) } else { SPIRIT };
            pen.sphere(body.pose.position, body.ball.radius, colour);
        }
    }
}

//! Draws what follows from a zone's things, by the game's own rules: cones, light, and where portals lead.

use sixfold_agents::Agents;
use sixfold_core::{Direction, Hex, Light, Vec2, Vec3Swizzles, lift};
use sixfold_sim::Frame;
use sixfold_vision::{Occluders, Patch, Sight, Viewer};
use sixfold_zones::{Way, Zones};

use super::sheet::Sheet;
use crate::panels::ink;
use crate::sketch::{Detail, Sketch};
use crate::thing::Sort;

/// In a crowd, only the cones nearest to the pointer are worked out.
const MOST_CONES: usize = 24;
/// A cone is drawn no longer than this, in metres, whatever a faulty level says.
const LONGEST_CONE: f32 = 100.0;

/// As the zone is written.
pub(super) fn at_first(sheet: &Sheet, sketch: &Sketch, is_dark: bool, focus: Vec2) {
    let lights = sketch.all(Sort::Object).iter().filter_map(|it| match it.detail {
        Detail::Object { light, .. } => Some(Light::new(lift(it.foot(), 0.0), light?)),
        _ => None,
    });
    let viewers = sketch.all(Sort::Guard).iter().filter_map(|it| match &it.detail {
        Detail::Guard { spec: Some(guard), .. }
            if guard.active && guard.present && !guard.asleep =>
        {
            let feet = lift(it.foot(), sketch.ground.height(it.foot()));
            Some(sixfold_level::viewer(guard, None, feet, it.heading))
        }
        _ => None,
    });
    let lights = is_dark.then(|| Vec::from_iter(lights));
    cones(sheet, viewers, &sketch.occluders(), sketch, lights.as_deref(), focus);
}

/// As a rehearsal has come to be, with each guard where it has got to.
pub(super) fn later(sheet: &Sheet, sketch: &Sketch, frame: &Frame, focus: Vec2) {
    let Some(zone) = frame.world.view::<Zones>().zone(sketch.name) else { return };
    let (solids, lights) = (Occluders::new(zone.floor(), zone.walls()), frame.lights(sketch.name));
    cones(
        sheet,
        frame.viewers(sketch.name),
        &solids,
        sketch,
        lights.as_ref().map(|it| &it[..]),
        focus,
    );
    for guard in frame.world.state::<Agents>().guards(sketch.name) {
        let (at, ahead) = (guard.walker.position.xz(), guard.walker.heading.unit());
        let corners = [ahead * 1.4, ahead.perp() - ahead, -ahead.perp() - ahead];
        sheet.fill(
            [(corners.map(|it| at + it * 7.0 / sheet.view.scale), ink::SELECTED)].into_iter(),
        );
    }
}

/// With `lights`, the zone is dark, and a cone that needs them is faint.
fn cones(
    sheet: &Sheet,
    viewers: impl Iterator<Item = Viewer>,
    solids: &Occluders,
    sketch: &Sketch,
    lights: Option<&[Light]>,
    focus: Vec2,
) {
    for light in
        lights.into_iter().flatten().filter(|it| sheet.view.shows([it.at.xz(); 2], it.radius))
    {
        let (at, radius) = (sheet.view.place(light.at.xz()), light.radius * sheet.view.scale);
        sheet.painter.circle(
            at,
            radius,
            ink::LIGHT.gamma_multiply(0.16),
            (1.0, ink::LIGHT.gamma_multiply(0.5)),
        );
    }
    let is_drawn = |it: &Viewer| {
        let (reach, angle) = (it.cone.reach(), it.cone.angle);
        (0.0..=LONGEST_CONE).contains(&reach)
            && angle > 0.0
            && angle <= 360.0
            && sheet.view.shows([it.position.xz(); 2], reach)
    };
    let mut viewers = Vec::from_iter(viewers.filter(is_drawn));
    viewers.sort_by(|a, b| {
        a.position.xz().distance(focus).total_cmp(&b.position.xz().distance(focus))
    });
    for viewer in viewers.iter().take(MOST_CONES) {
        if viewer.beam {
            let ray = Patch::flat(viewer, solids).into_iter();
            sheet.fill(ray.map(|patch| (patch.corners.map(|corner| corner.xz()), ink::BAD)));
            continue;
        }
        let patches = Patch::draped(viewer, solids, &sketch.ground.floor);
        sheet.fill(patches.iter().map(|patch| {
            let is_dim = lights.is_some() && viewer.needs_light() && patch.sight == Sight::Soft;
            let ink = if patch.sight == Sight::Hard { ink::BAD } else { ink::GUARD };
            let strength = if patch.covered || is_dim { 0.13 } else { 0.33 };
            (patch.corners.map(|corner| corner.xz()), ink.gamma_multiply(strength))
        }));
    }
}

/// Each hop over a gap, each edge that a wall blocks, and all the ways from the platform in focus.
pub(super) fn portals(sheet: &Sheet, sketch: &Sketch, focus: Option<Hex>) {
    let cells = sketch.ground.floor.platforms().iter().map(|(cell, _)| *cell);
    for cell in cells.filter(|it| {
        Some(*it) == focus || sheet.is_close() && sheet.view.shows([it.centre(); 2], 6.0)
    }) {
        for direction in Direction::ALL.into_iter().filter(|it| !sketch.has_bridge(cell, *it)) {
            let (edge, is_focus) = (direction.unit() * 0.8, Some(cell) == focus);
            match sketch.way(cell, direction) {
                Way::To(to) if is_focus => sheet.arrow(
                    cell.centre() + edge,
                    to.platform.centre() - edge * 0.6,
                    2.0,
                    ink::PORTAL,
                ),
                Way::To(to) if to.platform.distance(cell) > 1 && cell < to.platform => {
                    sheet.line(
                        [cell.centre() + edge, to.platform.centre() - edge],
                        1.0,
                        ink::PORTAL.gamma_multiply(0.45),
                    );
                }
                Way::Blocked(at) if is_focus => {
                    sheet.line([cell.centre() + edge * 0.7, at.xz()], 3.0, ink::BAD)
                }
                _ => {}
            }
        }
    }
}

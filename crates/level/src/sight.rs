use sixfold_agents::Guard;
use sixfold_core::{Heading, Orders, Vec3};
use sixfold_vision::Viewer;

/// A guard as vision knows it, with the orders that effects have given it, where it stands.
pub fn viewer(guard: &Guard, orders: Option<&Orders>, feet: Vec3, heading: Heading) -> Viewer {
    let mut viewer = Viewer::new(guard.name, feet, heading);
    let ordered = |field: fn(&Orders) -> Option<f32>| orders.and_then(field);
    let cone = &mut viewer.cone;
    cone.eye_height = guard.eye_height;
    cone.angle = ordered(|it| it.angle).unwrap_or(guard.angle);
    cone.soft_range = ordered(|it| it.soft_range).unwrap_or(guard.soft_range);
    cone.hard_range = ordered(|it| it.hard_range).unwrap_or(guard.hard_range);
    cone.near_radius = ordered(|it| it.near_radius).unwrap_or(guard.near_radius);
    if !guard.arrests() {
        // Hard sight means an arrest, to the floor's pattern, to holds and to autosaves alike.
        cone.hard_range = -1.0;
    }
    if guard.is_beam(orders) {
        (viewer.beam, cone.near_radius) = (true, 0.0);
    }
    (viewer.sees_portals, viewer.sees_in_dark) = (guard.sees_portals, guard.sees_in_dark);
    viewer
}

use std::f32::consts::PI;

use sixfold_core::{Vec2, Vec3, Wall, Walls};
use sixfold_vision::{Edge, Fan, Optics, Sight, Viewer};

use crate::sentry;

fn areas(viewer: &Viewer, walls: &[Wall]) -> [f32; 2] {
    [viewer.region(&walls.to_vec().into()).area(), Fan::new(walls).outline(viewer, 1.6).area()]
}

#[test]
fn both_methods_measure_the_open_cone_and_the_cropped_one() {
    let near = 0.75 * PI * 0.25;
    for area in areas(&sentry(), &[]) {
        assert!((area - (16.0 * PI + near)).abs() < 0.002, "{area}");
    }
    for area in areas(&sentry(), &[Wall::new([-9.0, -4.0], [9.0, -4.0])]) {
        assert!((area - (16.0 + near)).abs() < 0.01, "{area}");
    }
}

#[test]
fn a_cone_over_half_a_turn_is_not_cut_short() {
    for angle in [181.0, 270.0, 360.0] {
        let mut viewer = sentry();
        (viewer.cone.angle, viewer.cone.near_radius) = (angle, 0.0);
        for area in areas(&viewer, &[]) {
            assert!((area - 64.0 * PI * angle / 360.0).abs() < 0.01, "{angle}: {area}");
        }
    }
}

#[test]
fn a_thin_pole_far_away_casts_a_shadow_that_the_fan_misses() {
    let pole = [Wall::new([-0.01, -7.0], [0.01, -7.0])];
    let behind = Vec2::new(0.0, -7.5);
    assert!(!sentry().region(&pole.to_vec().into()).contains(behind));
    assert!(Fan::new(&pole).outline(&sentry(), 1.6).contains(behind));
}

#[test]
fn no_light_leaks_through_the_corners_of_a_closed_room() {
    let corners = [[-3.0, -3.0], [3.0, -3.0], [3.0, 3.0], [-3.0, 3.0]];
    let room: Walls = (0..4).map(|at| Wall::new(corners[at], corners[(at + 1) % 4])).collect();
    let mut viewer = sentry();
    viewer.cone.angle = 360.0;
    for degrees in 0..360 {
        viewer.heading = (degrees as f32).into();
        assert!(viewer.region(&room).wedges.iter().all(|wedge| wedge.edge == Edge::Wall));
    }
    assert_eq!(viewer.sight(Vec3::new(4.0, 1.6, 4.0), &room), Sight::None);
}

#[test]
fn nonsense_is_blind_and_never_panics() {
    let walls = [Wall::new([f32::NAN, 0.0], [1.0, 1.0]), Wall::new([1.0, 1.0], [1.0, 1.0])];
    let mut viewer = sentry();
    viewer.position.x = f32::NAN;
    assert_eq!(areas(&viewer, &walls), [0.0; 2]);
    let mut viewer = sentry();
    (viewer.cone.angle, viewer.cone.soft_range, viewer.cone.near_radius) = (-5.0, -1.0, -1.0);
    assert_eq!(areas(&viewer, &walls), [0.0; 2]);
    assert_eq!(viewer.sight(Vec3::new(0.0, 1.6, -0.2), &Walls::default()), Sight::None);
}

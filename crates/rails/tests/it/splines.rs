use std::f32::consts::TAU;

use sixfold_core::Vec3;
use sixfold_rails::{Rail, RailError};

use crate::{circle, straight};

#[test]
fn a_circle_has_its_circumference_and_its_closest_points() {
    let spline = circle(2.0).spline().unwrap();
    assert!((spline.length() / (2.0 * TAU) - 1.0).abs() < 3e-4);
    let (distance, gap) = spline.closest(Vec3::new(2.5, 0.0, 2.0), 0.6).unwrap();
    assert!((distance - spline.length() / 4.0).abs() < 0.01 && (gap - 0.5).abs() < 0.001);
    assert_eq!(spline.closest(Vec3::new(0.0, 0.0, 2.0), 0.6), None);
}

#[test]
fn each_error_is_told() {
    let errors = |rail: Rail| rail.spline().err().unwrap_or_default();
    assert_eq!(errors(Rail::new("", [Vec3::X; 5])), [RailError::Count(5)]);
    assert_eq!(errors(Rail::new("", [Vec3::X; 1])), [RailError::Count(1)]);
    assert_eq!(errors(Rail::new("", [Vec3::X; 4])), [RailError::NoLength]);
    assert_eq!(errors(Rail::new("", [Vec3::NAN; 4])), [RailError::Far]);
    let mut rail = straight("", [0.0; 3], [2.0, 0.0, 0.0]);
    (rail.looped, rail.speed) = (true, 0.0);
    assert_eq!(errors(rail), [RailError::Open(2.0), RailError::Speed(0.0)]);
}

#[test]
fn segments_run_from_head_to_tail_without_a_gap() {
    let spline = circle(1.3).spline().unwrap();
    let mut reached = 0.0;
    for (index, segment) in spline.segments().enumerate() {
        assert!(segment.index == index && (segment.distance - reached).abs() < 1e-4);
        assert!(segment.pose.forward().dot(spline.tangent(reached)) > 0.999);
        reached += segment.length;
    }
    assert!((reached - spline.length()).abs() < 1e-3);
}

#[test]
fn the_mesh_hugs_the_rail_and_faces_outward_even_going_straight_up() {
    let rail = Rail::new("", [[0.0, 0.0, 0.0], [0.0, 2.0, 0.0], [0.0, 4.0, 1.0], [3.0, 4.0, 1.0]]);
    let spline = rail.spline().unwrap();
    let mesh = spline.mesh();
    assert!(mesh.distances.is_sorted());
    assert!(mesh.positions.iter().all(|it| spline.closest(*it, 0.051).is_some()));
    for triangle in mesh.indices.chunks(3) {
        let [a, b, c] = [0, 1, 2].map(|corner| mesh.positions[triangle[corner] as usize]);
        assert!((b - a).cross(c - a).dot(mesh.normals[triangle[0] as usize]) > -1e-6);
    }
}

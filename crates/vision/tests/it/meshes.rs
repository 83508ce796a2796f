use sixfold_core::{Floor, Hex, Vec3, Wall, Walls};
use sixfold_vision::{Patch, Sight};

use crate::sentry;

/// Signed, so that a triangle that faces down counts against the total.
fn area<'a>(patches: impl IntoIterator<Item = &'a Patch>) -> f32 {
    let area = |[a, b, c]: [Vec3; 3]| (b - a).cross(c - a).y / 2.0;
    patches.into_iter().map(|patch| area(patch.corners)).sum()
}

fn yard() -> Walls {
    let low = Wall { base: -9.0, top: 1.2, ..Wall::new([-1.0, -1.5], [0.2, -1.2]) };
    vec![low, Wall::new([-0.5, -5.0], [2.0, -3.0]), Wall::new([1.0, -2.5], [1.5, -6.0])].into()
}

#[test]
fn the_triangles_cover_the_region_once() {
    let region = sentry().region(&yard()).area();
    assert!((area(&Patch::flat(&sentry(), &yard())) / region - 1.0).abs() < 0.001);
}

#[test]
fn each_triangle_shows_what_detection_says() {
    let patches = Patch::flat(&sentry(), &yard());
    let mut kinds = Vec::new();
    for patch in patches.iter().filter(|patch| area([*patch]) > 0.002) {
        let middle = patch.corners.iter().sum::<Vec3>() / 3.0;
        assert_eq!(sentry().sight(middle.with_y(1.6), &yard()), patch.sight, "{middle}");
        let hidden = sentry().sight(middle.with_y(-3.0), &yard()) == Sight::None;
        assert_eq!(hidden, patch.covered, "{middle}");
        kinds.push((patch.sight, patch.covered));
    }
    kinds.sort();
    kinds.dedup();
    assert_eq!(kinds.len(), 4);
}

#[test]
fn the_mesh_lies_on_each_platform_and_not_over_gaps() {
    let floor = Floor::from(vec![(Hex::new(0, -1), 3.5), (Hex::new(0, -3), -1.0)]);
    let patches = Patch::draped(&sentry(), &Walls::default(), &floor);
    let at = |height: f32| patches.iter().filter(move |patch| patch.corners[0].y == height);
    assert_eq!(at(3.5).count() + at(-1.0).count(), patches.len());
    assert!((area(at(-1.0)) - 3.464).abs() < 0.001, "a whole hexagon");
    assert!(area(at(3.5)) > 3.0 && at(3.5).all(|patch| patch.sight == Sight::Soft));
}

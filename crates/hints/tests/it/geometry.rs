use fastrand::Rng;
use sixfold_core::{Eye, Fov, Heading, Pose, Quat, Side, Vec3, Vec3Swizzles};
use sixfold_hints::{Viewpoint, Visibility};

fn vector(rng: &mut Rng) -> Vec3 {
    Vec3::new(rng.f32(), rng.f32(), rng.f32()) * 2.0 - 1.0
}

/// Tries two thousand points of the sphere's surface.
fn sampled(centre: Vec3, radius: f32, eye: Eye) -> Visibility {
    let seen = (0..2000).filter(|index| {
        let (y, round) =
            (1.0 - (*index as f32 + 0.5) / 1000.0, Heading::new(*index as f32 * 137.508).unit());
        let surface = sixfold_core::lift(round * (1.0 - y * y).sqrt(), y);
        let point = eye.pose.inverse().transform(centre + surface * radius);
        (eye.fov.left..eye.fov.right).contains(&libm::atan2f(point.x, -point.z))
            && (eye.fov.down..eye.fov.up).contains(&libm::atan2f(point.y, -point.z))
    });
    match seen.count() {
        0 => Visibility::Outside,
        2000 => Visibility::Inside,
        _ => Visibility::Partial,
    }
}

#[test]
fn visibility_agrees_with_sampling_for_lopsided_eyes() {
    let (rng, mut counts) = (&mut Rng::with_seed(1), [0; 3]);
    for _ in 0..600 {
        let (left, right) = (-0.4 - rng.f32() * 0.7, 0.4 + rng.f32() * 0.7);
        let fov = Fov { left, right, up: 0.5 + rng.f32() * 0.5, down: -0.9 };
        let eye =
            Eye { pose: Pose::new(vector(rng), Quat::from_scaled_axis(vector(rng) * 3.0)), fov };
        let centre = eye.pose.transform(vector(rng) * 1.2 - Vec3::Z * 0.8);
        let expected = sampled(centre, 0.28, eye);
        if expected == sampled(centre, 0.32, eye) {
            assert_eq!(Visibility::of(centre, 0.3, eye), expected, "{centre} for {eye:?}");
            counts[expected as usize] += 1;
        }
    }
    assert!(counts.iter().all(|count| *count > 50), "{counts:?}");
}

#[test]
fn the_better_eye_counts() {
    let mut view = Viewpoint::default();
    let far_left = view.head.position + Vec3::new(-2.0, 0.0, -1.5);
    assert_eq!(view.sees(far_left), Visibility::Outside);
    view.eyes.left.pose.orientation = Heading::new(-20.0).rotation();
    assert_eq!(view.sees(far_left), Visibility::Inside);
}

#[test]
fn for_any_gaze_and_target_the_goal_is_in_view_and_on_the_shorter_side() {
    let rng = &mut Rng::with_seed(2);
    for case in 0..20_000 {
        let mut view = Viewpoint::default();
        let pitch = [-90.0, 90.0, 0.0, rng.f32() * 180.0 - 90.0][case % 4];
        let heading = Heading::new(rng.f32() * 360.0);
        view.head = Pose::looking(view.head.position, heading, pitch);
        let roll = if pitch.abs() < 80.0 && rng.bool() { rng.f32() * 3.0 - 1.5 } else { 0.0 };
        view.head.orientation *= Quat::from_rotation_z(roll);
        view.eyes.left.fov = Fov::symmetric(60.0 + rng.f32() * 60.0, 50.0 + rng.f32() * 60.0);
        view.eyes.right = view.eyes.left;
        let behind = sixfold_core::lift(-heading.unit(), 0.0);
        let offset = [Vec3::Y, Vec3::NEG_Y, behind, Vec3::ZERO, vector(rng) * 9.0, vector(rng)]
            [rng.usize(..6)];

        let (goal, _) = view.toward(view.head.position + offset, None);
        assert!(goal.is_finite() && goal.y >= 0.3, "case {case}");
        assert!(goal.y == 0.3 || view.sees(goal) == Visibility::Inside, "case {case}");
        let [wanted, given] =
            [offset, goal - view.head.position].map(|it| heading.unit().perp_dot(it.xz()));
        if wanted.abs() > 0.01 && pitch.abs() < 85.0 {
            assert!(wanted * given > 0.0, "case {case}: {wanted} and {given}");
        }
    }
}

#[test]
fn a_high_target_turns_the_goal_no_more_than_a_level_one() {
    let goal = |height| Viewpoint::default().toward(Vec3::new(0.5, height, -3.0), None);
    assert_eq!(goal(40.0), goal(1.6));
}

#[test]
fn a_point_right_behind_keeps_its_side_as_the_head_sways() {
    let (mut view, mut side) = (Viewpoint::default(), None);
    for heading in [5.0, -5.0, 12.0, -12.0] {
        view.head.orientation = Heading::new(heading).rotation();
        side = Some(view.toward(Vec3::Z * 5.0, side).1);
        assert_eq!(side, Some(Side::Right));
    }
    view.head.orientation = Heading::new(-30.0).rotation();
    assert_eq!(view.toward(Vec3::Z * 5.0, side).1, Side::Left);
}

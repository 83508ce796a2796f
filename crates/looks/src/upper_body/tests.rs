use std::collections::BTreeMap;
use std::f32::consts::PI;

use sixfold_core::{Heading, Quat};

use super::*;

/// What is tracked of a captured body, in metres.
fn tracked(joints: &BTreeMap<&str, Pose>, scale: f32) -> Body {
    let at = |name: &str| joints[name].position * scale;
    let hand = |side: Side| {
        let at = |name: &str| at(&format!("{}{name}", ["l", "r"][side as usize]));
        let ahead = (at("Mid1") - at("Hand")).normalize();
        let turn = Quat::from_rotation_arc(Vec3::NEG_Z, ahead);
        let right = ((at("Pinky1") - at("Index1")) * side.sign()).reject_from(ahead).normalize();
        let roll =
            libm::atan2f((turn * Vec3::X).cross(right).dot(ahead), (turn * Vec3::X).dot(right));
        Some(Pose::new(at("Hand") + ahead * PALM, Quat::from_axis_angle(ahead, roll) * turn))
    };
    let turn = joints["head"].orientation * Quat::from_rotation_y(PI);
    Body {
        head: Pose::new(at("leftEye").midpoint(at("rightEye")), turn),
        hands: Sides::from_fn(hand),
    }
}

/// The baseline: the same bones, from shoulders that hang under the head and face its way.
fn elbow_down(body: &Body, side: Side, size: f32) -> Vec3 {
    let aside = lift(body.head.heading().unit().perp() * side.sign() * HALF_SHOULDERS, -NECK);
    let shoulder = body.head.transform(SKULL * size) + aside * size;
    let wrist = body.hands[side].unwrap().transform(Vec3::Z * PALM);
    joint([shoulder, wrist], [UPPER_ARM * size, FOREARM * size], Vec3::NEG_Y)
}

#[test]
#[ignore = "needs motion capture: the .bvh files in the folder that SIXFOLD_MOTION names"]
fn on_captured_people_the_elbows_err_half_as_much_as_plain_arms_do() {
    let folder = std::fs::read_dir(std::env::var_os("SIXFOLD_MOTION").unwrap()).unwrap();
    let clips =
        folder.map(|it| it.unwrap().path()).filter(|it| it.extension() == Some("bvh".as_ref()));
    let clips = Vec::from_iter(clips);
    assert!(!clips.is_empty());
    for clip in clips {
        let text = std::fs::read_to_string(&clip).unwrap();
        let frames = bvh::frames(&text);
        for (who, eye_height, lift) in
            [("adult", 1.6, 0.0), ("short", 1.15, 0.0), ("tall", 1.95, 0.0), ("lifted", 1.6, 0.4)]
        {
            // The first frame stands upright, and the next few ease out of that.
            let (scale, mut errors) =
                (eye_height / tracked(&frames[0], 1.0).head.position.y, [0.0; 2]);
            for (joints, side) in
                frames[8..].iter().flat_map(|it| Side::BOTH.map(|side| (it, side)))
            {
                let body = tracked(joints, scale).shifted(Vec3::Y * lift);
                let truth = joints[["lForeArm", "rForeArm"][side as usize]].position * scale
                    + Vec3::Y * lift;
                errors[0] += UpperBody::solve(&body, eye_height).elbows[side].distance(truth);
                errors[1] +=
                    elbow_down(&body, side, eye_height / Body::HEAD_HEIGHT).distance(truth);
            }
            let [ours, plain] = errors.map(|it| it * 50.0 / (frames.len() - 8) as f32);
            println!("{}, {who}: {ours:.1} cm, beside {plain:.1} cm", clip.display());
            assert!(ours <= plain / 2.0, "{who}: {ours} cm, beside {plain} cm");
        }
    }
}

fn reaching(head: Pose, right: Pose) -> Body {
    Body { head, hands: Sides { left: None, right: Some(right) } }
}

#[test]
fn an_arm_keeps_its_bones_and_its_shoulder_in_any_pose_at_any_size() {
    let mut rng = fastrand::Rng::with_seed(20);
    for _ in 0..5000 {
        let mut any = || Vec3::new(rng.f32(), rng.f32(), rng.f32()) * 2.0 - 1.0;
        let size = 1.0 + 0.3 * any().x;
        let head = Pose::new(Vec3::Y * 1.2, Quat::from_scaled_axis(any() * 1.5));
        let palm = Pose::new(head.position + any() * 0.7, Quat::from_scaled_axis(any() * 3.0));
        let solved = UpperBody::solve(&reaching(head, palm), size * Body::HEAD_HEIGHT);
        let [shoulder, elbow, wrist] =
            [solved.shoulders, solved.elbows, solved.wrists].map(|it| it.right);
        assert!(shoulder.distance(solved.neck) < (HALF_SHOULDERS + SHRUG) * size + 1e-4);
        assert!(solved.elbows.left.y < solved.shoulders.left.y - 0.2 * size);
        if (0.1..0.53).contains(&(shoulder.distance(wrist) / size)) {
            let bones = [shoulder.distance(elbow) / size, elbow.distance(wrist) / size];
            assert!((bones[0] - UPPER_ARM).abs() + (bones[1] - FOREARM).abs() < 1e-3, "{bones:?}");
        }
    }
}

#[test]
fn an_elbow_never_jumps_while_a_hand_turns_right_round() {
    for axis in Vec3::AXES {
        let elbow = |degrees: u16| {
            let turn = Quat::from_axis_angle(axis, f32::from(degrees).to_radians());
            let body = reaching(Body::default().head, Pose::new(Vec3::new(0.2, 1.2, -0.3), turn));
            UpperBody::solve(&body, Body::HEAD_HEIGHT).elbows.right
        };
        let furthest = (0..360).map(|it| elbow(it).distance(elbow(it + 1))).fold(0.0, f32::max);
        assert!((0.0001..0.03).contains(&furthest), "{furthest} m in a degree about {axis}");
    }
}

#[test]
fn the_chest_stays_with_the_hands_when_the_head_looks_aside() {
    let hands =
        Sides::from_fn(|side: Side| Some(Pose::at(Vec3::new(side.sign() * 0.25, 1.1, -0.3))));
    let head = Pose::looking(Vec3::Y * 1.6, Heading::new(70.0), 0.0);
    let shoulders = UpperBody::solve(&Body { head, hands }, 1.6).shoulders;
    assert!((shoulders.right - shoulders.left).normalize().x > 0.85, "{shoulders:?}");
}

//! Reads whole-body motion capture, for tests.

use std::collections::BTreeMap;

use sixfold_core::{Pose, Quat, Vec3};

#[derive(Default)]
struct Joint<'a> {
    name: &'a str,
    parent: Option<usize>,
    offset: Vec3,
    channels: Vec<&'a str>,
}

/// The pose of each joint in each frame, in the file's own units.
pub(super) fn frames(text: &str) -> Vec<BTreeMap<&str, Pose>> {
    let (skeleton, motion) = text.split_once("MOTION").unwrap();
    let (mut joints, mut open) = (Vec::<Joint<'_>>::new(), Vec::new());
    for line in skeleton.lines() {
        match Vec::from_iter(line.split_whitespace())[..] {
            ["ROOT" | "JOINT" | "End", name] => {
                joints.push(Joint { name, parent: open.last().copied(), ..Joint::default() });
            }
            ["{"] => open.push(joints.len() - 1),
            ["}"] => drop(open.pop()),
            ["OFFSET", x, y, z] => {
                joints.last_mut().unwrap().offset = [x, y, z].map(|it| it.parse().unwrap()).into();
            }
            ["CHANNELS", _, ref names @ ..] => joints.last_mut().unwrap().channels = names.to_vec(),
            _ => {}
        }
    }
    let frame = |line: &str| {
        let (mut values, mut poses) = (line.split_whitespace(), Vec::<Pose>::new());
        for joint in &joints {
            let mut own = Pose::at(joint.offset);
            for (channel, value) in joint.channels.iter().zip(&mut values) {
                let axis = Vec3::AXES[usize::from(channel.as_bytes()[0] - b'X')];
                let value: f32 = value.parse().unwrap();
                match channel.ends_with("position") {
                    true => own.position += axis * value,
                    false => own.orientation *= Quat::from_axis_angle(axis, value.to_radians()),
                }
            }
            poses.push(joint.parent.map_or(own, |parent| poses[parent] * own));
        }
        joints.iter().map(|it| it.name).zip(poses).collect()
    };
    motion
        .lines()
        .map(str::trim)
        .filter(|it| !it.is_empty() && !it.starts_with("Frame"))
        .map(frame)
        .collect()
}

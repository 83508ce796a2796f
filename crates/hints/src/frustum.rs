use serde::{Deserialize, Serialize};
use sixfold_core::{Eye, Vec3};

/// How much of a sphere is in view, from least to most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Visibility {
    /// None of it.
    #[default]
    Outside,
    /// Some of it.
    Partial,
    /// All of it.
    Inside,
}

impl Visibility {
    /// By the true distance from the sphere to the eye's pyramid of sight. Testing each side's
    /// plane alone would call a sphere off a corner visible.
    pub fn of(centre: Vec3, radius: f32, eye: Eye) -> Self {
        let point = eye.pose.inverse().transform(centre);
        let [left, right, up, down] = [eye.fov.left, eye.fov.right, eye.fov.up, eye.fov.down]
            .map(|angle| libm::tanf(angle.clamp(-1.55, 1.55)));
        let edges = [(left, up), (right, up), (right, down), (left, down)]
            .map(|(x, y)| Vec3::new(x, y, -1.0).normalize());
        let (mut depth, mut distance) = (f32::MAX, f32::MAX);
        for (index, edge) in edges.into_iter().enumerate() {
            let next = edges[(index + 1) % 4];
            let inward = edge.cross(next).normalize_or_zero();
            depth = depth.min(point.dot(inward));
            distance = distance.min(point.distance(edge * point.dot(edge).max(0.0)));
            let over_the_side =
                edge.cross(point).dot(inward) > 0.0 && point.cross(next).dot(inward) > 0.0;
            if over_the_side {
                distance = distance.min(point.dot(inward).abs());
            }
        }
        if !point.is_finite() {
            Self::Outside
        } else if depth >= radius {
            Self::Inside
        } else if depth > 0.0 || distance < radius {
            Self::Partial
        } else {
            Self::Outside
        }
    }
}

//! Two bones and the joint between them.

use sixfold_core::Vec3;

/// Where the joint lies when it bends toward `pole`. Bones that are too short to reach stretch.
pub(crate) fn joint([root, end]: [Vec3; 2], [upper, lower]: [f32; 2], pole: Vec3) -> Vec3 {
    let (way, span) = (end - root).normalize_and_length();
    let stretch = (span / (upper + lower)).max(1.0);
    let (upper, lower) = (upper * stretch, lower * stretch);
    let along = ((upper * upper - lower * lower + span * span) / (2.0 * span.max(1e-4)))
        .clamp(-upper, upper);
    let aside = (upper * upper - along * along).max(0.0).sqrt();
    root + way * along + pole.reject_from_normalized(way).normalize_or_zero() * aside
}

use sixfold_core::{Body, Floor, Hex, Vec2, Vec3, Vec3Swizzles, lift};

use crate::drape::{Shears, common};
use crate::{Cone, Optics, Region, Sight, Viewer, Wedge};

/// A wall lower than this above the viewer's feet hides nobody, however they duck.
const LOWEST_COVER: f32 = 0.3;
/// How far a sliver's chord may lie inside its arc, in metres.
const SAG: f64 = 0.003;
/// Nothing further off than this is laid on the floor, which bounds the work.
const FURTHEST: f32 = 256.0;

/// Bounds the outlines that are worked out for one viewer.
const MOST_TIERS: usize = 6;

/// A triangle of a viewer's region, to draw on the floor.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Patch {
    /// Counter-clockwise as seen from above.
    pub corners: [Vec3; 3],
    /// How well somebody who stands here is seen: soft or hard.
    pub sight: Sight,
    /// Whether it lies behind a low wall, where ducking can hide a head.
    pub covered: bool,
}

impl Patch {
    /// The region as triangles that don't overlap, level with the viewer's feet.
    pub fn flat(viewer: &Viewer, optics: &(impl Optics + ?Sized)) -> Vec<Self> {
        Self::over(viewer, optics, viewer.eye().y)
    }

    /// The same, for heads that show over all that is no higher than `above`.
    fn over(viewer: &Viewer, optics: &(impl Optics + ?Sized), above: f32) -> Vec<Self> {
        let seen = optics.outline(viewer, above);
        let open = optics.outline(viewer, viewer.eye().y.min(viewer.position.y + LOWEST_COVER));
        let mut patches = Vec::with_capacity(256);
        slivers(&seen, &open, |rays, seen, open| {
            let seen = rays.map(|ray| seen.depth(ray));
            let least = |a: [f32; 2], b: [f32; 2]| [a[0].min(b[0]), a[1].min(b[1])];
            let open = least(seen, rays.map(|ray| open.depth(ray)));
            let hard = [viewer.cone.hard_range.max(0.0); 2];
            let beyond = |a: [f32; 2], b: [f32; 2]| [a[0].max(b[0]), a[1].max(b[1])];
            let bands = [
                ([0.0; 2], least(open, hard), Sight::Hard, false),
                (least(open, hard), open, Sight::Soft, false),
                (open, beyond(open, least(seen, hard)), Sight::Hard, true),
                (beyond(open, least(seen, hard)), seen, Sight::Soft, true),
            ];
            for (inner, outer, sight, covered) in bands {
                let at = |side: usize, depth: [f32; 2]| {
                    viewer.position + lift(rays[side] * depth[side], 0.0)
                };
                let halves = [
                    (1, [at(0, inner), at(1, inner), at(1, outer)]),
                    (0, [at(0, inner), at(1, outer), at(0, outer)]),
                ];
                let real =
                    halves.into_iter().filter(|(side, _)| outer[*side] - inner[*side] > 1e-3);
                patches.extend(real.map(|(_, corners)| Self { corners, sight, covered }));
            }
        });
        patches
    }

    /// The region laid on the platforms: each part at its platform's height, and none over a gap.
    pub fn draped(viewer: &Viewer, optics: &(impl Optics + ?Sized), floor: &Floor) -> Vec<Self> {
        let (mut patches, mut shears) = (Vec::with_capacity(256), Shears::default());
        // Cutting about the viewer's own cell keeps the numbers small, and so the seams tight.
        let home = Hex::containing(viewer.position.xz());
        let origin = home.centre();
        let height = |cell: Hex| {
            floor.height(Hex::new(home.q.checked_add(cell.q)?, home.r.checked_add(cell.r)?))
        };
        let near =
            |patch: &Self| patch.corners.iter().all(|it| it.xz().distance(origin) < FURTHEST);
        // Rock that is taller than the eye hides the platforms behind it, but not those from which a
        // head shows over it. So platforms are laid in tiers, one for each height of such rock.
        let (eye, reach) = (viewer.eye(), viewer.cone.reach());
        let mut tiers = Vec::from_iter(floor.cliffs(eye.xz(), reach, eye.y).map(|it| it.top));
        tiers.push(eye.y);
        tiers.sort_by(f32::total_cmp);
        tiers.dedup();
        tiers.truncate(MOST_TIERS);
        let tier =
            |height: f32| tiers[1..].partition_point(|top| *top <= height + Body::HEAD_HEIGHT);
        for (index, above) in tiers.iter().enumerate() {
            // The last tier takes all that is higher, and errs on the side of being seen.
            let mut flat =
                Self::over(viewer, optics, if index + 1 == MOST_TIERS { f32::MAX } else { *above });
            flat.retain(near);
            let triangle = |patch: &Self| patch.corners.map(|corner| corner.xz() - origin);
            let height = |cell| height(cell).filter(|height| tier(*height) == index);
            let level = common(flat.iter().flat_map(triangle), height);
            for patch in &flat {
                let mut lay = |height: f32, part: [Vec2; 3]| {
                    let far = (height + Body::HEAD_HEIGHT - eye.y).abs() > Cone::HARD_HEIGHT;
                    let sight = if far { Sight::Soft } else { patch.sight };
                    let corners = part.map(|corner| lift(origin + corner, height));
                    // Higher up, what is low for the viewer is no cover.
                    patches.push(Self { corners, sight, covered: patch.covered && index == 0 });
                };
                match level {
                    Some(level) => {
                        level.into_iter().for_each(|height| lay(height, triangle(patch)))
                    }
                    None => shears.cut(triangle(patch), height, lay),
                }
            }
        }
        patches
    }
}

/// Walks two outlines of one viewer together, in slivers that hold no corner of either.
fn slivers(a: &Region, b: &Region, mut each: impl FnMut([Vec2; 2], &Wedge, &Wedge)) {
    let ends = |region: &'_ Region| {
        let mut sum = 0.0;
        Vec::from_iter(region.wedges.iter().map(|wedge| {
            sum += wedge.angle().max(0.0);
            sum
        }))
    };
    let Some(left) = a.wedges.first().and_then(|first| first.from.try_normalize()) else { return };
    let ray = |angle: f64| Vec2::from_angle(angle as f32).rotate(left);
    let (ends_a, ends_b) = (ends(a), ends(b));
    let (mut in_a, mut in_b, mut from) = (0, 0, 0.0);
    while let (Some(end_a), Some(end_b)) = (ends_a.get(in_a), ends_b.get(in_b)) {
        let end = end_a.min(*end_b);
        // Where both have a corner, rounding leaves a sliver that belongs to neither.
        if end - from > 1e-5 {
            let wedge = &a.wedges[in_a];
            let radius = f64::from(wedge.from.length().max(wedge.to.length()));
            let count = ((end - from) / (8.0 * SAG / radius).sqrt().clamp(0.01, 0.25)).ceil();
            let at = |step: u32| ray(from + (end - from) * f64::from(step) / count);
            let mut left = at(0);
            for right in (1..=count as u32).map(at) {
                each([std::mem::replace(&mut left, right), right], wedge, &b.wedges[in_b]);
            }
            from = end;
        }
        *(if end_a <= end_b { &mut in_a } else { &mut in_b }) += 1;
    }
}

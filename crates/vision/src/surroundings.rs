use serde::{Deserialize, Serialize};
use sixfold_core::{Hole, Light, Shared, Vec3, Vec3Swizzles};

use crate::{Optics, Sight, Viewer};

/// What decides a sight besides the viewer and the solids: the light, and open portals.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Surroundings {
    /// The lights of a dark zone, or `None` where it is light everywhere.
    pub lights: Option<Shared<Vec<Light>>>,
    /// The open portals, for viewers who [see through them](Viewer::sees_portals).
    pub holes: Vec<Hole>,
}

impl Surroundings {
    /// Whether a head at a point is lit. A light's radius is measured on the floor, as ranges are.
    pub fn is_lit(&self, head: Vec3) -> bool {
        let reaches = |it: &Light| it.at.xz().distance_squared(head.xz()) <= it.radius * it.radius;
        self.lights.as_ref().is_none_or(|lights| lights.iter().any(reaches))
    }

    /// The best that a viewer sees of a head that moves straight from one point to another, and
    /// the last place where it sees it so. Through a portal, that is where the head seems to be.
    pub(crate) fn sight_along(
        &self,
        viewer: &Viewer,
        from: Vec3,
        to: Vec3,
        optics: &dyn Optics,
    ) -> (Sight, Vec3) {
        let look = |head| (self.dim(viewer, viewer.sight(head, optics), head), head);
        let direct = viewer.glimpses(from, to).map(look).max_by_key(|(sight, _)| *sight);
        let mut best = direct.unwrap_or((Sight::None, to));
        let holes = if viewer.sees_portals { &self.holes[..] } else { &[] };
        for hole in holes.iter().flat_map(|hole| hole.ends()) {
            let Some(shift) = hole.shift() else { continue };
            for image in viewer.glimpses(from - shift, to - shift) {
                let (eye, head) = (viewer.eye(), image + shift);
                let sight = self.dim(viewer, viewer.sight_in_the_open(image), head);
                let is_clear =
                    |met: Vec3| !optics.hides(eye, met) && !optics.hides(met + shift, head);
                if sight > best.0 && hole.crossing(eye, image).is_some_and(is_clear) {
                    best = (sight, image);
                }
            }
        }
        best
    }

    /// What the dark leaves of a sight.
    fn dim(&self, viewer: &Viewer, sight: Sight, head: Vec3) -> Sight {
        if sight == Sight::Soft && viewer.needs_light() && !self.is_lit(head) {
            Sight::None
        } else {
            sight
        }
    }

    pub(crate) fn is_plain(&self) -> bool {
        self.lights.is_none() && self.holes.is_empty()
    }

    /// Whether every number in it is finite.
    pub(crate) fn is_finite(&self) -> bool {
        let mut lights = self.lights.iter().flat_map(|lights| lights.iter());
        let finite = |it: &Hole| it.entry.is_finite() && it.exit.is_none_or(Vec3::is_finite);
        lights.all(|it| it.at.is_finite() && it.radius.is_finite()) && self.holes.iter().all(finite)
    }
}

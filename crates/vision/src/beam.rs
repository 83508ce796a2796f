//! A beam is so thin that a head can be on one side of it in one tick, and on the other in the next.
//! Walking is covered by looking all along a head's way. These are the other two ways past.

use sixfold_core::{Heading, Vec3, Vec3Swizzles};

use crate::{Optics, Sight, Viewer};

/// Where a beam sees a head that hops from one point to another, if it does.
pub(crate) fn hopped(
    beam: &Viewer,
    from: Vec3,
    to: Vec3,
    optics: &dyn Optics,
) -> Option<(Sight, Vec3)> {
    let seen = beam.beam.then(|| beam.sight_along(from, to, optics));
    seen.filter(|(sight, _)| *sight != Sight::None)
}

/// Where a beam that has turned from an earlier heading has passed over a head on its way from one
/// point to another, if it has.
pub(crate) fn swept(
    beam: &Viewer,
    earlier: Heading,
    from: Vec3,
    to: Vec3,
    optics: &dyn Optics,
) -> Option<(Sight, Vec3)> {
    let offset = |head: Vec3| (head - beam.position).xz();
    let (was, is) = (earlier.unit(), beam.heading.unit());
    let (before, after) = (was.perp_dot(offset(from)), is.perp_dot(offset(to)));
    let at = (before * after < 0.0).then(|| from.lerp(to, before / (before - after)))?;
    // A head behind the beam changes sides too.
    let heading = Heading::of(offset(at)).filter(|_| (was + is).dot(offset(at)) > 0.0)?;
    let sight = Viewer { heading, ..*beam }.sight(at, optics);
    (sight != Sight::None).then_some((sight, at))
}

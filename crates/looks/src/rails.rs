//! Rails, and the sparks of a ride.

use sixfold_core::{Name, Vec2, Vec3, Vec3Swizzles, lift};
use sixfold_rails::{Rails, Track};
use sixfold_scene::{Emission, Emitter, Figure, Layer, Mark, Mesh, Shape, Solid, Vertex};
use sixfold_sim::{Frame, Vantage};

use crate::palette::{BRASS, Colours, GOLD};

/// Beads of light run along a rail from head to tail, this far apart and this fast.
const BEAD_PITCH: f32 = 4.0;
const BEAD_SPEED: f64 = 1.5;
const BEAD_RANGE: f32 = 30.0;
const MOST_BEADS: u16 = 256;

fn tracks(frame: &Frame, zone: Name) -> &[Track] {
    frame.world.view::<Rails>().course(zone).map_or(&[], |course| course.tracks())
}

/// Points all along a zone's rails.
pub(crate) fn points(frame: &Frame, zone: Name) -> impl Iterator<Item = Vec3> {
    tracks(frame, zone).iter().flat_map(|track| track.spline.segments()).map(|it| it.pose.position)
}

/// A sphere round each of a zone's rails.
pub(crate) fn bounds(frame: &Frame, zone: Name) -> Vec<(Vec3, f32)> {
    let half = |track: &Track| track.spline.length() / 2.0;
    tracks(frame, zone).iter().map(|it| (it.spline.point(half(it)), half(it))).collect()
}

pub(crate) fn rails(frame: &Frame, vantage: &Vantage<'_>, layer: &mut Layer, mesh: &mut Mesh) {
    let (accent, floor) = (vantage.palette.sky().accent, vantage.zone.floor());
    for Track { spline, .. } in tracks(frame, vantage.zone.name()) {
        let (tube, first) = (spline.mesh(), mesh.vertices.len() as u32);
        let vertices = tube.positions.iter().zip(&tube.normals).zip(&tube.distances);
        mesh.vertices.extend(vertices.map(|((&at, &normal), &distance)| {
            // The collars, which stand out from the tube, are what glows.
            let collar = at.distance(spline.point(distance)) > 0.04;
            let (colour, glow) = if collar { (accent, 0.9) } else { (BRASS, 0.12) };
            Vertex::new(at, normal, colour, glow)
        }));
        mesh.indices.extend(tube.indices.iter().map(|index| first + index));

        let ends = [0.0, spline.length()].map(|at| spline.point(at));
        for end in ends.into_iter().filter(|_| !spline.is_looped()) {
            let cap = Solid::new(Shape::Gem, end, Vec3::new(0.17, 0.24, 0.17));
            layer.solids.push(cap.coloured(GOLD).glowing(0.7));
            if let Some(ground) = floor.height_at(end.xz()).filter(|y| (end.y - y).abs() < 0.6) {
                let under = lift(end.xz(), ground);
                layer.marks.push(Mark::new(Figure::Ring, under, Vec2::splat(0.6), GOLD.faded(0.8)));
            }
        }
    }
}

pub(crate) fn sparks(
    frame: &Frame,
    vantage: &Vantage<'_>,
    bounds: &[(Vec3, f32)],
    layer: &mut Layer,
) {
    let (state, tracks) = (frame.world.state::<Rails>(), tracks(frame, vantage.zone.name()));
    let run = (frame.world.time().elapsed().secs_f64() * BEAD_SPEED % f64::from(BEAD_PITCH)) as f32;
    let near = |(at, radius): (Vec3, f32)| {
        vantage.within(at, BEAD_RANGE + radius) && vantage.shows(at, radius + 1.0)
    };
    for (Track { spline, .. }, _) in tracks.iter().zip(bounds).filter(|it| near(*it.1)) {
        let distances = (0..MOST_BEADS).map(|bead| run + f32::from(bead) * BEAD_PITCH);
        for distance in distances.take_while(|distance| *distance < spline.length()) {
            let centre = spline.point(distance);
            if vantage.within(centre, BEAD_RANGE) {
                let strength = distance.min(spline.length() - distance).min(1.0);
                let trail = spline.tangent(distance) * -0.6;
                let bead = Emission::Swarm { centre, radius: 0.09, trail };
                layer.emitters.push(Emitter::new(bead, 64, GOLD.faded(strength)).sized(0.009));
            }
        }
    }
    let Some(grind) = state.grind().filter(|_| state.zone == vantage.zone.name()) else { return };
    let Some(track) = tracks.iter().find(|track| track.rail.name == grind.rail) else { return };
    let distance = grind.distance as f32;
    let (source, ahead) =
        (track.spline.point(distance), track.spline.tangent(distance) * grind.bias.sign());
    // Some fly ahead, where a rider who looks along the rail can see them.
    for (seed, velocity) in [(1, ahead * -3.0), (2, ahead * 2.2)] {
        let velocity = velocity + Vec3::Y * 1.3;
        let spray = Emission::Fountain { source, velocity, spread: 1.3, gravity: 6.0, life: 0.6 };
        layer.emitters.push(Emitter::new(spray, 420, GOLD).sized(0.007).seeded(seed));
    }
}

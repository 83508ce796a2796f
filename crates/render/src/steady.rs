//! The solids and marks of batches, which stay on the GPU from frame to frame.
//!
//! They are culled to a gaze that is a little wider than the eyes', and again only when the eyes have left
//! that. So most frames pay nothing for them, however many they are. Which are within the fog, and
//! their order, follow from the frame alone, so a picture doesn't depend on those before it.

use glam::Vec3;
use sixfold_core::{Body, Light, Shared};
use sixfold_scene::{Batch, Chunk, Gaze, Layer, Quality, Scene, Solid, World};

use crate::Gpu;
use crate::buffers::same_batches;
use crate::instances::{Instances, List, Run};
use crate::opaque::Opaque;
use crate::records::{Place, QuadRecord, lamps_near};
use crate::sunview::SunView;

/// How far the eyes may turn, in radians, and move, in metres, before it is all culled again.
const LEEWAY: (f32, f32) = (0.12, 0.6);
/// The eyes are taken to be at the nearest corner of a lattice with this pitch, in metres, and the room
/// likewise, so that small moves change nothing.
const PITCHES: [f32; 2] = [4.0, 1.0];
/// How far that can be from the truth.
const ROUNDINGS: [f32; 2] = [PITCHES[0] * 0.87, PITCHES[1] * 0.87];
/// Solids are drawn in the order of their distance from the room, up to this many metres.
const SORTED: f32 = 40.0;

/// What one world was culled for.
#[derive(Debug)]
struct Subject {
    batches: Vec<Shared<Batch>>,
    fixtures: Shared<Vec<Shared<Batch>>>,
    lamps: Vec<Light>,
    /// The range of the fog, and the way to the sun.
    sky: (f32, Vec3),
    /// The lattice's corners by the eyes and by the room.
    corners: [Vec3; 2],
    gaze: Gaze,
    /// See [`Camera::nearness`](crate::camera::Camera::nearness).
    nearness: f32,
}

impl Subject {
    fn new(world: &World, gaze: Gaze, nearness: f32) -> Self {
        Self {
            batches: world.batches.clone(),
            fixtures: world.fixtures.clone(),
            lamps: world.lamps.clone(),
            sky: (world.sky.visibility, world.sky.sun),
            corners: corners(world, &gaze),
            gaze: gaze.widened(LEEWAY.0, LEEWAY.1),
            nearness,
        }
    }

    fn serves(&self, world: &World, gaze: &Gaze, nearness: f32) -> bool {
        same_batches(&self.batches, &world.batches)
            && (self.fixtures.same(&world.fixtures)
                || self.fixtures.len() + world.fixtures.len() == 0)
            && (self.sky, self.corners)
                == ((world.sky.visibility, world.sky.sun), corners(world, gaze))
            && self.nearness == nearness
            && self.lamps == world.lamps
            && self.gaze.holds(gaze)
            && self.gaze.angle() < gaze.angle() + 3.0 * LEEWAY.0
    }

    #[inline]
    fn shows(&self, (centre, radius): (Vec3, f32), range: f32) -> bool {
        let reach = range + radius + ROUNDINGS[0];
        centre.distance_squared(self.corners[0]) <= reach * reach
            && self.gaze.touches(centre, radius)
    }

    /// Those that may show, the nearest first.
    fn chunks(&self) -> Vec<&Chunk> {
        let all = self.batches.iter().chain(self.fixtures.iter()).flat_map(|it| it.chunks());
        let mut shown =
            Vec::from_iter(all.filter(|it| it.bounds.is_none_or(|it| self.shows(it, self.sky.0))));
        let away = |it: &Chunk| it.bounds.map_or(f32::MAX, |it| it.0.distance(self.corners[0]));
        shown.sort_by(|a, b| away(a).total_cmp(&away(b)));
        shown
    }
}

fn corners(world: &World, gaze: &Gaze) -> [Vec3; 2] {
    [(gaze.apex(), PITCHES[0]), (world.room, PITCHES[1])]
        .map(|(at, pitch)| (at / pitch).round() * pitch)
}

#[derive(Debug)]
pub(crate) struct Steady {
    pub(crate) solids: Opaque,
    pub(crate) marks: List<QuadRecord>,
    pub(crate) instances: Instances,
    /// For each world, the other drawables of the same chunks, which each frame culls for itself.
    pub(crate) others: [Layer; 2],
    /// For each world, the fixtures that may cast a moving shadow.
    pub(crate) casters: [Layer; 2],
    subjects: [Option<Subject>; 2],
    quality: Quality,
}

impl Steady {
    pub(crate) fn new(gpu: &Gpu, quality: Quality) -> Self {
        let (solids, marks, others, casters, subjects) = Default::default();
        let instances = Instances::new(gpu, 1 << 19);
        Self { solids, marks, instances, others, casters, subjects, quality }
    }

    /// Makes sure that it has what these gazes in the room see of each world.
    pub(crate) fn follow(
        &mut self,
        gpu: &Gpu,
        scene: &Scene,
        gazes: [Option<Gaze>; 2],
        nearness: f32,
    ) {
        let seen = || {
            let worlds = Place::worlds(scene).zip(gazes);
            worlds.filter_map(|((place, it), gaze)| {
                Some((place as usize, it, gaze?.shifted(it.room)))
            })
        };
        let subjects = &self.subjects;
        if seen().all(|(at, world, gaze)| {
            subjects[at].as_ref().is_some_and(|it| it.serves(world, &gaze, nearness))
        }) {
            return;
        }
        (self.subjects, self.others, self.casters) = Default::default();
        let mut worlds = seen().peekable();
        for place in [Place::Here, Place::Room, Place::Beyond] {
            self.solids.runs().chain([&mut self.marks as _]).for_each(|run| run.begin(place));
            if let Some((at, world, gaze)) = worlds.next_if(|it| it.0 == place as usize) {
                let subject = Subject::new(world, gaze, nearness);
                let chunks = subject.chunks();
                self.add_solids(&chunks, &subject, place);
                chunks.into_iter().for_each(|it| self.add_others(&it.layer, &subject, place));
                if self.quality == Quality::High {
                    self.casters[at] = casters(world, subject.corners[1]);
                }
                self.subjects[at] = Some(subject);
            }
        }
        self.instances.send(gpu, self.solids.runs().chain([&mut self.marks as &mut dyn Run]));
    }

    /// The nearest come first, which spares the GPU what they hide.
    fn add_solids(&mut self, chunks: &[&Chunk], subject: &Subject, place: Place) {
        let ([eyes, room], mut near) = (subject.corners, Vec::new());
        let mut add = |solid: &Solid, bounds: (Vec3, f32)| {
            let distance = (bounds.0.distance(eyes) - bounds.1 - ROUNDINGS[0]) * subject.nearness;
            self.solids.add_solid(solid, distance, place, lamps_near(&subject.lamps, bounds));
        };
        let mut far = Vec::new();
        for solid in chunks.iter().flat_map(|it| &it.layer.solids) {
            let bounds = solid.bounds();
            if subject.shows(
                bounds,
                if solid.finish.is_distant() { f32::INFINITY } else { subject.sky.0 },
            ) {
                let distance = gap(solid, bounds.0, room + Vec3::Y * Body::HEAD_HEIGHT);
                if distance < SORTED { &mut near } else { &mut far }
                    .push((distance, solid, bounds));
            }
        }
        near.sort_by(|a, b| a.0.total_cmp(&b.0));
        near.into_iter().chain(far).for_each(|(_, solid, bounds)| add(solid, bounds));
    }

    fn add_others(&mut self, layer: &Layer, subject: &Subject, place: Place) {
        let range = subject.sky.0;
        let marks = layer
            .marks
            .iter()
            .filter(|it| subject.shows((it.centre, it.size.length() / 2.0), range));
        marks.for_each(|mark| QuadRecord::mark(mark, place, &mut self.marks.records));
        let others = &mut self.others[place as usize];
        others.props.extend_from_slice(&layer.props);
        others.overlays.extend_from_slice(&layer.overlays);
        others.lines.extend_from_slice(&layer.lines);
        others.panels.extend_from_slice(&layer.panels);
        others.emitters.extend_from_slice(&layer.emitters);
    }
}

/// How far a point is from the box of a solid with that middle.
fn gap(solid: &Solid, middle: Vec3, point: Vec3) -> f32 {
    ((solid.rotation.conjugate() * (point - middle)).abs() - solid.size / 2.0)
        .max(Vec3::ZERO)
        .length()
}

/// The fixtures that the sun may see, wherever about that corner the room is.
fn casters(world: &World, corner: Vec3) -> Layer {
    let (sun, mut casters) =
        (SunView::moving_about(&world.sky, corner, ROUNDINGS[1]), Layer::default());
    let chunks = world.fixtures.iter().flat_map(|it| it.chunks());
    for Chunk { layer, .. } in chunks.filter(|it| it.bounds.is_some_and(|it| sun.holds(it))) {
        casters.solids.extend(layer.solids.iter().filter(|it| sun.holds(it.bounds())));
        casters.props.extend(layer.props.iter().filter(|it| sun.holds(it.bounds())).cloned());
    }
    casters
}

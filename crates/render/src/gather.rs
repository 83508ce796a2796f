//! Culls a scene, and sorts what is left into one list for each draw call.

use std::ops::Range;

use glam::Vec3;
use sixfold_scene::{Layer, Material, Scene, Shape, Solid, World};

use crate::camera::{Camera, Volume};
use crate::font::Font;
use crate::records::{GroupRecord, OverlayRecord, Place, QuadRecord, SolidRecord};
use crate::typeset::typeset;

/// The most particles in one frame. Emitters past it are cut short.
const MAX_PARTICLES: u32 = 1 << 20;

/// The instances of one draw call: those of this world, then of the room, then of the world
/// beyond. In that order, either world together with the room is one run.
#[derive(Debug)]
pub(crate) struct List<T> {
    pub(crate) records: Vec<T>,
    room: Range<u32>,
    /// Where the records lie in the frame's buffer.
    offset: u64,
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self { records: Vec::new(), room: 0..0, offset: 0 }
    }
}

/// A [`List`] of any record.
pub(crate) trait Run {
    fn bytes(&self) -> &[u8];
    fn offset(&self) -> u64;
    fn move_to(&mut self, offset: u64);
    /// Notes that the records of a place start here. The first place empties the list.
    fn begin(&mut self, place: Place);
    /// The instances of the room and of the worlds that are shown.
    fn instances(&self, shown: [bool; 2]) -> Range<u32>;
}

impl<T: bytemuck::Pod> Run for List<T> {
    fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.records)
    }

    fn offset(&self) -> u64 {
        self.offset
    }

    fn move_to(&mut self, offset: u64) {
        self.offset = offset;
    }

    fn begin(&mut self, place: Place) {
        match place {
            Place::Here => self.records.clear(),
            Place::Room => self.room.start = self.records.len() as u32,
            Place::Beyond => self.room.end = self.records.len() as u32,
        }
    }

    fn instances(&self, [here, beyond]: [bool; 2]) -> Range<u32> {
        let start = if here { 0 } else { self.room.start };
        start..if beyond { self.records.len() as u32 } else { self.room.end }
    }
}

/// Everything that a frame draws. The lists keep their memory from frame to frame.
#[derive(Debug, Default)]
pub(crate) struct Lists {
    pub(crate) solids: [List<SolidRecord>; Shape::ALL.len()],
    /// One record for each world, which places the meshes of its batches.
    pub(crate) meshes: List<SolidRecord>,
    pub(crate) overlays: List<OverlayRecord>,
    pub(crate) marks: List<QuadRecord>,
    pub(crate) plates: List<QuadRecord>,
    pub(crate) ink: List<QuadRecord>,
    pub(crate) on_top: List<QuadRecord>,
    pub(crate) groups: List<GroupRecord>,
    pub(crate) particles: u32,
    /// Whether any eye has the portal in view.
    pub(crate) portal_seen: bool,
}

impl Lists {
    pub(crate) fn runs(&mut self) -> impl Iterator<Item = &mut dyn Run> {
        let others: [&mut dyn Run; 7] = [
            &mut self.meshes,
            &mut self.overlays,
            &mut self.marks,
            &mut self.plates,
            &mut self.ink,
            &mut self.on_top,
            &mut self.groups,
        ];
        self.solids.iter_mut().map(|list| list as &mut dyn Run).chain(others)
    }

    pub(crate) fn gather(&mut self, scene: &Scene, cameras: &[Camera], font: &mut Font) {
        let through = |camera: &Camera| camera.volume_through(&scene.portal.as_ref()?.aperture);
        let volumes = |world: Option<u32>| {
            let mut volumes = [None; 2];
            for (volume, camera) in volumes.iter_mut().zip(cameras) {
                let at_home = world.is_none_or(|world| world == camera.home);
                *volume = if at_home { Some(camera.volume()) } else { through(camera) };
            }
            volumes
        };
        self.particles = 0;
        self.portal_seen = cameras.iter().any(|camera| through(camera).is_some());

        self.runs().for_each(|run| run.begin(Place::Here));
        self.world(&scene.here, volumes(Some(0)), Place::Here, font);
        self.runs().for_each(|run| run.begin(Place::Room));
        let sight = Sight { volumes: volumes(None), room: Vec3::ZERO, range: f32::INFINITY };
        self.layer(&scene.room, &sight, Place::Room, font);
        self.runs().for_each(|run| run.begin(Place::Beyond));
        if let Some(portal) = &scene.portal {
            self.world(&portal.beyond, volumes(Some(1)), Place::Beyond, font);
        }
    }

    fn world(&mut self, world: &World, volumes: Volumes, place: Place, font: &mut Font) {
        let unmoved = Solid::new(Shape::Block, Vec3::ZERO, Vec3::ONE).made_of(Material::Gloss);
        self.meshes.records.push(SolidRecord::new(&unmoved, place));
        let sight = Sight { volumes, room: world.room, range: world.sky.visibility };
        for chunk in world.batches.iter().flat_map(|batch| batch.chunks()) {
            if chunk.bounds.is_none_or(|bounds| sight.sees(bounds)) {
                self.layer(&chunk.layer, &sight, place, font);
            }
        }
        self.layer(&world.layer, &sight, place, font);
    }

    fn layer(&mut self, layer: &Layer, sight: &Sight, place: Place, font: &mut Font) {
        for solid in &layer.solids {
            let range = if solid.finish == Material::Distant { f32::INFINITY } else { sight.range };
            if sight.sees_within(solid.bounds(), range) {
                self.solids[solid.shape as usize].records.push(SolidRecord::new(solid, place));
            }
        }
        for overlay in &layer.overlays {
            let [a, b, c] = overlay.corners;
            if sight.sees((a, a.distance_squared(b).max(a.distance_squared(c)).sqrt())) {
                self.overlays.records.push(OverlayRecord::new(overlay, place));
            }
        }
        for mark in &layer.marks {
            if sight.sees((mark.centre, mark.size.length() / 2.0)) {
                self.marks.records.push(QuadRecord::mark(mark, place));
            }
        }
        for line in &layer.lines {
            let [from, to] = line.ends;
            if sight.sees((from.midpoint(to), from.distance(to) / 2.0 + line.width)) {
                let list = if line.on_top { &mut self.on_top } else { &mut self.ink };
                list.records.push(QuadRecord::line(line, place));
            }
        }
        for panel in &layer.panels {
            // Each letter could at worst have a line to itself.
            let height = panel.texts.iter().map(|text| text.size * text.words.len() as f32);
            let reach = panel.width + panel.size.unwrap_or_default().y + height.sum::<f32>();
            if sight.sees((panel.pose.position, reach)) {
                let glyphs = if panel.on_top { &mut self.on_top } else { &mut self.ink };
                let first = glyphs.records.len();
                match typeset(panel, place, font, &mut glyphs.records) {
                    Some(plate) if panel.on_top => glyphs.records.insert(first, plate),
                    plate => self.plates.records.extend(plate),
                }
            }
        }
        for emitter in layer.emitters.iter().filter(|emitter| sight.sees(emitter.bounds())) {
            let count = emitter.count.min(MAX_PARTICLES - self.particles);
            self.particles += count;
            self.groups.records.extend(GroupRecord::all(emitter, count, place));
        }
    }
}

/// What each eye can see, if anything.
type Volumes = [Option<Volume>; 2];

/// What the eyes can see of one place.
struct Sight {
    volumes: Volumes,
    room: Vec3,
    range: f32,
}

impl Sight {
    fn sees(&self, bounds: (Vec3, f32)) -> bool {
        self.sees_within(bounds, self.range)
    }

    fn sees_within(&self, (centre, radius): (Vec3, f32), range: f32) -> bool {
        let centre = centre - self.room;
        self.volumes.iter().flatten().any(|volume| volume.touches(centre, radius, range))
    }
}

//! Culls a scene, and sorts what is left into one list for each draw call.

use glam::Vec3;
use sixfold_core::Light;
use sixfold_scene::{Layer, Pattern, Quality, Scene, World};

use crate::camera::{Camera, Volume};
use crate::font::Font;
use crate::instances::{List, Run};
use crate::opaque::Opaque;
use crate::records::{GroupRecord, OverlayRecord, Place, QuadRecord, SolidRecord, lamps_near};
use crate::steady::Steady;
use crate::sunview::SunView;
use crate::typeset::typeset;

/// The most particles in one frame. Emitters past it are cut short.
const MAX_PARTICLES: u32 = 1 << 20;

/// Everything that a frame draws, but for what is [steady](Steady). The lists keep their memory from frame to frame.
#[derive(Debug, Default)]
pub(crate) struct Lists {
    pub(crate) seen: Opaque,
    /// What moves, and casts a shadow near the room.
    pub(crate) casting: Opaque,
    /// One record for each world, which places the meshes of its batches.
    pub(crate) meshes: List<SolidRecord>,
    /// The soft overlays, the strongest first: where cones overlap, only that one is drawn.
    pub(crate) soft: List<OverlayRecord>,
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
    /// Those of [`SolidRecord`]s come first, as [`Opaque`] needs.
    pub(crate) fn runs(&mut self) -> impl Iterator<Item = &mut dyn Run> {
        let others: [&mut dyn Run; 8] = [
            &mut self.meshes,
            &mut self.soft,
            &mut self.overlays,
            &mut self.marks,
            &mut self.plates,
            &mut self.ink,
            &mut self.on_top,
            &mut self.groups,
        ];
        self.seen.runs().chain(self.casting.runs()).chain(others)
    }

    pub(crate) fn gather(
        &mut self,
        (scene, steady): (&Scene, &Steady),
        cameras: &[Camera],
        quality: Quality,
        font: &mut Font,
    ) {
        let through = |camera: &Camera| camera.volume_through(&scene.portal.as_ref()?.aperture);
        let volumes = |world: Option<u32>| {
            let mut volumes = [None; 2];
            for (volume, camera) in volumes.iter_mut().zip(cameras) {
                let at_home = world.is_none_or(|world| world == camera.home);
                *volume = if at_home { Some(camera.volume()) } else { through(camera) };
            }
            volumes
        };
        let camera = &cameras[0];
        self.particles = 0;
        self.portal_seen = cameras.iter().any(|camera| through(camera).is_some());

        self.seen.forget_props();
        self.casting.forget_props();
        self.runs().for_each(|run| run.begin(Place::Here));
        self.world((&scene.here, steady), (volumes(Some(0)), camera), quality, Place::Here, font);
        self.runs().for_each(|run| run.begin(Place::Room));
        let sight = Sight {
            volumes: volumes(None),
            room: Vec3::ZERO,
            camera,
            range: f32::INFINITY,
            lamps: None,
        };
        self.layer(&scene.room, &sight, Place::Room, font);
        self.runs().for_each(|run| run.begin(Place::Beyond));
        if let Some(portal) = &scene.portal {
            self.world(
                (&portal.beyond, steady),
                (volumes(Some(1)), camera),
                quality,
                Place::Beyond,
                font,
            );
        }
    }

    fn world(
        &mut self,
        (world, steady): (&World, &Steady),
        (volumes, camera): (Volumes, &Camera),
        quality: Quality,
        place: Place,
        font: &mut Font,
    ) {
        self.meshes.records.push(SolidRecord::of_meshes(place));
        if quality == Quality::High && volumes.iter().any(Option::is_some) {
            let sun = SunView::moving(world);
            self.casting.add_casters(&steady.casters[place as usize], &sun, place);
            self.casting.add_casters(&world.layer, &sun, place);
        }
        let sight = Sight {
            volumes,
            room: world.room,
            camera,
            range: world.sky.visibility,
            lamps: Some(&world.lamps),
        };
        self.layer(&steady.others[place as usize], &sight, place, font);
        self.layer(&world.layer, &sight, place, font);
    }

    fn layer(&mut self, layer: &Layer, sight: &Sight, place: Place, font: &mut Font) {
        for solid in &layer.solids {
            let range = if solid.finish.is_distant() { f32::INFINITY } else { sight.range };
            let bounds = solid.bounds();
            if sight.sees_within(bounds, range) {
                self.seen.add_solid(solid, sight.distance(bounds), place, sight.lamps_near(bounds));
            }
        }
        for prop in layer.props.iter().filter(|it| sight.sees(it.bounds())) {
            self.seen.add_prop(prop, place, sight.lamps_near(prop.bounds()));
        }
        let known = self.soft.records.len();
        for overlay in &layer.overlays {
            let [a, b, c] = overlay.corners;
            if sight.sees((a, a.distance_squared(b).max(a.distance_squared(c)).sqrt())) {
                let list = if overlay.pattern == Pattern::Soft {
                    &mut self.soft
                } else {
                    &mut self.overlays
                };
                list.records.push(OverlayRecord::new(overlay, place));
            }
        }
        self.soft.records[known..].sort_by(|a, b| b.strength().total_cmp(&a.strength()));
        for mark in &layer.marks {
            if sight.sees((mark.centre, mark.size.length() / 2.0)) {
                QuadRecord::mark(mark, place, &mut self.marks.records);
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
struct Sight<'a> {
    volumes: Volumes,
    room: Vec3,
    /// The one that sizes are judged from.
    camera: &'a Camera,
    range: f32,
    /// `None` for the room, which is lit by those of whichever world it is seen in.
    lamps: Option<&'a [Light]>,
}

impl Sight<'_> {
    /// How far away a sphere seems.
    #[inline]
    fn distance(&self, (centre, radius): (Vec3, f32)) -> f32 {
        (centre.distance(self.camera.position + self.room) - radius) * self.camera.nearness
    }

    #[inline]
    fn lamps_near(&self, bounds: (Vec3, f32)) -> u16 {
        self.lamps.map_or(u16::MAX, |lamps| lamps_near(lamps, bounds))
    }

    fn sees(&self, bounds: (Vec3, f32)) -> bool {
        self.sees_within(bounds, self.range)
    }

    #[inline]
    fn sees_within(&self, (centre, radius): (Vec3, f32), range: f32) -> bool {
        let centre = centre - self.room;
        let sees = |eye: usize| {
            self.volumes[eye].as_ref().is_some_and(|it| it.touches(centre, radius, range))
        };
        sees(0) || sees(1)
    }
}

//! Turns a frame into a scene. Nothing here remembers anything but what never changes, so a loaded
//! or rewound frame looks exactly as it did.

mod agents;
mod avatar;
mod critter;
#[cfg(feature = "debug")]
mod debug;
mod finale;
mod guard;
mod hints;
mod map;
mod menu;
mod motion;
mod objects;
mod palette;
mod panels;
mod portal;
mod present;
mod rails;
mod sounds;
mod terrain;
mod walls;

use std::sync::OnceLock;

use sixfold_core::{Name, Pose, Shared, Span, Vec3, Vec3Swizzles, lift};
use sixfold_player::{Mode, Player};
use sixfold_rails::Rails;
use sixfold_scene::{Batch, Emitter, Flow, Layer, Mesh, Scene, World};
use sixfold_zones::{Zone, Zones};

use crate::{Frame, Level};
pub(crate) use agents::{agents, cones};
pub(crate) use hints::hints;
pub use map::Map;
pub(crate) use objects::{objects, spark};
pub use palette::Palette;
pub(crate) use rails::{rails, sparks};

/// How long a gate takes to sink or rise.
const GATE_TRAVEL: Span = Span::from_millis(450);

/// A zone as one side of a portal shows it, for a subsystem to [draw](crate::Module::scene) in.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Vantage<'a> {
    /// The zone. It may be one that doesn't run.
    pub zone: &'a Zone,
    /// Its colours.
    pub palette: Palette,
    /// Where the room's centre lies in it.
    pub room: Vec3,
    /// Where the player's head is in it, or would be after a crossing, as the world recorded it.
    pub head: Pose,
    /// Whether this is for a map, which shows everything however far it is.
    pub overview: bool,
}

impl Vantage<'_> {
    /// Whether a point is within that distance of the head.
    pub fn within(&self, point: Vec3, range: f32) -> bool {
        self.distance(point) <= range
    }

    /// How far a point is from the head. On a map, nothing is far.
    pub fn distance(&self, point: Vec3) -> f32 {
        if self.overview { 0.0 } else { point.distance(self.head.position) }
    }
}

/// What never changes in a zone. It is built when it is first seen.
#[derive(Debug, Default)]
pub(crate) struct Backdrop(OnceLock<Built>);

#[derive(Debug)]
struct Built {
    zone: Shared<Batch>,
    surroundings: Shared<Batch>,
    mist: f32,
}

impl Frame {
    /// What the player sees, from eyes in the real room.
    pub fn scene(&self) -> Scene {
        let mut scene = self.world_scene();
        present::add(&mut scene, self);
        scene
    }

    /// The world alone, without the hands, the panels or anything else of the present. Its eyes are
    /// in the game's room. It depends only on what a save holds.
    pub fn world_scene(&self) -> Scene {
        let player = self.world.state::<Player>();
        let mut scene = Scene::default();
        scene.game_time = self.world.time().elapsed();
        scene.here = world(self, crate::wiring::here(&self.world), player.room(), false);
        if player.is_able() {
            let (rails, now) = (self.world.state::<Rails>(), self.world.time());
            (scene.fade, scene.vignette) = (rails.fade(now), rails.vignette(now));
        }
        if player.mode() == Mode::Finished {
            finale::add(&mut scene.room, player.machine.held(self.world.time()));
        }
        portal::add(&mut scene, self);
        scene
    }
}

fn world(frame: &Frame, zone: &Zone, room: Vec3, overview: bool) -> World {
    let (level, now) = (&*frame.level, frame.world.time());
    let index = level.zones().iter().position(|it| it.name == zone.name()).unwrap_or_default();
    let palette = palette_of(level, zone.name());
    let head = frame.world.state::<Player>().body.head.shifted(room);
    let vantage = Vantage { zone, palette, room, head, overview };
    let built = level.backdrops[index].0.get_or_init(|| backdrop(frame, &vantage));

    let mut world = World::default();
    (world.room, world.sky, world.batches) = (room, palette.sky(), vec![built.zone.clone()]);
    world.batches.extend((!overview).then(|| built.surroundings.clone()));
    world.sky.mist = built.mist;
    let layer = &mut world.layer;
    let near = |gate: &&sixfold_zones::Gate| {
        let closest = gate.wall.closest(head.position.xz());
        vantage.within(lift(closest, gate.wall.base), world.sky.visibility)
    };
    for gate in zone.gates().iter().filter(near) {
        let moved = frame.world.state::<Zones>().moved_at(zone.name(), gate.name);
        let done = moved.map_or(1.0, |at| motion::ease((now - at).fraction_of(GATE_TRAVEL)));
        walls::gate(layer, &gate.wall, if gate.open { done } else { 1.0 - done }, palette);
    }
    let dust = Flow::Motes { centre: head.position, reach: 9.0 };
    layer.emitters.push(Emitter::new(dust, 640, world.sky.accent.faded(0.7)).sized(0.007));
    sounds::add(layer, frame, &vantage);
    for draw in frame.registry.hooks().filter_map(|hooks| hooks.scene) {
        draw(frame, &vantage, layer);
    }
    world
}

fn backdrop(frame: &Frame, vantage: &Vantage<'_>) -> Built {
    let (Vantage { zone, palette, .. }, level) = (*vantage, &*frame.level);
    let (mut layer, mut mesh, floor) = (Layer::default(), Mesh::default(), zone.floor());
    terrain::platforms(&mut layer, floor, palette);
    for (index, wall) in zone.built_walls().iter().enumerate() {
        walls::wall(&mut layer, wall, index, floor, palette);
    }
    for bridge in zone.bridges() {
        let centre = floor.centre(bridge.from).unwrap_or_default();
        walls::bridge(
            &mut layer,
            bridge.direction,
            centre,
            palette,
            palette_of(level, bridge.to.zone),
        );
    }
    if zone.name() == level.menu() {
        walls::bridge(&mut layer, crate::MenuSpot::EXIT, Vec3::ZERO, palette, Palette::Dawn);
    }
    for build in frame.registry.hooks().filter_map(|hooks| hooks.backdrop) {
        build(frame, vantage, &mut layer, &mut mesh);
    }
    let surroundings = terrain::surroundings(floor, palette, motion::seed(zone.name()).into());
    Built {
        zone: Batch::new(layer, mesh).into(),
        surroundings: Batch::new(surroundings, Mesh::default()).into(),
        mist: terrain::mist(floor),
    }
}

fn palette_of(level: &Level, zone: Name) -> Palette {
    let found = level.zones().iter().enumerate().find(|(_, it)| it.name == zone);
    found.map_or(Palette::Dusk, |(index, zone)| zone.palette.unwrap_or(Palette::nth(index)))
}

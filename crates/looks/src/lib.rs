//! How Sixfold looks: turns a frame into a scene.
//!
//! What is kept here only saves work, so a loaded or rewound frame looks exactly as it did.
//!
//! ```
//! use sixfold_sim::{Config, Registry, Simulation};
//!
//! let level = sixfold_level::Level::built_in();
//! let mut simulation = Simulation::new(Registry::standard(), level, Config::default())?;
//! assert!(simulation.frame().scene().here.batches.is_empty());
//! simulation.set_looks(&sixfold_looks::StandardLooks::default());
//! assert!(!simulation.frame().scene().here.batches.is_empty());
//! # Ok::<(), sixfold_sim::Error>(())
//! ```

mod agents;
mod alarm;
mod architecture;
mod avatar;
mod backdrop;
mod beam;
mod camera;
mod critter;
mod darkness;
mod dashboard;
#[cfg(feature = "debug")]
mod debug;
mod echoes;
mod finale;
mod fixtures;
mod gauge;
mod guard;
mod hints;
mod limb;
mod map;
mod marks;
mod menu;
mod motion;
mod objects;
mod palette;
mod panels;
mod path;
mod portal;
mod present;
mod rails;
mod sign;
mod sounds;
mod timeless;
mod toss;
mod upper_body;
mod wires;

use std::sync::Arc;
use std::time::Duration;

use sixfold_core::{Name, Pose, Span, Vec3Swizzles, lift};
use sixfold_level::Level;
use sixfold_player::{Mode, Player};
use sixfold_rails::Rails;
use sixfold_scene::{Emission, Emitter, Gaze, Scene, World};
use sixfold_sim::{Frame, Looks, Map, Vantage, here};
use sixfold_zones::Zones;

use backdrop::Backdrops;
pub use dashboard::Dashboard;
pub use upper_body::UpperBody;

/// How long a gate takes to sink or rise.
const GATE_TRAVEL: Span = Span::from_millis(450);

/// Sixfold's own looks, for [`Simulation::set_looks`](sixfold_sim::Simulation::set_looks).
#[derive(Debug, Default)]
pub struct StandardLooks {
    backdrops: Backdrops,
}

impl Looks for StandardLooks {
    fn for_level(&self, level: &Level) -> Arc<dyn Looks> {
        Arc::new(Self { backdrops: Backdrops::new(level) })
    }

    fn world_scene(&self, frame: &Frame) -> Scene {
        around(self, frame, frame.world.state::<Player>().body.head, None)
    }

    fn world_scene_within(&self, frame: &Frame, gaze: Gaze) -> Scene {
        around(self, frame, frame.world.state::<Player>().body.head, Some(gaze))
    }

    fn add_present(&self, frame: &Frame, _timings: Option<&[(&str, Duration)]>, scene: &mut Scene) {
        present::add(scene, frame);
        #[cfg(feature = "debug")]
        _timings
            .into_iter()
            .for_each(|timings| debug::add(scene, frame, frame.body().head, timings));
    }

    fn onlookers_scene(
        &self,
        frame: &Frame,
        head: Pose,
        _timings: Option<&[(&str, Duration)]>,
    ) -> Scene {
        let mut scene = around(self, frame, head, None);
        present::add(&mut scene, frame);
        present::from_outside(&mut scene.room, frame, head);
        #[cfg(feature = "debug")]
        _timings.into_iter().for_each(|timings| debug::add(&mut scene, frame, head, timings));
        scene
    }

    fn map(&self, frame: &Frame, zone: Name) -> Option<Map> {
        map::map(frame, zone, |vantage| world(self, frame, vantage))
    }
}

/// The world, with what is near a head in the room.
fn around(looks: &StandardLooks, frame: &Frame, head: Pose, gaze: Option<Gaze>) -> Scene {
    let (player, now) = (frame.world.state::<Player>(), frame.world.time());
    let side = |mut vantage: Vantage<'_>| {
        vantage.head = head.shifted(vantage.room);
        vantage.gaze = gaze.map(|it| it.shifted(vantage.room));
        world(looks, frame, vantage)
    };
    let mut scene = Scene::default();
    (scene.game_time, scene.stock) = (now.elapsed(), frame.level.models().cloned().collect());
    scene.here = side(Vantage::new(frame, here(&frame.world), player.room()));
    if player.is_able() {
        let rails = frame.world.state::<Rails>();
        (scene.fade, scene.vignette) = (rails.fade(now), rails.vignette(now));
    }
    if player.mode() == Mode::Finished {
        finale::add(&mut scene.room, player.machine.held(now));
    }
    portal::add(&mut scene, frame, side);
    looks.backdrops.build_beyond(frame, here(&frame.world));
    scene
}

/// One side of a portal.
fn world(looks: &StandardLooks, frame: &Frame, vantage: Vantage<'_>) -> World {
    let (Vantage { zone, room, head, overview, .. }, now) = (vantage, frame.world.time());
    let built = looks.backdrops.of(frame, zone);
    let mut world = World::default();
    (world.room, world.sky, world.batches) =
        (room, darkness::sky(frame, &vantage), vec![built.zone.clone()]);
    world.batches.extend((!overview).then(|| built.scenery.clone()));
    world.sky.mist = built.mist;
    darkness::add(&mut world, frame, &vantage);
    alarm::add(&mut world, frame, &vantage, &built.precinct);
    let layer = &mut world.layer;
    layer.solids.reserve(1024);
    let near = |gate: &&sixfold_zones::Gate| {
        let closest = gate.wall.closest(head.position.xz());
        vantage.within(lift(closest, gate.wall.base), world.sky.visibility)
    };
    for gate in zone.gates().iter().filter(near) {
        let moved = frame.world.state::<Zones>().moved_at(zone.name(), gate.name);
        let done = moved.map_or(1.0, |at| motion::ease((now - at).fraction_of(GATE_TRAVEL)));
        let sunk = if gate.open { done } else { 1.0 - done };
        architecture::walls::gate(layer, &gate.wall, sunk, &built.kit);
    }
    let dust = Emission::Motes { centre: head.position, reach: 9.0 };
    layer.emitters.push(Emitter::new(dust, 640, world.sky.accent.faded(0.7)).sized(0.007));
    if !overview {
        wires::add(layer, &built.cables, frame, &vantage);
        timeless::add(layer, &built.timeless, frame, &vantage);
    }
    sounds::add(layer, frame, &vantage);
    // A scene for any eyes has all its objects in its layer, where a program may look for them.
    let sorted = vantage.gaze.map(|_| built.fixtures().sorted(frame, &vantage));
    for drawing in frame.registry.drawings() {
        match drawing.standard {
            Some("rails") => rails::sparks(frame, &vantage, &built.rails, layer),
            Some("physics") => {
                objects::spark(frame, &vantage, layer);
                toss::arc(frame, &vantage, layer);
            }
            Some("vision") => agents::cones(frame, &vantage, built.heights, layer),
            Some("smart_objects") => {
                objects::objects(frame, &vantage, sorted.as_ref(), layer);
                sorted.iter().for_each(|it| world.fixtures = it.batches.clone());
            }
            Some("agents") => agents::agents(frame, &vantage, sorted.as_ref(), layer),
            Some("echoes") => echoes::echoes(frame, &vantage, layer),
            Some("hints") => hints::hints(frame, &vantage, layer),
            _ => drawing.scene.into_iter().for_each(|draw| draw(frame, &vantage, layer)),
        }
    }
    world
}

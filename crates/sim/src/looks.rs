//! Where a frame gets its pictures from. Nothing is drawn in this crate.

use std::sync::Arc;
use std::time::Duration;

use sixfold_core::{Eye, Name, Pose, Vec2, Vec3};
use sixfold_level::{Level, Palette};
use sixfold_player::Player;
use sixfold_scene::{Gaze, Layer, Mesh, Scene};
use sixfold_zones::Zone;

use crate::Frame;

pub(crate) type Draw = fn(&Frame, &Vantage<'_>, &mut Layer);
pub(crate) type Build = fn(&Frame, &Vantage<'_>, &mut Layer, &mut Mesh);

/// Turns frames into scenes. It may keep what it has made, but no scene may depend on those before it.
pub trait Looks: Send + Sync {
    /// The same looks, with nothing kept yet, for the frames of a level.
    fn for_level(&self, level: &Level) -> Arc<dyn Looks>;
    /// See [`Frame::world_scene`].
    fn world_scene(&self, frame: &Frame) -> Scene;
    /// The same, but it may leave out whatever a gaze in the game's room can't see. By default it
    /// leaves out nothing.
    fn world_scene_within(&self, frame: &Frame, _gaze: Gaze) -> Scene {
        self.world_scene(frame)
    }
    /// Adds the hands and the panels, and the debug layer if there are timings for it.
    fn add_present(&self, frame: &Frame, timings: Option<&[(&str, Duration)]>, scene: &mut Scene);
    /// See [`Frame::onlookers_scene`]. By default it is what the player sees.
    fn onlookers_scene(
        &self,
        frame: &Frame,
        _head: Pose,
        timings: Option<&[(&str, Duration)]>,
    ) -> Scene {
        let mut scene = self.world_scene(frame);
        self.add_present(frame, timings, &mut scene);
        scene
    }
    /// See [`Frame::map`].
    fn map(&self, frame: &Frame, zone: Name) -> Option<Map>;
}

/// How a subsystem is drawn.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Drawing {
    /// Its name, if it is Sixfold's own module, which is left to the looks to draw.
    pub standard: Option<&'static str>,
    /// See [`Module::scene`](crate::Module::scene).
    pub scene: Option<Draw>,
    /// See [`Module::backdrop`](crate::Module::backdrop).
    pub backdrop: Option<Build>,
}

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
    /// All that will be looked at, if that is known.
    pub gaze: Option<Gaze>,
}

impl<'a> Vantage<'a> {
    /// A zone of a frame, with the room's centre at a point of it.
    pub fn new(frame: &Frame, zone: &'a Zone, room: Vec3) -> Self {
        let head = frame.world.state::<Player>().body.head.shifted(room);
        Self {
            zone,
            palette: frame.level.palette(zone.name()),
            room,
            head,
            overview: false,
            gaze: None,
        }
    }

    /// Whether something within a radius of a point may be seen, or its shadow may. What can't needn't be drawn.
    pub fn shows(&self, point: Vec3, radius: f32) -> bool {
        /// Nothing that moves casts a shadow further than this from the room, in metres.
        const SHADOWS: f32 = 20.0;
        /// How many times as long as a thing is high its shadow can be.
        const SLANT: f32 = 2.0;
        self.gaze.is_none_or(|gaze| {
            let casts = point.distance_squared(self.room) < (SHADOWS + radius) * (SHADOWS + radius);
            let height = radius + (point.y - self.room.y).max(0.0);
            gaze.touches(point, if casts { radius + SLANT * height } else { radius })
        })
    }

    /// Whether a point is within that distance of the head.
    pub fn within(&self, point: Vec3, range: f32) -> bool {
        self.distance(point) <= range
    }

    /// How far a point is from the head. On a map, nothing is far.
    pub fn distance(&self, point: Vec3) -> f32 {
        if self.overview { 0.0 } else { point.distance(self.head.position) }
    }
}

/// A zone as a designer's map.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Map {
    /// What to draw.
    pub scene: Scene,
    /// Where to draw it from.
    pub eye: Eye,
    /// The width and depth that the eye sees, in metres.
    pub size: Vec2,
}

impl Map {
    /// Of its three parts.
    pub fn new(scene: Scene, eye: Eye, size: Vec2) -> Self {
        Self { scene, eye, size }
    }
}

impl Frame {
    /// What the player sees, from eyes in the real room.
    pub fn scene(&self) -> Scene {
        self.whole_scene(None)
    }

    /// The [`scene`](Self::scene) for these eyes alone, which is far quicker to make and to draw. It
    /// lacks much that they can't see, and its objects that stand still show as far as the fog allows.
    pub fn scene_for(&self, eyes: &[Eye]) -> Scene {
        let Some(looks) = &self.looks else { return Scene::default() };
        let eyes = Vec::from_iter(eyes.iter().map(|eye| eye.on(self.input().rig())));
        let mut scene = looks.world_scene_within(self, Gaze::of(&eyes));
        looks.add_present(self, None, &mut scene);
        scene
    }

    /// The [`scene`](Self::scene), with what the subsystems know drawn over it, and a table of how
    /// long each actor took. Looks that were built without their `debug` feature add nothing.
    pub fn debug_scene(&self, timings: &[(&str, Duration)]) -> Scene {
        self.whole_scene(Some(timings))
    }

    /// What somebody else sees, whose head is at a pose in the game's room: what is near them, and
    /// the player from outside. With timings, it has the debug layer.
    pub fn onlookers_scene(&self, head: Pose, timings: Option<&[(&str, Duration)]>) -> Scene {
        let scene = self.looks.as_ref().map(|looks| looks.onlookers_scene(self, head, timings));
        scene.unwrap_or_default()
    }

    /// The world alone, without the hands, the panels or anything else of the present. Its eyes are
    /// in the game's room. It depends only on what a save holds.
    pub fn world_scene(&self) -> Scene {
        self.looks.as_ref().map(|looks| looks.world_scene(self)).unwrap_or_default()
    }

    /// The map of a zone as it stands in this frame, if the level has that zone.
    pub fn map(&self, name: Name) -> Option<Map> {
        self.looks.as_ref()?.map(self, name)
    }

    fn whole_scene(&self, timings: Option<&[(&str, Duration)]>) -> Scene {
        let mut scene = self.world_scene();
        self.looks.iter().for_each(|looks| looks.add_present(self, timings, &mut scene));
        scene
    }
}

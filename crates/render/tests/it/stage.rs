//! What the tests share: a renderer, eyes, and a small world.

use std::path::Path;
use std::sync::{LazyLock, Mutex, PoisonError};

use sixfold_core::{Eye, Fov, Heading, Hex, Pose, Vec3, lift};
use sixfold_render::{Gpu, Options, Picture, Renderer};
use sixfold_scene::{Batch, Colour, Layer, Material, Mesh, Scene, Shape, Sky, Solid, World};

pub(crate) static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::new().unwrap());

pub(crate) const RED: Colour = Colour::linear(1.0, 0.0, 0.0);
pub(crate) const GREEN: Colour = Colour::linear(0.0, 1.0, 0.0);
pub(crate) const BLUE: Colour = Colour::linear(0.0, 0.0, 1.0);

/// Uses the one renderer, whose shaders take a software driver a while to compile.
pub(crate) fn with_renderer<T>(work: impl FnOnce(&mut Renderer) -> T) -> T {
    static RENDERER: LazyLock<Mutex<Renderer>> =
        LazyLock::new(|| Mutex::new(Renderer::new(&GPU, Options::default())));
    work(&mut RENDERER.lock().unwrap_or_else(PoisonError::into_inner))
}

pub(crate) fn shoot(scene: &Scene, eyes: &[Eye], side: u32) -> Picture {
    with_renderer(|renderer| renderer.photograph(scene, eyes, [side, side]).unwrap())
}

pub(crate) fn keep(picture: &Picture, name: &str) {
    if let Some(folder) = std::env::var_os("SIXFOLD_PICTURES") {
        picture.save(&Path::new(&folder).join(name).with_extension("png")).unwrap();
    }
}

pub(crate) fn eye(position: [f32; 3], heading: f32, pitch: f32) -> Eye {
    Eye { pose: Pose::looking(position.into(), Heading::new(heading), pitch), fov: Fov::default() }
}

pub(crate) fn both(head: Eye) -> [Eye; 2] {
    [-0.032, 0.032].map(|x| Eye { pose: Pose::at(Vec3::X * x), ..head }.on(head.pose))
}

pub(crate) fn plain(colour: Colour) -> World {
    let mut world = World::default();
    world.sky = Sky::plain(colour);
    world
}

pub(crate) fn scene_of(world: World) -> Scene {
    let mut scene = Scene::default();
    scene.here = world;
    scene
}

pub(crate) fn lamp(position: [f32; 3], size: f32, colour: Colour) -> Solid {
    Solid::new(Shape::Block, position.into(), Vec3::splat(size))
        .coloured(colour)
        .made_of(Material::Unlit)
}

/// A square of platforms, `side` cells long, under the default sky.
pub(crate) fn field(side: i32) -> World {
    let mut layer = Layer::default();
    for n in 0..side * side {
        let cell = Hex::new(n % side - side / 2, n / side - side / 2);
        let top = lift(cell.centre(), (cell.distance(Hex::ORIGIN) / 3 * n as u32 % 3) as f32 * 0.4);
        let column = Solid::new(Shape::Column, top, Vec3::new(2.0, 14.0, 2.0));
        layer.solids.push(column.coloured(Colour::hex(0x8a8698)).made_of(Material::Platform));
    }
    let mut world = World::default();
    world.batches.push(Batch::new(layer, Mesh::default()).into());
    world
}

/// How many pixels are mostly of one channel.
pub(crate) fn count(picture: &Picture, channel: usize) -> usize {
    let pure = |pixel: &&[u8; 3]| (0..3).all(|n| (pixel[n] > 128) == (n == channel));
    picture.pixels().iter().filter(pure).count()
}

//! A critter: a round hopper with long ears and a glowing tail.

use std::f32::consts::PI;

use sixfold_agents::CritterState;
use sixfold_core::{Pose, Quat, Vec3};
use sixfold_scene::{Colour, Layer, Material, Shape, Solid};

use crate::motion::{seed, sway};
use crate::palette::NIGHT;

const COATS: [Colour; 3] = [Colour::hex(0xf4e6d0), Colour::hex(0xf0b884), Colour::hex(0xb8d4f0)];

/// A critter whose feet are at a pose. From afar its body and tail are enough.
pub(crate) fn critter(
    layer: &mut Layer,
    critter: &CritterState,
    feet: Pose,
    scale: f32,
    time: f64,
    accent: Colour,
    near: bool,
) {
    let own = seed(critter.name);
    let (coat, phase) = (COATS[own as usize % COATS.len()], (own % 97) as f32 / 97.0);
    let (rise, tilt) = libm::sincosf(critter.walker.stride.fract() * PI);
    let hopping = f32::from(critter.walker.going != sixfold_agents::Going::Still);
    let pitch = Quat::from_rotation_x(0.25 * tilt * rise * hopping);
    let body = feet * Pose::new(Vec3::Y * 0.09 * rise * hopping, pitch);
    let part = |shape, at: [f32; 3], size: [f32; 3]| {
        let solid = Solid::new(shape, Vec3::from(at) * scale, Vec3::from(size) * scale);
        solid.coloured(coat).glowing(0.1)
    };
    let plump = 0.19 + 0.008 * sway(time, 1.3, phase);
    let trunk = part(Shape::Sphere, [0.0, plump / 2.0, 0.0], [0.21, plump, 0.24]);
    let tail = part(Shape::Gem, [0.0, 0.13, 0.14], [0.06, 0.08, 0.06]);
    layer.solids.extend([trunk, tail.coloured(accent).glowing(1.0)].map(|it| it.placed(body)));
    for side in [-1.0, 1.0].into_iter().filter(|_| near) {
        let twitch =
            Quat::from_rotation_z(-side * (0.25 + 0.1 * sway(time, 2.3, phase + side * 0.2)));
        let ear = part(Shape::Sphere, [side * 0.055, 0.245, -0.02], [0.05, 0.17, 0.03]);
        let eye = part(Shape::Sphere, [side * 0.045, 0.125, -0.097], [0.03, 0.038, 0.025]);
        let paw = part(Shape::Sphere, [side * 0.06, 0.015, -0.06], [0.055, 0.035, 0.085]);
        let parts = [ear.turned(twitch), eye.coloured(NIGHT).made_of(Material::Gloss), paw];
        layer.solids.extend(parts.map(|it| it.placed(body)));
    }
}

//! A camera: a brass box with a long lens, afloat at the height of its eye. Its iris opens wide at
//! what it sees, and it hangs its head while it is off.

use sixfold_agents::{Duty, GuardState};
use sixfold_core::{Pose, Quat, Vec3};
use sixfold_scene::{Layer, Material, Shape, Solid};

use crate::motion::ease;
use crate::palette::{BRASS, IRON, NIGHT, PAPER};
use crate::{guard, sign};

/// A camera that has been in its state for so many seconds.
pub(crate) fn camera(
    layer: &mut Layer,
    camera: &GuardState,
    eye_height: f32,
    held: f32,
    viewer: Vec3,
) {
    let (duty, walker, done) = (&camera.duty, &camera.walker, ease(held / 0.3));
    let eased =
        |of: fn(Duty) -> f32| of(duty.previous) + (of(duty.state) - of(duty.previous)) * done;
    let light = guard::light(duty.previous).mix(guard::light(duty.state), done);
    let droop = eased(|duty| if duty.is_awake() { 0.12 } else { 1.25 });
    let flare = eased(|duty| if duty == Duty::Chase { 1.0 } else { 0.0 });
    let eye = walker.position + Vec3::Y * eye_height;
    let mount = Pose::new(eye, walker.heading.rotation());
    let housing = mount * Pose::new(Vec3::ZERO, Quat::from_rotation_x(-droop));

    let part = |shape, at: [f32; 3], size: [f32; 3], colour| {
        Solid::new(shape, at.into(), size.into()).coloured(colour)
    };
    let forward = Quat::from_rotation_x(-std::f32::consts::FRAC_PI_2);
    let body = [
        part(Shape::Block, [0.0, 0.0, 0.06], [0.24, 0.22, 0.42], PAPER.scaled(0.6)),
        part(Shape::Block, [0.0, 0.125, -0.02], [0.29, 0.03, 0.6], BRASS).made_of(Material::Gloss),
        part(Shape::Cylinder, [0.0, 0.0, -0.21], [0.15, 0.14, 0.15], IRON)
            .tapered(1.35)
            .turned(forward),
        part(Shape::Sphere, [0.0, 0.0, -0.275], [0.17, 0.17, 0.05], NIGHT).made_of(Material::Gloss),
        part(Shape::Sphere, [0.0, 0.0, -0.29], [0.1, 0.1, 0.05], light).glowing(2.0),
        part(Shape::Sphere, [0.0, 0.0, 0.27], [0.07, 0.07, 0.04], light).glowing(1.2),
    ];
    layer.solids.extend(body.map(|it| it.placed(housing)));
    for petal in (0..6_u8).filter(|_| flare > 0.0) {
        let round = Quat::from_rotation_z(f32::from(petal) * std::f32::consts::FRAC_PI_3);
        let blade =
            part(Shape::Gem, [0.0, 0.1 + 0.16 * flare, -0.28], [0.09, 0.3 * flare, 0.03], light);
        layer.solids.push(blade.glowing(1.2).placed(housing * Pose::new(Vec3::ZERO, round)));
    }
    let stand = [
        part(Shape::Cylinder, [0.0, -0.2, 0.0], [0.05, 0.22, 0.05], IRON),
        part(Shape::Ring, [0.0, -0.3, 0.0], [0.26, 0.035, 0.26], BRASS).made_of(Material::Gloss),
        part(Shape::Gem, [0.0, -0.4, 0.0], [0.11, 0.26, 0.11], light).glowing(0.6),
    ];
    layer.solids.extend(stand.map(|it| it.placed(mount)));
    sign::over(layer, camera, eye + Vec3::Y * 0.7, held, light, viewer);
}

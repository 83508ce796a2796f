//! A guard: a hooded watchman with one eye and a lantern. Its state shows in its posture and in a
//! sign over its head, as well as in its light.

mod bearing;
mod gait;

use sixfold_agents::{Duty, Guard, GuardState};
use sixfold_core::{Heading, Pose, Quat, Vec3};
use sixfold_scene::{Colour, Emission, Emitter, Layer, Material, Shape, Solid};

use crate::limb::joint;
use crate::motion::{ease, sway};
use crate::palette::{BRASS, GOLD, IRON, NIGHT, PINK, RED, SPIRIT};
use crate::sign;
use bearing::Bearing;

const LEG: [f32; 2] = [0.43, 0.42];
const ARM: [f32; 2] = [0.3, 0.29];
const CLOAK: Colour = Colour::hex(0x7a2f48);
const MANTLE: Colour = Colour::hex(0xd8cfc4);
/// One that is switched off turns to this, like a statue.
const STONE: Colour = Colour::hex(0x77798a);

/// The colour of a guard's or a camera's light.
pub(crate) fn light(duty: Duty) -> Colour {
    match duty {
        Duty::Chase | Duty::Running => PINK,
        Duty::Search => GOLD,
        Duty::Arrest => RED,
        Duty::Suspicious => Colour::hex(0xff9a3c),
        Duty::Stunned | Duty::Asleep => Colour::hex(0xa8c0ff),
        Duty::Inactive => Colour::BLACK,
        _ => Colour::hex(0xffdca8),
    }
}

fn part(shape: Shape, at: [f32; 3], size: [f32; 3], colour: Colour) -> Solid {
    Solid::new(shape, at.into(), size.into()).coloured(colour)
}

/// Two bones that narrow from the root to the end, with a ball at their joint.
fn limb([root, joint, end]: [Vec3; 3], width: f32, colours: [Colour; 2]) -> [Solid; 3] {
    [
        Solid::between(Shape::Cylinder, root, joint, width).tapered(0.8).coloured(colours[0]),
        Solid::new(Shape::Sphere, joint, Vec3::splat(width * 0.85)).coloured(colours[0]),
        Solid::between(Shape::Cylinder, joint, end, width * 0.85)
            .tapered(0.75)
            .coloured(colours[1]),
    ]
}

/// A guard whose feet are at a pose, and who has been in its state for so many seconds. Returns
/// the colour of its light.
pub(crate) fn guard(
    layer: &mut Layer,
    (guard, spec): (&GuardState, &Guard),
    feet: Pose,
    held: f32,
    time: f64,
    viewer: Vec3,
) -> Colour {
    let (duty, walker) = (&guard.duty, &guard.walker);
    let bearing =
        Bearing::changing([duty.previous, duty.state].map(|it| Bearing::of(it, time)), held);
    let Bearing { lean, roll, nod, swing, afoot, fallen, stone, .. } = bearing;
    let light = light(duty.previous).mix(light(duty.state), ease(held / 0.3));
    let [cloak, mantle, iron] = [CLOAK, MANTLE, IRON].map(|it| it.mix(STONE, stone));
    let steps = gait::steps(walker).map(|it| it * afoot);
    // From -1 with the right foot ahead to 1 with the left. The hips dip between two feet.
    let pace = (steps[0].z - steps[1].z) / 0.6;
    let breath = 0.008 * sway(time, 3.7, feet.position.y) * (1.0 - stone);
    let hips = bearing.hips + Vec3::Y * (breath - 0.04 * pace * pace);
    // The head is first to turn and the shoulders follow, so a player sees it coming.
    let glance = walker.heading.turn_to(walker.aim).clamp(-75.0, 75.0) * (1.0 - fallen);
    let tilt = |share: f32| {
        Quat::from_rotation_z(-roll * share.max(fallen)) * Quat::from_rotation_x(-lean * share)
    };
    let seat = feet * Pose::new(hips, tilt(0.3) * Heading::new(9.0 * pace).rotation());
    let chest =
        feet * Pose::new(hips, tilt(1.0) * Heading::new(0.35 * glance - 6.0 * pace).rotation());
    let neck = Heading::new(0.65 * glance + 6.0 * pace).rotation() * Quat::from_rotation_x(-nod);
    let head = chest * Pose::new(Vec3::Y * 0.57, neck) * Pose::at(Vec3::Y * 0.13);

    let coat = [
        part(Shape::Cylinder, [0.0, -0.1, 0.0], [0.52, 0.42, 0.47], cloak).tapered(0.6),
        part(Shape::Ring, [0.0, -0.3, 0.0], [0.55, 0.045, 0.5], light).glowing(0.35),
    ];
    let trunk = [
        part(Shape::Ring, [0.0, 0.11, 0.0], [0.36, 0.07, 0.32], BRASS).made_of(Material::Gloss),
        part(Shape::Cylinder, [0.0, 0.28, 0.0], [0.33, 0.36, 0.27], cloak).tapered(1.0),
        part(Shape::Cylinder, [0.0, 0.47, 0.0], [0.62, 0.24, 0.42], mantle).tapered(0.36),
        part(Shape::Gem, [0.0, 0.44, -0.175], [0.08, 0.14, 0.06], light).glowing(0.7),
    ];
    let hood = [
        part(Shape::Sphere, [0.0, 0.0, 0.015], [0.32, 0.36, 0.34], cloak),
        part(Shape::Cylinder, [0.0, 0.23, 0.035], [0.26, 0.3, 0.28], cloak).tapered(0.02),
        part(Shape::Sphere, [0.0, -0.01, -0.075], [0.225, 0.25, 0.21], NIGHT.scaled(0.2)),
        part(Shape::Sphere, [0.0, 0.0, -0.165], [0.1, 0.06, 0.05], light).glowing(2.0),
    ];
    layer.solids.extend(coat.map(|it| it.placed(seat)));
    layer.solids.extend(trunk.map(|it| it.placed(chest)));
    layer.solids.extend(hood.map(|it| it.placed(head)));
    if spec.stunnable {
        let mark = part(Shape::Gem, [0.0, 0.36, 0.2], [0.17, 0.3, 0.08], GOLD);
        layer.solids.push(mark.glowing(0.5 * (1.0 - stone)).placed(chest));
    }
    if spec.sees_portals {
        let halo = part(Shape::Ring, [0.0, 0.2, 0.03], [0.48, 0.04, 0.48], SPIRIT);
        layer.solids.push(halo.glowing(0.9 * (1.0 - stone)).placed(head));
    }
    for (at, side) in [(0, 1.0), (1, -1.0)] {
        let (hip, ankle) =
            (seat.transform(Vec3::X * 0.09 * side), feet.transform(bearing.ankles[at] + steps[at]));
        let knee = joint([hip, ankle], LEG, feet.forward() + Vec3::Y * (1.0 - afoot - fallen));
        layer.solids.extend(limb([hip, knee, ankle], 0.17, [cloak, iron]));
        let sole = Pose::new(
            ankle,
            feet.orientation
                * Quat::from_rotation_z(-roll * fallen)
                * Quat::from_rotation_x(-3.0 * steps[at].y),
        );
        layer
            .solids
            .push(part(Shape::Block, [0.0, -0.04, -0.05], [0.115, 0.1, 0.27], iron).placed(sole));

        let shoulder = chest.transform(Vec3::new(0.2 * side, 0.44, 0.0));
        let hand =
            feet.transform(bearing.hands[at] - Vec3::Z * steps[at].z * swing * (0.6 - 0.35 * side));
        let elbow = joint(
            [shoulder, hand],
            ARM,
            chest.orientation * Vec3::new(0.7 * side * (1.0 - fallen), -1.0, 0.6),
        );
        layer.solids.extend(limb([shoulder, elbow, hand], 0.125, [cloak; 2]));
        layer.solids.push(Solid::new(Shape::Sphere, hand, Vec3::splat(0.11)).coloured(iron));
        if side > 0.0 && duty.state != Duty::Inactive {
            let swinging = 0.12 * sway(time, 1.9, 0.0) + 0.2 * pace;
            lantern(layer, hand, swinging + (1.5 - swinging) * fallen, feet, light);
        }
    }

    sign::over(layer, guard, head.position + Vec3::Y * 0.62, held, light, viewer);
    light
}

fn lantern(layer: &mut Layer, hand: Vec3, swing: f32, feet: Pose, light: Colour) {
    let hung = Pose::new(hand, feet.orientation * Quat::from_rotation_x(swing));
    let part = |shape, down: f32, width: f32, height: f32| {
        Solid::new(shape, Vec3::NEG_Y * down, Vec3::new(width, height, width)).placed(hung)
    };
    let flame = part(Shape::Gem, 0.24, 0.13, 0.24).coloured(light).glowing(1.6);
    let cap = part(Shape::Cylinder, 0.11, 0.16, 0.12).tapered(0.1).coloured(BRASS);
    layer.solids.extend([flame, cap, part(Shape::Ring, 0.26, 0.17, 0.025).coloured(BRASS)]);
    let embers = Emission::Swarm { centre: flame.position, radius: 0.13, trail: Vec3::Y * 0.25 };
    layer.emitters.push(Emitter::new(embers, 64, light));
}

//! A guard: a hooded watchman with one eye and a lantern. Its state shows in its posture and in a
//! sign over its head, as well as in its light.

use std::f32::consts::PI;

use sixfold_agents::{Duty, Guard, GuardState};
use sixfold_core::{Heading, Pose, Quat, Vec3};
use sixfold_scene::{Colour, Emission, Emitter, Layer, Material, Shape, Solid};

use crate::motion::{ease, sway};
use crate::palette::{BRASS, GOLD, IRON, NIGHT, PINK, RED, SPIRIT};
use crate::sign;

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

/// How a guard holds itself.
#[derive(Clone, Copy)]
struct Bearing {
    /// Forward, in radians.
    lean: f32,
    /// How far the head hangs, in radians.
    nod: f32,
    /// How far it has sunk into its cloak, in metres.
    slump: f32,
    /// How far it has turned to stone, from 0 to 1.
    stone: f32,
    /// The right hand, which holds the lantern, and the left, mirrored.
    hands: [Vec3; 2],
    light: Colour,
}

impl Bearing {
    fn of(duty: Duty) -> Self {
        let (lean, nod, hands) = match duty {
            Duty::Chase => (0.2, 0.0, [[0.26, 1.25, -0.48], [0.3, 1.1, -0.42]]),
            Duty::Running => (0.24, -0.1, [[0.4, 1.9, -0.15], [0.4, 1.9, -0.15]]),
            Duty::Search => (0.1, 0.0, [[0.3, 1.62, -0.4], [0.3, 0.9, 0.05]]),
            Duty::Arrest => (-0.06, 0.0, [[0.66, 1.62, -0.2], [0.66, 1.62, -0.2]]),
            Duty::Suspicious => (0.16, -0.16, [[0.62, 1.38, -0.3], [0.1, 1.72, -0.24]]),
            Duty::Stunned => (0.22, 0.7, [[0.55, 1.1, -0.2], [0.5, 0.82, -0.2]]),
            Duty::Asleep => (-0.1, 0.6, [[0.3, 0.95, -0.34], [0.12, 1.0, -0.3]]),
            Duty::Inactive => (0.0, 0.75, [[0.05, 1.0, -0.26], [0.05, 1.0, -0.26]]),
            _ => (0.0, 0.0, [[0.36, 1.02, -0.26], [0.3, 0.86, -0.02]]),
        };
        let slump = match duty {
            Duty::Stunned => 0.65,
            Duty::Asleep => 0.4,
            _ => 0.0,
        };
        let stone = if duty == Duty::Inactive { 1.0 } else { 0.0 };
        Self { lean, nod, slump, stone, hands: hands.map(Vec3::from), light: light(duty) }
    }

    fn toward(self, other: Self, amount: f32) -> Self {
        let between = |from: f32, to: f32| from + (to - from) * amount;
        Self {
            lean: between(self.lean, other.lean),
            nod: between(self.nod, other.nod),
            slump: between(self.slump, other.slump),
            stone: between(self.stone, other.stone),
            hands: [0, 1].map(|hand| self.hands[hand].lerp(other.hands[hand], amount)),
            light: self.light.mix(other.light, amount),
        }
    }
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
    let Bearing { lean, nod, slump, stone, hands, light } =
        Bearing::of(duty.previous).toward(Bearing::of(duty.state), ease(held / 0.3));
    let (cloak, mantle) = (CLOAK.mix(STONE, stone), MANTLE.mix(STONE, stone));
    let gait = libm::sinf(walker.stride * PI);
    let breath = 0.008 * sway(time, 3.7, feet.position.y) * (1.0 - stone);
    let tilt = Quat::from_rotation_x(-lean) * Quat::from_rotation_z(0.035 * gait);
    let body = feet * Pose::new(Vec3::Y * (breath + 0.025 * gait * gait), tilt);
    let (hem, body) = (body, body * Pose::at(Vec3::NEG_Y * slump));
    // The head is first to turn, so a player sees it coming.
    let glance = walker.heading.turn_to(walker.aim).clamp(-75.0, 75.0);
    let head = body * Pose::new(Vec3::Y * 1.6, Heading::new(glance).rotation());
    let head = head * Pose::new(Vec3::new(0.0, -0.08, -0.14) * nod, Quat::from_rotation_x(-nod));

    let part = |shape, at: [f32; 3], size: [f32; 3], colour| {
        Solid::new(shape, at.into(), size.into()).coloured(colour)
    };
    // The cloak spreads on the floor as the guard sinks.
    let spread = 1.0 + 0.7 * slump;
    let robe = [0.62 * spread, 1.04 - slump, 0.54 * spread];
    let skirt = [
        part(Shape::Cylinder, [0.0, 0.6 - slump / 2.0, 0.0], robe, cloak).tapered(0.48 / spread),
        part(Shape::Ring, [0.0, 0.1, 0.0], [0.66 * spread, 0.07, 0.58 * spread], light)
            .glowing(0.35),
    ];
    let trunk = [
        part(Shape::Ring, [0.0, 0.98, 0.0], [0.39, 0.06, 0.35], BRASS).made_of(Material::Gloss),
        part(Shape::Cylinder, [0.0, 1.27, 0.0], [0.66, 0.4, 0.46], mantle).tapered(0.36),
        part(Shape::Gem, [0.0, 1.3, -0.165], [0.08, 0.14, 0.06], light).glowing(0.7),
    ];
    let hood = [
        part(Shape::Sphere, [0.0, 0.0, 0.015], [0.32, 0.36, 0.34], cloak),
        part(Shape::Cylinder, [0.0, 0.23, 0.035], [0.26, 0.3, 0.28], cloak).tapered(0.02),
        part(Shape::Sphere, [0.0, -0.01, -0.075], [0.225, 0.25, 0.21], NIGHT.scaled(0.2)),
        part(Shape::Sphere, [0.0, 0.0, -0.165], [0.1, 0.06, 0.05], light).glowing(2.0),
    ];
    layer.solids.extend(skirt.map(|it| it.placed(hem)));
    layer.solids.extend(trunk.map(|it| it.placed(body)));
    layer.solids.extend(hood.map(|it| it.placed(head)));
    if spec.stunnable {
        let mark = part(Shape::Gem, [0.0, 1.28, 0.18], [0.17, 0.3, 0.08], GOLD);
        layer.solids.push(mark.glowing(0.5 * (1.0 - stone)).placed(body));
    }
    if spec.sees_portals {
        let halo = part(Shape::Ring, [0.0, 0.2, 0.03], [0.48, 0.04, 0.48], SPIRIT);
        layer.solids.push(halo.glowing(0.9 * (1.0 - stone)).placed(head));
    }
    for (side, hand) in [1.0, -1.0].into_iter().zip(hands) {
        let hand = body.transform(hand * Vec3::new(side, 1.0, 1.0) + Vec3::Z * 0.06 * gait * side);
        let shoulder = body.transform(Vec3::new(0.17 * side, 1.3, 0.0));
        let sleeve = Solid::between(Shape::Cylinder, hand, shoulder, 0.14);
        layer.solids.push(sleeve.tapered(0.6).coloured(cloak));
        layer.solids.push(Solid::new(Shape::Sphere, hand, Vec3::splat(0.11)).coloured(IRON));
        if side > 0.0 && duty.state != Duty::Inactive {
            lantern(layer, hand, 0.12 * sway(time, 1.9, 0.0) + 0.2 * gait, feet, light);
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

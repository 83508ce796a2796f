//! A guard: a hooded watchman with one eye and a lantern. Its state shows in its posture and in a
//! sign over its head, as well as in its light.

use std::f32::consts::{PI, TAU};

use sixfold_agents::{Duty, GuardState};
use sixfold_core::{Heading, Pose, Quat, Vec3, Vec3Swizzles};
use sixfold_scene::{Colour, Emission, Emitter, Layer, Material, Panel, Shape, Solid};

use crate::motion::{ease, sway};
use crate::palette::{BRASS, GOLD, IRON, NIGHT, PINK, RED};

const CLOAK: Colour = Colour::hex(0x7a2f48);
const MANTLE: Colour = Colour::hex(0xd8cfc4);

/// How a guard holds itself.
#[derive(Clone, Copy)]
struct Bearing {
    /// Forward, in radians.
    lean: f32,
    /// The right hand, which holds the lantern, and the left, mirrored.
    hands: [Vec3; 2],
    light: Colour,
}

impl Bearing {
    fn of(duty: Duty) -> Self {
        let (lean, hands, light) = match duty {
            Duty::Chase => (0.2, [[0.26, 1.25, -0.48], [0.3, 1.1, -0.42]], PINK),
            Duty::Search => (0.1, [[0.3, 1.62, -0.4], [0.3, 0.9, 0.05]], GOLD),
            Duty::Arrest => (-0.06, [[0.66, 1.62, -0.2], [0.66, 1.62, -0.2]], RED),
            _ => (0.0, [[0.36, 1.02, -0.26], [0.3, 0.86, -0.02]], Colour::hex(0xffdca8)),
        };
        Self { lean, hands: hands.map(Vec3::from), light }
    }

    fn toward(self, other: Self, amount: f32) -> Self {
        Self {
            lean: self.lean + (other.lean - self.lean) * amount,
            hands: [0, 1].map(|hand| self.hands[hand].lerp(other.hands[hand], amount)),
            light: self.light.mix(other.light, amount),
        }
    }
}

fn sign(duty: Duty) -> Option<&'static str> {
    match duty {
        Duty::Chase => Some("!"),
        Duty::Search => Some("?"),
        Duty::Arrest => Some("!!"),
        _ => None,
    }
}

/// A guard whose feet are at a pose, and who has been in its state for so many seconds. Returns
/// the colour of its light.
pub(crate) fn guard(
    layer: &mut Layer,
    guard: &GuardState,
    feet: Pose,
    held: f32,
    time: f64,
    viewer: Vec3,
) -> Colour {
    let (duty, walker) = (&guard.duty, &guard.walker);
    let Bearing { lean, hands, light } =
        Bearing::of(duty.previous).toward(Bearing::of(duty.state), ease(held / 0.3));
    let gait = libm::sinf(walker.stride * PI);
    let breath = 0.008 * sway(time, 3.7, feet.position.y);
    let tilt = Quat::from_rotation_x(-lean) * Quat::from_rotation_z(0.035 * gait);
    let body = feet * Pose::new(Vec3::Y * (breath + 0.025 * gait * gait), tilt);
    // The head is first to turn, so a player sees it coming.
    let glance = walker.heading.turn_to(walker.aim).clamp(-75.0, 75.0);
    let head = body * Pose::new(Vec3::Y * 1.6, Heading::new(glance).rotation());

    let part = |shape, at: [f32; 3], size: [f32; 3], colour| {
        Solid::new(shape, at.into(), size.into()).coloured(colour)
    };
    let trunk = [
        part(Shape::Cylinder, [0.0, 0.6, 0.0], [0.62, 1.04, 0.54], CLOAK).tapered(0.48),
        part(Shape::Ring, [0.0, 0.1, 0.0], [0.66, 0.07, 0.58], light).glowing(0.35),
        part(Shape::Ring, [0.0, 0.98, 0.0], [0.39, 0.06, 0.35], BRASS).made_of(Material::Gloss),
        part(Shape::Cylinder, [0.0, 1.27, 0.0], [0.66, 0.4, 0.46], MANTLE).tapered(0.36),
        part(Shape::Gem, [0.0, 1.3, -0.165], [0.08, 0.14, 0.06], light).glowing(0.7),
    ];
    let hood = [
        part(Shape::Sphere, [0.0, 0.0, 0.015], [0.32, 0.36, 0.34], CLOAK),
        part(Shape::Cylinder, [0.0, 0.23, 0.035], [0.26, 0.3, 0.28], CLOAK).tapered(0.02),
        part(Shape::Sphere, [0.0, -0.01, -0.075], [0.225, 0.25, 0.21], NIGHT.scaled(0.2)),
        part(Shape::Sphere, [0.0, 0.0, -0.165], [0.1, 0.06, 0.05], light).glowing(2.0),
    ];
    layer.solids.extend(trunk.map(|it| it.placed(body)));
    layer.solids.extend(hood.map(|it| it.placed(head)));
    for (side, hand) in [1.0, -1.0].into_iter().zip(hands) {
        let hand = body.transform(hand * Vec3::new(side, 1.0, 1.0) + Vec3::Z * 0.06 * gait * side);
        let shoulder = body.transform(Vec3::new(0.17 * side, 1.3, 0.0));
        let sleeve = Solid::between(Shape::Cylinder, hand, shoulder, 0.14);
        layer.solids.push(sleeve.tapered(0.6).coloured(CLOAK));
        layer.solids.push(Solid::new(Shape::Sphere, hand, Vec3::splat(0.11)).coloured(IRON));
        if side > 0.0 {
            lantern(layer, hand, 0.12 * sway(time, 1.9, 0.0) + 0.2 * gait, feet, light);
        }
    }

    if let Some(sign) = sign(duty.state) {
        let above = head.position + Vec3::Y * 0.62;
        let facing = Heading::of((above - viewer).xz()).unwrap_or_default();
        // It pops up a little too large, and stays legible from afar.
        let pop = ease(held / 0.12) * (1.0 + 0.4 * libm::sinf((held / 0.3).min(1.0) * TAU / 2.0));
        let size = pop * (0.3 + 0.02 * above.distance(viewer).min(15.0));
        let panel = Panel::new(Pose::looking(above, facing, 0.0));
        layer.panels.push(panel.text(sign, size.max(0.01), light));
    }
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

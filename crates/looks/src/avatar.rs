//! Bodies of particles: the player's own, and the ghosts of those they were.

use sixfold_core::{Body, Finger, HandShape, Joints, Pose, Side, Vec3};
use sixfold_scene::{Clock, Colour, Emission, Emitter, Layer, Material, Shape, Solid};

use crate::palette::{HEALTH, MANA, NIGHT};

/// Draws the parts of one body in one colour, on one clock.
pub(crate) struct Spirit<'a> {
    layer: &'a mut Layer,
    colour: Colour,
    clock: Clock,
    /// Counts the limbs, so that each has the same seed in every frame.
    seed: u32,
    /// Scales every particle.
    grain: f32,
}

impl<'a> Spirit<'a> {
    pub(crate) fn new(layer: &'a mut Layer, colour: Colour, clock: Clock) -> Self {
        Self { layer, colour, clock, seed: 0, grain: 1.0 }
    }

    /// With particles large enough to be seen from other platforms.
    pub(crate) fn coarse(self) -> Self {
        Self { grain: 2.0, ..self }
    }

    fn limb(&mut self, ends: [Vec3; 2], radii: [f32; 2], count: u32, size: f32) {
        self.seed += 1;
        let limb = Emitter::new(Emission::Limb { ends, radii }, count, self.colour);
        self.layer.emitters.push(limb.sized(size * self.grain).seeded(self.seed).on(self.clock));
    }

    /// A hand, with particles of that radius.
    pub(crate) fn hand(&mut self, side: Side, joints: &Joints, size: f32) {
        self.seed = 100 * (1 + side as u32);
        for finger in Finger::ALL {
            for (bone, ends) in joints.finger(finger).windows(2).enumerate() {
                let radius = |joint: usize| [0.013, 0.01, 0.0085, 0.0075, 0.006][joint];
                let count = if bone == 0 { 192 } else { 96 };
                self.limb([ends[0], ends[1]], [radius(bone), radius(bone + 1)], count, size);
            }
        }
        let arm = (joints.wrist() - joints.palm.position).normalize_or_zero();
        let cuff = [joints.wrist() - arm * 0.02, joints.wrist() + arm * 0.05];
        self.limb(cuff, [0.024, 0.019], 128, size);
    }

    /// A trunk that hangs under a head and thins out toward the floor.
    pub(crate) fn trunk(&mut self, head: Pose, floor: f32, density: u32) {
        self.seed = 0;
        let facing =
            Pose::new(head.transform(Vec3::new(0.0, -0.08, 0.09)), head.heading().rotation());
        let height = (facing.position.y - floor).max(0.3);
        let at = |x: f32, down: f32| facing.transform(Vec3::new(x, -down * height, 0.05));
        self.limb([at(-0.15, 0.14), at(0.15, 0.14)], [0.06; 2], density, 0.004);
        self.limb([at(0.0, 0.2), at(0.0, 0.45)], [0.14, 0.1], density * 3, 0.004);
        self.limb([at(0.0, 0.45), at(0.0, 0.97)], [0.11, 0.02], density * 2, 0.004);
    }

    /// A head, seen from outside.
    pub(crate) fn head(&mut self, eyes: Pose) {
        let at = |y, z| eyes.transform(Vec3::new(0.0, y, z));
        self.limb([at(0.02, 0.08), at(-0.04, 0.06)], [0.095, 0.07], 700, 0.004);
    }

    /// A whole body, seen from outside, whose feet are at that height.
    pub(crate) fn ghost(&mut self, body: &Body, floor: f32) {
        self.trunk(body.head, floor, 380);
        self.head(body.head);
        for side in Side::BOTH {
            let Some(palm) = body.hands[side] else { continue };
            let joints = HandShape::RELAXED.joints(side, palm);
            self.hand(side, &joints, 0.0016);
            let shoulder = body.head.position
                + body.head.heading().rotation() * Vec3::new(0.17 * side.sign(), -0.28, 0.14);
            let elbow = shoulder.midpoint(joints.wrist()) - Vec3::Y * 0.13;
            self.limb([shoulder, elbow], [0.045, 0.035], 200, 0.0035);
            self.limb([elbow, joints.wrist()], [0.035, 0.022], 200, 0.003);
        }
    }
}

/// A bracelet: a row of beads for health and one of crystals for mana, which dim as they are spent.
pub(crate) fn bracelet(layer: &mut Layer, palm: Pose, health: f32, mana: f32) {
    let rows = [
        (Shape::Sphere, HEALTH, health, 0.068, Vec3::splat(0.008)),
        (Shape::Gem, MANA, mana, 0.082, Vec3::new(0.008, 0.012, 0.008)),
    ];
    for (shape, colour, level, back, size) in rows {
        for bead in [0.0, 1.0, 2.0, 3.0] {
            let full = (level * 4.0 - bead).clamp(0.0, 1.0);
            let around = sixfold_core::Quat::from_rotation_z((1.5 - bead) * 0.45);
            let solid = Solid::new(shape, Vec3::new(0.0, 0.03, back), size * (0.45 + 0.55 * full));
            let solid =
                solid.coloured(NIGHT.mix(colour, full)).glowing(0.6).made_of(Material::Gloss);
            layer.solids.push(solid.placed(palm * Pose::new(Vec3::ZERO, around)));
        }
    }
}

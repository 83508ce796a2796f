//! Bodies of particles: the player's own, and the ghosts of those they were.

use sixfold_core::{Body, Finger, HandShape, Joints, Pose, Side, Vec3};
use sixfold_scene::{Clock, Colour, Emission, Emitter, Layer, Material, Shape, Solid};

use crate::palette::{HEALTH, MANA, NIGHT};
use crate::upper_body::UpperBody;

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

    /// A trunk under a head, which thins out toward the floor.
    pub(crate) fn trunk(&mut self, upper: &UpperBody, floor: f32, density: u32) {
        self.seed = 0;
        let UpperBody { neck, hips, shoulders, .. } = *upper;
        // Somebody who crouches or lies down has less room under them.
        let hips = hips.with_y(hips.y.max(floor.midpoint(neck.y) - 0.1));
        for side in Side::BOTH {
            let flank = neck.lerp(shoulders[side], 0.5);
            self.limb([neck, shoulders[side]], [0.05; 2], density / 2, 0.004);
            self.limb([flank.lerp(hips, 0.15), hips], [0.09, 0.09], density * 3 / 2, 0.004);
        }
        self.limb([hips, hips.with_y(floor + 0.03)], [0.11, 0.02], density * 2, 0.004);
    }

    /// An arm, from the shoulder to the wrist.
    pub(crate) fn arm(&mut self, upper: &UpperBody, side: Side, size: f32) {
        self.seed = 50 * (1 + side as u32) - 10;
        let elbow = upper.elbows[side];
        self.limb([upper.shoulders[side], elbow], [0.045, 0.035], 320, size);
        self.limb([elbow, upper.wrists[side]], [0.035, 0.022], 320, size * 0.85);
    }

    /// A head, seen from outside.
    pub(crate) fn head(&mut self, eyes: Pose) {
        let at = |y, z| eyes.transform(Vec3::new(0.0, y, z));
        self.limb([at(0.02, 0.08), at(-0.04, 0.06)], [0.095, 0.07], 700, 0.004);
    }

    /// A whole body, seen from outside, whose feet are at that height.
    pub(crate) fn ghost(&mut self, body: &Body, floor: f32) {
        let upper = upper_body(body, floor, None);
        self.trunk(&upper, floor, 380);
        self.head(body.head);
        for side in Side::BOTH {
            self.arm(&upper, side, 0.0035);
            if let Some(palm) = body.hands[side] {
                self.hand(side, &HandShape::RELAXED.joints(side, palm), 0.0016);
            }
        }
    }
}

/// The trunk and arms of a body over a floor. Unless it is known how high its eyes really are when it
/// stands, a high head is a tall person's, and a low one is half put down to crouching.
pub(crate) fn upper_body(body: &Body, floor: f32, eye_height: Option<f32>) -> UpperBody {
    let head = (body.head.position.y - floor).clamp(1.0, 2.1);
    UpperBody::solve(body, eye_height.unwrap_or(head.max(head.midpoint(Body::HEAD_HEIGHT))))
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

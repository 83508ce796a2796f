//! Builds on one lot of the scenery. There, x runs along the front, z points into the zone, and the
//! ground is at 0. A part is placed by the middle of its bottom.

use fastrand::Rng;
use sixfold_core::{Pose, Quat, Vec3};
use sixfold_scene::{Colour, Layer, Material, Shape, Solid};

/// A flame, or a lit window.
pub(super) const FIRE: Stuff = Stuff::of(Material::Unlit, 0xffb050);
/// Part of the skyline, which takes its colour from the sky.
pub(super) const FAR: Stuff = Stuff::of(Material::Distant, 0);

/// A surface and its colour.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stuff(pub(crate) Material, pub(crate) Colour);

impl Stuff {
    pub(super) const fn of(material: Material, rgb: u32) -> Self {
        Self(material, Colour::hex(rgb))
    }

    pub(super) fn scaled(self, brightness: f32) -> Self {
        Self(self.0, self.1.scaled(brightness))
    }

    pub(super) fn on(self, solid: Solid) -> Solid {
        solid.made_of(self.0).coloured(self.1)
    }
}

pub(crate) struct Mason<'a> {
    pub(super) layer: &'a mut Layer,
    pub(super) lot: Pose,
    pub(super) rng: Rng,
    /// The length of its front.
    pub(super) width: f32,
    /// The height at which things have sunk into the void.
    pub(super) foot: f32,
    /// Whether the sun is behind it. There it builds low and open, to let the light through.
    pub(super) is_sunny: bool,
    /// Whether a bridge points at it.
    pub(super) is_gateway: bool,
    /// The zone's stone, which tinges all that is built, and how bright its fires are.
    pub(super) tinge: Colour,
    pub(super) fire: f32,
}

impl Mason<'_> {
    pub(super) fn between(&mut self, least: f32, most: f32) -> f32 {
        least + (most - least) * self.rng.f32()
    }

    pub(super) fn sometimes(&mut self, chance: f32) -> bool {
        self.rng.f32() < chance
    }

    pub(super) fn add(&mut self, solid: Solid, Stuff(material, colour): Stuff) {
        let colour = match material {
            Material::Unlit => colour.scaled(self.fire),
            Material::Distant | Material::DistantWindows => self.tinge,
            _ => colour.mix(self.tinge, 0.12),
        };
        self.layer.solids.push(Stuff(material, colour).on(solid).placed(self.lot));
    }

    /// A shape whose top is `taper` times as wide as its bottom.
    pub(super) fn part(
        &mut self,
        shape: Shape,
        [at, size]: [[f32; 3]; 2],
        taper: f32,
        stuff: Stuff,
    ) {
        let middle = Vec3::from(at) + Vec3::Y * size[1] / 2.0;
        self.add(Solid::new(shape, middle, size.into()).tapered(taper), stuff);
    }

    pub(super) fn slab(&mut self, at: [f32; 3], size: [f32; 3], stuff: Stuff) {
        self.part(Shape::Slab, [at, size], 1.0, stuff);
    }

    pub(super) fn arch(&mut self, at: [f32; 3], size: [f32; 3], stuff: Stuff) {
        self.part(Shape::Arch, [at, size], 1.0, stuff);
    }

    pub(super) fn round(
        &mut self,
        at: [f32; 3],
        [width, height]: [f32; 2],
        taper: f32,
        stuff: Stuff,
    ) {
        self.part(Shape::Cylinder, [at, [width, height, width]], taper, stuff);
    }

    /// Half of it is under `at`.
    pub(super) fn dome(&mut self, at: [f32; 3], [width, rise]: [f32; 2], stuff: Stuff) {
        self.add(Solid::new(Shape::Sphere, at.into(), Vec3::new(width, 2.0 * rise, width)), stuff);
    }

    /// A rock or a crown of leaves round a point, turned at random.
    pub(super) fn lump(&mut self, at: [f32; 3], [width, height]: [f32; 2], stuff: Stuff) {
        let (turn, tone) =
            (Quat::from_rotation_y(self.between(0.0, 6.0)), self.between(0.75, 1.25));
        let lump = Solid::new(Shape::Lump, at.into(), Vec3::new(width, height, width));
        self.add(lump.turned(turn), stuff.scaled(tone));
    }

    pub(super) fn beam(&mut self, from: [f32; 3], to: [f32; 3], thickness: f32, stuff: Stuff) {
        self.add(Solid::between(Shape::Slab, from.into(), to.into(), thickness), stuff);
    }

    /// A block that reaches from the void up to a height.
    pub(super) fn footing(
        &mut self,
        [x, top, z]: [f32; 3],
        [width, depth]: [f32; 2],
        stuff: Stuff,
    ) {
        self.slab([x, self.foot, z], [width, top - self.foot, depth], stuff);
    }

    /// A terrace as wide as the lot, on an arch that reaches down to the void.
    pub(super) fn terrace(&mut self, depth: f32, wall: Stuff, trim: Stuff) {
        let width = self.width;
        self.footing([0.0, -0.3, -0.3 - depth / 2.0], [width, depth - 0.6], wall.scaled(0.55));
        self.arch([0.0, -2.3, -0.3], [width, 2.0, 0.6], wall);
        for side in [-1.0, 1.0] {
            self.footing([side * width * 0.46, -2.3, -0.3], [width * 0.08, 0.6], wall);
        }
        self.slab([0.0, -0.3, 0.15 - depth / 2.0], [width, 0.3, depth + 0.3], trim);
    }

    /// Bars and a rail, along x.
    pub(super) fn railing(&mut self, [x, y, z]: [f32; 3], length: f32, bar: f32, stuff: Stuff) {
        let bars = (length / (bar * 2.0 + 0.2)).ceil();
        for share in (0..bars as u8).map(|it| (f32::from(it) + 0.5) / bars - 0.5) {
            self.slab([x + share * length, y, z], [bar, 0.85, bar], stuff);
        }
        self.slab([x, y + 0.85, z], [length, bar, bar * 1.7], stuff);
    }

    /// A gable that faces the zone, under two slopes that overhang it.
    pub(super) fn roof(
        &mut self,
        [x, y, z]: [f32; 3],
        size: [f32; 3],
        gable: Stuff,
        slopes: Stuff,
    ) {
        self.part(Shape::Gable, [[x, y, z], size], 1.0, gable);
        let [half, rise, depth] = [size[0] / 2.0, size[1], size[2]];
        let (length, angle) = (libm::hypotf(half, rise), libm::atan2f(rise, half));
        for side in [-1.0, 1.0] {
            // Its face is what the tiles are laid on, so it is built upright and then leaned.
            let size = Vec3::new(0.14, length + 0.3, depth + 0.5 + side * 0.01);
            let slope = Solid::new(
                Shape::Slab,
                Vec3::new(x + side * (half / 2.0 + 0.1), y + rise / 2.0, z),
                size,
            );
            self.add(
                slope.turned(Quat::from_rotation_z(side * (std::f32::consts::FRAC_PI_2 - angle))),
                slopes,
            );
        }
    }
}

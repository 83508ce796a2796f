//! The instances that the shaders read, byte for byte.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};
use sixfold_core::{Light, lift};
use sixfold_scene::{
    Clock, Emission, Emitter, Figure, Line, Mark, Material, Overlay, Prop, Scene, Shape, Solid,
    World,
};
use wgpu::vertex_attr_array;

/// The particles that one instance draws.
pub(crate) const GROUP: u32 = 32;

/// The coordinates that a record is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    Here = 0,
    Beyond = 1,
    Room = 2,
}

impl Place {
    /// The worlds that a scene has, each with its place.
    pub(crate) fn worlds(scene: &Scene) -> impl Iterator<Item = (Self, &World)> {
        let beyond = scene.portal.iter().map(|portal| (Self::Beyond, &portal.beyond));
        [(Self::Here, &scene.here)].into_iter().chain(beyond)
    }
}

/// A bit for each lamp that may reach a sphere, so that a pixel asks only those.
#[inline]
pub(crate) fn lamps_near(lamps: &[Light], (centre, radius): (Vec3, f32)) -> u16 {
    let reaches = |lamp: &Light| lamp.at.xz().distance(centre.xz()) < lamp.radius + radius;
    (0..World::MOST_LAMPS).zip(lamps).map(|(bit, lamp)| u16::from(reaches(lamp)) << bit).sum()
}

pub(crate) trait Record: Pod {
    const ATTRIBUTES: &[wgpu::VertexAttribute];

    fn layout() -> wgpu::VertexBufferLayout<'static> {
        wgpu::VertexBufferLayout {
            array_stride: size_of::<Self>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: Self::ATTRIBUTES,
        }
    }
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct SolidRecord {
    position_taper: [f32; 4],
    rotation: [f32; 4],
    size_glow: [f32; 4],
    colour: [f32; 3],
    /// The material, the flags and the lamps that may reach it, in 8, 8 and 16 bits.
    finish: u32,
    place: u32,
}

impl Record for SolidRecord {
    const ATTRIBUTES: &[wgpu::VertexAttribute] = &vertex_attr_array![
        4 => Float32x4, 5 => Float32x4, 6 => Float32x4, 7 => Float32x3, 8 => Uint32x2
    ];
}

impl SolidRecord {
    /// These are as in `solid.wgsl`.
    const SEAMS: u32 = 1 << 8;
    const ROUND: u32 = 1 << 9;

    /// `lamps` has a bit for each that may reach it.
    #[inline]
    pub(crate) fn new(solid: &Solid, place: Place, lamps: u16) -> Self {
        let [red, green, blue, _] = solid.colour.to_array();
        let is_round = matches!(solid.shape, Shape::Cylinder | Shape::Sphere);
        let flags = u32::from(solid.seams) * Self::SEAMS + u32::from(is_round) * Self::ROUND;
        Self {
            position_taper: solid.position.extend(solid.taper).into(),
            rotation: solid.rotation.into(),
            size_glow: solid.size.extend(solid.glow).into(),
            colour: [red, green, blue],
            finish: solid.finish as u32 | flags | u32::from(lamps) << 16,
            place: place as u32,
        }
    }

    /// What draws the meshes of a world's batches just where they are.
    pub(crate) fn of_meshes(place: Place) -> Self {
        let unmoved = Solid::new(Shape::Block, Vec3::ZERO, Vec3::ONE).made_of(Material::Gloss);
        Self::new(&unmoved, place, u16::MAX)
    }

    pub(crate) fn of_prop(prop: &Prop, place: Place, lamps: u16) -> Self {
        let solid = Solid::new(Shape::Slab, Vec3::ZERO, Vec3::splat(prop.scale)).placed(prop.pose);
        Self::new(&solid.coloured(prop.colour).glowing(prop.glow), place, lamps)
    }
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct QuadRecord {
    pub(crate) centre: Vec3,
    pub(crate) right: Vec3,
    pub(crate) up: Vec3,
    pub(crate) colour: [f32; 4],
    pub(crate) detail: [f32; 4],
    pub(crate) kind_place: [u32; 2],
}

impl Record for QuadRecord {
    const ATTRIBUTES: &[wgpu::VertexAttribute] = &vertex_attr_array![
        0 => Float32x3, 1 => Float32x3, 2 => Float32x3, 3 => Float32x4, 4 => Float32x4,
        5 => Uint32x2
    ];
}

impl QuadRecord {
    const LINE: u32 = 16;
    pub(crate) const PLATE: u32 = 17;
    pub(crate) const GLYPH: u32 = 18;

    /// Adds the parts of a mark that have anything in them.
    pub(crate) fn mark(mark: &Mark, place: Place, records: &mut Vec<Self>) {
        /// The width of the band in which a frame's dashes lie, in metres.
        const BAND: f32 = 0.08;
        let ahead = mark.heading.unit();
        let part = |detail| Self {
            centre: mark.centre,
            right: lift(ahead.perp() * mark.size.x / 2.0, 0.0),
            up: lift(ahead * mark.size.y / 2.0, 0.0),
            colour: mark.colour.to_array(),
            detail,
            kind_place: [mark.figure as u32, place as u32],
        };
        let inner = (1.0 - 2.0 * BAND / mark.size.min_element()).max(0.0);
        // Each is a quarter of what is needed, which is then turned into the other three.
        let quarter: &[_] = match mark.figure {
            _ if mark.colour.to_array()[3] <= 0.0 => &[],
            Figure::Frame => &[[-1.0, inner, inner, 1.0]],
            Figure::Ring if mark.size.x > 0.5 && mark.size.x == mark.size.y => {
                &[[-0.55, 0.64, 0.55, 0.97], [0.55, 0.55, 0.79, 0.79]]
            }
            _ => return records.push(part([-1.0, -1.0, 1.0, 1.0])),
        };
        let turned = |&[left, low, right, high]: &[f32; 4]| Some([-high, left, -low, right]);
        let all = quarter.iter().flat_map(|it| std::iter::successors(Some(*it), turned).take(4));
        records.extend(all.map(part));
    }

    pub(crate) fn line(line: &Line, place: Place) -> Self {
        let [from, to] = line.ends;
        Self {
            centre: from.midpoint(to),
            right: (to - from) / 2.0,
            // Its soft edges reach a little past the width that it seems to have.
            up: Vec3::X * line.width * 0.75,
            colour: line.colour.to_array(),
            detail: [0.0; 4],
            kind_place: [Self::LINE, place as u32],
        }
    }
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct OverlayRecord {
    corners: [Vec3; 3],
    origin: Vec2,
    colour: [f32; 4],
    pattern_place: [u32; 2],
}

impl Record for OverlayRecord {
    const ATTRIBUTES: &[wgpu::VertexAttribute] = &vertex_attr_array![
        0 => Float32x3, 1 => Float32x3, 2 => Float32x3, 3 => Float32x2, 4 => Float32x4,
        5 => Uint32x2
    ];
}

impl OverlayRecord {
    pub(crate) fn strength(&self) -> f32 {
        self.colour[3]
    }

    pub(crate) fn new(overlay: &Overlay, place: Place) -> Self {
        let Overlay { corners, origin, pattern, colour, .. } = *overlay;
        let pattern_place = [pattern as u32, place as u32];
        Self { corners, origin, colour: colour.to_array(), pattern_place }
    }
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct GroupRecord {
    a: [f32; 4],
    b: [f32; 4],
    c_size: [f32; 4],
    colour: [f32; 4],
    seed_count_live: [u32; 3],
    emission_place: [u32; 2],
}

impl Record for GroupRecord {
    const ATTRIBUTES: &[wgpu::VertexAttribute] = &vertex_attr_array![
        0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Uint32x3,
        5 => Uint32x2
    ];
}

impl GroupRecord {
    /// The groups that draw the first `count` particles of an emitter.
    pub(crate) fn all(emitter: &Emitter, count: u32, place: Place) -> impl Iterator<Item = Self> {
        let none = Vec3::ZERO;
        let (emission, a, b, c) = match emitter.flow {
            Emission::Swarm { centre, radius, trail } => {
                (0, centre.extend(radius), trail.extend(0.0), none)
            }
            Emission::Limb { ends, radii } => {
                (1, ends[0].extend(radii[0]), ends[1].extend(radii[1]), none)
            }
            Emission::Rim { aperture, unrest } => {
                (2, aperture.centre.extend(aperture.radius), aperture.right().extend(unrest), none)
            }
            Emission::Volley { ends, progress, rebound } => {
                (3, ends[0].extend(progress), ends[1].extend(0.0), rebound)
            }
            Emission::Fountain { source, velocity, spread, gravity, life } => {
                (4, source.extend(spread), velocity.extend(gravity), Vec3::X * life)
            }
            Emission::Burst { centre, reach, progress } => {
                (5, centre.extend(progress), reach.extend(0.0), none)
            }
            Emission::Motes { centre, reach } => (6, centre.extend(reach), Vec4::ZERO, none),
            // An emission from a newer scene crate at least shows where it is.
            _ => (0, emitter.bounds().0.extend(0.1), Vec4::ZERO, none),
        };
        let seed = emitter.seed.wrapping_mul(0x9e37_79b1);
        let live = u32::from(emitter.clock == Clock::Live);
        (0..count).step_by(GROUP as usize).map(move |first| Self {
            a: a.into(),
            b: b.into(),
            c_size: c.extend(emitter.size).into(),
            colour: emitter.colour.to_array(),
            seed_count_live: [seed.wrapping_add(first), count - first, live],
            emission_place: [emission, place as u32],
        })
    }
}

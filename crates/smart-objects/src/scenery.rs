//! What objects add to the place that they stand in: walls, and light.

use sixfold_core::{Light, Pose, Rows, Shared, Vec2, Vec3, Vec3Swizzles, Wall, Walls};

use crate::catalog::{Blueprint, ZoneCatalog};
use crate::{Form, Part, Thing};

/// Walls this far apart leave no gap for a loose object, so one can lie on top of them.
const SLAT: f32 = 2.0 * Wall::HALF_THICKNESS;
/// A wider part has its slats further apart.
const MOST_SLATS: f32 = 40.0;
/// A part that lies within this many metres of another, all round, adds nothing to it.
const TRIM: f32 = 0.03;

/// The walls of a zone's solid objects, kept for as long as none of those changes.
#[derive(Default)]
pub(crate) struct Masonry {
    things: Rows<Thing>,
    walls: Shared<Walls>,
}

impl Masonry {
    pub(crate) fn of(&mut self, catalog: &ZoneCatalog, things: &Rows<Thing>) -> Shared<Walls> {
        let is_solid =
            |(slot, thing)| catalog.blueprint(slot, thing).is_some_and(|it| it.kind.is_solid());
        let mut changed =
            things.changed_since(&self.things).chain(self.things.changed_since(things));
        if changed.any(is_solid) {
            self.walls
                .set(scenery(catalog, things).flat_map(|(it, thing)| walls(it, thing)).collect());
        }
        drop(changed);
        self.things = things.clone();
        self.walls.clone()
    }
}

fn scenery<'a>(
    catalog: &'a ZoneCatalog,
    things: &'a Rows<Thing>,
) -> impl Iterator<Item = (&'a Blueprint, &'a Thing)> {
    let slots = catalog.scenery.iter().copied().chain(catalog.placed.len()..things.len());
    slots.filter_map(|slot| {
        let thing = things.get(slot).filter(|thing| !thing.look.gone)?;
        Some((catalog.blueprint(slot, thing)?, thing))
    })
}

/// The lights that are on.
pub(crate) fn lights<'a>(
    catalog: &'a ZoneCatalog,
    things: &'a Rows<Thing>,
) -> impl Iterator<Item = Light> + 'a {
    scenery(catalog, things).filter_map(|(blueprint, thing)| {
        let glow = blueprint.kind.light.as_ref()?;
        let on = glow.stages.is_empty() || glow.stages.contains(&thing.look.stage);
        on.then(|| Light::new(thing.position, glow.radius))
    })
}

/// The walls that an object stands for in its present stage. Motions don't move them.
pub(crate) fn walls(blueprint: &Blueprint, thing: &Thing) -> Vec<Wall> {
    let shape = if blueprint.kind.is_solid() { &blueprint.kind.shape[..] } else { &[] };
    let parts =
        shape.iter().filter(|part| part.shows_in(thing.look.stage) && part.form != Form::Text);
    let mut prisms = Vec::<Prism>::new();
    for prism in parts.map(Prism::around) {
        if !prisms.iter().any(|other| other.covers(&prism)) {
            prisms.push(prism);
        }
    }
    let pose = Pose::new(thing.position, blueprint.heading.rotation());
    prisms.iter().flat_map(|prism| prism.walls(pose)).collect()
}

/// An upright box or octagon.
struct Prism {
    centre: Vec3,
    /// The way that its width runs.
    along: Vec2,
    /// Half its width, height and depth.
    half: Vec3,
    round: bool,
}

impl Prism {
    /// The one that a part fills. A part that leans takes up all that it leans over.
    fn around(part: &Part) -> Self {
        let turn = part.piece().pose.orientation;
        let axes = Vec3::AXES.map(|axis| turn * (axis * part.size / 2.0));
        let along = (turn * Vec3::X).xz().try_normalize().filter(|_| axes[0].xz().length() > 1e-4);
        let along = along.unwrap_or(Vec2::X);
        let spread = |it: Vec3| Vec3::new(it.xz().dot(along), it.y, along.perp_dot(it.xz())).abs();
        let half = axes.into_iter().map(spread).sum();
        Self {
            centre: part.at,
            along,
            half,
            round: !matches!(part.form, Form::Block | Form::Model),
        }
    }

    fn covers(&self, other: &Self) -> bool {
        let alike =
            self.along == other.along && self.along == Vec2::X && (other.round || !self.round);
        alike && ((other.centre - self.centre).abs() + other.half).cmple(self.half + TRIM).all()
    }

    /// Its outline, and slats that fill it.
    fn walls(&self, pose: Pose) -> impl Iterator<Item = Wall> {
        // Where the corners of an octagon lie along the sides of the square round it.
        let cut = if self.round { std::f32::consts::SQRT_2 - 1.0 } else { 1.0 };
        let quarter = [Vec2::new(1.0, cut), Vec2::new(cut, 1.0)];
        let corners = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].into_iter();
        let corners = Vec::from_iter(corners.flat_map(|by| quarter.map(|it| by.rotate(it))));
        let outline = Vec::from_iter((0..8).map(|at| [corners[at], corners[(at + 1) % 8]]));
        let gaps = (2.0 * self.half.z / SLAT).ceil().min(MOST_SLATS);
        let slats = (1..gaps as u8).map(move |slat| {
            let across = 2.0 * f32::from(slat) / gaps - 1.0;
            let reach = (1.0 + cut - across.abs()).min(1.0);
            [Vec2::new(-reach, across), Vec2::new(reach, across)]
        });
        let (middle, half) = (pose.position.y + self.centre.y, self.half);
        let place = move |point: Vec2| {
            let flat = self.centre.xz() + self.along.rotate(point * half.xz());
            pose.transform(sixfold_core::lift(flat, 0.0)).xz()
        };
        let walls = outline.into_iter().chain(slats).map(move |ends| {
            let [from, to] = ends.map(place);
            Wall { from, to, base: middle - half.y, top: middle + half.y }
        });
        walls.filter(|wall| wall.from != wall.to)
    }
}

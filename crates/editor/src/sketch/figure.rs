//! One thing as the map has it.

use std::collections::BTreeMap;

use serde_json::Value;
use sixfold_agents::Guard;
use sixfold_core::{
    Direction, Floor, Heading, Hex, Location, Name, Shared, Vec2, Vec3, Vec3Swizzles, Wall, lift,
};
use sixfold_level::WallSpec;
use sixfold_smart_objects::Kinds;

use crate::thing::{Sort, Thing};
use crate::values::{cell, decode, items, name, point, real};

/// The straight pieces that each curve of a rail is drawn with.
const PIECES: u8 = 12;

/// What things are placed from.
#[derive(Clone, Default)]
pub(crate) struct Ground {
    pub(crate) floor: Shared<Floor>,
    pub(super) named: Shared<BTreeMap<Name, Hex>>,
}

pub(crate) struct Figure {
    pub(crate) thing: Thing,
    pub(crate) name: Option<Name>,
    /// The platform that it is, leads from, or is placed from.
    pub(crate) cell: Option<Hex>,
    /// What its coordinates are measured from.
    pub(crate) origin: Vec3,
    /// In the zone's own coordinates, one for each of its [`slots`]. There is at least one.
    pub(crate) points: Vec<Vec2>,
    pub(crate) heading: Heading,
    pub(crate) detail: Detail,
}

pub(crate) enum Detail {
    Platform {
        height: f32,
    },
    Bridge {
        direction: Direction,
        to: Option<Location>,
    },
    Barrier {
        wall: Wall,
        is_open: bool,
    },
    Object {
        kind: Option<Name>,
        light: Option<f32>,
    },
    /// Its points are its place, then so many stops, and then where it runs to.
    Guard {
        stops: usize,
        spec: Option<Box<Guard>>,
    },
    Plain,
}

/// The JSON Pointers, within a thing, of its points.
pub(crate) fn slots(sort: Sort, value: &Value) -> Vec<String> {
    let mut slots = match sort {
        Sort::Platform | Sort::Bridge => Vec::new(),
        Sort::Wall | Sort::Gate => vec!["/from".to_owned(), "/to".to_owned()],
        Sort::Rail => {
            (0..items(&value["points"]).len()).map(|at| format!("/points/{at}")).collect()
        }
        Sort::Object | Sort::Critter | Sort::Guard => vec!["/position".to_owned()],
    };
    if sort == Sort::Guard {
        slots.extend(items(&value["patrol"]).iter().enumerate().map(|(index, stop)| {
            format!("/patrol/{index}{}", if stop.is_object() { "/at" } else { "" })
        }));
        slots.extend((!value["runs_to"].is_null()).then(|| "/runs_to".to_owned()));
    }
    slots
}

impl Figure {
    /// `None` if it is too faulty to have a place.
    pub(crate) fn read(
        thing: Thing,
        value: &Value,
        ground: &Ground,
        kinds: &Kinds,
    ) -> Option<Self> {
        let on = &value["on"];
        let anchor = cell(on).or_else(|| ground.named.get(&name(on)?).copied());
        let origin = anchor.map_or(Vec3::ZERO, |it| lift(it.centre(), ground.height(it.centre())));
        let place = |slot: &String| Some(point(value.pointer(slot)?)? + origin.xz());
        let points = slots(thing.sort, value).iter().map(place).collect::<Option<_>>()?;
        let heading = Heading::new(real(&value["heading"]).unwrap_or(0.0));
        let (name, detail) = (thing.name(value), Detail::Plain);
        let mut figure = Self { thing, name, cell: anchor, origin, points, heading, detail };
        figure.detail = figure.detail(value, ground, kinds)?;
        (!figure.points.is_empty()).then_some(figure)
    }

    fn detail(&mut self, value: &Value, ground: &Ground, kinds: &Kinds) -> Option<Detail> {
        Some(match self.thing.sort {
            Sort::Platform => {
                self.points.push(self.cell.insert(cell(&value["at"])?).centre());
                Detail::Platform { height: real(&value["height"]).unwrap_or(0.0) }
            }
            Sort::Bridge => {
                let direction: Direction = decode(&value["direction"])?;
                let centre = self.cell.insert(cell(&value["from"])?).centre();
                self.points.push(centre + direction.unit() * Hex::APOTHEM);
                Detail::Bridge { direction, to: decode(&value["to"]) }
            }
            Sort::Wall | Sort::Gate => {
                let (mut spec, base) =
                    (WallSpec::new(self.points[0], self.points[1]), real(&value["base"]));
                spec.height = real(&value["height"]).unwrap_or(spec.height);
                spec.base = self.cell.map(|_| self.origin.y + base.unwrap_or(0.0)).or(base);
                Detail::Barrier {
                    wall: spec.standing_on(&ground.floor),
                    is_open: value["open"] == true,
                }
            }
            Sort::Object => {
                let kind = name(&value["kind"]);
                let light = kind.and_then(|kind| kinds.get(kind)).and_then(|kind| {
                    let (stage, glow) =
                        (name(&value["stage"]).unwrap_or(kind.stage), kind.light.as_ref()?);
                    (glow.stages.is_empty() || glow.stages.contains(&stage)).then_some(glow.radius)
                });
                Detail::Object { kind, light }
            }
            Sort::Guard => {
                Detail::Guard { stops: items(&value["patrol"]).len(), spec: decode(value) }
            }
            Sort::Rail | Sort::Critter => Detail::Plain,
        })
    }

    /// Where it stands.
    pub(crate) fn foot(&self) -> Vec2 {
        match self.thing.sort {
            Sort::Wall | Sort::Gate => self.points[0].midpoint(self.points[1]),
            _ => self.points[0],
        }
    }

    /// What it is called on the map.
    pub(crate) fn title(&self) -> String {
        let is_numbered = self.name == self.thing.name(&Value::Null);
        match (&self.detail, self.name) {
            (Detail::Object { kind: Some(kind), .. }, _) if is_numbered => kind.to_string(),
            (_, Some(name)) => name.to_string(),
            _ => self.thing.sort.noun().to_owned(),
        }
    }

    /// The line that it is drawn with: a wall, a rail's curves, or a guard's round.
    pub(crate) fn line(&self) -> Vec<Vec2> {
        match (&self.detail, &self.points[..]) {
            (Detail::Barrier { .. }, points) => points.to_vec(),
            (&Detail::Guard { stops: stops @ 1.., .. }, points) => {
                points[..=stops].iter().chain([&points[1]]).copied().collect()
            }
            (_, points) if self.thing.sort == Sort::Rail => {
                let curves = points.array_windows().step_by(3);
                curves.flat_map(|curve| (0..=PIECES).map(|at| bezier(curve, at))).collect()
            }
            _ => Vec::new(),
        }
    }

    /// How far a point is from its foot or its line.
    pub(crate) fn distance(&self, point: Vec2) -> f32 {
        let line = self.line();
        let nearest = line.array_windows().map(|&[from, to]| Wall::new(from, to).closest(point));
        nearest.map(|it| it.distance(point)).fold(self.foot().distance(point), f32::min)
    }

    /// The corners of the box round its points.
    pub(crate) fn bounds(&self) -> [Vec2; 2] {
        let grown = |[low, high]: [Vec2; 2], it: &Vec2| [low.min(*it), high.max(*it)];
        self.points.iter().fold([self.points[0]; 2], grown)
    }
}

impl Ground {
    /// Of the platform under a point, or else 0.
    pub(crate) fn height(&self, point: Vec2) -> f32 {
        self.floor.height_at(point).unwrap_or(0.0)
    }
}

fn bezier([a, b, c, d]: &[Vec2; 4], piece: u8) -> Vec2 {
    let t = f32::from(piece) / f32::from(PIECES);
    let (ab, bc, cd) = (a.lerp(*b, t), b.lerp(*c, t), c.lerp(*d, t));
    ab.lerp(bc, t).lerp(bc.lerp(cd, t), t)
}

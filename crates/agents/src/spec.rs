use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sixfold_core::{Heading, Name, Vec2};

use crate::Waypoint;

/// A guard of a level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Guard {
    /// Its name, which no other guard or critter of its zone has.
    #[serde(default)]
    pub name: Name,
    /// Where it begins, as x and z. Without a patrol, this is its post.
    #[schemars(with = "[f32; 2]")]
    pub position: Vec2,
    /// The way that it faces there.
    #[serde(default)]
    pub heading: Heading,
    /// The loop that it walks.
    #[serde(default)]
    pub patrol: Vec<Waypoint>,
    /// Its walking speed in metres a second. With 0, it keeps its place and heading.
    #[serde(default = "tenths::<10>")]
    pub speed: f32,
    /// The width of its cone in degrees, up to 360.
    #[serde(default = "tenths::<900>")]
    pub angle: f32,
    /// How far its cone reaches.
    #[serde(default = "tenths::<80>")]
    pub soft_range: f32,
    /// Within this distance, it arrests whom it sees.
    #[serde(default = "tenths::<20>")]
    pub hard_range: f32,
    /// How far it sees all round.
    #[serde(default = "tenths::<5>")]
    pub near_radius: f32,
    /// The height of its eye above its feet.
    #[serde(default = "tenths::<16>")]
    pub eye_height: f32,
    /// The factor on how far it hears a noise. With 0, it is deaf.
    #[serde(default = "tenths::<10>")]
    pub hearing: f32,
    /// How much each of its needs grows in a second. It looks for help with one from 0.5 up.
    #[serde(default = "guard_needs")]
    pub needs: BTreeMap<Name, f32>,
}

/// A critter of a level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Critter {
    /// Its name, which no other guard or critter of its zone has.
    #[serde(default)]
    pub name: Name,
    /// Its home, as x and z.
    #[schemars(with = "[f32; 2]")]
    pub position: Vec2,
    /// In metres a second.
    #[serde(default = "tenths::<9>")]
    pub speed: f32,
    /// How far from home it strolls when it has nothing to do.
    #[serde(default = "tenths::<20>")]
    pub roam: f32,
    /// How much each of its needs grows in a second. It looks for help with one from 0.5 up.
    #[serde(default = "critter_needs")]
    pub needs: BTreeMap<Name, f32>,
}

/// Something wrong with a guard or a critter.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Flaw {
    /// The field that it is about, such as `patrol[2]`.
    pub field: String,
    /// What is wrong, and what would be right.
    pub cause: String,
}

fn tenths<const TENTHS: u16>() -> f32 {
    f32::from(TENTHS) / 10.0
}

fn guard_needs() -> BTreeMap<Name, f32> {
    [("rest".into(), 0.02)].into()
}

fn critter_needs() -> BTreeMap<Name, f32> {
    [("hunger".into(), 0.04), ("fun".into(), 0.1)].into()
}

const PLACE: RangeInclusive<f32> = -100_000.0..=100_000.0;
const SPEED: RangeInclusive<f32> = 0.0..=20.0;
const LENGTH: RangeInclusive<f32> = 0.0..=200.0;

impl Guard {
    /// With every default.
    pub fn new(name: impl Into<Name>, position: impl Into<Vec2>) -> Self {
        Self {
            name: name.into(),
            position: position.into(),
            heading: Heading::NORTH,
            patrol: Vec::new(),
            speed: 1.0,
            angle: 90.0,
            soft_range: 8.0,
            hard_range: 2.0,
            near_radius: 0.5,
            eye_height: 1.6,
            hearing: 1.0,
            needs: guard_needs(),
        }
    }

    /// Each field that is out of range, and why.
    pub fn flaws(&self) -> Vec<Flaw> {
        let numbers = [
            ("position", self.position.x, PLACE),
            ("position", self.position.y, PLACE),
            ("speed", self.speed, SPEED),
            ("angle", self.angle, 0.0..=360.0),
            ("soft_range", self.soft_range, LENGTH),
            ("hard_range", self.hard_range, LENGTH),
            ("near_radius", self.near_radius, LENGTH),
            ("eye_height", self.eye_height, LENGTH),
            ("hearing", self.hearing, 0.0..=100.0),
        ];
        let mut flaws = out_of_range(numbers, &self.needs);
        for (index, stop) in self.patrol.iter().enumerate() {
            let field = &*format!("patrol[{index}]");
            let numbers = [
                (field, stop.at.x, PLACE),
                (field, stop.at.y, PLACE),
                (field, stop.wait, 0.0..=86_400.0),
            ];
            flaws.extend(out_of_range(numbers, &BTreeMap::new()));
        }
        flaws
    }

    /// A stop of its round, which is just its post if it has no patrol.
    pub(crate) fn stop(&self, index: u32) -> Waypoint {
        let post = Waypoint { at: self.position, wait: 0.0, heading: Some(self.heading) };
        self.patrol.get(index as usize % self.patrol.len().max(1)).copied().unwrap_or(post)
    }
}

impl Critter {
    /// With every default.
    pub fn new(name: impl Into<Name>, position: impl Into<Vec2>) -> Self {
        Self {
            name: name.into(),
            position: position.into(),
            speed: 0.9,
            roam: 2.0,
            needs: critter_needs(),
        }
    }

    /// Each field that is out of range, and why.
    pub fn flaws(&self) -> Vec<Flaw> {
        let Self { position, speed, roam, .. } = *self;
        let numbers = [
            ("position", position.x, PLACE),
            ("position", position.y, PLACE),
            ("speed", speed, SPEED),
            ("roam", roam, LENGTH),
        ];
        out_of_range(numbers, &self.needs)
    }
}

fn out_of_range<const COUNT: usize>(
    numbers: [(&str, f32, RangeInclusive<f32>); COUNT],
    needs: &BTreeMap<Name, f32>,
) -> Vec<Flaw> {
    let all = numbers.into_iter().chain(needs.values().map(|rate| ("needs", *rate, 0.0..=100.0)));
    let flaw = |(field, number, range): (&str, f32, RangeInclusive<f32>)| {
        let (least, most) = range.into_inner();
        let cause = format!("{number} is out of range; write a number from {least} to {most}");
        Flaw { field: field.into(), cause }
    };
    all.filter(|(_, number, range)| !range.contains(number)).map(flaw).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_level_and_a_program_get_the_same_defaults() {
        let text = r#"{ "name": "x", "position": [1, 2] }"#;
        assert_eq!(serde_json::from_str::<Guard>(text).unwrap(), Guard::new("x", [1.0, 2.0]));
        assert_eq!(serde_json::from_str::<Critter>(text).unwrap(), Critter::new("x", [1.0, 2.0]));
    }

    #[test]
    fn every_number_out_of_range_is_told() {
        let text = r#"{ "position": [0, 0], "angle": 400, "patrol": [[0, 0], { "at": [1, 1], "wait": -2 }] }"#;
        let flaws = serde_json::from_str::<Guard>(text).unwrap().flaws();
        assert_eq!(
            flaws.iter().map(|flaw| &flaw.field).collect::<Vec<_>>(),
            ["angle", "patrol[1]"]
        );
    }
}

mod systems;

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sixfold_core::{Execution, FieldFault, Floor, GameTime, Heading, Name, Vec2};

use super::creature::{Creature, LENGTH, Member, Systems, row, tenths};
use crate::components::{Audible, Identity, Needs};
use crate::duty::Percept;
use crate::{Drive, Duty, Leg, Walker, Watch, Waypoint};

/// A guard of a level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, Component)]
#[require(Percept::Nothing, Audible)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Guard {
    /// Its name, which no other guard or critter of its zone has.
    #[serde(default)]
    pub name: Name,
    /// The platform that its `position` and `patrol` are measured from, instead of the zone's origin.
    #[serde(default)]
    pub on: Option<sixfold_core::Anchor>,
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

row! {
    /// A guard in play.
    GuardState of Guard in guards {
        /// What it is doing.
        duty: OnDuty(Execution<Duty, Watch>),
    }
}

fn guard_needs() -> BTreeMap<Name, f32> {
    [("rest".into(), 0.02)].into()
}

impl Guard {
    /// With every default.
    pub fn new(name: impl Into<Name>, position: impl Into<Vec2>) -> Self {
        Self {
            name: name.into(),
            on: None,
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
    #[deprecated = "use `Member::faults`, through `Kind::members`"]
    pub fn flaws(&self) -> Vec<FieldFault> {
        self.member().faults()
    }

    /// A stop of its round, which is just its post if it has no patrol.
    fn stop(&self, index: u32) -> Waypoint {
        let post = Waypoint::new(self.position, Some(self.heading));
        self.patrol.get(index as usize % self.patrol.len().max(1)).copied().unwrap_or(post)
    }
}

impl Creature for Guard {
    fn member(&self) -> Member<'_> {
        let Self { name, position, speed, ref patrol, ref needs, .. } = *self;
        let numbers = vec![
            ("angle", self.angle, 0.0..=360.0),
            ("soft_range", self.soft_range, LENGTH),
            ("hard_range", self.hard_range, LENGTH),
            ("near_radius", self.near_radius, LENGTH),
            ("eye_height", self.eye_height, LENGTH),
            ("hearing", self.hearing, 0.0..=100.0),
        ];
        Member { name, position, speed, patrol, needs, numbers }
    }

    fn start(&self, floor: &Floor, now: GameTime) -> GuardState {
        GuardState {
            name: self.name,
            walker: Walker::standing(self.position, self.heading, floor),
            drive: Drive { as_of: now, ..Drive::default() }.into(),
            duty: Execution { since: now, ..Execution::default() },
        }
    }

    fn decide() -> Systems {
        (systems::perceive, systems::think).chain()
    }

    fn prepare() -> Option<Systems> {
        Some(systems::stand_down.into_configs())
    }

    fn is_sound(row: &GuardState) -> bool {
        let Watch { lead, leg, .. } = row.duty.data;
        let lost = matches!(leg, Leg::There { facing, .. } if !facing.degrees().is_finite());
        !lost && lead.abs().cmplt(Vec2::splat(1e6)).all()
    }

    fn fits(&self, row: &GuardState) -> bool {
        self.speed > 0.0 || row.walker.heading == self.heading
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Critter;

    #[test]
    fn a_level_and_a_program_get_the_same_defaults() {
        let text = r#"{ "name": "x", "position": [1, 2] }"#;
        assert_eq!(serde_json::from_str::<Guard>(text).unwrap(), Guard::new("x", [1.0, 2.0]));
        assert_eq!(serde_json::from_str::<Critter>(text).unwrap(), Critter::new("x", [1.0, 2.0]));
    }

    #[test]
    fn every_number_out_of_range_is_told() {
        let text = r#"{ "position": [0, 0], "angle": 400, "patrol": [[0, 0], { "at": [1, 1], "wait": -2 }] }"#;
        let faults = serde_json::from_str::<Guard>(text).unwrap().member().faults();
        let fields = Vec::from_iter(faults.iter().map(|fault| &fault.field));
        assert_eq!(fields, ["angle", "patrol[1]"]);
    }
}

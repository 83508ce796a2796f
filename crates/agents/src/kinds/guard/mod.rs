mod camera;
mod orders;
mod stun;
mod systems;

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sixfold_core::{
    BodyId, Execution, FieldFault, Floor, GameTime, Heading, Name, Orders, Shared, Span, Vec2,
};

use super::creature::{Creature, LENGTH, Member, PLACE, Systems, row, tenths};
use crate::alarm::is_near;
use crate::components::{Audible, Identity, Needs};
use crate::duty::{Percept, is_default};
use crate::{Drive, Duty, Leg, Walker, Watch, Waypoint};

pub use camera::{Role, Sweep};
use orders::Brief;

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
    /// Whether it is a guard or a camera.
    #[serde(default)]
    pub role: Role,
    /// How a camera turns to and fro.
    #[serde(default)]
    pub sweep: Option<Sweep>,
    /// The seconds of soft sight that it needs before it chases. Meanwhile it is suspicious.
    #[serde(default)]
    pub notice: f32,
    /// Whether it sees through an open portal whose far side is in its sight.
    #[serde(default)]
    pub sees_portals: bool,
    /// Whether darkness hides nothing from it.
    #[serde(default)]
    pub sees_in_dark: bool,
    /// Whether the player can stun it from behind.
    #[serde(default)]
    pub stunnable: bool,
    /// Whether it begins switched on. While it is off, it is blind, deaf and still.
    #[serde(default = "yes")]
    pub active: bool,
    /// Whether it is there at first. One that isn't can be called in by a `guard` effect.
    #[serde(default = "yes")]
    pub present: bool,
    /// Whether it sleeps at first, until a noise, a thrown thing or the alarm wakes it.
    #[serde(default)]
    pub asleep: bool,
    /// Whether it takes no notice of the player, as of one in disguise. It still walks and hears.
    #[serde(default)]
    pub ignores_player: bool,
    /// Where it runs when it has seen the player, as x and z, instead of chasing or arresting.
    #[serde(default)]
    #[schemars(with = "Option<[f32; 2]>")]
    pub runs_to: Option<Vec2>,
    /// Whether the alarm calls it away from its round.
    #[serde(default = "yes")]
    pub answers_alarm: bool,
}

row! {
    /// A guard in play.
    GuardState of Guard in guards {
        /// What it is doing.
        duty: OnDuty(Execution<Duty, Watch>),
        /// Whether it is a guard or a camera.
        #[serde(default, skip_serializing_if = "is_default")]
        role: Plays(Role),
        /// All that it has been [ordered](crate::Input::Order), which overrides what the level says.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        orders: Ordered(Option<Shared<Orders>>),
    }
}

impl GuardState {
    /// How sure it is of an intruder, from 0 to 1.
    pub fn suspicion(&self) -> f32 {
        if self.duty.state.is_sure() { 1.0 } else { self.duty.data.suspicion }
    }

    /// Whether it stands on the floor, where things hit it and plates feel it.
    pub fn is_afoot(&self) -> bool {
        self.role != Role::Camera && self.duty.state != Duty::Absent
    }

    /// The body that it suspects, chases or has arrested.
    pub fn target(&self) -> Option<BodyId> {
        let has_one = self.duty.state == Duty::Suspicious || self.duty.state.is_sure();
        has_one.then_some(self.duty.data.target)
    }
}

fn yes() -> bool {
    true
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
            role: Role::Guard,
            sweep: None,
            notice: 0.0,
            sees_portals: false,
            sees_in_dark: false,
            stunnable: false,
            active: true,
            present: true,
            asleep: false,
            ignores_player: false,
            runs_to: None,
            answers_alarm: true,
        }
    }

    /// Whether being seen by it from close by is an arrest.
    pub fn arrests(&self) -> bool {
        self.role != Role::Camera && self.runs_to.is_none()
    }

    /// Whether it is a beam under these orders: a camera with an angle under 5 degrees.
    pub fn is_beam(&self, orders: Option<&Orders>) -> bool {
        self.role == Role::Camera && orders.and_then(|it| it.angle).unwrap_or(self.angle) < 5.0
    }

    /// How long ago a foot came down, going by its stride and its speed, if it is walking.
    pub fn since_step(&self, state: &GuardState, is_alarmed: bool) -> Option<Span> {
        let (walker, duty) = (&state.walker, state.duty);
        let pace =
            systems::pace_of(&Brief::new(self, state.orders.as_deref()), duty.state, is_alarmed);
        // The last step may come in the very tick in which it arrives.
        let arrives = walker.is_still() && duty.data.leg == Leg::Underway;
        let walks = (walker.is_underway() || arrives) && duty.state.is_awake();
        (walks && pace.speed > 0.0 && walker.stride > 0.0)
            .then(|| Span::from_secs(walker.stride.fract() * pace.stride / pace.speed))
    }

    /// Each field that is out of range, and why.
    #[deprecated = "use `Member::faults`, through `Kind::members`"]
    pub fn flaws(&self) -> Vec<FieldFault> {
        self.member().faults()
    }
}

impl Creature for Guard {
    fn member(&self) -> Member<'_> {
        let Self { name, position, speed, ref patrol, ref needs, .. } = *self;
        let mut numbers = vec![
            ("angle", self.angle, 0.0..=360.0),
            ("soft_range", self.soft_range, LENGTH),
            ("hard_range", self.hard_range, LENGTH),
            ("near_radius", self.near_radius, LENGTH),
            ("eye_height", self.eye_height, LENGTH),
            ("hearing", self.hearing, 0.0..=100.0),
            ("notice", self.notice, 0.0..=600.0),
        ];
        if let Some(Sweep { by, seconds }) = self.sweep {
            numbers.extend([
                ("sweep.by", by, -360.0..=360.0),
                ("sweep.seconds", seconds, 0.5..=3600.0),
            ]);
        }
        let refuge = self.runs_to.iter().flat_map(Vec2::to_array);
        numbers.extend(refuge.map(|metres| ("runs_to", metres, PLACE)));
        let walks = self.role != Role::Camera;
        let cause = r#"only a camera sweeps; add "role": "camera", or give it a patrol"#;
        let fault = (walks && self.sweep.is_some()).then(|| FieldFault::new("sweep", cause));
        Member { name, position, speed, patrol, walks, needs, numbers, fault }
    }

    fn start(&self, floor: &Floor, now: GameTime) -> GuardState {
        let mut walker = Walker::standing(self.position, self.heading, floor);
        if self.role == Role::Camera {
            walker.position.y = camera::ground(floor, self.position);
        }
        let duty = Execution::new(Brief::new(self, None).at_first(), Watch::default());
        GuardState {
            name: self.name,
            walker,
            drive: Drive { as_of: now, ..Drive::default() }.into(),
            duty: Execution { since: now, ..duty },
            role: self.role,
            orders: None,
        }
    }

    fn decide() -> Systems {
        (systems::perceive, systems::think, stun::offer).chain()
    }

    fn prepare() -> Option<Systems> {
        Some((systems::stand_down, orders::obey).chain())
    }

    fn is_sound(row: &GuardState) -> bool {
        let Watch { lead, leg, suspicion, .. } = row.duty.data;
        let lost = matches!(leg, Leg::There { facing, .. } if !facing.degrees().is_finite());
        !lost
            && is_near(lead)
            && (0.0..=1.0).contains(&suspicion)
            && row.orders.as_deref().is_none_or(orders::are_sound)
    }

    fn fits(&self, row: &GuardState) -> bool {
        let may_have_turned = self.may_have_walked(row)
            || self.sweep.is_some()
            || row.orders.as_ref().is_some_and(|it| it.heading.is_some());
        let ordered = Brief::new(self, row.orders.as_deref()).at_ease();
        let is_off = matches!(row.duty.state, Duty::Inactive | Duty::Absent);
        (may_have_turned || row.walker.heading == self.heading)
            && row.role == self.role
            && ordered == if is_off { row.duty.state } else { Duty::Patrol }
    }

    fn may_have_walked(&self, row: &GuardState) -> bool {
        let ordered = row.orders.as_ref().is_some_and(|it| it.speed.is_some());
        self.role != Role::Camera && (self.speed > 0.0 || ordered)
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

//! Agents, stepped by hand.

#![expect(clippy::unwrap_used, reason = "the helpers of tests may fail as tests do")]

mod alarms;
mod cameras;
mod errands;
mod guards;
mod orders;
mod passing;
mod restoring;
mod routes;
mod stuns;
mod suspicion;

use serde_json::{Value, json};
use sixfold_actor::{Solo, Subsystem};
use sixfold_agents::{Agents, Crowds, Duty, Facts, GuardState, Input, Output, Setup};
use sixfold_core::{Floor, Hex, Span, Vec2, Vec3, Vec3Swizzles};

/// Level platforms within that many steps of the origin.
fn plaza(rings: i32) -> Floor {
    let cells = (-rings..=rings).flat_map(|q| (-rings..=rings).map(move |r| Hex::new(q, r)));
    let cells = cells.filter(|cell| cell.distance(Hex::ORIGIN) <= rings.unsigned_abs());
    cells.map(|cell| (cell, 0.0)).collect()
}

fn sees(at: Vec3, hard: bool) -> Input {
    Input::Sees { zone: "yard".into(), guard: "sentry".into(), at, hard }
}

/// A head five metres north of the origin.
const NORTH: Vec3 = Vec3::new(0.0, 1.6, -5.0);

fn alarm(seconds: u32) -> Input {
    Input::Alarm { zone: "yard".into(), span: Span::from_secs(seconds) }
}

fn order(mut orders: Value) -> Input {
    orders["name"] = json!("sentry");
    Input::Order { zone: "yard".into(), orders: serde_json::from_value(orders).unwrap() }
}

struct Yard {
    setup: Setup,
    agents: Solo<Agents>,
    facts: Facts,
    dt: Span,
}

impl Yard {
    fn new(floor: Floor, guards: Value, critters: Value) -> Self {
        let zone = json!({ "floor": floor, "guards": guards, "critters": critters });
        let setup = serde_json::from_value(json!({ "zones": { "yard": zone } })).unwrap();
        let mut facts = Facts::default();
        facts.zone = "yard".into();
        let agents = Solo::new(&setup, Crowds::new(&setup));
        Self { setup, agents, facts, dt: Span::from_millis(10) }
    }

    /// One guard, named "sentry", at the origin of a plaza.
    fn guarded(mut guard: Value) -> Self {
        (guard["name"], guard["position"]) = (json!("sentry"), json!([0, 0]));
        Self::new(plaza(4), json!([guard]), json!([]))
    }

    fn tell(&mut self, input: Input) -> Vec<Output> {
        self.agents.step(self.dt, &self.facts, &[input])
    }

    fn run(&mut self, seconds: f32) -> Vec<Output> {
        let ticks = (seconds / self.dt.secs()).round() as u32;
        (0..ticks).flat_map(|_| self.agents.step(self.dt, &self.facts, &[])).collect()
    }

    /// Runs until something holds, and returns how many seconds that took.
    fn until(&mut self, holds: impl Fn(&Self) -> bool) -> f32 {
        let start = self.agents.time();
        while !holds(self) {
            self.agents.step(self.dt, &self.facts, &[]);
            assert!(self.agents.time() - start < Span::from_secs(60), "{:?}", self.agents.state());
        }
        (self.agents.time() - start).secs()
    }

    fn guard(&self) -> &GuardState {
        self.agents.state().guards("yard".into()).next().unwrap()
    }

    fn duty(&self) -> Duty {
        self.guard().duty.state
    }

    /// The guard sees a head in the north, soft, for so many seconds.
    fn glimpse(&mut self, seconds: f32) -> Vec<Output> {
        let ticks = (seconds / self.dt.secs()).round() as u32;
        (0..ticks).flat_map(|_| self.tell(sees(NORTH, false))).collect()
    }

    #[track_caller]
    fn assert_loads_as_it_is(&self) {
        let saved = serde_json::from_str(&serde_json::to_string(self.agents.state()).unwrap());
        let loaded = Agents::fit(&self.setup, saved.unwrap(), &mut Vec::new()).unwrap();
        assert_eq!(loaded, *self.agents.state());
    }

    fn place(&self) -> Vec2 {
        self.guard().walker.position.xz()
    }
}

//! Bodies on a floor, stepped by hand.

#![expect(clippy::unwrap_used, reason = "the helpers of tests may fail as tests do")]

mod carrying;
mod motion;
mod restoring;
mod shapes;
mod travelling;

use sixfold_actor::Solo;
use sixfold_core::{Hex, Name, Shared, Span, Vec3};
use sixfold_physics::{Ball, Body, Facts, Input, Output, Physics, Rapier, Setup};

struct Yard {
    setup: Setup,
    physics: Solo<Physics>,
    facts: Facts,
    dt: Span,
}

impl Yard {
    /// Level platforms within `rings` of the origin.
    fn new(rings: i32, balls: impl IntoIterator<Item = Ball>) -> Self {
        let mut setup = Setup::default();
        setup.zones.insert(Name::default(), balls.into_iter().collect());
        let cells = (-rings..=rings).flat_map(|q| (-rings..=rings).map(move |r| Hex::new(q, r)));
        let cells = cells.filter(|cell| cell.distance(Hex::ORIGIN) <= rings.unsigned_abs());
        let mut facts = Facts::default();
        facts.floor = Shared::new(cells.map(|cell| (cell, 0.0)).collect());
        let physics = Solo::new(&setup, Rapier::new(&setup));
        Self { setup, physics, facts, dt: Span::per_frame(90) }
    }

    fn tell(&mut self, input: Input) -> Vec<Output> {
        self.physics.step(self.dt, &self.facts, &[input])
    }

    fn launch(&mut self, body: &str, velocity: [f32; 3]) {
        let (body, velocity) = (body.into(), velocity.into());
        self.tell(Input::Launch { zone: self.facts.zone, body, velocity });
    }

    fn run(&mut self, seconds: f32) -> Vec<Output> {
        let ticks = (seconds / self.dt.secs()).round() as u32;
        (0..ticks).flat_map(|_| self.physics.step(self.dt, &self.facts, &[])).collect()
    }

    fn body(&self, name: &str) -> Body {
        *self.physics.state().bodies(Name::default()).find(|body| body.ball.name == name).unwrap()
    }

    fn at(&self, name: &str) -> Vec3 {
        self.body(name).pose.position
    }
}

fn ball(at: [f32; 3]) -> Ball {
    Ball::new("ball", at.into(), 0.12)
}

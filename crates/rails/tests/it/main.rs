//! Rails, with a rider who goes where they are carried.

mod barriers;
mod flying;
mod riding;
mod splines;

use sixfold_actor::Solo;
use sixfold_core::{Hex, Name, Shared, Span, Vec2, Vec3, lift};
use sixfold_rails::{Facts, Footing, Input, Output, Rail, Rails, Ride, Setup, Yard};

struct Rider {
    setup: Setup,
    rails: Solo<Rails>,
    facts: Facts,
    dt: Span,
    room: Vec3,
    footing: Footing,
    told: Vec<Output>,
}

impl Rider {
    /// On a platform at the origin, with these others, facing east.
    fn new(platforms: &[[i32; 2]], rails: impl IntoIterator<Item = Rail>) -> Self {
        let mut yard = Yard::default();
        let cells = platforms.iter().chain([&[0, 0]]);
        yard.floor = Shared::new(cells.map(|cell| (Hex::from(*cell), 0.0)).collect());
        yard.rails = rails.into_iter().collect();
        let (mut setup, mut facts) = (Setup::default(), Facts::default());
        setup.zones.insert(Name::default(), yard);
        facts.heading = 90.0.into();
        let rails = Solo::new(&setup, Ride::new(&setup));
        let (dt, room, footing) = (Span::per_frame(90), Vec3::ZERO, Footing::Platform);
        Self { setup, rails, facts, dt, room, footing, told: Vec::new() }
    }

    fn step(&mut self, inputs: &[Input]) {
        for output in self.rails.step(self.dt, &self.facts, inputs) {
            match output {
                Output::Carried { location, by, footing } => {
                    (self.facts.location, self.footing) = (location, footing);
                    self.room = lift(location.platform.centre(), 0.0) + by;
                }
                Output::Clicked { .. } => {}
                other => self.told.push(other),
            }
        }
    }

    fn jump(&mut self) {
        self.step(&[Input::Jump]);
    }

    fn fade(&self) -> f32 {
        self.rails.state().fade(self.rails.time())
    }

    fn run(&mut self, seconds: f32) {
        (0..(seconds / self.dt.secs()).round() as u32).for_each(|_| self.step(&[]));
    }
}

fn straight(name: &str, from: [f32; 3], to: [f32; 3]) -> Rail {
    Rail::new(name, [0.0, 0.02, 0.9, 1.0].map(|along| Vec3::from(from).lerp(to.into(), along)))
}

/// Through the origin heading east, and round to the south.
fn circle(radius: f32) -> Rail {
    // Each quarter is the one before it, turned about the centre.
    let (k, mut points) = (0.552_284_8, vec![Vec2::NEG_Y]);
    let mut quarter = [Vec2::new(k, -1.0), Vec2::new(1.0, -k), Vec2::X];
    for _ in 0..4 {
        points.extend(quarter);
        quarter = quarter.map(Vec2::perp);
    }
    let mut rail = Rail::new("ring", points.iter().map(|it| lift(*it + Vec2::Y, 0.0) * radius));
    rail.looped = true;
    rail
}

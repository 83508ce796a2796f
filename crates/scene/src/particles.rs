use glam::Vec3;

use crate::{Aperture, Colour};

/// Which of a scene's two times moves an emitter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Clock {
    /// Game time: the particles pause, load and rewind with the world.
    #[default]
    Game,
    /// The present, which never stops.
    Live,
}

/// How particles move. Each is a closed formula, so no frame depends on the one before.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Emission {
    /// Orbits round a core.
    Swarm {
        /// The core.
        centre: Vec3,
        /// How far most orbits reach.
        radius: f32,
        /// How far the slowest particles lag behind the core.
        trail: Vec3,
    },
    /// A shimmering skin on a rounded cone: a finger's bone, an arm, a head.
    Limb {
        /// The centres of its ends.
        ends: [Vec3; 2],
        /// The radius at each end.
        radii: [f32; 2],
    },
    /// A current round the edge of a portal.
    Rim {
        /// The edge.
        aperture: Aperture,
        /// From 0, a smooth stream, to 1, a bristling one.
        unrest: f32,
    },
    /// A volley that flies from one point to another, and bursts there.
    Volley {
        /// Where it starts and where it strikes.
        ends: [Vec3; 2],
        /// At 0 it starts, at 1 the last particle strikes, and at 2 all are gone.
        progress: f32,
        /// The velocity with which particles come off what they strike.
        rebound: Vec3,
    },
    /// Sparks that fly without end.
    Fountain {
        /// Where they start.
        source: Vec3,
        /// Their mean velocity.
        velocity: Vec3,
        /// The speed added in a random direction.
        spread: f32,
        /// Their downward acceleration.
        gravity: f32,
        /// How many seconds each lasts.
        life: f32,
    },
    /// One puff.
    Burst {
        /// Where it starts.
        centre: Vec3,
        /// How far it spreads along each axis.
        reach: Vec3,
        /// From 0 at its start to 1 when it is gone.
        progress: f32,
    },
    /// Dust adrift in the air. It stays where it is when the centre moves.
    Motes {
        /// The middle of the part that is shown.
        centre: Vec3,
        /// How far from the centre it shows.
        reach: f32,
    },
}

/// A cloud of glowing particles: a function of its seed, its emission and the time, and nothing else.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Emitter {
    /// How they move.
    pub flow: Emission,
    /// How many there are.
    pub count: u32,
    /// Their colour and strength.
    pub colour: Colour,
    /// The radius of a typical one.
    pub size: f32,
    /// Tells it from other emitters with the same emission.
    pub seed: u32,
    /// What moves it.
    pub clock: Clock,
}

impl Emitter {
    /// Particles of 6 mm on the game's clock.
    pub fn new(flow: Emission, count: u32, colour: Colour) -> Self {
        Self { flow, count, colour, size: 0.006, seed: 0, clock: Clock::Game }
    }

    /// With particles of that radius.
    pub fn sized(self, size: f32) -> Self {
        Self { size, ..self }
    }

    /// With that seed.
    pub fn seeded(self, seed: u32) -> Self {
        Self { seed, ..self }
    }

    /// On that clock.
    pub fn on(self, clock: Clock) -> Self {
        Self { clock, ..self }
    }

    /// The centre and radius of a sphere that holds every particle at any time.
    pub fn bounds(&self) -> (Vec3, f32) {
        let span = |[a, b]: [Vec3; 2], more: f32| (a.midpoint(b), a.distance(b) / 2.0 + more);
        let (centre, radius) = match self.flow {
            Emission::Swarm { centre, radius, trail } => {
                span([centre, centre + trail], radius * 2.0)
            }
            Emission::Limb { ends, radii } => span(ends, radii[0].max(radii[1]) * 2.0),
            Emission::Rim { aperture, .. } => (aperture.centre, aperture.radius + 0.5),
            Emission::Volley { ends, rebound, .. } => span(ends, rebound.length() + 1.5),
            Emission::Fountain { source, velocity, spread, gravity, life } => {
                (source, (velocity.length() + spread + gravity.abs() * life / 2.0) * life)
            }
            Emission::Burst { centre, reach, .. } => (centre, reach.max_element()),
            Emission::Motes { centre, reach } => (centre, reach),
        };
        (centre, radius + self.size * 2.0)
    }
}

use std::sync::Arc;
use std::time::Duration;

use sixfold_actor::{Stage, Subsystem, Tapped};
use sixfold_level::Level;
use sixfold_looks::StandardLooks;
use sixfold_sim::{Config, Effect, Entry, Error, Frame, Registry, Simulation};

/// A [`Simulation`] whose frames have Sixfold's looks.
pub struct Game(pub(crate) Simulation);

impl Game {
    /// Starts the actors on a new game.
    ///
    /// # Errors
    /// If the config chooses what doesn't exist, or an actor can't start.
    pub fn new(
        registry: impl Into<Arc<Registry>>,
        level: impl Into<Arc<Level>>,
        config: Config,
    ) -> Result<Self, Error> {
        Simulation::new(registry, level, config).map(Self::from)
    }

    /// See [`Simulation::enter`].
    pub fn enter(&mut self, entry: &Entry) -> Result<(), Error> {
        self.0.enter(entry)
    }

    /// See [`Simulation::frame`].
    pub fn frame(&self) -> &Frame {
        self.0.frame()
    }

    /// See [`Simulation::effects`].
    pub fn effects(&mut self) -> Vec<Effect> {
        self.0.effects()
    }

    /// See [`Simulation::timings`].
    pub fn timings(&self) -> impl Iterator<Item = (&'static str, Stage, Duration)> {
        self.0.timings()
    }

    /// See [`Simulation::set_tap`].
    pub fn set_tap(&mut self, open: bool) {
        self.0.set_tap(open)
    }

    /// See [`Simulation::tapped`].
    pub fn tapped(&mut self) -> Vec<Tapped> {
        self.0.tapped()
    }

    /// See [`Simulation::setup`].
    pub fn setup<S: Subsystem>(&self) -> &S::Setup {
        self.0.setup::<S>()
    }
}

impl From<Simulation> for Game {
    fn from(mut simulation: Simulation) -> Self {
        simulation.set_looks(&StandardLooks::default());
        Self(simulation)
    }
}

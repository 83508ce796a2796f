//! Plays steps as a program thinks of them, and can be copied at any of them.

use serde::Serialize;
use sixfold_core::{Direction, Intent, Span, Vec2, Vec3};
use sixfold_sim::{Entry, Error, Frame, Simulation};

use super::beat::Choreographer;
use super::file::Hands;
use super::puppet::Puppet;
use super::step::Step;

/// A step of a scenario that only moves the body. It is written as the file has it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Act {
    /// A whole hop.
    Go(Direction),
    /// Brings the head to this place on the platform.
    MoveTo(Vec2),
    /// Stands still for so many seconds.
    Wait(f64),
    /// Turns the head to a heading and a pitch.
    Look([f32; 2]),
    /// Ducks or rises.
    HeadHeight(f32),
    /// Puts a button down.
    Hold(Intent),
    /// Lets it up.
    Release(Intent),
    /// Does both.
    Press(Intent),
    /// Moves the main hand.
    #[serde(untagged)]
    Hand {
        /// To where, from the head.
        hand: Vec3,
        /// In how long.
        seconds: f64,
    },
}

/// The body of a scenario, without the scenario. What it plays, a file of the same steps plays too.
#[derive(Clone)]
pub struct Puppeteer {
    puppet: Puppet,
    rate: f64,
}

impl Puppeteer {
    /// As a scenario of so many frames a second begins.
    pub fn new(rate: f64) -> Self {
        Self { puppet: Puppet::new(), rate }
    }

    /// Plays one step, for as long as `goes_on` says so of each frame. Returns whether it came to its end.
    ///
    /// # Errors
    /// If an actor fails.
    pub fn play(
        &mut self,
        act: Act,
        simulation: &mut Simulation,
        mut goes_on: impl FnMut(&Frame) -> bool,
    ) -> Result<bool, Error> {
        let step = match act {
            Act::Go(direction) => Step::Go(direction),
            Act::MoveTo(to) => Step::MoveTo(to),
            Act::Wait(seconds) => Step::Wait(seconds),
            Act::Look(way) => Step::Look(way),
            Act::HeadHeight(height) => Step::HeadHeight(height),
            Act::Hold(intent) => Step::Key(intent, true),
            Act::Release(intent) => Step::Key(intent, false),
            Act::Press(intent) => Step::Press(intent),
            Act::Hand { hand, seconds } => Step::Hand(Hands::Main, hand, seconds),
        };
        let (rate, frame) = (self.rate, simulation.frame());
        let beats = Choreographer { puppet: &self.puppet, frame, rate }.beats(&step);
        for mut beat in beats.unwrap_or_default() {
            loop {
                match beat.advance(&mut self.puppet, simulation.frame(), rate) {
                    Ok(true) => {}
                    Ok(false) => break,
                    Err(_) => return Ok(false),
                }
                let sample = self.puppet.sample(Span::per_frame(rate), &simulation.frame().config);
                simulation.enter(&Entry::Frame(sample))?;
                drop(simulation.effects());
                if !goes_on(simulation.frame()) {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}

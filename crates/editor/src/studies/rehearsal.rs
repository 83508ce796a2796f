//! Plays a zone with nobody to be seen in it, to show its guards at any moment of their rounds.

use std::sync::Arc;

use crossbeam_channel::{Receiver, Sender, unbounded};
use sixfold_actor::{Actor, Step, Threading};
use sixfold_core::{Name, Sample, Shared, Span, Walls};
use sixfold_level::Level;
use sixfold_looks::StandardLooks;
use sixfold_sim::{Config, Entry, Frame, Registry, Simulation};
use sixfold_smart_objects::SmartObjects;
use sixfold_vision::{Exact, Facts, State, View, Vision};

use super::background::{Background, Teller};
use crate::draft::Version;
use crate::edit::Edit;

const UNSEEING: &str = "unseeing";
const TICK: Span = Span::MAX_TICK;
/// A frame is kept after so many ticks, to go back to.
const KEPT_EVERY: u64 = 60;

/// Vision that has its cones, and is never told where the player is.
struct Unseeing(Exact);

impl Actor<Vision> for Unseeing {
    fn step(&mut self, step: Step<'_, Vision>) {
        let mut facts = step.facts.clone();
        facts.target = None;
        let mut step = step;
        step.facts = &facts;
        self.0.step(step);
    }

    fn restore(&mut self, state: &State) -> View {
        self.0.restore(state)
    }

    fn refresh(&mut self, state: &State, facts: &Facts, view: &mut Shared<View>) {
        self.0.refresh(state, facts, view);
    }
}

pub(super) fn prepare(registry: &mut Registry) {
    registry.implement::<Vision, _>(UNSEEING, |setup| Unseeing(Exact::new(setup)));
}

/// What is rehearsed.
#[derive(Clone, PartialEq)]
pub(super) struct Script {
    pub(super) revision: u64,
    pub(super) zone: Name,
    /// One that the draft doesn't have yet.
    pub(super) edit: Option<Edit>,
}

/// One moment of a rehearsal.
pub(super) struct Moment {
    time: Span,
    pub(super) frame: Frame,
    /// The walls that the zone's solid objects stand for then.
    pub(super) props: Shared<Walls>,
}

pub(super) struct Rehearsal {
    pub(super) script: Script,
    frames: Background<Moment>,
    times: Sender<Span>,
    asked: Option<Span>,
    answered: Option<Span>,
}

impl Rehearsal {
    pub(super) fn start(
        script: Script,
        version: &Version,
        registry: &Arc<Registry>,
        config: &Config,
    ) -> Self {
        let (times, wanted) = unbounded();
        let (own, version, registry) = (script.clone(), version.clone(), Arc::clone(registry));
        let mut config =
            config.clone().with("vision", UNSEEING).with("hints", "off").with("audio", "silent");
        (config.runner, config.watchdog) = (Threading::Inline, false);
        let frames = Background::start("rehearsal", move |teller| {
            // A level with faults has no rehearsal, and the verdict says why.
            let level = level_of(&own, &version);
            let game = level.and_then(|level| Simulation::new(registry, level, config).ok());
            game.and_then(|game| play(game, &wanted, teller));
        });
        Self { script, frames, times, asked: None, answered: None }
    }

    /// Asks for a moment, and returns the newest one that has come.
    pub(super) fn at(&mut self, time: Span) -> Option<Moment> {
        if self.asked.replace(time) != Some(time) {
            _ = self.times.send(time);
        }
        let newest = std::iter::from_fn(|| self.frames.next()).last()?;
        self.answered = Some(newest.time);
        Some(newest)
    }

    pub(super) fn has_begun(&self) -> bool {
        self.answered.is_some() || self.frames.is_over()
    }

    pub(super) fn is_busy(&self) -> bool {
        self.asked != self.answered && !self.frames.is_over()
    }
}

fn level_of(script: &Script, version: &Version) -> Option<Level> {
    let edited =
        script.edit.as_ref().map(|edit| version.text.patched(&edit.patch(&version.value).into()));
    let edited = edited.transpose().ok()?;
    let mut level =
        Level::from_document(edited.as_ref().unwrap_or(&version.text).root(), &version.path)
            .ok()?;
    if level.start().zone != script.zone {
        let cell = level.zone(script.zone)?.platforms.first()?.at;
        level.start_at(&format!("{}:{},{}", script.zone, cell.q, cell.r)).ok()?;
    }
    Some(level)
}

fn play(mut game: Simulation, wanted: &Receiver<Span>, teller: &Teller<Moment>) -> Option<()> {
    game.set_looks(&StandardLooks::default());
    // This builds the zone's meshes, which the window would otherwise wait for.
    game.frame().world_scene();
    let (mut kept, mut now) = (vec![game.frame().clone()], 0);
    let mut sample = Sample::default();
    sample.dt = TICK;
    let tick = Entry::Frame(sample);
    loop {
        let time = wanted.recv().ok()?;
        let time = wanted.try_iter().last().unwrap_or(time);
        let goal = time.nanos() / TICK.nanos();
        let nearest = (goal / KEPT_EVERY).min(kept.len() as u64 - 1);
        if goal < now || nearest * KEPT_EVERY > now {
            game.fork(&kept[nearest as usize]).ok()?;
            now = nearest * KEPT_EVERY;
        }
        while now < goal && teller.is_wanted() {
            game.enter(&tick).ok()?;
            game.effects();
            now += 1;
            if now == kept.len() as u64 * KEPT_EVERY {
                kept.push(game.frame().clone());
            }
        }
        let (frame, world) = (game.frame().clone(), &game.frame().world);
        let props = world
            .view::<SmartObjects>()
            .solids_of(world.state::<SmartObjects>(), frame.level.start().zone);
        teller.tell(Moment { time, frame, props });
    }
}

use sixfold_actor::{Actor, PerBody, StateError, Step, Subsystem};
use sixfold_core::{Direction, Vec2};

use crate::machine::{PortalMachine, Signal};
use crate::{Exit, Facts, Input, Opening, Output, Passage, Phase, State};

/// A head that moves further than this in one tick has jumped.
const LONGEST_STRIDE: f32 = 0.5;

/// The subsystem that opens portals and notices crossings.
pub enum Portal {}

impl Subsystem for Portal {
    const NAME: &str = "portal";
    type Setup = ();
    type State = State;
    type View = ();
    type Facts = Facts;
    type Input = Input;
    type Output = Output;

    fn start((): &()) -> State {
        State::default()
    }

    /// A portal whose destination is gone needs no care here: its next step closes it.
    fn fit((): &(), saved: State, _: &mut Vec<String>) -> Result<State, StateError> {
        let agrees = saved.opening().is_none() == (saved.phase() == Phase::Closed);
        StateError::unless(agrees, "a closed portal has no data, and any other needs them")?;
        let level = saved.opening().map_or(0.0, |opening| opening.level);
        StateError::unless((0.0..=1.0).contains(&level), "the level must be from 0 to 1")?;
        Ok(saved)
    }
}

impl PerBody for Portal {
    const OTHERS: &str = "echo_portal";
}

/// `walk`: the portal stays open while it is held, and the player steps through it.
pub struct Walk;

impl Actor<Portal> for Walk {
    fn step(&mut self, mut step: Step<'_, Portal>) {
        let facts = step.facts;
        let wanted = facts.held && (step.state.wanted || step.inputs.contains(&Input::Open));
        step.state.edit().wanted = wanted;

        match step.state.opening().copied() {
            Some(opening) if !facts.held || !still_leads(opening.passage, facts) => {
                signal(&mut step, Signal::Close);
            }
            Some(opening) if wanted && !opening.crossed => open(&mut step, opening),
            Some(opening) if walks_through(opening, facts) => signal(&mut step, Signal::Cross),
            None if wanted => {
                if let Some(passage) = behind(facts.head).and_then(|way| probe(&mut step, way)) {
                    open(&mut step, Opening::new(passage, 0.0, facts.head));
                }
            }
            _ => {}
        }
        elapse(&mut step);
    }

    fn restore(&mut self, _: &State) {}

    fn rests(state: &State, (): &(), _: &Facts) -> bool {
        state.phase() == Phase::Closed && !state.wanted
    }
}

/// `blink`: a press moves the player at once. With no slice chosen, it follows the gaze.
pub struct Blink;

impl Actor<Portal> for Blink {
    fn step(&mut self, mut step: Step<'_, Portal>) {
        // A save made under `walk` may have left a portal open.
        step.state.edit().wanted = false;
        signal(&mut step, Signal::Close);
        elapse(&mut step);

        let facts = step.facts;
        if facts.held && step.inputs.contains(&Input::Open) {
            let direction = behind(facts.head).unwrap_or(Direction::nearest(facts.gaze.unit()));
            if let Some(passage) = probe(&mut step, direction) {
                step.state.edit().blinked = Some(step.tick.now);
                step.outputs.push(Output::Crossed(passage));
            }
        }
    }

    fn restore(&mut self, _: &State) {}

    fn rests(state: &State, view: &(), facts: &Facts) -> bool {
        Walk::rests(state, view, facts)
    }
}

/// The direction that a head chooses: the opposite of its slice.
fn behind(head: Vec2) -> Option<Direction> {
    Direction::of_slice(head).map(Direction::opposite)
}

/// False once a gate has shut, or the player has been moved by other means.
fn still_leads(passage: Passage, facts: &Facts) -> bool {
    facts.location == passage.from
        && facts.exits[passage.direction as usize] == Exit::To(passage.to)
}

fn walks_through(opening: Opening, facts: &Facts) -> bool {
    let through = opening.passage.direction.unit();
    let walked = !facts.jumped && opening.head.distance(facts.head) <= LONGEST_STRIDE;
    walked && opening.head.dot(through) < 0.0 && facts.head.dot(through) >= 0.0
}

/// The passage in a direction. If there is none, the press is spent on a refusal.
fn probe(step: &mut Step<'_, Portal>, direction: Direction) -> Option<Passage> {
    let location = step.facts.location;
    let obstacle = match step.facts.exits[direction as usize] {
        Exit::To(to) => return Some(Passage { from: location, direction, to }),
        Exit::Blocked(point) => Some(point),
        Exit::Void => None,
    };
    step.state.edit().wanted = false;
    step.outputs.push(Output::Refused { location, direction, obstacle });
    None
}

fn open(step: &mut Step<'_, Portal>, opening: Opening) {
    step.state.edit().wanted = false;
    signal(step, Signal::Open(opening));
}

fn elapse(step: &mut Step<'_, Portal>) {
    if let Some(opening) = &mut step.state.edit().machine.data {
        opening.head = step.facts.head;
    }
    signal(step, Signal::Elapse(step.tick.dt));
}

/// Feeds the machine, and tells what came of it.
fn signal(step: &mut Step<'_, Portal>, signal: Signal) {
    let entered = step.state.edit().machine.feed(&PortalMachine, signal, step.tick.now);
    let Some(&Opening { passage, crossed, .. }) = step.state.opening() else { return };
    match entered {
        Some(Phase::Opening) => step.outputs.push(Output::Opening(passage)),
        Some(Phase::Closing) => {
            step.outputs.extend(crossed.then_some(Output::Crossed(passage)));
            step.outputs.push(Output::Closing(passage));
        }
        _ => {}
    }
}

use sixfold_actor::{Actor, StateError, Step, Subsystem};
use sixfold_core::{
    Floor, GameTime, Hex, Intent, Intents, Sample, Side, Solids, Span, Vec2, Vec3Swizzles,
};

use crate::buttons::latch;
use crate::rig::{MARGIN, Steering};
use crate::tiller::Tiller;
use crate::{Devices, Facts, Gesture, Hand, Input, Output, Setup, State, Wheel};

/// How long `interact` is held on nothing before the wheel opens.
const WHEEL_DELAY: Span = Span::from_millis(400);

/// The subsystem that reads the player's body and buttons.
pub enum Senses {}

impl Subsystem for Senses {
    const NAME: &str = "input";
    type Setup = Setup;
    type State = State;
    type View = ();
    type Facts = Facts;
    type Input = Input;
    type Output = Output;

    fn start(_: &Setup) -> State {
        State::default()
    }

    fn fit(_: &Setup, saved: State, _: &mut Vec<String>) -> Result<State, StateError> {
        let cause = "the head's rotation must have unit length";
        StateError::unless(saved.real_head.is_valid(), cause).map(|()| saved)
    }
}

/// The actor of [`Senses`].
pub struct Reader {
    setup: Setup,
    devices: Devices,
}

impl Actor<Senses> for Reader {
    fn step(&mut self, step: Step<'_, Senses>) {
        let (state, sample, now) = (step.state.edit(), &step.facts.sample, step.tick.now);

        let head = sample.head.filter(|head| head.is_valid());
        let found = head.is_some() && !state.tracked;
        (state.tracked, state.real_head) = (head.is_some(), head.unwrap_or(state.real_head));
        if self.fit_rig(state, sample, step.inputs) || sample.recentred || found {
            step.outputs.push(Output::Jumped);
        }

        for side in Side::BOTH {
            let before = state.hands[side].gesture();
            self.read_hand(state, side, sample, now);
            let begun = state.hands[side].gesture().filter(|gesture| before != Some(*gesture));
            step.outputs.extend(begun.map(|gesture| Output::Gestured(side, gesture)));
        }
        self.move_rig(state, step.facts, step.tick.dt);

        let mut down =
            if sample.focused { sample.keys | self.intents(state) } else { Intents::NONE };
        state.stale = if state.focused { state.stale & down } else { down };
        state.focused = sample.focused;
        down = down - state.stale;
        self.work_wheel(state, down.has(Intent::Interact), step.facts.occupied, now);
        down = down | state.wheel.and_then(|wheel| wheel.chosen).into_iter().collect();
        down = down | self.steering(state, down);

        step.outputs.extend((state.held - down).iter().map(Output::Released));
        step.outputs.extend((down - state.held).iter().map(Output::Pressed));
        state.held = down;
    }

    fn restore(&mut self, _: &State) {}
}

impl Reader {
    /// With these settings, listening to these devices.
    pub fn new(setup: &Setup, devices: Devices) -> Self {
        Self { setup: *setup, devices }
    }

    fn read_hand(&self, state: &mut State, side: Side, sample: &Sample, now: GameTime) {
        if !sample.focused || (self.setup.one_handed && side != self.setup.main_hand) {
            state.hands[side] = Hand::default();
            return;
        }
        state.hands[side].read(&sample.hands[side], self.devices, state.real_head, now);
    }

    fn hands<'a>(&self, state: &'a State) -> (&'a Hand, &'a Hand) {
        (&state.hands[self.setup.main_hand], &state.hands[self.setup.main_hand.other()])
    }

    fn intents(&self, state: &State) -> Intents {
        let (main, other) = self.hands(state);
        let mut intents = main.main_intents() | other.other_intents();
        let flicks = |hand: &Hand| hand.gesture() == Some(Gesture::Flick);
        if flicks(main) && (flicks(other) || self.setup.one_handed) {
            intents.set(Intent::Jump, true);
        }
        intents
    }

    /// Measures and recentres the player, and returns whether that has moved them across the floor.
    /// Neither is done until the headset is worn and tracked: it may be lying on a desk.
    fn fit_rig(&self, state: &mut State, sample: &Sample, inputs: &[Input]) -> bool {
        let (rig, head, seated) = (&mut state.rig, state.real_head, self.setup.seated);
        let worn = state.tracked && sample.focused;
        // The system's recentring leaves a standing player in the real room, whose walls they know.
        rig.recentring |= inputs.contains(&Input::Recentre)
            || (sample.recentred && (seated || rig.has_own_centre()));
        let unmeasured = rig.eye_height.is_none() || inputs.contains(&Input::Calibrate);
        let off_platform = Hex::overhang((rig.pose() * head).position.xz()) > 0.0;
        let recentres = worn && (rig.recentring || (seated && unmeasured && off_platform));
        if recentres {
            rig.recentre(head, seated);
        }
        let measured = match unmeasured || recentres {
            true => worn.then_some(head.position.y),
            false => rig.eye_height,
        };
        // A height from the settings also waits until the headset is first worn. Until then the
        // player counts as unmeasured, so a chair that is off the platform is still recentred.
        rig.eye_height = match seated {
            true => measured.map(|measured| self.setup.eye_height.unwrap_or(measured)),
            false => self.setup.eye_height,
        };
        recentres
    }

    fn move_rig(&self, state: &mut State, facts: &Facts, dt: Span) {
        if !self.setup.seated {
            return state.rig.stand();
        }
        let (main, other) = self.hands(state);
        // With one stick, pulling back must glide back from a portal, so only the very end of its
        // travel crouches.
        let (glide, crouch) = match (self.setup.one_handed, main.stick.y) {
            (true, y) if y < -0.95 => (Vec2::ZERO, 1.0),
            (true, y) => (Vec2::Y * y, 0.0),
            (false, y) => (other.stick, -y),
        };
        let steering = Steering { glide, turn: main.stick.x, crouch };
        // A glide keeps to the platform, and so clear of all rock.
        let no_rock = Floor::default();
        let solids = Solids::new(&no_rock, &facts.walls);
        let clear =
            |from, to| solids.press(from + facts.room, to + facts.room, MARGIN) - facts.room;
        state.rig.steer(&steering, state.real_head, dt, clear);
    }

    /// What steers or marks a rewind, while one is held.
    fn steering(&self, state: &mut State, down: Intents) -> Intents {
        if !down.has(Intent::Rewind) {
            state.tiller = None;
            return Intents::NONE;
        }
        let (main, other) = self.hands(state);
        // A seated player's sticks are taken.
        let stick = if self.setup.seated { 0.0 } else { main.stick.x + other.stick.x };
        let pushed = [(Intent::Slower, stick), (Intent::Faster, -stick)].into_iter();
        let pushed = pushed.filter(|&(intent, push)| latch(state.held.has(intent), push));
        let mut intents = Intents::from_iter(pushed.map(|(intent, _)| intent));

        let wheel = state.wheel.filter(|wheel| wheel.chosen == Some(Intent::Rewind));
        let by_other =
            other.other_intents().has(Intent::Rewind).then(|| self.setup.main_hand.other());
        let (body, side) = (state.body(), wheel.map(|_| self.setup.main_hand).or(by_other));
        if let Some(hand) = side.and_then(|side| body.hands[side]) {
            let hand = hand.position - body.head.position;
            let tiller = state.tiller.get_or_insert(Tiller::new(hand));
            let marks = wheel.is_some_and(|wheel| tiller.is_thrust(hand, wheel.pose.forward()));
            let presses = tiller.steer(hand, state.held).into_iter();
            intents = intents | presses.chain(marks.then_some(Intent::Cast)).collect();
        }
        intents
    }

    fn work_wheel(&self, state: &mut State, gripping: bool, occupied: bool, now: GameTime) {
        if gripping && !state.held.has(Intent::Interact) {
            state.idle_grip = Some(now);
        }
        let still_idle = gripping && (!occupied || state.wheel.is_some());
        state.idle_grip = state.idle_grip.filter(|_| still_idle);

        let body = state.body();
        let due = state.idle_grip.is_some_and(|since| now - since >= WHEEL_DELAY);
        state.wheel = body.hands[self.setup.main_hand].filter(|_| due).map(|hand| {
            let mut wheel = state.wheel.unwrap_or_else(|| Wheel::open(hand.position, body.head));
            wheel.follow(hand.position);
            wheel
        });
    }
}

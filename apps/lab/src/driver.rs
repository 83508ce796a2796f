//! Runs the bench and its panels in real time. It needs no window and no GPU.
//!
//! A pass is one run of the panels' code: it takes events, acts on them, and lays the window out.
//! Each frame draws one. So that the rate of drawing can't change what the pointer does, there are
//! more passes, which aren't drawn: one before each tick of a drag, and one for each press or release.

use std::mem::take;

use egui::{Context, Event, FullOutput, RawInput};
use sixfold_core::Span;

use crate::events::Events;
use crate::subject::TICK;
use crate::window::App;
use crate::{Bench, panels};

/// A longer frame counts as this long, so that a slow subsystem can't fall ever further behind.
const LONGEST_FRAME: Span = Span::from_millis(200);

pub(crate) struct Driver {
    pub(crate) bench: Bench,
    pub(crate) context: Context,
    /// The real time that has been played, pauses included.
    now: Span,
    last_tick: Span,
    last_drawn: Span,
    events: Events,
    /// For the next pass.
    input: RawInput,
    /// Of the passes since the last that was drawn.
    output: FullOutput,
}

impl Driver {
    pub(crate) fn new(bench: Bench) -> Self {
        let (now, last_tick, last_drawn, events, input, output) = Default::default();
        Self {
            bench,
            context: panels::context(),
            now,
            last_tick,
            last_drawn,
            events,
            input,
            output,
        }
    }

    /// Lets the panels act on what the pointer has done by a time.
    fn follow_pointer(&mut self, time: Span) {
        for event in self.events.take_until(time) {
            // Egui knows only where the pointer is at the end of a pass. Among movements, a press
            // would miss what it was aimed at, and a release would cut its drag short.
            let is_button = matches!(event, Event::PointerButton { .. });
            if is_button && !self.input.events.is_empty() {
                self.pass(time, None);
            }
            self.input.events.push(event);
            if is_button {
                self.pass(time, None);
            }
        }
        if self.context.input(|input| input.pointer.any_down()) {
            self.pass(time, None);
        }
    }

    fn pass(&mut self, time: Span, frame: Option<Span>) {
        let input = RawInput { time: Some(time.secs_f64()), ..self.input.take() };
        self.output
            .append(self.context.run_ui(input, |ui| panels::show(ui, &mut self.bench, frame)));
    }
}

impl App for Driver {
    fn title(&self) -> String {
        format!("Sixfold lab: {}", self.bench.subject.name)
    }

    fn context(&self) -> &Context {
        &self.context
    }

    /// In whole ticks.
    fn play(&mut self, dt: Span, mut input: RawInput) {
        let dt = dt.min(LONGEST_FRAME);
        self.events.add(take(&mut input.events), self.now, dt);
        self.input.append(input);
        self.now += dt;
        while self.last_tick + TICK <= self.now {
            self.last_tick += TICK;
            self.follow_pointer(self.last_tick);
            if !self.bench.paused {
                self.bench.step();
            }
        }
    }

    fn draw(&mut self) -> FullOutput {
        self.pass(self.now, Some(self.now - self.last_drawn));
        self.last_drawn = self.now;
        take(&mut self.output)
    }
}

impl Drop for Driver {
    /// Egui asserts that no change to a texture is dropped, and a hidden window paints none.
    fn drop(&mut self) {
        self.output.textures_delta.clear();
    }
}

//! Runs the bench and its panels in real time. It needs no window and no GPU.

use egui::{Context, FullOutput, RawInput};
use sixfold_core::Span;

use crate::{Bench, panels};

pub(crate) struct Driver {
    pub(crate) bench: Bench,
    pub(crate) context: Context,
    input: RawInput,
}

impl Driver {
    pub(crate) fn new(bench: Bench) -> Self {
        Self { bench, context: panels::context(), input: RawInput::default() }
    }

    /// Lets a frame's time pass. `input` is what the user did in that time.
    pub(crate) fn play(&mut self, dt: Span, input: RawInput) {
        self.bench.pass(dt);
        self.input.append(input);
    }

    /// Returns what to draw.
    pub(crate) fn draw(&mut self) -> FullOutput {
        self.context.run_ui(self.input.take(), |ui| panels::show(ui, &mut self.bench))
    }
}

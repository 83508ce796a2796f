//! The editor as something for a window to show.

use std::mem::take;
use std::path::Path;
use std::time::{Duration, Instant};

use egui::{Context, FullOutput, RawInput, ViewportId};
use sixfold_console::CommandError;
use sixfold_core::Span;
use sixfold_editor::{Editor, Shot};
use sixfold_render::{Gpu, Picture};

use crate::canvas::{Canvas, SETTLING_PASSES, SIZE, still};
use crate::panels;
use crate::window::App;

/// A screenshot waits so long for the solver.
const PATIENCE: Duration = Duration::from_secs(20);

pub(crate) struct Studio {
    pub(crate) editor: Editor,
    context: Context,
    /// Of the frames since the last that was painted.
    output: FullOutput,
    rest: Duration,
}

impl Studio {
    pub(crate) fn new(editor: Editor) -> Self {
        Self {
            editor,
            context: panels::context(),
            output: FullOutput::default(),
            rest: Duration::ZERO,
        }
    }

    /// Writes what the window would show once all has been worked out.
    pub(super) fn photograph(mut self, path: &Path) -> Result<(), CommandError> {
        let (began, mut settled) = (Instant::now(), 0);
        while settled < SETTLING_PASSES {
            std::thread::sleep(Duration::from_millis(40));
            self.play(Span::ZERO, still(began.elapsed().as_secs_f64()));
            let waits =
                self.editor.is_busy() || self.editor.is_solving() && began.elapsed() < PATIENCE;
            settled = if waits { 0 } else { settled + 1 };
        }
        let gpu = Gpu::new().map_err(CommandError::failed)?;
        let target = gpu.canvas(SIZE, 1);
        self.paint(&mut Canvas::new(&gpu, target.format(), &self.context), &target)?;
        Picture::read(&gpu, &target).and_then(|it| it.save(path)).map_err(CommandError::failed)
    }

    pub(crate) fn paint(
        &mut self,
        canvas: &mut Canvas,
        target: &wgpu::Texture,
    ) -> Result<(), CommandError> {
        self.shot().map_or(Ok(()), |shot| canvas.shoot(&shot))?;
        canvas.paint(self.draw(), target);
        Ok(())
    }

    /// What the last frame has, which is yet to be painted.
    #[cfg(test)]
    pub(crate) fn output(&mut self) -> &mut FullOutput {
        &mut self.output
    }
}

impl App for Studio {
    fn title(&self) -> String {
        format!("Sixfold editor: {}", self.editor.title())
    }

    fn context(&self) -> &Context {
        &self.context
    }

    fn play(&mut self, _: Span, input: RawInput) {
        let output = self.context.run_ui(input, |ui| self.editor.show(ui));
        self.rest = output
            .viewport_output
            .get(&ViewportId::ROOT)
            .map_or(Duration::ZERO, |it| it.repaint_delay);
        self.output.append(output);
    }

    fn draw(&mut self) -> FullOutput {
        take(&mut self.output)
    }

    fn shot(&mut self) -> Option<Shot> {
        self.editor.take_shot()
    }

    fn rest(&self) -> Duration {
        self.rest
    }

    fn closes(&mut self, is_asked: bool) -> bool {
        if is_asked {
            self.editor.close();
        }
        self.editor.is_closed()
    }
}

impl Drop for Studio {
    /// Egui asserts that no change to a texture is dropped, and a hidden window paints none.
    fn drop(&mut self) {
        self.output.textures_delta.clear();
    }
}

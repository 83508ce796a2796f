//! Dragging in the editor, in the stress level. A frame is all of its work on the processor.

use std::time::Duration;

use egui::{Context, Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect};
use sixfold_bench::{Outcome, Target, Times, figure, limit, ratio, timed};
use sixfold_core::Vec3Swizzles;
use sixfold_editor::{Draft, Editor};
use sixfold_game::{Config, Level, Registry};

struct Window(Editor, Context);

impl Window {
    /// Returns its milliseconds.
    fn frame(&mut self, event: Option<Event>) -> f64 {
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, egui::vec2(1280.0, 800.0)));
        let input = RawInput { screen_rect, events: Vec::from_iter(event), ..RawInput::default() };
        let (took, _) = timed(|| {
            let mut output = self.1.run_ui(input, |ui| self.0.show(ui));
            output.textures_delta.clear();
            self.1.tessellate(output.shapes, 1.0)
        });
        took / 1000.0
    }

    fn settle(&mut self) {
        self.frame(None);
        while self.0.is_busy() || self.0.is_solving() {
            std::thread::sleep(Duration::from_millis(20));
            self.frame(None);
        }
    }

    fn button(&mut self, pos: Pos2, pressed: bool) -> f64 {
        let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
        self.frame(Some(Event::PointerButton { pos, button, pressed, modifiers }))
    }

    fn key(&mut self, modifiers: Modifiers, key: Key) {
        self.frame(Some(Event::Key {
            key,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers,
        }));
    }

    fn sweep(&mut self, from: Pos2) -> Times {
        let place = |step: u8| from + egui::vec2(2.5, 1.0) * f32::from(step);
        Times((0..100).map(|step| self.frame(Some(Event::PointerMoved(place(step))))).collect())
    }
}

pub(crate) fn measure() -> Outcome {
    let (folder, text) = (tempfile::tempdir()?, Level::stress(1, 1.0));
    let (path, level) = (folder.path().join("stress.json"), Level::parse("stress", &text)?);
    std::fs::write(&path, text)?;
    let (zone, draft) = (&level.zones()[0], Draft::open(&path)?);
    let window = &mut Window(
        Editor::new(draft, Registry::standard(), Config::default()),
        Context::default(),
    );
    let wall = zone.walls[0].from.midpoint(zone.walls[0].to);
    let things = [
        ("a guard", zone.guards[0].position),
        ("a wall", wall),
        ("an object", zone.objects[0].position.xz()),
    ];
    for (scale, zooms) in [("all of it in view", 0), ("close up", 11)] {
        for (thing, at) in things {
            window.key(Modifiers::NONE, Key::Escape);
            window.key(Modifiers::NONE, Key::F);
            window.settle();
            window.frame(Some(Event::PointerMoved(window.0.place_of(at))));
            (0..zooms).for_each(|_| window.key(Modifiers::NONE, Key::Plus));
            let (from, title) = (window.0.place_of(at), window.0.title());
            let idle = window.sweep(from);
            window.button(from, true);
            let drag = window.sweep(from);
            let drop = window.button(from + egui::vec2(9.0, 9.0), false);
            if window.0.title() == title {
                return Err(format!("{thing} was not moved").into());
            }
            window.key(Modifiers::COMMAND, Key::Z);
            let medians = [drag.median(), idle.median()];
            ratio(
                format_args!("dragging {thing}, {scale}; beside pointing"),
                medians,
                "ms",
                Target::AtMost(2.0),
            );
            limit("the same, at the 99th percentile", drag.quantile(0.99), "ms", 16.7);
            figure("letting go of it", format_args!("{drop:.0} ms"));
        }
    }

    window.key(Modifiers::COMMAND, Key::A);
    window.key(Modifiers::NONE, Key::F);
    window.settle();
    let from = window.0.place_of(wall);
    window.button(from, true);
    limit(
        "dragging the whole zone, at the 99th percentile",
        window.sweep(from).quantile(0.99),
        "ms",
        16.7,
    );
    figure(
        "letting go of it",
        format_args!("{:.0} ms", window.button(from + egui::vec2(30.0, 0.0), false)),
    );
    Ok(())
}

//! A designer who reads what the editor draws, and works it with egui's events.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use egui::{Event, Key, Modifiers, OutputCommand, PointerButton, Pos2, Rect, Shape};
use serde_json::Value;
use sixfold_core::{Span, Vec2};
use sixfold_document::JsonText;
use sixfold_editor::{Draft, Editor};
use sixfold_game::{Config, Registry};
use sixfold_render::{Gpu, Picture};

use crate::canvas::{Canvas, SIZE, still};
use crate::editing::studio::Studio;
use crate::window::App;

pub(super) struct Designer {
    pub(super) studio: Studio,
    pub(super) path: PathBuf,
    frames: u32,
    pointer: Pos2,
    pub(super) modifiers: Modifiers,
    clipboard: String,
    /// Each text that the last frame drew, with its place.
    texts: Vec<(String, Rect)>,
    /// Only while the manual's pictures are renewed.
    camera: Option<(Gpu, Canvas)>,
}

impl Designer {
    pub(super) fn open(path: &Path) -> Self {
        let mut editor =
            Editor::new(Draft::open(path).unwrap(), Registry::standard(), Config::default());
        // No stray key may start a game that happens to be installed.
        editor.play_with(Vec::new());
        let studio = Studio::new(editor);
        let camera = std::env::var_os("SIXFOLD_RENEW_PICTURES").map(|_| {
            let gpu = Gpu::new().unwrap();
            (gpu.clone(), Canvas::new(&gpu, gpu.canvas([1, 1], 1).format(), studio.context()))
        });
        let (pointer, modifiers, clipboard, texts) = Default::default();
        let mut designer = Self {
            studio,
            path: path.to_owned(),
            frames: 0,
            pointer,
            modifiers,
            clipboard,
            texts,
            camera,
        };
        designer.wait(4);
        designer
    }

    /// One frame of a twentieth of a second, with these events.
    pub(super) fn frame(&mut self, events: impl IntoIterator<Item = Event>) {
        self.frames += 1;
        let mut input = still(f64::from(self.frames) / 20.0);
        input.events.extend([Event::ModifiersChanged(self.modifiers)].into_iter().chain(events));
        self.studio.play(Span::ZERO, input);
        let output = self.studio.output();
        for command in output.platform_output.commands.drain(..) {
            if let OutputCommand::CopyText(text) = command {
                self.clipboard = text;
            }
        }
        self.texts.clear();
        for clipped in &output.shapes {
            let area = clipped.shape.visual_bounding_rect();
            if let (Shape::Text(text), true) =
                (&clipped.shape, clipped.clip_rect.contains(area.center()))
            {
                self.texts.push((text.galley.text().to_owned(), area));
            }
        }
    }

    pub(super) fn wait(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.frame([]));
    }

    /// Until all has been worked out, and the solver has had its say.
    pub(super) fn settle(&mut self) {
        let began = Instant::now();
        self.wait(1);
        while self.studio.editor.is_busy() || self.studio.editor.is_solving() {
            assert!(began.elapsed() < Duration::from_secs(300), "it hangs");
            std::thread::sleep(Duration::from_millis(10));
            self.wait(1);
        }
        self.wait(2);
    }

    pub(super) fn point_at(&mut self, place: Pos2) {
        self.pointer = place;
        self.frame([Event::PointerMoved(place)]);
    }

    pub(super) fn button(&mut self, pressed: bool) {
        let (pos, modifiers) = (self.pointer, self.modifiers);
        self.frame([Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers,
        }]);
    }

    /// Presses at the first place, and lets go at the last. With one place it is a click.
    pub(super) fn stroke(&mut self, places: &[Pos2]) {
        self.point_at(places[0]);
        self.button(true);
        places[1..].iter().for_each(|place| self.point_at(*place));
        self.button(false);
        self.wait(3);
    }

    /// The same, through points of the map.
    pub(super) fn draw(&mut self, points: &[impl Into<Vec2> + Copy]) {
        self.stroke(&Vec::from_iter(points.iter().map(|it| self.studio.editor.place_of(*it))));
    }

    pub(super) fn click(&mut self, text: &str) {
        self.stroke(&[self.text(text).center()]);
    }

    /// Replaces what the field beside a key has, and presses Enter.
    pub(super) fn fill_in(&mut self, key: &str, typed: &str) {
        let label =
            self.texts.iter().find(|(text, at)| text == key && at.left() > 900.0).expect(key).1;
        self.stroke(&[label.left_center() + egui::vec2(112.0, 0.0)]);
        self.press(Modifiers::COMMAND, Key::A);
        self.frame([Event::Text(typed.to_owned())]);
        self.press(Modifiers::NONE, Key::Enter);
    }

    pub(super) fn press(&mut self, modifiers: Modifiers, key: Key) {
        let event =
            |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        match (modifiers.command, key) {
            (true, Key::C) => self.frame([Event::Copy]),
            (true, Key::X) => self.frame([Event::Cut]),
            (true, Key::V) => self.frame([Event::Paste(self.clipboard.clone())]),
            _ => self.frame([true, false].map(event)),
        }
        self.wait(3);
    }

    /// The first text that is drawn with just these words. The map's own come last.
    pub(super) fn text(&self, words: &str) -> Rect {
        let found = self.texts.iter().find(|(text, _)| text == words);
        found.unwrap_or_else(|| panic!("{words:?} is not among {:?}", self.words())).1
    }

    pub(super) fn words(&self) -> Vec<&str> {
        self.texts.iter().map(|(text, _)| text.as_str()).collect()
    }

    #[track_caller]
    pub(super) fn expect(&self, part: &str) {
        assert!(
            self.words().iter().any(|it| it.contains(part)),
            "{part:?} is not among {:?}",
            self.words()
        );
    }

    /// Saves, and reads the file.
    pub(super) fn saved(&mut self) -> Value {
        self.press(Modifiers::COMMAND, Key::S);
        JsonText::new("level", &std::fs::read(&self.path).unwrap()).unwrap().value()
    }

    /// Writes one of the manual's pictures, if those are being renewed.
    pub(super) fn photograph(&mut self, name: &str) {
        let Some((gpu, canvas)) = &mut self.camera else { return };
        let target = gpu.canvas(SIZE, 1);
        self.studio.paint(canvas, &target).unwrap();
        let path =
            Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../docs/pictures/{name}.png"));
        Picture::read(gpu, &target).unwrap().save(&path).unwrap();
    }
}

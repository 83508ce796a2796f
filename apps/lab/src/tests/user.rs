//! A user who reads what is drawn, and works the window with egui's events.

use std::any::Any;
use std::sync::Arc;

use clap::Parser;
use egui::{Event, Id, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, Shape};
use sixfold_actor::Subsystem;
use sixfold_core::{Span, Vec2};
use sixfold_game::{Alone, Registry};

use crate::bench::Kind;
use crate::canvas::SIZE;
use crate::driver::Driver;
use crate::map::{Projection, colour};
use crate::window::App;
use crate::{Bench, Cli, Subject};

/// The frames a second that the window is tried at. A frame has from nine ticks down to none.
pub(super) const RATES: [u32; 4] = [10, 20, 60, 240];
/// The pause between the user's actions, in seconds. It is whole frames at every rate.
pub(super) const MOMENT: f32 = 0.1;

pub(super) struct User {
    driver: Driver,
    rate: u32,
    frames: u64,
    pointer: Pos2,
    /// What the next frame gets.
    events: Vec<Event>,
    /// What the last frame drew.
    shapes: Vec<Shape>,
}

impl User {
    /// Opens a subsystem's window on the lab's own level.
    pub(super) fn open(name: &'static str, rate: u32) -> Self {
        Self::start(name, rate, &Cli::parse_from(["lab", name]))
    }

    /// Opens it on the text of another level.
    pub(super) fn open_level(name: &'static str, rate: u32, level: &str) -> Self {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, level).unwrap();
        let path = file.path().to_str().unwrap();
        Self::start(name, rate, &Cli::parse_from(["lab", name, "--level", path]))
    }

    fn start(name: &'static str, rate: u32, cli: &Cli) -> Self {
        let subject = Subject::start(name, cli, &Arc::new(Registry::standard())).unwrap();
        let driver = Driver::new(Bench::new(subject, cli, false).unwrap());
        let (events, shapes) = Default::default();
        let mut user = Self { driver, rate, frames: 0, pointer: Pos2::ZERO, events, shapes };
        // Egui lays a panel out from its size in the pass before.
        (0..3).for_each(|_| user.show(Span::ZERO));
        user.wait(MOMENT);
        user
    }

    fn clock(&self) -> Span {
        Span::from_nanos(self.frames * 1_000_000_000 / u64::from(self.rate))
    }

    fn show(&mut self, dt: Span) {
        let screen = Rect::from_min_size(Pos2::ZERO, SIZE.map(|side| side as f32).into());
        let (time, events) = (Some(self.clock().secs_f64()), std::mem::take(&mut self.events));
        let input = RawInput { screen_rect: Some(screen), time, events, ..RawInput::default() };
        self.driver.play(dt, input);
        let mut output = self.driver.draw();
        output.textures_delta.clear();
        self.shapes = output.shapes.into_iter().map(|clipped| clipped.shape).collect();
        let trouble = self.bench().log.iter().find(|line| line.kind == Kind::Trouble);
        assert_eq!(trouble.map(|line| &line.text), None, "in {}", self.bench().subject.name);
    }

    /// Lets one frame be drawn.
    pub(super) fn frame(&mut self) {
        let before = self.clock();
        self.frames += 1;
        self.show(self.clock() - before);
    }

    fn frames_in(&self, seconds: f32) -> u32 {
        (seconds * self.rate as f32).round() as u32
    }

    pub(super) fn wait(&mut self, seconds: f32) {
        (0..self.frames_in(seconds)).for_each(|_| self.frame());
    }

    /// Moves the pointer, and lets no time pass.
    pub(super) fn point_at(&mut self, place: Pos2) {
        self.pointer = place;
        self.events.push(Event::PointerMoved(place));
    }

    /// Moves the pointer at an even speed. The window hears of it once a frame.
    pub(super) fn glide(&mut self, to: Pos2, seconds: f32) {
        let (from, frames) = (self.pointer, self.frames_in(seconds));
        for frame in 1..=frames {
            self.point_at(from.lerp(to, frame as f32 / frames as f32));
            self.frame();
        }
    }

    /// Presses or releases the button, and lets no time pass.
    pub(super) fn button(&mut self, pressed: bool) {
        let (pos, button, modifiers) = (self.pointer, PointerButton::Primary, Modifiers::NONE);
        self.events.push(Event::PointerButton { pos, button, pressed, modifiers });
    }

    /// Goes to a place, and presses. What is done next falls in the same frame as the press.
    pub(super) fn grab(&mut self, place: Pos2) {
        self.point_at(place);
        self.wait(MOMENT);
        self.button(true);
    }

    pub(super) fn release(&mut self) {
        self.button(false);
        self.wait(MOMENT);
    }

    pub(super) fn click(&mut self, place: Pos2) {
        self.grab(place);
        self.release();
    }

    pub(super) fn click_text(&mut self, text: &str) {
        self.click(self.text(text));
    }

    pub(super) fn click_map(&mut self, point: impl Into<Vec2>) {
        self.click(self.place(point));
    }

    pub(super) fn drag(&mut self, from: Pos2, to: Pos2, seconds: f32) {
        self.grab(from);
        self.glide(to, seconds);
        self.release();
    }

    pub(super) fn drag_map(&mut self, from: impl Into<Vec2>, to: impl Into<Vec2>, seconds: f32) {
        self.drag(self.place(from), self.place(to), seconds);
    }

    /// Drags the last slider with that label from its middle to a fraction of its length.
    pub(super) fn slide(&mut self, label: &str, fraction: f32) {
        let label = *self.texts(label).last().unwrap();
        let length = egui::style::Spacing::default().slider_width;
        let is_rail = |rect: &Rect| {
            (rect.width() - length).abs() < 1.0
                && (rect.center().y - label.y).abs() < 4.0
                && rect.right() < label.x
        };
        let rail = self.rectangles().map(|it| it.rect).filter(is_rail).last().unwrap();
        self.drag(rail.center(), rail.lerp_inside(egui::vec2(fraction, 0.5)), 0.3);
    }

    pub(super) fn press_key(&mut self, key: Key) {
        let (physical_key, repeat, modifiers) = (None, false, Modifiers::NONE);
        let event = |pressed| Event::Key { key, physical_key, pressed, repeat, modifiers };
        self.events.extend([true, false].map(event));
        self.wait(MOMENT);
    }

    pub(super) fn type_text(&mut self, text: &str) {
        self.events.push(Event::Text(text.to_owned()));
        self.wait(MOMENT);
    }

    /// Where a point of the map is on the screen.
    pub(super) fn place(&self, point: impl Into<Vec2>) -> Pos2 {
        let projection = self.driver.context.data(|data| data.get_temp::<Projection>(Id::NULL));
        projection.unwrap().place(point.into())
    }

    /// The middle of each text that begins so, in the order of drawing.
    pub(super) fn texts(&self, start: &str) -> Vec<Pos2> {
        let middle = |shape: &Shape| match shape {
            Shape::Text(text) if text.galley.text().starts_with(start) => {
                Some(shape.visual_bounding_rect().center())
            }
            _ => None,
        };
        self.shapes.iter().filter_map(middle).collect()
    }

    /// The last such text, since the panels and a scene's help are drawn before its controls.
    pub(super) fn text(&self, start: &str) -> Pos2 {
        *self.texts(start).last().unwrap_or_else(|| panic!("{start:?} is not shown"))
    }

    /// The dark areas of the scene: its map, or the outlines of its sounds.
    pub(super) fn areas(&self) -> Vec<Rect> {
        self.rectangles().filter(|it| it.fill == colour::VOID).map(|it| it.rect).collect()
    }

    /// The handles, which are the only circles with both a fill and a rim.
    pub(super) fn handles(&self) -> Vec<Pos2> {
        let handle = |shape: &Shape| match shape {
            Shape::Circle(it) if it.fill.a() > 0 && !it.stroke.is_empty() => Some(it.center),
            _ => None,
        };
        let on_map = |place: &Pos2| self.areas().iter().any(|area| area.contains(*place));
        self.shapes.iter().filter_map(handle).filter(on_map).collect()
    }

    fn rectangles(&self) -> impl Iterator<Item = &egui::epaint::RectShape> {
        self.shapes
            .iter()
            .filter_map(|it| if let Shape::Rect(rect) = it { Some(rect) } else { None })
    }

    pub(super) fn bench(&self) -> &Bench {
        &self.driver.bench
    }

    pub(super) fn actor<S: Subsystem>(&self) -> &Alone<S> {
        (&*self.bench().subject.actor as &dyn Any).downcast_ref().unwrap()
    }

    /// How many messages of a variant the log has of one kind.
    pub(super) fn count(&self, kind: Kind, variant: &str) -> u32 {
        let is_variant = |text: &str| text.split('"').nth(1) == Some(variant);
        let lines = self.bench().log.iter();
        lines.filter(|line| line.kind == kind && is_variant(&line.text)).map(|it| it.count).sum()
    }
}

//! The parts of the window that are the same for every subsystem.

use egui::{CentralPanel, CollapsingHeader, Context, Key, Label, Panel};
use egui::{RichText, ScrollArea, TextEdit, Ui};
use sixfold_core::Span;
use sixfold_game::{Part, indent};

use crate::bench::{Bench, Kind};
use crate::map::colour;

/// More of a value than this would only make the window slow.
const LONGEST_TEXT: usize = 20_000;

/// A context to show the panels in.
pub(crate) fn context() -> Context {
    let context = Context::default();
    context.set_theme(egui::Theme::Dark);
    context
}

/// Makes one pass. `frame` is the length of the frame that draws it, if one does.
pub(crate) fn show(ui: &mut Ui, bench: &mut Bench, frame: Option<Span>) {
    Panel::top("controls").show(ui, |ui| ui.horizontal(|ui| controls(ui, bench)));
    Panel::right("parts").default_size(430.0).show(ui, |ui| parts(ui, bench, frame.is_some()));
    let bottom = Panel::bottom("messages").resizable(true).default_size(190.0);
    bottom.show(ui, |ui| messages(ui, bench));
    CentralPanel::default_margins().show(ui, |ui| {
        if let Err(fault) = bench.scene.show(ui, &mut *bench.subject.actor, bench.paused, frame) {
            bench.note(Kind::Trouble, &fault.to_string());
        }
    });
}

fn controls(ui: &mut Ui, bench: &mut Bench) {
    ui.heading(bench.subject.name);
    ui.weak(bench.subject.implementation());
    ui.separator();
    let typing = ui.memory(|memory| memory.focused().is_some());
    let pressed = |ui: &Ui, key| !typing && ui.input(|input| input.key_pressed(key));
    let toggle = if bench.paused { "Run (P)" } else { "Pause (P)" };
    if ui.button(toggle).clicked() || pressed(ui, Key::P) {
        bench.paused = !bench.paused;
    }
    if ui.button("Step (S)").clicked() || pressed(ui, Key::S) {
        bench.paused = true;
        bench.step();
    }
    ui.monospace(format!("{:.3} s", bench.subject.actor.time().elapsed().secs()));
    if let Some(frame) = bench.subject.recorded_frame() {
        ui.weak(format!("frame {frame} of the recording, which sets the facts and inputs"));
    }
}

fn parts(ui: &mut Ui, bench: &mut Bench, drawn: bool) {
    ScrollArea::both().auto_shrink(false).show(ui, |ui| {
        let parts = [
            ("Settings and setup", Part::Setup),
            ("Facts", Part::Facts),
            ("View", Part::View),
            ("State", Part::State),
        ];
        for ((title, part), text) in parts.into_iter().zip(&mut bench.texts) {
            CollapsingHeader::new(title).default_open(part == Part::State).show(ui, |ui| {
                // Making the text is slow. A pass that isn't drawn needs only its size, to scroll.
                if drawn {
                    *text = indent(bench.subject.actor.show(part).get());
                }
                if drawn && text.len() > LONGEST_TEXT {
                    text.replace_range(text.floor_char_boundary(LONGEST_TEXT).., "\n…");
                }
                ui.add(Label::new(RichText::new(&*text).monospace().size(11.0)).extend());
            });
        }
    });
}

fn messages(ui: &mut Ui, bench: &mut Bench) {
    let hint = "An order, as for --pipe. Enter sends it.";
    let field = TextEdit::singleline(&mut bench.order).hint_text(hint).code_editor();
    let field = ui.add(field.desired_width(f32::INFINITY));
    if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
        bench.obey(&bench.order.clone());
        field.request_focus();
    }
    ScrollArea::both().stick_to_bottom(true).auto_shrink(false).show(ui, |ui| {
        for line in &bench.log {
            let (mark, ink) = match line.kind {
                Kind::Input => ("in ", colour::COOL),
                Kind::Output => ("out", colour::GOOD),
                Kind::Trouble => ("!  ", colour::BAD),
            };
            let times =
                if line.count > 1 { format!(" ({} times)", line.count) } else { String::new() };
            let text = format!("{:7.3} {mark}{times} {}", line.time.elapsed().secs(), line.text);
            ui.add(Label::new(RichText::new(text).monospace().size(11.0).color(ink)).extend());
        }
    });
}

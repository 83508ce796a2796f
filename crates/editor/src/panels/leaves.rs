//! Widgets for the values that take one line. Each returns what it has been changed to.

use egui::{DragValue, Id, TextEdit, Ui};
use serde_json::Value;

use crate::values::exact;

pub(super) const TEXT_WIDTH: f32 = 120.0;

pub(super) fn text(ui: &mut Ui, id: Id, old: &str, width: f32) -> Option<String> {
    let mut text = old.to_owned();
    ui.add(TextEdit::singleline(&mut text).id(id).desired_width(width)).changed().then_some(text)
}

/// A value of no known form, as JSON. What is typed stays in the field while it isn't JSON yet.
pub(super) fn any_json(ui: &mut Ui, id: Id, old: &Value) -> Option<Value> {
    let typing =
        ui.data(|data| data.get_temp(id)).filter(|_| ui.memory(|it| it.had_focus_last_frame(id)));
    let shown: String = typing.unwrap_or_else(|| old.to_string());
    let typed = text(ui, id, &shown, TEXT_WIDTH);
    ui.data_mut(|data| data.insert_temp(id, typed.clone().unwrap_or(shown)));
    serde_json::from_str(&typed?).ok()
}

/// A level's numbers have the precision of an `f32`, so a smaller change is none.
pub(super) fn number(ui: &mut Ui, old: f64, is_whole: bool) -> Option<Value> {
    let mut new = old;
    let shown = |it: f64, _| if is_whole { it.to_string() } else { (it as f32).to_string() };
    let speed = if is_whole || old.abs() > 20.0 { 0.2 } else { 0.02 };
    ui.add(DragValue::new(&mut new).speed(speed).custom_formatter(shown));
    let new = if is_whole && new != old { new.round() } else { new };
    let is_changed = if is_whole { new != old } else { new as f32 != old as f32 };
    (is_changed && new.is_finite()).then(|| exact(new))
}

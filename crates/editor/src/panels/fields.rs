//! A widget for each form of the schema. No key is known here by its name.

use egui::collapsing_header::{CollapsingState, paint_default_icon};
use egui::{ComboBox, Id, Label, RichText, Ui};
use serde_json::{Value, json};
use sixfold_core::Name;

use super::ink;
use super::leaves::{TEXT_WIDTH, any_json, number, text};
use crate::edit::keys::{Change, Outcome};
use crate::namer::Namer;
use crate::referent::Referent;
use crate::schema::{Field, Form};
use crate::sketch::Sketch;
use crate::studies::Finding;
use crate::values::{items, within};

const LABEL_WIDTH: f32 = 92.0;
/// A menu of more names than this would be no help.
const MOST_NAMES: usize = 200;

/// Shows values, and notes what the designer does to them.
pub(super) struct Fields<'a> {
    pub(super) level: &'a Value,
    pub(super) sketch: &'a Sketch,
    pub(super) findings: &'a [Finding],
    /// What is being typed or dragged, which is shown in place of the level's own value.
    pub(super) held: Option<Change>,
    pub(super) changes: Vec<Change>,
}

/// One key of a table, or one item of a list.
#[derive(Clone, Copy)]
struct Row<'a> {
    pointer: &'a str,
    form: &'a Form,
    /// `None` for a key that isn't written.
    value: Option<&'a Value>,
    field: Option<&'a Field>,
    refers_to: &'static [Referent],
}

impl Fields<'_> {
    /// The keys that `shows` of a table, written or not.
    pub(super) fn table(
        &mut self,
        ui: &mut Ui,
        pointer: &str,
        form: &Form,
        shows: impl Fn(&Field) -> bool,
    ) {
        let table = self.level.pointer(pointer).unwrap_or(&Value::Null);
        for field in form.fields().iter().filter(|field| shows(field)) {
            let (pointer, value) = (&within(pointer, &field.key), table.get(&field.key));
            let row = Row {
                pointer,
                form: field.form(),
                value,
                field: Some(field),
                refers_to: field.refers_to,
            };
            self.row(ui, row, |fields, ui| fields.title(ui, row, &field.key));
        }
        // A key that the schema lacks is a fault, which the designer must be able to remove.
        for (key, value) in
            table.as_object().into_iter().flatten().filter(|it| form.field(it.0).is_none())
        {
            let row = Row {
                pointer: &within(pointer, key),
                form: &Form::Anything,
                value: Some(value),
                field: None,
                refers_to: &[],
            };
            self.row(ui, row, |fields, ui| fields.title(ui, row, key));
        }
    }

    fn set(&mut self, pointer: &str, to: Outcome) {
        self.changes.push(Change { pointer: pointer.to_owned(), to });
    }

    fn held_at(&self, pointer: &str) -> Option<&Outcome> {
        self.held.as_ref().filter(|held| held.pointer == pointer).map(|held| &held.to)
    }

    fn title(&self, ui: &mut Ui, row: Row<'_>, title: &str) {
        let is_within = |it: &str| {
            it.strip_prefix(row.pointer)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
        };
        let finding = self.findings.iter().find(|it| it.pointer.as_deref().is_some_and(is_within));
        let words = match (finding, row.value) {
            (Some(finding), _) => RichText::new(title).color(ink::of_finding(finding.is_warning)),
            (None, Some(_)) => RichText::new(title).strong(),
            (None, None) => RichText::new(title),
        };
        let label = ui.add(Label::new(words).selectable(false));
        ui.add_space((LABEL_WIDTH - label.rect.width()).max(0.0));
        let about =
            finding.map(|it| it.fault.cause()).or(row.field.map(|field| field.about.as_str()));
        about.filter(|it| !it.is_empty()).map(|about| label.on_hover_text(about));
    }

    fn row(&mut self, ui: &mut Ui, row: Row<'_>, title: impl FnOnce(&mut Self, &mut Ui)) {
        let default = row.field.map_or(&Value::Null, |field| &field.default);
        let value = match self.held_at(row.pointer) {
            Some(Outcome::Value(held)) => &held.clone(),
            _ => row.value.unwrap_or(default),
        };
        let form = row.form.choice(value).unwrap_or(row.form.resolved());
        let has_members =
            matches!(form, Form::Table(_) | Form::Map(_) | Form::List(_, None)) && form.fits(value);
        let (opens, id) =
            (has_members && row.value.is_some(), Id::unique((row.pointer, "members")));
        let is_small = value.as_object().map_or(items(value).len(), |it| it.len()) <= 2;
        let mut fold = CollapsingState::load_with_default_open(ui.ctx(), id, is_small);
        ui.push_id(row.pointer, |ui| {
            let line = ui.horizontal(|ui| {
                title(self, ui);
                if value.is_null() && !matches!(form, Form::Text) || has_members && !opens {
                    if ui.small_button("+").clicked() {
                        self.set(
                            row.pointer,
                            Outcome::Value(row.field.map_or_else(|| form.blank(), Field::blank)),
                        );
                    }
                } else {
                    self.choice(ui, row, value);
                    self.leaf(ui, Row { form, ..row }, value)
                        .inspect(|new| self.set(row.pointer, Outcome::Value(new.clone())));
                }
                if opens {
                    fold.show_toggle_button(ui, paint_default_icon);
                    ui.colored_label(
                        ink::DIM,
                        if fold.is_open() { String::new() } else { summary(value) },
                    );
                }
                let may_go =
                    row.value.is_some() && row.field.is_none_or(|field| !field.is_required);
                if may_go && ui.small_button("×").on_hover_text("Remove it").clicked() {
                    self.set(row.pointer, Outcome::Nothing);
                }
            });
            if opens {
                fold.show_body_indented(&line.response, ui, |ui| {
                    self.members(ui, Row { form, ..row }, value)
                });
            }
        });
    }

    /// Which of several forms a value has.
    fn choice(&mut self, ui: &mut Ui, row: Row<'_>, value: &Value) {
        let (Form::Either(options), chosen) = (row.form.resolved(), row.form.choice(value)) else {
            return;
        };
        ComboBox::from_id_salt("form")
            .width(60.0)
            .selected_text(chosen.map_or("?", Form::title))
            .show_ui(ui, |ui| {
                for option in options.iter().map(Form::resolved) {
                    let is_chosen = chosen.is_some_and(|chosen| std::ptr::eq(chosen, option));
                    if ui.selectable_label(is_chosen, option.title()).clicked() && !is_chosen {
                        self.set(row.pointer, Outcome::Value(option.converted(value)));
                    }
                }
            });
    }

    /// A value that takes one line. Returns what it has been changed to.
    fn leaf(&mut self, ui: &mut Ui, row: Row<'_>, value: &Value) -> Option<Value> {
        match (row.form, value) {
            (Form::Flag, &Value::Bool(mut flag)) => {
                ui.checkbox(&mut flag, "").changed().then(|| json!(flag))
            }
            (&Form::Number { is_whole }, Value::Number(old)) => number(ui, old.as_f64()?, is_whole),
            (Form::Text, Value::String(_) | Value::Null) => {
                let typed = text(
                    ui,
                    Id::unique(row.pointer),
                    value.as_str().unwrap_or_default(),
                    TEXT_WIDTH,
                );
                typed.or(self.names(ui, row.refers_to)).map(Value::from)
            }
            (Form::List(item, Some(_)), Value::Array(list)) if row.form.fits(value) => {
                let mut new = list.clone();
                for slot in &mut new {
                    self.leaf(ui, Row { form: item.resolved(), ..row }, slot)
                        .inspect(|it| *slot = it.clone());
                }
                (new != *list).then(|| new.into())
            }
            (Form::Anything, _) => any_json(ui, Id::unique(row.pointer), value),
            (form, _) if form.fits(value) => None,
            (form, _) => ui
                .button(format!("Replace {:.20}", value.to_string()))
                .clicked()
                .then(|| form.blank()),
        }
    }

    /// A menu of the names that a key may have.
    fn names(&self, ui: &mut Ui, of: &[Referent]) -> Option<String> {
        let menu = |ui: &mut Ui| {
            let names = of.iter().flat_map(|what| match what {
                Referent::Kind => self.sketch.kinds.iter().map(|kind| kind.name).collect(),
                _ => what.names(self.level, self.sketch.zone),
            });
            let buttons = |ui: &mut Ui| {
                names.take(MOST_NAMES).filter(|it| ui.button(it.as_str()).clicked()).last()
            };
            egui::ScrollArea::vertical().max_height(300.0).show(ui, buttons).inner
        };
        (!of.is_empty()).then(|| ui.menu_button("…", menu).inner)??.map(|name| name.to_string())
    }

    /// What a table or a list has in it, below its row.
    fn members(&mut self, ui: &mut Ui, row: Row<'_>, value: &Value) {
        let (Row { pointer, refers_to, .. }, form) = (row, row.form.resolved());
        match form {
            Form::List(item, _) => {
                for (index, value) in items(value).iter().enumerate() {
                    let row = Row {
                        pointer: &format!("{pointer}/{index}"),
                        form: item,
                        value: Some(value),
                        field: None,
                        refers_to,
                    };
                    self.row(ui, row, |_, ui| drop(ui.label((index + 1).to_string())));
                }
                if ui.small_button("Add one").clicked() {
                    self.set(&format!("{pointer}/-"), Outcome::Value(item.blank()));
                }
            }
            Form::Map(item) => {
                for (key, value) in value.as_object().into_iter().flatten() {
                    let row = Row {
                        pointer: &within(pointer, key),
                        form: item,
                        value: Some(value),
                        field: None,
                        refers_to: &[],
                    };
                    self.row(ui, row, |fields, ui| fields.key(ui, row.pointer, key, refers_to));
                }
                if ui.small_button("Add one").clicked() {
                    let keys =
                        value.as_object().into_iter().flatten().map(|(key, _)| Name::new(key));
                    let key = Namer::avoiding(keys).name("new");
                    self.set(&within(pointer, key.as_str()), Outcome::Value(item.blank()));
                }
            }
            _ => {
                let is_shown = |field: &Field| field.is_required || value.get(&field.key).is_some();
                self.table(ui, pointer, form, is_shown);
                let missing = Vec::from_iter(form.fields().iter().filter(|field| !is_shown(field)));
                if !missing.is_empty() {
                    ui.menu_button("Add a key", |ui| {
                        egui::ScrollArea::vertical()
                            .show(ui, |ui| self.offer(ui, pointer, &missing))
                    });
                }
            }
        }
    }

    fn offer(&mut self, ui: &mut Ui, table: &str, fields: &[&Field]) {
        for field in fields {
            if ui.button(&field.key).on_hover_text(&field.about).clicked() {
                self.set(&within(table, &field.key), Outcome::Value(field.blank()));
            }
        }
    }

    /// A key that the designer has named.
    fn key(&mut self, ui: &mut Ui, pointer: &str, key: &str, refers_to: &[Referent]) {
        let shown = if let Some(Outcome::Key(held)) = self.held_at(pointer) { held } else { key };
        let typed = text(ui, Id::unique((pointer, "key")), shown, 80.0);
        typed
            .or(self.names(ui, refers_to))
            .inspect(|new| self.set(pointer, Outcome::Key(new.clone())));
    }
}

/// A few words for a table or a list that is folded away.
fn summary(value: &Value) -> String {
    match (value, value["name"].as_str()) {
        (_, Some(name)) => name.to_owned(),
        (Value::Object(table), _) => Vec::from_iter(table.keys().take(3).cloned()).join(", "),
        _ => format!("{} in all", items(value).len()),
    }
}

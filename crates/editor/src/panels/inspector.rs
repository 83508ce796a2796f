//! Down the right: the keys of the selection, or else of the zone and the level.

use egui::{CollapsingHeader, Key, ScrollArea, Ui};

use super::commands::{Command, button};
use super::fields::Fields;
use crate::desk::Desk;
use crate::edit::keys::{Change, Outcome, changed};
use crate::schema::Form;
use crate::studies::Finding;
use crate::thing::{Sort, Thing};

#[derive(Default)]
pub(crate) struct Inspector {
    /// What is being typed or dragged. It becomes one step to undo when it is let go.
    held: Option<Change>,
}

impl Inspector {
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        desk: &mut Desk,
        findings: &[Finding],
        asked: &mut Vec<Command>,
    ) {
        let (level, sketch, held) = (desk.level(), desk.sketch(), self.held.clone());
        let mut fields = Fields { level, sketch, findings, held, changes: Vec::new() };
        ui.spacing_mut().indent = 12.0;
        ScrollArea::both().auto_shrink(false).show(ui, |ui| match desk.selection.last() {
            Some(thing) => selection(ui, &mut fields, desk, *thing, asked),
            None => zone_and_level(ui, &mut fields, desk.zone(), asked),
        });
        for change in fields.changes {
            if self.held.as_ref().is_some_and(|held| held.pointer != change.pointer) {
                self.settle(desk);
            }
            if matches!(&change.to, Outcome::Value(new) if !new.is_string()) {
                desk.preview(changed(desk.level(), &change, &desk.selection));
            }
            self.held = Some(change);
        }
        if self.held.is_some() && ui.input(|input| input.key_pressed(Key::Escape)) {
            (self.held, _) = (None, desk.take_preview());
        } else if !ui.ctx().text_edit_focused() && ui.ctx().dragged_id().is_none() {
            self.settle(desk);
        }
    }

    /// Makes the change that is held.
    pub(crate) fn settle(&mut self, desk: &mut Desk) {
        if let Some(change) = self.held.take() {
            desk.commit(changed(desk.level(), &change, &desk.selection));
        }
    }
}

fn selection(
    ui: &mut Ui,
    fields: &mut Fields<'_>,
    desk: &Desk,
    thing: Thing,
    asked: &mut Vec<Command>,
) {
    let (noun, alike) =
        (thing.sort.noun(), desk.selection.iter().filter(|it| it.sort == thing.sort).count());
    ui.heading(match desk.selection.len() {
        1 => format!("The {noun}"),
        all if all == alike => format!("{all} {noun}s"),
        all => format!("{all} things"),
    });
    ui.horizontal(|ui| {
        button(ui, asked, "Turn", true, Command::Turn(1));
        button(ui, asked, "Duplicate", true, Command::Duplicate);
        button(ui, asked, "Delete", true, Command::Delete);
        if thing.sort == Sort::Platform && desk.selection.len() == 1 {
            button(ui, asked, "Start here", true, Command::StartHere);
        }
    });
    if desk.selection.len() > 1 {
        ui.weak(format!("These are one {noun}'s keys. A change goes to each {noun}."));
    }
    ui.separator();
    fields.table(ui, &thing.pointer(), Form::of(thing.sort), |_| true);
}

fn zone_and_level(ui: &mut Ui, fields: &mut Fields<'_>, zone: usize, asked: &mut Vec<Command>) {
    ui.heading("The zone");
    let is_on_the_map = |key: &str| Sort::ALL.iter().any(|sort| sort.list() == key);
    fields.table(ui, &format!("/zones/{zone}"), Form::zone(), |field| !is_on_the_map(&field.key));
    button(ui, asked, "Delete this zone", true, Command::RemoveZone);
    ui.separator();
    CollapsingHeader::new(egui::RichText::new("The level").heading())
        .default_open(true)
        .show_unindented(ui, |ui| {
            fields.table(ui, "", Form::level(), |field| field.key != "zones");
        });
}

//! Along the top: the file, playing, and the zones.

use egui::{Align, Layout, ScrollArea, Ui};

use super::commands::{Command, button};
use crate::desk::Desk;
use crate::studies::{Studies, Verdict};
use crate::values::items;

pub(crate) fn show(ui: &mut Ui, desk: &Desk, studies: &Studies, asked: &mut Vec<Command>) {
    ui.horizontal(|ui| {
        button(ui, asked, "Save", true, Command::Save);
        button(ui, asked, "Undo", desk.draft.can_undo(), Command::Undo);
        button(ui, asked, "Redo", desk.draft.can_redo(), Command::Redo);
        ui.separator();
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if studies.trial.is_some() {
                button(ui, asked, "Stop playing", true, Command::Play("window"));
            } else {
                let can_play = !matches!(studies.verdict, Verdict::Faulty);
                button(ui, asked, "On a headset", can_play, Command::Play("headset"));
                button(ui, asked, "Play from here", can_play, Command::Play("window"));
            }
            ui.separator();
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ScrollArea::horizontal().show(ui, |ui| zones(ui, desk, asked));
            });
        });
    });
}

fn zones(ui: &mut Ui, desk: &Desk, asked: &mut Vec<Command>) {
    for (index, zone) in items(&desk.level()["zones"]).iter().enumerate() {
        let tab = ui.selectable_label(index == desk.zone(), zone["name"].as_str().unwrap_or("?"));
        asked.extend(tab.clicked().then_some(Command::GoTo(index)));
    }
    button(ui, asked, "Add a zone", true, Command::AddZone);
}

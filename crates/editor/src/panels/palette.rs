//! Down the left: the tools, and the things to place.

use egui::{Align, Button, Layout, ScrollArea, Ui};

use super::commands::Command;
use crate::edit::placing::Item;
use crate::sketch::Sketch;
use crate::tools::Tool;

pub(crate) fn show(ui: &mut Ui, sketch: &Sketch, held: Tool, asked: &mut Vec<Command>) {
    let mut offer = |ui: &mut Ui, tool, title: &str, key: &str| {
        let button = ui.add(
            Button::selectable(tool == held, title)
                .right_text(egui::RichText::new(key).color(super::ink::DIM)),
        );
        asked.extend(button.clicked().then_some(Command::Take(tool)));
    };
    ScrollArea::vertical().show(ui, |ui| {
        ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
            ui.add_space(4.0);
            Tool::ALL.into_iter().for_each(|(tool, title, key)| offer(ui, tool, title, key.name()));
            ui.separator();
            Item::all(sketch).for_each(|item| offer(ui, Tool::Place(item), item.title(), ""));
        });
    });
}

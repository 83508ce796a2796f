use egui::{Grid, Ui};
use sixfold_document::Fault;
use sixfold_persistence::{Request, Slot};

use super::Stage;
use crate::storage::Storage;

pub(super) const HELP: &str =
    "Write a document to a slot, and read it back. With --saves, the slots are real files.";

pub(super) fn scene() -> impl FnMut(&mut Ui, &mut Storage, &Stage) -> Result<(), Fault> {
    let mut document = "Any text at all".to_owned();
    move |ui, storage, _| {
        ui.text_edit_multiline(&mut document);
        Grid::new("slots").striped(true).show(ui, |ui| {
            for slot in Slot::all() {
                ui.label(slot.file_name());
                ui.label(match storage.slots.iter().find(|(listed, _)| *listed == slot) {
                    Some((_, Some(size))) => format!("{size} bytes"),
                    Some((_, None)) => "can't be read".to_owned(),
                    None => "empty".to_owned(),
                });
                let write = ui.button("Write").clicked();
                storage.requests.extend(write.then(|| Request::Write(slot, document.clone())));
                storage.requests.extend(ui.button("Read").clicked().then_some(Request::Read(slot)));
                ui.end_row();
            }
        });
        Ok(())
    }
}

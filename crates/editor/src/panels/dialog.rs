//! Questions that come before all else, since work could be lost by them.

use std::path::PathBuf;

use egui::{Id, Modal, Ui};

use super::ink;
use crate::desk::Desk;
use crate::draft::Draft;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Dialog {
    /// An earlier draft has left this copy of unsaved work.
    Leftover(PathBuf),
    /// Another program has changed the file.
    Changed,
    /// The window is to close, with work unsaved.
    Closing,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Answer {
    Done,
    /// The question stands, and needn't be put again by itself.
    Later,
    Close,
}

impl Dialog {
    pub(crate) fn show(&self, ui: &Ui, desk: &mut Desk) -> Option<Answer> {
        let modal = Modal::new(Id::unique("dialog")).show(ui.ctx(), |ui| {
            ui.set_width(420.0);
            ui.label(egui::RichText::new(self.question(&desk.draft)).size(14.0));
            desk.notice.iter().for_each(|notice| drop(ui.colored_label(ink::WARNING, notice)));
            ui.add_space(8.0);
            ui.horizontal(|ui| self.buttons(ui, desk)).inner
        });
        modal.inner.or(modal.should_close().then_some(Answer::Later))
    }

    fn question(&self, draft: &Draft) -> String {
        let name = |path: &PathBuf| path.file_name().unwrap_or_default().display().to_string();
        let level = name(&draft.version().path);
        match self {
            Self::Leftover(copy) if draft.was_changed_after(copy) => format!(
                "There is unsaved work in {}, but {level} has been changed since. Recovering it replaces those changes, until you undo.",
                name(copy)
            ),
            Self::Leftover(copy) => {
                format!("There is unsaved work on {level} from an earlier time, in {}.", name(copy))
            }
            Self::Changed if draft.is_unsaved() => format!(
                "Another program has changed {level}, and you have unsaved work. If you load theirs, yours is kept beside the file."
            ),
            Self::Changed => {
                format!("Another program has changed {level}, and it can't be read now.")
            }
            Self::Closing => format!("{level} has unsaved work."),
        }
    }

    fn buttons(&self, ui: &mut Ui, desk: &mut Desk) -> Option<Answer> {
        let mut answer = None;
        let mut offer =
            |text, then, action: &dyn Fn(&mut Draft) -> Result<(), sixfold_document::Fault>| {
                if ui.button(text).clicked() && desk.act(action) {
                    answer = Some(then);
                }
            };
        match self {
            Self::Leftover(copy) => {
                offer("Recover it", Answer::Done, &Draft::recover);
                offer("Delete it", Answer::Done, &|_| {
                    let cause = |error| format!("it can't be deleted: {error}");
                    std::fs::remove_file(copy)
                        .map_err(|it| sixfold_document::Fault::in_file(copy.display(), cause(it)))
                });
            }
            Self::Changed => {
                offer("Merge the two", Answer::Done, &Draft::merge);
                offer("Load theirs", Answer::Done, &Draft::reload);
            }
            Self::Closing => {
                offer("Save and close", Answer::Close, &Draft::save);
                offer("Discard it", Answer::Close, &|draft| {
                    draft.discard();
                    Ok(())
                });
            }
        }
        offer(
            if *self == Self::Closing { "Go on editing" } else { "Not now" },
            Answer::Later,
            &|_| Ok(()),
        );
        answer
    }
}

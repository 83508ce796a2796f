//! A draft as it lies before the designer: one zone of it, a selection, and an edit in the making.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde_json::Value;
use sixfold_core::{Shared, Walls};
use sixfold_document::Fault;

use crate::draft::Draft;
use crate::edit::{Attempt, Edit};
use crate::sketch::{Figure, Sketch};
use crate::thing::{Sort, Thing};
use crate::values::items;

/// A larger selection is shown and dragged as the box round it.
const MOST_SHOWN: usize = 500;

pub(crate) struct Desk {
    pub(crate) draft: Draft,
    /// Of the zone that is shown. Its things alone can be selected.
    sketch: Sketch,
    pub(crate) selection: BTreeSet<Thing>,
    /// The point of the selected thing that was last held, which Delete removes.
    pub(crate) point: Option<usize>,
    /// While something is dragged, only this changes, and the text doesn't.
    preview: Option<(Edit, Sketch)>,
    /// Why the last thing that was tried came to nothing.
    pub(crate) notice: Option<String>,
}

impl Desk {
    pub(crate) fn new(draft: Draft) -> Self {
        let sketch = Sketch::of(&draft.version().value, 0);
        Self { draft, sketch, selection: BTreeSet::new(), point: None, preview: None, notice: None }
    }

    pub(crate) fn level(&self) -> &Value {
        &self.draft.version().value
    }

    pub(crate) fn zone(&self) -> usize {
        self.sketch.zone
    }

    /// The zone as the draft has it.
    pub(crate) fn sketch(&self) -> &Sketch {
        &self.sketch
    }

    /// The zone as it would be if the drag ended now.
    pub(crate) fn shown(&self) -> &Sketch {
        self.preview.as_ref().map_or(&self.sketch, |(_, sketch)| sketch)
    }

    pub(crate) fn previewed(&self) -> Option<&Edit> {
        self.preview.as_ref().map(|(edit, _)| edit)
    }

    /// The selected thing, if there is just one.
    pub(crate) fn only(&self) -> Option<&Figure> {
        self.sketch.figure(*self.selection.first().filter(|_| self.selection.len() == 1)?)
    }

    pub(crate) fn selected(&self) -> impl Iterator<Item = &Figure> {
        self.selection.iter().filter_map(|thing| self.shown().figure(*thing))
    }

    pub(crate) fn has_crowd(&self) -> bool {
        self.selection.len() > MOST_SHOWN
    }

    pub(crate) fn select(&mut self, things: impl IntoIterator<Item = Thing>) {
        let zone = self.zone();
        self.selection = things.into_iter().filter(|thing| thing.zone == zone).collect();
        self.point = None;
    }

    pub(crate) fn go_to(&mut self, zone: usize) {
        if zone != self.zone() {
            (self.sketch, self.preview) = (Sketch::of(self.level(), zone), None);
            self.select([]);
        }
    }

    pub(crate) fn set_props(&mut self, props: &Shared<Walls>) {
        self.sketch.set_props(props);
        self.preview.iter_mut().for_each(|(_, sketch)| sketch.set_props(props));
    }

    /// An edit that can't be made leaves the last one that could.
    pub(crate) fn preview(&mut self, attempt: Attempt) {
        self.notice = attempt.as_ref().err().cloned();
        if let Some(edit) = attempt.ok().filter(|edit| Some(edit) != self.previewed()) {
            let sketch = self.sketch.with(edit.changes());
            self.preview = Some((edit, sketch));
        }
    }

    pub(crate) fn take_preview(&mut self) -> Option<Edit> {
        self.preview.take().map(|(edit, _)| edit)
    }

    /// Makes an edit, and selects what it adds.
    pub(crate) fn commit(&mut self, attempt: Attempt) {
        self.preview = None;
        let edit = match attempt {
            Ok(edit) => edit,
            Err(why) => return self.notice = Some(why),
        };
        let (patch, added) = (edit.patch(self.level()), Vec::from_iter(edit.added(self.level())));
        if !patch.is_empty() && self.act(|draft| draft.apply(&patch.into())) && !added.is_empty() {
            self.select(added);
        }
    }

    /// Undoes or redoes, and shows the zone in which that happens.
    pub(crate) fn retrace(&mut self, step: fn(&mut Draft) -> Result<(), Fault>) {
        let before = Arc::clone(&self.draft.version().value);
        self.act(step);
        let differs = |zone: &usize| before["zones"][zone] != self.level()["zones"][zone];
        if !differs(&self.zone()) {
            (0..items(&self.level()["zones"]).len())
                .find(differs)
                .inspect(|zone| self.go_to(*zone));
        }
    }

    /// Does something to the draft, and returns whether that went well.
    pub(crate) fn act<T>(&mut self, action: impl FnOnce(&mut Draft) -> Result<T, Fault>) -> bool {
        self.notice = self.attempt(action).err().map(|fault| sentence(fault.cause()));
        self.notice.is_none()
    }

    /// The same, without a word to the designer.
    pub(crate) fn attempt<T>(
        &mut self,
        action: impl FnOnce(&mut Draft) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let revision = self.draft.revision();
        let outcome = action(&mut self.draft);
        if self.draft.revision() != revision {
            let last = items(&self.level()["zones"]).len().saturating_sub(1);
            let sketch = Sketch::of(self.level(), self.zone().min(last));
            let is_same_list = |sort: Sort| sketch.all(sort).len() == self.sketch.all(sort).len();
            // In a list that has grown or shrunk, another thing may have the selected one's place.
            self.selection.retain(|thing| thing.zone == sketch.zone && is_same_list(thing.sort));
            (self.sketch, self.preview, self.point) = (sketch, None, None);
        }
        outcome
    }
}

/// The cause of a fault, to stand by itself.
pub(crate) fn sentence(cause: &str) -> String {
    let (first, rest) = cause.split_at(cause.ceil_char_boundary(1));
    format!("{}{rest}.", first.to_uppercase())
}

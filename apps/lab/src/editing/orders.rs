//! The editor over a pipe: a patch or a word on each line.

use serde_json::{Map, Value, json};
use sixfold_console::{CommandError, complain, stream};
use sixfold_document::{Fault, Faults, JsonText, unknown};
use sixfold_editor::Draft;
use sixfold_game::Registry;

use crate::pipe::{INPUT, obey_lines};

pub(super) const EXAMPLE: &str = r#"{"op": "add", "path": "/zones/0/platforms/-", "value": {"at": [0, -2]}}
{"op": "add", "path": "/zones/0/objects", "value": [{"kind": "gaol", "position": [0, 0, -4.6]}]}
{"op": "replace", "path": "/zones/0/objects/0/kind", "value": "goal"}
"undo"
"redo"
"save""#;

type Word = (&'static str, fn(&mut Draft) -> Result<(), Fault>);

const WORDS: [Word; 6] = [
    ("undo", Draft::undo),
    ("redo", Draft::redo),
    ("save", Draft::save),
    ("merge", Draft::merge),
    ("reload", Draft::reload),
    ("recover", Draft::recover),
];

pub(super) fn serve(mut draft: Draft, registry: &Registry) -> Result<(), CommandError> {
    if let Some(copy) = draft.leftover() {
        complain(format_args!(
            "warning: there is unsaved work in {}; \"recover\" takes it",
            copy.display()
        ));
    }
    let served = obey_lines(|line| match obey(&mut draft, line) {
        Ok(()) => Ok(stream(Value::from(report(&draft, registry)))),
        Err(faults) => Err((faults, report(&draft, registry))),
    });
    if let Ok(Some(copy)) = draft.copy() {
        complain(format_args!(
            "warning: the level was not saved; the work is kept in {}",
            copy.display()
        ));
    }
    served
}

fn obey(draft: &mut Draft, line: &str) -> Result<(), Faults> {
    let order = JsonText::new(INPUT, line.as_bytes())?.value();
    // A change that can't be taken stops only saving, which says so itself.
    drop(draft.follow_file());
    let Some(word) = order.as_str() else { return Ok(draft.apply(&order)?) };
    let known = WORDS.iter().find(|(known, _)| known.eq_ignore_ascii_case(word));
    let stranger = || Fault::in_file(INPUT, unknown("order", word, WORDS.map(|(known, _)| known)));
    Ok(known.ok_or_else(stranger)?.1(draft)?)
}

/// What `sixfold check` would say of it.
fn report(draft: &Draft, registry: &Registry) -> Map<String, Value> {
    let (faults, mut warnings) = match draft.level(registry) {
        Ok(level) => (Faults::default(), level.review()),
        Err(faults) => (faults, Faults::default()),
    };
    warnings.extend(draft.copy().err());
    let told = |list: Faults| Value::from_iter(list.iter().map(Fault::to_string));
    let keys = [
        ("faults", told(faults)),
        ("warnings", told(warnings)),
        ("unsaved", json!(draft.is_unsaved())),
    ];
    keys.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
}

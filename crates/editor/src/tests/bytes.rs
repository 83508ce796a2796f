//! The file stays the designer's, however it is spelt and whatever is done to it.

use std::collections::BTreeSet;

use fastrand::Rng;
use serde_json::{Value, json};
use sixfold_document::JsonText;

use super::draft_of;
use crate::values::within;

const LEVEL: &str = r#"{
  "about": "Café", "variables": { "card": 0, "a/b~": 2 },
  "zones": [
    { "name": "yard", "platforms": [{ "at": [0, 0] }, { "at": [0, -1], "height": 0.5 }, { "at": [1, -1] }],
      "walls": [], "gates": [{ "name": "door", "from": [-0.6, -1], "to": [0.6, -1], "open_while": { "variable": "card" } }],
      "guards": [{ "position": [1.5, -1], "patrol": [[1.5, -1], { "at": [0, -2], "wait": 2 }] }] },
    { "name": "roof", "platforms": [{ "at": [0, 0] }], "objects": [{ "kind": "goal", "position": [0, 0, -0.6] }] }
  ]
}"#;

/// One way that people and their programs write JSON.
struct Speller {
    dice: Rng,
    /// `None` puts all on one line.
    indent: Option<&'static str>,
    line_end: &'static str,
    has_comments: bool,
    has_last_commas: bool,
    comments: u32,
}

impl Speller {
    fn file(seed: u64) -> Vec<u8> {
        let mut dice = Rng::with_seed(seed);
        let indent = [None, Some("  "), Some("    "), Some("\t"), Some("")][dice.usize(..5)];
        let line_end = ["\n", "\r\n", "\r"][dice.usize(..3)];
        let (has_comments, has_last_commas, encoding) = (dice.bool(), dice.bool(), dice.u8(..6));
        let mut speller =
            Self { dice, indent, line_end, has_comments, has_last_commas, comments: 0 };
        let level = speller.value(&serde_json::from_str(LEVEL).unwrap(), 0);
        let text =
            [speller.comment(), level, speller.comment(), line_end.repeat(seed as usize % 3)]
                .concat();
        let marked = format!("\u{feff}{text}");
        match encoding {
            0 => marked.into_bytes(),
            1 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            2 => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            3 => text.chars().map(|it| it as u8).collect(),
            _ => text.into_bytes(),
        }
    }

    fn comment(&mut self) -> String {
        self.comments += 1;
        let is_wanted = self.has_comments && self.dice.u8(..4) == 0;
        if is_wanted { format!("/* note{}; ], \" */", self.comments) } else { String::new() }
    }

    fn new_line(&mut self, depth: usize) -> String {
        let Some(indent) = self.indent else { return String::new() };
        let remark = self.comment().replace("/*", " //");
        format!("{remark}{}{}", self.line_end, indent.repeat(depth))
    }

    fn value(&mut self, value: &Value, depth: usize) -> String {
        let (brackets, members) = match value {
            Value::Array(list) => (["[", "]"], Vec::from_iter(list.iter().map(|it| (None, it)))),
            Value::Object(table) => {
                (["{", "}"], table.iter().map(|(key, it)| (Some(key), it)).collect())
            }
            Value::Number(number) if number.is_f64() => {
                return format!("{number}{}", ["", "0", "000", "e0", "E+0"][self.dice.usize(..5)]);
            }
            _ => return value.to_string(),
        };
        let (mut text, is_spread) = (brackets[0].to_owned(), depth < 2 || self.dice.bool());
        for (index, (key, value)) in members.iter().enumerate() {
            text += &if is_spread { self.new_line(depth + 1) } else { self.comment() };
            text.extend(
                key.map(|key| {
                    format!("{}{}", json!(key), [":", ": ", " : "][self.dice.usize(..3)])
                }),
            );
            text += &[self.value(value, depth + 1), self.comment()].concat();
            text.extend((index + 1 < members.len() || self.has_last_commas).then_some(','));
        }
        text + &if is_spread { self.new_line(depth) } else { String::new() } + brackets[1]
    }
}

fn pointers(value: &Value, pointer: String, all: &mut Vec<String>) {
    let items = value
        .as_array()
        .into_iter()
        .flatten()
        .enumerate()
        .map(|(index, it)| (index.to_string(), it));
    let members = value.as_object().into_iter().flatten().map(|(key, it)| (key.clone(), it));
    items.chain(members).for_each(|(step, it)| pointers(it, within(&pointer, &step), all));
    all.push(pointer);
}

/// Most of them apply.
fn operation(dice: &mut Rng, level: &Value) -> Value {
    let mut all = Vec::new();
    pointers(level, String::new(), &mut all);
    let mut pick = || all[dice.usize(..all.len().max(2) - 1).min(all.len() - 1)].clone();
    let (path, from) = (pick(), pick());
    let values = [
        json!(7),
        json!(-0.25),
        json!("я \"q\" // no\n"),
        json!([]),
        json!({ "at": [2, 3] }),
        json!([{ "a": [null] }, true]),
    ];
    let value = values[dice.usize(..values.len())].clone();
    let beside = within(
        path.rsplit_once('/').map_or("", |it| it.0),
        ["-", "0", "new", "é/"][dice.usize(..4)],
    );
    match dice.u8(..8) {
        0 | 1 => json!({ "op": "replace", "path": path, "value": value }),
        2 | 3 => json!({ "op": "add", "path": beside, "value": value }),
        4 => json!({ "op": "add", "path": within(&path, "-"), "value": value }),
        5 => json!({ "op": "remove", "path": path }),
        6 => json!({ "op": "move", "from": from, "path": beside }),
        _ => json!({ "op": "copy", "from": from, "path": beside }),
    }
}

fn text_of(bytes: &[u8]) -> JsonText {
    JsonText::new("level.json", bytes).unwrap()
}

fn notes(text: &str) -> BTreeSet<&str> {
    text.split("note").skip(1).filter_map(|rest| Some(rest.split_once(';')?.0)).collect()
}

/// What is left of two texts without their common start and end.
fn difference<'a>(a: &'a str, b: &'a str) -> [&'a str; 2] {
    let start =
        a.chars().zip(b.chars()).take_while(|(a, b)| a == b).map(|it| it.0.len_utf8()).sum();
    let (a, b) = (&a[start..], &b[start..]);
    let end: usize = a
        .chars()
        .rev()
        .zip(b.chars().rev())
        .take_while(|(a, b)| a == b)
        .map(|it| it.0.len_utf8())
        .sum();
    [&a[..a.len() - end], &b[..b.len() - end]]
}

/// What an operation may do to the text, beside giving it the right value.
fn check_text(operation: &Value, level: &Value, before: &str, after: &str) {
    let old = level.pointer(operation["path"].as_str().unwrap());
    let is_leaf = |it: &Value| !it.is_array() && !it.is_object();
    let is_insertion = operation["op"] == "add" && old.is_none();
    let [lost, _] = difference(before, after);
    if is_insertion {
        // All that was there is there still, in its order. Only an empty list may lose its padding.
        let mut rest = after.chars();
        assert!(
            before.chars().filter(|it| *it != ' ').all(|old| rest.any(|new| new == old)),
            "{before}\n{after}"
        );
        let lines = |text: &'_ str| Vec::from_iter(text.split(['\r', '\n']).map(str::to_owned));
        let kept = lines(after);
        assert!(
            lines(before).iter().filter(|it| !kept.contains(it)).count() <= 2,
            "{before}\n{after}"
        );
    } else if operation["op"] == "replace" && old.is_some_and(is_leaf) {
        assert!(
            lost.len() <= old.unwrap().to_string().len() + 12 && !lost.contains(['\r', '\n']),
            "{lost:?}"
        );
    }
    if is_insertion || old.is_some_and(is_leaf) && operation["op"] != "move" {
        assert_eq!(notes(before), notes(after), "{operation}\n{before}\n{after}");
    }
    // No other kind of line end comes in.
    let ends = |text: &str| {
        [
            text.contains("\r\n"),
            text.replace("\r\n", "").contains('\n'),
            text.replace("\r\n", "").contains('\r'),
        ]
    };
    let (had, has) = (ends(before), ends(after));
    assert!(
        had == [false; 3] || (0..3).all(|kind| had[kind] || !has[kind]),
        "{before:?}\n{after:?}"
    );
}

#[test]
fn edits_and_undos_hold_the_bytes_of_a_file_in_any_spelling() {
    let seeds = std::env::var("SIXFOLD_SEEDS").map_or(60, |it| it.parse().unwrap());
    let mut applied = 0;
    for seed in 0..seeds {
        let (original, mut dice) = (Speller::file(seed), Rng::with_seed(seed));
        let (mut draft, path, _folder) = draft_of(&original);
        let (mut past, mut future) = (Vec::new(), Vec::new());
        for _ in 0..30 {
            let before = draft.bytes();
            match dice.u8(..6) {
                0 => {
                    assert_eq!(draft.undo().is_ok(), !past.is_empty());
                    future.extend(past.last().map(|_| before.clone()));
                    assert_eq!(draft.bytes(), past.pop().unwrap_or(before), "seed {seed}");
                }
                1 => {
                    assert_eq!(draft.redo().is_ok(), !future.is_empty());
                    past.extend(future.last().map(|_| before.clone()));
                    assert_eq!(draft.bytes(), future.pop().unwrap_or(before), "seed {seed}");
                }
                _ => {
                    let level = text_of(&before).value();
                    let (operation, mut expected) = (operation(&mut dice, &level), level.clone());
                    let patch: json_patch::Patch =
                        serde_json::from_value(json!([operation])).unwrap();
                    let applies = json_patch::patch(&mut expected, &patch).is_ok();
                    assert_eq!(
                        draft.apply(&operation).is_ok(),
                        applies,
                        "seed {seed}: {operation}"
                    );
                    let after = text_of(&draft.bytes());
                    assert_eq!(after.value(), expected, "seed {seed}: {operation}");
                    if applies {
                        check_text(&operation, &level, text_of(&before).text(), after.text());
                        past.push(before);
                        future.clear();
                        applied += 1;
                    } else {
                        assert_eq!(draft.bytes(), before);
                    }
                }
            }
        }
        draft.save().unwrap();
        assert_eq!(std::fs::read(&path).unwrap(), draft.bytes());
        while draft.undo().is_ok() {}
        draft.save().unwrap();
        assert_eq!(std::fs::read(&path).unwrap(), original, "seed {seed}");
    }
    assert!(applied > 10 * seeds, "{applied}");
}

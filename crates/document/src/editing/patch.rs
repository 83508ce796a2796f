//! The six operations of JSON Patch.

use json_patch::PatchOperation;
use json_patch::jsonptr::Pointer;
use json_patch::jsonptr::index::Index;
use serde::Deserialize;
use serde_json::Value;

use super::layout::{Room, Style};
use super::members::Incoming;
use super::piece::{Group, Member, Piece};
use crate::node::MAX_DEPTH;
use crate::{MAX_BYTES, unknown};

struct Patcher<'a, 'p> {
    root: &'p mut Piece<'a>,
    style: &'p Style,
    /// Each copy may double the text, so they are counted as they come.
    copied_bytes: u64,
}

/// After an error, the piece is half changed.
pub(super) fn apply(root: &mut Piece<'_>, patch: &Value, style: &Style) -> Result<(), String> {
    let mut patcher = Patcher { root, style, copied_bytes: 0 };
    match patch {
        Value::Array(list) => (1..).zip(list).try_for_each(|(number, operation)| {
            patcher.apply(operation).map_err(|cause| format!("operation {number}: {cause}"))
        }),
        operation => patcher.apply(operation),
    }
}

impl<'a> Patcher<'a, '_> {
    fn apply(&mut self, operation: &Value) -> Result<(), String> {
        if !operation.is_object() {
            return Err(r#"an operation is a table with an "op" and a "path""#.to_owned());
        }
        let operation = PatchOperation::deserialize(operation)
            .map_err(|error| format!("this is no JSON Patch operation: {error}"))?;
        match &operation {
            PatchOperation::Add(add) => self.add(&add.path, Incoming::New(&add.value)),
            PatchOperation::Remove(remove) => self.take(&remove.path, false).map(drop),
            PatchOperation::Replace(replace) => {
                self.replace(&replace.path, Incoming::New(&replace.value))
            }
            PatchOperation::Move(moved) => self.move_to(&moved.path, &moved.from),
            PatchOperation::Copy(copy) => {
                let piece = reach(self.root, &copy.from)?.0.clone();
                self.copied_bytes += piece.written().len() as u64;
                if self.copied_bytes > MAX_BYTES {
                    return Err(format!(
                        "the copies are over the limit of {} MiB",
                        MAX_BYTES >> 20
                    ));
                }
                self.add(&copy.path, Incoming::Written(piece, None))
            }
            PatchOperation::Test(test) => {
                match reach(self.root, &test.path)?.0.means(&test.value) {
                    true => Ok(()),
                    false => {
                        Err(format!("the test has failed: \"{}\" has another value", test.path))
                    }
                }
            }
        }
    }

    fn move_to(&mut self, path: &Pointer, from: &Pointer) -> Result<(), String> {
        reach(self.root, from)?;
        if path == from {
            return Ok(());
        } else if from.tokens().zip(path.tokens()).all(|(a, b)| a == b)
            && from.count() < path.count()
        {
            return Err(format!("\"{from}\" can't be moved into itself"));
        }
        // A key that only gets another name stays on its line.
        if let Some(((parent, old), (_, new))) =
            from.split_back().zip(path.split_back()).filter(|(a, b)| a.0 == b.0)
            && let Piece::Group(table) = reach(self.root, parent)?.0
            && let (Some(index), None) =
                (table.position(&old.decoded()), table.position(&new.decoded()))
            && let Some(key) = &mut table.members[index].key
        {
            let renamed = self.style.key(&new.decoded());
            (key.name, key.written) = (renamed.name, renamed.written);
            return Ok(());
        }
        let taken = self.take(from, true)?;
        self.add(path, taken)
    }

    fn add(&mut self, path: &Pointer, incoming: Incoming<'a, '_>) -> Result<(), String> {
        let Some((parent, step)) = path.split_back() else { return self.replace(path, incoming) };
        let (piece, indent, may_spread) = reach(self.root, parent)?;
        let (group, key) = (group_of(piece, parent)?, step.decoded());
        let count = group.members.len();
        let index = match step.to_index() {
            _ if group.is_table && group.position(&key).is_some() => {
                return self.replace(path, incoming);
            }
            _ if group.is_table => count,
            Ok(Index::Next) => count,
            Ok(Index::Num(index)) if index <= count => index,
            _ => return Err(no_such_item(parent, &key, count)),
        };
        check_depth(path, &incoming)?;
        let room = Room { indent: &indent, may_spread, like_spread: false };
        group.insert(index, group.is_table.then_some(&key), incoming, room, self.style);
        Ok(())
    }

    fn replace(&mut self, path: &Pointer, incoming: Incoming<'a, '_>) -> Result<(), String> {
        check_depth(path, &incoming)?;
        let (piece, indent, may_spread) = reach(self.root, path)?;
        match incoming {
            Incoming::New(value) => {
                piece.assign(
                    value,
                    Room { indent: &indent, may_spread, like_spread: false },
                    self.style,
                );
            }
            Incoming::Written(written, _) => *piece = written,
        }
        Ok(())
    }

    /// `is_moved` takes the comment at the end of an item's line along.
    fn take(&mut self, path: &Pointer, is_moved: bool) -> Result<Incoming<'a, 'static>, String> {
        let (parent, step) = path.split_back().ok_or("the whole document can't be removed")?;
        let group = group_of(reach(self.root, parent)?.0, parent)?;
        let index = index_of(group, parent, &step)?;
        let remark = (is_moved && !group.is_table).then(|| group.take_remark(index)).flatten();
        Ok(Incoming::Written(group.remove(index), remark))
    }
}

/// The piece at a path, with the indent of its line and whether it may take lines of its own.
fn reach<'a, 'p>(
    root: &'p mut Piece<'a>,
    path: &Pointer,
) -> Result<(&'p mut Piece<'a>, String, bool), String> {
    let Some((parent, step)) = path.split_back() else { return Ok((root, String::new(), true)) };
    if path.count() > MAX_DEPTH {
        return Err(too_deep());
    }
    let (piece, indent, _) = reach(root, parent)?;
    let group = group_of(piece, parent)?;
    let index = index_of(group, parent, &step)?;
    let (indent, may_spread) = group.room_of(index, Room { indent: &indent, ..Room::default() });
    Ok((&mut group.members[index].value, indent, may_spread))
}

fn group_of<'a, 'p>(piece: &'p mut Piece<'a>, path: &Pointer) -> Result<&'p mut Group<'a>, String> {
    match piece {
        Piece::Group(group) => Ok(group),
        Piece::Leaf(_) => Err(format!("\"{path}\" is neither a list nor a table")),
    }
}

fn index_of(
    group: &Group<'_>,
    path: &Pointer,
    step: &json_patch::jsonptr::Token<'_>,
) -> Result<usize, String> {
    let (key, count) = (step.decoded(), group.members.len());
    match step.to_index() {
        _ if group.is_table => group.position(&key).ok_or_else(|| {
            format!(
                "in \"{path}\": {}",
                unknown("key", &key, group.members.iter().map(Member::name))
            )
        }),
        Ok(Index::Num(index)) if index < count => Ok(index),
        _ => Err(no_such_item(path, &key, count)),
    }
}

fn no_such_item(list: &Pointer, step: &str, count: usize) -> String {
    format!(
        "the list \"{list}\" has no place {step:?}; its items count from 0, and there are {count}"
    )
}

fn check_depth(path: &Pointer, incoming: &Incoming<'_, '_>) -> Result<(), String> {
    fn depth(value: &Value) -> usize {
        let inner = value
            .as_array()
            .into_iter()
            .flatten()
            .chain(value.as_object().into_iter().flat_map(|it| it.values()));
        inner.map(|it| 1 + depth(it)).max().unwrap_or(0)
    }
    let own = match incoming {
        Incoming::New(value) => depth(value),
        Incoming::Written(piece, _) => piece.depth(),
    };
    if path.count() + own > MAX_DEPTH { Err(too_deep()) } else { Ok(()) }
}

fn too_deep() -> String {
    format!("values would be nested more than {MAX_DEPTH} deep")
}

//! Lays out a new value as the file's author would have.

use std::fmt::Write;

use serde_json::Value;

use super::piece::{Group, Key, Member, Piece};
use super::trivia;
use crate::node::composed;

/// A value that would reach past this column is spread over lines.
const WIDTH: usize = 140;

/// The habits of a file.
pub(super) struct Style {
    line_end: &'static str,
    /// One step of indenting. `None` in a file that is all on one line.
    pub(super) step: Option<String>,
    colon: &'static str,
    /// What follows a comma within a line.
    pub(super) spacing: &'static str,
    /// What stands inside the braces of a table that is on one line.
    pub(super) padding: &'static str,
    /// If not, what isn't ASCII is written as escapes.
    has_every_character: bool,
}

/// Where a new value goes.
#[derive(Clone, Copy, Default)]
pub(super) struct Room<'a> {
    /// That of the line which it begins on.
    pub(super) indent: &'a str,
    /// Whether it may take lines of its own.
    pub(super) may_spread: bool,
    /// Whether its neighbour has.
    pub(super) like_spread: bool,
}

impl Style {
    pub(super) fn of(text: &str, root: &Piece<'_>, has_every_character: bool) -> Self {
        let first = root.group().and_then(|group| group.members.first()?.key.as_ref());
        let is_tight = first.is_some_and(|key| key.colon.ends_with(':'));
        let (colon, spacing) = if is_tight { (":", "") } else { (": ", " ") };
        let step = find(root, &|group| group.indent_of(0).map(str::to_owned));
        let is_padded = find(root, &|group| {
            let first = group.members.first().filter(|_| group.is_table && !group.begins_line(0));
            first.map(|member| !member.before.is_empty())
        });
        let padding = if is_padded.unwrap_or(!is_tight) { " " } else { "" };
        Self {
            line_end: trivia::line_end(text),
            step,
            colon,
            spacing,
            padding,
            has_every_character,
        }
    }

    pub(super) fn line_end(&self) -> &'static str {
        self.line_end
    }

    pub(super) fn key(&self, name: &str) -> Key<'static> {
        let (written, name) = (self.leaf(&name.into()).into(), composed(name).into_owned().into());
        Key { name, written, colon: self.colon.into() }
    }

    /// A list of tables gets a line for each, since it is likely to grow.
    pub(super) fn piece(&self, value: &Value, room: Room<'_>) -> Piece<'static> {
        let inline = self.group(value, None);
        let has_tables =
            |it: &Value| it.as_array().is_some_and(|it| it.iter().any(Value::is_object));
        let wants_lines = || {
            has_tables(value)
                || room.like_spread
                || room.indent.len() + inline.written().chars().count() > WIDTH
        };
        match room.may_spread && self.step.is_some() && wants_lines() {
            true => self.group(value, Some(room.indent)),
            false => inline,
        }
    }

    /// On one line, or with an indent, on a line for each member.
    fn group(&self, value: &Value, indent: Option<&str>) -> Piece<'static> {
        let entries: Vec<_> = match value {
            Value::Array(items) => items.iter().map(|item| (None, item)).collect(),
            Value::Object(table) => {
                table.iter().map(|(key, it)| (Some(self.key(key)), it)).collect()
            }
            leaf => return Piece::Leaf(self.leaf(leaf).into()),
        };
        let (count, mut group) =
            (entries.len(), Group { is_table: value.is_object(), ..Group::default() });
        let indent = indent.filter(|_| count > 0);
        let inner = indent.map(|it| format!("{it}{}", self.step.as_deref().unwrap_or_default()));
        let padding = if group.is_table && count > 0 { self.padding } else { "" };
        for (index, (key, value)) in entries.into_iter().enumerate() {
            let piece = match &inner {
                Some(indent) => {
                    self.piece(value, Room { indent, may_spread: true, like_spread: false })
                }
                None => self.group(value, None),
            };
            let mut member = Member::new(key, piece);
            (member.before, member.after) = match &inner {
                Some(indent) => (indent.clone().into(), self.line_end.into()),
                None => (if index == 0 { padding } else { self.spacing }.into(), "".into()),
            };
            member.has_comma = index + 1 < count;
            group.members.push(member);
        }
        group.opening = indent.map_or("", |_| self.line_end).into();
        group.closing = indent.unwrap_or(padding).to_owned().into();
        Piece::Group(Box::new(group))
    }

    fn leaf(&self, value: &Value) -> String {
        let text = value.to_string();
        if self.has_every_character {
            return text;
        }
        text.encode_utf16().fold(String::new(), |mut escaped, unit| {
            match u8::try_from(unit).ok().filter(u8::is_ascii) {
                Some(byte) => escaped.push(byte.into()),
                None => _ = write!(escaped, "\\u{unit:04x}"),
            }
            escaped
        })
    }
}

/// What the first group in the file that has an answer says.
fn find<T>(piece: &Piece<'_>, ask: &impl Fn(&Group<'_>) -> Option<T>) -> Option<T> {
    let group = piece.group()?;
    ask(group).or_else(|| group.members.iter().find_map(|member| find(&member.value, ask)))
}

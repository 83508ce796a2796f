//! A value as it is written. The parser's tree says where each value begins and ends, and here the
//! text between them is shared out, so that writing a piece gives back its very bytes.

use std::borrow::Cow;

use jsonc_parser::ast;
use jsonc_parser::common::Ranged;
use serde_json::Value;

use super::trivia::{self, LINE_ENDS};
use crate::json;
use crate::node::{composed, number};

pub(super) type Text<'a> = Cow<'a, str>;

#[derive(Clone)]
pub(super) enum Piece<'a> {
    /// A number, a string, `true`, `false` or `null`.
    Leaf(Text<'a>),
    Group(Box<Group<'a>>),
}

/// A list or a table.
#[derive(Clone, Default)]
pub(super) struct Group<'a> {
    pub(super) is_table: bool,
    /// The rest of the opening bracket's line, if no member is on it.
    pub(super) opening: Text<'a>,
    pub(super) members: Vec<Member<'a>>,
    /// What is left before the closing bracket.
    pub(super) closing: Text<'a>,
}

/// An item of a list, or an entry of a table. Its fields are in the order of writing.
#[derive(Clone)]
pub(super) struct Member<'a> {
    /// The comments above it, and its indent.
    pub(super) before: Text<'a>,
    pub(super) key: Option<Key<'a>>,
    pub(super) value: Piece<'a>,
    pub(super) before_comma: Text<'a>,
    pub(super) has_comma: bool,
    /// The rest of its line, if it is the last thing on it.
    pub(super) after: Text<'a>,
}

#[derive(Clone)]
pub(super) struct Key<'a> {
    pub(super) name: Text<'a>,
    pub(super) written: Text<'a>,
    /// All between it and the value.
    pub(super) colon: Text<'a>,
}

impl<'a> Piece<'a> {
    pub(super) fn parsed(text: &'a str, value: &ast::Value<'a>) -> Self {
        // Each member with where it starts and ends.
        let spanned = |start, key, value: &ast::Value<'a>| {
            (start, Member::new(key, Self::parsed(text, value)), value.end())
        };
        let entry = |it: &ast::ObjectProp<'a>| {
            let name = composed(it.name.as_str()).into_owned().into();
            let [written, colon] =
                [it.name.start()..it.name.end(), it.name.end()..it.value.start()]
                    .map(|range| text[range].into());
            spanned(it.start(), Some(Key { name, written, colon }), &it.value)
        };
        let members: Vec<_> = match value {
            ast::Value::Array(list) => {
                list.elements.iter().map(|it| spanned(it.start(), None, it)).collect()
            }
            ast::Value::Object(table) => table.properties.iter().map(entry).collect(),
            leaf => return Self::Leaf(text[leaf.start()..leaf.end()].into()),
        };
        let is_table = matches!(value, ast::Value::Object(_));
        let (mut group, mut from) = (Group { is_table, ..Group::default() }, value.start() + 1);
        for (start, mut member, end) in members {
            member.before = group.end_with(&text[from..start]).into();
            group.members.push(member);
            from = end;
        }
        group.closing = group.end_with(&text[from..value.end() - 1]).into();
        Self::Group(Box::new(group))
    }

    pub(super) fn write(&self, text: &mut String) {
        let group = match self {
            Self::Leaf(leaf) => return text.push_str(leaf),
            Self::Group(group) => group,
        };
        text.extend([if group.is_table { "{" } else { "[" }, &group.opening]);
        for member in &group.members {
            text.push_str(&member.before);
            member.key.iter().for_each(|key| text.extend([&*key.written, &key.colon]));
            member.value.write(text);
            text.extend([&*member.before_comma, if member.has_comma { "," } else { "" }]);
            text.push_str(&member.after);
        }
        text.extend([&*group.closing, if group.is_table { "}" } else { "]" }]);
    }

    pub(super) fn written(&self) -> String {
        let mut text = String::new();
        self.write(&mut text);
        text
    }

    pub(super) fn group(&self) -> Option<&Group<'a>> {
        if let Self::Group(group) = self { Some(group) } else { None }
    }

    /// How many lists and tables lie within each other in it.
    pub(super) fn depth(&self) -> usize {
        let inner = |group: &Group| group.members.iter().map(|it| 1 + it.value.depth()).max();
        self.group().and_then(inner).unwrap_or(0)
    }

    /// Whether it means that value, however it is spelt.
    pub(super) fn means(&self, value: &Value) -> bool {
        match (self, value) {
            (Self::Group(group), Value::Array(items)) if !group.is_table => {
                group.members.len() == items.len()
                    && group.members.iter().zip(items).all(|(it, item)| it.value.means(item))
            }
            (Self::Group(group), Value::Object(entries)) if group.is_table => {
                let is_there =
                    |it: &Member| entries.get(it.name()).is_some_and(|v| it.value.means(v));
                group.members.len() == entries.len() && group.members.iter().all(is_there)
            }
            (Self::Group(_), _) => false,
            (Self::Leaf(leaf), _) => match (json::syntax(leaf).ok().flatten(), value) {
                (Some(ast::Value::NumberLit(it)), Value::Number(other)) => {
                    let own = number(it.value);
                    own == *other
                        || (own.is_f64() || other.is_f64()) && own.as_f64() == other.as_f64()
                }
                (Some(ast::Value::StringLit(it)), Value::String(other)) => it.value == **other,
                (Some(ast::Value::BooleanLit(it)), Value::Bool(other)) => it.value == *other,
                (found, _) => matches!(found, Some(ast::Value::NullKeyword(_))) && value.is_null(),
            },
        }
    }
}

impl<'a> Group<'a> {
    /// Takes what belongs to its last member of the trivia that follow it, and returns the rest.
    fn end_with(&mut self, mut trivia: &'a str) -> &'a str {
        if let Some((last, comma)) = self.members.last_mut().zip(trivia::find(trivia, &[','])) {
            (last.before_comma, last.has_comma) = (trivia[..comma].into(), true);
            trivia = &trivia[comma + 1..];
        }
        let (line, rest) = trivia::split_line(trivia);
        *self.line_before(self.members.len()) = line.into();
        rest
    }

    /// The end of the line above a member, which is empty unless that member begins a line.
    pub(super) fn line_before(&mut self, index: usize) -> &mut Text<'a> {
        match index.checked_sub(1) {
            Some(previous) => &mut self.members[previous].after,
            None => &mut self.opening,
        }
    }

    /// Whether the member at an index begins a line. Past the last, that is the closing bracket.
    pub(super) fn begins_line(&self, index: usize) -> bool {
        let above = index.checked_sub(1).map_or(&self.opening, |it| &self.members[it].after);
        above.ends_with(LINE_ENDS)
    }

    /// The indent of a member, if it begins a line.
    pub(super) fn indent_of(&self, index: usize) -> Option<&str> {
        let member = self.members.get(index).filter(|_| self.begins_line(index))?;
        Some(trivia::indent(&member.before))
    }

    pub(super) fn position(&self, key: &str) -> Option<usize> {
        let key = composed(key);
        self.members.iter().position(|member| member.name() == key)
    }
}

impl<'a> Member<'a> {
    /// With nothing round it.
    pub(super) fn new(key: Option<Key<'a>>, value: Piece<'a>) -> Self {
        let (before, before_comma, after) = Default::default();
        Self { before, key, value, before_comma, has_comma: false, after }
    }

    pub(super) fn name(&self) -> &str {
        self.key.as_ref().map_or("", |key| &key.name)
    }
}

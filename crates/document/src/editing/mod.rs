//! Changes a JSON file, and leaves all else in it as its author wrote it.

mod layout;
mod members;
mod patch;
mod piece;
#[cfg(test)]
mod tests;
mod trivia;

use json_patch::jsonptr::Token;
use jsonc_parser::ast;
use jsonc_parser::common::Ranged;
use serde_json::Value;

use crate::encoding::Form;
use crate::{Fault, Faults, MAX_BYTES, Node, json};
use layout::Style;
use piece::Piece;

/// The text of a JSON file, to be changed by JSON Patch (RFC 6902).
///
/// Whatever a patch doesn't change keeps its bytes: comments, order, indents, line ends, the
/// spelling of numbers, and the encoding. What it adds is laid out like its neighbours.
///
/// ```
/// use serde_json::json;
///
/// let wall = sixfold_document::JsonText::new("wall.json", b"{ \"to\": [1.50, 2] /* metres */ }")?;
/// let moved = wall.patched(&json!({ "op": "replace", "path": "/to", "value": [1.5, 3] }))?;
/// assert_eq!(moved.text(), "{ \"to\": [1.50, 3] /* metres */ }");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct JsonText {
    name: String,
    form: Form,
    text: String,
    root: Node,
}

impl JsonText {
    /// Of a file's bytes. `name` is what faults will call it.
    ///
    /// # Errors
    /// As [`Node::json`].
    pub fn new(name: &str, bytes: &[u8]) -> Result<Self, Faults> {
        let (root, (form, text, _)) = (Node::json(name, bytes)?, Form::read(bytes));
        Ok(Self { name: name.to_owned(), form, text, root })
    }

    /// The same file with another text.
    ///
    /// # Errors
    /// If that couldn't be read back.
    pub fn with_text(&self, text: String) -> Result<Self, Faults> {
        if self.form.encode(&text).len() as u64 > MAX_BYTES {
            return Err(crate::file::too_large(&self.name, MAX_BYTES).into());
        }
        let root = Node::json(&self.name, text.as_bytes())?;
        Ok(Self { name: self.name.clone(), form: self.form.clone(), text, root })
    }

    /// Its text, with the line ends that it has.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Its bytes, in the encoding that it came in.
    pub fn bytes(&self) -> Vec<u8> {
        self.form.encode(&self.text)
    }

    /// Its values with their places, to decode and check.
    pub fn root(&self) -> &Node {
        &self.root
    }

    /// Its values.
    pub fn value(&self) -> Value {
        self.root.to_value()
    }

    /// The text after one operation, or after a list of them.
    ///
    /// # Errors
    /// With the cause, if any of them can't be applied, or if the result would be past a limit.
    pub fn patched(&self, patch: &Value) -> Result<Self, String> {
        let syntax = self.syntax();
        let (start, end) = (syntax.start(), syntax.end());
        let mut root = Piece::parsed(&self.text, &syntax);
        let style = Style::of(&self.text, &root, self.form.has_every_character());
        patch::apply(&mut root, patch, &style)?;
        let mut text = self.text[..start].to_owned();
        root.write(&mut text);
        text.push_str(&self.text[end..]);
        self.with_text(text).map_err(|faults| faults[0].cause().to_owned())
    }

    /// For each fault, the JSON Pointer of the innermost value that it stands at, if it is one of
    /// this file and has a place.
    pub fn pointers_of(&self, faults: &[Fault]) -> Vec<Option<String>> {
        if faults.is_empty() {
            return Vec::new();
        }
        let (syntax, text) = (self.syntax(), &self.text);
        let ends = text.match_indices(['\n', '\r']).filter(|it| !text[it.0..].starts_with("\r\n"));
        let lines = Vec::from_iter([0].into_iter().chain(ends.map(|(at, _)| at + 1)));
        let pointer = |fault: &Fault| {
            let position = fault.position_in(&self.name)?;
            let line = *lines.get(position.line - 1)?;
            let (column, _) = text[line..].char_indices().nth(position.column - 1)?;
            Some(pointer_at(&syntax, line + column))
        };
        faults.iter().map(pointer).collect()
    }

    fn syntax(&self) -> ast::Value<'_> {
        json::syntax(&self.text).ok().flatten().expect("this text has been parsed before")
    }
}

fn pointer_at(value: &ast::Value<'_>, offset: usize) -> String {
    let holds = |it: &dyn Ranged| (it.start()..it.end()).contains(&offset);
    let inner = match value {
        ast::Value::Array(list) => {
            let found = list.elements.iter().enumerate().find(|(_, item)| holds(*item));
            found.map(|(index, item)| (Token::from(index), item))
        }
        ast::Value::Object(table) => {
            let found = table.properties.iter().find(|property| holds(*property));
            found.map(|property| (Token::new(property.name.as_str()), &property.value))
        }
        _ => None,
    };
    inner
        .map(|(step, it)| format!("/{}{}", step.encoded(), pointer_at(it, offset)))
        .unwrap_or_default()
}

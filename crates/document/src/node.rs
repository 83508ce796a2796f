use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

use serde_json::Number;
use unicode_normalization::UnicodeNormalization;

use crate::Fault;
use crate::place::Place;

/// A key is found by going through its table.
const MAX_KEYS: usize = 10_000;
pub(crate) const MAX_DEPTH: usize = 64;

/// A value of a document, and where it stood.
#[derive(Clone, Debug)]
pub struct Node {
    pub(crate) value: Value,
    pub(crate) place: Place,
}

#[derive(Clone, Debug)]
pub(crate) enum Value {
    Null,
    Bool(bool),
    /// Kept as written, so that it is rounded only once, to the type that is asked for.
    Number(Box<str>),
    Text(Box<str>),
    List(Vec<Node>),
    /// A list of a [large](Node::large_json) document: so many bytes of its text.
    Unread(usize),
    Table(Vec<Entry>),
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) key: Box<str>,
    pub(crate) place: Place,
    pub(crate) node: Node,
}

impl Entry {
    pub(crate) fn new(key: &str, place: Place, node: Node) -> Self {
        Self { key: composed(key).into(), place, node }
    }
}

/// Keys are kept in Unicode's composed form, so that two which look the same are the same.
pub(crate) fn composed(key: &str) -> Cow<'_, str> {
    if key.is_ascii() { key.into() } else { key.nfc().collect::<String>().into() }
}

/// A number as it is written. One that is too large becomes the largest that there is.
pub(crate) fn number(text: &str) -> Number {
    let whole =
        text.parse::<i64>().map(Number::from).or_else(|_| text.parse::<u64>().map(Number::from));
    let real = || Number::from_f64(text.parse::<f64>().ok()?.clamp(f64::MIN, f64::MAX));
    whole.ok().or_else(real).unwrap_or_else(|| 0.into())
}

impl Node {
    /// A copy with nothing in it below that depth, to place faults at later.
    #[must_use]
    pub fn outline(&self, depth: usize) -> Self {
        let value = match (&self.value, depth.checked_sub(1)) {
            (Value::List(items), Some(rest)) => {
                Value::List(items.iter().map(|it| it.outline(rest)).collect())
            }
            (Value::Table(entries), Some(rest)) => {
                let entry = |it: &Entry| Entry {
                    key: it.key.clone(),
                    place: it.place.clone(),
                    node: it.node.outline(rest),
                };
                Value::Table(entries.iter().map(entry).collect())
            }
            _ => Value::Null,
        };
        Self { value, place: self.place.clone() }
    }

    /// A fault at this value.
    pub fn fault(&self, cause: impl Into<String>) -> Fault {
        self.place.fault(cause)
    }

    /// A fault at one of this table's keys, or at the table if it has no such key.
    pub fn key_fault(&self, key: &str, cause: impl Into<String>) -> Fault {
        self.entry(key).map_or(&self.place, |entry| &entry.place).fault(cause)
    }

    /// The name of the document that this value stands in.
    pub fn file(&self) -> &str {
        self.place.file()
    }

    /// The line that this value starts on, from 1.
    pub fn line(&self) -> usize {
        self.place.line()
    }

    /// The value under a key, if this is a table that has it.
    pub fn get(&self, key: &str) -> Option<&Self> {
        self.entry(key).map(|entry| &entry.node)
    }

    /// The value under a key, else this one: the best place for a fault about that key.
    pub fn near(&self, key: &str) -> &Self {
        self.get(key).unwrap_or(self)
    }

    /// The item at an index, else this value: the best place for a fault about that item.
    pub fn near_item(&self, index: usize) -> &Self {
        self.items().get(index).unwrap_or(self)
    }

    /// The value at a path such as `actions[0].range`, or the closest to it that there is.
    pub fn near_path(&self, path: &str) -> &Self {
        let steps = path.split(['.', '[', ']']).filter(|step| !step.is_empty());
        steps.fold(self, |node, step| {
            step.parse().map_or_else(|_| node.near(step), |index| node.near_item(index))
        })
    }

    /// The items of a list. Anything else has none.
    pub fn items(&self) -> &[Self] {
        if let Value::List(items) = &self.value { items } else { &[] }
    }

    /// The keys and values of a table. Anything else has none.
    pub fn entries(&self) -> impl Iterator<Item = (&str, &Self)> {
        self.table().iter().map(|entry| (&*entry.key, &entry.node))
    }

    /// The text, if this is a string.
    pub fn as_str(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    /// Lays another document over this one: tables merge key by key, and all else is replaced.
    /// Each value still knows which document it came from.
    pub fn overlay(&mut self, over: Self) {
        match (&mut self.value, over.value) {
            (Value::Table(entries), Value::Table(additions)) => {
                let own = entries.len();
                for addition in additions {
                    match entries[..own].iter_mut().find(|entry| entry.key == addition.key) {
                        Some(entry) => entry.node.overlay(addition.node),
                        None => entries.push(addition),
                    }
                }
            }
            (_, value) => *self = Self { value, place: over.place },
        }
    }

    pub(crate) fn to_value(&self) -> serde_json::Value {
        match &self.value {
            Value::Null => serde_json::Value::Null,
            Value::Bool(value) => (*value).into(),
            Value::Number(text) => number(text).into(),
            Value::Text(text) => (**text).into(),
            Value::List(items) => items.iter().map(Self::to_value).collect(),
            Value::Unread(bytes) => {
                serde_json::from_str(self.place.text(*bytes)).unwrap_or_default()
            }
            Value::Table(_) => self.entries().map(|(key, node)| (key, node.to_value())).collect(),
        }
    }

    fn table(&self) -> &[Entry] {
        if let Value::Table(entries) = &self.value { entries } else { &[] }
    }

    fn entry(&self, key: &str) -> Option<&Entry> {
        self.table().iter().find(|entry| &*entry.key == key)
    }
}

/// One line of JSON that reads back as the same values.
impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let comma = |index: usize| if index == 0 { "" } else { "," };
        match &self.value {
            Value::Null => f.write_str("null"),
            Value::Bool(value) => write!(f, "{value}"),
            Value::Number(number) => f.write_str(number),
            Value::Text(text) => quote(f, text),
            Value::Unread(bytes) => {
                self.place.text(*bytes).lines().try_for_each(|it| f.write_str(it.trim()))
            }
            Value::List(items) => {
                f.write_str("[")?;
                for (index, item) in items.iter().enumerate() {
                    write!(f, "{}{item}", comma(index))?;
                }
                f.write_str("]")
            }
            Value::Table(entries) => {
                f.write_str("{")?;
                for (index, entry) in entries.iter().enumerate() {
                    f.write_str(comma(index))?;
                    quote(f, &entry.key)?;
                    write!(f, ":{}", entry.node)?;
                }
                f.write_str("}")
            }
        }
    }
}

fn quote(f: &mut fmt::Formatter<'_>, text: &str) -> fmt::Result {
    f.write_str(&serde_json::to_string(text).map_err(|_| fmt::Error)?)
}

pub(crate) fn too_deep(place: &Place) -> Fault {
    place.fault(format!("values are nested more than {MAX_DEPTH} deep"))
}

/// A table may have only so many keys, and none twice.
pub(crate) fn check_keys(entries: &[Entry]) -> Result<(), Fault> {
    if let Some(Entry { place, .. }) = entries.get(MAX_KEYS) {
        return Err(place.fault(format!("this table has more than the limit of {MAX_KEYS} keys")));
    }
    let mut seen = BTreeMap::new();
    for Entry { key, place, .. } in entries {
        if let Some(first) = seen.insert(key, place) {
            let cause =
                format!("the key \"{key}\" is repeated; it is first on line {}", first.line());
            return Err(place.fault(cause));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn name(bytes: &[u8]) -> Result<String, String> {
        let node = Node::json("a.json", bytes).map_err(|faults| faults.to_string())?;
        Ok(node.near("name").decode().unwrap())
    }

    #[test]
    fn every_usual_encoding_gives_the_same_text() {
        let text = "{\r\n// a comment\r\"name\": \"café\",\r\n}";
        let wide = |order: fn(u16) -> [u8; 2], mark: &str| -> Vec<u8> {
            format!("{mark}{text}").encode_utf16().flat_map(order).collect()
        };
        let files = [
            text.as_bytes().to_vec(),
            format!("\u{feff}{text}").into_bytes(),
            text.chars().map(|c| c as u8).collect(),
            wide(u16::to_le_bytes, "\u{feff}"),
            wide(u16::to_be_bytes, "\u{feff}"),
            wide(u16::to_le_bytes, ""),
            wide(u16::to_be_bytes, ""),
        ];
        for file in files {
            assert_eq!(name(&file).as_deref(), Ok("café"));
        }
    }

    #[test]
    fn damaged_utf_8_is_refused_at_its_line() {
        let fault = name(b"{\"x\": \"caf\xc3\xa9\",\n\"name\": \"\xff\"}").unwrap_err();
        assert_eq!(fault, "a.json:2:10: this is not valid UTF-8; save the file as UTF-8");
    }

    #[test]
    fn a_repeated_key_names_both_lines() {
        let fault = name(b"{\"name\": \"a\",\n\"name\": \"b\"}").unwrap_err();
        assert_eq!(fault, "a.json:2:1: the key \"name\" is repeated; it is first on line 1");
        let accents = name("{\"\u{e9}\": 1, \"e\u{301}\": 2}".as_bytes()).unwrap_err();
        assert!(accents.contains("is repeated"), "{accents}");
    }

    #[test]
    fn what_is_not_json_is_quoted() {
        let fault = name(b"[1, NaN]").unwrap_err();
        assert_eq!(fault, "a.json:1:5: this is not valid JSON: NaN can't stand here");
    }

    #[test]
    fn deep_nesting_is_refused() {
        for depth in [100, 100_000] {
            let text = "[".repeat(depth) + &"]".repeat(depth);
            assert!(name(text.as_bytes()).unwrap_err().contains("nested more than 64"));
        }
    }

    #[test]
    fn an_overlaid_value_is_blamed_on_its_own_file() {
        let mut config = Node::toml("base.toml", b"[player]\nseated = true\nsize = 2").unwrap();
        config.overlay(Node::toml("mine.toml", b"\n\nplayer.size = 'big'").unwrap());
        assert_eq!(config.near("player").near("seated").decode(), Ok(true));
        let fault = config.near("player").near("size").decode::<f32>().unwrap_err();
        assert_eq!(fault.to_string(), "mine.toml:3:15: expected a number, found the text \"big\"");
    }

    #[test]
    fn a_missing_file_and_a_folder_are_told_apart() {
        let folder = tempfile::tempdir().unwrap();
        let cause =
            |path: &std::path::Path| Node::json_file(path).unwrap_err()[0].cause().to_owned();
        assert_eq!(cause(folder.path()), "this is a folder, not a file");
        assert_eq!(cause(&folder.path().join("gone.json")), "there is no such file");
    }
}

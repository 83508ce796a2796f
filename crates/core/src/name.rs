use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::sync::LazyLock;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use unicode_normalization::{UnicodeNormalization, is_nfc};
use ustr::Ustr;

/// The id of a zone, gate, guard, object or any other named thing.
///
/// The text is interned once, so a name is copied and compared as one integer. It is written as
/// its text, so saves and messages stay readable and outlive edits to a level. Names sort by text.
///
/// An accented letter is the same name however it was typed: the text is kept in Unicode's composed
/// form, NFC.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Name(Ustr);

/// The empty name. It is interned only once, as every default of a fact asks for it.
impl Default for Name {
    #[inline]
    fn default() -> Self {
        static EMPTY: LazyLock<Ustr> = LazyLock::new(Ustr::default);
        Self(*EMPTY)
    }
}

/// A search ends at an equal name, and that needs no look at the text.
impl Ord for Name {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        if self == other {
            Ordering::Equal
        } else {
            self.as_str().bytes().cmp(other.as_str().bytes())
        }
    }
}

impl PartialOrd for Name {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Name {
    /// Interns `text`. This hashes and takes a lock, so keep it out of hot loops.
    pub fn new(text: &str) -> Self {
        match text.is_ascii() || is_nfc(text) {
            true => Self(Ustr::from(text)),
            false => Self(Ustr::from(&text.nfc().collect::<String>())),
        }
    }

    /// The text.
    #[inline]
    pub fn as_str(self) -> &'static str {
        self.0.as_str()
    }
}

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl PartialEq<&str> for Name {
    fn eq(&self, text: &&str) -> bool {
        self.as_str() == *text
    }
}

/// With control characters escaped, so that it stays one line of text.
impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&escaped(self.as_str(), is_control))
    }
}

/// Quoted too: the form for logs and error messages.
impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // `str`'s own Debug would also escape the combining marks that many scripts need.
        write!(f, "\"{}\"", escaped(self.as_str(), |c| is_control(c) || c == '"'))
    }
}

/// Control codes, and what breaks a line or turns the rest of it round.
fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn escaped(text: &str, special: fn(char) -> bool) -> Cow<'_, str> {
    let spelt = |c: char| if special(c) { c.escape_default().to_string() } else { c.into() };
    if text.contains(special) { text.chars().map(spelt).collect() } else { text.into() }
}

impl Serialize for Name {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(|text| Self::new(&text))
    }
}

impl JsonSchema for Name {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Name".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        String::json_schema(generator)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_sort_by_text_whatever_was_interned_first() {
        let (late, early) = (Name::new("zebra"), Name::new("aardvark"));
        assert!(early < late);
    }

    #[test]
    fn quoting_escapes_control_characters_and_keeps_scripts() {
        assert_eq!(format!("{:?}", Name::new("द्वार\n\u{1b}")), r#""द्वार\n\u{1b}""#);
        assert_eq!(Name::new("a\r\u{202e}\"").to_string(), r#"a\r\u{202e}""#);
    }

    #[test]
    fn an_accent_is_the_same_however_it_was_typed() {
        let decomposed = Name::new("cafe\u{301} \u{1112}\u{1161}\u{11ab}");
        assert_eq!(decomposed.as_str(), "caf\u{e9} \u{d55c}");
    }
}

use std::borrow::Cow;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use ustr::Ustr;

/// The id of a zone, gate, guard, object or any other named thing.
///
/// The text is interned once, so a name is copied and compared as one integer. It is written as
/// its text, so saves and messages stay readable and outlive edits to a level. Names sort by text.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name(Ustr);

impl Name {
    /// Interns `text`. This hashes and takes a lock, so keep it out of hot loops.
    pub fn new(text: &str) -> Self {
        Self(Ustr::from(text))
    }

    /// The text.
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

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// Quoted, with control characters escaped: the form for logs and error messages.
impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("\"")?;
        for c in self.as_str().chars() {
            // `str`'s own Debug would also escape the combining marks that many scripts need.
            if c.is_control() || c == '"' {
                write!(f, "{}", c.escape_debug())?;
            } else {
                write!(f, "{c}")?;
            }
        }
        f.write_str("\"")
    }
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
    }
}

//! Reads one node as the type that serde asks for.

mod access;

use serde::de::{DeserializeSeed, Deserializer, Error, Visitor};

use super::Attempts;
use super::error::{DecodeError, Decoded};
use crate::Node;
use crate::node::Value;
use crate::suggest::MAX_LISTED;
use access::{Choice, Items, Names, Table};

#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    pub(super) node: &'a Node,
    pub(super) attempts: &'a Attempts,
}

impl<'a> Reader<'a> {
    pub(super) fn of(self, node: &'a Node) -> Self {
        Self { node, ..self }
    }

    pub(super) fn read<'de, S: DeserializeSeed<'de>>(self, seed: S) -> Decoded<S::Value> {
        seed.deserialize(self).map_err(|error| self.place(error))
    }

    fn place(self, error: DecodeError) -> DecodeError {
        error.about(&self.node.place, || match &self.node.value {
            Value::Table(entries) => entries.iter().any(|it| self.attempts.skips(&it.node)),
            _ => false,
        })
    }

    fn expected(self, expected: &str) -> DecodeError {
        let short = |text: &str| text.chars().take(40).collect::<String>();
        let found = match &self.node.value {
            Value::Null => "null".to_owned(),
            Value::Bool(value) => value.to_string(),
            Value::Number(number) => short(number),
            Value::Text(text) => format!("the text \"{}\"", short(text)),
            Value::List(items) => format!("a list of {}", items.len()),
            Value::Unread(_) => "a list".to_owned(),
            Value::Table(_) => "a table of keys and values".to_owned(),
        };
        DecodeError::custom(format!("expected {expected}, found {found}"))
    }

    fn number<T: std::str::FromStr>(self) -> Option<T> {
        if let Value::Number(number) = &self.node.value { number.parse().ok() } else { None }
    }

    fn float<T: std::str::FromStr + Copy + Into<f64>>(self) -> Decoded<T> {
        match self.number::<T>() {
            Some(number) if number.into().is_finite() => Ok(number),
            Some(_) => Err(self.expected("a finite number of ordinary size")),
            None => Err(self.expected("a number")),
        }
    }

    fn whole<T: TryFrom<i128>>(self, least: i128, most: i128) -> Decoded<T> {
        let float = || self.number::<f64>().filter(|number| number.fract() == 0.0);
        let whole = self.number::<i128>().or_else(|| float().map(|number| number as i128));
        T::try_from(whole.ok_or_else(|| self.expected("a whole number"))?)
            .map_err(|_| self.expected(&format!("a whole number from {least} to {most}")))
    }

    /// A list that has no tree is read straight from its text.
    fn unread<'de, V: Visitor<'de>>(self, bytes: usize, visitor: V) -> Decoded<V::Value> {
        let mut list =
            serde_json::Deserializer::from_reader(self.node.place.text(bytes).as_bytes());
        list.deserialize_seq(visitor).map_err(|error| {
            let (cause, place) =
                (error.to_string(), self.node.place.onward(error.line(), error.column()));
            DecodeError::custom(cause.rsplit_once(" at line ").map_or(&*cause, |it| it.0))
                .at(&place)
        })
    }

    fn table<'de, V: Visitor<'de>>(self, keys: Option<Names>, visitor: V) -> Decoded<V::Value> {
        let Value::Table(entries) = &self.node.value else {
            let error = self.expected("a table of keys and values");
            return Err(match keys.filter(|keys| keys.len() <= MAX_LISTED) {
                Some(keys @ [_, ..]) => {
                    DecodeError::custom(format!("{error}; its keys are {}", keys.join(", ")))
                }
                _ => error,
            });
        };
        visitor.visit_map(Table::new(self, entries, keys))
    }
}

macro_rules! whole_numbers {
    ($($method:ident $visit:ident $type:ty,)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Decoded<V::Value> {
            visitor.$visit(self.whole(<$type>::MIN.into(), <$type>::MAX.into())?)
        }
    )*};
}

impl<'de> Deserializer<'de> for Reader<'_> {
    type Error = DecodeError;

    whole_numbers! {
        deserialize_i8 visit_i8 i8,
        deserialize_i16 visit_i16 i16,
        deserialize_i32 visit_i32 i32,
        deserialize_i64 visit_i64 i64,
        deserialize_u8 visit_u8 u8,
        deserialize_u16 visit_u16 u16,
        deserialize_u32 visit_u32 u32,
        deserialize_u64 visit_u64 u64,
    }

    serde::forward_to_deserialize_any! { char bytes byte_buf unit unit_struct identifier }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Decoded<V::Value> {
        match &self.node.value {
            Value::Null => visitor.visit_unit(),
            Value::Bool(value) => visitor.visit_bool(*value),
            Value::Number(_) => match (self.number(), self.number()) {
                (Some(natural), _) => visitor.visit_u64(natural),
                (_, Some(negative)) => visitor.visit_i64(negative),
                _ => self.deserialize_f64(visitor),
            },
            Value::Text(text) => visitor.visit_str(text),
            Value::List(_) | Value::Unread(_) => self.deserialize_seq(visitor),
            Value::Table(_) => self.table(None, visitor),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Decoded<V::Value> {
        let Value::Bool(value) = self.node.value else {
            return Err(self.expected("true or false"));
        };
        visitor.visit_bool(value)
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Decoded<V::Value> {
        visitor.visit_f32(self.float()?)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Decoded<V::Value> {
        visitor.visit_f64(self.float()?)
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Decoded<V::Value> {
        visitor.visit_str(self.node.as_str().ok_or_else(|| self.expected("text in quotes"))?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Decoded<V::Value> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Decoded<V::Value> {
        match self.node.value {
            Value::Null => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Decoded<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Decoded<V::Value> {
        if let Value::Unread(bytes) = self.node.value {
            return self.unread(bytes, visitor);
        }
        let Value::List(items) = &self.node.value else { return Err(self.expected("a list")) };
        let mut access = Items { reader: self, unread: items.iter() };
        let value = visitor.visit_seq(&mut access)?;
        // A visitor that wants a fixed number of items stops early, and the rest must not be lost.
        match access.unread.len() {
            0 => Ok(value),
            unread => Err(self.expected(&format!("a list of {}", items.len() - unread))),
        }
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, len: usize, visitor: V) -> Decoded<V::Value> {
        if let Value::Unread(bytes) = self.node.value {
            return self.unread(bytes, visitor);
        }
        match &self.node.value {
            Value::List(items) if items.len() == len => {
                visitor.visit_seq(Items { reader: self, unread: items.iter() })
            }
            _ => Err(self.expected(&format!("a list of {len}"))),
        }
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        len: usize,
        visitor: V,
    ) -> Decoded<V::Value> {
        self.deserialize_tuple(len, visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Decoded<V::Value> {
        self.table(None, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        keys: Names,
        visitor: V,
    ) -> Decoded<V::Value> {
        self.table(Some(keys), visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        choices: Names,
        visitor: V,
    ) -> Decoded<V::Value> {
        let (found, content) = match &self.node.value {
            Value::Text(text) => (text, None),
            Value::Table(entries) if entries.len() == 1 => {
                (&entries[0].key, Some(self.of(&entries[0].node)))
            }
            _ => return Err(self.expected(&format!("one of {}", choices.join(", ")))),
        };
        let name = (choices.iter().find(|choice| choice.eq_ignore_ascii_case(found.trim())))
            .ok_or_else(|| DecodeError::unknown_variant(found, choices))?;
        visitor.visit_enum(Choice { name, content })
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Decoded<V::Value> {
        visitor.visit_unit()
    }
}

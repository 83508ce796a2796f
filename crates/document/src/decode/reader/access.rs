//! Hands the parts of a list, a table or a choice to serde.

use std::slice::Iter;

use serde::de::value::StrDeserializer;
use serde::de::{
    Deserialize, DeserializeSeed, Deserializer, EnumAccess, Error, MapAccess, SeqAccess,
    VariantAccess, Visitor,
};

use super::Reader;
use crate::Node;
use crate::decode::error::{DecodeError, Decoded};
use crate::node::{Entry, Value};

pub(super) struct Items<'a> {
    pub(super) reader: Reader<'a>,
    pub(super) unread: Iter<'a, Node>,
}

impl<'de> SeqAccess<'de> for Items<'_> {
    type Error = DecodeError;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Decoded<Option<S::Value>> {
        let Some(item) = self.unread.find(|item| !self.reader.attempts.leaves_out(item)) else {
            return Ok(None);
        };
        // Leaving one number out of a point would only cause another fault.
        let separable = matches!(item.value, Value::Table(_));
        let blame = |error: DecodeError| if separable { error.blaming(item) } else { error };
        self.reader.of(item).read(seed).map(Some).map_err(blame)
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.unread.len())
    }
}

/// The keys of a struct, or the choices of an enum.
pub(super) type Names = &'static [&'static str];

pub(super) struct Table<'a> {
    reader: Reader<'a>,
    entries: Iter<'a, Entry>,
    current: Option<&'a Entry>,
    keys: Option<Names>,
}

impl<'a> Table<'a> {
    pub(super) fn new(reader: Reader<'a>, entries: &'a [Entry], keys: Option<Names>) -> Self {
        Self { reader, entries: entries.iter(), current: None, keys }
    }

    fn next_entry(&mut self) -> Option<&'a Entry> {
        let attempts = self.reader.attempts;
        for entry in &mut self.entries {
            match self.keys {
                Some(keys) if !keys.contains(&&*entry.key) => {
                    let cause = || crate::unknown("key", &entry.key, keys.iter().copied());
                    attempts.report_key(&entry.node, || entry.place.fault(cause()));
                }
                _ if attempts.leaves_out(&entry.node) => {}
                _ => return Some(entry),
            }
        }
        None
    }
}

impl<'de> MapAccess<'de> for Table<'_> {
    type Error = DecodeError;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Decoded<Option<S::Value>> {
        self.current = self.next_entry();
        let Some(entry) = self.current else { return Ok(None) };
        let key = seed.deserialize(StrDeserializer::<DecodeError>::new(&entry.key));
        key.map(Some).map_err(|error| error.at(&entry.place).blaming(&entry.node))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Decoded<S::Value> {
        let entry = self.current.take().ok_or_else(|| DecodeError::custom("a value has no key"))?;
        let value = self.reader.of(&entry.node).read(seed);
        value.map_err(|error| error.under(&entry.key).blaming(&entry.node))
    }
}

/// `"name"`, or `{ "name": content }`.
pub(super) struct Choice<'a> {
    pub(super) name: &'static str,
    pub(super) content: Option<Reader<'a>>,
}

impl<'a> Choice<'a> {
    fn read<T>(self, read: impl FnOnce(Reader<'a>) -> Decoded<T>) -> Decoded<T> {
        let name = self.name;
        let needs_value = || format!("\"{name}\" needs a value, as in {{ \"{name}\": ... }}");
        let content = self.content.ok_or_else(|| DecodeError::custom(needs_value()))?;
        read(content).map_err(|error| content.place(error).under(name))
    }
}

impl<'de> EnumAccess<'de> for Choice<'_> {
    type Error = DecodeError;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Decoded<(S::Value, Self)> {
        Ok((seed.deserialize(StrDeserializer::<DecodeError>::new(self.name))?, self))
    }
}

impl<'de> VariantAccess<'de> for Choice<'_> {
    type Error = DecodeError;

    fn unit_variant(self) -> Decoded<()> {
        // `{ "name": true }` is how people write a choice without content among those that have it.
        match self.content.map(Option::<bool>::deserialize) {
            None | Some(Ok(None | Some(true))) => Ok(()),
            _ => Err(DecodeError::custom(format!("\"{}\" takes no value", self.name))),
        }
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Decoded<S::Value> {
        self.read(|content| seed.deserialize(content))
    }

    fn tuple_variant<V: Visitor<'de>>(self, len: usize, visitor: V) -> Decoded<V::Value> {
        self.read(|content| content.deserialize_tuple(len, visitor))
    }

    fn struct_variant<V: Visitor<'de>>(self, keys: Names, visitor: V) -> Decoded<V::Value> {
        self.read(|content| content.deserialize_struct("", keys, visitor))
    }
}

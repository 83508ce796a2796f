use std::path::Path;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::node::{Entry, MAX_DEPTH, Value, check_keys, too_deep};
use crate::place::{Place, Source};
use crate::{Fault, Faults, Node, encoding, read_file};

/// TOML is for settings, and takes a hundred times its size to parse.
const MAX_BYTES: u64 = 1 << 20;

impl Node {
    /// Parses TOML. `name` is what faults will call the document.
    ///
    /// # Errors
    /// If it isn't TOML, or is over 1 MiB.
    pub fn toml(name: &str, bytes: &[u8]) -> Result<Self, Faults> {
        if bytes.len() as u64 > MAX_BYTES {
            return Err(crate::file::too_large(name, MAX_BYTES).into());
        }
        Ok(parse(&encoding::decode(name, bytes)?)?)
    }

    /// Reads a TOML file.
    ///
    /// # Errors
    /// If it can't be read or parsed.
    pub fn toml_file(path: &Path) -> Result<Self, Faults> {
        Self::toml(&path.display().to_string(), &read_file(path, MAX_BYTES)?)
    }
}

fn parse(source: &Arc<Source>) -> Result<Node, Fault> {
    let table = DeTable::parse(&source.text).map_err(|error| {
        let span = error.span().unwrap_or_default();
        let cause = match (error.message(), source.text.get(span.clone())) {
            ("duplicate key", Some(key)) => format!("the key \"{key}\" is repeated"),
            (message, _) => format!("this is not valid TOML: {message}"),
        };
        Place::new(source, span.start).fault(cause)
    })?;
    convert(source, &Spanned::new(0..0, DeValue::Table(table.into_inner())), 0)
}

fn convert(source: &Arc<Source>, item: &Spanned<DeValue<'_>>, depth: usize) -> Result<Node, Fault> {
    let place = Place::new(source, item.span().start);
    if depth > MAX_DEPTH {
        return Err(too_deep(&place));
    }
    let inner = |item| convert(source, item, depth + 1);
    let value = match item.get_ref() {
        DeValue::Boolean(value) => Value::Bool(*value),
        DeValue::String(text) => Value::Text(text.as_ref().into()),
        DeValue::Datetime(date) => Value::Text(date.to_string().into()),
        DeValue::Float(number) => Value::Number(number.as_str().into()),
        DeValue::Integer(number) => match i128::from_str_radix(number.as_str(), number.radix()) {
            Ok(number) => Value::Number(number.to_string().into()),
            Err(_) => return Err(place.fault("this number is too large")),
        },
        DeValue::Array(items) => Value::List(items.iter().map(inner).collect::<Result<_, _>>()?),
        DeValue::Table(table) => {
            let entries = table.iter().map(|(key, value)| {
                let place = Place::new(source, key.span().start);
                Ok(Entry::new(key.get_ref(), place, inner(value)?))
            });
            let entries = entries.collect::<Result<Vec<_>, Fault>>()?;
            check_keys(&entries)?;
            Value::Table(entries)
        }
    };
    Ok(Node { value, place })
}

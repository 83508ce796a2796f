use std::borrow::Cow;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{Error, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

/// The value of a variable, as a level writes it: a whole number, or `true` and `false` for 1 and 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Whole(pub i32);

struct NumberOrTruth;

impl Visitor<'_> for NumberOrTruth {
    type Value = Whole;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "true, false, or a whole number from {} to {}", i32::MIN, i32::MAX)
    }

    fn visit_bool<E>(self, truth: bool) -> Result<Whole, E> {
        Ok(Whole(truth.into()))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Whole, E> {
        self.visit_f64(number as f64)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Whole, E> {
        self.visit_f64(number as f64)
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Whole, E> {
        match number as i32 {
            whole if f64::from(whole) == number => Ok(Whole(whole)),
            _ => Err(E::invalid_value(Unexpected::Other(&number.to_string()), &self)),
        }
    }
}

impl<'de> Deserialize<'de> for Whole {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match deserializer.is_human_readable() {
            true => deserializer.deserialize_any(NumberOrTruth),
            false => i32::deserialize(deserializer).map(Self),
        }
    }
}

impl JsonSchema for Whole {
    fn schema_name() -> Cow<'static, str> {
        "Whole".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["integer", "boolean"], "minimum": i32::MIN, "maximum": i32::MAX })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_truths_and_whole_numbers_that_fit_are_read() {
        let read = |text| serde_json::from_str(text).ok().map(|Whole(it)| it);
        assert_eq!(["true", "false", "-3", "2.0"].map(read), [1, 0, -3, 2].map(Some));
        assert_eq!(["0.5", "2147483648", "\"1\"", "null"].map(read), [None; 4]);
    }
}

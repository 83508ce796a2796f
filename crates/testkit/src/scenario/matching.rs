//! Compares a status with what a scenario expects of it.

use std::fmt;

use serde_json::Value;
use sixfold_core::Name;
use sixfold_document::{Fault, unknown};
use sixfold_sim::Status;

use super::file::Pattern;

/// The keys whose values are choices, which match in any letter case. Names match as
/// [`Name`]s do.
const CHOICES: [&str; 8] =
    ["state", "slice", "direction", "sees", "bias", "visible", "flow", "clip"];

/// A step of a scenario that didn't go as it said.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct Mismatch(pub(super) Fault);

#[derive(Clone, Debug)]
pub(super) struct Expectation {
    pub(super) pattern: Pattern,
    pub(super) within: f64,
}

/// The first way in which a status differs.
pub(super) struct Difference {
    path: String,
    /// Whether the pattern names a key that no status has, so it could never match.
    pub(super) misspelt: bool,
    cause: String,
}

impl Expectation {
    pub(super) fn check(&self, status: Status<'_>) -> Result<(), Difference> {
        worst(self.pattern.iter().map(|(key, expected)| match status.get(key) {
            Some(actual) => self.compare(key, expected, &actual).map_err(|found| found.under(key)),
            None => Err(Difference::misspelt(key, status.keys())),
        }))
    }

    fn compare(&self, key: &str, expected: &Value, actual: &Value) -> Result<(), Difference> {
        let same = match (expected, actual) {
            (Value::Object(expected), Value::Object(actual)) => {
                return worst(expected.iter().map(|(key, expected)| match actual.get(key) {
                    Some(actual) => self.compare(key, expected, actual).map_err(|it| it.under(key)),
                    None => Err(Difference::misspelt(key, actual.keys().map(String::as_str))),
                }));
            }
            // A list of tables may leave off its end, as a table may leave out keys.
            (Value::Array(wanted), Value::Array(found))
                if wanted.len() == found.len()
                    || (wanted.len() < found.len()
                        && wanted.first().is_some_and(Value::is_object)) =>
            {
                let mut items = wanted.iter().zip(found).map(|(a, b)| self.compare(key, a, b));
                if wanted.iter().any(Value::is_object) {
                    return worst((0..).zip(items).map(|(index, item): (usize, _)| {
                        item.map_err(|found| found.under(&format!("[{index}]")))
                    }));
                }
                items.all(|item| item.is_ok())
            }
            (Value::Number(a), Value::Number(b)) => {
                a.as_f64().zip(b.as_f64()).is_some_and(|(a, b)| {
                    let turn = (a - b + 180.0).rem_euclid(360.0) - 180.0;
                    let apart = if key == "heading" { turn } else { a - b };
                    apart.abs() <= self.within
                })
            }
            (Value::String(a), Value::String(b)) if CHOICES.contains(&key) => {
                a.eq_ignore_ascii_case(b)
            }
            (Value::String(a), Value::String(b)) => a == b || Name::new(a) == b.as_str(),
            _ => expected == actual,
        };
        if same {
            return Ok(());
        }
        let cause = format!("expected {expected}, found {actual}");
        Err(Difference { path: String::new(), misspelt: false, cause })
    }
}

/// A misspelt key if there is one, so that another difference can't hide it; else the first.
fn worst(results: impl Iterator<Item = Result<(), Difference>>) -> Result<(), Difference> {
    results.filter_map(Result::err).min_by_key(|found| !found.misspelt).map_or(Ok(()), Err)
}

impl Difference {
    fn misspelt<'a>(key: &str, valid: impl Iterator<Item = &'a str>) -> Self {
        Self { path: key.to_owned(), misspelt: true, cause: unknown("key", key, valid) }
    }

    fn under(mut self, key: &str) -> Self {
        let dot = if self.path.is_empty() || self.path.starts_with('[') { "" } else { "." };
        self.path = format!("{key}{dot}{}", self.path);
        self
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.path, self.cause)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn differs(expected: Value) -> Option<String> {
        let actual = json!({ "heading": 359.999, "slice": "NE", "zone": "yard", "name": "\u{e9}", "at": [0, 1], "focus": null,
            "guards": [{ "state": "patrol" }, { "state": "chase" }] });
        let expectation = Expectation { pattern: Pattern::new(), within: 0.01 };
        expectation.compare("", &expected, &actual).err().map(|found| found.to_string())
    }

    #[test]
    fn headings_wrap_and_choices_take_any_case() {
        let loose = json!({ "heading": 0, "slice": "ne", "guards": [{ "state": "Patrol" }] });
        assert_eq!(differs(loose), None);
    }

    #[test]
    fn an_accent_matches_however_it_was_typed() {
        assert_eq!(differs(json!({ "name": "e\u{301}" })), None);
    }

    #[test]
    fn a_difference_names_its_path_and_both_values() {
        let found = differs(json!({ "guards": [{}, { "state": "patrol" }] }));
        assert_eq!(found.unwrap(), r#"guards[1].state: expected "patrol", found "chase""#);
        for wrong in [
            json!({ "zone": "Yard" }),
            json!({ "at": [0] }),
            json!({ "guards": [] }),
            json!({ "focus": {} }),
        ] {
            assert!(differs(wrong.clone()).is_some(), "{wrong}");
        }
    }

    #[test]
    fn a_misspelt_key_is_not_hidden_by_another_difference() {
        let found = differs(json!({ "zone": "vault", "slise": "N" })).unwrap();
        assert!(found.starts_with(r#"slise: unknown key "slise"; did you mean "slice"?"#));
    }
}

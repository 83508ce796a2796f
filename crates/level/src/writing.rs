//! Writes a level as a designer would: with short numbers, and without what is the default.

use std::path::Path;

use serde_json::Value;
use sixfold_document::{Faults, Node, indent};

use crate::{Level, LevelFile};

impl LevelFile {
    /// The text of its file. Comments are no part of the data, so there are none.
    pub fn to_json(&self) -> String {
        // Through text, so that 0.7 is written as 0.7 and not as its nearest double.
        let tree = serde_json::to_string(self).and_then(|text| serde_json::from_str(&text));
        let (mut tree, schema) = (tree.unwrap_or_default(), Level::schema().to_value());
        drop_defaults(&mut tree, &schema, &schema);
        indent(&tree.to_string())
    }

    /// Checks it as the file at `path`, which gives its default id and the folder of its sounds and models.
    ///
    /// # Errors
    /// With everything that is wrong with it, each at its line of [`to_json`](Self::to_json).
    pub fn check(&self, path: impl AsRef<Path>) -> Result<Level, Faults> {
        let name = path.as_ref().display().to_string();
        Level::from_document(&Node::json(&name, self.to_json().as_bytes())?, path.as_ref())
    }
}

fn drop_defaults(value: &mut Value, schema: &Value, root: &Value) {
    let named = schema["$ref"].as_str().and_then(|path| root.pointer(&path[1..]));
    let forms = ["anyOf", "oneOf"].into_iter().filter_map(|key| schema[key].as_array()).flatten();
    named.into_iter().chain(forms).for_each(|form| drop_defaults(value, form, root));
    match value {
        Value::Array(list) => {
            list.iter_mut().for_each(|it| drop_defaults(it, &schema["items"], root))
        }
        Value::Object(table) => {
            // A model's size and colour mean something else when they are left out.
            let is_model = table.get("form").is_some_and(|form| form == "model");
            table.retain(|key, value| {
                let field = &schema["properties"][key];
                let is_default = match key.as_str() {
                    "size" if is_model => alike(value, &[0, 0, 0].into()),
                    "colour" if is_model => value == "#ffffff",
                    _ => field.get("default").is_some_and(|default| alike(default, value)),
                };
                drop_defaults(value, field, root);
                !is_default
            });
        }
        _ => {}
    }
}

/// Whether they are the same once read, when numbers have single precision.
fn alike(a: &Value, b: &Value) -> bool {
    let all =
        |a: Vec<_>, b: Vec<_>| a.len() == b.len() && a.into_iter().zip(b).all(|(a, b)| alike(a, b));
    match (a, b) {
        (Value::Number(a), Value::Number(b)) => {
            a.as_f64().map(|a| a as f32) == b.as_f64().map(|b| b as f32)
        }
        (Value::Array(a), Value::Array(b)) => all(a.iter().collect(), b.iter().collect()),
        (Value::Object(a), Value::Object(b)) => {
            a.keys().eq(b.keys()) && all(a.values().collect(), b.values().collect())
        }
        _ => a == b,
    }
}

//! The level's JSON Schema, as forms to fill in. It comes from the level's own types, so whatever
//! they gain is here too.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde_json::{Map, Value, json};
use sixfold_level::Level;

use crate::referent::Referent;
use crate::thing::Sort;
use crate::values::items;

/// The forms by their names in the schema. That of the level has none.
static FORMS: LazyLock<BTreeMap<String, Form>> = LazyLock::new(|| {
    let schema = Level::schema().to_value();
    let named = schema["$defs"].as_object().into_iter().flatten();
    let all = named.map(|(name, node)| (name.as_str(), node)).chain([("", &schema)]);
    all.map(|(name, node)| (name.to_owned(), Form::read(name, node))).collect()
});

#[derive(Debug)]
pub(crate) enum Form {
    Flag,
    Number {
        is_whole: bool,
    },
    Text,
    /// One fixed text.
    Word(String),
    /// With its length, if that is fixed.
    List(Box<Form>, Option<usize>),
    Table(Vec<Field>),
    /// A table whose keys are the designer's.
    Map(Box<Form>),
    Either(Vec<Form>),
    Named(String),
    Anything,
}

#[derive(Debug)]
pub(crate) struct Field {
    pub(crate) key: String,
    pub(crate) about: String,
    form: Form,
    /// Null if it has none.
    pub(crate) default: Value,
    pub(crate) is_required: bool,
    pub(crate) refers_to: &'static [Referent],
}

impl Field {
    pub(crate) fn form(&self) -> &Form {
        self.form.resolved()
    }

    /// What it has when it is first written.
    pub(crate) fn blank(&self) -> Value {
        if self.default.is_null() { self.form.blank() } else { self.default.clone() }
    }
}

impl Form {
    pub(crate) fn level() -> &'static Self {
        &FORMS[""]
    }

    pub(crate) fn zone() -> &'static Self {
        &FORMS["Zone"]
    }

    pub(crate) fn of(sort: Sort) -> &'static Self {
        match Self::zone().field(sort.list()).map(Field::form) {
            Some(Self::List(item, _)) => item.resolved(),
            _ => &Self::Anything,
        }
    }

    #[cfg(test)]
    pub(crate) fn all() -> impl Iterator<Item = (&'static String, &'static Self)> {
        FORMS.iter()
    }

    /// `name` is that of the definition that the node stands in. Null is left out, since a key that
    /// may be null may as well be missing.
    fn read(name: &str, node: &Value) -> Self {
        if let Some((_, named)) = node["$ref"].as_str().and_then(|it| it.rsplit_once('/')) {
            return Self::Named(named.to_owned());
        } else if let Some(word) = node["const"].as_str() {
            return Self::Word(word.to_owned());
        }
        let options = items(&node["oneOf"]).iter().chain(items(&node["anyOf"]));
        let options = options.filter(|it| it["type"] != "null").map(|it| Self::read(name, it));
        let words = items(&node["enum"]).iter().filter_map(|it| Some(it.as_str()?.to_owned()));
        let mut forms = Vec::from_iter(options.chain(words.map(Self::Word)));
        if forms.is_empty() {
            let types = items(&node["type"]).iter().chain([&node["type"]]);
            forms.extend(types.filter_map(|it| Self::of_type(it.as_str()?, name, node)));
        }
        if forms.len() > 1 { Self::Either(forms) } else { forms.pop().unwrap_or(Self::Anything) }
    }

    fn of_type(kind: &str, name: &str, node: &Value) -> Option<Self> {
        let inner = |key| Box::new(Self::read(name, &node[key]));
        let field = |(key, it): (&String, &Value)| Field {
            key: key.clone(),
            about: it["description"].as_str().unwrap_or_default().replace('\n', " "),
            form: Self::read(name, it),
            default: it["default"].clone(),
            is_required: items(&node["required"]).iter().any(|required| required == key),
            refers_to: Referent::of(name, key),
        };
        Some(match (kind, node["properties"].as_object()) {
            ("boolean", _) => Self::Flag,
            ("number" | "integer", _) => Self::Number { is_whole: kind == "integer" },
            ("string", _) => Self::Text,
            ("array", _) => {
                let length = node["maxItems"].as_u64().filter(|most| node["minItems"] == *most);
                Self::List(inner("items"), length.map(|it| it as usize))
            }
            ("object", Some(fields)) => Self::Table(fields.iter().map(field).collect()),
            ("object", None) => Self::Map(inner("additionalProperties")),
            _ => return None,
        })
    }

    pub(crate) fn resolved(&self) -> &Self {
        if let Self::Named(name) = self { FORMS[name].resolved() } else { self }
    }

    pub(crate) fn fields(&self) -> &[Field] {
        if let Self::Table(fields) = self.resolved() { fields } else { &[] }
    }

    pub(crate) fn field(&self, key: &str) -> Option<&Field> {
        self.fields().iter().find(|field| field.key == key)
    }

    /// Whether a value is of this form, as far as its outside shows.
    pub(crate) fn fits(&self, value: &Value) -> bool {
        match self.resolved() {
            Self::Flag => value.is_boolean(),
            Self::Number { .. } => value.is_number(),
            Self::Text => value.is_string(),
            Self::Word(word) => value.as_str().is_some_and(|it| it.eq_ignore_ascii_case(word)),
            Self::List(_, None) => value.is_array(),
            Self::List(item, Some(length)) => {
                items(value).len() == *length && items(value).iter().all(|it| item.fits(it))
            }
            Self::Table(_) | Self::Map(_) => value.is_object(),
            Self::Either(_) => self.choice(value).is_some(),
            Self::Named(_) | Self::Anything => true,
        }
    }

    /// Of several forms, the one that a value has.
    pub(crate) fn choice(&self, value: &Value) -> Option<&Self> {
        let Self::Either(options) = self.resolved() else { return None };
        let has = |field: &Field| !field.is_required || value.get(&field.key).is_some();
        options.iter().map(Self::resolved).find(|it| it.fits(value) && it.fields().iter().all(has))
    }

    /// The least that has this form.
    pub(crate) fn blank(&self) -> Value {
        match self.resolved() {
            Self::Flag => json!(true),
            Self::Number { .. } => json!(0),
            Self::Text => json!(""),
            Self::Word(word) => json!(word),
            Self::List(item, length) => vec![item.blank(); length.unwrap_or(0)].into(),
            Self::Either(options) => options[0].blank(),
            other => {
                let required = other.fields().iter().filter(|field| field.is_required);
                Map::from_iter(required.map(|field| (field.key.clone(), field.blank()))).into()
            }
        }
    }

    /// A value of this form that keeps what it can of one in another, as a stop keeps its place.
    pub(crate) fn converted(&self, old: &Value) -> Value {
        let mut members = old.as_object().into_iter().flat_map(Map::values);
        match self.fields() {
            [first, _, ..] if first.form.fits(old) => json!({ &first.key: old }),
            [] => members.find(|it| self.fits(it)).map_or_else(|| self.blank(), Value::clone),
            _ => self.blank(),
        }
    }

    /// What it is called among the others of a choice.
    pub(crate) fn title(&self) -> &str {
        match self.resolved() {
            Self::Word(word) => word,
            Self::Table(fields) if fields.len() == 1 => &fields[0].key,
            Self::Flag => "yes or no",
            Self::Number { .. } => "number",
            Self::Text => "name",
            Self::List(..) => "place",
            _ => "in full",
        }
    }
}

use std::path::Path;
use std::sync::Arc;

use jsonc_parser::common::Ranged;
use jsonc_parser::errors::{ParseError, ParseErrorKind};
use jsonc_parser::tokens::Token;
use jsonc_parser::{CollectOptions, ParseOptions, Scanner, ScannerOptions, ast};

use crate::node::{Entry, MAX_DEPTH, Value, check_keys, too_deep};
use crate::place::{Place, Source};
use crate::{Fault, Faults, MAX_BYTES, Node, encoding, read_file};

/// A tree takes far more memory than its text, so its values are limited too.
const MAX_VALUES: usize = 2_000_000;
const CURLY: [char; 2] = ['“', '”'];

impl Node {
    /// Parses JSON. `name` is what faults will call the document.
    ///
    /// # Errors
    /// If it isn't JSON, or repeats a key.
    pub fn json(name: &str, bytes: &[u8]) -> Result<Self, Faults> {
        let source = encoding::decode(name, bytes)?;
        check_count(&source, &source.text)?;
        parse(&source, None)
    }

    /// Reads a JSON file.
    ///
    /// # Errors
    /// If it can't be read or parsed.
    pub fn json_file(path: &Path) -> Result<Self, Faults> {
        Self::json(&path.display().to_string(), &read_file(path, MAX_BYTES)?)
    }
}

/// An `outline` of the text is parsed in its place, and its lists are left [unread](Value::Unread).
pub(crate) fn parse(source: &Arc<Source>, outline: Option<&str>) -> Result<Node, Faults> {
    let root =
        syntax(outline.unwrap_or(&source.text)).map_err(|error| syntax_fault(source, &error))?;
    let root = root.ok_or_else(|| Place::new(source, 0).fault("the file is empty"))?;
    let mut repeats = Faults::default();
    let root = convert((source, outline.is_some()), root, 0, &mut repeats)?;
    repeats.or_value(Some(root))
}

/// The parser's tree of a text, unless that is empty.
pub(crate) fn syntax(text: &str) -> Result<Option<ast::Value<'_>>, ParseError> {
    // A missing comma is more often a lost value, or a decimal comma, than a matter of style.
    let options = ParseOptions {
        allow_missing_commas: false,
        allow_hexadecimal_numbers: false,
        allow_non_finite_numbers: false,
        ..ParseOptions::default()
    };
    jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &options).map(|it| it.value)
}

/// Counts the values before any memory is spent on them.
pub(crate) fn check_count(source: &Arc<Source>, text: &str) -> Result<(), Fault> {
    // Each takes at least two bytes, so most files need no counting.
    if text.len() <= 2 * MAX_VALUES {
        return Ok(());
    }
    let (mut scanner, mut values) = (Scanner::new(text, &ScannerOptions::default()), 0);
    // What can't be scanned can't be parsed either, and gets its fault then.
    while let Ok(Some(token)) = scanner.scan() {
        values +=
            usize::from(matches!(token, Token::Comma | Token::OpenBrace | Token::OpenBracket));
        if values > MAX_VALUES {
            let cause = format!("the file has more than the limit of {MAX_VALUES} values");
            return Err(Place::new(source, scanner.token_start()).fault(cause));
        }
    }
    Ok(())
}

fn syntax_fault(source: &Arc<Source>, error: &ParseError) -> Fault {
    let place = Place::new(source, error.range().start);
    let rest = source.text.get(error.range().start..).unwrap_or_default();
    match error.kind() {
        ParseErrorKind::NestingDepthExceeded => too_deep(&place),
        _ if rest.starts_with(CURLY) => {
            place.fault("this is not valid JSON: a curly quote stands where \" belongs")
        }
        ParseErrorKind::UnexpectedToken => {
            let word =
                rest.split(|c| " \t\n,]}".contains(c)).next().filter(|word| !word.is_empty());
            let word: String =
                word.map_or(rest.chars().take(1), |it| it.chars().take(20)).collect();
            place.fault(format!("this is not valid JSON: {word} can't stand here"))
        }
        kind => place.fault(format!("this is not valid JSON: {}", kind.to_string().to_lowercase())),
    }
}

fn convert(
    (source, is_outline): (&Arc<Source>, bool),
    value: ast::Value<'_>,
    depth: usize,
    repeats: &mut Faults,
) -> Result<Node, Fault> {
    let place = Place::new(source, value.range().start);
    if depth > MAX_DEPTH {
        return Err(too_deep(&place));
    }
    let mut inner = |value| convert((source, is_outline), value, depth + 1, repeats);
    let value = match value {
        ast::Value::NullKeyword(_) => Value::Null,
        ast::Value::BooleanLit(literal) => Value::Bool(literal.value),
        ast::Value::NumberLit(literal) => Value::Number(literal.value.into()),
        ast::Value::StringLit(literal) => Value::Text(literal.value.into()),
        ast::Value::Array(list) if is_outline => Value::Unread(list.range.end - list.range.start),
        ast::Value::Array(list) => {
            Value::List(list.elements.into_iter().map(inner).collect::<Result<_, _>>()?)
        }
        ast::Value::Object(table) => {
            let entries = table.properties.into_iter().map(|property| {
                let place = Place::new(source, property.range.start);
                Ok(Entry::new(property.name.as_str(), place, inner(property.value)?))
            });
            let entries = entries.collect::<Result<Vec<_>, Fault>>()?;
            repeats.extend(check_keys(&entries).err());
            Value::Table(entries)
        }
    };
    Ok(Node { value, place })
}

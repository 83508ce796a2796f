//! Documents that the program has written itself, such as saves. A level within its limits can make one
//! that has far too many values for a tree. Its lists then stay text until they are decoded.

use std::path::Path;

use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};

use crate::json::{check_count, parse};
use crate::{Faults, MAX_BYTES, Node, encoding, read_file};

/// The size of the largest document that [`Node::large_json_file`] reads, 1 GiB.
pub const MAX_LARGE_BYTES: u64 = 1 << 30;

impl Node {
    /// As [`json`](Self::json), with no limit to the values in lists. Past the usual limit, lists
    /// must be strict JSON, and have no [`items`](Self::items): they can only be decoded.
    ///
    /// # Errors
    /// If it isn't JSON, or repeats a key.
    pub fn large_json(name: &str, bytes: &[u8]) -> Result<Self, Faults> {
        let source = encoding::decode(name, bytes)?;
        if check_count(&source, &source.text).is_ok() {
            return parse(&source, None);
        }
        let outline = without_items(&source.text);
        check_count(&source, &outline)?;
        parse(&source, Some(&outline))
    }

    /// Reads such a file. A pipe may be endless, so that has the usual limit to its size.
    ///
    /// # Errors
    /// If it can't be read or parsed.
    pub fn large_json_file(path: &Path) -> Result<Self, Faults> {
        let limit = if path.is_file() { MAX_LARGE_BYTES } else { MAX_BYTES };
        Self::large_json(&path.display().to_string(), &read_file(path, limit)?)
    }
}

/// The text with blanks for all that stands within a list, so that the rest keeps its place.
fn without_items(text: &str) -> String {
    let (mut scanner, mut depth) = (Scanner::new(text, &ScannerOptions::default()), 0_usize);
    let mut outline = String::with_capacity(text.len());
    // What can't be scanned is left for the parser to find fault with.
    while let Ok(Some(token)) = scanner.scan() {
        match (token, depth) {
            (Token::OpenBracket, 0) => {
                outline.push_str(&text[outline.len()..scanner.token_end()]);
                depth = 1;
            }
            (Token::OpenBracket, _) => depth += 1,
            (Token::CloseBracket, 1) => {
                outline.push_str(&" ".repeat(scanner.token_start() - outline.len()));
                depth = 0;
            }
            (Token::CloseBracket, 2..) => depth -= 1,
            _ => {}
        }
    }
    if depth > 0 {
        outline.push_str(&" ".repeat(scanner.token_start().saturating_sub(outline.len())));
    }
    outline.push_str(&text[outline.len()..]);
    outline
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    fn document(last: &str) -> String {
        let rows = "[0,0,0,0,0,0,0,0,1],".repeat(210_000);
        format!("{{ \"name\": \"[é\", // ]\n\"zones\": {{ \"a\": [{rows}\n{last}], \"b\": [] }} }}")
    }

    type Zones = BTreeMap<String, Vec<[u8; 9]>>;

    #[test]
    fn lists_beyond_the_limit_of_a_tree_are_read_whole_and_written_back() {
        let text = document("[1,2,3,4,5,6,7,8,9]");
        assert!(Node::json("a.json", text.as_bytes()).unwrap_err().to_string().contains("limit"));
        let root = Node::large_json("a.json", text.as_bytes()).unwrap();
        assert_eq!(root.near("name").as_str(), Some("[é"));
        let zones: Zones = root.near("zones").decode().unwrap();
        assert_eq!((zones["a"].len(), zones["a"][210_000][8], zones["b"].len()), (210_001, 9, 0));
        let again = Node::large_json("b.json", root.to_string().as_bytes()).unwrap();
        assert!(again.near("zones").decode::<Zones>().unwrap() == zones);
    }

    #[test]
    fn a_fault_in_such_a_list_has_its_place() {
        let root = Node::large_json("a.json", document("[1,true]").as_bytes()).unwrap();
        let fault = root.near("zones").decode::<Zones>().unwrap_err().to_string();
        assert!(fault.starts_with("a.json:3:") && fault.contains("boolean `true`"), "{fault}");
        let cut = Node::large_json("a.json", &document("[1]").as_bytes()[..4_100_000]).unwrap_err();
        assert!(cut.to_string().contains("not valid JSON"), "{cut}");
    }
}

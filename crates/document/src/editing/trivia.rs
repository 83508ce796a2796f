//! The white space and comments between values.

use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};

pub(super) const LINE_ENDS: [char; 2] = ['\n', '\r'];
pub(super) const SPACES: [char; 2] = [' ', '\t'];

/// Where one of some characters first stands outside a comment.
pub(super) fn find(trivia: &str, wanted: &[char]) -> Option<usize> {
    let mut from = 0;
    if trivia.contains('/') {
        let mut scanner = Scanner::new(trivia, &ScannerOptions::default());
        while let Ok(Some(token)) = scanner.scan() {
            if matches!(token, Token::CommentLine(_) | Token::CommentBlock(_)) {
                if let Some(at) = trivia[from..scanner.token_start()].find(wanted) {
                    return Some(from + at);
                }
                from = scanner.token_end();
            }
        }
    }
    trivia[from..].find(wanted).map(|at| from + at)
}

/// Parts the rest of a line, with its end, from what follows. With no line end, all of it follows.
pub(super) fn split_line(trivia: &str) -> (&str, &str) {
    let end = find(trivia, &LINE_ENDS).map(|at| at + line_end(&trivia[at..]).len());
    trivia.split_at(end.unwrap_or(0))
}

/// The first line end of a text, or the usual one if it has none.
pub(super) fn line_end(text: &str) -> &'static str {
    match text.find(LINE_ENDS).map(|at| &text[at..]) {
        Some(rest) if rest.starts_with("\r\n") => "\r\n",
        Some(rest) if rest.starts_with('\r') => "\r",
        _ => "\n",
    }
}

/// What follows the last line end.
pub(super) fn last_line(trivia: &str) -> &str {
    trivia.rsplit(LINE_ENDS).next().unwrap_or_default()
}

/// The white space that the last line begins with.
pub(super) fn indent(trivia: &str) -> &str {
    let line = last_line(trivia);
    &line[..line.len() - line.trim_start().len()]
}

pub(super) fn is_blank(trivia: &str) -> bool {
    trivia.trim().is_empty()
}

//! Lays out JSON for reading. Unlike serde's layout, it keeps a point or a pose on one line.

/// Whatever is no longer than this, as compact JSON, stays on one line.
const SHORT: usize = 64;

/// Indents JSON that has no white space of its own, as saves are indented.
pub fn indent(compact: &str) -> String {
    let mut text = String::with_capacity(compact.len() * 2);
    let new_line = |text: &mut String, depth: usize| {
        text.push('\n');
        text.extend(std::iter::repeat_n("  ", depth));
    };
    // The depth in broken-up values, and below that in those that stay on one line.
    let (mut depth, mut inline) = (0_usize, 0);
    for (offset, c, quoted) in scan(compact) {
        match c {
            _ if quoted => text.push(c),
            '{' | '[' if inline > 0 || (depth > 0 && is_short(&compact[offset..])) => {
                inline += 1;
                text.push(c);
            }
            '}' | ']' if inline > 0 => {
                inline -= 1;
                text.push(c);
            }
            '{' | '[' | ',' if inline == 0 => {
                depth += usize::from(c != ',');
                text.push(c);
                new_line(&mut text, depth);
            }
            '}' | ']' => {
                depth = depth.saturating_sub(1);
                new_line(&mut text, depth);
                text.push(c);
            }
            ',' | ':' => text.extend([c, ' ']),
            _ => text.push(c),
        }
    }
    text + "\n"
}

/// Each character with its offset, and whether it is part of a string.
fn scan(json: &str) -> impl Iterator<Item = (usize, char, bool)> {
    let (mut quoted, mut escaped) = (false, false);
    json.char_indices().map(move |(offset, c)| {
        quoted ^= c == '"' && !escaped;
        escaped = c == '\\' && !escaped;
        (offset, c, quoted)
    })
}

/// Whether the list or table that `json` starts with is short.
fn is_short(json: &str) -> bool {
    let mut depth = 0;
    scan(json).take(SHORT).filter(|(_, _, quoted)| !quoted).any(|(_, c, _)| {
        depth += i32::from(matches!(c, '{' | '[')) - i32::from(matches!(c, '}' | ']'));
        depth == 0
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_values_stay_on_a_line_and_strings_are_untouched() {
        let long = "x".repeat(60);
        let compact = format!(r#"{{"a":[0,1.6],"b":{{"c":"],\":\\","d":"{long}"}}}}"#);
        let expected = format!(
            "{{\n  \"a\": [0, 1.6],\n  \"b\": {{\n    \"c\": \"],\\\":\\\\\",\n    \"d\": \"{long}\"\n  }}\n}}\n"
        );
        assert_eq!(indent(&compact), expected);
    }
}

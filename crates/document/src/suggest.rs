use crate::fault::printable;

/// Longer lists of valid names are left out of a message.
pub(crate) const MAX_LISTED: usize = 32;
/// Measuring how far apart two names are is slow, so only this many are measured.
const MAX_MEASURED: usize = 100;

/// Says that `found` is no known `what`, and names the nearest and the valid ones.
///
/// ```
/// assert_eq!(
///     sixfold_document::unknown("runner", "inlin", ["threaded", "inline"]),
///     r#"unknown runner "inlin"; did you mean "inline"? Valid: threaded, inline"#
/// );
/// ```
pub fn unknown<'a>(what: &str, found: &str, valid: impl IntoIterator<Item = &'a str>) -> String {
    let found: String = found.chars().take(80).collect();
    let valid: Vec<_> = valid.into_iter().filter(|name| !name.starts_with('$')).collect();
    let nearest = match nearest(&found, valid.clone()) {
        Some(nearest) => format!("did you mean \"{nearest}\"?"),
        None => "there is none".to_owned(),
    };
    let list = match valid.len() {
        2..=MAX_LISTED => format!(" Valid: {}", valid.join(", ")),
        _ => String::new(),
    };
    printable(format!("unknown {what} \"{found}\"; {nearest}{list}").chars())
}

fn nearest<'a>(found: &str, mut valid: Vec<&'a str>) -> Option<&'a str> {
    if valid.len() > MAX_MEASURED {
        // A slip leaves most of a name's start and end as they were.
        let same = |(a, b): &(u8, u8)| a.eq_ignore_ascii_case(b);
        valid.sort_by_cached_key(|name| {
            let start = name.bytes().zip(found.bytes()).take_while(same).count();
            let end = name.bytes().rev().zip(found.bytes().rev()).take_while(same).count();
            std::cmp::Reverse(start + end)
        });
    }
    let found = found.to_lowercase();
    let distance = |name: &&str| strsim::osa_distance(&name.to_lowercase(), &found);
    valid.into_iter().take(MAX_MEASURED).min_by_key(distance)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_nearest_is_found_among_thousands() {
        let names: Vec<_> = (0..5000).map(|number| format!("tree {number}")).collect();
        let said = super::unknown("object", "tere 4321", names.iter().map(String::as_str));
        assert_eq!(said, r#"unknown object "tere 4321"; did you mean "tree 4321"?"#);
    }
}

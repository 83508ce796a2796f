/// Longer lists of valid names are left out of a message.
const MAX_LISTED: usize = 24;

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
    let distance =
        |name: &&&str| strsim::damerau_levenshtein(&name.to_lowercase(), &found.to_lowercase());
    let nearest = match valid.iter().min_by_key(distance) {
        Some(nearest) => format!("did you mean \"{nearest}\"?"),
        None => "there is none".to_owned(),
    };
    let list = match valid.len() {
        2..=MAX_LISTED => format!(" Valid: {}", valid.join(", ")),
        _ => String::new(),
    };
    format!("unknown {what} \"{found}\"; {nearest}{list}")
}

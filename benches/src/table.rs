//! Prints the rows of a Markdown table as they are measured.

use std::fmt::Display;

/// What a ratio should be.
#[derive(Clone, Copy)]
pub enum Target {
    /// The baseline takes at least this many times as long.
    Faster(f64),
    /// Ours takes at most this many times the baseline.
    AtMost(f64),
}

/// Begins the table.
pub fn heading() {
    println!("| what | measured | baseline | ratio | target |\n| --- | --- | --- | --- | --- |");
}

/// A measurement beside its baseline.
pub fn ratio(what: impl Display, [ours, baseline]: [f64; 2], unit: &str, target: Target) {
    let (ratio, words, met, limit) = match target {
        Target::Faster(least) => (baseline / ours, "times faster", baseline / ours >= least, least),
        Target::AtMost(most) => (ours / baseline, "times", ours / baseline <= most, most),
    };
    let verdict = verdict(met);
    println!(
        "| {what} | {ours:.2} {unit} | {baseline:.2} {unit} | {ratio:.2} {words} | {limit}: {verdict} |"
    );
}

/// A measurement that must stay under a limit.
pub fn limit(what: impl Display, value: f64, unit: &str, under: f64) {
    let shown = (value * 1000.0).round() / 1000.0;
    println!("| {what} | {shown}{unit} | | | under {under}{unit}: {} |", verdict(value < under));
}

fn verdict(met: bool) -> &'static str {
    if met { "met" } else { "**missed**" }
}

/// A measurement by itself.
pub fn figure(what: impl Display, value: impl Display) {
    println!("| {what} | {value} | | | |");
}

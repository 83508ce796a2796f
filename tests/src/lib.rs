//! Runs the Rust examples of the manual. The tests that cross crates are in `tests/it`.

#[cfg(doctest)]
#[doc = include_str!("../../docs/subsystems.md")]
struct Subsystems;

#[cfg(doctest)]
#[doc = include_str!("../../docs/lab.md")]
struct Lab;

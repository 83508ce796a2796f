//! Runs the Rust examples of the manual. The tests that cross crates are in `tests/it`.

#[cfg(doctest)]
#[doc = concat!("```\n", include_str!("../../examples/embedding/src/main.rs"), "```")]
#[doc = include_str!("../../docs/embedding.md")]
#[doc = include_str!("../../docs/architecture.md")]
#[doc = include_str!("../../docs/drawing.md")]
#[doc = include_str!("../../docs/levels.md")]
#[doc = include_str!("../../docs/lab.md")]
#[doc = include_str!("../../docs/solving.md")]
#[doc = include_str!("../../docs/subsystems.md")]
struct Manual;

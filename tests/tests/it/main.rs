//! Tests that cross crates.

#![expect(clippy::unwrap_used, reason = "the helpers of tests fail as tests do")]

mod advice;
mod campaign;
mod conditions;
mod conventions;
mod echoes;
mod faults;
mod flows;
mod gazes;
mod guiding;
mod hearing;
mod heist_menu;
mod logic;
mod models;
mod monkey;
mod museum;
mod mutations;
mod objects;
mod pictures;
mod recordings;
mod released;
mod reload;
mod replays;
mod runs;
mod saves;
mod scenarios;
mod scores;
mod soak;
mod solid;
mod solving;
mod sound;
#[cfg(target_os = "linux")]
mod speakers;
mod stealth;
mod support;
mod swaps;
mod tours;
mod travel;

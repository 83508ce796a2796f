//! The six heists.

mod menu;
mod tally;
mod tours;

use std::collections::BTreeSet;

use sixfold_game::Level;
use sixfold_solver::{Outcome, Solver};

use crate::support::root;

#[test]
fn each_has_three_marks_and_its_own_music_and_draws_no_warning() {
    let mut music = BTreeSet::new();
    for (title, level) in Level::campaign() {
        assert_eq!(level.review().to_string(), "", "{title}");
        let marks = level.marks();
        assert!(marks.seen.is_some() && marks.loot.is_some() && marks.time.is_some(), "{title}");
        music.extend(level.zones()[0].ambience);
    }
    assert_eq!(music.len(), 6);
}

#[test]
fn each_leads_to_the_next_whether_it_is_built_in_or_read_from_its_file() {
    let ids = Vec::from_iter(Level::campaign().iter().map(|(_, level)| level.id()));
    let from_file = Level::read(&root("config/levels/1-winding-key.json")).unwrap();
    for first in [&from_file, &Level::campaign()[0].1] {
        assert_eq!(Vec::from_iter(first.following().map(|it| it.unwrap().id())), ids[1..]);
    }
}

#[test]
fn the_solver_wins_each() {
    // Twice what the hardest takes.
    const TICKS: u64 = 800_000;
    for (title, level) in Level::campaign() {
        let outcome = Solver::new(level.clone()).effort(TICKS).solve(|_| true).unwrap();
        assert!(matches!(outcome, Outcome::Won(_)), "{title}: {outcome:?}");
    }
}

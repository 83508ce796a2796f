//! The solver on the levels that come with the game.

use sixfold_core::Vec3Swizzles;
use sixfold_game::Level;
use sixfold_solver::{Outcome, Solver};

use super::{watch, win};
use crate::support::{root, status};

fn read(name: &str) -> Level {
    Level::read(&root(&format!("config/levels/{name}.json"))).unwrap()
}

#[test]
fn each_is_won_unseen_at_a_walk_within_half_a_metre_of_the_centre() {
    for name in ["sixfold", "museum", "clockroom"] {
        let (proof, mut last) = (win(Solver::new(read(name))), sixfold_core::Vec2::ZERO);
        let end = watch(&proof, |frame| {
            let head = frame.body().head.position.xz();
            assert!(head.length() < 0.51 && head.distance(last) < 1.01 / 90.0, "{name}: {head}");
            last = head;
        });
        assert_eq!(status(&end, "/player/state"), "finished");
        assert_eq!((end.score().time, end.score().seen), (proof.time, 0), "{name}");
    }
}

#[test]
fn the_scenario_is_the_same_on_any_number_of_cores() {
    let [one, two, seven] =
        [1, 2, 7].map(|cores| win(Solver::new(read("museum")).cores(cores)).scenario());
    assert!(one == two && one == seven);
}

#[test]
fn a_search_that_is_cut_short_says_how_far_it_came() {
    let Outcome::Unfinished(progress) =
        Solver::new(read("museum")).effort(1500).solve(|_| true).unwrap()
    else {
        panic!("it came to an end")
    };
    assert!(
        progress.done > 0.0 && progress.done < 0.5 && progress.location.zone == "lobby",
        "{progress:?}"
    );
}

#[test]
fn the_museum_is_won_by_walking_straight_only_without_its_guards() {
    let mut file = read("museum").to_file();
    assert!(!Solver::new(file.check("museum.json").unwrap()).walks_straight().unwrap());
    for zone in &mut file.zones {
        zone.guards.iter_mut().for_each(|guard| guard.ignores_player = true);
    }
    assert!(Solver::new(file.check("museum.json").unwrap()).walks_straight().unwrap());
}

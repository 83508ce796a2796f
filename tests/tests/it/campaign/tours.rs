//! The scenarios in `config/tours`: one for each route of each heist.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use sixfold_agents::Duty;
use sixfold_core::Vec3Swizzles;
use sixfold_game::{Level, Scenario};

use super::tally::Tally;
use crate::support::{Run, files, read_scenario, status};

fn tours() -> Vec<PathBuf> {
    files("config/tours", "json")
}

fn is_won(run: Run, tour: &Path, watch: impl FnMut(&sixfold_game::Frame)) -> sixfold_game::Frame {
    let end = run.watch(watch);
    assert_eq!(status(&end, "/player/state"), "finished", "{}", tour.display());
    end
}

/// It prints the table that docs/campaign.md has.
#[test]
fn two_routes_win_each_heist_earn_all_its_marks_and_are_never_dull() {
    let played = Vec::from_iter(tours().into_iter().map(|tour| {
        let mut tally = Tally::default();
        let end = is_won(Run::of(read_scenario(&tour)), &tour, |frame| {
            let away = frame.input().real_head.position.xz().length();
            assert!(away <= 0.5, "{}, frame {}", tour.display(), frame.number);
            tally.watch(frame);
        });
        let Tally { hops, uses, decisions, dullest, .. } = tally;
        let [suspicions, chases] = [Duty::Suspicious, Duty::Chase].map(|it| tally.count(it));
        let (name, time) = (tour.file_stem().unwrap().display(), end.score().time.stopwatch());
        println!("| `{name}` | {time} | {hops} | {uses} | {decisions} | {suspicions} | {chases} |");
        assert!(dullest <= 4, "{name} goes {dullest} hops with nothing to do");
        (end, tally)
    }));

    let mut seconds = 0.0;
    for (title, level) in Level::campaign() {
        let routes = Vec::from_iter(played.iter().filter(|it| it.0.level.id() == level.id()));
        let [(one, its), (other, theirs)] = routes[..] else { panic!("{title} lacks two routes") };
        for (own, rest) in [(its, theirs), (theirs, its)] {
            assert!(
                own.places.difference(&rest.places).count() >= 3,
                "{title} has one route twice"
            );
        }
        for mark in ["seen", "loot", "time"] {
            let earns = |end| status(end, &format!("/score/marks/{mark}")) == true;
            assert!(earns(one) || earns(other), "nothing earns the mark for {mark} in {title}");
        }
        seconds += one.score().time.max(other.score().time).secs();
    }
    assert!(seconds >= 12.0 * 60.0, "{seconds} s");
    let tallies = || played.iter().map(|it| &it.1);
    for duty in [Duty::Suspicious, Duty::Chase, Duty::Search] {
        assert!(tallies().any(|it| it.count(duty) > 0), "{duty:?}");
    }
    assert!(tallies().any(|it| it.has_had_alarm) && tallies().any(|it| it.most_echoes >= 2));
}

#[test]
fn each_is_won_from_a_chair() {
    for tour in tours() {
        let run = Run::of(read_scenario(&tour)).set("player.seated=true");
        is_won(run, &tour, |frame| assert_eq!(frame.input().real_head.position.xz().length(), 0.0));
    }
}

/// A window's hand stays at one place before the head, so it can't swing or stretch.
#[test]
fn each_is_won_with_one_hand_that_is_held_as_in_a_window() {
    for tour in tours() {
        let mut file: Value = serde_json::from_slice(&std::fs::read(&tour).unwrap()).unwrap();
        let steps = file["steps"].as_array_mut().unwrap();
        assert!(steps.iter().all(|step| step.get("hand").is_none()));
        steps.insert(0, json!({ "hand": [0.25, -0.21, -0.4] }));
        let scenario = Scenario::parse(tour.to_str().unwrap(), &file.to_string()).unwrap();
        is_won(Run::of(scenario).set("player.one_handed=true"), &tour, |_| {});
    }
}

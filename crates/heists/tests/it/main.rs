//! Generated levels, played in the real game.

#![expect(clippy::unwrap_used, reason = "the helpers of tests fail as tests do")]

use std::sync::LazyLock;

use serde_json::json;
use sixfold_game::{ConfigSources, Frame, Game, Registry, Scenario, Script, Services, Session};
use sixfold_heists::{GenerateError, Generated, Generator, Heist};
use sixfold_solver::Solver;

/// Three that have between them guards, cameras, darkness and echoes.
static MADE: LazyLock<Vec<Generated>> =
    LazyLock::new(|| [2, 3, 5].map(|it| generator(1, it).generate(|| true).unwrap()).into());

fn generator(seed: u64, difficulty: u8) -> Generator {
    Generator::new(Heist::new(seed, difficulty).unwrap())
}

fn play(scenario: &str, watch: impl FnMut(&Frame)) -> Frame {
    let (scenario, registry) =
        (Scenario::parse("heist.json", scenario).unwrap(), Registry::standard());
    let mut settings = ConfigSources::default();
    settings.set("runner=inline").unwrap();
    let config = scenario.config(&settings).resolve(&registry).unwrap();
    let game = Game::new(registry, scenario.level().unwrap().clone(), config).unwrap();
    let mut session = Session::start(game, Services::default()).unwrap();
    Script::new(scenario).run(&mut session, watch).unwrap().unwrap();
    session.game().frame().clone()
}

fn status(frame: &Frame) -> serde_json::Value {
    serde_json::from_str(&frame.status().to_string()).unwrap()
}

#[test]
fn a_heist_comes_with_a_scenario_that_wins_it_unseen() {
    for made in MADE.iter() {
        let last = play(&made.scenario, |_| {});
        assert_eq!(status(&last)["player"]["state"], "finished", "{}", made.level.id());
        assert_eq!(last.score().seen, 0, "{}", made.level.id());
    }
}

#[test]
fn guards_are_all_that_stops_a_player_from_walking_straight_through() {
    for made in MADE.iter() {
        assert!(!Solver::new(made.level.clone()).walks_straight().unwrap(), "{}", made.level.id());
    }
    let mut file = MADE[0].level.to_file();
    file.zones[0].guards.clear();
    assert!(Solver::new(file.check("unguarded.json").unwrap()).walks_straight().unwrap());
}

#[test]
fn a_player_who_waits_above_the_rooms_is_never_noticed() {
    let (made, mut tried) = (&MADE[1], 0);
    let level: serde_json::Value = serde_json::from_str(&made.text).unwrap();
    for zone in made.level.to_file().zones {
        for landing in zone.platforms.iter().filter(|it| it.height > 1.0) {
            let start = json!({ "zone": zone.name, "platform": landing.at });
            let scenario =
                json!({ "level": level, "start": start, "rate": 20, "steps": [{ "wait": 30 }] });
            play(&scenario.to_string(), |frame| {
                let guards = status(frame)["guards"].take();
                assert!(
                    guards.as_array().unwrap().iter().all(|it| it["sees"] == "none"),
                    "{start}"
                );
            });
            tried += 1;
        }
    }
    assert!(tried >= 8, "only {tried} landings were found");
}

/// People share codes, and the solver's search decides which draft passes. So a change that fails
/// this gives old codes new levels, and must say so in the manual.
#[test]
fn a_code_gives_the_level_that_it_always_has() {
    let fold = |hash: u32, byte: u8| hash.wrapping_mul(31).wrapping_add(byte.into());
    let hashes = Vec::from_iter(MADE.iter().map(|it| it.text.trim_end().bytes().fold(0, fold)));
    assert_eq!(hashes, [3_320_140_335, 1_059_941_467, 181_785_754]);
}

#[test]
fn the_level_is_the_same_on_any_number_of_cores() {
    for cores in [1, 3] {
        assert!(generator(1, 2).cores(cores).generate(|| true).unwrap().text == MADE[0].text);
    }
}

#[test]
fn work_that_is_called_off_gives_no_level_even_if_it_is_wanted_again() {
    for refusal in [1, 2, 10] {
        let mut asked = 0;
        let made = generator(1, 1).generate(|| {
            asked += 1;
            asked != refusal
        });
        assert!(matches!(made, Err(GenerateError::CalledOff)), "at question {refusal}");
    }
}

//! The six heists, in the program.

use serde_json::{Value, json};

use crate::home::Home;

/// The steps that go to the menu, and choose a level there.
fn choose(title: &str) -> [Value; 6] {
    let [menu, heists, title] = ["Menu", "Heists", title].map(|label| json!({ "choose": label }));
    [json!({ "press": "pause" }), menu, json!({ "go": "N" }), heists, title, json!({ "wait": 0.1 })]
}

fn play(home: &Home, steps: &[Value]) {
    home.write("walk.json", json!({ "steps": steps }).to_string());
    let line = "--display none --saves saves --scenario walk.json";
    assert!(home.command(line).status().unwrap().success());
}

/// The level that a run without a picture is in, after these arguments.
fn level_of(home: &Home, arguments: &str) -> Value {
    let line = format!("--display none --saves saves --frames 1 --status - {arguments}");
    let status = home.command(&line).output().unwrap().stdout;
    serde_json::from_slice::<Value>(&status).unwrap()["level"].take()
}

#[test]
fn a_save_that_is_loaded_without_a_level_opens_in_the_built_in_one_that_it_belongs_to() {
    let home = Home::new();
    assert_eq!(level_of(&home, ""), "sixfold");
    let saves = |slot| json!({ "save": slot });
    play(
        &home,
        &[
            &[json!({ "wait": 0.1 }), saves(1), saves(2)],
            &choose("3. The Moon Dial")[..],
            &[saves(2)],
        ]
        .concat(),
    );
    for (save, level) in [
        ("auto", "sixfold-3"),
        ("1", "sixfold"),
        ("2", "sixfold-3"),
        ("saves/gamestate_2.json", "sixfold"),
    ] {
        assert_eq!(level_of(&home, &format!("--load {save}")), level, "{save}");
    }
}

#[test]
fn the_menu_has_the_first_level_and_the_endless_run_beside_the_heists() {
    let home = Home::new();
    let is_in = |level| [json!({ "expect": { "level": level } })];
    let legs =
        [("6. The Sun", "sixfold-6"), ("The first level", "sixfold"), ("Endless run", "heist-0-1")];
    play(&home, &legs.map(|(title, level)| [&choose(title)[..], &is_in(level)].concat()).concat());
}

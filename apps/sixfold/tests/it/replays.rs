//! `replay` with `--level`, `--until` and `--save`.

use serde_json::{Value, json};

use crate::home::Home;

const RAISED: &str = r#"{ "zones": [{ "name": "двор", "platforms": [{ "at": [0, 0] }, { "at": [0, -1], "height": 1 }] }] }"#;

/// With a recording of 110 frames, in which the player goes north.
fn recorded() -> Home {
    let home = Home::new();
    home.scenario("hop.json", json!([{ "go": "N" }]));
    home.run("--display none --scenario hop.json --record run.sixrec --status played.jsonl", 0);
    home.write("raised.json", RAISED);
    home
}

fn statuses(home: &Home, name: &str) -> Vec<Value> {
    String::from_utf8(home.read(name)).unwrap().lines().map(|it| it.parse().unwrap()).collect()
}

#[test]
fn until_stops_after_that_frame_and_its_save_opens_to_the_same_state() {
    let home = recorded();
    for frame in [1, 60, 110] {
        let line = format!("replay run.sixrec --until {frame} --save at.json --status seen.jsonl");
        let printed = home.run(&line, 0);
        assert!(printed.contains(&format!("frame {frame} is saved in at.json")), "{printed}");
        let seen = statuses(&home, "seen.jsonl");
        assert_eq!(seen, statuses(&home, "played.jsonl")[..frame]);
        assert_eq!(
            home.first_status("--level level.json --load at.json")["hash"],
            seen[frame - 1]["hash"]
        );
    }
    home.run("replay run.sixrec --save end.json", 0);
    assert_eq!(home.read("end.json"), home.read("at.json"));
    assert_ne!(home.read("at.json.bak"), home.read("at.json"), "the save before is kept");
    assert!(
        home.run("replay run.sixrec --until 7", 0).starts_with("7 frames replayed, each the same")
    );
}

#[test]
fn against_another_level_it_plays_to_the_end_and_saves_for_that_level() {
    let home = recorded();
    let printed =
        home.run("replay run.sixrec --level raised.json --status seen.jsonl --save end.json", 0);
    assert!(printed.starts_with("110 frames replayed against raised.json"), "{printed}");
    let last = statuses(&home, "seen.jsonl").pop().unwrap();
    assert!((last["player"]["head"][1].as_f64().unwrap() - 2.6).abs() < 1e-3, "{last}");
    assert_eq!(home.first_status("--level raised.json --load end.json")["hash"], last["hash"]);
}

#[test]
fn what_cannot_be_done_is_refused_before_any_file_changes() {
    let home = recorded();
    home.write("broken.json", "{ \"zones\": [oops");
    home.write("old.json", "mine");
    home.write("first.json", RAISED.replacen('{', r#"{ "next": "raised.json","#, 1));
    home.write("old.json.bak", RAISED);
    let kept = ["run.sixrec", "raised.json", "old.json", "old.json.bak", "played.jsonl"];
    let before = kept.map(|name| home.read(name));
    for (flags, cause) in [
        (
            "--until 111 --save old.json",
            "run.sixrec: the recording has no frame 111; its last is frame 110",
        ),
        ("--until 0 --save old.json", "count from 1"),
        ("--save ./run.sixrec", "would overwrite the recording"),
        ("--level raised.json --save raised.json", "would overwrite the level"),
        ("--level first.json --save raised.json", "would overwrite a later level"),
        ("--level raised.json --wav raised.json", "would overwrite the level"),
        (
            "--level old.json.bak --save old.json",
            "the save's backup (old.json.bak) would overwrite",
        ),
        ("--save played.jsonl", "same file"),
        ("--save no/such.json", "the save can't be written"),
        ("--save .", "must be a plain file"),
        ("--save -", "must be a plain file"),
        ("--level broken.json --save old.json", "broken.json:1:"),
    ] {
        let printed = home.run(&format!("replay run.sixrec --status played.jsonl {flags}"), 2);
        assert!(printed.contains(cause), "{flags}: {printed}");
    }
    let printed = home.run("replay run.sixrec --frames 5 --until 9 --save old.json", 1);
    assert!(printed.contains("old.json is not written: the replay ended at frame 5"), "{printed}");
    assert!(kept.map(|name| home.read(name)) == before);
}

#[test]
#[cfg(unix)]
fn pipes_on_either_side_cost_no_save() {
    let home = recorded();
    home.run("replay run.sixrec --until 100 --save wanted.json", 0);
    let piped = r#"cat run.sixrec | "$0" replay /dev/stdin --save at.json --until"#;
    home.shell(&format!("{piped} 100 --status - | head -n 1"));
    assert_eq!(home.read("at.json"), home.read("wanted.json"));
    let (status, printed) = home.shell(&format!("{piped} 200"));
    assert!(
        status == Some(1) && printed.contains("ended at frame 110, before frame 200"),
        "{printed}"
    );
}

//! Nothing is lost: not to another level, not to a wrong path, and not to a full disk.

use serde_json::{Value, json};

use crate::home::Home;

const PLAY: &str = "--display none --frames 20";

fn two_platforms(id: &str) -> String {
    let platforms = json!([{ "at": [0, 0] }, { "at": [0, -1] }]);
    json!({ "id": id, "zones": [{ "name": id, "platforms": platforms }] }).to_string()
}

#[test]
fn each_level_has_its_own_slots_and_the_first_keeps_the_plain_names() {
    let home = Home::new();
    // Ids that would be one file's name, or none, on some system.
    let ids = ["mine", "MINE", "../con?"];
    for (index, id) in ids.iter().enumerate() {
        home.write(&format!("{index}.json"), two_platforms(id));
    }
    home.write("save.json", json!({ "steps": [{ "wait": 0.1 }, { "save": 1 }] }).to_string());
    let levels = ["--level 0.json", "", "--level 1.json", "--level 2.json"];
    for level in levels.repeat(3) {
        home.run(&format!("--display none --scenario save.json --saves saves {level}"), 0);
    }
    for (level, zone) in levels.into_iter().zip(["mine", "threshold", "MINE", "../con?"]) {
        for slot in ["1", "auto"] {
            let status = home.first_status(&format!("--saves saves {level} --load {slot}"));
            assert_eq!([&status["player"]["zone"], &status["flow"]], [zone, "restored"]);
        }
    }
    assert_eq!(home.run("saves --saves saves", 0).lines().count(), 1 + 2 * levels.len());
    home.run("check saves/gamestate_1.json saves/gamestate_auto.json --level 0.json", 0);
}

#[test]
fn no_output_overwrites_an_input_or_another_output() {
    let home = Home::new();
    home.scenario("hop.json", json!([{ "go": "N" }, { "save": 1 }]));
    home.scenario("shot.json", json!([{ "screenshot": "shots/../shot.png" }]));
    home.write("mine.toml", "runner = 'inline'");
    home.write("sixfold/config.toml", "runner = 'inline'");
    let outputs = "--saves saves --record run.sixrec --wav bell.wav";
    home.run(&format!("--display none --scenario hop.json {outputs}"), 0);
    let mut loud: Value = serde_json::from_str(&two_platforms("loud")).unwrap();
    loud["sounds"] = json!({ "mine": ".\\bell.wav" });
    home.write("loud.json", loud.to_string());
    home.write("shot.png", "an earlier picture");
    std::fs::hard_link(home.path("level.json"), home.path("twin.json")).unwrap();

    let cases = [
        ("replay run.sixrec --status ./run.sixrec", "run.sixrec"),
        ("replay run.sixrec --wav saves/../run.sixrec", "run.sixrec"),
        ("replay run.sixrec --config mine.toml --messages mine.toml", "mine.toml"),
        ("replay run.sixrec --status bell.wav --wav bell.wav", "bell.wav"),
        ("PLAY --level level.json --record twin.json", "level.json"),
        ("PLAY --level loud.json --wav bell.wav", "bell.wav"),
        ("PLAY --scenario hop.json --status hop.json", "hop.json"),
        ("PLAY --scenario hop.json --status level.json", "level.json"),
        ("PLAY --scenario shot.json --status shot.png", "shot.png"),
        ("PLAY --messages sixfold/config.toml", "sixfold/config.toml"),
        ("PLAY --saves saves --status saves/gamestate_1.json", "saves/gamestate_1.json"),
        (
            "PLAY --level level.json --load saves/gamestate_1.json --record saves/gamestate_1.json",
            "saves/gamestate_1.json",
        ),
        ("map level.json -o unmade/../level.json", "level.json"),
    ];
    for (line, victim) in cases {
        let before = home.read(victim);
        let printed = home.run(&line.replace("PLAY", PLAY), 2);
        assert!(printed.contains("which is the same file"), "{line}\n{printed}");
        assert!(home.read(victim) == before, "{line}");
    }
    home.run(&format!("{PLAY} --status new.txt --messages ./new.txt"), 2);
    assert!(["new.txt", "unmade", "shots"].iter().all(|name| !home.path(name).exists()));
    // The autosave may replace the save that was loaded, and two outputs may share standard output.
    home.run(&format!("{PLAY} --level level.json --saves saves --load saves/gamestate_auto.json --status - --messages -"), 0);
}

#[test]
#[cfg(target_os = "linux")]
fn a_result_is_not_printed_into_an_input_or_an_output() {
    let home = Home::new();
    home.scenario("hop.json", json!([{ "go": "N" }]));
    home.run(&format!("{PLAY} --record run.sixrec --status run.jsonl"), 0);
    let cases = [
        ("replay run.sixrec", "run.sixrec"),
        ("replay run.sixrec --status run.jsonl", "run.jsonl"),
        ("map level.json", "level.json"),
        ("PLAY --level level.json --status -", "level.json"),
    ];
    for (line, victim) in cases {
        let before = home.read(victim);
        let (status, _) = home.shell(&format!("\"$0\" {} >>{victim}", line.replace("PLAY", PLAY)));
        assert!(status == Some(2) && home.read(victim) == before, "{line}");
    }
    assert_eq!(home.shell(r#""$0" replay run.sixrec --status - >run.jsonl"#).0, Some(0));
}

#[test]
fn one_scenario_does_not_overwrite_the_screenshot_of_another() {
    let home = Home::new();
    home.scenario("a.json", json!([{ "screenshot": "shots\\view.png" }]));
    home.scenario("b.json", json!([{ "go": "N" }, { "screenshot": "./shots/view.png" }]));
    let printed = home.run("test a.json b.json", 2);
    assert!(printed.starts_with("ok    a.json\nBAD   b.json"), "{printed}");
    assert!(printed.contains("same file"), "{printed}");
}

#[test]
fn a_refused_run_leaves_earlier_files_alone() {
    let home = Home::new();
    let outputs = "--record run.sixrec --wav run.wav --status run.jsonl --messages run.mmd";
    home.run(&format!("{PLAY} --level level.json --saves saves {outputs}"), 0);
    home.write("torn.json", "{ \"format\": 1 }");
    let files = ["run.sixrec", "run.wav", "run.jsonl", "run.mmd", "saves/gamestate_auto.json"];
    let before = files.map(|name| home.read(name));
    let slips = [
        "--load 7",
        "--load auto",
        "--load torn.json",
        "--set audio.volume=9",
        "--level gone.json",
        "--record no/such.sixrec",
        "--wav no/such.wav",
        "--status saves",
        "--messages no/such.mmd",
    ];
    for slip in slips {
        home.run(&format!("{PLAY} --saves saves {outputs} {slip}"), 2);
        assert!(files.map(|name| home.read(name)) == before, "{slip}");
    }
    home.run("replay run.sixrec --wav run.wav --status no/such.jsonl", 2);
    assert!(home.read("run.wav") == before[1]);
}

#[test]
fn a_scenario_that_quits_with_expectations_left_fails() {
    let home = Home::new();
    let pattern = json!({ "paused": true });
    let lasts = [
        (json!({ "wait": 1 }), 0),
        (json!({ "expect": pattern }), 1),
        (json!({ "until": pattern }), 1),
        (json!({ "never": pattern }), 1),
    ];
    for (last, status) in lasts {
        let steps = json!([{ "press": "pause" }, { "choose": "Quit" }, { "wait": 1 }, last]);
        home.scenario("quit.json", steps);
        for command in ["test", "--display none --scenario"] {
            let printed = home.run(&format!("{command} quit.json"), status);
            let unchecked = printed.contains("step 4, frame 4: this was never checked");
            assert_eq!(unchecked, status == 1, "{printed}");
        }
    }
    let cut = home.run("--display none --scenario quit.json --frames 1", 0);
    assert!(cut.contains("never checked, as the run was cut short"), "{cut}");
}

#[test]
fn a_backslash_in_a_path_inside_a_file_parts_folders() {
    let home = Home::new();
    home.run(&format!("{PLAY} --wav bell.wav"), 0);
    home.write("levels/my sounds/bell.wav", home.read("bell.wav"));
    let mut level: Value = serde_json::from_str(&two_platforms("loud")).unwrap();
    level["sounds"] = json!({ "mine": "my sounds\\bell.wav" });
    home.write("levels/loud.json", level.to_string());
    let steps = json!([{ "screenshot": "shots\\loud.png" }]);
    let scenario = json!({ "level": "..\\levels\\loud.json", "steps": steps });
    home.write("tests/loud.json", scenario.to_string());
    home.run("test tests/loud.json", 0);
    assert!(home.read("shots/loud.png").starts_with(b"\x89PNG"));
}

#[test]
#[cfg(target_os = "linux")]
fn no_command_exits_with_0_when_its_output_is_lost() {
    let home = Home::new();
    home.scenario("hop.json", json!([{ "go": "N" }]));
    home.run(&format!("{PLAY} --record run.sixrec"), 0);
    let printing = [
        "--help",
        "--version",
        "stress --percent 1",
        "schema level",
        "saves",
        "doctor",
        "check level.json",
        "test hop.json",
        "replay run.sixrec",
        "map level.json",
        "PLAY --status -",
        "PLAY --messages - --scenario hop.json --frames 99",
    ];
    let writing = ["PLAY --record", "PLAY --wav", "PLAY --status", "PLAY --saves"];
    let writing = writing.into_iter().chain(["map level.json -o", "replay run.sixrec --wav"]);
    let printing = printing.map(|line| format!("{line} >/dev/full"));
    for line in printing.into_iter().chain(writing.map(|line| format!("{line} /dev/full"))) {
        let (status, printed) = home.shell(&format!("\"$0\" {}", line.replace("PLAY", PLAY)));
        let failed = matches!(status, Some(1 | 2)) && printed.contains("error: ");
        assert!(failed, "{line}: {status:?}\n{printed}");
    }
    // These begin well, and fail when their files have grown.
    for output in ["--record big.sixrec", "--wav big.wav"] {
        let line = format!(
            "trap '' XFSZ; ulimit -f 100; exec \"$0\" --display none --level level.json --frames 900 {output}"
        );
        let (status, printed) = home.shell(&line);
        assert!(status == Some(1) && printed.contains("can't be written"), "{output}: {printed}");
    }
}

/// A pipe whose reader has gone. Another test's new process may hold that end for a moment.
fn closed() -> std::io::PipeWriter {
    let mut pipe = std::io::pipe().unwrap().1;
    while std::io::Write::write_all(&mut pipe, b"?").is_ok() {}
    pipe
}

#[test]
fn a_closed_stdout_or_stderr_never_panics_or_costs_the_save() {
    let home = Home::new();
    home.scenario("warns.json", json!([{ "wait": 0.1 }, { "load": 5 }, { "wait": 0.1 }]));
    for (saves, status) in [("quiet", ""), ("followed", "--status -")] {
        let line = format!("--display none --scenario warns.json --saves {saves} {status}");
        let exit = home.command(&line).stdout(closed()).stderr(closed()).status().unwrap();
        assert_eq!(exit.code(), Some(0), "{line}");
        home.run(&format!("check {saves}/gamestate_auto.json --level level.json"), 0);
    }
    for (line, status) in [("schema level", 1), ("check gone.json", 2), ("--no-such-flag", 2)] {
        let exit = home.command(line).stdout(closed()).stderr(closed()).status().unwrap();
        assert_eq!(exit.code(), Some(status), "{line}");
    }
}

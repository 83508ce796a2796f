//! Past every limit comes a clear refusal, with little memory and little time.

use std::fs::File;

use serde_json::json;
use sixfold_timeline::Recorder;

use crate::home::Home;

/// Half a gigabyte of addresses and twenty seconds of a processor, so that a command which sets about
/// the work is killed. With its usual arenas, glibc would reserve 64 MiB of them for each thread, and
/// leave it to chance whether the next one's stack fits.
const CAPPED: &str = "ulimit -v 524288; ulimit -t 20; MALLOC_ARENA_MAX=1 \"$0\"";

#[track_caller]
fn assert_refused(home: &Home, line: &str, cause: &str) {
    let (status, printed) = home.shell(&format!("{CAPPED} {line}"));
    let start: String = printed.chars().take(600).collect();
    let refused = status == Some(2) && printed.contains(cause);
    assert!(refused, "{line}: {status:?}, for {cause}\n{start}");
    assert!(printed.len() < 100_000, "{line} printed {} bytes", printed.len());
}

fn many(count: usize, item: &str) -> String {
    format!("[{}]", format!("{item},").repeat(count))
}

fn yard(fields: &str) -> String {
    format!(r#"{{ "name": "yard", "platforms": [{{ "at": [0, 0] }}], {fields} }}"#)
}

fn level(fields: &str) -> String {
    format!(r#"{{ "zones": [{}] }}"#, yard(fields))
}

const PLAY: &str = "--display none --frames 1";

#[test]
fn a_huge_or_endless_file_is_refused_by_every_reader() {
    let home = Home::new();
    File::create(home.path("huge.json")).unwrap().set_len(1 << 36).unwrap();
    for file in ["huge.json", "/dev/zero"] {
        for reader in ["check", "test", "map", "--display none --scenario"] {
            assert_refused(&home, &format!("{reader} {file}"), "larger than the limit of 32 MiB");
        }
        let of_a_save = if file == "huge.json" { 1024 } else { 32 };
        for (flag, limit) in [("--level", 32), ("--load", of_a_save), ("--config", 1)] {
            let cause = format!("limit of {limit} MiB");
            assert_refused(&home, &format!("{PLAY} {flag} {file}"), &cause);
        }
        assert_refused(&home, &format!("replay {file}"), "not a Sixfold recording");
    }
}

#[test]
fn a_pipe_that_the_user_did_not_name_is_not_waited_for() {
    let home = Home::new();
    assert_eq!(home.shell("mkfifo silent gamestate_1.json").0, Some(0));
    home.write("scenario.json", r#"{ "level": "silent" }"#);
    let sound = format!(r#"{{ "sounds": {{ "a": "silent" }}, "zones": [{}] }}"#, yard(""));
    home.write("sound.json", sound);
    assert_refused(&home, "test scenario.json", "a pipe or a device");
    assert_refused(&home, &format!("{PLAY} --saves . --load 1"), "a pipe or a device");
    assert_refused(&home, "check sound.json", "this is not a file");
}

#[test]
fn deep_nesting_and_too_many_values_are_refused() {
    let home = Home::new();
    let deep = 100_000;
    let cases = [
        ("a.json", "[".repeat(deep), "nested more than 64"),
        ("b.json", "{\"a\":".repeat(deep), "nested more than 64"),
        ("c.json", many(8_000_000, "0"), "limit of 2000000 values"),
        ("d.toml", format!("a = {}", "[".repeat(deep)), "d.toml:1:"),
        ("e.toml", format!("{}b = 1", "a.".repeat(deep)), "e.toml:1:"),
        ("f.toml", (0..90_000).map(|key| format!("k{key}=1\n")).collect(), "limit of 10000 keys"),
    ];
    for (name, text, cause) in cases {
        home.write(name, text);
        assert_refused(&home, &format!("check {name}"), cause);
    }
}

#[test]
fn every_count_in_a_level_has_its_limit() {
    let home = Home::new();
    let in_zone = [
        ("walls", 50_000),
        ("gates", 1000),
        ("bridges", 10_000),
        ("guards", 2000),
        ("critters", 20_000),
        ("objects", 200_000),
        ("rails", 2000),
        ("hints", 10_000),
    ];
    let counted = in_zone.map(|(key, most)| {
        let text = level(&format!("\"{key}\": {}", many(most + 1, "{}")));
        (text, format!("there are {} {key}; the limit is {most}", most + 1))
    });
    let heavy = format!(r#""kinds": [{{ "name": "k", "shape": {} }}]"#, many(900, "{}"));
    let objects = many(6000, r#"{ "kind": "k", "position": [0, 0, 0] }"#);
    let balls = many(1001, r#"{ "kind": "ball", "position": [0, 1, 0] }"#);
    let wild =
        format!(r#"{{ "points": {} }}"#, many(750, "[0,0,0],[9000,0,0],[0,9000,0],[0,0,9000]"));
    let (platforms, id) = (many(200_001, "{}"), "x".repeat(1 << 20));
    let actions = many(1001, "{}");
    let others = [
        (format!(r#"{{ "zones": {} }}"#, many(900_000, "{}")), "900000 zones; the limit is 1000"),
        (format!(r#"{{ "zones": [{{ "platforms": {platforms} }}] }}"#), "limit is 200000"),
        (format!(r#"{{ "id": "{id}", "zones": [] }}"#), "limit of 200 characters"),
        (
            level(&format!(r#""objects": [{{ "position": [0, 0, 0], "actions": {actions} }}]"#)),
            "1001 parts, motions, actions and effects are here; the limit is 1000",
        ),
        (
            format!(r#"{{ {heavy}, "zones": [{}] }}"#, yard(&format!("\"objects\": {objects}"))),
            "in all objects; the limit is 5000000",
        ),
        (level(&format!("\"rails\": {}", many(11, &wild))), "in all rails; the limit is 30000"),
        (level(&format!("\"rails\": {}", many(9, &wild))), "in all rails; the limit is 100000"),
        (level(&format!("\"objects\": {balls}")), "1001 loose objects are here; the limit is 1000"),
        (level(r#""walls": [{ "from": [0, 0], "to": [1e30, 0] }]"#), "from -10000 to 10000"),
    ];
    let others = others.map(|(text, cause)| (text, cause.into()));
    for (text, cause) in counted.into_iter().chain(others) {
        home.write("big.json", text);
        assert_refused(&home, "check big.json", &cause);
    }
}

#[test]
fn a_scenario_is_limited_and_a_flood_of_faults_is_cut_short() {
    let home = Home::new();
    let cases = [
        (many(900_000, "{}"), "900000 steps; the limit is 100000"),
        (many(1, r#"{ "wait": 1e12 }"#), "must be from 0 to 86400"),
        (many(50_000, r#"{ "wait": 1, "stereo": true }"#), "means nothing to this step"),
    ];
    for (steps, cause) in cases {
        home.write("long.json", format!(r#"{{ "steps": {steps} }}"#));
        assert_refused(&home, "test long.json", cause);
    }
}

#[test]
fn a_recording_that_lies_is_refused() {
    let home = Home::new();
    let recording = |record: &[u8]| {
        let mut file = Vec::new();
        Recorder::new(&mut file).unwrap().write(record).unwrap();
        file
    };
    let head = recording(&[]).len() - 9;
    // Of the 256 checks that a length can have, one is right.
    for check in 0..=255 {
        let lying = [&recording(&[])[..head], &[0xff; 4], &[check; 5]].concat();
        home.write(&format!("lying/{check}"), lying);
    }
    let (status, printed) = home.shell(&format!("{CAPPED} check lying/*"));
    assert_eq!((status, printed.matches("damaged at byte 23").count()), (Some(2), 256));

    let slots = format!(r#"E{{ "slots": {} }}"#, many(3_000_000, "0"));
    home.write("crowded.sixrec", recording(slots.as_bytes()));
    assert_refused(&home, "replay crowded.sixrec", "limit of 2000000 values");
}

/// A WAV file of 8-bit mono, whose header claims so many samples.
fn wav(rate: u32, claimed: u32, samples: usize) -> Vec<u8> {
    let format = [16, 0x0001_0001, rate, rate, 0x0008_0001].map(u32::to_le_bytes).concat();
    let (riff, data) = (claimed.saturating_add(36).to_le_bytes(), claimed.to_le_bytes());
    [b"RIFF", &riff[..], b"WAVEfmt ", &format, b"data", &data, &vec![128; samples]].concat()
}

#[test]
fn sounds_are_measured_before_they_are_decoded() {
    let home = Home::new();
    let cases = [
        (wav(48_000, 15_000_000, 15_000_000), "over the limit of ten minutes"),
        (wav(48_000, 4_000_000_000, 100), "this is not a WAV"),
        (wav(2_000_000_000, 100, 100), "not from 1 to 384 kHz"),
        (wav(48_000, 33 << 20, 33 << 20), "larger than the limit of 32 MiB"),
    ];
    let zones = json!([{ "name": "a", "platforms": [{ "at": [0, 0] }] }]);
    let level = json!({ "sounds": { "a": "a.wav", "b": "a.wav" }, "zones": zones });
    home.write("loud.json", level.to_string());
    for (file, cause) in cases {
        home.write("a.wav", file);
        assert_refused(&home, "check loud.json", cause);
    }
}

#[test]
fn a_save_with_more_values_than_any_other_file_may_have_is_written_checked_loaded_and_replayed() {
    let home = Home::new();
    let actions = Vec::from_iter((0..900).map(|number| json!({ "name": format!("{number}") })));
    let objects = many(600, r#"{ "kind": "k", "position": [0, 0, 5] }"#);
    let (kinds, zone) =
        (json!([{ "name": "k", "actions": actions }]), yard(&format!("\"objects\": {objects}")));
    home.write("big.json", format!(r#"{{ "id": "big", "kinds": {kinds}, "zones": [{zone}] }}"#));
    let play = format!("{PLAY} --level big.json --saves saves");
    home.run(&play, 0);
    home.run(&format!("{play} --load auto --record big.sixrec"), 0);
    home.run("replay big.sixrec --display none", 0);
    let (_, save) = home.shell("find saves -name '*auto.json'");
    assert!(home.run(&format!("check --level big.json {}", save.trim()), 0).contains("save"));
    // As any other kind of file, it would be refused.
    assert_refused(&home, &format!("test {}", save.trim()), "limit of");
}

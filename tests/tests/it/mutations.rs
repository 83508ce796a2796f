//! Every format, damaged at random: each must give an error or a game that plays, never a panic.

use std::fs;

use fastrand::Rng;
use serde_json::{Value, json};
use sixfold_core::{Intent, Sample};
use sixfold_document::Node;
use sixfold_game::{ConfigSources, Entry, Error, Game, Level, Progress, Registry, Scenario};
use sixfold_timeline::{Recorder, Recording};

use crate::recordings::replay;
use crate::support::{Run, new_game, notice, root, scenario};

/// `SIXFOLD_MUTATIONS` asks for a longer search.
fn seeds() -> impl Iterator<Item = Rng> {
    let count = std::env::var("SIXFOLD_MUTATIONS").map_or(250, |count| count.parse().unwrap());
    (0..count).map(Rng::with_seed)
}

fn pointers(value: &Value, here: &str, all: &mut Vec<String>) {
    let children: Vec<(String, &Value)> = match value {
        Value::Object(table) => table.iter().map(|(key, value)| (key.clone(), value)).collect(),
        Value::Array(list) => {
            list.iter().enumerate().map(|(index, value)| (index.to_string(), value)).collect()
        }
        _ => Vec::new(),
    };
    for (key, child) in children {
        all.push(format!("{here}/{key}"));
        pointers(child, &format!("{here}/{key}"), all);
    }
}

/// Changes a value or two, mostly to another of the same type so that the checks behind the
/// decoding are reached.
fn mutate_values(original: &Value, random: &mut Rng) -> String {
    let (mut value, mut all) = (original.clone(), Vec::new());
    pointers(original, "", &mut all);
    let small = json!([0, -1, 1, 2, 0.5, 1e-30]);
    let large = json!([-9999, 9999, 3e38, -3e38, u32::MAX, i32::MIN, u64::MAX]);
    let numbers = [small, large].map(|list| list.as_array().unwrap().clone()).concat();
    for _ in 0..random.usize(1..=2) {
        let other = original.pointer(random.choice(&all).unwrap()).unwrap().clone();
        let Some(target) = value.pointer_mut(random.choice(&all).unwrap()) else { continue };
        match (target, random.u8(..8)) {
            (target, 0) => *target = other,
            (target @ Value::Number(_), _) => target.clone_from(random.choice(&numbers).unwrap()),
            (Value::Bool(flag), _) => *flag = !*flag,
            (Value::String(text), _) => *text = other.as_str().unwrap_or("").to_owned(),
            (Value::Array(list), 1..=4) => list.extend(list.first().cloned()),
            (Value::Array(list), _) => list.truncate(random.usize(..=list.len())),
            (Value::Object(table), _) => table.retain(|_, _| random.u8(..4) > 0),
            (target, _) => *target = other,
        }
    }
    value.to_string()
}

fn mutate_bytes(original: &[u8], random: &mut Rng) -> Vec<u8> {
    let mut bytes = original.to_vec();
    let at = random.usize(..bytes.len());
    match random.u8(..4) {
        0 => bytes.truncate(at),
        1 => drop(bytes.drain(at..(at + 9).min(original.len()))),
        2 => bytes.insert(at, *random.choice(b"\"[]{},.-e0\\/*\xff\0").unwrap()),
        _ => bytes[at] = random.u8(..),
    }
    bytes
}

fn mutate(text: &str, random: &mut Rng) -> Vec<u8> {
    match random.u8(..5) {
        0 => mutate_bytes(text.as_bytes(), random),
        _ => mutate_values(&serde_json::from_str(text).unwrap(), random).into_bytes(),
    }
}

/// Plays some frames with every button in use, and looks at all that is made from them.
fn play_on(game: &mut Game, file: &[u8]) {
    let file = String::from_utf8_lossy(file);
    for number in 0..12 {
        let mut sample = Sample::default();
        sample.dt = sixfold_core::Span::MAX_TICK;
        let buttons = [Intent::Interact, Intent::Jump, Intent::Cast, Intent::Portal];
        sample.keys = buttons.into_iter().filter(|_| number % 4 == 2).collect();
        game.enter(&Entry::Frame(sample)).unwrap_or_else(|error| panic!("{error}, after {file}"));
    }
    let frame = game.frame();
    assert!(!notice(frame).contains("went wrong"), "{}, after {file}", notice(frame));
    frame.to_save().unwrap_or_else(|error| panic!("{error}, after {file}"));
    drop((frame.status().to_string(), frame.mix(), frame.scene()));
}

/// Some of the mutants must get through and some not, or the test would show nothing.
fn assert_mixed(accepted: impl Iterator<Item = bool>) {
    let (taken, refused): (Vec<_>, Vec<_>) = accepted.partition(|accepted| *accepted);
    let (taken, refused) = (taken.len(), refused.len());
    assert!(taken > 5 && refused > 5, "{taken} taken, {refused} refused");
}

#[test]
fn levels() {
    let text = fs::read_to_string(root("apps/lab/level.json")).unwrap();
    assert_mixed(seeds().map(|mut random| {
        let bytes = mutate(&text, &mut random);
        let level = Level::parse("level", &String::from_utf8_lossy(&bytes));
        level.map(|level| play_on(&mut new_game(level), &bytes)).is_ok()
    }));
}

#[test]
fn saves() {
    let mut frames = Vec::new();
    for name in ["everything", "guards-chase", "objects-orchard"] {
        Run::of(scenario(name))
            .watch(|frame| frames.extend([40, 150].contains(&frame.number).then(|| frame.clone())));
    }
    assert_mixed(seeds().map(|mut random| {
        let frame = random.choice(&frames).unwrap();
        let bytes = mutate(&frame.to_save().unwrap(), &mut random);
        let mut game = new_game(frame.level.clone());
        let save = Node::json("save", &bytes).map_err(Error::from);
        match save.and_then(|save| game.enter(&Entry::Load(save))) {
            Ok(()) => play_on(&mut game, &bytes),
            Err(Error::Refused(_)) => return false,
            Err(error) => panic!("{error}, after {}", String::from_utf8_lossy(&bytes)),
        }
        true
    }));
}

#[test]
fn scenarios() {
    let text = fs::read_to_string(root("tests/scenarios/input-hands.json")).unwrap();
    let mut original: Value = text.parse().unwrap();
    original["level"] = json!({ "zones": [{ "name": "yard", "platforms": [{ "at": [0, 0] }, { "at": [0, -2] }] }] });
    assert_mixed(seeds().map(|mut random| {
        let bytes = mutate(&original.to_string(), &mut random);
        let Ok(scenario) = Scenario::parse("scenario", &String::from_utf8_lossy(&bytes)) else {
            return false;
        };
        if scenario.config(&ConfigSources::default()).resolve(&Registry::standard()).is_err() {
            return false;
        }
        let (mut session, mut script) = Run::of(scenario).start();
        (0..120).all(|_| matches!(script.advance(&mut session).unwrap(), Progress::Played(_)))
    }));
}

#[test]
fn configs() {
    let registry = std::sync::Arc::new(Registry::standard());
    let level = scenario("everything").level().unwrap().clone();
    assert_mixed(seeds().map(|mut random| {
        let bytes = mutate_bytes(sixfold_content::DEFAULTS.as_bytes(), &mut random);
        let config = Node::toml("config", &bytes)
            .and_then(|table| ConfigSources::default().layer(table).resolve(&registry));
        let game = |config| Game::new(registry.clone(), level.clone(), config).unwrap();
        config.map(|config| play_on(&mut game(config), &bytes)).is_ok()
    }));
}

#[test]
fn recordings() {
    let file = tempfile::NamedTempFile::new().unwrap();
    Run::of(scenario("everything")).recording_to(file.path()).pass();
    let mut recording = Recording::new(fs::File::open(&file).unwrap()).unwrap();
    let records: Vec<_> = std::iter::from_fn(|| recording.read().unwrap()).take(12).collect();

    // A changed byte only fails its checksum, so records are changed and then written properly.
    assert_mixed(seeds().map(|mut random| {
        let (mut records, index) =
            (records.clone(), random.usize(..2) * random.usize(..records.len()));
        records[index] = match std::str::from_utf8(&records[index][1..]) {
            Ok(text) if text.starts_with('{') => {
                [&records[index][..1], &mutate(text, &mut random)].concat()
            }
            _ => mutate_bytes(&records[index], &mut random),
        };
        let mut recorder = Recorder::new(fs::File::create(&file).unwrap()).unwrap();
        records.iter().for_each(|record| recorder.write(record).unwrap());
        match replay(file.path()) {
            Ok(replay) => drop(replay.game().frame().scene()),
            Err(Error::Refused(_)) => return false,
            Err(error) => panic!("{error}, after {}", String::from_utf8_lossy(&records[index])),
        }
        true
    }));
}

#[test]
fn sounds() {
    let sample_format = hound::SampleFormat::Int;
    let spec =
        hound::WavSpec { channels: 2, sample_rate: 8000, bits_per_sample: 16, sample_format };
    let mut original = std::io::Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut original, spec).unwrap();
    (0..16).for_each(|sample: i16| writer.write_sample(sample).unwrap());
    writer.finalize().unwrap();

    let folder = tempfile::tempdir().unwrap();
    let zones = json!([{ "name": "a", "ambience": "mine", "platforms": [{ "at": [0, 0] }] }]);
    let level = folder.path().join("level.json");
    fs::write(&level, json!({ "sounds": { "mine": "a.wav" }, "zones": zones }).to_string())
        .unwrap();
    assert_mixed(seeds().map(|mut random| {
        let bytes = mutate_bytes(original.get_ref(), &mut random);
        fs::write(folder.path().join("a.wav"), &bytes).unwrap();
        Level::read(&level).map(|level| play_on(&mut new_game(level), &bytes)).is_ok()
    }));
}

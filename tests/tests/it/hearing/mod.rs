//! What a player can tell by ear, measured in the WAV file. `--nocapture` prints the figures that the
//! manual gives.

mod formats;
mod guards;
mod portal;
mod space;
mod take;

use std::f64::consts::TAU;

use serde_json::{Value, json};
use sixfold_core::Hex;
use sixfold_game::{Frame, Scenario};

use crate::support::Run;
use take::{RATE, Take};

/// A zone of so many rings of platforms, with these keys besides.
fn zone(rings: u32, keys: Value) -> Value {
    let platforms = Vec::from_iter(Hex::ORIGIN.within(rings).map(|at| json!({ "at": at })));
    with(json!({ "name": "here", "platforms": platforms }), keys)
}

fn with(mut table: Value, keys: Value) -> Value {
    table.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    table
}

/// A guard who stands at a place, and sees nobody.
fn sentry(x: f32, z: f32) -> Value {
    json!({ "name": "sentry", "position": [x, z], "speed": 0, "ignores_player": true })
}

/// The keys of a zone in which something sounds from the start: a cue at head height, or a `guard`.
fn source(cue: &str, x: f32, z: f32) -> Value {
    match cue {
        "guard" => json!({ "guards": [sentry(x, z)] }),
        _ => json!({ "objects": [{ "kind": cue, "position": [x, 1.5, z] }] }),
    }
}

fn record(zones: Value, steps: Value) -> Take {
    record_at(90, &[], zones, steps, |_| {})
}

/// Plays from the middle of the zone `here`. The level has the sounds `noise`, `tone`, `tick` and
/// `silence`, which stand in for the cues that are `replaced`. Its portals and gates are silent.
fn record_at(
    rate: u32,
    replaced: &[(&str, &str)],
    zones: Value,
    steps: Value,
    watch: impl FnMut(&Frame),
) -> Take {
    let (folder, mut random) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(1));
    let mut sounds = json!({});
    let mut add = |name: &str, seconds: f64, sample: &mut dyn FnMut(f64) -> f64| {
        let sample_format = hound::SampleFormat::Int;
        let spec =
            hound::WavSpec { channels: 1, sample_rate: 48_000, bits_per_sample: 16, sample_format };
        let file = format!("{name}.wav");
        let mut writer = hound::WavWriter::create(folder.path().join(&file), spec).unwrap();
        for index in 0..(seconds * RATE) as u32 {
            writer.write_sample((sample(f64::from(index) / RATE) * 10_000.0) as i16).unwrap();
        }
        sounds[name] = file.into();
    };
    add("noise", 4.0, &mut |_| random.f64() * 2.0 - 1.0);
    add("tick", 0.02, &mut |_| random.f64() * 2.0 - 1.0);
    add("tone", 4.0, &mut |time| libm::sin(TAU * 440.0 * time));
    add("silence", 0.001, &mut |_| 0.0);
    let own = ["portal_open", "portal_close", "cross", "zone_entered", "gate_open", "gate_shut"];
    for (cue, sound) in own.map(|cue| (cue, "silence")).iter().chain(replaced) {
        sounds[cue] = sounds[sound].clone();
    }
    let kind =
        |cue| json!({ "name": cue, "shape": [{ "form": "gem" }], "start": [{ "sound": cue }] });
    let kinds = ["noise", "tick", "tone", "alert", "thud"].map(kind);
    let start = json!({ "zone": "here", "platform": [0, 0] });
    let level = json!({ "start": start, "sounds": sounds, "kinds": kinds, "zones": zones });
    let (file, wav) = (folder.path().join("scenario.json"), folder.path().join("heard.wav"));
    let scenario = json!({ "level": level, "rate": rate, "steps": steps });
    std::fs::write(&file, scenario.to_string()).unwrap();
    let scenario = Scenario::read(&file).unwrap_or_else(|faults| panic!("{faults}"));
    Run::of(scenario).with(|run| run.services.wav = Some(wav.clone())).watch(watch);
    Take::read(&wav)
}

/// The values that a measure has taken.
#[derive(Default)]
struct Figures(Vec<f64>);

impl Figures {
    #[track_caller]
    fn expect(&mut self, value: f64, range: impl std::ops::RangeBounds<f64>, case: &str) {
        assert!(range.contains(&value), "{case}: {value}");
        self.0.push(value);
    }

    fn print(mut self, what: &str) {
        self.0.sort_by(f64::total_cmp);
        println!("{what}: {:.2} to {:.2}", self.0[0], self.0[self.0.len() - 1]);
    }
}

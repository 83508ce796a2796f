//! Measures the real mix, written to a WAV file.

use serde_json::{Value, json};

use crate::support::in_yard;

const RATE: f64 = 48_000.0;

/// The left channel of a run in which the portal opens after 0.5 s, and then `steps` follow.
fn record(steps: Value) -> Vec<f64> {
    let mut all = vec![json!({ "walk_to": [0, 0.3], "seconds": 0.5 }), json!({ "hold": "portal" })];
    all.extend(steps.as_array().unwrap().iter().cloned());
    let file = tempfile::NamedTempFile::new().unwrap();
    in_yard(all.into()).with(|run| run.services.wav = Some(file.path().into())).pass();
    let samples = hound::WavReader::open(file.path()).unwrap().into_samples::<i16>();
    samples.step_by(2).map(|sample| f64::from(sample.unwrap())).collect()
}

fn part(samples: &[f64], from: f64, seconds: f64) -> &[f64] {
    &samples[(from * RATE) as usize..((from + seconds) * RATE) as usize]
}

fn energy(samples: &[f64]) -> f64 {
    samples.iter().map(|sample| sample * sample).sum()
}

/// How far into the portal's sound a run is at a time, found by sliding it along an undisturbed one.
fn offset_at(run: &[f64], time: f64) -> f64 {
    let (reference, heard) = (record(json!([{ "wait": 1.6 }])), part(run, time, 0.02));
    let error =
        |window: &[f64]| window.iter().zip(heard).map(|(a, b)| (a - b) * (a - b)).sum::<f64>();
    let errors = part(&reference, 0.5, 1.2).windows(heard.len()).map(error).enumerate();
    let (index, least) = errors.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
    assert!(least < 0.01 * energy(heard), "that is not the portal's sound");
    index as f64 / RATE
}

#[test]
fn a_sound_saved_half_a_second_in_resumes_there() {
    let run = record(
        json!([{ "wait": 0.5 }, { "save": 1 }, { "wait": 2.0 }, { "load": 1 }, { "wait": 0.5 }]),
    );
    let loaded = 3.0 + 1.0 / 90.0;
    assert_eq!(energy(part(&run, loaded - 0.5, 0.5)), 0.0);
    assert!((offset_at(&run, loaded + 0.02) - 0.52).abs() < 0.001);
}

#[test]
fn a_pause_is_silent_and_resumes_without_a_repeat() {
    let run = record(
        json!([{ "wait": 0.3 }, { "press": "pause" }, { "wait": 1 }, { "press": "pause" }, { "wait": 0.5 }]),
    );
    let (paused, resumed) = (0.8 + 1.0 / 90.0, 1.8 + 3.0 / 90.0);
    assert_eq!(energy(part(&run, paused + 0.01, resumed - paused - 0.01)), 0.0);
    let (before, after) =
        (offset_at(&run, paused - 0.02) + 0.02, offset_at(&run, resumed + 0.02) - 0.02);
    assert!((after - before).abs() < 0.001, "it stopped at {before} s and went on at {after} s");
}

#[test]
fn a_rewind_leaves_no_stale_sound() {
    let run = record(
        json!([{ "wait": 0.3 }, { "hold": "rewind" }, { "wait": 0.5 }, { "release": "rewind" }, { "wait": 0.5 }]),
    );
    assert!(energy(part(&run, 0.6, 0.2)) > 0.0);
    assert_eq!(energy(part(&run, 1.35, 0.45)), 0.0);
}

#[test]
fn a_hush_adds_no_time_and_the_sounds_come_back_after_it() {
    let (file, mut frames) = (tempfile::NamedTempFile::new().unwrap(), Vec::new());
    let steps =
        json!([{ "walk_to": [0, 0.3], "seconds": 0.5 }, { "hold": "portal" }, { "wait": 1 }]);
    in_yard(steps).watch(|frame| frames.push(frame.clone()));
    let mut speakers = sixfold_game::Speakers::start(&frames[0], false, Some(file.path())).unwrap();
    for frame in &frames {
        speakers.play(frame);
        (0..30).filter(|_| frame.number == 63).for_each(|_| speakers.hush(frame));
    }
    speakers.close().unwrap();
    let samples = hound::WavReader::open(file.path()).unwrap().into_samples::<i16>();
    let hushed = Vec::from_iter(samples.step_by(2).map(|sample| f64::from(sample.unwrap())));
    let plain = record(json!([{ "wait": 1 }]));
    assert_eq!(hushed.len(), plain.len());
    let share = energy(part(&hushed, 0.9, 0.3)) / energy(part(&plain, 0.9, 0.3));
    assert!((0.7..1.4).contains(&share), "{share}");
}

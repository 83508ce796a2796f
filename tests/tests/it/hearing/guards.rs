//! Footsteps, voices, music and rewinds.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use sixfold_agents::Agents;
use sixfold_audio::{Library, Mix, Playback, Sink, Voice};
use sixfold_core::{Pose, Span};
use sixfold_game::{Entry, Frame, Level};

use super::{Take, record, record_at, sentry, source, with, zone};
use crate::support::{new_game, play};

/// The names of the layers that have been heard, in alphabetical order, and the last frame.
fn layers(zone: Value, steps: Value) -> (String, Frame) {
    let mut heard = BTreeSet::new();
    let level = json!({ "start": { "zone": "here", "platform": [0, 0] }, "zones": [zone] });
    let frame = play(level, steps).watch(|frame| {
        heard
            .extend(frame.mix().layers.iter().filter(|it| it.gain > 0.2).map(|it| it.cue.as_str()));
    });
    (Vec::from_iter(heard).join(" "), frame)
}

#[test]
fn a_foot_is_heard_each_time_the_stride_passes_a_whole_number() {
    // The second guard is beyond the 12 m within which steps are in the status.
    for (rate, z) in [(90, -4), (45, -4), (120, -13)] {
        let guard = json!({ "position": [-2, z], "heading": 90, "speed": 1, "patrol": [[6, z]] });
        let keys = json!({ "style": "garden", "guards": [with(sentry(0.0, 0.0), guard)] });
        let (mut falls, mut foot) = (Vec::new(), 0);
        let (zones, steps) = (json!([zone(9, keys)]), json!([{ "wait": 3.4 }]));
        let take = record_at(rate, &[("guard_hum", "silence")], zones, steps, |frame| {
            let guard = frame.world.state::<Agents>().guards("here".into()).next().unwrap();
            if std::mem::replace(&mut foot, guard.walker.stride as u32) != foot {
                falls.push((frame.world.time() - frame.dt).elapsed().secs_f64());
            }
        });
        let onsets = Vec::from_iter(take.onsets().into_iter().filter(|it| *it > 0.3));
        assert!(falls.len() == 5 && onsets.len() == 5, "{falls:?} and {onsets:?}");
        let is_on_time = |(fall, onset): (&f64, &f64)| (onset - fall).abs() < 0.008;
        assert!(falls.iter().zip(&onsets).all(is_on_time), "{falls:?} and {onsets:?}");
    }
}

#[test]
fn each_state_has_a_voice_and_a_gait_and_all_are_heard() {
    let wait = json!([{ "wait": 1.5 }]);
    let facing = |keys| with(json!({ "position": [0, -7], "heading": 180 }), keys);
    let noise = json!([{ "when": { "on": [0, 0] }, "then": [{ "noise": 20 }] }]);
    let stun = json!([{ "wait": 0.1 }, { "press": "interact" }, { "wait": 1.5 }]);
    let round = json!({ "ignores_player": true, "patrol": [[0, -3]] });
    let cases = [
        (facing(round), json!([]), &wait, "tune walk"),
        (facing(json!({ "notice": 9 })), json!([]), &wait, "suspicion tune wonder"),
        (facing(json!({ "ignores_player": true })), noise, &wait, "call prowl suspicion tune"),
        (facing(json!({})), json!([]), &wait, "chase run shout tune"),
        (facing(json!({ "runs_to": [0, -3] })), json!([]), &wait, "chase cry run tune"),
        (facing(json!({ "asleep": true })), json!([]), &wait, "mumble"),
        (json!({ "position": [0, -0.9], "stunnable": true }), json!([]), &stun, "groan tune"),
        (facing(json!({ "role": "camera", "heading": 0 })), json!([]), &wait, ""),
    ];
    for (guard, triggers, steps, expected) in cases {
        let zone = zone(5, json!({ "guards": [guard], "triggers": triggers }));
        let (heard, frame) = layers(zone, steps.clone());
        assert_eq!(heard, expected);
        for layer in frame.mix().layers {
            assert!(sounds(layer), "{} is silent", layer.cue);
        }
    }
}

/// Whether playback makes any sound of a layer in its first seven seconds.
fn sounds(mut layer: Voice) -> bool {
    let file = tempfile::NamedTempFile::new().unwrap();
    let playback = Playback::spawn(Sink::Wav(file.reopen().unwrap()), Library::default()).unwrap();
    let mut mix = Mix::new(Span::from_secs(7), Pose::IDENTITY);
    (layer.offset, layer.place) = (Span::ZERO, None);
    mix.layers.push(layer);
    playback.play(mix);
    drop(playback);
    Take::read(file.path()).level() > -60.0
}

/// A guard who notices the player, and loses them when they duck behind a low wall.
fn hunt(keys: Value) -> Value {
    let guard = json!({ "position": [0, -6], "heading": 180, "notice": 1, "speed": 0 });
    let wall = json!({ "from": [-2, -0.5], "to": [2, -0.5], "height": 1.2 });
    zone(4, with(json!({ "ambience": "vigil", "guards": [guard], "walls": [wall] }), keys))
}

/// The gains of the ambience, and of the music of suspicion, of a chase and of an escape.
fn music(zone: Value, steps: &[Value]) -> [f32; 4] {
    let mix = layers(zone, json!(steps)).1.mix();
    let gain = |cue| mix.voices.iter().chain(&mix.layers).find(|it| it.cue == cue && it.looped);
    ["vigil", "suspicion", "chase", "escape"].map(|cue| gain(cue).map_or(0.0, |it| it.gain))
}

#[test]
fn music_follows_calm_suspicion_chase_and_escape_and_comes_back_with_a_load() {
    let steps = json!([
        { "wait": 0.5 }, { "wait": 1 }, { "head_height": 0.8 }, { "wait": 2 }, { "save": 1 },
        { "wait": 4 }, { "load": 1 },
    ]);
    let after = |count: usize| music(hunt(json!({})), &steps.as_array().unwrap()[..count]);
    assert!(matches!(after(1), [1.0, 0.5..0.9, 0.0, 0.0]), "{:?}", after(1));
    assert!(matches!(after(2), [..0.5, 0.0, 1.0, 0.0]), "{:?}", after(2));
    assert!(matches!(after(4), [1.0, ..0.5, 0.0, 1.0]), "{:?}", after(4));
    assert_eq!(after(6), [1.0, 0.0, 0.0, 0.0]);
    assert_eq!(after(7), after(4));
}

#[test]
fn a_level_s_own_music_plays_alone() {
    let triggers = json!([{ "when": { "on": [0, 0] }, "then": [{ "music": "vigil" }] }]);
    let zone = hunt(json!({ "ambience": "dusk", "triggers": triggers }));
    assert_eq!(music(zone, &[json!({ "wait": 1.5 })]), [1.0, 0.0, 0.0, 0.0]);
}

#[test]
fn a_level_s_own_step_and_hum_replace_the_footsteps_and_the_voice() {
    let guard = with(sentry(0.0, -4.0), json!({ "speed": 1, "patrol": [[0, -8]] }));
    let (zones, steps) = (json!([zone(5, json!({ "guards": [guard] }))]), json!([{ "wait": 2 }]));
    let mut has_stepped = false;
    let take =
        record_at(90, &["step", "guard_hum"].map(|cue| (cue, "silence")), zones, steps, |frame| {
            has_stepped |= frame.mix().voices.iter().any(|it| it.cue == "step");
        });
    assert!(has_stepped && take.level() < -100.0);
}

#[test]
fn a_rewind_plays_the_world_backward() {
    let steps = json!([{ "wait": 0.6 }, { "hold": "rewind" }, { "wait": 0.55 }]);
    let hear = |keys| record(json!([zone(0, keys)]), steps.clone());
    // Without the rewind's own sound, what is left is the thud, which now swells toward its start.
    let thud = hear(source("thud", 0.0, -1.0)).minus(&hear(json!({})));
    let [forward, backward] = [0.05, 0.9].map(|from| thud.part(from, from + 0.25).levels(0.05));
    assert!(forward.is_sorted_by(|a, b| a > b), "{forward:.0?}");
    assert!(backward.is_sorted() && backward[4] > -40.0, "{backward:.0?}");
}

#[test]
fn of_two_hundred_guards_ten_are_heard() {
    let mut game = new_game(Level::parse("stress", &Level::stress(1, 1.0)).unwrap());
    (0..30).for_each(|_| game.enter(&Entry::Frame(Default::default())).unwrap());
    let mix = game.frame().mix();
    assert_eq!(mix.voices.iter().filter(|it| it.cue == "guard_hum").count(), 10);
    assert!(mix.layers.len() <= 23);
}

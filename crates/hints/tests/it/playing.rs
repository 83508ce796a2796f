use serde_json::json;
use sixfold_actor::{Actor, Solo, Subsystem};
use sixfold_core::{Direction, Hex, Intent, Vec3};
use sixfold_hints::{Clip, Hints, Input, Mode, Off, Output, Particles, Verdict, Visibility};

use crate::{DT, Pupil};

#[test]
fn captivate_follows_the_gaze_above_the_floor_and_plays_once() {
    let mut pupil = Pupil::new(json!([{ "captivate": true }]));
    pupil.look(180.0, -90.0);
    pupil.run(0.01);
    pupil.assert_goal([0.0, 0.3, 0.0]);
    pupil.run(0.97);
    assert_eq!(pupil.mode(), Mode::Captivate);
    assert_eq!(pupil.run(0.05), [Output::Ended { mode: Mode::Captivate, obeyed: true }]);
    assert_eq!(pupil.run(5.0), []);
    assert!(Particles::rests(pupil.hints.state(), &(), &pupil.facts));
}

#[test]
fn a_hint_waits_for_its_time_on_the_platform_and_for_its_gate_to_be_shut() {
    let hint = json!({ "after": 2, "unless": { "gate": "door" }, "show_anim": "cast" });
    let mut pupil = Pupil::new(json!([hint]));
    pupil.run(1.9);
    pupil.facts.location.platform = Hex::new(0, 1);
    pupil.run(0.2);
    pupil.facts.location.platform = Hex::ORIGIN;
    assert_eq!(pupil.run(1.99), []);
    pupil.facts.open_gates = vec!["door".into()];
    assert_eq!(pupil.run(1.0), []);
    pupil.facts.open_gates.clear();
    assert_eq!(pupil.run(0.01)[0], Output::Began(Mode::ShowAnim));
    pupil.facts.open_gates = vec!["door".into()];
    assert_eq!(pupil.run(0.01), [Output::Ended { mode: Mode::ShowAnim, obeyed: false }]);
}

#[test]
fn guide_look_wins_attention_first_and_ends_after_half_a_second_of_facing() {
    let mut pupil = Pupil::new(json!([{ "guide_look": [5, 0, 1] }]));
    pupil.run(0.2);
    assert_eq!(pupil.mode(), Mode::GuideLook);
    pupil.assert_goal([0.0, 1.6, -2.0]);
    pupil.run(2.0);
    pupil.assert_goal([1.204, 1.6, -1.597]);
    assert_eq!(pupil.hints.state().core.unwrap().visible, Visibility::Inside);
    pupil.look(85.0, 0.0);
    assert_eq!(pupil.run(1.0), []);
    pupil.look(88.0, 0.0);
    assert_eq!(pupil.run(0.49), []);
    assert_eq!(pupil.run(0.01).len(), 1);
}

#[test]
fn a_core_that_is_lost_for_two_seconds_captivates_again() {
    let mut pupil = Pupil::new(json!([{ "guide_move": { "platform": [0, 0], "slice": "N" } }]));
    pupil.look(0.0, -40.0);
    pupil.run(4.0);
    pupil.assert_goal([0.0, 0.3, -0.6]);
    pupil.look(180.0, 0.0);
    assert_eq!(pupil.run(1.99), []);
    assert!(matches!(pupil.run(0.03)[..], [Output::Beckoned { .. }]));
    pupil.assert_goal([0.0, 1.6, 2.0]);
    pupil.facts.viewpoint.head.position.z = -0.3;
    assert_eq!(pupil.run(0.01), [Output::Ended { mode: Mode::GuideMove, obeyed: true }]);
}

#[test]
fn clips_play_in_turn_each_until_it_is_copied() {
    let mut pupil = Pupil::new(json!([{ "show_anim": "jump" }, { "show_anim": "duck" }]));
    let shown = |pupil: &Pupil| pupil.hints.state().showing.map(|showing| showing.clip);
    pupil.run(9.0);
    pupil.tell(&[Input::Did(Intent::Cast)]);
    assert_eq!(shown(&pupil), Some(Clip::Jump));
    let middle = pupil.hints.state().showing.unwrap().stage().transform(Clip::MIDDLE);
    assert_eq!(pupil.facts.viewpoint.sees(middle), Visibility::Inside);
    pupil.tell(&[Input::Did(Intent::Jump)]);
    pupil.run(2.0);
    assert_eq!(shown(&pupil), Some(Clip::Duck));
    pupil.facts.viewpoint.head.position.y = 1.2;
    pupil.run(0.01);
    assert_eq!((pupil.mode(), shown(&pupil)), (Mode::Idle, None));
}

#[test]
fn off_plays_no_hint_but_still_probes() {
    let mut pupil = Pupil::new(json!([{ "captivate": true }]));
    pupil.hints = Solo::new(&pupil.setup, Off);
    let (direction, verdict) = (Direction::N, Verdict::Blocked);
    pupil.tell(&[Input::Probe { direction, to: Vec3::NEG_Z, verdict }]);
    assert_eq!(pupil.run(0.7), []);
    let probe = pupil.hints.state().probe.unwrap();
    assert_eq!(probe.progress(pupil.hints.time()), Some(1.0));
    assert_eq!(pupil.run(30.0), []);
    assert_eq!(probe.progress(pupil.hints.time()), None);
}

#[test]
fn hints_go_on_bit_for_bit_from_every_frame() {
    let hints = json!([{ "guide_look": [0, 0, 9] }, { "after": 5, "show_anim": "portal" }]);
    let mut pupil = Pupil::new(hints);
    for frame in 0..700 {
        pupil.look((frame as f32).min(180.0), -10.0);
        let text = serde_json::to_string(pupil.hints.state()).unwrap();
        let saved = Hints::fit(&pupil.setup, serde_json::from_str(&text).unwrap(), &mut Vec::new());
        let mut fresh = Solo::new(&pupil.setup, Particles::new(&pupil.setup));
        fresh.restore(pupil.hints.time(), saved.unwrap(), &pupil.facts);
        assert_eq!(pupil.tell(&[]), fresh.step(DT, &pupil.facts, &[]), "frame {frame}");
        assert_eq!(fresh.state(), pupil.hints.state(), "frame {frame}");
    }
    assert_eq!(pupil.mode(), Mode::ShowAnim);
}

#[test]
fn a_clip_is_not_shown_to_one_who_did_it_while_it_waited_or_has_left_the_zone() {
    let hints = ["jump", "cast", "duck"].map(|clip| json!({ "show_anim": clip }));
    let mut pupil = Pupil::new(json!(hints));
    pupil.run(1.0);
    pupil.tell(&[Input::Did(Intent::Cast), Input::Did(Intent::Jump)]);
    pupil.run(1.0);
    assert_eq!(pupil.hints.state().showing.unwrap().clip, Clip::Duck);
    pupil.facts.location.zone = "cellar".into();
    assert_eq!(pupil.run(0.01), [Output::Ended { mode: Mode::ShowAnim, obeyed: false }]);
}

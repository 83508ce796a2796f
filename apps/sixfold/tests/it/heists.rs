//! What a thief does with their hands, on the simulated headset.

use serde_json::{Value, json};
use sixfold_core::{Heading, Pose, Side, Vec3};

use crate::rig::{Play, Puppet, Shot};

/// A player in a room of seven platforms, with a controller or a bare hand.
struct Thief {
    puppet: Puppet,
    play: Play,
    _level: tempfile::TempDir,
}

impl Thief {
    fn in_room(mut zone: Value, bare: bool) -> Self {
        let cells = [[0, 0], [0, -1], [0, -2], [1, -1], [1, -2], [-1, 0], [-1, -1]];
        (zone["name"], zone["platforms"]) =
            (json!("room"), cells.map(|at| json!({ "at": at })).into());
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("room.json");
        std::fs::write(&file, json!({ "zones": [zone] }).to_string()).unwrap();
        let mut puppet = Puppet::connect();
        (puppet.hands.left.bare, puppet.hands.right.bare) = (bare, bare);
        puppet.send();
        Self { puppet, play: Play::level_on_headset(&file), _level: folder }
    }

    fn reach(&mut self, to: [f32; 3]) {
        self.play.act(&mut self.puppet, |it| it.hands.right.pose = Some(Pose::at(to.into())));
    }

    fn grip(&mut self, closed: bool) {
        self.play.act(&mut self.puppet, |it| match (it.hands.right.bare, closed) {
            (true, true) => it.fist(Side::Right),
            (true, false) => it.open(Side::Right),
            (false, _) => [it.hands.right.squeeze, it.hands.right.force] = [f32::from(closed); 2],
        });
        self.play.frames(3);
    }
}

#[test]
#[ignore = "needs Monado: just test-headset"]
fn a_bare_hand_stuns_a_guard_from_behind() {
    let guard = json!({ "name": "warden", "position": [0, -0.85], "stunnable": true, "needs": {} });
    let mut thief = Thief::in_room(json!({ "guards": [guard] }), true);
    thief.play.until("a stun is on offer", |status| status["stun"] == "warden");
    thief.grip(true);
    thief.play.until("the guard is stunned", |status| status["guards"][0]["state"] == "stunned");
    Shot::take("heists-stunned");
    thief.play.quit();
}

#[test]
#[ignore = "needs Monado: just test-headset"]
fn a_controller_drags_a_lever_over_and_throws_a_coin_that_draws_a_guard() {
    let zone = json!({
        "gates": [{ "name": "door", "from": [3, 0], "to": [3, 1] }],
        "walls": [{ "from": [-3, -2.9], "to": [1, -2.9], "height": 6 }],
        "guards": [{ "position": [2, -1], "heading": 90, "needs": {}, "speed": 0.1 }],
        "objects": [
            { "kind": "lever", "target": "door", "position": [0.5, 0, -0.3] },
            { "kind": "coin", "position": [-0.4, 0, 0] }
        ]
    });
    let mut thief = Thief::in_room(zone, false);
    thief.reach([0.5, 1.09, -0.56]);
    thief.grip(true);
    thief.reach([0.5, 1.1, -0.35]);
    Shot::take("heists-lever");
    assert_eq!(thief.play.status["gates"][0]["open"], false);
    thief.reach([0.5, 1.1, -0.1]);
    thief.play.until("the lever clicks over", |status| status["gates"][0]["open"] == true);
    thief.grip(false);

    let start = Vec3::new(-0.4, 1.0, 0.2);
    thief.reach(start.into());
    thief.grip(true);
    thief.play.until("the coin is held", |status| status["bodies"][0]["carried"] == true);
    thief.play.frames(10);
    // A step a frame, since game time is slower than the clock when frames come slowly.
    for step in 1..=6_u8 {
        let hand = &mut thief.puppet.hands.right;
        hand.pose = Some(Pose::at(start + Vec3::new(0.0, 0.02, -0.1) * f32::from(step)));
        [hand.squeeze, hand.force] = [f32::from(step < 6); 2];
        thief.puppet.send();
        thief.play.frames(1);
    }
    let mut flown = false;
    thief.play.until("the coin flies, and the guard comes for it", |status| {
        let coin = &status["bodies"][0];
        flown |= coin["carried"] == false && coin["position"][2].as_f64() < Some(-0.8);
        flown && status["guards"][0]["state"] == "search"
    });
    thief.play.quit();
}

/// Whether a status has all that a scenario's pattern names, with numbers within that much.
fn fits(status: &Value, pattern: &Value, within: f64) -> bool {
    match pattern {
        Value::Object(keys) => keys.iter().all(|(key, it)| fits(&status[key], it, within)),
        Value::Array(list) => list.iter().enumerate().all(|(at, it)| fits(&status[at], it, within)),
        _ => match (status.as_f64(), pattern.as_f64()) {
            (Some(found), Some(wanted)) => (found - wanted).abs() <= within,
            _ => status == pattern,
        },
    }
}

#[test]
#[ignore = "needs Monado: just test-headset"]
fn a_new_player_begins_in_the_first_heist_and_wins_it_over_the_roofs() {
    let tour: Value =
        serde_json::from_str(include_str!("../../../../config/tours/1-roofs.json")).unwrap();
    let mut puppet = Puppet::connect();
    let quick = ["display.resolution=0.4", "display.msaa=false", "display.quality=low"];
    let mut play = Play::newly_on_headset(&quick.map(|it| ["--set", it]).concat());
    assert_eq!(play.status["level"], "sixfold-1");
    for step in tour["steps"].as_array().unwrap() {
        if let Ok(direction) = serde_json::from_value(step["go"].clone()) {
            play.hop(&mut puppet, direction);
        } else if let Some(heading) = step["look"][0].as_f64() {
            puppet.head = Pose::looking(puppet.head.position, Heading::new(heading as f32), -10.0);
        } else if let Ok([x, z]) = serde_json::from_value::<[f32; 2]>(step["move_to"].clone()) {
            play.act(&mut puppet, |it| it.head.position = Vec3::new(x, 1.6, z));
        } else if step["press"] == "interact" {
            for grip in [0.0, 1.0, 0.0] {
                play.act(&mut puppet, |it| {
                    [it.hands.right.squeeze, it.hands.right.force] = [grip; 2]
                });
                play.frames(3);
            }
        } else if let Some(pattern) = step.get("until") {
            let within = step["within"].as_f64().unwrap_or(0.01);
            play.until(&pattern.to_string(), |status| fits(status, pattern, within));
        }
    }
    assert_eq!(play.status["panel"], "You made it");
    Shot::take("heists-won");
    play.quit();
}

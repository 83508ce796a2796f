//! What the pointer does must not depend on how fast the window draws.

use serde_json::{Value, json};
use sixfold_core::Vec3Swizzles;
use sixfold_game::{Part, Registry};
use sixfold_portal::Portal;
use sixfold_smart_objects::SmartObjects;

use super::user::{MOMENT, RATES, User};
use crate::bench::Kind;

/// Something to do in each scene, whose outcome hangs on where the pointer is in each tick.
fn work(user: &mut User, name: &str) {
    match name {
        "agents" => {
            user.click_text("The guards see the player");
            user.drag_map([0.0, 0.0], [-3.1, -6.2], 0.7);
        }
        "audio" => {
            let outline = user.areas()[1];
            user.drag(outline.left_center() + egui::vec2(20.0, 0.0), outline.center(), 0.4);
        }
        "hints" => user.drag(user.handles()[0], user.place([-3.0, 1.0]), 0.5),
        "input" => user.slide("trigger", 1.0),
        "echoes" => ["Press", "Leave an echo"].into_iter().for_each(|it| user.click_text(it)),
        "logic" => user.click_text("More power"),
        "persistence" => user.click_text("Write"),
        "physics" => {
            user.click_map([2.0, -7.0]);
            user.drag_map([3.0, -3.6], [1.2, -1.0], 0.5);
        }
        "player" => user.drag_map([0.0, -2.0], [-2.3, -2.4], 0.3),
        "portal" => user.drag_map([0.0, 0.4], [0.2, -0.9], 0.2),
        "rails" => {
            user.drag_map([3.0, -5.0], [1.0, -4.0], 0.3);
            user.click_text("Jump");
        }
        "smart_objects" => {
            let hand = user.actor::<SmartObjects>().facts.player.unwrap().hand;
            user.drag_map(hand.xz(), [4.6, -0.2], 0.3);
        }
        "vision" => user.drag_map([2.0, -3.0], [-4.0, -3.1], 0.4),
        "zones" => user.click_text("Shut door"),
        _ => panic!("{name} needs something to do here"),
    }
}

/// The time, the facts, the state, and each line of the log.
fn outcome(user: &User) -> Value {
    let (actor, parse) = (&user.bench().subject.actor, |text: &str| text.parse::<Value>().unwrap());
    let lines = user.bench().log.iter();
    let log = lines.map(|line| json!([line.time.elapsed().secs(), line.count, parse(&line.text)]));
    json!({
        "time": actor.time().elapsed().secs(),
        "facts": parse(actor.show(Part::Facts).get()),
        "state": parse(actor.show(Part::State).get()),
        "log": Vec::from_iter(log),
    })
}

/// Numbers may differ by rounding, which is far less than a tick's time or a pointer's step in one.
fn assert_alike(found: &Value, wanted: &Value, place: &str) {
    match (found, wanted) {
        (Value::Number(a), Value::Number(b)) => {
            let (a, b) = (a.as_f64().unwrap(), b.as_f64().unwrap());
            assert!((a - b).abs() < 0.002, "{place}: {a} is not {b}");
        }
        (Value::Array(a), Value::Array(b)) if a.len() == b.len() => {
            for (index, (a, b)) in a.iter().zip(b).enumerate() {
                assert_alike(a, b, &format!("{place}[{index}]"));
            }
        }
        (Value::Object(a), Value::Object(b)) if a.keys().eq(b.keys()) => {
            a.iter().for_each(|(key, a)| assert_alike(a, &b[key], &format!("{place}.{key}")));
        }
        _ => assert_eq!(found, wanted, "{place}"),
    }
}

#[test]
fn the_same_movements_have_the_same_outcome_at_every_rate() {
    for name in Registry::standard().subsystems() {
        let play = |rate| {
            let mut user = User::open(name, rate);
            work(&mut user, name);
            outcome(&user)
        };
        // At this rate, each frame has one tick.
        let wanted = play(90);
        for rate in RATES {
            assert_alike(&play(rate), &wanted, &format!("{name} at {rate} frames a second"));
        }
    }
}

#[test]
fn a_click_counts_once_in_a_frame_of_no_tick_or_of_many() {
    for rate in RATES {
        let mut user = User::open("player", rate);
        user.point_at(user.text("Heal"));
        user.wait(MOMENT);
        let before = user.count(Kind::Input, "health");
        // At the highest rate, several of these fall between two ticks.
        for _ in 0..8 {
            user.button(true);
            user.button(false);
            user.frame();
        }
        user.wait(MOMENT);
        assert_eq!(user.count(Kind::Input, "health") - before, 8, "at {rate} frames a second");
    }
}

#[test]
fn two_clicks_in_one_frame_both_count() {
    let mut user = User::open("player", 10);
    for label in ["Finish", "Arrest"] {
        user.point_at(user.text(label));
        user.button(true);
        user.button(false);
    }
    user.wait(2.0 * MOMENT);
    assert_eq!(["finish", "arrest"].map(|variant| user.count(Kind::Input, variant)), [1, 1]);
}

#[test]
fn a_whole_drag_in_one_frame_follows_its_bends_to_its_end() {
    let mut user = User::open("portal", 10);
    user.grab(user.place([0.0, 0.4]));
    // Through the portal, and back to the side that it began on.
    for point in [[0.0, -0.3], [0.6, -0.3], [0.6, 0.5]] {
        user.point_at(user.place(point));
    }
    user.release();
    user.wait(MOMENT);
    assert_eq!(user.count(Kind::Output, "crossed"), 2, "the example's crossing, and this one");
    assert!(user.actor::<Portal>().facts.head.distance([0.6, 0.5].into()) < 0.01);
}

#[test]
fn a_pause_stops_the_ticks_and_a_step_takes_one() {
    for rate in RATES {
        let mut user = User::open("portal", rate);
        user.click_text("Pause (P)");
        let time = |user: &User| user.bench().subject.actor.time();
        let paused = time(&user);
        user.drag_map([0.0, 0.4], [0.3, 0.6], 0.2);
        assert!(user.actor::<Portal>().facts.head.distance([0.3, 0.6].into()) < 0.01);
        assert_eq!(time(&user), paused);

        user.click_text("Step (S)");
        user.press_key(egui::Key::S);
        assert_eq!(((time(&user) - paused).secs() * 90.0).round(), 2.0);
    }
}

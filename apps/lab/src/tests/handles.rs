//! The handles and sliders that the scenes share.

use egui::{Pos2, pos2};
use sixfold_agents::Agents;
use sixfold_core::{Vec2, Vec3, Vec3Swizzles};
use sixfold_game::Registry;
use sixfold_physics::Physics;
use sixfold_portal::Portal;
use sixfold_smart_objects::SmartObjects;
use sixfold_vision::Vision;

use super::assert_near;
use super::user::{MOMENT, User};
use crate::bench::Kind;

/// A guard who sees far, on a floor 10 m up. The platform to the north is 3 m higher still.
const TERRACE: &str = r#"{ "zones": [{ "name": "terrace",
    "platforms": [{ "at": [0, 0], "height": 10 }, { "at": [0, 1], "height": 10 }, { "at": [0, -2], "height": 13 }],
    "guards": [{ "name": "sentry", "position": [0, 2], "soft_range": 30 }] }] }"#;

#[test]
fn a_slider_leaves_a_value_beyond_its_range_alone() {
    let user = User::open_level("vision", 60, TERRACE);
    let facts = &user.actor::<Vision>().facts;
    assert_eq!(facts.viewers[0].cone.soft_range, 30.0);
    assert!(facts.target.unwrap().y > 11.0);
}

#[test]
fn a_head_or_a_hand_that_is_dragged_keeps_its_height_above_the_floor() {
    type Read = fn(&User) -> Vec3;
    let points: [(_, Read); 4] = [
        ("agents", |user| user.actor::<Agents>().facts.player.unwrap()),
        ("smart_objects", |user| user.actor::<SmartObjects>().facts.player.unwrap().hand),
        ("vision", |user| user.actor::<Vision>().facts.target.unwrap()),
        ("vision", |user| user.actor::<Vision>().facts.viewers[0].position),
    ];
    for (name, read) in points {
        let mut user = User::open_level(name, 60, TERRACE);
        let before = read(&user);
        user.drag_map(before.xz(), [0.0, -4.0], 0.3);
        assert_near(read(&user).xz(), [0.0, -4.0]);
        assert!((read(&user).y - before.y - 3.0).abs() < 0.01, "{name}");
    }
}

#[test]
fn the_end_of_a_wall_can_be_dragged_in_every_scene_that_says_so() {
    type Read = fn(&User) -> Vec2;
    let ends: [(_, Read); 4] = [
        ("agents", |user| user.actor::<Agents>().facts.walls[0].from),
        ("physics", |user| user.actor::<Physics>().facts.walls[0].from),
        ("smart_objects", |user| user.actor::<SmartObjects>().facts.walls[0].from),
        ("vision", |user| user.actor::<Vision>().facts.walls[0].from),
    ];
    for (name, read) in ends {
        let mut user = User::open(name, 20);
        let inputs =
            |user: &User| user.bench().log.iter().filter(|it| it.kind == Kind::Input).count();
        let before = inputs(&user);
        user.drag_map(read(&user), [-3.0, -1.0], 0.2);
        assert_near(read(&user), [-3.0, -1.0]);
        assert_eq!(inputs(&user), before, "{name} took the drag for a click");
    }
}

#[test]
fn a_handle_that_is_dragged_off_the_map_can_be_fetched_back() {
    let mut user = User::open("portal", 60);
    user.drag(user.place([0.0, 0.4]), pos2(1200.0, 300.0), 0.3);
    let handle = *user.handles().first().expect("it is in sight");
    user.drag(handle, user.place([0.5, 0.5]), 0.3);
    assert_near(user.actor::<Portal>().facts.head, [0.5, 0.5]);
}

/// [`User`] fails a test as soon as the log has a fault or an actor's panic.
#[test]
fn no_scene_fails_when_all_its_handles_are_piled_up_and_it_is_clicked_all_over() {
    for name in Registry::standard().subsystems() {
        let mut user = User::open(name, 20);
        let pile = pos2(400.0, 400.0);
        for handle in user.handles() {
            user.drag(handle, pile, MOMENT);
        }
        for step in 0..40_u16 {
            let place = Pos2::new((step * 137 % 800).into(), (50 + step * 53 % 500).into());
            user.click(place);
            user.drag(pile, place, MOMENT);
        }
    }
}

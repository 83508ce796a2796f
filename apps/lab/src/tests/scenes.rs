//! What the pointer does in each subsystem's scene.

use std::any::Any;

use egui::{Key, vec2};
use sixfold_agents::{Agents, Duty};
use sixfold_audio::Audio;
use sixfold_core::{Heading, Hex, Intent, Vec2, Vec3Swizzles};
use sixfold_game::Isolated;
use sixfold_hints::Hints;
use sixfold_input::{Gesture, Senses};
use sixfold_physics::Physics;
use sixfold_player::{Mode, Player};
use sixfold_portal::{Exit, Phase, Portal};
use sixfold_rails::{Motion, Rails};
use sixfold_smart_objects::SmartObjects;
use sixfold_vision::{Sight, Vision};
use sixfold_zones::Zones;

use super::assert_near;
use super::user::{MOMENT, RATES, User};
use crate::bench::Kind;
use crate::storage::Storage;

const LOOP: &str = r#"{ "zones": [{ "name": "yard", "platforms": [{ "at": [0, 0] }, { "at": [0, -2] }],
    "rails": [{ "name": "ring", "loop": true, "points": [[0, 0, -1], [3, 0, -4], [-3, 0, -4], [0, 0, -1]] }] }] }"#;

/// Tries something at each rate of drawing.
fn at_every_rate(name: &'static str, test: impl Fn(&mut User)) {
    for rate in RATES {
        println!("{name} at {rate} frames a second");
        test(&mut User::open(name, rate));
    }
}

/// Drags the tip of the dial at a point from one heading to another.
fn turn(user: &mut User, at: Vec2, from: Heading, to: Heading) {
    let tip =
        |heading: Heading| user.place(at) + egui::Vec2::from(heading.unit().to_array()) * 60.0;
    let (from, to) = (tip(from), tip(to));
    user.drag(from, to, 0.3);
}

#[test]
fn agents_hear_a_click_and_stand_down() {
    at_every_rate("agents", |user| {
        let guard = |user: &User| {
            let guard = user.actor::<Agents>().state().guards("lab".into()).next().unwrap();
            (guard.duty.state, guard.duty.data.lead)
        };
        user.click_text("Stand down");
        assert_eq!(guard(user).0, Duty::Patrol);
        user.click_map([2.5, -5.0]);
        assert_eq!(guard(user).0, Duty::Search);
        assert_near(guard(user).1, [2.5, -5.0]);
    });
}

#[test]
fn agents_answer_the_alarm_until_they_are_switched_off() {
    let mut user = User::open("agents", 60);
    let duty = |user: &User| {
        user.actor::<Agents>().state().guards("lab".into()).next().unwrap().duty.state
    };
    user.click_text("Raise the alarm");
    assert_eq!(duty(&user), Duty::Search);
    user.click_text("The guards are switched on");
    assert_eq!(duty(&user), Duty::Inactive);
}

#[test]
fn a_guard_who_sees_the_player_follows_a_drag_and_never_loses_sight() {
    at_every_rate("agents", |user| {
        user.click_text("The guards see the player");
        let changes = user.count(Kind::Output, "changed");
        user.drag_map([0.0, 0.0], [-3.0, -2.0], 0.5);

        let guard = user.actor::<Agents>().state().guards("lab".into()).next().unwrap();
        assert_eq!(guard.duty.state, Duty::Chase);
        assert!(guard.duty.data.lead.distance(Vec2::new(-3.0, -2.0)) < 0.5);
        assert_eq!(user.count(Kind::Output, "changed"), changes);
    });
}

#[test]
fn a_step_shows_the_guards_where_the_player_was_dragged_in_the_pause() {
    let mut user = User::open("agents", 60);
    user.click_text("Pause (P)");
    user.click_text("The guards see the player");
    user.drag_map([0.0, 0.0], [-3.0, -2.0], 0.3);
    user.click_text("Step (S)");
    let guard = user.actor::<Agents>().state().guards("lab".into()).next().unwrap();
    assert_near(guard.duty.data.lead, [-3.0, -2.0]);
}

/// How far each sound of a cue has played, from 0 to 1.
fn played(user: &User, cue: &str) -> Vec<f32> {
    let audio = user.actor::<Audio>();
    let sounds = audio.state().sounds.iter().filter(|sound| sound.cue == cue);
    sounds
        .map(|it| (audio.time() - it.started).fraction_of(audio.setup().cues[&it.cue].length))
        .collect()
}

#[test]
fn audio_plays_a_clicked_cue_and_holds_it_where_it_is_scrubbed_to() {
    at_every_rate("audio", |user| {
        user.wait(5.0);
        user.click_text("bell");
        let outline = user.areas()[0];
        user.grab(outline.center());
        user.glide(outline.lerp_inside(vec2(0.25, 0.5)), 0.2);
        user.wait(1.0);
        assert!((played(user, "bell")[0] - 0.25).abs() < 0.02);
        user.release();
        assert!(played(user, "bell")[0] > 0.26);
    });
}

#[test]
fn a_scrub_stays_with_its_sound_when_an_older_one_ends() {
    let mut user = User::open("audio", 60);
    let outline = user.areas()[1];
    user.grab(outline.left_center() + vec2(20.0, 0.0));
    user.glide(outline.lerp_inside(vec2(0.9, 0.5)), 0.3);
    user.wait(MOMENT);
    assert_eq!(played(&user, "portal_open"), [0.0; 0]);
    for along in [0.5, 0.2] {
        user.glide(outline.lerp_inside(vec2(along, 0.5)), 0.3);
        user.wait(MOMENT);
        assert!((played(&user, "bell")[0] - along).abs() < 0.02);
    }
}

#[test]
fn a_scrub_to_before_a_sound_began_takes_it_back() {
    let mut user = User::open("audio", 60);
    let outline = user.areas()[0];
    user.drag(outline.center(), outline.left_center(), 0.3);
    assert_eq!((played(&user, "portal_open").len(), played(&user, "bell").len()), (1, 0));
}

#[test]
fn no_sound_ends_while_it_is_held_at_its_end() {
    let mut user = User::open("audio", 20);
    user.wait(5.0);
    let cues = &user.actor::<Audio>().setup().cues;
    let shortest = cues.iter().min_by_key(|(_, cue)| cue.length).unwrap().0.to_string();
    user.click_text("Pause (P)");
    user.click_text(&shortest);
    user.click_text("Step (S)");
    let outline = user.areas()[0];
    user.grab(outline.center());
    user.glide(outline.right_center(), 0.2);
    user.press_key(Key::P);
    user.wait(0.5);
    assert!(!user.bench().paused);
    assert_eq!(played(&user, &shortest).len(), 1);
}

#[test]
fn hints_end_when_the_head_is_turned_to_the_target_and_can_be_played_again() {
    at_every_rate("hints", |user| {
        let head = |user: &User| user.actor::<Hints>().facts.viewpoint.head;
        let (at, from) = (head(user).position.xz(), head(user).heading());
        let to = Heading::of(Vec2::new(-4.0, 1.0) - at).unwrap();
        turn(user, at, from, to);
        assert_near(head(user).heading().unit(), to.unit());
        user.wait(3.0);
        assert!(user.actor::<Hints>().state().task().is_none());

        turn(user, at, to, from);
        user.slide("pitch", 0.75);
        assert!((35.0..60.0).contains(&head(user).pitch()));
        assert_near(head(user).heading().unit(), from.unit());
        user.click_text("Play the hints again");
        user.wait(2.0);
        assert!(user.actor::<Hints>().state().task().is_some());
    });
}

#[test]
fn input_reads_the_hands_that_are_shaped_and_the_triggers_that_are_pulled() {
    at_every_rate("input", |user| {
        let holds = |user: &User, intent| user.actor::<Senses>().state().held.has(intent);
        user.click_text("fist");
        user.wait(0.5);
        assert_eq!(user.actor::<Senses>().state().hands.right.gesture(), Some(Gesture::Fist));
        assert!(holds(user, Intent::Interact) && !holds(user, Intent::Portal));
        user.slide("trigger", 1.0);
        assert!(holds(user, Intent::Portal));
        user.click_text("focus");
        assert!(!holds(user, Intent::Portal));
    });
}

#[test]
fn persistence_writes_the_typed_document_to_the_clicked_slot() {
    at_every_rate("persistence", |user| {
        user.click_text("Any text at all");
        user.type_text("psst");
        user.click_text("Write");
        user.click_text("Read");
        let storage: &Storage = (&*user.bench().subject.actor as &dyn Any).downcast_ref().unwrap();
        assert_eq!(storage.slots.last().unwrap().1, Some("Any text at all".len() + "psst".len()));
        assert!(user.bench().log.back().unwrap().text.contains("psst"));
        assert!(!user.bench().paused, "P and S are letters while the user types");
    });
}

#[test]
fn physics_kicks_a_ball_toward_a_click() {
    at_every_rate("physics", |user| {
        let ball =
            |user: &User| *user.actor::<Physics>().state().bodies("lab".into()).next().unwrap();
        user.click_map([-3.0, -2.0]);
        assert!(ball(user).velocity.x < -1.0);
        assert_eq!(user.count(Kind::Input, "launch"), 2, "the example's kick, and this one");
    });
}

#[test]
fn each_click_drops_a_ball_in_a_pause_too() {
    let mut user = User::open("physics", 60);
    user.click_text("Pause (P)");
    (0..3).for_each(|_| user.click_text("Drop another ball"));
    user.click_text("Step (S)");
    assert_eq!(user.actor::<Physics>().state().bodies("lab".into()).count(), 4);
}

#[test]
fn the_player_strays_with_a_dragged_head_and_crosses_to_a_clicked_platform() {
    at_every_rate("player", |user| {
        user.drag_map([0.0, -2.0], [-1.5, -2.0], 0.3);
        let state = user.actor::<Player>().state();
        assert_near(state.head().position.xz(), [-1.5, -2.0]);
        assert!(state.strayed_from.is_some());

        user.drag_map([-1.5, -2.0], [0.0, -2.0], 0.3);
        user.click_map([0.0, -6.0]);
        let state = user.actor::<Player>().state();
        assert!(state.location.platform == Hex::new(0, -3) && state.is_able());
        user.click_text("Arrest");
        assert_eq!(user.actor::<Player>().state().mode(), Mode::Caught);
    });
}

#[test]
fn the_player_meets_the_walls_of_a_platform_that_was_clicked() {
    let mut user = User::open("player", 60);
    // A wall runs through this platform, 0.6 m south of its centre.
    let centre = Hex::new(-1, -2).centre();
    user.click_map(centre);
    assert!(user.actor::<Player>().state().is_able());
    user.drag_map(centre, centre + Vec2::Y * 0.8, 0.3);
    assert!(user.actor::<Player>().state().strayed_from.is_some());
}

#[test]
fn a_quick_drag_through_the_portal_crosses() {
    at_every_rate("portal", |user| {
        assert_eq!(user.count(Kind::Output, "crossed"), 1, "the example crosses once");
        user.drag_map([0.0, 0.4], [0.0, -0.9], MOMENT);
        assert_eq!(user.count(Kind::Output, "crossed"), 2);
    });
}

#[test]
fn the_portal_is_refused_where_a_click_has_put_a_wall() {
    at_every_rate("portal", |user| {
        let refusals = user.count(Kind::Output, "refused");
        user.click_text("Hold portal");
        user.click_map([0.0, -2.0]);
        assert!(matches!(user.actor::<Portal>().facts.exits[0], Exit::Blocked(_)));
        user.wait(1.0);
        user.click_text("Hold portal");
        assert_eq!(user.actor::<Portal>().state().phase(), Phase::Closed);
        assert_eq!(user.count(Kind::Output, "refused"), refusals + 1);
    });
}

/// Waits for the example's ride to end.
fn dismount(user: &mut User) {
    user.wait(6.0);
    assert_eq!(user.actor::<Rails>().state().motion, Motion::Still);
}

#[test]
fn a_jump_beside_a_rail_begins_a_ride_that_lasts() {
    at_every_rate("rails", |user| {
        dismount(user);
        user.click_text("Jump");
        user.wait(0.5);
        assert!(user.actor::<Rails>().state().grind().is_some());
    });
}

#[test]
fn a_rail_can_be_mounted_from_feet_that_were_dragged_off_the_floor() {
    let mut user = User::open("rails", 240);
    dismount(&mut user);
    let rails = user.actor::<Rails>();
    let (course, heading) = (rails.view().course("lab".into()).unwrap(), rails.facts.heading);
    let spline = &course.tracks()[0].spline;
    let floor = &rails.setup().zones[&"lab".into()].floor;
    let mut points = (0..100).map(|step| spline.point(step as f32 / 10.0).xz());
    let feet = points.find(|point| floor.height_at(*point).is_none()).unwrap();

    user.drag_map([0.0, 0.0], feet, 0.3);
    turn(&mut user, feet, heading, Heading::new(330.0));
    let facts = &user.actor::<Rails>().facts;
    assert_near(facts.location.platform.centre() + facts.feet, feet);
    assert_near(facts.heading.unit(), Heading::new(330.0).unit());
    user.click_text("Jump");
    assert!(user.actor::<Rails>().state().grind().is_some());
}

#[test]
fn a_loop_stays_closed_when_its_end_is_dragged() {
    let mut user = User::open_level("rails", 60, LOOP);
    user.drag_map([0.0, -1.0], [1.0, -2.0], 0.3);
    let course = user.actor::<Rails>().view().course("yard".into()).unwrap();
    let track = course.track("ring".into()).expect("the rail is sound");
    assert_near(track.spline.point(0.0).xz(), [1.0, -2.0]);
}

#[test]
fn smart_objects_offer_what_the_hand_is_dragged_to() {
    at_every_rate("smart_objects", |user| {
        let hand = user.actor::<SmartObjects>().facts.player.unwrap().hand.xz();
        let focus = |user: &User| user.actor::<SmartObjects>().view().focus.map(|it| it.object);
        user.drag_map(hand, [0.0, -8.0], 0.3);
        assert_eq!(focus(user), None);
        user.drag_map([0.0, -8.0], [3.3, -0.3], 0.3);
        assert_eq!(focus(user), Some("bell".into()));

        let before = user.count(Kind::Output, "caused");
        user.click_text("Interact");
        user.wait(1.0);
        assert!(user.count(Kind::Output, "caused") > before);
    });
}

#[test]
fn vision_follows_the_head_the_walls_and_the_viewer() {
    at_every_rate("vision", |user| {
        let sees =
            |user: &User| user.actor::<Vision>().state().sight("sentry".into()) != Sight::None;
        assert!(sees(user));
        user.slide("head height", 0.0);
        assert!(!sees(user), "it ducks behind the low wall");
        user.drag_map([2.0, -3.0], [-0.3, -3.0], 0.3);
        assert!(sees(user), "it is in the open");
        user.drag_map([-0.8, -4.4], [0.5, -4.4], 0.3);
        assert!(!sees(user), "the tall wall is drawn across");
        user.drag_map([0.0, -7.0], [-0.3, -1.0], 0.3);
        assert!(!sees(user), "the viewer has its back to it");
        turn(user, Vec2::new(-0.3, -1.0), Heading::new(180.0), Heading::new(20.0));
        assert!(sees(user));
    });
}

#[test]
fn zones_work_a_clicked_gate_and_route_between_the_dragged_ends() {
    at_every_rate("zones", |user| {
        user.click_text("Shut door");
        assert!(!user.actor::<Zones>().view().zone("lab".into()).unwrap().gates()[0].open);
        user.drag_map(Hex::new(2, -2).centre(), [0.0, -2.0], 0.3);
        user.text("hops: 1");
        user.drag_map([0.0, -2.0], [-3.5, 1.0], 0.3);
        user.text("no way");
    });
}

#[test]
fn a_gate_does_what_its_button_says_in_a_pause_too() {
    let mut user = User::open("zones", 60);
    user.click_text("Pause (P)");
    (0..2).for_each(|_| user.click_text("Shut door"));
    user.click_text("Step (S)");
    user.text("Open door");
}

#[test]
fn logic_shows_what_a_variable_and_the_world_make_fire() {
    at_every_rate("logic", |user| {
        let shown = |user: &User| {
            ["power = 1", "\"then\" fired", "\"otherwise\" fired"].map(|it| user.texts(it).len())
        };
        // The example has left the alarm on.
        user.click_text("More power");
        assert_eq!(shown(user), [1, 0, 1]);
        user.click_text("alarm");
        assert_eq!(shown(user), [1, 1, 0]);
    });
}

#[test]
fn echoes_are_left_and_arrested() {
    at_every_rate("echoes", |user| {
        let shown = |user: &User| ["echo 1: ", "echo 2: "].map(|it| user.texts(it).len());
        // The example has left one standing.
        user.click_text("Press");
        user.click_text("Leave an echo");
        assert_eq!(shown(user), [1, 1]);
        user.click_text("Arrest the oldest");
        assert_eq!(shown(user), [0, 1]);
    });
}

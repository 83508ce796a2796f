//! What real runtimes do and Monado's simulated headset doesn't, added by a runtime in between.

use sixfold_core::{Side, Vec3};
use sixfold_meddler::{Note, Trouble};

use crate::rig::{Meddler, Play, Puppet, Shot};

fn start(troubles: &[Trouble], arguments: &[&str]) -> (Puppet, Meddler, Play) {
    let puppet = Puppet::connect();
    let (meddler, play) = Meddler::start(troubles, arguments);
    (puppet, meddler, play.playing())
}

#[test]
#[ignore = "needs Monado: just test-headset"]
fn a_headset_that_is_unplugged_and_then_asleep_is_waited_for() {
    let (_puppet, (meddler, mut play)) =
        (Puppet::connect(), Meddler::start(&[Trouble::Unplugged, Trouble::Asleep], &[]));
    assert!(!play.until_it_says("waiting for the headset"));
    meddler.set(Trouble::Unplugged, false);
    assert!(!play.until_it_says("the headset is asleep"));
    meddler.set(Trouble::Asleep, false);
    play.playing().quit();
}

#[test]
#[ignore = "needs Monado: just test-headset"]
fn a_seated_player_is_measured_when_they_put_the_headset_on_and_taking_it_off_pauses() {
    let mut puppet = Puppet::connect();
    puppet.head.position = Vec3::new(0.5, 0.75, 0.0);
    puppet.send();
    let (meddler, mut play) =
        Meddler::start(&[Trouble::TakenOff], &["--set", "player.seated=true"]);
    play.frames(10);
    assert_eq!(play.status["paused"], true);
    assert_eq!(play.status["time"], 0.0);
    play.act(&mut puppet, |it| it.head.position = Vec3::new(1.7, 1.15, -0.9));
    meddler.set(Trouble::TakenOff, false);
    play.until("play begins", |status| status["paused"] == false);
    assert!(Play::has_head_at(&play.status, [0.0, 1.6, 0.0]), "{}", play.status);
    meddler.set(Trouble::TakenOff, true);
    play.until("the game pauses", |status| status["paused"] == true);
    play.quit();
}

#[test]
#[ignore = "needs Monado: just test-headset"]
fn a_lost_head_pauses_and_a_lost_stage_is_left_for_another_space() {
    let (mut puppet, meddler, mut play) = start(&[], &[]);
    meddler.set(Trouble::Guessing, true);
    play.until("the game pauses", |status| {
        status["paused"] == true && status["panel"] == "Tracking lost"
    });
    play.frames(6);
    Shot::take("tracking-lost");
    meddler.set(Trouble::Guessing, false);
    play.until("the game goes on", |status| status["paused"] == false);

    meddler.set(Trouble::NoStage, true);
    play.until_it_says("the room is now the runtime's LOCAL_FLOOR space");
    play.walk(&mut puppet, 0.4);
    play.until("the player walks there", |status| {
        status["paused"] == false && Play::has_head_at(status, [0.0, 1.6, 0.4])
    });
    play.quit();
}

#[test]
#[ignore = "needs Monado: just test-headset"]
fn while_no_image_is_free_the_last_is_shown_again_and_the_game_waits() {
    let (_puppet, meddler, mut play) = start(&[], &[]);
    meddler.set(Trouble::LateImages, true);
    play.until("the game pauses", |status| status["paused"] == true);
    assert!(!meddler.layer().is_empty());
    meddler.set(Trouble::LateImages, false);
    play.until("the game goes on", |status| status["paused"] == false);
    play.frames(5);
    assert!(play.quit().contains("gives no image"));
}

#[test]
#[ignore = "needs Monado: just test-headset"]
fn the_picture_has_its_depth_and_hidden_corners_and_the_latest_eyes() {
    let (_puppet, meddler, mut play) =
        start(&[Trouble::BetterGuess], &["--set", "player.room_size=[3,3]"]);
    play.frames(3);
    let [.., y, least, greatest] = meddler.layer()[..] else { panic!("{:?}", meddler.layer()) };
    assert!(Play::has_head_at(&play.status, [0.0, 1.6, 0.0]) && (y - 2.6).abs() < 0.01, "{y}");
    assert_eq!([least, greatest], [f32::INFINITY, sixfold_render::Renderer::NEAR]);
    let shot = Shot::take("hidden-corners");
    for eye in [0.0, 0.5] {
        let [corner, edge] = [0.01, 0.25].map(|x| shot.colour(eye + x, 0.02));
        assert!(corner == [0; 3] && edge != [0; 3], "{corner:?} {edge:?}");
    }
    play.quit();
}

#[test]
#[ignore = "needs Monado: just test-headset"]
fn the_settings_choose_the_resolution_the_depth_and_the_refresh_rate() {
    let (_puppet, meddler, mut play) = start(&[], &[]);
    let full = meddler.layer();
    play.quit();
    let settings = ["resolution=0.5", "depth=false", "refresh_rate=90", "msaa=false"];
    let settings = settings.map(|setting| format!("--set=display.{setting}"));
    let (meddler, play) = Meddler::start(&[], &settings.each_ref().map(String::as_str));
    let mut play = play.playing();
    assert_eq!(meddler.layer(), [(full[0] / 2.0).round(), (full[1] / 2.0).round(), full[2]]);
    let log = play.quit();
    assert!(log.contains("refreshing at ") && !log.contains("going on without"), "{log}");
}

#[test]
#[ignore = "needs Monado: just test-headset"]
fn the_runtimes_own_pinch_opens_a_portal_unless_the_gesture_is_the_systems() {
    let troubles = [Trouble::KnowsSources, Trouble::BareHands, Trouble::SystemGesture];
    let (mut puppet, meddler, mut play) = start(&troubles, &[]);
    assert_eq!(meddler.note(Note::Sources), "[UNOBSTRUCTED]");
    play.act(&mut puppet, |it| it.hands.right.gloved = true);
    play.walk(&mut puppet, 0.4);
    play.act(&mut puppet, |it| it.hands.right.trigger = 1.0);
    play.frames(2);
    play.act(&mut puppet, |it| it.hands.right.trigger = 0.0);
    meddler.set(Trouble::SystemGesture, false);
    // Fingers that only look like a pinch are none either.
    play.act(&mut puppet, |it| it.pinch(Side::Right));
    play.frames(2);
    assert_eq!(play.presses(), [""; 0]);
    play.act(&mut puppet, |it| it.hands.right.trigger = 1.0);
    play.until("the portal is open", |status| status["portal"]["state"] == "opened");
    play.quit();
}

#[test]
#[ignore = "needs Monado: just test-headset"]
fn each_image_is_drawn_with_its_own_density_map() {
    let (_puppet, meddler, mut play) =
        start(&[Trouble::Foveates], &["--set=display.foveation=high"]);
    play.frames(6);
    assert_eq!(meddler.note(Note::Foveation), "HIGH");
    assert_eq!(meddler.note(Note::Maps), "{(0, 0), (1, 1), (2, 2)}");
    assert!(play.quit().contains("foveation: High"));
}

#[test]
#[ignore = "needs Monado: just test-headset"]
fn the_game_plays_without_foveation_if_that_is_off_or_missing_or_broken() {
    let _puppet = Puppet::connect();
    for (troubles, level, words) in [
        (&[Trouble::Foveates][..], "off", "playing on"),
        (&[], "low", "no foveation"),
        (&[Trouble::Foveates, Trouble::NoMaps], "low", "failed to lend its density maps"),
    ] {
        let (meddler, play) =
            Meddler::start(troubles, &[&format!("--set=display.foveation={level}")]);
        let log = play.playing().quit();
        assert!(log.contains(words) && meddler.note(Note::Maps).is_empty(), "{log}");
    }
}

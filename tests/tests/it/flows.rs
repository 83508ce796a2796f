//! Who tells whom what, and in which frame.

use sixfold_actor::Others;
use sixfold_audio::{self as audio, Audio};
use sixfold_core::{HandShape, Intent, Intents, Location, Pose, Side, Vec3};
use sixfold_echoes::Echoes;
use sixfold_game::{FlowTest, Level};
use sixfold_input::{self as input, Gesture, Senses};
use sixfold_player::{self as player, Player};
use sixfold_portal::{self as portal, Portal};
use sixfold_zones::{self as zones, Zones};

fn bridged(vault: &str) -> Level {
    let to = serde_json::json!({ "zone": vault, "platform": [0, 0] });
    let zones = serde_json::json!({ "zones": [
        { "name": "yard", "platforms": [{ "at": [0, 0] }], "bridges": [{ "from": [0, 0], "direction": "N", "to": to }] },
        { "name": vault, "platforms": [{ "at": [0, 0] }] }
    ] });
    Level::parse("bridged", &zones.to_string()).unwrap()
}

pub(crate) fn plays(cue: &str) -> impl Fn(&audio::Input) -> bool {
    move |input| matches!(input, audio::Input::Play { cue: played, .. } if *played == cue)
}

fn pinch_and_cross(flow: &mut FlowTest) {
    let pinch = HandShape::PINCH.joints(Side::Right, Pose::at(Vec3::new(0.2, 1.3, -0.4)));
    flow.body.hands.right.joints = Some(pinch.into());
    flow.step_to(0.0, 0.2).step_to(0.0, -0.2).tick();
}

#[test]
fn a_gesture_goes_through_portal_player_and_zones_to_audio() {
    let mut flow = FlowTest::start(bridged("vault"), &["portal", "player", "zones", "audio"]);
    pinch_and_cross(&mut flow);
    let vault = Location::new("vault", [0, 0]);

    let pinched = input::Output::Gestured(Side::Right, Gesture::Pinch);
    assert_eq!(flow.said::<Senses>(|said| *said == pinched), 1);
    assert_eq!(flow.told::<Senses, Portal>(|told| *told == portal::Input::Open), 1);
    assert_eq!(flow.told::<Portal, Audio>(plays("portal_open")), 1);
    assert_eq!(flow.told::<Portal, Player>(|told| *told == player::Input::Cross(vault)), 2);
    assert_eq!(flow.told::<Player, Zones>(|told| *told == zones::Input::Enter(vault)), 2);
    assert_eq!(flow.told::<Zones, Audio>(plays("zone_entered")), 3);
}

#[test]
fn an_actor_that_is_not_started_is_told_but_does_nothing() {
    let mut flow = FlowTest::start(bridged("vault"), &["portal"]);
    pinch_and_cross(&mut flow);
    flow.told::<Portal, Player>(|_| true);
    flow.never_told::<Player, Zones>(|_| true);
    assert_eq!(flow.frame().world.state::<Player>().location.zone, "yard");
}

#[test]
fn a_test_can_send_an_input_and_speak_for_an_actor() {
    let mut flow = FlowTest::start(bridged("vault"), &["player", "audio"]);
    flow.send::<Player>(player::Input::Health(-0.5)).tick();
    assert_eq!(flow.told::<Player, Audio>(plays("hurt")), 1);
    flow.say::<Zones>(zones::Output::Entered { location: Location::default(), first: true }).tick();
    let started = audio::Output::Started("zone_entered".into());
    assert_eq!(flow.said::<Audio>(|said| *said == started), 2);
}

#[test]
#[should_panic(expected = "portal never told player that")]
fn what_was_never_told_fails() {
    let mut flow = FlowTest::start(bridged("vault"), &["portal", "player"]);
    flow.wait(0.1).told::<Portal, Player>(|_| true);
}

#[test]
fn a_name_stays_text_in_a_diagram() {
    let mut flow = FlowTest::start(bridged("a;b\n<i>->>#"), &["portal", "player"]);
    pinch_and_cross(&mut flow);
    let diagram = flow.to_mermaid();
    let line =
        "    portal->>player: 2. {cross {zone a#59;b#92;n#60;i#62;-#62;#62;#35;, platform [0, 0]}}";
    assert!(diagram.starts_with("sequenceDiagram\n"), "{diagram}");
    assert!(diagram.lines().any(|found| found == line), "{diagram}");
}

#[test]
fn an_echos_crossing_moves_its_own_body_and_not_the_players() {
    let level = r#"{ "zones": [{ "name": "yard", "echoes": 1, "platforms": [{ "at": [0, 0] }, { "at": [0, -1] }] }] }"#;
    let mut flow =
        FlowTest::start(Level::parse("yard", level).unwrap(), &["portal", "player", "echoes"]);
    flow.body.keys = Intent::Portal.into();
    flow.step_to(0.0, 0.2).step_to(0.0, -0.2);
    flow.body.keys = Intents::from_iter([Intent::Rewind, Intent::Cast]);
    flow.tick().tick().body.keys = Intents::NONE;
    flow.wait(0.1);

    let cross = player::Input::Cross(Location::new("yard", [0, -1]));
    assert_eq!(flow.told::<Echoes, Audio>(plays("echo_born")), 5);
    assert_eq!(
        flow.told::<Others<Portal>, Others<Player>>(|it| *it == ("echo 1".into(), cross)),
        6
    );
    assert_eq!(flow.frame().world.state::<Player>().location, Location::new("yard", [0, 0]));
}

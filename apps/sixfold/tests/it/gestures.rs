//! Play on the simulated headset, with bare hands and no button at all.

use serde_json::json;
use sixfold_core::{Direction, Heading, Pose, Quat, Side, Vec2, Vec3};

use crate::rig::{Play, Puppet, Shot, way_out};

struct Player {
    puppet: Puppet,
    play: Play,
}

impl Player {
    fn act(&mut self, change: impl FnOnce(&mut Puppet)) {
        self.play.act(&mut self.puppet, change);
    }

    fn look(&mut self, heading: f32, pitch: f32) {
        self.act(|it| it.head = Pose::looking(it.head.position, Heading::new(heading), pitch));
    }

    fn hop(&mut self, direction: Direction) {
        let step_to =
            |at: Vec2| move |it: &mut Puppet| it.head.position = sixfold_core::lift(at, 1.6);
        self.act(step_to(direction.unit() * -0.25));
        self.act(|it| it.pinch(Side::Right));
        self.play.until("the portal is open", |status| status["portal"]["state"] == "opened");
        self.act(step_to(direction.unit() * 0.1));
        self.act(|it| it.open(Side::Right));
        self.play.until("the portal is closed", |status| status["portal"]["state"] == "closed");
    }

    /// Presses a row's button on a panel that stands that many degrees to the right of north.
    fn choose(&mut self, title: &str, aside: f32, row: usize) {
        self.play.until(title, |status| status["panel"] == title);
        self.look(aside, [-8.7, -13.6][row]);
        self.act(|it| it.pinch(Side::Right));
        self.act(|it| it.open(Side::Right));
        self.look(0.0, 0.0);
    }

    fn go_to_the_first_slot(&mut self) {
        self.act(|it| it.thumb_down(Side::Left));
        self.play.until("the game is paused", |status| status["paused"] == true);
        self.act(|it| it.open(Side::Left));
        self.choose("Paused", 0.0, 1);
        [Direction::N, Direction::NW, Direction::N].into_iter().for_each(|way| self.hop(way));
    }
}

#[test]
#[ignore = "needs Monado: just test-headset"]
fn bare_hands_finish_the_first_zone_and_save_and_load_in_the_menu() {
    let (way, mut puppet) = (way_out(), Puppet::connect());
    (puppet.hands.left.bare, puppet.hands.right.bare) = (true, true);
    puppet.send();
    let mut player = Player { puppet, play: Play::built_in_on_headset(&[]) };
    player.look(0.0, 0.0);
    let (saved, rest) = way.split_first().unwrap();
    player.hop(saved.0);
    player.play.arrive(saved.1);

    player.go_to_the_first_slot();
    player.choose("Slot 1", 35.0, 0);
    let slot = player.play.file("saves/gamestate_1.json");
    player.play.until("the slot is written", |_| slot.exists());
    Shot::take("gestures-saved");
    [Direction::SE, Direction::S, Direction::S].into_iter().for_each(|way| player.hop(way));
    player.play.arrive(saved.1);

    for (direction, to) in rest {
        player.hop(*direction);
        player.play.arrive(*to);
    }
    assert_ne!(player.play.status["player"]["zone"], json!(saved.1.zone));
    player.go_to_the_first_slot();
    player.choose("Slot 1", 35.0, 0);
    player.play.arrive(saved.1);
    player.play.quit();
}

#[test]
#[ignore = "needs Monado: just test-headset"]
fn bare_hands_leave_an_echo_on_a_plate_and_walk_through_its_door() {
    let level = json!({ "zones": [{
        "name": "porch", "echoes": 1, "platforms": [{ "at": [0, 0] }, { "at": [1, -1] }, { "at": [0, -2] }],
        "gates": [{ "name": "door", "from": [-1, -3], "to": [1, -3], "open_while": { "pressed": "plate" } }],
        "objects": [{ "name": "plate", "kind": "plate", "on": [1, -1], "position": [0, 0, 0] }]
    }] });
    let (folder, mut puppet) = (tempfile::tempdir().unwrap(), Puppet::connect());
    let file = folder.path().join("porch.json");
    std::fs::write(&file, level.to_string()).unwrap();
    (puppet.hands.left.bare, puppet.hands.right.bare) = (true, true);
    puppet.send();
    let mut player = Player { puppet, play: Play::level_on_headset(&file) };
    player.look(0.0, 0.0);
    player.hop(Direction::NE);
    player.play.until("the door is open", |status| status["gates"][0]["open"] == true);

    player.act(|it| it.pinch(Side::Left));
    player.play.until("the hop is undone", |status| status["player"]["platform"] == json!([0, 0]));
    let (palm, head) =
        (Quat::from_rotation_x(std::f32::consts::FRAC_PI_2), player.puppet.head.position);
    let push = |z: f32| {
        move |it: &mut Puppet| {
            it.hands.right.pose = Some(Pose::new(head + Vec3::new(0.2, -0.2, z), palm))
        }
    };
    player.act(push(-0.25));
    player.play.frames(30);
    player.act(push(-0.5));
    player.play.until("the rewind is marked", |status| status["rewind"]["marked"] == true);
    Shot::take("gestures-marked");
    player.act(|it| it.hands.right.pose = None);
    player.act(|it| it.open(Side::Left));
    assert_eq!(player.play.status["gates"][0]["open"], false);

    player.play.until("the echo holds the door", |status| {
        status["echoes"][0]["state"] == "standing" && status["gates"][0]["open"] == true
    });
    player.look(35.0, -10.0);
    Shot::take("gestures-echo");
    player.hop(Direction::N);
    assert_eq!(player.play.status["player"]["platform"], json!([0, -2]));
    player.play.quit();
}

//! The built-in game on the simulated headset, with bare hands and no button at all.

use serde_json::json;
use sixfold_core::{Direction, Heading, Pose, Side, Vec2};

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

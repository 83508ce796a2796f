//! The built-in game on the simulated headset, with bare hands and no button at all.

use std::collections::{BTreeSet, VecDeque};

use serde_json::json;
use sixfold_core::{Direction, Heading, Location, Pose, Side, Vec2};
use sixfold_game::{Config, Game, Level, MenuSpot, Registry};
use sixfold_zones::Zones;

use crate::rig::{Play, Puppet, Shot};

/// The shortest way by portals from the start to another zone.
fn way_out() -> Vec<(Direction, Location)> {
    let game = Game::new(Registry::standard(), Level::built_in(), Config::default()).unwrap();
    let (layout, start) = (game.frame().world.view::<Zones>(), game.frame().level.start());
    let (mut ways, mut seen) = (VecDeque::from([(start, Vec::new())]), BTreeSet::from([start]));
    // The menu is no way out.
    seen.insert(Location::new(game.frame().level.menu(), MenuSpot::Hub.platform()));
    loop {
        let (at, way) = ways.pop_front().expect("portals alone lead out of the first zone");
        if at.zone != start.zone {
            return way;
        }
        for direction in Direction::ALL {
            if let Some(to) = layout.way(at, direction).destination().filter(|to| seen.insert(*to))
            {
                ways.push_back((to, [way.clone(), vec![(direction, to)]].concat()));
            }
        }
    }
}

struct Player {
    puppet: Puppet,
    play: Play,
}

impl Player {
    fn act(&mut self, change: impl FnOnce(&mut Puppet)) {
        change(&mut self.puppet);
        self.puppet.send();
        self.play.frames(2);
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

    fn arrive(&mut self, at: Location) {
        let there = [json!(at.zone), json!(at.platform)];
        self.play.until(&format!("the player is on {at}"), |status| {
            [&status["player"]["zone"], &status["player"]["platform"]] == there.each_ref()
        });
    }
}

#[test]
#[ignore = "needs Monado: just test-headset"]
fn bare_hands_finish_the_first_zone_and_save_and_load_in_the_menu() {
    let (way, mut puppet) = (way_out(), Puppet::connect());
    (puppet.hands.left.bare, puppet.hands.right.bare) = (true, true);
    puppet.send();
    let mut player = Player { puppet, play: Play::built_in_on_headset() };
    player.look(0.0, 0.0);
    let (saved, rest) = way.split_first().unwrap();
    player.hop(saved.0);
    player.arrive(saved.1);

    player.go_to_the_first_slot();
    player.choose("Slot 1", 35.0, 0);
    let slot = player.play.file("saves/gamestate_1.json");
    player.play.until("the slot is written", |_| slot.exists());
    Shot::take("gestures-saved");
    [Direction::SE, Direction::S, Direction::S].into_iter().for_each(|way| player.hop(way));
    player.arrive(saved.1);

    for (direction, to) in rest {
        player.hop(*direction);
        player.arrive(*to);
    }
    assert_ne!(player.play.status["player"]["zone"], json!(saved.1.zone));
    player.go_to_the_first_slot();
    player.choose("Slot 1", 35.0, 0);
    player.arrive(saved.1);
    player.play.quit();
}

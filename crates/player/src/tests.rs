use sixfold_actor::{Solo, Subsystem};
use sixfold_core::{Floor, Hex, Location, Name, Span, Vec3, Wall};

use crate::*;

fn setup(zones: &[&str]) -> Setup {
    let floor = || Floor::from(vec![(Hex::ORIGIN, 0.0), (Hex::new(0, -1), 0.0)]).into();
    Setup::new(Location::new("yard", [0, 0]), zones.iter().map(|zone| (Name::new(zone), floor())))
}

fn player() -> Solo<Player> {
    let setup = setup(&["yard", "vault"]);
    Solo::new(&setup, Avatar::new(&setup))
}

fn tell(player: &mut Solo<Player>, inputs: &[Input]) -> Vec<Output> {
    player.step(Span::per_frame(90), &Facts::default(), inputs)
}

fn able_at(player: &mut Solo<Player>, x: f32, y: f32, z: f32) -> bool {
    let low_wall = Wall { top: 1.2, ..Wall::new([-0.5, -0.5], [0.5, -0.5]) };
    let mut facts = Facts { walls: vec![low_wall], ..Facts::default() };
    facts.body.head.position = Vec3::new(x, y, z);
    player.step(Span::per_frame(90), &facts, &[]);
    player.state().is_able()
}

#[test]
fn a_head_off_the_platform_can_do_nothing_until_it_returns() {
    let mut player = player();
    assert!(!able_at(&mut player, 0.0, 1.6, 1.1));
    assert!(able_at(&mut player, 0.0, 1.6, 0.9));
}

#[test]
fn a_head_may_pass_over_a_wall_but_not_through_it() {
    let mut player = player();
    assert!(able_at(&mut player, 0.0, 1.6, -0.8));
    assert!(able_at(&mut player, 0.0, 1.0, -0.8));
    assert!(!able_at(&mut player, 0.0, 1.0, -0.4));
    assert!(!able_at(&mut player, 0.1, 1.0, 0.0));
    assert!(able_at(&mut player, 0.1, 1.0, -0.6));
}

#[test]
fn mana_lasts_for_four_sparks() {
    let told = tell(&mut player(), &[Input::Cast; 5]);
    assert!(matches!(told[3..], [Output::Spark { .. }, Output::Fizzled]));
}

#[test]
fn a_player_out_of_health_is_caught_and_can_return_to_the_entrance() {
    let mut player = player();
    let (entrance, inner) = (Location::new("vault", [0, -1]), Location::new("vault", [0, 0]));
    tell(&mut player, &[Input::Cross(entrance), Input::Cross(inner)]);
    tell(&mut player, &[Input::Health(-0.1); 10]);
    assert_eq!(player.state().mode(), Mode::Caught);
    tell(&mut player, &[Input::Return]);
    let state = player.state();
    assert_eq!((state.mode(), state.location, state.health), (Mode::Normal, entrance, 1.0));
}

#[test]
fn an_arrest_catches_unless_it_is_from_the_zone_just_left() {
    assert_eq!(
        tell(&mut player(), &[Input::Arrest("yard".into())]),
        [Output::Became(Mode::Caught)]
    );
    assert_eq!(tell(&mut player(), &[Input::Arrest("vault".into())]), []);
}

#[test]
fn a_save_in_a_zone_that_is_gone_goes_on_from_the_start() {
    let mut player = player();
    tell(&mut player, &[Input::Cross(Location::new("vault", [0, -1]))]);
    let (edited, mut warnings) = (setup(&["yard"]), Vec::new());
    let fitted = Player::fit(&edited, player.state().clone(), &mut warnings).unwrap();
    assert_eq!((fitted.location, fitted.entrance), (edited.start, edited.start));
    assert!(warnings[0].starts_with(r#"the level has no platform [0, -1] in zone "vault""#));
}

#[test]
fn a_checkpoint_is_the_place_to_go_back_to_until_another_zone_is_entered() {
    let (mut player, inner) = (player(), Location::new("yard", [0, -1]));
    let marks = [Input::Checkpoint("vault".into()), Input::Checkpoint("yard".into())];
    tell(&mut player, &[Input::Cross(inner)]);
    assert_eq!(tell(&mut player, &marks), [Output::Checkpoint(inner)]);
    let vault = Location::new("vault", [0, 0]);
    for (walk, back) in [(Location::new("yard", [0, 0]), inner), (vault, vault)] {
        tell(&mut player, &[Input::Cross(walk), Input::Arrest(walk.zone), Input::Return]);
        assert_eq!(player.state().location, back);
    }
}

#[test]
fn each_new_pursuer_or_alarm_is_a_sighting_unless_it_is_in_the_same_moment() {
    let mut player = player();
    let mut after = |seconds: f32, pursuers: &[&str], alarm, inputs: &[Input]| {
        let pursuers = pursuers.iter().map(|name| Name::new(name)).collect();
        let facts = Facts { pursuers, alarm, ..Facts::default() };
        for _ in 0..(seconds * 20.0) as u32 {
            player.step(Span::from_millis(50), &facts, inputs);
        }
        player.state().times_seen()
    };
    assert_eq!(after(0.2, &["camera"], false, &[]), 1);
    assert_eq!(after(3.0, &["camera", "warden"], true, &[]), 1);
    assert_eq!(after(3.0, &["porter"], true, &[]), 2);
    assert_eq!(after(3.0, &[], false, &[]), 2);
    assert_eq!(after(3.0, &[], true, &[]), 3);
    after(0.06, &[], true, &[Input::Cross(Location::new("vault", [0, 0]))]);
    after(0.06, &[], false, &[Input::Cross(Location::new("yard", [0, 0]))]);
    assert_eq!(after(3.0, &[], true, &[Input::Finish]), 3);
    assert_eq!(after(3.0, &["warden"], true, &[]), 3);
}

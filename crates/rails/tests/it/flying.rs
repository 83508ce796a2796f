use sixfold_core::{Location, Shared, Span, Vec3, Wall};
use sixfold_rails::{Bias, Footing, Motion, Output};

use crate::{Rider, straight};

fn leaping(platforms: &[[i32; 2]], other: Option<sixfold_rails::Rail>) -> Rider {
    let line = straight("line", [0.0; 3], [30.0, 0.0, 0.0]);
    let mut rider = Rider::new(platforms, [line].into_iter().chain(other));
    rider.jump();
    rider.run(1.5);
    rider.jump();
    rider
}

#[test]
fn a_jump_keeps_its_momentum_and_is_not_caught_again_by_the_same_rail() {
    let mut rider = leaping(&[[4, -2]], None);
    rider.run(0.3);
    assert_eq!(rider.footing, Footing::Air);
    assert!(rider.room.distance(Vec3::new(5.43, 0.46, 0.0)) < 0.02);
    rider.run(1.0);
    let told = &rider.told[..];
    assert!(matches!(told, [Output::Mounted { .. }, Output::Left { .. }, Output::Landed(_)]));
}

#[test]
fn a_fall_fades_and_returns_to_the_last_platform() {
    let mut rider = leaping(&[], None);
    while rider.footing == Footing::Air {
        rider.step(&[]);
    }
    assert_eq!((rider.fade(), rider.room), (1.0, Vec3::ZERO));
    assert_eq!(rider.told.last(), Some(&Output::Fell(Location::default())));
    rider.run(0.3);
    assert_eq!(rider.fade(), 0.0);
}

#[test]
fn another_rail_catches_by_the_direction_of_travel_and_not_of_the_gaze() {
    let mut rider = leaping(&[], Some(straight("low", [12.0, -1.0, 0.3], [2.0, -1.0, 0.3])));
    rider.facts.heading = 270.0.into();
    rider.run(1.0);
    let grind = rider.rails.state().grind().unwrap();
    assert_eq!((grind.rail.as_str(), grind.bias), ("low", Bias::Backward));
}

#[test]
fn the_fastest_rider_in_the_longest_frames_misses_no_rail() {
    for shift in 0..25 {
        let mut fast = straight("fast", [0.0; 3], [10.0, 0.0, 0.0]);
        fast.speed = 50.0;
        let x = 14.0 + shift as f32 * 0.1;
        let mut rider = Rider::new(&[], [fast, straight("across", [x, 0.0, -9.0], [x, 0.0, 9.0])]);
        rider.dt = Span::MAX_TICK;
        rider.jump();
        rider.run(0.6);
        assert_eq!(rider.rails.state().grind().unwrap().rail, "across");
    }
}

#[test]
fn a_wall_stops_a_flight() {
    let mut rider = leaping(&[], None);
    rider.facts.walls = Shared::new(vec![Wall::new([5.5, -1.0], [5.5, 1.0])].into());
    rider.run(0.6);
    assert!(rider.room.x < 5.5);
}

#[test]
fn a_ride_ends_when_something_else_takes_the_player() {
    let mut rider = leaping(&[], None);
    rider.facts.taken = true;
    rider.step(&[]);
    assert_eq!(rider.rails.state().motion, Motion::Still);
}

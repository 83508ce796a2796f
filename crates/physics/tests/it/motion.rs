use sixfold_actor::Actor;
use sixfold_core::{Heading, Shared, Span, Vec3, Vec3Swizzles, Wall};
use sixfold_physics::{Ball, Fate, Input, Output, Rapier};

use crate::{Yard, ball};

fn noises(told: &[Output]) -> Vec<f32> {
    let noise = |output: &Output| {
        if let Output::Landed { noise, .. } = output { Some(*noise) } else { None }
    };
    told.iter().filter_map(noise).collect()
}

#[test]
fn a_dropped_ball_bounces_ever_more_quietly_and_sleeps() {
    let mut yard = Yard::new(0, [ball([0.2, 1.5, 0.0])]);
    let noises = noises(&yard.run(5.0));
    assert!(noises.len() >= 3 && noises.is_sorted_by(|a, b| a >= b), "{noises:?}");
    assert!(yard.at("ball").distance(Vec3::new(0.2, 0.12, 0.0)) < 0.01, "{:?}", yard.body("ball"));
    assert!(Rapier::rests(yard.physics.state(), &(), &yard.facts));
}

#[test]
fn a_ball_that_starts_on_the_floor_makes_no_noise() {
    assert_eq!(Yard::new(0, [ball([0.9, 0.12, 0.2])]).run(1.0), []);
}

#[test]
fn a_ball_rolls_straight_over_seams_and_stops() {
    let mut yard = Yard::new(6, [ball([0.3, 0.12, 0.0])]);
    yard.launch("ball", [0.0, 0.0, -4.0]);
    assert_eq!(yard.run(12.0), []);
    let at = yard.at("ball");
    assert!(yard.body("ball").asleep() && (at.x - 0.3).abs() < 0.01 && at.z < -2.5, "{at}");
}

#[test]
fn the_smallest_fastest_ball_never_passes_a_wall() {
    for start in 0..40 {
        let mut yard =
            Yard::new(3, [Ball::new("ball", Vec3::new(0.0, 1.0, start as f32 * 0.003), 0.05)]);
        yard.facts.walls = Shared::new(vec![Wall::new([-3.0, -1.0], [3.0, -1.0])].into());
        yard.launch("ball", [0.0, 0.0, -500.0]);
        assert!(!noises(&yard.run(0.3)).is_empty());
        assert!(yard.at("ball").z > -1.0);
    }
}

#[test]
fn a_rolling_ball_wakes_the_one_it_hits() {
    let other = Ball::new("other", Vec3::new(0.0, 0.12, -0.8), 0.12);
    let mut yard = Yard::new(3, [ball([0.0, 0.12, 0.0]), other]);
    yard.run(1.0);
    assert!(yard.body("other").asleep());
    yard.launch("ball", [0.0, 0.0, -3.0]);
    yard.run(1.5);
    assert!(yard.at("other").z < -1.1);
}

#[test]
fn a_ball_falls_when_the_one_beneath_it_goes() {
    let top = Ball::new("top", Vec3::new(0.0, 0.36, 0.0), 0.12);
    let mut yard = Yard::new(0, [ball([0.0, 0.12, 0.0]), top]);
    yard.run(2.0);
    assert!(yard.body("top").asleep());
    yard.tell(Input::Remove { zone: yard.facts.zone, body: "ball".into() });
    yard.run(2.0);
    assert!(yard.at("top").y < 0.13);
}

#[test]
fn off_the_world_one_returns_and_another_perishes() {
    for degrees in [0.0, 30.0, 200.0] {
        let mut fruit = Ball::new("fruit", Vec3::new(5.0, 1.0, 0.0), 0.08);
        fruit.fate = Fate::Perishes;
        let mut yard = Yard::new(0, [ball([0.0, 0.12, 0.0]), fruit]);
        yard.launch("ball", (Heading::new(degrees).unit() * 3.0).extend(0.0).xzy().into());
        let told = yard.run(4.0);
        assert!(matches!(told[..], [Output::Lost { .. }, Output::Returned { .. }]), "{told:?}");
        assert!(yard.at("ball").length() < 0.13);
        assert_eq!(yard.physics.state().bodies(yard.facts.zone).count(), 1);
    }
}

#[test]
fn a_spark_bursts_once_at_full_loudness() {
    let mut spark = ball([0.0, 0.3, 0.0]);
    spark.fate = Fate::Bursts;
    let mut yard = Yard::new(0, [spark]);
    assert_eq!(noises(&yard.run(2.0)), [spark.loudness]);
    assert_eq!(yard.physics.state().bodies(yard.facts.zone).count(), 0);
}

#[test]
fn the_frame_rate_does_not_change_where_a_ball_ends() {
    let ends = [72, 90, 144].map(|rate| {
        let mut yard = Yard::new(6, [ball([0.0, 1.0, 0.0])]);
        yard.dt = Span::per_frame(rate);
        yard.launch("ball", [2.0, 1.0, 0.5]);
        yard.run(12.0);
        yard.at("ball")
    });
    assert_eq!([ends[0]; 3], ends);
}

#[test]
fn another_zone_stands_still() {
    let mut yard = Yard::new(0, [ball([0.0, 1.0, 0.0])]);
    yard.facts.zone = "elsewhere".into();
    yard.run(1.0);
    assert_eq!(yard.at("ball").y, 1.0);
}

#[test]
fn a_throng_on_one_spot_comes_out_a_few_at_a_time_until_each_has_room() {
    let home = Vec3::new(0.3, 0.12, 0.3);
    let balls = (0..120).map(|number| Ball::new(format!("ball {number}").as_str(), home, 0.12));
    let mut yard = Yard::new(20, balls);
    let places = |yard: &Yard| {
        Vec::from_iter(yard.physics.state().bodies(Default::default()).map(|it| it.pose.position))
    };
    yard.run(0.012);
    let moved = places(&yard).iter().filter(|it| **it != home).count();
    assert!((1..=48).contains(&moved), "{moved}");
    yard.run(12.0);
    let places = places(&yard);
    let pairs =
        places.iter().enumerate().flat_map(|(at, a)| places[..at].iter().map(|b| a.distance(*b)));
    let closest = pairs.fold(f32::MAX, f32::min);
    assert!(places.len() == 120 && closest > 0.2, "{closest}");
}

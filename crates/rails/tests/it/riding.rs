use fastrand::Rng;
use sixfold_actor::{Solo, Subsystem};
use sixfold_core::{Heading, Hex, Location, Name, Span, Vec2, Vec3, Walls, lift};
use sixfold_rails::{Bias, Blink, Footing, Motion, Output, Rail, Rails, Ride, State};

use crate::{Rider, circle, straight};

const FAR_EAST: [f32; 3] = [6.928, 0.0, 0.0];

/// A smooth chain that leaves the origin, with handles of very uneven length. None is so short as to
/// make a hairpin, where the chord that a test can measure is shorter than the arc.
fn random_rail(rng: &mut Rng) -> Rail {
    let (mut points, mut heading) = (vec![Vec3::ZERO], Heading::new(rng.f32() * 360.0));
    let mut along = lift(heading.unit(), 0.0);
    for _ in 0..rng.u8(1..5) {
        let start = points[points.len() - 1];
        let end =
            start + lift(heading.turned(rng.f32() * 40.0 - 20.0).unit() * 8.0, rng.f32() * 3.0);
        points.push(start + along * (0.9 + rng.f32() * 4.0));
        heading = heading.turned(rng.f32() * 90.0 - 45.0);
        along = lift(heading.unit(), rng.f32() * 0.4 - 0.2);
        points.extend([end - along * (0.9 + rng.f32() * 4.0), end]);
    }
    let mut rail = Rail::new("random", points);
    rail.speed = 1.0 + rng.f32() * 5.0;
    rail
}

/// Checks the distance that the room covers in every frame, while it rides.
fn assert_even(rider: &mut Rider, speed: f32, seconds: f32) {
    for frame in 0..(seconds / rider.dt.secs()) as u32 {
        let before = rider.room;
        rider.step(&[]);
        if rider.footing != Footing::Rail {
            return assert!(frame > 50);
        }
        let measured = before.distance(rider.room) / rider.dt.secs();
        assert!((measured / speed - 1.0).abs() < 0.01, "{measured} for {speed} in frame {frame}");
    }
}

#[test]
fn speed_stays_within_a_hundredth_on_random_rails_at_every_rate() {
    for (seed, rate) in (0..60).flat_map(|seed| [72, 90, 144].map(|rate| (seed, rate))) {
        let rail = random_rail(&mut Rng::with_seed(seed));
        let mut rider = Rider::new(&[], [rail.clone()]);
        rider.dt = Span::per_frame(rate);
        rider.facts.heading = Heading::of(Vec2::new(rail.points[1].x, rail.points[1].z)).unwrap();
        rider.jump();
        assert_even(&mut rider, rail.speed, 60.0);
    }
}

#[test]
fn a_loop_runs_three_laps_each_way_without_a_jump_at_its_seam() {
    for (heading, bias) in [(90.0, Bias::Forward), (270.0, Bias::Backward)] {
        let mut rider = Rider::new(&[], [circle(2.0)]);
        rider.facts.heading = heading.into();
        rider.jump();
        assert_even(&mut rider, 3.0, 3.0 * circle(2.0).spline().unwrap().length() / 3.0);
        assert_eq!(rider.rails.state().grind().unwrap().bias, bias);
        assert!(rider.room.length() < 0.05);
    }
}

#[test]
fn bias_is_right_for_every_heading_against_every_rail() {
    for own in (0..360).step_by(5) {
        let way = lift(Heading::new(own as f32).unit() * 4.0, 0.0);
        let mut rider = Rider::new(&[], [straight("line", (-way).into(), way.into())]);
        for heading in 0..360 {
            rider.rails.restore(rider.rails.time(), State::default(), &rider.facts);
            rider.facts.heading = Heading::new(heading as f32);
            rider.jump();
            let apart: i32 = (heading - own + 540) % 360 - 180;
            let expected = if apart.abs() <= 90 { Bias::Forward } else { Bias::Backward };
            assert_eq!(rider.rails.state().grind().unwrap().bias, expected, "{heading} on {own}");
        }
    }
}

#[test]
fn a_rail_is_mounted_anywhere_within_reach_and_the_feet_ease_onto_it() {
    let mut rail = straight("line", [-5.0, 0.0, 0.9], [9.0, 0.0, 0.9]);
    rail.offset = 0.25;
    let mut rider = Rider::new(&[], [rail]);
    rider.facts.feet = Vec2::new(0.5, 0.29);
    rider.jump();
    assert_eq!(rider.footing, Footing::Platform);
    rider.facts.feet.y = 0.31;
    rider.jump();
    assert!(rider.room.length() < 1e-5);
    assert!((rider.rails.state().grind().unwrap().distance - 5.5).abs() < 1e-3);
    rider.run(0.1);
    assert!((rider.room.z - 0.295).abs() < 0.01);
    // The head stays free: a step in the room moves the player, and not the room.
    rider.facts.feet = Vec2::ZERO;
    rider.run(0.1);
    assert!(rider.room.distance(Vec3::new(0.6, 0.25, 0.59)) < 0.001, "{}", rider.room);
}

#[test]
fn the_end_sets_the_rider_down_and_the_room_eases_onto_the_centre() {
    for height in [0.0, 4.0] {
        let mut rider = Rider::new(&[[4, -2]], [straight("line", [0.0; 3], [7.5, height, 0.3])]);
        rider.jump();
        while rider.footing != Footing::Platform {
            rider.step(&[]);
        }
        assert_eq!(rider.told.last(), Some(&Output::Landed(Location::new("", [4, -2]))));
        rider.run(0.28);
        assert!(matches!(rider.rails.state().motion, Motion::Settling { .. }));
        assert_eq!(rider.rails.state().vignette(rider.rails.time()), 1.0);
        rider.run(0.04);
        assert_eq!(rider.room, lift(Hex::new(4, -2).centre(), 0.0));
        assert_eq!(rider.rails.state().motion, Motion::Still);
    }
}

#[test]
fn blink_ends_where_ride_does_and_moves_the_room_only_in_the_dark() {
    let mut rider = Rider::new(&[[4, -2]], [straight("line", [0.0; 3], FAR_EAST)]);
    rider.rails = Solo::new(&rider.setup, Blink::new(&rider.setup));
    rider.jump();
    while rider.room == Vec3::ZERO {
        rider.step(&[]);
    }
    assert_eq!((rider.facts.location.platform, rider.fade()), (Hex::new(4, -2), 1.0));
    assert!(rider.rails.time().elapsed().secs() < 0.3);
}

#[test]
fn passages_lead_both_ways_and_round_a_loop() {
    let ends = |rider: Rider| -> Vec<[[i32; 2]; 2]> {
        let passages =
            rider.rails.view().course(Name::default()).unwrap().passages(&Walls::default());
        passages.iter().map(|it| [it.from.into(), it.to.into()]).collect()
    };
    let line = Rider::new(&[[4, -2]], [straight("line", [0.0; 3], FAR_EAST)]);
    assert_eq!(ends(line), [[[0, 0], [4, -2]], [[4, -2], [0, 0]]]);
    assert!(ends(Rider::new(&[[0, 3]], [circle(3.0)])).contains(&[[0, 0], [0, 3]]));
}

#[test]
fn a_ride_goes_on_bit_for_bit_from_every_frame() {
    let first = straight("a", [0.0; 3], [4.0, 1.0, 0.0]);
    let second = straight("b", [4.5, 0.5, -1.0], [6.9, 0.0, 0.0]);
    let mut rider = Rider::new(&[[4, -2]], [first, second]);
    rider.jump();
    for frame in 0..400 {
        let text = serde_json::to_string(rider.rails.state()).unwrap();
        let saved = Rails::fit(&rider.setup, serde_json::from_str(&text).unwrap(), &mut Vec::new());
        let mut fresh = Solo::new(&rider.setup, Ride::new(&rider.setup));
        fresh.restore(rider.rails.time(), saved.unwrap(), &rider.facts);
        fresh.step(rider.dt, &rider.facts, &[]);
        rider.step(&[]);
        assert_eq!(fresh.state(), rider.rails.state(), "frame {frame}");
    }
    assert_eq!(rider.told.len(), 4, "{:?}", rider.told);
}

#[test]
fn a_rider_whose_rail_is_gone_is_put_back_unharmed() {
    let mut rider = Rider::new(&[], [circle(2.0)]);
    rider.jump();
    rider.run(1.0);
    let (mut loaded, mut warnings) = (Rider::new(&[], []), Vec::new());
    let state = Rails::fit(&loaded.setup, *rider.rails.state(), &mut warnings).unwrap();
    loaded.rails.restore(rider.rails.time(), state, &loaded.facts);
    loaded.room = rider.room;
    loaded.step(&[]);
    assert_eq!((loaded.room, loaded.told.len(), warnings.len()), (Vec3::ZERO, 0, 1));
}

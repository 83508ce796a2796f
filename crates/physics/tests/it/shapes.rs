use sixfold_actor::{Actor, Solo, Subsystem};
use sixfold_core::{Floor, Heading, Hex, Hull, Shared, Span, Vec3, Vec3Swizzles, Wall, lift};
use sixfold_physics::{Ball, Input, Output, Physics, Rapier};

use crate::Yard;

const COIN: Vec3 = Vec3::new(0.03, 0.003, 0.03);

fn coin(at: Vec3) -> Ball {
    Ball::shaped("it", at, Hull::Disc, COIN)
}

fn cube(name: &str, at: [f32; 3], side: f32) -> Ball {
    Ball::shaped(name, at.into(), Hull::Box, Vec3::splat(side))
}

/// Throws a body about in a walled square 3 m across, and returns the yard once it has had time to
/// settle. It must stay inside all the while.
fn throw_in_a_room(ball: Ball, middle: Hex, number: u16) -> Yard {
    let (centre, turn) = (middle.centre(), f32::from(number));
    let mut ball = ball;
    ball.home += lift(centre, 0.0);
    let mut yard = Yard::new(0, [ball]);
    let cells = (-3..=3).flat_map(|q| (-3..=3).map(move |r| Hex::new(middle.q + q, middle.r + r)));
    yard.facts.floor = Floor::from_iter(cells.map(|cell| (cell, 0.0))).into();
    let corner = |at: usize| centre + Heading::new(45.0 + 90.0 * at as f32).unit() * 2.12;
    let wall = |at| Wall { top: 20.0, ..Wall::new(corner(at), corner(at + 1)) };
    yard.facts.walls = Shared::new(Vec::from_iter((0..4).map(wall)).into());
    let way = lift(Heading::new(turn * 137.5).unit(), (turn * 0.618).fract() * 3.0 - 2.5);
    yard.launch("it", (way.normalize() * 500.0).into());
    for _ in 0..720 {
        yard.run(0.011);
        let at = yard.at("it") - lift(centre, 0.0);
        assert!(at.y > -0.002 && at.xz().abs().max_element() < 1.5, "throw {number} is at {at}");
    }
    yard
}

#[test]
fn a_coin_at_full_speed_passes_no_wall_or_floor_and_comes_to_rest_flat() {
    for number in 0..120 {
        // Far from the origin, an `f32` is coarser.
        let middle = if number % 4 == 0 { Hex::new(100, 50) } else { Hex::ORIGIN };
        let body = throw_in_a_room(coin(Vec3::Y), middle, number).body("it");
        assert!(body.asleep(), "throw {number}: {body:?}");
        let at = body.pose.position - lift(middle.centre(), 0.0);
        let flat = (body.pose.orientation * Vec3::Y).y.abs() > 0.998;
        assert!(flat && (at.y - 0.0015).abs() < 0.0007, "throw {number}: {body:?}");
    }
}

#[test]
fn small_balls_and_all_boxes_stay_in_a_room_and_sleep_on_its_floor() {
    let plank = Ball::shaped("it", Vec3::Y, Hull::Box, Vec3::new(0.6, 0.03, 0.1));
    let drum = Ball::shaped("it", Vec3::Y, Hull::Disc, Vec3::splat(0.3));
    let cubes = [0.03, 0.5].map(|side| cube("it", [0.0, 1.0, 0.0], side));
    for ball in [Ball::new("it", Vec3::Y, 0.015), plank, drum].into_iter().chain(cubes) {
        for number in 0..12 {
            let mut yard = throw_in_a_room(ball, Hex::ORIGIN, number);
            yard.run(8.0);
            let body = yard.body("it");
            let gap = body.pose.position.y - body.extent(Vec3::Y);
            assert!(body.asleep() && gap.abs() < 0.003, "throw {number}: {body:?}");
        }
    }
}

#[test]
fn a_coin_that_is_put_down_stays_put_and_one_that_is_dropped_is_heard() {
    let home = Vec3::new(0.3, 0.0015, 0.1);
    let mut yard = Yard::new(0, [coin(home)]);
    assert_eq!((yard.run(0.5), yard.at("it")), (vec![], home));
    assert!(Rapier::rests(yard.physics.state(), &(), &yard.facts));
    let told = Yard::new(0, [coin(Vec3::Y)]).run(1.0);
    assert!(matches!(told[0], Output::Landed { noise: 4.0.., .. }), "{told:?}");
}

#[test]
fn a_coin_on_its_rim_falls_over() {
    let mut yard = Yard::new(0, [coin(Vec3::Y * 0.015)]);
    let mut state = yard.physics.state().clone();
    let bodies = &mut state.zones.get_mut(&yard.facts.zone).unwrap().bodies;
    bodies.edit(0).pose.orientation = sixfold_core::Quat::from_rotation_x(90_f32.to_radians());
    yard.physics.restore(yard.physics.time(), state, &yard.facts);
    yard.run(2.0);
    assert!(yard.body("it").asleep() && yard.at("it").y < 0.002, "{:?}", yard.body("it"));
}

#[test]
fn a_stack_stands_and_sleeps_and_falls_when_its_foot_goes() {
    for (shape, size) in
        [(Hull::Box, Vec3::splat(0.03)), (Hull::Box, Vec3::splat(0.4)), (Hull::Disc, COIN)]
    {
        let home = |at: u8| {
            Vec3::new(f32::from(at % 2) * size.x / 10.0, (f32::from(at) + 0.5) * size.y, 0.0)
        };
        let stack = (0..5).map(|at| Ball::shaped(at.to_string().as_str(), home(at), shape, size));
        let mut yard = Yard::new(2, stack);
        yard.run(3.0);
        assert!(Rapier::rests(yard.physics.state(), &(), &yard.facts), "{:?}", yard.body("4"));
        assert!(yard.at("4").distance(home(4)) < size.y / 3.0, "{:?}", yard.body("4"));
        yard.tell(Input::Remove { zone: yard.facts.zone, body: "0".into() });
        yard.run(3.0);
        assert!(yard.body("4").asleep() && yard.at("4").y < size.y * 3.7, "{:?}", yard.body("4"));
    }
}

#[test]
fn a_handful_of_coins_falls_in_a_pile_and_sleeps() {
    for spread in 0..10_u8 {
        let coins = (0..10_u8).map(|at| {
            let way = Heading::new(f32::from(at) * 137.5).unit() * f32::from(spread) * 0.002;
            let home = lift(way, 0.05 + 0.04 * f32::from(at));
            Ball::shaped(at.to_string().as_str(), home, Hull::Disc, COIN)
        });
        let mut yard = Yard::new(3, coins);
        yard.run(6.0);
        assert!(Rapier::rests(yard.physics.state(), &(), &yard.facts), "spread {spread}");
    }
}

#[test]
fn a_coin_thrown_at_a_box_does_not_pass_through_it() {
    for start in 0..20_u8 {
        let coin = coin(Vec3::new(0.0, 0.25, 0.5 + f32::from(start) * 0.005));
        let board = Ball::shaped("board", Vec3::Y * 0.25, Hull::Box, Vec3::new(0.5, 0.5, 0.03));
        let mut yard = Yard::new(3, [coin, board]);
        yard.launch("it", [0.0, 0.0, -500.0]);
        yard.run(0.2);
        assert!(yard.at("it").z > 0.0, "{}", yard.at("it"));
    }
}

#[test]
fn a_heading_turns_a_box() {
    let mut plank = Ball::shaped("it", Vec3::Y * 0.05, Hull::Box, Vec3::new(0.1, 0.1, 1.0));
    plank.heading = Heading::new(90.0);
    let mut yard = Yard::new(2, [plank, Ball::new("ball", Vec3::new(0.4, 0.3, 0.0), 0.06)]);
    yard.run(3.0);
    assert!((yard.at("ball").y - 0.16).abs() < 0.005, "{}", yard.at("ball"));
}

#[test]
fn a_gate_pushes_out_what_it_shuts_on_and_wakes_nothing_else() {
    let mut yard = Yard::new(
        3,
        [
            coin(Vec3::new(0.0, 0.0015, 0.01)),
            cube("cut", [1.0, 0.15, 0.1], 0.3),
            cube("far", [0.0, 0.15, 1.0], 0.3),
        ],
    );
    yard.run(1.0);
    yard.facts.walls = Shared::new(vec![Wall::new([-2.0, 0.0], [2.0, 0.0])].into());
    yard.run(0.011);
    assert!(yard.body("far").asleep());
    yard.run(2.0);
    assert!(yard.at("it").z > 0.06 && yard.at("cut").z > 0.195, "{:?}", yard.physics.state());
}

#[test]
fn a_heap_of_all_shapes_goes_on_bit_for_bit_from_every_frame_and_at_any_rate() {
    let heap = || {
        let shapes =
            [(Hull::Box, Vec3::splat(0.2)), (Hull::Disc, COIN), (Hull::Ball, Vec3::splat(0.2))];
        let heap = (0..9_u8).zip(shapes.into_iter().cycle()).map(|(at, (shape, size))| {
            let place = Vec3::new(f32::from(at % 2) * 0.07, 0.2 + f32::from(at) * 0.25, 0.0);
            Ball::shaped(at.to_string().as_str(), place, shape, size)
        });
        Yard::new(8, heap)
    };
    let mut yard = heap();
    for frame in 0..250 {
        let saved = serde_json::from_str(&serde_json::to_string(yard.physics.state()).unwrap());
        let mut fresh = Solo::new(&yard.setup, Rapier::new(&yard.setup));
        let fitted = Physics::fit(&yard.setup, saved.unwrap(), &mut Vec::new()).unwrap();
        fresh.restore(yard.physics.time(), fitted, &yard.facts);
        assert_eq!(fresh.step(yard.dt, &yard.facts, &[]), yard.run(0.011), "frame {frame}");
        assert_eq!(fresh.state(), yard.physics.state(), "frame {frame}");
    }
    let ends = [72, 144].map(|rate| {
        let mut yard = heap();
        yard.dt = Span::per_frame(rate);
        yard.run(15.0);
        Vec::from_iter(yard.physics.state().bodies(yard.facts.zone).copied())
    });
    assert!(ends[0] == ends[1] && ends[0].iter().all(|body| body.asleep()), "{ends:?}");
}

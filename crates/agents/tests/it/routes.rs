use fastrand::Rng;
use serde_json::json;
use sixfold_agents::{Input, Terrain};
use sixfold_core::{Floor, Heading, Hex, Shared, Vec2, Vec3Swizzles, Wall, Walls, lift};

use crate::{Yard, plaza};

fn end(floor: &Floor, walls: &[Wall], to: Vec2) -> Vec2 {
    let walls = Walls::from(walls.to_vec());
    Terrain::new(floor, &walls).route(Vec2::ZERO, to, &mut 4000).pop().unwrap_or_default()
}

#[test]
fn a_route_takes_a_step_of_half_a_metre_but_not_a_higher_one_or_a_gap() {
    let row =
        |cells: &[(i32, f32)]| cells.iter().map(|(r, height)| (Hex::new(0, *r), *height)).collect();
    let far = Hex::new(0, 2).centre();
    assert_eq!(end(&row(&[(0, 0.0), (1, 0.5), (2, 1.0)]), &[], far), far);
    assert!(end(&row(&[(0, 0.0), (1, 0.6), (2, 1.0)]), &[], far).y < 1.0);
    assert!(end(&row(&[(0, 0.0), (2, 0.0)]), &[], far).y < 1.0);
}

#[test]
fn a_route_finds_a_doorway_and_ends_before_a_shut_one() {
    let to = Vec2::new(0.0, -5.0);
    let mut walls =
        vec![Wall::new([-20.0, -2.0], [3.1, -2.0]), Wall::new([4.0, -2.0], [20.0, -2.0])];
    assert_eq!(end(&plaza(4), &walls, to), to);
    walls.push(Wall::new([3.1, -2.0], [4.0, -2.0]));
    assert!((-1.9..-1.0).contains(&end(&plaza(4), &walls, to).y));
}

#[test]
fn a_line_along_edges_and_through_corners_is_walked_like_any_other() {
    for degrees in (0..360).step_by(30) {
        let to = Heading::new(degrees as f32).unit() * 6.0;
        let mut yard = Yard::guarded(json!({ "patrol": [to], "heading": degrees }));
        assert!(yard.until(|yard| yard.place() == to) < 6.1, "{degrees}");
    }
}

#[test]
fn a_wall_high_overhead_is_walked_under() {
    let arch = Wall { base: 3.0, top: 5.0, ..Wall::new([-20.0, -2.0], [20.0, -2.0]) };
    assert_eq!(end(&plaza(4), &[arch], Vec2::new(0.0, -5.0)).y, -5.0);
}

#[test]
fn nobody_ever_walks_through_a_wall_or_over_a_gap() {
    let mut walked = 0.0;
    for seed in 0..20 {
        let rng = &mut Rng::with_seed(seed);
        let point = |rng: &mut Rng, size: f32| (Vec2::new(rng.f32(), rng.f32()) - 0.5) * size;
        let mut cells = Vec::from_iter(plaza(4).platforms().iter().map(|it| it.0));
        cells.retain(|cell| *cell == Hex::ORIGIN || rng.u8(..5) > 0);
        let floor: Floor =
            cells.into_iter().map(|cell| (cell, f32::from(rng.u8(..4)) * 0.2)).collect();
        let wall = |rng: &mut Rng| {
            let from = point(rng, 14.0);
            Wall::new(from, from + point(rng, 6.0))
        };
        let walls: Walls = (0..12).map(|_| wall(rng)).collect();
        let guard = json!([{ "name": "sentry", "position": [0, 0], "speed": 3 }]);
        let critter = json!([{ "name": "mote", "position": [0, 0], "roam": 5 }]);
        let (mut yard, zone) = (Yard::new(floor.clone(), guard, critter), "yard".into());
        yard.facts.walls = Shared::new(walls.clone());
        let places = |yard: &Yard| -> Vec<Vec2> {
            yard.agents.state().all(zone).map(|(.., walker)| walker.position.xz()).collect()
        };
        for tick in 0..3000 {
            let before = places(&yard);
            match tick % 500 {
                0 => {
                    yard.tell(Input::Noise { zone, at: lift(point(rng, 16.0), 0.0), radius: 99.0 })
                }
                _ => yard.run(0.01),
            };
            for (from, to) in before.into_iter().zip(places(&yard)) {
                let (a, b) = (Hex::containing(from), Hex::containing(to));
                assert!(a == b || floor.joined(a, b), "seed {seed}: {from} to {to}");
                assert!(walls.iter().all(|wall| wall.crossing(from, to).is_none()), "seed {seed}");
                walked += from.distance(to);
            }
        }
    }
    assert!(walked > 600.0, "{walked}");
}

#[test]
fn a_goal_up_against_a_wall_takes_little_searching() {
    let (floor, walls) = (plaza(20), Walls::from(vec![Wall::new([-2.0, -3.0], [2.0, -3.0])]));
    let (to, mut effort) = (Vec2::new(0.0, -3.05), 4000);
    assert_eq!(Terrain::new(&floor, &walls).route(Vec2::ZERO, to, &mut effort).pop(), Some(to));
    assert!(effort > 3850, "{effort}");
}

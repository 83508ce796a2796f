//! Guards take up room.

use serde_json::{Value, json};
use sixfold_agents::{Duty, Going, Input};
use sixfold_core::{Shared, Vec2, Vec3, Vec3Swizzles, Wall};

use crate::{Yard, plaza};

fn places(yard: &Yard) -> Vec<Vec2> {
    yard.agents.state().guards("yard".into()).map(|it| it.walker.position.xz()).collect()
}

/// Runs for that many seconds, and returns the least gap that there was between two guards.
fn least_gap(yard: &mut Yard, seconds: u32) -> f32 {
    let mut least = f32::MAX;
    for _ in 0..seconds * 100 {
        yard.run(0.01);
        let all = places(yard);
        let gaps =
            all.iter().enumerate().flat_map(|(at, a)| all[..at].iter().map(|b| a.distance(*b)));
        least = gaps.fold(least, f32::min);
    }
    least
}

/// Guards who each walk from one point to another, and stay.
fn walking(ways: &[[[f32; 2]; 2]]) -> Yard {
    let guard = |(number, [from, to]): (usize, &[_; 2])| json!({ "name": format!("g{number}"), "position": from, "patrol": [to], "needs": {} });
    Yard::new(plaza(4), Value::from_iter(ways.iter().enumerate().map(guard)), json!([]))
}

#[test]
fn guards_who_meet_pass_each_other_and_arrive() {
    let north = [[0.0, 3.0], [0.0, -3.0]];
    let others = [
        [[0.0, -3.0], [0.0, 3.0]],
        [[0.2, -3.0], [-0.1, 3.0]],
        [[3.0, 0.0], [-3.0, 0.0]],
        [[0.0, 0.0], [0.0, 0.0]],
    ];
    for other in others {
        let mut yard = walking(&[north, other]);
        let gap = least_gap(&mut yard, 15);
        assert!(gap > 0.5, "{gap} from {other:?}");
        assert_eq!(places(&yard), [north[1], other[1]].map(Vec2::from));
    }
}

#[test]
fn guards_who_hear_one_noise_stand_round_it_and_go_home() {
    let posts = [[-3.0, 0.0], [3.0, 0.0], [0.0, 3.0], [2.0, 2.0], [0.0, -3.0]];
    let mut yard = walking(&posts.map(|post| [post; 2]));
    yard.tell(Input::Noise { zone: "yard".into(), at: Vec3::ZERO, radius: 9.0 });
    assert!(yard.agents.state().guards("yard".into()).all(|it| it.duty.state == Duty::Search));
    let gap = least_gap(&mut yard, 30);
    assert!(gap > 0.5, "{gap}");
    assert_eq!(places(&yard), posts.map(Vec2::from));
}

#[test]
fn a_corridor_that_is_too_narrow_for_two_jams_nobody_for_good() {
    let mut yard = walking(&[[[0.0, 3.0], [0.0, -3.0]], [[0.0, -3.0], [0.0, 3.0]]]);
    let sides = [-0.3, 0.3].map(|x| Wall::new([x, -9.0], [x, 9.0]));
    yard.facts.walls = Shared::new(Vec::from(sides).into());
    yard.run(20.0);
    assert_eq!(places(&yard), [Vec2::new(0.0, -3.0), Vec2::new(0.0, 3.0)]);
}

#[test]
fn a_patrol_steps_round_a_head_that_it_has_not_seen() {
    let (mut yard, head) = (walking(&[[[0.0, 0.0], [0.0, -7.0]]]), Vec3::new(0.0, 1.6, -4.0));
    yard.facts.player = Some(head);
    yard.until(|yard| {
        assert!(yard.place().distance(head.xz()) > 0.5, "{}", yard.place());
        yard.place() == Vec2::new(0.0, -7.0)
    });
}

#[test]
fn guards_who_cannot_get_to_one_place_stop_short_of_it_and_plan_no_more() {
    let mut yard = walking(&[[[0.0, 0.0], [0.0, -30.0]], [[0.0, 3.0], [0.0, -30.0]]]);
    yard.run(20.0);
    let is_planning = |yard: &Yard| {
        let mut guards = yard.agents.state().guards("yard".into());
        guards.any(|it| matches!(it.walker.going, Going::Planning { .. }))
    };
    for _ in 0..300 {
        yard.run(0.01);
        assert!(!is_planning(&yard));
    }
}

#[test]
fn a_guard_who_stands_at_the_end_of_a_wall_stops_nobody_for_good() {
    let mut yard = walking(&[[[-1.0, 1.0], [-1.0, -1.0]], [[0.4, 0.0], [0.4, 0.0]]]);
    yard.facts.walls = Shared::new(vec![Wall::new([-9.0, 0.0], [0.0, 0.0])].into());
    yard.run(20.0);
    assert_eq!(places(&yard)[0], Vec2::new(-1.0, -1.0));
}

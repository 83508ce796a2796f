use sixfold_actor::Actor;
use sixfold_core::{Direction, Hole, Light, Shared, Vec3, Wall, Walls};
use sixfold_vision::{Exact, Facts, Output, Sight};

use crate::{DT, both, sentry};

fn watched(head: [f32; 3]) -> Facts {
    let mut facts = Facts::default();
    (facts.viewers, facts.target) = (vec![sentry()].into(), Some(head.into()));
    facts
}

/// By both implementations, and by their views, also after a load.
fn sight(facts: &Facts) -> Sight {
    let sights = both().into_iter().zip(both()).flat_map(|(mut vision, mut loaded)| {
        vision.step(DT, facts, &[]);
        loaded.restore(vision.time(), vision.state().clone(), facts);
        let [seen, reloaded] =
            [&vision, &loaded].map(|it| it.view().exposure(facts.target.unwrap_or_default()));
        [vision.state().sight(sentry().name), seen, reloaded]
    });
    let sights = Vec::from_iter(sights);
    assert!(sights.iter().all(|it| *it == sights[0]), "{sights:?}");
    sights[0]
}

#[test]
fn in_the_dark_only_a_lit_head_is_seen_soft_and_any_is_seen_hard() {
    for (z, expected) in
        [(-1.5, Sight::Hard), (-3.9, Sight::None), (-4.1, Sight::Soft), (-7.0, Sight::None)]
    {
        let mut facts = watched([0.0, 1.6, z]);
        facts.surroundings.lights = Some(vec![Light::new(Vec3::NEG_Z * 5.0, 1.0)].into());
        assert_eq!(sight(&facts), expected, "at {z}");
    }
}

/// The player stands far behind the sentry, before a portal that opens so far ahead of it.
fn at_a_portal(exit: f32, direction: Direction) -> Facts {
    let (entry, mut viewer) = (Vec3::Z * 40.0, sentry());
    let hole = Hole::new(entry, direction, Some(Vec3::NEG_Z * exit));
    let mut facts = watched((entry + Vec3::Y * 1.6 - hole.forward() * 0.4).into());
    viewer.sees_portals = true;
    (facts.viewers, facts.surroundings.holes) = (vec![viewer].into(), vec![hole]);
    facts
}

#[test]
fn ranges_reach_through_a_portal_whose_far_side_faces_the_viewer() {
    for (exit, expected) in [(1.5, Sight::Hard), (7.5, Sight::Soft), (7.7, Sight::None)] {
        assert_eq!(sight(&at_a_portal(exit, Direction::S)), expected, "at {exit}");
    }
    assert_eq!(sight(&at_a_portal(4.0, Direction::N)), Sight::None);
}

#[test]
fn a_wall_on_either_side_the_dark_or_plain_eyes_keep_a_portal_s_secret() {
    let hidden = |change: &dyn Fn(&mut Facts)| {
        let mut facts = at_a_portal(4.0, Direction::S);
        change(&mut facts);
        sight(&facts) == Sight::None
    };
    for (z, hides) in [(-2.0, true), (39.8, true), (-4.2, false)] {
        let wall = Shared::new(Walls::from(vec![Wall::new([-1.0, z], [1.0, z])]));
        assert_eq!(hidden(&|facts| facts.walls = wall.clone()), hides, "at {z}");
    }
    for (z, hides) in [(-4.0, true), (40.0, false)] {
        let lights = Shared::new(vec![Light::new(Vec3::Z * z, 3.0)]);
        assert_eq!(hidden(&|facts| facts.surroundings.lights = Some(lights.clone())), hides);
    }
    assert!(hidden(&|facts| facts.viewers = vec![sentry()].into()));
}

#[test]
fn a_clue_is_found_as_a_head_is_seen() {
    let (mut facts, [mut vision, _]) = (watched([0.0, 1.6, 5.0]), both());
    facts.clues = vec![("sleeper".into(), Vec3::new(0.0, 0.9, 5.0))];
    assert_eq!(vision.step(DT, &facts, &[]), []);
    assert!(Exact::rests(vision.state(), vision.view(), &facts));
    facts.clues[0].1.z = -5.0;
    assert!(!Exact::rests(vision.state(), vision.view(), &facts));
    assert_eq!(
        vision.step(DT, &facts, &[]),
        [Output::Found { zone: facts.zone, clue: "sleeper".into() }]
    );
    facts.surroundings.lights = Some(Shared::default());
    assert_eq!(vision.step(DT, &facts, &[]), []);
}

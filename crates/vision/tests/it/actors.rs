use sixfold_actor::Actor;
use sixfold_core::{BodyId, Shared, Vec3, Wall};
use sixfold_vision::{Exact, Facts, Output, Sight};

use crate::{DT, both, sentry};

const HEAD: Vec3 = Vec3::new(0.0, 1.6, -5.0);

fn facts(head: Vec3, wall: Option<f32>) -> Facts {
    let mut facts = Facts::default();
    facts.viewers = vec![sentry()].into();
    let walls = wall.map(|top| Wall { top, ..Wall::new([-9.0, -4.0], [9.0, -4.0]) });
    facts.walls = Shared::new(walls.into_iter().collect());
    facts.target = Some(head);
    facts
}

#[test]
fn a_wall_blocks_sight_on_the_first_tick_and_after_a_load() {
    let walled = facts(HEAD, Some(2.5));
    for (mut vision, mut loaded) in both().into_iter().zip(both()) {
        assert_eq!(vision.step(DT, &walled, &[]), []);
        loaded.restore(vision.time(), vision.state().clone(), &walled);
        assert_eq!(loaded.view().exposure(HEAD), Sight::None);
        assert_eq!(loaded.view().region(&sentry()), vision.view().region(&sentry()));
    }
}

#[test]
fn a_gate_that_opens_shows_the_target() {
    for mut vision in both() {
        vision.step(DT, &facts(HEAD, Some(2.5)), &[]);
        let told = vision.step(DT, &facts(HEAD, None), &[]);
        assert!(matches!(told[..], [Output::Seen { sight: Sight::Soft, at: HEAD, .. }]));
    }
}

#[test]
fn ducking_behind_a_low_wall_hides() {
    for mut vision in both() {
        vision.step(DT, &facts(HEAD, Some(1.2)), &[]);
        assert_eq!(vision.state().sight(sentry().name), Sight::Soft);
        vision.step(DT, &facts(HEAD.with_y(0.9), Some(1.2)), &[]);
        assert_eq!(vision.state().sight(sentry().name), Sight::None);
    }
}

#[test]
fn another_body_is_seen_while_the_player_is_not() {
    let (mut facts, ghost) = (facts(-HEAD, None), BodyId::Other("ghost".into()));
    let seen =
        Output::Seen { zone: facts.zone, viewer: sentry().name, sight: Sight::Soft, at: HEAD };
    for mut vision in both() {
        facts.set_target(ghost, Some(-HEAD));
        assert_eq!(vision.step(DT, &facts, &[]), []);
        facts.set_target(ghost, Some(HEAD));
        assert_eq!(vision.step(DT, &facts, &[]), [seen.clone().about(ghost)]);
        assert_eq!(vision.state().sight(sentry().name), Sight::None);
        assert!(vision.state().sees_anybody(sentry().name));
    }
}

#[test]
fn vision_sleeps_until_the_target_comes_into_a_cone() {
    let [mut vision, _] = both();
    let mut facts = facts(-HEAD, None);
    vision.step(DT, &facts, &[]);
    assert!(Exact::rests(vision.state(), vision.view(), &facts));
    facts.target = Some(HEAD);
    assert!(!Exact::rests(vision.state(), vision.view(), &facts));
}

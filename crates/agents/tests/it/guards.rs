use serde_json::json;
use sixfold_agents::{Duty, Input, Leg, Output};
use sixfold_core::{BodyId, Heading, Shared, Span, Vec2, Vec3, Wall};

use crate::{Yard, sees};

const AHEAD: Vec3 = Vec3::new(0.0, 1.6, -5.0);

fn show(yard: &mut Yard, at: Vec3, hard: bool) -> Vec<Output> {
    yard.facts.player = Some(at);
    yard.tell(sees(at, hard))
}

fn noise(yard: &mut Yard, at: [f32; 3], radius: f32) -> Duty {
    yard.tell(Input::Noise { zone: "yard".into(), at: at.into(), radius });
    yard.guard().duty.state
}

#[test]
fn a_patrol_loops_and_waits_facing_the_way_that_it_is_told() {
    let mut yard =
        Yard::guarded(json!({ "patrol": [{ "at": [0, -3], "wait": 4, "heading": 90 }, [0, 0]] }));
    for _ in 0..2 {
        yard.until(|yard| yard.place() == Vec2::new(0.0, -3.0));
        yard.run(3.9);
        assert_eq!((yard.place().y, yard.guard().walker.heading), (-3.0, Heading::new(90.0)));
        assert!(yard.until(|yard| yard.place() == Vec2::ZERO) < 5.0);
    }
}

#[test]
fn a_turn_is_shown_before_it_is_made() {
    let mut yard = Yard::guarded(json!({ "patrol": [[3, 0], [0, 0]] }));
    yard.run(0.5);
    let walker = &yard.guard().walker;
    assert_eq!((walker.aim, walker.heading), (Heading::new(90.0), Heading::NORTH));
    assert_eq!(yard.place(), Vec2::ZERO);
    yard.run(1.0);
    assert_eq!(yard.guard().walker.heading, Heading::new(90.0));
}

#[test]
fn an_about_turn_is_always_clockwise() {
    for heading in [179.99, 180.0, 180.01] {
        let mut yard = Yard::guarded(json!({ "heading": heading, "patrol": [[0, -3]] }));
        yard.run(1.35);
        assert!(yard.guard().walker.heading.turn_to(Heading::new(270.0)).abs() < 2.0, "{heading}");
    }
}

#[test]
fn a_chase_stops_a_metre_from_the_face() {
    let mut yard = Yard::guarded(json!({}));
    (0..600).for_each(|_| drop(show(&mut yard, AHEAD, false)));
    assert_eq!(yard.guard().duty.state, Duty::Chase);
    assert!((-4.0..-3.85).contains(&yard.place().y), "{}", yard.place());
}

#[test]
fn seen_hard_is_an_arrest_that_lasts_until_guards_stand_down() {
    let mut yard = Yard::guarded(json!({}));
    (0..100).for_each(|_| drop(show(&mut yard, AHEAD, false)));
    let told = show(&mut yard, AHEAD, true);
    assert!(matches!(told[0], Output::Changed { duty: Duty::Arrest, from: Duty::Chase, .. }));
    yard.run(10.0);
    assert_eq!(yard.guard().duty.state, Duty::Arrest);
    yard.tell(Input::StandDown { zone: "yard".into() });
    assert_eq!((yard.guard().duty.state, yard.place()), (Duty::Patrol, Vec2::ZERO));
}

#[test]
fn another_body_is_chased_and_arrested_as_the_player_is() {
    let (mut yard, ghost) = (Yard::guarded(json!({})), BodyId::Other("ghost".into()));
    yard.facts.set_head(ghost, Some(AHEAD));
    (0..600).for_each(|_| drop(yard.tell(sees(AHEAD, false).about(ghost))));
    assert!((-4.0..-3.85).contains(&yard.place().y), "{}", yard.place());
    let told = yard.tell(sees(AHEAD, true).about(ghost));
    let (body, change) = told[0].split();
    assert!(matches!(change, Output::Changed { duty: Duty::Arrest, from: Duty::Chase, .. }));
    assert_eq!(body, ghost);
}

#[test]
fn a_sighting_arrests_one_who_runs_on_but_not_one_who_moved_while_time_stood() {
    for (displaced, duty) in [(true, Duty::Chase), (false, Duty::Arrest)] {
        let mut yard = Yard::guarded(json!({}));
        (yard.facts.player, yard.facts.displaced) = (Some(AHEAD), displaced);
        yard.tell(sees(Vec3::NEG_Z, true));
        assert_eq!(yard.guard().duty.state, duty);
    }
}

#[test]
fn having_lost_sight_it_goes_there_searches_three_seconds_and_returns() {
    let mut yard = Yard::guarded(json!({ "heading": 20 }));
    show(&mut yard, AHEAD, false);
    yard.facts.player = Some(Vec3::new(6.0, 1.6, 0.0));
    yard.until(|yard| matches!(yard.guard().duty.data.leg, Leg::There { .. }));
    assert_eq!(yard.guard().duty.state, Duty::Search);
    assert!(yard.place().distance(Vec2::new(0.0, -5.0)) < 1.15);
    assert!((yard.until(|yard| yard.guard().duty.state == Duty::Patrol) - 3.0).abs() < 0.02);
    yard.until(|yard| {
        yard.place() == Vec2::ZERO && yard.guard().walker.heading == Heading::new(20.0)
    });
}

#[test]
fn a_noise_carries_its_radius_and_half_of_it_through_a_wall() {
    let mut yard = Yard::guarded(json!({}));
    yard.facts.walls = Shared::new(vec![Wall::new([-2.0, 1.0], [2.0, 1.0])].into());
    assert_eq!(noise(&mut yard, [0.0, 0.0, -5.0], 4.9), Duty::Patrol);
    assert_eq!(noise(&mut yard, [0.0, 0.1, 5.0], 9.0), Duty::Patrol);
    assert_eq!(noise(&mut yard, [0.0, 0.1, 5.0], 11.0), Duty::Search);
    yard.until(|yard| yard.place().y > 3.5);
    assert_eq!(noise(&mut Yard::guarded(json!({ "hearing": 0 })), [0.0; 3], 9.0), Duty::Patrol);
}

#[test]
fn even_a_deaf_guard_turns_to_search_where_a_blow_came_from() {
    let mut yard = Yard::guarded(json!({ "hearing": 0 }));
    yard.tell(Input::Struck { zone: "yard".into(), guard: "sentry".into(), along: Vec3::NEG_Z });
    assert_eq!(yard.guard().duty.state, Duty::Search);
    yard.until(|yard| yard.guard().walker.heading == Heading::new(180.0));
}

#[test]
fn a_guard_without_speed_keeps_its_place_and_heading_through_every_duty() {
    let mut yard = Yard::guarded(json!({ "speed": 0, "heading": 180, "patrol": [[3, 0], [0, 3]] }));
    let before = yard.guard().walker.clone();
    (0..100).for_each(|_| drop(show(&mut yard, AHEAD, false)));
    assert!((yard.until(|yard| yard.guard().duty.state == Duty::Patrol) - 3.0).abs() < 0.02);
    yard.run(40.0);
    assert_eq!(yard.guard().walker, before);
}

#[test]
fn a_gate_that_shuts_in_front_of_a_guard_is_walked_around() {
    let mut yard = Yard::guarded(json!({ "patrol": [[0, -6]] }));
    yard.run(1.0);
    let gate = Wall::new([-2.0, -3.0], [2.0, -3.0]);
    yard.facts.walls = Shared::new(vec![gate].into());
    for _ in 0..1600 {
        let before = yard.place();
        yard.run(0.01);
        assert_eq!(gate.crossing(before, yard.place()), None);
    }
    assert_eq!(yard.place(), Vec2::new(0.0, -6.0));
}

#[test]
fn a_guard_is_heard_once_for_each_stride() {
    let mut yard = Yard::guarded(json!({ "patrol": [[0, -3.1]] }));
    yard.facts.player = Some(Vec3::X * 5.0);
    assert_eq!(yard.run(14.0).iter().filter(|it| matches!(it, Output::Stepped { .. })).count(), 5);
}

#[test]
fn a_patrol_keeps_the_same_time_at_every_rate_for_minutes() {
    let stops = json!([[3, 0], [3.3, -1], { "at": [3, -3], "heading": 200 }, { "at": [-2, -3], "wait": 1.3 }, [0, 0]]);
    let [slow, usual, fast] = [72, 90, 120].map(|rate| {
        let mut yard = Yard::guarded(json!({ "patrol": stops, "needs": {} }));
        yard.facts.walls = Shared::new(vec![Wall::new([0.0, -2.0], [0.0, -4.0])].into());
        yard.dt = Span::per_frame(rate);
        Vec::from_iter((0..300).map(|_| {
            yard.run(1.0);
            yard.place()
        }))
    });
    let gaps = [slow, fast]
        .map(|it| it.iter().zip(&usual).map(|(a, b)| a.distance(*b)).fold(0.0, f32::max));
    assert!(
        gaps[0].max(gaps[1]) < 0.05 && usual[290..].windows(2).any(|it| it[0] != it[1]),
        "{gaps:?}"
    );
}

#[test]
fn a_zone_without_the_player_stands_still() {
    let mut yard = Yard::guarded(json!({ "patrol": [[0, -6]] }));
    yard.run(1.0);
    let before = yard.agents.state().clone();
    yard.facts.zone = "elsewhere".into();
    yard.run(1.0);
    assert_eq!(*yard.agents.state(), before);
}

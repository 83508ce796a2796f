use sixfold_actor::{Actor, Subsystem};
use sixfold_core::{Direction, Floor, Hex, Hole, Name, Vec3, lift};
use sixfold_physics::{Ball, Facts, Hand, Input, Output, Physics, Rapier, Setup, State};

use crate::Yard;

/// The centre of the street's one platform.
fn landing() -> Vec3 {
    lift(Hex::new(5, 0).centre(), 2.0)
}

fn street() -> Facts {
    let mut facts = Facts::default();
    (facts.zone, facts.floor) = ("street".into(), Floor::from(vec![(Hex::new(5, 0), 2.0)]).into());
    facts
}

/// A jewel before an open portal to the street.
fn vault() -> Yard {
    let mut jewel = Ball::new("jewel", Vec3::new(0.0, 0.5, 0.1), 0.06);
    (jewel.travels, jewel.bounce, jewel.drag) = (true, 0.0, 30.0);
    let mut yard = Yard::new(0, [jewel]);
    yard.setup.zones.insert("street".into(), Vec::new());
    yard.facts.hole = Some(Hole::new(Vec3::ZERO, Direction::N, None));
    yard.facts.beyond = Some(("street".into(), landing()));
    yard
}

fn hand_over(room: Vec3) -> Option<Hand> {
    let mut hand = Hand::default();
    (hand.room, hand.position, hand.closed) = (room, room + Vec3::new(0.0, 1.0, 0.2), true);
    Some(hand)
}

fn holding() -> Yard {
    let mut yard = vault();
    yard.facts.hand = hand_over(Vec3::ZERO);
    yard.tell(Input::Grab { zone: yard.facts.zone, body: "jewel".into() });
    yard.run(0.3);
    yard
}

fn carried_out() -> Yard {
    let mut yard = holding();
    yard.facts = street();
    yard.facts.hand = hand_over(landing());
    let (from, at) = (Name::default(), landing() + Vec3::new(0.0, 1.0, 0.2));
    assert_eq!(
        yard.run(0.1),
        [Output::Travelled { body: "jewel".into(), from, to: "street".into(), at }]
    );
    yard
}

/// The zone and the centre of each body.
fn places(state: &State) -> Vec<(&'static str, Vec3)> {
    let of = |zone: &Name| {
        Vec::from_iter(state.bodies(*zone).map(|it| (zone.as_str(), it.pose.position)))
    };
    state.zones.keys().flat_map(of).collect()
}

#[test]
fn a_traveller_stays_in_the_hand_there_and_back() {
    let (mut yard, before) = (carried_out(), holding());
    assert!(yard.physics.state().is_carried("street".into(), "jewel".into()));
    yard.facts = before.facts;
    yard.run(0.1);
    let [now, then] =
        [&yard.physics, &before.physics].map(|it| &it.state().zones[&Name::default()]);
    assert_eq!((&now.bodies, &now.gone), (&then.bodies, &then.gone));
    assert_eq!(places(yard.physics.state()).len(), 1);
}

#[test]
fn nothing_is_carried_into_a_sealed_zone() {
    let mut yard = holding();
    (yard.facts.zone, yard.facts.sealed) = ("menu".into(), true);
    assert_eq!(yard.run(0.1), []);
    assert_eq!(places(yard.physics.state())[0].0, "");
}

#[test]
fn a_throw_lands_in_a_zone_that_is_not_running_and_wakes_when_it_does() {
    let mut yard = vault();
    yard.launch("jewel", [0.0, 0.0, -1.0]);
    assert!(matches!(yard.run(0.15)[..], [Output::Travelled { .. }]));
    assert_eq!(Vec::from_iter(yard.physics.state().astir()), ["street"]);
    yard.facts.elsewhere = vec![street()];
    assert!(matches!(yard.run(3.0)[..], [Output::Landed { zone, .. }] if zone == "street"));
    let [("street", at)] = places(yard.physics.state())[..] else { panic!("it isn't there") };
    assert!((at.y - 2.06).abs() < 0.01 && at.z < landing().z - 0.2, "{at}");
    assert_eq!(yard.physics.state().astir().count(), 0);

    yard.facts = street();
    assert!(!Rapier::rests(yard.physics.state(), &(), &yard.facts));
    yard.run(0.05);
    assert!(yard.physics.state().bodies("street".into()).all(|body| !body.asleep()));
}

#[test]
fn what_is_let_go_with_the_hand_through_the_portal_falls_on_the_far_side() {
    let mut yard = holding();
    let hand = yard.facts.hand.as_mut().unwrap();
    (hand.head, hand.position.z, hand.motion) =
        (Some(Vec3::new(0.0, 1.6, 0.3)), -0.2, Some(Vec3::ZERO));
    assert_eq!(yard.run(0.1), []);
    yard.facts.hand.as_mut().unwrap().closed = false;
    assert!(matches!(yard.run(0.1)[..], [Output::Thrown { .. }, Output::Travelled { .. }]));
}

#[test]
fn a_traveller_that_falls_comes_back_where_it_came_in_or_else_goes_home() {
    for (platform, zone, rests) in
        [(5, "street", landing() + Vec3::Y * 0.06), (9, "", Vec3::new(0.0, 0.5, 0.1))]
    {
        let mut yard = carried_out();
        yard.facts.floor = Floor::from(vec![(Hex::new(platform, 0), 2.0)]).into();
        yard.facts.hand = None;
        yard.launch("jewel", [0.0, 0.0, 5.0]);
        yard.run(4.0);
        let [(found, at)] = places(yard.physics.state())[..] else { panic!("it is lost") };
        assert!(found == zone && at.distance(rests) < 0.01, "{found}: {at}");
    }
}

#[test]
fn a_traveller_stays_where_it_is_whatever_an_edit_does_to_it() {
    let yard = carried_out();
    let fitted = |edit: fn(&mut Setup)| {
        let (mut setup, mut warnings) = (yard.setup.clone(), Vec::new());
        edit(&mut setup);
        let saved = serde_json::from_str(&serde_json::to_string(yard.physics.state()).unwrap());
        (Physics::fit(&setup, saved.unwrap(), &mut warnings).unwrap(), warnings.len())
    };
    fn move_to(setup: &mut Setup, zone: &str) {
        let mut jewel = setup.zones.get_mut(&Name::default()).unwrap().remove(0);
        jewel.home.x += 1.0;
        setup.zones.entry(zone.into()).or_default().push(jewel);
    }
    assert_eq!(fitted(|_| {}), (yard.physics.state().clone(), 0));
    let moves: [fn(&mut Setup); 3] =
        [|it| move_to(it, ""), |it| move_to(it, "attic"), |it| move_to(it, "street")];
    for edit in moves {
        assert_eq!(places(&fitted(edit).0), places(yard.physics.state()));
    }
    let (state, warnings) = fitted(|setup| setup.zones.values_mut().for_each(Vec::clear));
    assert_eq!((places(&state), warnings), (vec![], 1));
    let (state, _) = fitted(|setup| drop(setup.zones.remove(&"street".into())));
    assert_eq!(places(&state), [("", Vec3::new(0.0, 0.5, 0.1))]);
}

#[test]
fn a_traveller_that_is_removed_stays_gone_even_if_the_message_names_its_old_zone() {
    let mut yard = carried_out();
    yard.tell(Input::Remove { zone: Name::default(), body: "jewel".into() });
    let fitted = Physics::fit(&yard.setup, yard.physics.state().clone(), &mut Vec::new()).unwrap();
    assert_eq!((places(&fitted), &fitted), (vec![], yard.physics.state()));
}

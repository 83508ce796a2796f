use sixfold_actor::{Actor, Solo, Subsystem};
use sixfold_core::{GameTime, Intent, Intents, Span, Vec3};

use crate::*;

/// An echo whose body is always in its zone, at `room`.
struct Yard {
    echoes: Solo<Echoes>,
    facts: Facts,
}

impl Yard {
    fn new(allowed: u8) -> Self {
        let (mut setup, facts) = (Setup::default(), Facts::default());
        setup.zones.insert(facts.zone, allowed);
        Self { echoes: Solo::new(&setup, Retracing::new(&setup)), facts }
    }

    fn begin(&mut self, track: &Track) -> Vec<Output> {
        let (zone, track) = (self.facts.zone, track.clone());
        let told = self.echoes.step(Span::ZERO, &self.facts, &[Input::Begin { zone, track }]);
        let bodies = self.echoes.state().echoes.iter();
        self.facts.bodies = bodies.map(|it| Whereabouts::new(it.name, zone, Vec3::ZERO)).collect();
        told
    }

    /// The first echo's moves in each tick, until it stands.
    fn play(&mut self, mut dt: impl FnMut() -> Span) -> Vec<Moves> {
        let mut all = Vec::new();
        while self.echoes.state().echoes[0].stands.is_none() {
            let dt = dt();
            all.push(self.echoes.state().echoes[0].moves(dt));
            self.echoes.step(dt, &self.facts, &[]);
        }
        all
    }
}

/// A walk east at 1 m/s, in which each tick may have a press.
fn walk(rate: u32, seconds: u32, mut pressed: impl FnMut(u32) -> Intents) -> Vec<Moment> {
    let dt = Span::per_frame(rate);
    let moment = |tick: u32| {
        let (at, mut moves) = (Span::from_nanos(dt.nanos() * u64::from(tick)), Moves::default());
        (moves.body.head.position.x, moves.hand_motion) = (at.secs(), Vec3::X * dt.secs());
        moves.pressed = pressed(tick);
        Moment::new(at, moves, Vec3::ZERO)
    };
    (1..=rate * seconds).map(moment).collect()
}

fn stroll(seconds: u32) -> Track {
    Track::new(walk(90, seconds, |_| Intents::NONE)).unwrap()
}

#[test]
fn at_its_own_rate_an_echo_gives_the_very_same_moves() {
    for rate in [72, 90, 120] {
        let (moments, mut yard) = (walk(rate, 2, |_| Intents::NONE), Yard::new(1));
        yard.begin(&Track::new(moments.clone()).unwrap());
        let played = yard.play(|| Span::per_frame(rate));
        assert!(played.iter().eq(moments.iter().map(|it| &it.moves)), "at {rate} Hz");
    }
}

#[test]
fn at_any_rates_each_press_comes_once_in_order_and_from_its_pose() {
    for seed in 0..200 {
        let mut random = fastrand::Rng::with_seed(seed);
        let press = |random: &mut fastrand::Rng| {
            Intents::from_iter(random.choice(Intent::ALL).copied().filter(|_| random.u8(..8) == 0))
        };
        let moments = walk(random.u32(20..500), 2, |_| press(&mut random));
        let mut yard = Yard::new(1);
        yard.begin(&Track::new(moments.clone()).unwrap());
        let played = yard.play(|| Span::per_frame(random.u32(20..500)));
        let presses = |all: Vec<Moves>| {
            let pressing = all.into_iter().filter(|it| it.pressed != Intents::NONE);
            Vec::from_iter(pressing.map(|it| (it.pressed, it.body)))
        };
        let meant = presses(moments.iter().map(|it| it.moves).collect());
        assert_eq!(presses(played), meant, "seed {seed}");
    }
}

#[test]
fn at_another_rate_the_head_and_the_hand_keep_an_even_pace() {
    for (then, now) in [(72, 120), (120, 72), (500, 90)] {
        let mut yard = Yard::new(1);
        yard.begin(&Track::new(walk(then, 1, |_| Intents::NONE)).unwrap());
        let (dt, played) = (Span::per_frame(now).secs(), yard.play(|| Span::per_frame(now)));
        for (tick, moves) in (1..).zip(&played).skip(4).take(now as usize - 6) {
            assert!((moves.body.head.position.x - tick as f32 * dt).abs() < 0.0011, "{then} {now}");
            assert!((moves.hand_motion.x / dt - 1.0).abs() < 1e-3, "{then} {now}");
        }
    }
}

#[test]
fn a_long_gap_before_a_press_is_waited_out() {
    let mut moments = walk(1, 3, |_| Intent::Jump.into());
    moments[0].at = Span::ZERO;
    let mut yard = Yard::new(1);
    yard.begin(&Track::new(moments).unwrap());
    let mut ticks = 0..400;
    let played = yard.play(|| ticks.next().map(|_| Span::from_millis(10)).expect("it never ends"));
    let presses = (1..).zip(played).filter(|(_, it)| it.pressed != Intents::NONE);
    assert_eq!(Vec::from_iter(presses.map(|(tick, _)| tick)), [1, 200, 300]);
}

#[test]
fn a_track_is_cut_at_its_limit_and_keeps_nothing_of_standing_still() {
    let long = Track::new(walk(1000, 200, |_| Intents::NONE)).unwrap();
    assert_eq!((long.length(), long.moments().len()), (Track::LONGEST, 15_001));
    let still =
        (1..900).map(|it| Moment::new(Span::from_millis(it * 10), Moves::default(), Vec3::X));
    assert_eq!(Track::new(still).unwrap().moments().len(), 3);
}

#[test]
fn a_standing_echo_keeps_its_grip_and_lets_go_of_its_track_and_buttons() {
    let mut moments = walk(90, 1, |_| Intents::NONE);
    (moments[89].moves.grips, moments[89].moves.held) = (true, Intent::Portal.into());
    let mut yard = Yard::new(1);
    yard.begin(&Track::new(moments).unwrap());
    yard.play(|| Span::per_frame(90));
    let echo = &yard.echoes.state().echoes[0];
    let moves = echo.moves(Span::per_frame(90));
    assert!(moves.grips && moves.held == Intents::NONE && moves.hand_motion == Vec3::ZERO);
    assert!(echo.track().is_none() && Retracing::rests(yard.echoes.state(), &(), &yard.facts));
}

#[test]
fn past_the_number_that_a_zone_allows_the_oldest_dissolves() {
    assert_eq!(Yard::new(0).begin(&stroll(1)), []);
    let mut yard = Yard::new(2);
    let told = [(); 3].map(|()| yard.begin(&stroll(1)));
    let ended = |it: &Output| matches!(it, Output::Ended { echo, end: End::Replaced, .. } if *echo == "echo 1");
    assert!(told[2].iter().any(ended), "{told:?}");
    assert!(yard.echoes.state().echoes.iter().map(|it| it.number).eq([2, 3]));
}

#[test]
fn an_echo_that_is_not_where_the_player_was_stumbles_once() {
    let mut yard = Yard::new(1);
    yard.begin(&stroll(2));
    yard.facts.bodies[0].room.z = 2.0;
    let told = (0..90).flat_map(|_| yard.echoes.step(Span::per_frame(90), &yard.facts, &[]));
    assert!(matches!(Vec::from_iter(told)[..], [Output::Stumbled { .. }]));
    assert!(yard.echoes.state().echoes[0].is_astray());
}

#[test]
fn a_track_is_shared_between_states_and_reads_back_exactly() {
    let (track, mut yard) = (stroll(2), Yard::new(1));
    yard.begin(&track);
    yard.echoes.step(Span::per_frame(90), &yard.facts, &[]);
    let state = yard.echoes.state();
    assert!(std::ptr::eq(state.echoes[0].track().unwrap().moments(), track.moments()));
    let read: State = serde_json::from_str(&serde_json::to_string(state).unwrap()).unwrap();
    assert!(read == *state && read.echoes[0].track().unwrap().moments() == track.moments());
}

#[test]
fn a_damaged_track_or_cursor_is_refused() {
    let cause = |text: &str| serde_json::from_str::<Track>(text).unwrap_err().to_string();
    assert!(cause(r#""?""#).contains("damaged") && cause(r#""/////w8=""#).contains("damaged"));
    assert!(cause("[]").contains("from 1 to") && cause(r#"[{"at":2},{"at":1}]"#).contains("order"));
    assert!(cause(r#"[{"at":1},{"at":999000000000}]"#).contains("moment 2"));

    let (mut state, yard) = (State::default(), Yard::new(1));
    let setup = Setup { zones: [(yard.facts.zone, 1)].into() };
    state.begin(&setup, yard.facts.zone, GameTime::START, stroll(1));
    for (key, wrong, word) in [
        (r#""taken":1"#, r#""taken":91"#, "taken"),
        (r#""born":0"#, r#""born":99999999999"#, "birth"),
        ("echo 1", "echo 9", "name"),
    ] {
        let edited =
            serde_json::from_str(&serde_json::to_string(&state).unwrap().replace(key, wrong));
        let refusal = Echoes::fit(&setup, edited.unwrap(), &mut Vec::new()).unwrap_err();
        assert!(refusal.to_string().contains(word), "{refusal}");
    }
    let mut warnings = Vec::new();
    assert!(Echoes::fit(&Setup::default(), state, &mut warnings).unwrap().echoes.is_empty());
    assert!(warnings[0].contains("no longer allows echo 1"));
}

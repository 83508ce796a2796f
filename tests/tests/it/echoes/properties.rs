//! Seeded properties of echoes. `SIXFOLD_SEEDS=500` searches longer.

use fastrand::Rng;
use serde_json::{Value, json};
use sixfold_actor::{Others, Tapped, Traffic};
use sixfold_core::{BodyId, Hex, Intent, Intents, Pose, Sample, Span, Vec2, Vec3, lift};
use sixfold_game::{ConfigSources, Entry, Game, Level, Registry, Replay, SyncTest};
use sixfold_physics::Output as Physics;
use sixfold_player::{Output as Player, State};
use sixfold_portal::Output as Portal;
use sixfold_rails::Output as Rails;
use sixfold_smart_objects::Output as Objects;

use super::run;
use crate::support::{new_game, seeds, status, within};

/// How many seconds early or late an echo may be, between rates as far apart as 22 and 240 Hz.
const DRIFT: f32 = 0.35;

/// A yard with gaps, two gates, a rail, and a lever or a thing of that kind on each platform.
fn level(random: &mut Rng, kind: &str) -> Value {
    let cells = (-2..=2).flat_map(|q| (-2..=2).map(move |r| Hex::new(q, r)));
    let cells = cells.filter(|it| it.distance(Hex::ORIGIN) <= 2);
    let cells = Vec::from_iter(cells.filter(|it| it.r == 0 || it.q == 0 || random.f32() < 0.8));
    let objects = Vec::from_iter(cells.iter().map(|cell| {
        let position = lift(cell.centre() + within(random, 0.7), 0.0);
        match random.u8(..4) {
            gate @ 0..2 => json!({ "kind": "lever", "position": position, "target": format!("gate {}", gate + 1) }),
            _ => json!({ "kind": kind, "position": position }),
        }
    }));
    let gates = [-1.0, 1.0].map(|x| json!({ "from": [x, -x], "to": [x * 0.2, -x] }));
    let rail = json!({ "points": [[0.3, 0, 0], [1, 0, 0.6], [2, 0, 1.2], [3.46, 0, 2]], "speed": random.u8(3..9) });
    json!({
        "start": { "zone": "yard", "platform": [0, 0] }, "variables": { "key": 0 }, "timeless": ["key"],
        "zones": [{
            "name": "yard", "echoes": 3, "platforms": Value::from_iter(cells.iter().map(|at| json!({ "at": at }))),
            "objects": objects, "gates": gates, "rails": [rail],
            "triggers": [{ "when": { "on": [0, 1] }, "then": [{ "add": { "key": 1 } }] }]
        }]
    })
}

/// The lengths of frames: at one rate, or else at rates that change, and with frames that are missed.
struct Display(Option<u32>, Rng, u32);

impl Display {
    fn frame(&mut self) -> Span {
        let Self(fixed, random, rate) = self;
        if random.u8(..60) == 0 {
            *rate = random.choice([45, 60, 72, 80, 90, 120, 144, 240]).unwrap();
        }
        Span::per_frame(fixed.unwrap_or(if random.u8(..50) == 0 { *rate / 2 } else { *rate }))
    }
}

/// What a body did, and where its head was at the end of each tick.
#[derive(Default)]
struct Life {
    acts: Vec<String>,
    /// When it did each, in seconds.
    times: Vec<f32>,
    path: Vec<(Span, Vec3)>,
}

impl Life {
    fn note(&mut self, game: &mut Game, body: BodyId) {
        let state: State = match game.frame().echoes().next() {
            Some((_, state)) => state.clone(),
            None => game.frame().world.state::<sixfold_player::Player>().clone(),
        };
        self.path.push((game.frame().world.time().elapsed(), state.head().position));
        let said = game.tapped().into_iter().filter(|it| it.traffic == Traffic::Said);
        self.acts.extend(said.filter_map(|it| act(&it)).filter(|it| it.0 == body).map(|it| it.1));
        self.times.resize(self.acts.len(), game.frame().world.time().elapsed().secs());
    }
}

fn act(tapped: &Tapped) -> Option<(BodyId, String)> {
    fn of<S: sixfold_actor::PerBody>(tapped: &Tapped) -> Option<(BodyId, &S::Output)> {
        let others = tapped.payload.get::<<Others<S> as sixfold_actor::Subsystem>::Output>();
        let own = tapped.payload.get().map(|output| (BodyId::Player, output));
        own.or(others.map(|(name, output)| (BodyId::Other(*name), output)))
    }
    if let Some((body, Portal::Crossed(passage))) = of::<sixfold_portal::Portal>(tapped) {
        return Some((body, format!("crossed to {}", passage.to)));
    }
    if let Some((body, it @ (Rails::Mounted { .. } | Rails::Landed(_) | Rails::Fell(_)))) =
        of::<sixfold_rails::Rails>(tapped)
    {
        return Some((body, format!("{it:?}")));
    }
    if let Some((body, Player::Spark { toward, .. })) = of::<sixfold_player::Player>(tapped) {
        return Some((body, format!("cast toward {toward}")));
    }
    if let Some((body, Objects::Done { object, action, .. })) =
        tapped.payload.get().map(Objects::split)
    {
        return Some((body, format!("{action} {object}")));
    }
    let (body, Physics::Thrown { body: thing, .. }) = tapped.payload.get().map(Physics::split)?
    else {
        return None;
    };
    Some((body, format!("threw {thing}")))
}

/// Ten seconds of a restless player who taps and holds at random, and then their echo.
fn lives(seed: u64, kind: &str, rate: Option<u32>) -> ([Life; 2], [Value; 2]) {
    let random = &mut Rng::with_seed(seed);
    let mut game = new_game(Level::parse("yard", &level(random, kind).to_string()).unwrap());
    let (mut display, mut lives) = (Display(rate, random.fork(), 90), <[Life; 2]>::default());
    let (mut sample, mut to, mut turn) = (Sample::default(), Vec2::ZERO, 0.0);
    game.set_tap(true);
    while game.frame().world.time().elapsed().secs() < 12.0 {
        let (head, dt) = (sample.head.unwrap(), display.frame());
        let is_over = game.frame().world.time().elapsed().secs() > 10.0;
        if lift(to, 1.6) == head.position {
            (to, turn) = (within(random, 0.6), random.f32() * 400.0 - 200.0);
        }
        let place = head.position.move_towards(lift(to, 1.6), 1.6 * dt.secs());
        sample.head = Some(Pose::looking(place, head.heading().turned(turn * dt.secs()), 0.0));
        // How often in a second each button goes down, and comes up.
        for (intent, rates) in [
            (Intent::Portal, [3.0, 1.5]),
            (Intent::Interact, [1.5, 12.0]),
            (Intent::Cast, [0.3, 90.0]),
            (Intent::Jump, [0.6, 90.0]),
        ] {
            let is_down = sample.keys.has(intent);
            let flips = random.f32() < rates[usize::from(is_down)] * dt.secs();
            sample.keys.set(intent, is_down != flips && !is_over);
        }
        sample.dt = dt;
        game.enter(&Entry::Frame(sample.clone())).unwrap();
        lives[0].note(&mut game, BodyId::Player);
    }
    let things =
        |game: &Game| json!(["/objects", "/bodies", "/gates"].map(|it| status(game.frame(), it)));
    let (end, left) = (game.frame().world.time(), things(&game));

    let mut sample = Sample::default();
    sample.keys = Intents::from_iter([Intent::Rewind, Intent::Cast, Intent::Faster]);
    while game.frame().world.time().elapsed() > Span::ZERO {
        game.enter(&Entry::Frame(sample.clone())).unwrap();
    }
    sample.keys = Intents::NONE;
    while game.frame().world.time() < end {
        sample.dt = display.frame();
        game.enter(&Entry::Frame(sample.clone())).unwrap();
        lives[1].note(&mut game, BodyId::Other("echo 1".into()));
    }
    (lives, [left, things(&game)])
}

#[test]
fn at_one_rate_an_echo_is_the_player_over_again_bit_for_bit() {
    let mut all = Vec::new();
    for seed in seeds() {
        let ([own, echoed], [left, now]) =
            lives(seed, "ball", Some([72, 90, 120][seed as usize % 3]));
        assert_eq!(own.acts, echoed.acts, "seed {seed}");
        assert!(own.path == echoed.path && left == now, "seed {seed}");
        all.extend(own.acts);
    }
    for kind in ["crossed", "Mounted", "Landed", "cast", "pull", "kick", "pick up", "threw"] {
        assert!(all.iter().any(|act| act.starts_with(kind)), "nobody has {kind}");
    }
}

#[test]
fn at_any_mix_of_rates_an_echo_retraces_the_players_path_and_acts() {
    for seed in seeds() {
        let ([own, echoed], _) = lives(seed, "switch", None);
        assert_eq!(own.acts, echoed.acts, "seed {seed}");
        let mut drifts = own.times.iter().zip(&echoed.times).map(|(a, b)| (a - b).abs());
        assert!(drifts.all(|it| it < DRIFT), "seed {seed}");
        for (time, head) in echoed.path {
            let about_then = own.path.iter().filter(|it| (it.0.secs() - time.secs()).abs() < DRIFT);
            let gap = about_then.map(|it| it.1.distance(head)).fold(f32::INFINITY, f32::min);
            assert!(gap < 0.3, "seed {seed}: {gap} m off at {} s", time.secs());
        }
    }
}

/// Play, rewinds that are steered and marked, saves and loads, in any order.
fn steps(random: &mut Rng) -> Value {
    let mut step = |_| {
        let (seconds, slot) = (random.f32() * 0.6, random.u8(1..3));
        let press = json!({ "press": random.choice(["cast", "cast", "cast", "slower", "faster", "interact", "jump"]) });
        match random.u8(..16) {
            0..4 => json!({ "go": random.choice(sixfold_core::Direction::ALL) }),
            4..8 => json!([{ "hold": "rewind" }, press, { "wait": seconds * 3.0 }]),
            8..12 => json!([{ "release": "rewind" }, { "wait": seconds }]),
            12 => json!({ "save": slot }),
            13 => json!({ "load": slot }),
            _ => press,
        }
    };
    (0..24).map(&mut step).collect()
}

#[test]
fn any_sequence_of_rewinds_marks_saves_and_loads_replays_exactly() {
    let mut most = 0;
    for seed in seeds().step_by(2) {
        let (random, file) = (&mut Rng::with_seed(seed), tempfile::NamedTempFile::new().unwrap());
        let mut level = level(random, "ball");
        level["zones"][0]["guards"] =
            json!([{ "position": [0, -4], "heading": 180, "soft_range": 3, "hard_range": 1 }]);
        let (mut sync, mut hashes) = (SyncTest::default(), Vec::new());
        run(level, steps(random)).recording_to(file.path()).watch(|frame| {
            sync.watch(frame).unwrap_or_else(|desync| panic!("seed {seed}: {desync}"));
            most = most.max(frame.echoes().count());
            hashes.push(frame.world.hash());
        });
        let mut threaded = ConfigSources::default();
        threaded.set("runner=threaded").unwrap();
        let mut replay = Replay::open(file.path(), Registry::standard(), threaded).unwrap();
        let frames = std::iter::from_fn(|| {
            replay.advance().unwrap().then(|| replay.game().frame().world.hash())
        });
        assert!(frames.eq(hashes) && replay.divergence().is_none(), "seed {seed}");
    }
    assert!(most >= 2, "no run had two echoes");
}

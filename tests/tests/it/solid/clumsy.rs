//! Random levels, and a player who blunders about in them.

use fastrand::Rng;
use serde_json::{Value, json};
use sixfold_core::{
    Controller, Heading, Hex, Intent, Intents, Pose, Sample, Span, Vec2, Vec3, lift,
};
use sixfold_document::Node;
use sixfold_game::{Entry, Frame, Game, Level, Registry};

use crate::support::{inline, within};

/// The player changes their mind this often in a second. It divides every rate that is tried, so they
/// do the same at the same moments at each.
pub(super) const BEATS: u32 = 6;

/// A crowded yard of steps, pillars and gaps, with walls at all heights, gates, balls and a rail.
pub(super) fn level(seed: u64, guards: usize) -> Level {
    let random = &mut Rng::with_seed(seed);
    let cells = (-2..=2).flat_map(|q| (-2..=2).map(move |r| Hex::new(q, r)));
    let mut cells = Vec::from_iter(cells.filter(|it| it.distance(Hex::ORIGIN) <= 2));
    cells.retain(|it| *it == Hex::ORIGIN || random.f32() < 0.85);
    cells.sort_by_key(|it| it.distance(Hex::ORIGIN));
    let height = |cell: &Hex| {
        let heights = [0.0, 0.0, 0.0, 0.0, 0.0, 0.3, -1.0, 1.2, 4.0_f32];
        (*cell, if *cell == Hex::ORIGIN { 0.0 } else { heights[random.usize(..heights.len())] })
    };
    let platforms = Vec::from_iter(cells.iter().map(height));
    let wall = |random: &mut Rng, reach| {
        let (middle, half) = (within(random, reach), Heading::new(random.f32() * 360.0).unit());
        let (height, base) = [(2.5, 0.0), (2.5, 0.0), (1.2, 0.0), (1.0, 1.3)][random.usize(..4)];
        json!({ "from": middle - half, "to": middle + half, "height": height, "base": base })
    };
    let walls = Vec::from_iter((0..5).map(|_| wall(random, 4.0)));
    let gates = Vec::from_iter((0..2).map(|_| wall(random, 1.5)));
    let mut objects = Vec::new();
    for (number, (cell, height)) in platforms.iter().enumerate().take(7) {
        let mut place = || lift(cell.centre() + within(random, 0.7), *height);
        objects.push(json!({ "kind": "ball", "position": place() }));
        let target = format!("gate {}", number % 2 + 1);
        objects.extend(
            (number < 3).then(|| json!({ "kind": "lever", "position": place(), "target": target })),
        );
    }
    let mut post = || platforms[random.usize(platforms.len() / 2..platforms.len())].0.centre();
    let guard = |_| json!({ "position": post(), "patrol": [post(), post()], "soft_range": 4, "hard_range": 1.5 });
    let guards = Vec::from_iter((0..guards).map(guard));
    let points = [0.2, 3.0, 4.0, 4.0].map(|reach| lift(within(random, reach), 0.0));
    let platforms = platforms.iter().map(|(at, height)| json!({ "at": at, "height": height }));
    let zone = json!({
        "name": "yard", "platforms": Value::from_iter(platforms), "walls": walls, "gates": gates,
        "objects": objects, "guards": guards, "rails": [{ "points": points, "speed": random.u8(2..9) }],
    });
    Level::parse("yard", &json!({ "zones": [zone] }).to_string()).unwrap()
}

/// How the player stands, in the real room.
#[derive(Clone, Copy)]
pub(super) struct Stance {
    pub(super) head: Vec3,
    pub(super) heading: Heading,
    /// From the head.
    hand: Vec3,
    pub(super) keys: Intents,
    sticks: [Vec2; 2],
    pub(super) focused: bool,
}

pub(super) struct Clumsy {
    pub(super) game: Game,
    pub(super) stance: Stance,
    /// Whether they move their real head and hand.
    pub(super) fidgets: bool,
    /// Whether they pause, rewind, save and load, and press buttons in mid-stride. One who doesn't
    /// presses each in the same place at any rate, and only taps `interact`, which opens no wheel.
    pub(super) meddles: bool,
    /// Is added to wherever they put their head.
    pub(super) offset: Vec3,
    rate: u32,
    random: Rng,
    bound_for: Vec2,
    save: Option<String>,
}

impl Clumsy {
    pub(super) fn new(level: Level, seed: u64, rate: u32, seated: bool) -> Self {
        let mut config = inline();
        config.player.seated = seated;
        let stance = Stance {
            head: Vec3::Y * 1.6,
            heading: Heading::NORTH,
            hand: Vec3::new(0.0, -0.3, -0.4),
            keys: Intents::NONE,
            sticks: [Vec2::ZERO; 2],
            focused: true,
        };
        let (game, random) =
            (Game::new(Registry::standard(), level, config).unwrap(), Rng::with_seed(!seed));
        Self {
            game,
            stance,
            fidgets: true,
            meddles: true,
            offset: Vec3::ZERO,
            rate,
            random,
            bound_for: Vec2::ZERO,
            save: None,
        }
    }

    /// Plays a beat, and shows `watch` each frame with the one before it.
    pub(super) fn blunder(&mut self, watch: impl FnMut(&Frame, &Frame)) {
        let (random, mut next) = (&mut self.random, self.stance);
        if random.f32() < 0.2 {
            self.bound_for = within(random, 1.15);
            next.sticks = [within(random, 1.0), within(random, 1.0)];
        }
        if self.fidgets {
            let height = if random.f32() < 0.1 { 0.8 + random.f32() } else { next.head.y };
            next.head = next.head.move_towards(lift(self.bound_for, height), 0.25);
            next.hand = next.hand.move_towards(lift(within(random, 0.7), -random.f32()), 0.3);
            next.heading = next.heading.turned(random.f32() * 80.0 - 40.0);
        }
        // Each button, and the chances that it goes down and comes up.
        let paused = self.game.frame().present.is_paused();
        let habits = [
            (Intent::Portal, 0.2, 0.12),
            (Intent::Interact, 0.2, if self.meddles { 0.1 } else { 1.0 }),
            (Intent::Jump, 0.04, 1.0),
            (Intent::Cast, 0.03, 1.0),
            (Intent::Rewind, 0.015, 0.3),
            (Intent::Pause, if paused && self.stance.focused { 0.3 } else { 0.015 }, 1.0),
        ];
        for (intent, down, up) in habits.into_iter().take(if self.meddles { 6 } else { 4 }) {
            let held = next.keys.has(intent);
            next.keys.set(intent, held != (random.f32() < if held { up } else { down }));
        }
        if self.meddles {
            next.focused ^= random.f32() < if next.focused { 0.015 } else { 0.4 };
            match (random.u8(..60), &self.save) {
                (0, _) => self.save = self.game.frame().to_save().ok(),
                (1, Some(save)) => {
                    let save = Node::json("the save", save.as_bytes()).unwrap();
                    self.game.enter(&Entry::Load(save)).unwrap();
                }
                _ => {}
            }
        } else if next.keys - self.stance.keys != Intents::NONE {
            next = Stance { keys: next.keys, ..self.stance };
        }
        self.shift_to(next, watch);
    }

    /// Moves evenly to a stance in one beat, with the buttons as in that.
    pub(super) fn shift_to(&mut self, next: Stance, mut watch: impl FnMut(&Frame, &Frame)) {
        let (last, frames) = (std::mem::replace(&mut self.stance, next), self.rate / BEATS);
        for frame in 1..=frames {
            let (along, mut sample) = (frame as f32 / frames as f32, Sample::default());
            let heading = last.heading.turned(last.heading.turn_to(next.heading) * along);
            let head = Pose::looking(last.head.lerp(next.head, along) + self.offset, heading, 0.0);
            (sample.dt, sample.head) = (Span::per_frame(self.rate), Some(head));
            (sample.keys, sample.focused) = (next.keys, next.focused);
            let [mut main, mut other] = [Controller::default(); 2];
            main.pose = Some(head.shifted(last.hand.lerp(next.hand, along)));
            [main.stick, other.stick] = next.sticks;
            (sample.hands.right.controller, sample.hands.left.controller) =
                (Some(main), Some(other));

            let before = self.game.frame().clone();
            self.game.enter(&Entry::Frame(sample)).unwrap();
            self.game.effects();
            watch(&before, self.game.frame());
        }
    }
}

//! A player who moves, presses, saves and loads at random.

use fastrand::Rng;
use sixfold_core::{Controller, Heading, Intent, Pose, Sample, Span, Vec2, Vec3Swizzles, lift};
use sixfold_game::{Entry, Session, Slot};

pub(crate) struct Monkey {
    random: Rng,
    sample: Sample,
    head: Pose,
    bound_for: Vec2,
}

impl Monkey {
    pub(crate) fn new(seed: u64) -> Self {
        let (random, head) = (Rng::with_seed(seed), sixfold_core::Body::default().head);
        Self { random, sample: Sample::default(), head, bound_for: Vec2::ZERO }
    }

    /// True about once in that many seconds.
    fn every(&mut self, seconds: f32) -> bool {
        self.random.f32() < self.sample.dt.secs() / seconds
    }

    pub(crate) fn act(&mut self, session: &mut Session) -> Sample {
        self.sample.dt = Span::from_nanos(self.random.u64(7_000_000..15_000_000));
        if self.every(0.9) {
            self.bound_for =
                Heading::new(self.random.f32() * 360.0).unit() * self.random.f32() * 1.05;
        }
        let place =
            self.head.position.xz().move_towards(self.bound_for, 1.2 * self.sample.dt.secs());
        self.head.position = lift(place, self.head.position.y);
        if self.every(1.5) {
            let [height, heading, pitch] = [0; 3].map(|_| self.random.f32());
            let (eyes, heading) = (lift(place, 0.8 + height), Heading::new(heading * 360.0));
            self.head = Pose::looking(eyes, heading, pitch * 80.0 - 50.0);
        }

        let paused = session.game().frame().present.is_paused();
        // Each button, and for about how many seconds it stays up and down.
        let habits = [
            (Intent::Portal, 0.7, 1.5),
            (Intent::Interact, 1.0, 0.3),
            (Intent::Jump, 3.0, 0.1),
            (Intent::Cast, 6.0, 0.1),
            (Intent::Rewind, 15.0, 1.2),
            (Intent::Pause, if paused { 0.5 } else { 40.0 }, 0.1),
        ];
        for (intent, up_for, down_for) in habits {
            let down = self.sample.keys.has(intent);
            let flips = self.every(if down { down_for } else { up_for });
            self.sample.keys.set(intent, down != flips);
        }
        self.sample.focused ^= self.every(if self.sample.focused { 50.0 } else { 0.5 });
        self.sample.recentred = self.every(60.0);
        let tracked = self.sample.head.is_some();
        self.sample.head =
            (tracked != self.every(if tracked { 50.0 } else { 0.3 })).then_some(self.head);
        let mut controller = Controller::default();
        controller.pose = Some(self.head.shifted(self.head.forward() * 0.5));
        self.sample.hands.right.controller = Some(controller);

        let slot = Slot::numbered(self.random.u8(1..=3)).unwrap();
        if self.every(10.0) {
            session.save(slot);
        } else if self.every(25.0)
            && session.game().frame().present.slots.iter().any(|info| info.slot == slot)
        {
            session.load(slot);
        } else if self.every(60.0) {
            session.enter(Entry::NewGame).unwrap();
        }
        session.settle().unwrap();
        self.sample.clone()
    }
}

use crate::{GameTime, Span};

/// Goes on and off for ever, by game time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Clock {
    pub(super) round: Span,
    pub(super) on: Span,
    pub(super) from: Span,
}

impl Clock {
    /// The least that it is on or off, which is longer than any tick.
    const BRIEFEST: Span = Span::from_millis(100);
    pub(super) const DAY: f64 = 86_400.0;

    /// In seconds. By default it is on for half of each round, and a round begins with the game.
    pub(super) fn new(
        round: f64,
        on: Option<f64>,
        from: Option<f64>,
    ) -> Result<Self, &'static str> {
        let seconds = [round, on.unwrap_or(round / 2.0), from.unwrap_or_default()];
        if !seconds.iter().all(|it| (0.0..=Self::DAY).contains(it)) {
            return Err(r#""every", "for" and "from" are seconds, from 0 to 86400"#);
        }
        let [round, on, from] = seconds.map(Span::from_secs);
        match on.min(round - on) >= Self::BRIEFEST {
            true => Ok(Self { round, on, from }),
            false => Err(r#""every" and "for" must leave it on for 0.1 s, and off for as long"#),
        }
    }

    /// Whether it is on at a moment.
    pub fn is_on(self, now: GameTime) -> bool {
        let (round, now) = (self.round.nanos(), now.elapsed().nanos());
        (now % round + round - self.from.nanos() % round) % round < self.on.nanos()
    }
}

use serde::{Deserialize, Serialize};
use sixfold_core::{Direction, GameTime, Location, Span, Vec3};

/// What a probe finds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// A destination: the particles arrive, and form the portal's rim.
    Open,
    /// An obstacle: they scatter against it.
    Blocked,
    /// Nothing within reach: they fade in the void.
    Void,
}

/// Particles that fly ahead of a portal, and show why it opens or doesn't.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Probe {
    /// The platform that they leave.
    pub location: Location,
    /// The way that they go.
    pub direction: Direction,
    /// Where they start.
    pub from: Vec3,
    /// Where they end.
    pub to: Vec3,
    /// What they find there.
    pub verdict: Verdict,
    /// When they set out.
    pub since: GameTime,
}

impl Probe {
    /// From 0 as they set out, through 1 when the last has arrived, to 2. Then it is `None`.
    pub fn progress(&self, now: GameTime) -> Option<f32> {
        // A refusal has something to explain, so it takes its time.
        let whole = Span::from_millis(if self.verdict == Verdict::Open { 700 } else { 1400 });
        (now - self.since < whole).then(|| 2.0 * (now - self.since).fraction_of(whole))
    }
}

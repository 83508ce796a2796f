use serde::{Deserialize, Serialize};
use sixfold_core::{GameTime, Span, Vec3};

/// The hand must stay within this distance of one place,
const STILL: f32 = 0.03;
/// for this long,
const HOLD: Span = Span::from_millis(250);
/// and then travel this far,
const STROKE: f32 = 0.15;
/// in no more than this.
const WINDOW: Span = Span::from_millis(300);

/// A quick stroke from a held pose. A flinch isn't held first, and feeling for a wall isn't quick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Windup {
    /// Where the hand has been posed and still, and since when.
    still: Option<(Vec3, GameTime)>,
    /// Where a stroke would start from, and when the hand was last there.
    ready: Option<(Vec3, GameTime)>,
}

impl Windup {
    /// Follows a hand, and returns whether it has just completed the stroke along `way`.
    pub(crate) fn follow(&mut self, posed: bool, hand: Vec3, way: Vec3, now: GameTime) -> bool {
        self.still = posed.then(|| {
            self.still.filter(|(place, _)| place.distance(hand) <= STILL).unwrap_or((hand, now))
        });
        let held = self.still.filter(|(_, since)| now - *since >= HOLD);
        let recent = self.ready.filter(|(_, left)| now - *left <= WINDOW);
        self.ready = held.map(|(place, _)| (place, now)).or(recent);
        self.ready.take_if(|(start, _)| (hand - *start).dot(way) >= STROKE).is_some()
    }
}

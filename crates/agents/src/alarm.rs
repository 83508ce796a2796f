use serde::{Deserialize, Serialize};
use sixfold_core::{Span, Vec2};

/// A zone's alarm, while it is on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Alarm {
    /// The time that is left. It runs only while the player is in the zone.
    pub left: Span,
    /// Where the guards search: where the player was when it was raised. If they were in another
    /// zone, it is `None` until they come in.
    pub place: Option<Vec2>,
}

impl Alarm {
    /// How long it lasts when a stunned guard is found.
    pub(crate) const ON_A_FIND: Span = Span::from_millis(20_000);

    /// The alarm after a tick in its zone, unless it has run out.
    pub(crate) fn after(self, dt: Span) -> Option<Self> {
        (self.left > dt).then(|| Self { left: self.left - dt, ..self })
    }

    pub(crate) fn is_sound(&self) -> bool {
        self.place.is_none_or(is_near)
    }
}

/// Whether a place could be in a level.
pub(crate) fn is_near(place: Vec2) -> bool {
    place.abs().cmplt(Vec2::splat(1e6)).all()
}

/// What the alarm means to a zone's guards in one tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Call {
    /// Where they are to search.
    pub(crate) place: Vec2,
    /// Whether they hear of that place only now.
    pub(crate) is_new: bool,
}

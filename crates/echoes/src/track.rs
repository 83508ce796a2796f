//! What the player did, tick by tick.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use sixfold_core::{Body, Intent, Intents, Pose, Side, Span, Vec3};
use xxhash_rust::xxh3::xxh3_64;

/// A moment in which nothing happens is left out if it comes this soon after the last. So a track
/// has every tick up to 120 Hz, and no more than that at any rate.
const DENSEST: Span = Span::from_millis(8);
/// No track has more moments, even if something happens in each.
const MOST_MOMENTS: usize = 16_000;
/// No room is this large, in metres,
const ROOM: f32 = 1e4;
/// and no zone.
const ZONE: f32 = 1e6;

/// What a body does in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Moves {
    /// The head and hands, in room coordinates.
    pub body: Body,
    /// The intents that are held.
    pub held: Intents,
    /// The intents that went down.
    pub pressed: Intents,
    /// Whether the head got here without walking.
    pub jumped: bool,
    /// Whether play has just gone on after a pause or a rewind.
    pub resumed: bool,
    /// Whether the main hand is closed on what it carries.
    pub grips: bool,
    /// How far the main hand has moved.
    pub hand_motion: Vec3,
    /// The hand that uses things.
    pub main_hand: Side,
}

impl Moves {
    pub(crate) fn is_sound(&self) -> bool {
        let poses = [Some(self.body.head), self.body.hands.left, self.body.hands.right];
        let in_the_room = |pose: &Pose| pose.is_valid() && pose.position.length() < ROOM;
        poses.iter().flatten().all(in_the_room) && self.hand_motion.length() < ROOM
    }

    /// The same, without what happens only once.
    pub(crate) fn kept_up(self) -> Self {
        let (pressed, hand_motion) = (Intents::NONE, Vec3::ZERO);
        Self { pressed, jumped: false, resumed: false, hand_motion, ..self }
    }

    fn has_an_edge_after(&self, earlier: &Self) -> bool {
        (self.pressed != Intents::NONE || self.jumped || self.resumed)
            || (self.held, self.grips) != (earlier.held, earlier.grips)
    }
}

/// One tick of a track.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Moment {
    /// When it ended, from the track's start.
    pub at: Span,
    /// What the player did.
    pub moves: Moves,
    /// Where their room then lay in the zone. An echo whose room is elsewhere has failed a step.
    pub room: Vec3,
    /// Whether they had something to use as it began.
    pub occupied: bool,
    /// Whether something came of it, such as a crossing. An echo never skips such a moment, or one in
    /// which a button moves.
    pub eventful: bool,
}

impl Moment {
    /// One of which nothing more is known.
    pub fn new(at: Span, moves: Moves, room: Vec3) -> Self {
        Self { at, moves, room, ..Self::default() }
    }

    fn is_sound(&self) -> bool {
        self.at <= Track::LONGEST && self.moves.is_sound() && is_in_a_zone(self.room)
    }

    fn is_like(&self, other: &Self) -> bool {
        Self { at: other.at, ..*self } == *other
    }
}

/// Whether the next moment comes before the last use can have moved a gate, which takes two ticks of
/// any length.
fn follows_a_use(past: &[Moment]) -> bool {
    past.iter().rev().take(2).any(|it| it.moves.pressed.has(Intent::Interact))
}

pub(crate) fn is_in_a_zone(room: Vec3) -> bool {
    room.length() < ZONE
}

/// The moments of an undone stretch. It never changes, and a clone is a pointer.
///
/// It is written as one packed string, and read from that or from a list of moments. In a binary
/// format, which is used only for hashes, it is written as its digest.
#[derive(Clone)]
pub struct Track {
    moments: Arc<[Moment]>,
    pub(crate) digest: u64,
}

impl Track {
    /// What the player did later than this is left out.
    pub const LONGEST: Span = Span::from_millis(120_000);

    /// Of moments in order, up to the first that is too late or makes no sense. `None` if that
    /// leaves none.
    pub fn new(moments: impl IntoIterator<Item = Moment>) -> Option<Self> {
        let mut moments = moments.into_iter().take_while(Moment::is_sound).peekable();
        let (mut kept, mut motion) = (Vec::<Moment>::new(), Vec3::ZERO);
        while let Some(mut moment) = moments.next().filter(|_| kept.len() < MOST_MOMENTS) {
            let (last, next) = (kept.last(), moments.peek());
            moment.eventful |= last.is_none_or(|it| moment.moves.has_an_edge_after(&it.moves));
            // An event's tick must be as long as it was, so the moment before it isn't skipped either.
            let leads_up =
                |next: &Moment| next.eventful || next.moves.has_an_edge_after(&moment.moves);
            moment.eventful |= next.is_some_and(leads_up) || follows_a_use(&kept);
            moment.at = moment.at.max(last.map_or(Span::ZERO, |it| it.at));
            motion += moment.moves.hand_motion;
            let is_idle = |(last, next): (&Moment, &Moment)| {
                moment.at - last.at < DENSEST || moment.is_like(last) && moment.is_like(next)
            };
            if moment.eventful || !last.zip(next).is_some_and(is_idle) {
                moment.moves.hand_motion = std::mem::take(&mut motion);
                kept.push(moment);
            }
        }
        Self::of(kept).ok()
    }

    /// Of just these moments, if a game could have made them.
    pub(crate) fn of(moments: Vec<Moment>) -> Result<Self, String> {
        if !(1..=MOST_MOMENTS).contains(&moments.len()) {
            return Err(format!("a track has from 1 to {MOST_MOMENTS} moments"));
        }
        if !moments.is_sorted_by_key(|it| it.at) {
            return Err("a track's moments must be in order of time".to_owned());
        }
        if let Some(index) = moments.iter().position(|it| !it.is_sound()) {
            return Err(format!(
                "moment {} of the track is later than {} s, or has a pose that is out of range",
                index + 1,
                Self::LONGEST.secs()
            ));
        }
        Ok(Self { digest: xxh3_64(&bytes(&moments)), moments: moments.into() })
    }

    /// Its moments, in order. There is at least one.
    pub fn moments(&self) -> &[Moment] {
        &self.moments
    }

    /// How long it lasts.
    pub fn length(&self) -> Span {
        self.moments.last().map_or(Span::ZERO, |it| it.at)
    }
}

/// Saves hold these bytes, so a change to the fields of a [`Moment`] needs a new save format.
pub(crate) fn bytes(moments: &[Moment]) -> Vec<u8> {
    postcard::to_stdvec(moments).expect("a list of plain values can be written")
}

impl PartialEq for Track {
    fn eq(&self, other: &Self) -> bool {
        self.digest == other.digest
    }
}

impl fmt::Debug for Track {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Track({} s, {:016x})", self.length().secs(), self.digest)
    }
}

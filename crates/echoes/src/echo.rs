//! One echo, and its place in its track.
//!
//! Its ticks needn't be those that the track was played in. So each tick takes all the moments that
//! are due, but stops after one that is eventful: no press is lost or merged with another, and each
//! is made from the very pose that the player had. The echo may then be a few ticks late or
//! early, and makes up for that. Between uneventful moments the pose is blended.
//!
//! Its body keeps the time of the track, and not of the world. So a portal has closed, and a rail has
//! carried it, just as far at each press as they had for the player.

use serde::{Deserialize, Serialize};
use sixfold_core::{Body, GameTime, Intent, Intents, Name, Pose, Sides, Span, Tick, Vec3};

use crate::track::is_in_a_zone;
use crate::{Moment, Moves, Track, Whereabouts};

/// A moment that is this little ahead is due, so that ticks of nearly one length stay in step.
const SLACK: Span = Span::from_millis(1);
/// The longest tick that it takes. That is more than the world's, or it could stay late for good.
const CATCHING_UP: Span = Span::from_millis(75);
/// A room that is this many metres from where the player's was, is off the track.
const ASTRAY: f32 = 1.2;
/// A fade or a landing may end a tick late, so only after this long is that a failed step.
const DOUBT: Span = Span::from_millis(120);

/// A past self.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Echo {
    /// The name of its body, such as `echo 1`.
    pub name: Name,
    /// The number in that name: the lowest that no other echo had at its birth.
    pub number: u8,
    /// The zone that it lives in.
    pub zone: Name,
    /// When it began.
    pub born: GameTime,
    /// When its track ran out, if it has.
    pub stands: Option<GameTime>,
    /// When a step of its last failed.
    pub stumbled: Option<GameTime>,
    /// Where its room last lay in its zone.
    pub(crate) room: Vec3,
    /// For how long that has not been where the player's was.
    astray: Span,
    /// Its moves for the next tick, with the time that their hand's motion took.
    moves: Moves,
    over: Span,
    /// That tick, in its own time.
    tick: Tick,
    /// How many of the track's moments it has taken.
    taken: usize,
    /// Dropped when it has run out.
    track: Option<Track>,
}

impl Echo {
    pub(crate) fn new(number: u8, zone: Name, born: GameTime, track: Track) -> Self {
        let first = track.moments()[0];
        Self {
            name: name_of(number),
            number,
            zone,
            born,
            stands: None,
            stumbled: None,
            room: first.room,
            astray: Span::ZERO,
            moves: first.moves,
            over: first.at,
            tick: Tick { now: born + first.at, dt: first.at },
            taken: 1,
            track: Some(track),
        }
    }

    /// What it does in the next tick, if that is so long.
    pub fn moves(&self, dt: Span) -> Moves {
        let share = if self.over == Span::ZERO { 1.0 } else { dt.secs() / self.over.secs() };
        Moves { hand_motion: self.moves.hand_motion * share, ..self.moves }
    }

    /// What it presses in the next tick.
    pub fn pressed(&self) -> Intents {
        self.moves.pressed
    }

    /// Its body's time in the next tick of the world.
    pub fn tick(&self, world: Tick) -> Tick {
        let own = Tick { dt: self.tick.dt.min(CATCHING_UP + SLACK), ..self.tick };
        if self.track.is_some() { own } else { world }
    }

    /// Its track, until that has run out.
    pub fn track(&self) -> Option<&Track> {
        self.track.as_ref()
    }

    /// Whether it has left the path that the player took, as after a hop that failed.
    pub fn is_astray(&self) -> bool {
        self.astray >= DOUBT
    }

    pub(crate) fn body(&self) -> Body {
        self.moves.body.shifted(self.room)
    }

    /// Learns what has come of its last moves, and returns whether they have failed.
    pub(crate) fn review(&mut self, now: &Whereabouts, dt: Span) -> bool {
        self.room = Some(now.room).filter(|it| is_in_a_zone(*it)).unwrap_or(self.room);
        let Some(then) = self.track.as_ref().map(|it| it.moments()[self.taken - 1]) else {
            return false;
        };
        let was_astray = self.is_astray();
        self.astray =
            if self.room.distance(then.room) > ASTRAY { self.astray + dt } else { Span::ZERO };
        let found_nothing =
            self.moves.pressed.has(Intent::Interact) && then.occupied && !now.occupied;
        found_nothing || self.is_astray() && !was_astray
    }

    /// Takes the moves of a tick that will end at that time. Returns whether the track has just run out.
    pub(crate) fn prepare(&mut self, end: GameTime) -> bool {
        let Some(track) = &self.track else { return false };
        let end = end.clamp(self.tick.now, self.tick.now + CATCHING_UP);
        let (age, (past, ahead)) = (end - self.born, track.moments().split_at(self.taken));
        let last = past[past.len() - 1];
        if ahead.is_empty() {
            // A hand that is closed stays so, and holds what it holds.
            self.moves = Moves { held: Intents::NONE, ..last.moves.kept_up() };
            self.track = None;
            return true;
        }
        let due = ahead.iter().take_while(|it| it.at <= age + SLACK);
        let count = due.clone().position(|it| it.eventful).map_or(due.count(), |index| index + 1);
        // What an event sets off shows in the next tick, so that is the one that the player had next.
        let follows_on = last.eventful && ahead[0].at - last.at <= CATCHING_UP;
        let count = count.max(follows_on.into());
        let (taken, next) = (&ahead[..count], ahead.get(count));
        let now = taken.last().copied().unwrap_or(Moment { moves: last.moves.kept_up(), ..last });
        // While no moment is due, the hand moves as it did on its way to the next.
        let under_way = &ahead[..count.max(1)];
        let hand_motion = under_way.iter().map(|it| it.moves.hand_motion).sum();
        self.over = under_way[under_way.len() - 1].at - last.at;
        self.moves = Moves { hand_motion, ..now.moves };

        let is_exact = count > 0 && now.eventful || age <= now.at + SLACK;
        let toward = next.filter(|next| !is_exact && !next.eventful);
        if let Some(next) = toward {
            let share = (age - now.at).fraction_of(next.at - now.at);
            self.moves.body = blend(now.moves.body, next.moves.body, share);
        }
        // Its time waits with its pose, but never more than a tick short of the next moment.
        let waited = next.map_or(now.at, |next| age.min(next.at - Span::MAX_TICK).max(now.at));
        let time = (self.born + if toward.is_some() { age } else { waited }).max(self.tick.now);
        self.tick = Tick { now: time, dt: time - self.tick.now };
        self.taken += count;
        false
    }

    /// What is wrong with it, if no game could have made it.
    pub(crate) fn fault(&self) -> Option<&'static str> {
        let moments = self.track.as_ref().map(|track| track.moments().len());
        let is_in_time = self.born <= self.tick.now && self.tick.now <= self.born + Track::LONGEST;
        let faults = [
            (self.name != name_of(self.number), "its name must be \"echo\" and its number"),
            (!(self.moves.is_sound() && is_in_a_zone(self.room)), "a pose of its is out of range"),
            (
                moments.is_some_and(|it| !(1..=it).contains(&self.taken)),
                "`taken` is outside its track",
            ),
            (!is_in_time, "its `tick` is before its birth, or after any track's end"),
        ];
        faults.into_iter().find_map(|(is_wrong, cause)| is_wrong.then_some(cause))
    }
}

fn name_of(number: u8) -> Name {
    Name::new(&format!("echo {number}"))
}

fn blend(from: Body, to: Body, share: f32) -> Body {
    let between = |from: Pose, to: Pose| match from == to {
        true => from,
        false => Pose::new(
            from.position.lerp(to.position, share),
            from.orientation.lerp(to.orientation, share),
        ),
    };
    let hand = |side| from.hands[side].map(|it| between(it, to.hands[side].unwrap_or(it)));
    Body { head: between(from.head, to.head), hands: Sides::from_fn(hand) }
}

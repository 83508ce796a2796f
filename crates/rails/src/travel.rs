//! The rules of riding and flying, with no actor in sight.

use sixfold_core::{Floor, Hex, Name, Solids, Span, Vec2, Vec3, Vec3Swizzles, lift};

use crate::barrier::{Survey, bars};
use crate::{Bias, Course, Flight, Grind, Track};

const EASE_ON: Span = Span::from_millis(200);
/// How long the rail that was left lets the player go by: longer than a jump from it lasts.
const COOLDOWN: Span = Span::from_millis(1000);
/// The upward speed that a jump adds.
const LEAP: f32 = 3.0;
const GRAVITY: f32 = 9.81;
const FASTEST_FALL: f32 = 30.0;
/// A flight is tested at least this often, in metres, so that it can't pass a rail or a platform.
const SWEEP: f32 = 0.1;

/// A rider is stopped this far before a solid.
const KEEP_OFF: f32 = 0.2;
/// One who would be turned back again within this many seconds drops off the rail instead.
const SHUT_IN: f64 = 1.5;

/// What comes of a stretch of travel.
pub(crate) enum Next {
    Riding(Grind),
    Flying(Flight),
    /// On this platform, with the room here.
    Landed(Hex, Vec3),
    Falling(Flight),
}

/// From 0 to 1, starting and ending gently.
pub(crate) fn ease(elapsed: Span, whole: Span) -> f32 {
    let along = elapsed.fraction_of(whole);
    along * along * (3.0 - 2.0 * along)
}

impl Track {
    /// Where the room is, that long after mounting.
    pub(crate) fn room(&self, grind: &Grind, held: Span) -> Vec3 {
        let feet = self.spline.point(grind.distance as f32) + Vec3::Y * self.rail.offset;
        feet + grind.gap * (1.0 - ease(held, EASE_ON)) - lift(grind.anchor, 0.0)
    }

    pub(crate) fn velocity(&self, grind: &Grind) -> Vec3 {
        self.spline.tangent(grind.distance as f32) * self.rail.speed * grind.bias.sign()
    }

    /// Rides on for `dt`. A solid across the rail turns the rider back.
    pub(crate) fn advance(&self, mut grind: Grind, solids: Solids<'_>, dt: Span) -> Grind {
        let (sign, mut way) =
            (f64::from(grind.bias.sign()), f64::from(self.rail.speed) * dt.secs_f64());
        let furthest = grind.distance + (way + f64::from(KEEP_OFF)) * sign;
        if let Some(at) = self.barriers(solids, grind.distance, furthest).next() {
            let free = ((at - grind.distance) * sign - f64::from(KEEP_OFF)).max(0.0);
            let back = grind.distance + (2.0 * free - way) * sign;
            let shut_in =
                self.barriers(solids, grind.distance + free * sign, back).next().is_some();
            (way, grind.bias) =
                (if shut_in { free } else { 2.0 * free - way }, grind.bias.reversed());
        }
        grind.distance += way * sign;
        grind
    }

    /// Whether another solid comes so soon that the rider would be shaken to and fro.
    pub(crate) fn shuts_in(&self, grind: &Grind, solids: Solids<'_>) -> bool {
        let way = f64::from(self.rail.speed * grind.bias.sign()) * SHUT_IN;
        self.barriers(solids, grind.distance, grind.distance + way).next().is_some()
    }

    /// The velocity of a jump.
    pub(crate) fn leap(&self, grind: &Grind) -> Vec3 {
        self.velocity(grind) + Vec3::Y * LEAP
    }

    /// Leaves the rail with the feet at a point of the room. One who leans through a solid is brought
    /// back to the rail's side of it.
    pub(crate) fn leave(
        &self,
        grind: &Grind,
        held: Span,
        feet: Vec2,
        solids: Solids<'_>,
        velocity: Vec3,
    ) -> Flight {
        let (room, lean) = (self.room(grind, held), lift(feet - grind.anchor, 0.0));
        let on_rail = room + lift(grind.anchor, 0.0);
        let kept = bars(solids, on_rail, on_rail + lean)
            .map_or(lean, |along| (lean * along).move_towards(Vec3::ZERO, KEEP_OFF));
        Flight { room: room + (kept - lean), velocity, left: self.rail.name }
    }
}

impl Course {
    /// How close the feet must be to a rail to mount it, or to be caught by it, in metres.
    pub const REACH: f32 = 0.6;

    /// Whether solids stop somebody who is carried with their feet from one point to another.
    pub fn stops_a_rider(solids: Solids<'_>, from: Vec3, to: Vec3) -> bool {
        bars(solids, from, to).is_some()
    }

    /// Where the feet go in a jump from a rail if nothing is in the way, about every `spacing` metres
    /// on the floor, until they are below everything. Each point says whether the rail that was left
    /// could catch them again.
    pub fn jump(
        &self,
        track: &Track,
        distance: f32,
        bias: Bias,
        spacing: f32,
    ) -> impl Iterator<Item = (Vec3, bool)> {
        let (anchor, gap) = (Vec2::ZERO, Vec3::ZERO);
        let grind = Grind { rail: track.rail.name, bias, distance: distance.into(), anchor, gap };
        let (start, velocity) = (track.feet(distance), track.leap(&grind));
        let step = (spacing / velocity.xz().length()).min(0.3);
        let next = move |&(feet, velocity, seconds): &(Vec3, Vec3, f32)| {
            let after = velocity.with_y((velocity.y - GRAVITY * step).max(-FASTEST_FALL));
            let is_lost = feet.y < self.bottom && velocity.y < 0.0;
            (!is_lost).then(|| (feet + velocity.midpoint(after) * step, after, seconds + step))
        };
        let points = std::iter::successors(Some((start, velocity, 0.0)), next);
        points.map(move |(feet, _, seconds)| (feet, seconds + step >= COOLDOWN.secs()))
    }

    /// Onto the closest rail within reach of the feet, the way that `direction` points.
    pub(crate) fn mount(
        &self,
        room: Vec3,
        anchor: Vec2,
        direction: Vec2,
        except: Option<Name>,
        solids: Solids<'_>,
    ) -> Option<Grind> {
        let feet = room + lift(anchor, 0.0);
        let tracks = self.near(feet, Self::REACH).filter(|track| Some(track.rail.name) != except);
        let near =
            tracks.filter_map(|track| Some((track, track.spline.closest(feet, Self::REACH)?)));
        let near = near.filter(|(track, (distance, _))| {
            let onto = track.spline.point(*distance);
            bars(solids, feet, onto.with_y(onto.y.max(feet.y))).is_none()
        });
        let (track, (distance, _)) = near.min_by(|a, b| a.1.1.total_cmp(&b.1.1))?;
        let gap = feet - track.spline.point(distance) - Vec3::Y * track.rail.offset;
        let bias = Bias::of(direction, track.spline.tangent(distance));
        Some(Grind { rail: track.rail.name, bias, distance: distance.into(), anchor, gap })
    }

    /// What comes of having ridden that far, after `held` on the rail.
    pub(crate) fn arrive(&self, track: &Track, mut grind: Grind, held: Span) -> Next {
        let length = f64::from(track.spline.length());

        if track.spline.is_looped() {
            grind.distance = grind.distance.rem_euclid(length);
        }
        if (0.0..=length).contains(&grind.distance) {
            return Next::Riding(grind);
        }
        let (end, room) = (track.spline.point(grind.distance as f32), track.room(&grind, held));
        let flight = |velocity| Next::Flying(Flight { room, velocity, left: grind.rail });
        match self.platform_under(end).and_then(|cell| Some((cell, self.floor.centre(cell)?))) {
            Some((cell, centre)) if end.y - centre.y <= 1.0 => Next::Landed(cell, room),
            // Too high to be set down from, so the rider drops onto the platform's middle.
            Some((_, centre)) => {
                let seconds = (2.0 * (end.y - centre.y) / GRAVITY).sqrt();
                flight(lift((centre - end).xz() / seconds, 0.0))
            }
            None => flight(track.velocity(&grind)),
        }
    }

    /// Flies on for `dt`, which brings the time in the air to `held`.
    pub(crate) fn fly(
        &self,
        mut flight: Flight,
        anchor: Vec2,
        solids: Solids<'_>,
        held: Span,
        dt: Span,
    ) -> Next {
        let steps = ((flight.velocity.length() + 1.0) * dt.secs() / SWEEP).ceil().clamp(1.0, 100.0);
        let seconds = dt.secs() / steps;
        for _ in 0..steps as u32 {
            let (before, from) = (flight.velocity, flight.room + lift(anchor, 0.0));
            flight.velocity.y = (before.y - GRAVITY * seconds).max(-FASTEST_FALL);
            let mut step = before.midpoint(flight.velocity) * seconds;
            let ahead = step.with_y(0.0) + step.with_y(0.0).normalize_or_zero() * KEEP_OFF;
            let level = from + step * Vec3::Y;
            if bars(solids, level, level + ahead).is_some() {
                (step, flight.velocity) = (step * Vec3::Y, flight.velocity * Vec3::Y);
            }
            flight.room += step;
            let (feet, except) = (from + step, (held < COOLDOWN).then_some(flight.left));
            let caught = self.mount(flight.room, anchor, flight.velocity.xz(), except, solids);
            if let Some(grind) = caught.filter(|grind| !self.runs_out(grind)) {
                return Next::Riding(grind);
            }
            let cell = Hex::containing(feet.xz());
            let sunk = self.floor.height(cell).map(|height| height - feet.y);
            let touches = sunk.is_some_and(|sunk| (0.0..=Floor::MAX_STEP + SWEEP).contains(&sunk));
            if step.y <= 0.0 && touches {
                return Next::Landed(cell, flight.room);
            }
        }
        let lost = flight.room.y < self.bottom && flight.velocity.y < 0.0;
        if lost { Next::Falling(flight) } else { Next::Flying(flight) }
    }

    /// Whether a ride would be over as it began. Without this test, two rails whose ends meet would
    /// toss a rider to and fro.
    fn runs_out(&self, grind: &Grind) -> bool {
        self.track(grind.rail).is_some_and(|track| {
            let ahead = grind.distance as f32 + 0.05 * grind.bias.sign();
            !track.spline.is_looped() && track.spline.wrap(ahead) != ahead
        })
    }

    /// Where a ride ends for one who stands still, or `None` in a fall. A loop has no end, so it
    /// leads to the next platform that it passes over, or else back, as does a rail that is barred.
    pub(crate) fn outcome(
        &self,
        mut next: Next,
        from: Hex,
        survey: &mut Survey<'_>,
    ) -> Option<Hex> {
        let mut held = Span::ZERO;
        for _ in 0..2000 {
            next = match next {
                Next::Landed(platform, _) => return Some(platform),
                Next::Falling(_) => return None,
                Next::Flying(flight) => {
                    held += Span::MAX_TICK;
                    self.fly(flight, Vec2::ZERO, survey.solids, held, Span::MAX_TICK)
                }
                Next::Riding(grind) => {
                    let track = self.track(grind.rail)?;
                    let run = survey.run(track, grind.distance, grind.bias);
                    if track.spline.is_looped() {
                        let ahead = |along: f32| {
                            track.spline.point(grind.distance as f32 + along * grind.bias.sign())
                        };
                        let open = |along: &f32| run.is_none_or(|run| f64::from(*along) < run);
                        let points = track
                            .spline
                            .segments()
                            .map(|it| it.distance)
                            .take_while(open)
                            .map(ahead);
                        let mut passed = points.filter_map(|point| self.platform_under(point));
                        return passed.find(|cell| *cell != from).or(Some(from));
                    }
                    if run.is_some() {
                        return Some(from);
                    }
                    held = Span::ZERO;
                    let beyond = f64::from((track.spline.length() + 1.0) * grind.bias.sign());
                    let distance = grind.distance + beyond;
                    self.arrive(track, Grind { anchor: Vec2::ZERO, distance, ..grind }, EASE_ON)
                }
            };
        }
        Some(from)
    }
}

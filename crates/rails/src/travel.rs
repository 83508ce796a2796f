//! The rules of riding and flying, with no actor in sight.

use sixfold_core::{Floor, Hex, Name, Span, Vec2, Vec3, Vec3Swizzles, Walls, lift};

use crate::{Bias, Course, Flight, Grind, Track};

/// How close the feet must be to a rail to mount it, or to be caught by it.
const REACH: f32 = 0.6;
const EASE_ON: Span = Span::from_millis(200);
/// How long the rail that was left lets the player go by: longer than a jump from it lasts.
const COOLDOWN: Span = Span::from_millis(1000);
/// The upward speed that a jump adds.
const LEAP: f32 = 3.0;
const GRAVITY: f32 = 9.81;
const FASTEST_FALL: f32 = 30.0;
/// A flight is tested at least this often, in metres, so that it can't pass a rail or a platform.
const SWEEP: f32 = 0.1;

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

    fn velocity(&self, grind: &Grind) -> Vec3 {
        self.spline.tangent(grind.distance as f32) * self.rail.speed * grind.bias.sign()
    }

    pub(crate) fn jump(&self, grind: &Grind, held: Span) -> Flight {
        let velocity = self.velocity(grind) + Vec3::Y * LEAP;
        Flight { room: self.room(grind, held), velocity, left: self.rail.name }
    }
}

impl Course {
    /// Onto the closest rail within reach of the feet, the way that `direction` points.
    pub(crate) fn mount(
        &self,
        room: Vec3,
        anchor: Vec2,
        direction: Vec2,
        except: Option<Name>,
    ) -> Option<Grind> {
        let feet = room + lift(anchor, 0.0);
        let tracks = self.tracks.iter().filter(|track| Some(track.rail.name) != except);
        let near = tracks.filter_map(|track| Some((track, track.spline.closest(feet, REACH)?)));
        let (track, (distance, _)) = near.min_by(|a, b| a.1.1.total_cmp(&b.1.1))?;
        let gap = feet - track.spline.point(distance) - Vec3::Y * track.rail.offset;
        let bias = Bias::of(direction, track.spline.tangent(distance));
        Some(Grind { rail: track.rail.name, bias, distance: distance.into(), anchor, gap })
    }

    /// Rides on for `dt`, which brings the time on the rail to `held`.
    pub(crate) fn ride(&self, track: &Track, mut grind: Grind, held: Span, dt: Span) -> Next {
        let length = f64::from(track.spline.length());
        grind.distance += f64::from(track.rail.speed * grind.bias.sign()) * dt.secs_f64();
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
        walls: &Walls,
        held: Span,
        dt: Span,
    ) -> Next {
        let steps = ((flight.velocity.length() + 1.0) * dt.secs() / SWEEP).ceil().clamp(1.0, 100.0);
        let seconds = dt.secs() / steps;
        for _ in 0..steps as u32 {
            let (before, from) = (flight.velocity, flight.room + lift(anchor, 0.0));
            flight.velocity.y = (before.y - GRAVITY * seconds).max(-FASTEST_FALL);
            let mut step = before.midpoint(flight.velocity) * seconds;
            if self.stops(from, from + step, walls) {
                (step, flight.velocity) = (step * Vec3::Y, flight.velocity * Vec3::Y);
            }
            flight.room += step;
            let (feet, except) = (from + step, (held < COOLDOWN).then_some(flight.left));
            let caught = self.mount(flight.room, anchor, flight.velocity.xz(), except);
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

    /// Whether a wall or the side of a platform is in the way of the feet, or of the body over them.
    fn stops(&self, from: Vec3, to: Vec3, walls: &Walls) -> bool {
        let ahead = to.xz() + (to - from).xz().normalize_or_zero() * 0.2;
        walls.across(from.xz(), ahead).any(|(wall, _)| wall.top > to.y && wall.base < to.y + 1.8)
            || self.floor.height_at(ahead).is_some_and(|height| height - to.y > Floor::MAX_STEP)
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
    /// leads to the next platform that it passes over, or else back.
    pub(crate) fn outcome(&self, mut next: Next, from: Hex, walls: &Walls) -> Option<Hex> {
        let mut held = Span::ZERO;
        for _ in 0..2000 {
            next = match next {
                Next::Landed(platform, _) => return Some(platform),
                Next::Falling(_) => return None,
                Next::Flying(flight) => {
                    held += Span::MAX_TICK;
                    self.fly(flight, Vec2::ZERO, walls, held, Span::MAX_TICK)
                }
                Next::Riding(grind) => {
                    let track = self.track(grind.rail)?;
                    if track.spline.is_looped() {
                        let ahead = |along: f32| {
                            track.spline.point(grind.distance as f32 + along * grind.bias.sign())
                        };
                        let points = track.spline.segments().map(|it| ahead(it.distance));
                        let mut passed = points.filter_map(|point| self.platform_under(point));
                        return passed.find(|cell| *cell != from).or(Some(from));
                    }
                    held = Span::ZERO;
                    let whole = Span::from_secs(track.spline.length() / track.rail.speed + 1.0);
                    self.ride(track, Grind { anchor: Vec2::ZERO, ..grind }, whole, whole)
                }
            };
        }
        Some(from)
    }
}

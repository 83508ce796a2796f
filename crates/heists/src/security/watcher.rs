//! A guard or a camera, and roughly where it looks when.

use sixfold_core::{Heading, Vec2};

/// A guard on patrol shows a turn for so many seconds, and makes it at so many degrees a second.
const TURN: (f32, f32) = (0.6, 120.0);
/// A guard arrests whom it sees within this many metres: just past the middle of the next platform.
pub(crate) const HARD_RANGE: f32 = 2.2;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Stop {
    pub(crate) at: Vec2,
    /// The way that the guard faces there, and for how many seconds.
    pub(crate) pause: Option<(Heading, f32)>,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Habit {
    Stands,
    /// It stands, and can be stunned.
    Unwary,
    /// It begins at the first stop.
    Patrols {
        stops: Vec<Stop>,
        speed: f32,
    },
    /// A camera that never turns.
    Stares,
    /// A camera that turns by so many degrees and back, in so many seconds.
    Sweeps {
        by: f32,
        seconds: f32,
    },
}

#[derive(Clone, PartialEq)]
pub(crate) struct Watcher {
    pub(crate) at: Vec2,
    pub(crate) heading: Heading,
    pub(crate) angle: f32,
    pub(crate) range: f32,
    pub(crate) habit: Habit,
}

/// A stretch of time in which a watcher moves and turns evenly.
struct Leg {
    seconds: f32,
    shift: Vec2,
    turn: f32,
}

impl Watcher {
    pub(crate) fn is_camera(&self) -> bool {
        matches!(self.habit, Habit::Stares | Habit::Sweeps { .. })
    }

    pub(crate) fn eye_height(&self) -> f32 {
        if self.is_camera() { 2.2 } else { 1.6 }
    }

    /// Its place and heading at every so many seconds, until it repeats itself.
    pub(super) fn track(&self, interval: f32) -> Vec<(Vec2, Heading)> {
        let (mut at, mut heading, mut began) = (self.at, self.heading, 0.0);
        let mut track = vec![(at, heading)];
        for Leg { seconds, shift, turn } in self.legs() {
            while (track.len() as f32) * interval < began + seconds {
                let share = (track.len() as f32 * interval - began) / seconds;
                track.push((at + shift * share, heading.turned(turn * share)));
            }
            (at, heading, began) = (at + shift, heading.turned(turn), began + seconds);
        }
        track
    }

    fn legs(&self) -> Vec<Leg> {
        let still = |seconds, turn| Leg { seconds, shift: Vec2::ZERO, turn };
        let (stops, speed) = match &self.habit {
            Habit::Patrols { stops, speed } => (stops, speed),
            Habit::Sweeps { by, seconds } => {
                return vec![still(seconds / 2.0, *by), still(seconds / 2.0, -by)];
            }
            Habit::Stands | Habit::Unwary | Habit::Stares => return Vec::new(),
        };
        let (mut legs, mut heading) = (Vec::new(), self.heading);
        let mut face = |legs: &mut Vec<Leg>, to: Heading| {
            // An about-turn goes clockwise.
            let turn = Some(heading.turn_to(to)).filter(|it| *it > -179.0).unwrap_or(180.0);
            if turn.abs() > 1.0 {
                legs.extend([still(TURN.0, 0.0), still(turn.abs() / TURN.1, turn)]);
            }
            heading = to;
        };
        for (stop, next) in stops.iter().zip(stops.iter().cycle().skip(1)) {
            if let Some((way, seconds)) = stop.pause {
                face(&mut legs, way);
                legs.push(still(seconds, 0.0));
            }
            let shift = next.at - stop.at;
            if let Some(way) = Heading::of(shift) {
                face(&mut legs, way);
                legs.push(Leg { seconds: shift.length() / speed, shift, turn: 0.0 });
            }
        }
        legs
    }
}

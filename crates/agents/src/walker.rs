use bevy_ecs::component::Component;
use serde::{Deserialize, Serialize};
use sixfold_core::{Floor, GameTime, Heading, Shared, Span, Vec2, Vec3, Vec3Swizzles, lift};

use crate::Terrain;
use crate::passing::{Passing, Way};

/// A turn wider than this, in degrees, is shown first and made on the spot.
const WIDE_TURN: f32 = 25.0;
/// How fast feet follow a step up or down, in metres a second.
const CLIMB: f32 = 2.5;
/// One who is late walks this share faster,
const HURRY: f32 = 0.125;
/// and makes up no more than this.
const LATEST: Span = Span::from_millis(250);

/// One who has been hindered for this long stops if it is on its last leg and within this many
/// metres of its destination, and else squeezes through.
const JAM: (Span, f32) = (Span::from_millis(3000), 3.0);

/// Where an agent is going.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Going {
    /// Nowhere: it has arrived, or come as close as it can.
    #[default]
    Still,
    /// It has yet to find a way.
    Planning {
        /// Its destination.
        to: Vec2,
    },
    /// It follows a route.
    Walking {
        /// Its destination, which the route may fall short of.
        to: Vec2,
        /// The corners of the route.
        corners: Shared<Vec<Vec2>>,
        /// How many of them it has passed.
        passed: u32,
    },
}

/// An agent's body.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Component)]
#[non_exhaustive]
pub struct Walker {
    /// Its feet.
    pub position: Vec3,
    /// The way that it faces, and sees.
    pub heading: Heading,
    /// The way that it is about to face. Draw something toward this, and a turn shows before it is
    /// made.
    pub aim: Heading,
    /// When it begins that turn, by the zone's clock.
    pub turns_at: GameTime,
    /// How many strides it has walked, wrapped at two: the phase of its gait.
    pub stride: f32,
    /// Where it is going.
    pub going: Going,
    /// For how long others have stood in its way.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub hindered: Span,
    /// The time that it has lost by acting only once a tick. It walks a little faster until that is made
    /// up, so a patrol keeps the same time at any refresh rate.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub(crate) late: Span,
}

fn is_zero(span: &Span) -> bool {
    *span == Span::ZERO
}

/// How an agent moves just now.
#[derive(Clone, Copy, Debug, Default, Component)]
pub(crate) struct Pace {
    /// In metres a second.
    pub(crate) speed: f32,
    /// In degrees a second.
    pub(crate) turn_rate: f32,
    /// How long a wide turn is shown before it is made.
    pub(crate) warning: Span,
    /// The length of a stride, in metres.
    pub(crate) stride: f32,
    /// How many places a search for a route may look at.
    pub(crate) effort: u32,
    /// How far it keeps from heads, and from other agents that have a berth.
    pub(crate) berth: f32,
    /// A place that it won't approach, and by how far.
    pub(crate) keeps_from: Option<(Vec2, f32)>,
}

impl Pace {
    /// How long a turn takes, with its warning.
    pub(crate) fn turning(&self, degrees: f32) -> Span {
        let warning = if degrees.abs() > WIDE_TURN { self.warning } else { Span::ZERO };
        warning + Span::from_secs(degrees.abs() / self.turn_rate)
    }
}

impl Walker {
    pub(crate) fn standing(at: Vec2, heading: Heading, floor: &Floor) -> Self {
        let position = lift(at, floor.height_at(at).unwrap_or(0.0));
        Self { position, heading, aim: heading, ..Self::default() }
    }

    pub(crate) fn place(&self) -> Vec2 {
        self.position.xz()
    }

    pub(crate) fn is_still(&self) -> bool {
        self.going == Going::Still
    }

    /// Whether it has a route, and isn't turning on the spot.
    pub(crate) fn is_underway(&self) -> bool {
        matches!(self.going, Going::Walking { .. })
            && self.heading.turn_to(self.aim).abs() <= WIDE_TURN
    }

    pub(crate) fn go(&mut self, to: Vec2) {
        self.going = Going::Planning { to };
    }

    pub(crate) fn stop(&mut self) {
        self.going = Going::Still;
    }

    /// Resolves to face a way. Returns whether it already does.
    pub(crate) fn face(&mut self, heading: Heading, pace: &Pace, now: GameTime) -> bool {
        if self.aim.turn_to(heading).abs() > WIDE_TURN {
            self.turns_at = now + pace.warning;
        }
        self.aim = heading;
        self.heading.turn_to(heading).abs() < 1.0
    }

    /// Makes up to `most` degrees of the `turn` that leads to a heading.
    pub(crate) fn swing(&mut self, to: Heading, turn: f32, most: f32) {
        self.heading =
            if turn.abs() <= most { to } else { self.heading.turned(most.copysign(turn)) };
    }

    pub(crate) fn look_at(&mut self, point: Vec2, pace: &Pace, now: GameTime) -> bool {
        Heading::of(point - self.place()).is_none_or(|heading| self.face(heading, pace, now))
    }

    /// Finds a way, if it needs one. Returns how many places the search looked at.
    pub(crate) fn plan(&mut self, terrain: &Terrain<'_>, pace: &Pace) -> u32 {
        let Going::Planning { to } = self.going else { return 0 };
        let mut effort = pace.effort;
        let corners = terrain.route(self.place(), to, &mut effort);
        let gains = |end: &Vec2| *end == to || end.distance(to) < self.place().distance(to) - 0.1;
        self.going = if corners.last().is_some_and(gains) {
            Going::Walking { to, corners: corners.into(), passed: 0 }
        } else {
            Going::Still
        };
        pace.effort - effort
    }

    /// Turns and walks for a tick. Returns whether a foot came down.
    pub(crate) fn advance(
        &mut self,
        terrain: &Terrain<'_>,
        pace: &Pace,
        passing: &Passing,
        now: GameTime,
        dt: Span,
    ) -> bool {
        if self.is_still() && self.heading == self.aim {
            self.set_down(self.place(), terrain, dt);
            return false;
        }
        let corner = match &self.going {
            Going::Walking { corners, passed, .. } => corners.get(*passed as usize).copied(),
            _ => None,
        };
        if let Some(corner) = corner {
            self.look_at(corner, pace, now - dt);
        }
        let (turn, most) =
            (self.heading.turn_to(self.aim), pace.turn_rate * dt.min(now - self.turns_at).secs());
        // Rounding must not choose the side of an about-turn, which decides what is seen during it.
        let turn = if turn < -179.0 { turn + 360.0 } else { turn };
        self.swing(self.aim, turn, most);
        let (here, mut next) = (self.place(), self.place());
        let to_turn = self.heading.turn_to(self.aim).abs();
        if let Some(corner) = corner.filter(|_| to_turn <= WIDE_TURN) {
            // It sets off at the moment that the turn is no longer wide.
            let walks = match turn.abs() > WIDE_TURN {
                true => dt.min(Span::from_secs((WIDE_TURN - to_turn) / pace.turn_rate)),
                false => dt,
            };
            next = self.walk_toward(corner, pace, walks);
        }
        let mut reached = Some(next) == corner;
        if let Going::Walking { to, corners, passed } = &self.going
            && next != here
            && pace.berth > 0.0
        {
            let ahead = corners.get(*passed as usize..).unwrap_or_default();
            let way = passing.way(self.position, next, ahead, pace.berth, terrain);
            self.hindered = if way == Way::Free { Span::ZERO } else { self.hindered + dt };
            match way {
                Way::Round(aside) if self.hindered < JAM.0 => (next, reached) = (aside, false),
                Way::Taken => (next, reached) = (here, true),
                _ => {}
            }
            let jammed = self.hindered >= JAM.0 && here.distance(*to) < JAM.1;
            if ahead.len() == 1 && (way == Way::Taken || jammed) {
                (self.going, self.hindered, next) = (Going::Still, Span::ZERO, here);
            }
        }
        let crowds =
            |(face, least): (Vec2, f32)| next.distance(face) < least.min(here.distance(face));
        let blocked = next != here && !terrain.is_open(here, next);
        if blocked || pace.keeps_from.is_some_and(crowds) {
            (next, reached) = (here, false);
        }
        if let Going::Walking { to, corners, passed } = &mut self.going {
            *passed = passed.saturating_add(u32::from(reached));
            // A gate may have shut, and a long search may have ended early.
            if blocked || *passed as usize >= corners.len() {
                self.going = if next == *to { Going::Still } else { Going::Planning { to: *to } };
            }
        }
        self.set_down(next, terrain, dt);
        let (before, after) = (self.stride, self.stride + here.distance(next) / pace.stride);
        self.stride = if after < 2.0 { after } else { after % 2.0 };
        (self.stride < 1.0) != (before < 1.0)
    }

    /// Where walking for a time brings it. What is left of that time at the corner is lost.
    fn walk_toward(&mut self, corner: Vec2, pace: &Pace, time: Span) -> Vec2 {
        let hurry = self.late.min(Span::from_secs(time.secs() * HURRY));
        let (here, time) = (self.place(), time + hurry);
        let next = here.move_towards(corner, pace.speed * time.secs());
        // From a hair away, rounding could put the corner in any direction, and call for a wide turn.
        let next = if next.distance(corner) < 1e-3 { corner } else { next };
        self.late = self.late.min(LATEST) - hurry;
        if next == corner {
            self.late += time - Span::from_secs(here.distance(corner) / pace.speed);
        }
        next
    }

    /// Puts the feet at a place, and lets them follow its height.
    fn set_down(&mut self, place: Vec2, terrain: &Terrain<'_>, dt: Span) {
        let rise = terrain.height(place).map_or(0.0, |it| it - self.position.y);
        let most = if rise == 0.0 { 0.0 } else { CLIMB * dt.secs() };
        self.position = lift(place, self.position.y + rise.clamp(-most, most));
    }

    pub(crate) fn is_sound(&self) -> bool {
        let near = |point: &Vec2| point.is_finite() && point.abs().max_element() < 1e6;
        let going = match &self.going {
            Going::Still => true,
            Going::Planning { to } => near(to),
            Going::Walking { to, corners, .. } => near(to) && corners.iter().all(near),
        };
        let headings = self.heading.degrees() + self.aim.degrees();
        going
            && near(&self.place())
            && near(&Vec2::new(self.position.y, headings))
            && (0.0..2.0).contains(&self.stride)
    }
}

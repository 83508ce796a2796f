//! The moves that are worth trying at a moment, and how soon.

use sixfold_agents::{Agents, Duty};
use sixfold_core::{Direction, Heading, Hex, Name, Vec2, Vec3, Vec3Swizzles};
use sixfold_physics::Physics;
use sixfold_plan::{Deed, Step};
use sixfold_player::Player;
use sixfold_rails::{Passage, Rails};
use sixfold_sim::{Frame, here};
use sixfold_smart_objects::SmartObjects;
use sixfold_zones::Zones;

use crate::aim::{self, ROOM, ways};
use crate::moves::{Back, HOP, Leap, Move, Rank, Style, is_low};
use crate::situation::NEAR;

/// The waits, in seconds, each with its rank. Any other is a sum of these.
const WAITS: [(f64, Rank); 5] = [(1.0, 2), (2.5, 3), (5.0, 4), (8.0, 6), (0.4, 8)];
/// No more actions beside the plan's are tried on one platform.
const MOST_ACTIONS: usize = 12;
/// A noise is tried in so many places, up to this many metres away.
const MOST_NOISES: usize = 5;
const FURTHEST: f32 = 8.5;

struct Options<'a> {
    frame: &'a Frame,
    carries: bool,
    moves: Vec<(Rank, Move)>,
}

/// `has_gained` says that a rewind would bring something timeless back.
pub(crate) fn of(
    frame: &Frame,
    next: Option<Step>,
    has_gained: bool,
    style: Style,
) -> Vec<(Rank, Move)> {
    let carries = frame.game.state::<Physics>().grip.is_some();
    let mut options = Options { frame, carries, moves: Vec::new() };
    next.into_iter().for_each(|step| options.follow(step));
    if has_gained {
        let rank = if next.is_none_or(|step| step.deed == Deed::Rewind) { 0 } else { 4 * HOP };
        options.add(rank, Move::Rewind(Back::Enough));
        options.add(rank.min(HOP) + HOP / 2, Move::Rewind(Back::Zone));
        options.add(rank + HOP, Move::Rewind(Back::Start));
    }
    if style != Style::Straight {
        options.wander();
        options.mind_guards(next);
    }
    options.moves.sort_by_key(|(rank, _)| *rank);
    options.moves
}

impl Options<'_> {
    /// A move keeps the first rank that it is given.
    fn add(&mut self, rank: Rank, chosen: Move) {
        if self.moves.iter().all(|(_, known)| *known != chosen) {
            self.moves.push((rank, chosen));
        }
    }

    fn player(&self) -> &sixfold_player::State {
        self.frame.game.state::<Player>()
    }

    fn is_open(&self, way: Direction) -> bool {
        let to = self.frame.game.view::<Zones>().way(self.player().location, way).destination();
        to.is_some_and(|to| to.zone != self.frame.level.menu())
    }

    /// The ways to carry out a step of the plan.
    fn follow(&mut self, Step { deed, stand, to, .. }: Step) {
        let frame = self.frame;
        let plate = stand.map(|at| (at - aim::room(frame)).xz());
        let spot = stand.map(|at| aim::toward(frame, at, 0.3));
        match deed {
            Deed::Hop(way) if self.is_open(way) && stand.is_none() => {
                self.add(0, Move::Hop { way, low: false })
            }
            Deed::Hop(way) => self.add(0, Move::Slip { way, plate }),
            Deed::Ride(passage) => self.ride(0, passage, to.platform),
            Deed::Leap => self.leap(),
            Deed::Use { action, .. } => {
                if let Some((object, _)) = frame.target(deed) {
                    self.add(0, Move::Use { object, action, choice: 0, plate });
                    (0..3).for_each(|choice| {
                        self.add(
                            5 * Rank::from(choice),
                            Move::Use { object, action, choice, plate: None },
                        )
                    });
                }
            }
            Deed::Put { at, .. } if self.carries => {
                self.add(0, Move::Put(Some(at)));
                self.add(1, Move::Pitch(at));
            }
            Deed::Loosen(_) if self.carries => self.add(0, Move::Put(None)),
            Deed::Put { object, .. } | Deed::Loosen(object) => self.knock(object),
            Deed::LeaveEcho => self.add(0, Move::LeaveEcho(spot.unwrap_or(aim::head(frame)))),
            Deed::Rewind | Deed::GoBack => {}
            _ => self.add(0, Move::Await(spot)),
        }
    }

    fn ride(&mut self, rank: Rank, Passage { stand, heading, leap, .. }: Passage, to: Hex) {
        let stand = aim::toward(self.frame, stand, 0.3);
        let leaps = [0.6, 0.3, 0.0].map(|lead| Leap::Toward(to, lead));
        for (later, &leap) in (0..).zip(if leap { &leaps[..] } else { &[Leap::Never] }) {
            self.add(rank + later, Move::Ride { stand, heading, leap });
        }
    }

    /// Each rail that passes here, either way, with a jump at each moment.
    fn leap(&mut self) {
        let (frame, room) = (self.frame, aim::room(self.frame));
        let course = frame.game.view::<Rails>().course(self.player().location.zone);
        for track in course.into_iter().flat_map(|it| it.tracks()) {
            let Some((distance, _)) = track.spline.closest(room, 1.7) else { continue };
            let stand = aim::toward(frame, track.spline.point(distance), 0.3);
            let seconds = track.spline.length() / track.rail.speed;
            let jumps = (seconds / 0.2).clamp(1.0, 60.0) as u8;
            for heading in [1.0, -1.0]
                .into_iter()
                .filter_map(|it| Heading::of(track.spline.tangent(distance).xz() * it))
            {
                self.add(0, Move::Ride { stand, heading, leap: Leap::Never });
                for jump in 1..=jumps {
                    let leap = Leap::After(seconds * f32::from(jump) / f32::from(jumps));
                    self.add(Rank::from(jump % 3), Move::Ride { stand, heading, leap });
                }
            }
        }
    }

    /// Sparks at a loose object, a little to either side too.
    fn knock(&mut self, object: Name) {
        let (world, head) = (&self.frame.game, self.player().head().position);
        let figure = world.view::<SmartObjects>().figure(
            world.state::<SmartObjects>(),
            self.player().location.zone,
            object,
        );
        let Some(offset) =
            figure.map(|it| it.thing.position - head).filter(|_| self.player().can_cast())
        else {
            return;
        };
        let Some(heading) = Heading::of(offset.xz()) else { return };
        let pitch = aim::spark_pitch((offset.xz().length() - 0.4).max(0.1), offset.y);
        for (rank, turn) in (0..).zip([0.0, 1.0, -1.0]) {
            self.add(HOP / 2 + rank, Move::Cast { heading: heading.turned(turn), pitch });
        }
    }

    /// What the plan doesn't ask for, in case that it has missed something or needs time.
    fn wander(&mut self) {
        let (frame, location) = (self.frame, self.player().location);
        // Without guards or critters, only the plan's own steps are likely to need time.
        let late = if frame.game.state::<Agents>().all(location.zone).next().is_some() {
            0
        } else {
            2 * HOP
        };
        WAITS.into_iter().for_each(|(seconds, rank)| self.add(rank + late, Move::Wait(seconds)));
        for way in Direction::ALL.into_iter().filter(|way| self.is_open(*way)).collect::<Vec<_>>() {
            self.add(7, Move::Hop { way, low: false });
        }
        for (link, passage) in frame
            .level
            .links()
            .iter()
            .zip(frame.level.passages())
            .filter(|it| it.0.from == location)
        {
            self.ride(HOP / 2, *passage, link.to.platform);
        }
        let (view, state) = (frame.game.view::<SmartObjects>(), frame.game.state::<SmartObjects>());
        let figures = Vec::from_iter(view.figures(state, location.zone, aim::room(frame), 1.3));
        let actions = figures.iter().flat_map(|it| it.offers().map(move |action| (it, action)));
        let in_reach = actions.filter(|(figure, action)| {
            let at = figure.pose.transform(action.offset);
            !aim::stances(frame, at, action.range, figure.kind.solid).is_empty()
        });
        for (figure, action) in in_reach.take(MOST_ACTIONS) {
            self.add(
                6,
                Move::Use {
                    object: figure.thing.name,
                    action: action.name,
                    choice: 0,
                    plate: None,
                },
            );
        }
        if self.carries {
            self.add(2 * HOP, Move::Put(None));
        }
    }

    fn mind_guards(&mut self, next: Option<Step>) {
        let (frame, head) = (self.frame, self.player().head().position);
        let zone = self.player().location.zone;
        let specs = frame.level.zone(zone).map_or(&[][..], |it| &it.guards);
        let guards = frame.game.state::<Agents>().guards(zone).zip(specs);
        let guards = Vec::from_iter(guards.filter(|(it, _)| {
            it.duty.state.is_awake() && it.walker.position.distance(head) < NEAR
        }));
        let is_low = is_low(frame);
        if guards.is_empty() && !is_low {
            return;
        }
        let planned =
            next.and_then(|step| if let Deed::Hop(way) = step.deed { Some(way) } else { None });
        let has_cover = here(&frame.game).walls().near(head.xz(), head.xz(), 7.0).next().is_some();
        for way in Direction::ALL
            .into_iter()
            .filter(|way| has_cover && self.is_open(*way))
            .collect::<Vec<_>>()
        {
            let rank = if planned == Some(way) { 1 } else { 9 };
            self.add(if is_low { rank } else { rank + 4 }, Move::Hop { way, low: true });
        }
        for way in Direction::ALL {
            // Behind the centre, the next hop takes half the time.
            let (rank, far) = if planned == Some(way.opposite()) { (5, 0.4) } else { (HOP, ROOM) };
            self.add(rank, Move::Step { to: way.unit() * far, low: is_low });
            if has_cover && !is_low {
                self.add(rank + HOP / 2, Move::Step { to: way.unit() * far, low: true });
            }
        }
        for (guard, _) in
            guards.iter().filter(|(it, spec)| spec.stunnable && it.duty.state != Duty::Chase)
        {
            for turn in [180.0, 140.0, 220.0] {
                let behind = guard.walker.heading.turned(turn);
                let spot: Vec2 =
                    (guard.walker.position - aim::room(frame)).xz() + behind.unit() * 0.75;
                if spot.length() <= ROOM + 0.4 && Hex::overhang(spot) < 0.0 {
                    let wide = if spot.length() > ROOM + 0.2 { HOP } else { 0 };
                    let spot = spot.clamp_length_max(ROOM.max(spot.length() - 0.2));
                    self.add(1 + wide, Move::Stun(spot, behind.turned(180.0)));
                }
            }
        }
        let walkers = guards.iter().filter(|(it, spec)| it.is_afoot() && spec.speed > 0.0);
        let nearest = walkers
            .map(|it| it.0.walker.position)
            .min_by(|a, b| a.distance(head).total_cmp(&b.distance(head)));
        nearest.into_iter().for_each(|guard| self.distract(guard, next));
    }

    /// A noise on the platforms that the nearest guard can hear, and that lie furthest from the way on.
    fn distract(&mut self, guard: Vec3, next: Option<Step>) {
        let (head, floor) = (self.player().head().position, here(&self.frame.game).floor());
        let onward = next.and_then(|step| floor.centre(step.to.platform)).unwrap_or(head);
        let cells = self.player().location.platform.within(5).filter_map(|cell| floor.centre(cell));
        let in_range = |at: &Vec3| {
            (2.5..=FURTHEST).contains(&at.xz().distance(head.xz())) && at.distance(guard) < FURTHEST
        };
        let mut targets = Vec::from_iter(cells.filter(in_range));
        // It must lead the guard off, which one beside the player or beyond its walk doesn't.
        let worth =
            |at: &Vec3| at.distance(onward).min(at.distance(head) + 2.0) - at.distance(guard) / 3.0;
        targets.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
        let mut chosen: Vec<Vec3> = Vec::new();
        for at in targets {
            chosen.extend(
                (chosen.len() < MOST_NOISES && chosen.iter().all(|it| it.distance(at) > 2.5))
                    .then_some(at),
            );
        }
        for (later, at) in (0..).step_by(3).zip(chosen) {
            let offset = at - head;
            if self.carries {
                self.add(HOP / 2 + later, Move::Throw(at.lerp(head.with_y(at.y), 0.05)));
            }
            if let Some(heading) = Heading::of(offset.xz()).filter(|_| self.player().can_cast()) {
                let pitch = aim::spark_pitch(offset.xz().length() - 0.4, offset.y);
                self.add(HOP / 2 + 2 + later, Move::Cast { heading, pitch });
            }
        }
        // A wall or the guard itself may do instead.
        for heading in ways(6).filter(|_| self.player().can_cast()).collect::<Vec<_>>() {
            self.add(3 * HOP, Move::Cast { heading, pitch: 0.0 });
        }
        if self.frame.echoes_allowed() > 0 {
            self.add(2 * HOP, Move::LeaveEcho(aim::head(self.frame)));
        }
    }
}

//! Where to stand for something, and how to throw at it.

use sixfold_core::{Body, Bulk, Condition, Heading, Hex, Vec2, Vec3, Vec3Swizzles, lift};
use sixfold_player::Player;
use sixfold_sim::{Frame, here};
use sixfold_smart_objects::Action;

/// The head keeps within this many metres of the room's centre,
pub(crate) const ROOM: f32 = 0.5;
/// unless something can be done only from further out.
const WIDE: f32 = 0.9;
/// How far a hand is held from the head on the floor, at most.
const ARM: f32 = 0.65;
const GRAVITY: f32 = 9.81;

pub(crate) fn round<const N: usize>(count: [f32; N]) -> [f32; N] {
    count.map(|metres| (metres * 100.0).round() / 100.0 + 0.0)
}

pub(crate) fn ways(count: u8) -> impl Iterator<Item = Heading> + Clone {
    (0..count).map(move |it| Heading::new(f32::from(it) * 360.0 / f32::from(count)))
}

/// Where the room's centre is in the zone.
pub(crate) fn room(frame: &Frame) -> Vec3 {
    frame.game.state::<Player>().room()
}

pub(crate) fn head(frame: &Frame) -> Vec2 {
    frame.body().head.position.xz()
}

/// Whether the head can go straight between two places in the room.
pub(crate) fn is_walkable(frame: &Frame, from: Vec2, to: Vec2) -> bool {
    let [from, to] = [from, to].map(|it| room(frame) + lift(it, frame.body().head.position.y));
    here(&frame.game).solids().sweep(from, to, Bulk::HEAD).is_none()
}

/// The place in the room that is within `slack` of a point of the zone, and else nearest the centre.
pub(crate) fn toward(frame: &Frame, point: Vec3, slack: f32) -> Vec2 {
    let offset = (point - room(frame)).xz();
    let far = (offset.length() - slack).clamp(ROOM.min(offset.length()), WIDE);
    Hex::confine(offset.clamp_length_max(far), 0.05)
}

/// A way to stand, with the hand out.
#[derive(Clone, Copy)]
pub(crate) struct Stance {
    /// The head's place in the room.
    pub(crate) head: Vec2,
    pub(crate) heading: Heading,
    /// How far ahead of the head the hand is, and how high above the floor.
    pub(crate) arm: f32,
    pub(crate) height: f32,
}

/// The ways to bring a hand within range of a point of the zone, the easiest first. `is_solid` says
/// that the point lies within a solid object, so that nothing need be free all the way to it.
pub(crate) fn stances(frame: &Frame, at: Vec3, range: f32, is_solid: bool) -> Vec<Stance> {
    let rings =
        [0.25, ROOM, 0.7, WIDE].into_iter().flat_map(|far| ways(12).map(move |it| it.unit() * far));
    let straight = [ROOM, WIDE].map(|far| (at - room(frame)).xz().clamp_length_max(far));
    stances_at(
        frame,
        at,
        range,
        is_solid,
        [head(frame), Vec2::ZERO].into_iter().chain(straight).chain(rings),
    )
}

/// The same, with a foot on a plate at this place in the room.
pub(crate) fn stances_on(
    frame: &Frame,
    at: Vec3,
    range: f32,
    is_solid: bool,
    plate: Vec2,
) -> Vec<Stance> {
    let spots = ways(12).map(|it| plate + it.unit() * (Condition::PRESSING - 0.05)).chain([plate]);
    stances_at(frame, at, range, is_solid, spots.filter(|it| Hex::overhang(*it) < 0.0))
}

fn stances_at(
    frame: &Frame,
    at: Vec3,
    range: f32,
    is_solid: bool,
    spots: impl Iterator<Item = Vec2>,
) -> Vec<Stance> {
    let (room, now, solids) = (room(frame), head(frame), here(&frame.game).solids());
    let stance = |spot: Vec2| {
        let (eye, offset) = (room + lift(spot, Body::HEAD_HEIGHT), (at - room).xz() - spot);
        let heading = Heading::of(offset)?;
        // A hand on the very thing would take hold of its handle.
        let arm = (offset.length() - (range / 2.0).min(0.2)).clamp(0.05, ARM);
        let heights = [1.35, (at.y - room.y + 0.2).clamp(0.9, 2.2), 2.0].into_iter();
        let hand = |height| {
            solids.stop(eye, room + lift(spot + heading.unit() * arm, height), Bulk::default())
        };
        let reaches = |hand: Vec3| {
            Action::gap(hand, at) <= range - 0.02 && (is_solid || !solids.part(hand, at))
        };
        let height = heights.into_iter().find(|height| reaches(hand(*height)))?;
        let is_open = is_walkable(frame, now, spot) || is_walkable(frame, Vec2::ZERO, spot);
        let wide = if spot.length() > ROOM + 0.01 { 10.0 + 10.0 * spot.length() } else { 0.0 };
        let cramped = (0.3 - offset.length()).max(0.0) * 5.0;
        let effort =
            wide + cramped + now.distance(spot) + (offset.length() - ARM - 0.2).max(0.0) * 1.5;
        is_open.then_some((effort, Stance { head: spot, heading, arm, height }))
    };
    let mut all = Vec::from_iter(spots.filter_map(stance));
    all.sort_by(|a, b| a.0.total_cmp(&b.0));
    // Those that follow the best are for when it is seen or takes another focus, so they lie apart.
    let mut apart: Vec<Stance> = Vec::new();
    for (_, stance) in all {
        let is_new = apart.iter().all(|it| it.head.distance(stance.head) > 0.3);
        let is_no_wider = stance.head.length() <= ROOM + 0.01
            || apart.iter().all(|it| it.head.length() > ROOM + 0.01);
        apart.extend((is_new && is_no_wider).then_some(stance));
    }
    apart
}

/// The speeds ahead and upward of a lob that comes down so far away and so much higher.
pub(crate) fn lob(far: f32, rise: f32) -> Vec2 {
    let seconds = (2.0 * (0.7 * far - rise).max(0.3) / GRAVITY).sqrt();
    Vec2::new(far / seconds, rise / seconds + GRAVITY * seconds / 2.0)
}

/// The pitch of the flattest spark that comes to a point so far away and so much higher.
pub(crate) fn spark_pitch(far: f32, rise: f32) -> f32 {
    let miss = |pitch: &f32| {
        let (sine, cosine) = libm::sincosf(pitch.to_radians());
        let velocity = sixfold_sim::spark_velocity(Vec3::new(cosine, sine, 0.0));
        let seconds = far / velocity.x;
        (velocity.y * seconds - GRAVITY * seconds * seconds / 2.0 - rise).abs()
    };
    let pitches = (-160..=60_i16).map(|it| f32::from(it) / 2.0);
    pitches.min_by(|a, b| miss(a).total_cmp(&miss(b))).unwrap_or(0.0)
}

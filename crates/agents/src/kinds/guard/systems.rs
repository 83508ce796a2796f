use bevy_ecs::prelude::*;
use sixfold_core::{BodyId, GameTime, Heading, Span, Vec3, Vec3Swizzles};

use super::{Creature, Guard, OnDuty};
use crate::components::{Idle, Needs, Roster, Turn};
use crate::duty::{DutyMachine, Percept};
use crate::walker::Pace;
use crate::{Duty, Input, Leg, Output, Phase, Terrain, Walker, Watch, errands};

/// How far a guard keeps from a face that it sees, in metres.
const RESPECT: f32 = 1.0;
/// How far it keeps from other guards, and from a head that it only brushes against.
const BERTH: f32 = 0.6;
/// How far back along a blow it looks for whoever dealt it.
const THROW: f32 = 3.0;
/// How long a guard waits before it tries again for a stop that it couldn't reach.
const PATIENCE: Span = Span::from_millis(1500);

/// Puts every guard back to where it began, when that is asked for.
pub(super) fn stand_down(
    roster: Res<Roster>,
    mut turn: ResMut<Turn>,
    mut guards: Query<(&Guard, &mut Walker, &mut Needs, &mut OnDuty)>,
) {
    if !turn.inputs.iter().any(|input| matches!(input, Input::StandDown { .. })) {
        return;
    }
    // What was seen and heard before that is forgotten too.
    turn.inputs.retain(|it| sensed(it.split().1).is_none());
    for (guard, mut walker, mut needs, mut duty) in &mut guards {
        errands::abandon(guard.name, &mut needs, &mut walker, &mut turn);
        let fresh = guard.start(&roster.floor, turn.now);
        (*walker, needs.0, duty.0) = (fresh.walker, fresh.drive, fresh.duty);
    }
}

/// The place or the direction that an input tells of, if it is of something that a guard senses.
fn sensed(input: &Input) -> Option<Vec3> {
    match *input {
        Input::Sees { at, .. } | Input::Noise { at, .. } | Input::Struck { along: at, .. } => {
            Some(at)
        }
        _ => None,
    }
}

/// Settles what each guard attends to: the nearest body that it sees, or else a blow, or else the
/// last noise.
pub(super) fn perceive(
    roster: Res<Roster>,
    turn: Res<Turn>,
    mut guards: Query<(&Guard, &Walker, &mut Percept)>,
) {
    let sound = |(_, input): &(BodyId, &Input)| {
        sensed(input).is_some_and(|at| at.abs().cmplt(Vec3::splat(1e6)).all())
    };
    let news = Vec::from_iter(turn.inputs.iter().map(Input::split).filter(sound));
    let solids = Terrain::new(&roster.floor, &turn.facts.walls).solids();
    for (guard, walker, mut percept) in &mut guards {
        let (ear, mut nearest) = (walker.position + Vec3::Y * guard.eye_height, f32::INFINITY);
        let mut struck = false;
        *percept = Percept::Nothing;
        for &(body, input) in &news {
            match *input {
                Input::Sees { guard: name, at, hard, .. } if name == guard.name => {
                    let gone = turn.facts.head_of(body).is_none()
                        || body.is_player() && turn.facts.displaced;
                    let (at, hard) = (at.xz(), hard && !gone);
                    if walker.place().distance(at) < nearest {
                        nearest = walker.place().distance(at);
                        *percept = Percept::Sees { body, at, hard };
                    }
                }
                Input::Struck { guard: name, along, .. }
                    if name == guard.name && nearest.is_infinite() =>
                {
                    let back = along.xz().normalize_or_zero() * -THROW;
                    (*percept, struck) = (Percept::Hears(walker.place() + back), true);
                }
                Input::Noise { at, radius, .. } if nearest.is_infinite() && !struck => {
                    let (distance, reach) = (at.distance(walker.position), radius * guard.hearing);
                    if distance < reach / 2.0 || distance < reach && !solids.part(ear, at) {
                        *percept = Percept::Hears(at.xz());
                    }
                }
                _ => {}
            }
        }
    }
}

type Mind<'a> = (&'a Percept, &'a mut OnDuty, &'a mut Needs, &'a mut Idle);

pub(super) fn think(
    roster: Res<Roster>,
    mut turn: ResMut<Turn>,
    mut guards: Query<(&Guard, Mind<'_>, &mut Walker, &mut Pace)>,
) {
    let (zone, now, walls) = (turn.facts.zone, turn.now, turn.facts.walls.clone());
    let terrain = Terrain::new(&roster.floor, &walls);
    for (guard, (percept, mut duty, mut needs, mut idle), mut walker, mut pace) in &mut guards {
        let (from, after, at) = (duty.0.state, duty.0.held(now), walker.position);
        if let Some(next) = duty.0.feed(&DutyMachine { now }, *percept, now) {
            let changed = Output::Changed { zone, guard: guard.name, at, duty: next, from, after };
            turn.outputs.push(changed.about(duty.0.data.target));
            errands::abandon(guard.name, &mut needs, &mut walker, &mut turn);
        }
        let (state, watch) = (duty.0.state, &mut duty.0.data);
        *pace = pace_of(guard, state);
        if let Percept::Sees { at, .. } = *percept {
            pace.keeps_from = Some((at, RESPECT));
        }
        idle.0 = false;
        if guard.speed <= 0.0 {
            // It has nowhere to go, so a search begins at once.
            if !matches!(watch.leg, Leg::There { .. }) {
                watch.leg = Leg::There { since: now, facing: walker.heading };
            }
        } else if let Some(errand) = needs.0.errand {
            if errand.phase != Phase::Asking {
                watch.leg = Leg::Due;
            }
        } else {
            idle.0 = act(
                guard,
                &mut duty,
                &mut walker,
                &pace,
                &terrain,
                now,
                turn.dt.unwrap_or_default(),
            );
        }
    }
}

fn pace_of(guard: &Guard, duty: Duty) -> Pace {
    let (haste, turn_rate, warning) = match duty {
        Duty::Patrol => (1.0, 120.0, 600),
        Duty::Search => (1.0, 150.0, 400),
        Duty::Chase | Duty::Arrest => (1.4, 240.0, 200),
    };
    let (speed, warning) = (guard.speed * haste, Span::from_millis(warning));
    Pace { speed, turn_rate, warning, stride: 0.6, effort: 4000, berth: BERTH, keeps_from: None }
}

/// Carries out a duty for a tick. Returns whether the guard is idle.
fn act(
    guard: &Guard,
    duty: &mut OnDuty,
    walker: &mut Walker,
    pace: &Pace,
    terrain: &Terrain<'_>,
    now: GameTime,
    dt: Span,
) -> bool {
    let (duty, watch) = (duty.0.state, &mut duty.0.data);
    let stop = guard.stop(watch.stop);
    let place = if duty == Duty::Patrol { stop.at } else { watch.lead };
    // A lead may be where the player still stands, and a guard won't go nearer than this,
    // unless it must to look behind a wall.
    let near = duty != Duty::Patrol && walker.place().distance(place) <= RESPECT + 0.1;
    let close = near && (duty == Duty::Chase || !terrain.parts(walker.place(), place));
    match (duty, watch.leg) {
        (Duty::Arrest, _) | (Duty::Chase, Leg::There { .. }) => {
            _ = walker.look_at(place, pace, now)
        }
        (_, Leg::Due) => {
            walker.go(place);
            watch.leg = Leg::Underway;
        }
        (_, Leg::Underway) if walker.is_still() || close => {
            walker.stop();
            let toward = Heading::of(place - walker.place());
            // A patrol's wait counts from the very moment that it would have arrived.
            let late = std::mem::take(&mut walker.late);
            let since = if duty == Duty::Patrol { now - dt - late } else { now };
            watch.leg = Leg::There { since, facing: toward.unwrap_or(walker.aim) };
            return duty == Duty::Patrol;
        }
        (_, Leg::Underway) => {}
        (Duty::Search, Leg::There { since, facing }) => {
            let glances = [0.0, -55.0, 55.0];
            let third = ((now - since).fraction_of(DutyMachine::SEARCH) * 3.0) as usize;
            walker.face(facing.turned(glances[third.min(2)]), pace, now);
        }
        (Duty::Patrol, Leg::There { since, facing }) => {
            let faces =
                stop.heading.is_none_or(|it| walker.face(it, pace, since) && walker.heading == it);
            let turning = stop.heading.map_or(Span::ZERO, |it| pace.turning(facing.turn_to(it)));
            if faces {
                linger(guard, watch, walker, turning, now - since);
            }
            return watch.leg != Leg::Due;
        }
    }
    false
}

/// Moves a patrol on when the guard has stayed long enough. One with a single post stays for good.
fn linger(guard: &Guard, watch: &mut Watch, walker: &mut Walker, turning: Span, stayed: Span) {
    let stop = guard.stop(watch.stop);
    let arrived = walker.place() == stop.at;
    let patience = if arrived { Span::ZERO } else { PATIENCE };
    let wait = Span::from_secs(stop.wait).max(patience).max(turning);
    if stayed >= wait && (guard.patrol.len() > 1 || !arrived) {
        walker.late = stayed - wait;
        watch.stop = watch.stop.wrapping_add(1) % guard.patrol.len().max(1) as u32;
        watch.leg = Leg::Due;
    }
}

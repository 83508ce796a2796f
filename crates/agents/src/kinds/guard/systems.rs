use bevy_ecs::prelude::*;
use sixfold_core::{BodyId, Execution, GameTime, Heading, Lookup, Name, Span, Vec3, Vec3Swizzles};

use super::{Brief, Creature, Guard, OnDuty, Ordered, Role, stun};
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
/// The factor on its speed in a chase, and during an alarm.
const CHASING: f32 = 1.4;
/// How fast one that never walks turns to a new heading, in degrees a second.
const SWIVEL: f32 = 90.0;
/// How long a guard waits before it tries again for a stop that it couldn't reach.
const PATIENCE: Span = Span::from_millis(1500);

/// Puts every guard back to where it began, when that is asked for.
pub(super) fn stand_down(
    roster: Res<Roster>,
    mut turn: ResMut<Turn>,
    mut guards: Query<(&Guard, &Ordered, &mut Walker, &mut Needs, &mut OnDuty)>,
) {
    if !turn.inputs.iter().any(|input| matches!(input, Input::StandDown { .. })) {
        return;
    }
    // What was seen and heard before that is forgotten too.
    turn.inputs.retain(|it| sensed(it.split().1).is_none());
    turn.blows.clear();
    for (guard, orders, mut walker, mut needs, mut duty) in &mut guards {
        errands::abandon(guard.name, &mut needs, &mut walker, &mut turn);
        let mut fresh = guard.start(&roster.floor, turn.now);
        // A beam that jumped to the start of its sweep would pass over all that lay between.
        if guard.sweep.is_some() {
            (fresh.walker, fresh.duty.data.swept) = (walker.clone(), duty.0.data.swept);
        }
        let state = Brief::new(guard, orders.0.as_deref()).at_first();
        (*walker, needs.0) = (fresh.walker, fresh.drive);
        duty.0 = Execution { state, previous: state, ..fresh.duty };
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

/// The guard that an input is for, unless it is for all.
fn addressee(input: &Input) -> Option<Name> {
    match *input {
        Input::Sees { guard, .. } | Input::Struck { guard, .. } => Some(guard),
        _ => None,
    }
}

/// Settles what each guard attends to: a stun, or else the nearest body that it sees, or else a
/// thing that strikes it, or else the last noise.
pub(super) fn perceive(
    roster: Res<Roster>,
    turn: Res<Turn>,
    mut guards: Query<(&Guard, &Ordered, &OnDuty, &Walker, &mut Percept)>,
) {
    let sound = |(_, input): &(BodyId, &Input)| {
        sensed(input).is_some_and(|at| at.abs().cmplt(Vec3::splat(1e6)).all())
    };
    // In a throng each guard has news, and none should have to go through the others'.
    let (mut own, mut noises) = (Lookup::<Vec<_>>::default(), Vec::new());
    for news in turn.inputs.iter().map(Input::split).filter(sound) {
        let Some(guard) = addressee(news.1) else {
            noises.push(news);
            continue;
        };
        let mut all = own.remove(guard).unwrap_or_default();
        all.push(news);
        own.insert(guard, all);
    }
    let find =
        |it: &Input| if let Input::Found { guard, .. } = *it { Some((guard, ())) } else { None };
    let found = Lookup::from_iter(turn.inputs.iter().filter_map(find));
    let solids = Terrain::new(&roster.floor, &turn.facts.walls).solids();
    for (guard, orders, duty, walker, mut percept) in &mut guards {
        if !duty.0.state.is_awake() && duty.0.state != Duty::Asleep {
            *percept = found.get(guard.name).map_or(Percept::Nothing, |()| Percept::Found);
            continue;
        }
        let target = duty.0.data.target;
        if duty.0.state == Duty::Arrest
            && !target.is_player()
            && turn.facts.head_of(target).is_none()
        {
            *percept = Percept::Vanished;
            continue;
        }
        let hearing = Brief::new(guard, orders.0.as_deref()).hearing;
        let is_a_camera = guard.role == Role::Camera;
        let (ear, mut nearest) = (walker.position + Vec3::Y * guard.eye_height, f32::INFINITY);
        let mut struck = false;
        *percept = Percept::Nothing;
        for &(body, input) in own.get(guard.name).into_iter().flatten().chain(&noises) {
            match *input {
                Input::Sees { at, hard, .. } => {
                    let gone = turn.facts.head_of(body).is_none()
                        || body.is_player() && turn.facts.displaced;
                    let (at, hard) = (at.xz(), hard && !gone && guard.arrests());
                    if walker.place().distance(at) < nearest {
                        nearest = walker.place().distance(at);
                        *percept = Percept::Sees { body, at, hard };
                    }
                }
                Input::Struck { along, .. } if nearest.is_infinite() && !is_a_camera => {
                    let back = along.xz().normalize_or_zero() * -THROW;
                    (*percept, struck) = (Percept::Hears(walker.place() + back), true);
                }
                Input::Noise { at, radius, .. } if nearest.is_infinite() && !struck => {
                    let (distance, reach) = (at.distance(walker.position), radius * hearing);
                    if distance < reach / 2.0 || distance < reach && !solids.part(ear, at) {
                        *percept = Percept::Hears(at.xz());
                    }
                }
                _ => {}
            }
        }
        let arrests = matches!(*percept, Percept::Sees { hard: true, .. });
        if let Some(&(body, _)) = turn.blows.iter().find(|(_, name)| *name == guard.name)
            && stun::is_unwary(guard, duty.0.state)
            && !arrests
        {
            *percept = Percept::Blow { body, from: walker.place() - walker.heading.unit() * BERTH };
        }
    }
}

type Mind<'a> = (&'a Percept, &'a mut OnDuty, &'a mut Needs, &'a mut Idle);

pub(super) fn think(
    roster: Res<Roster>,
    mut turn: ResMut<Turn>,
    mut guards: Query<(&Guard, &Ordered, Mind<'_>, &mut Walker, &mut Pace)>,
) {
    let (zone, now, walls) = (turn.facts.zone, turn.now, turn.facts.walls.clone());
    let (dt, terrain) = (turn.dt.unwrap_or_default(), Terrain::new(&roster.floor, &walls));
    for (guard, orders, mind, mut walker, mut pace) in &mut guards {
        let (percept, mut duty, mut needs, mut idle) = mind;
        let brief = Brief::new(guard, orders.0.as_deref());
        let (from, after, at) = (duty.0.state, duty.0.held(now), walker.position);
        let machine = DutyMachine {
            now,
            dt,
            notice: if turn.alarm.is_some() { 0.0 } else { guard.notice },
            previous: duty.0.previous,
            runs_to: guard.runs_to,
            alarm: turn.alarm.filter(|_| brief.answers_alarm),
        };
        if let Some(next) = duty.0.feed(&machine, *percept, now) {
            let changed = Output::Changed { zone, guard: guard.name, at, duty: next, from, after };
            turn.outputs.push(changed.about(duty.0.data.target));
            errands::abandon(guard.name, &mut needs, &mut walker, &mut turn);
        }
        let (state, watch) = (duty.0.state, &mut duty.0.data);
        *pace = pace_of(&brief, state, turn.alarm.is_some());
        if let Percept::Sees { at, .. } = *percept
            && state != Duty::Running
        {
            pace.keeps_from = Some((at, RESPECT));
        }
        idle.0 = false;
        if !state.is_awake() {
            walker.aim = walker.heading;
        } else if brief.speed <= 0.0 {
            // It has nowhere to go, so a search begins at once.
            if !matches!(watch.leg, Leg::There { .. }) {
                watch.leg = Leg::There { since: now, facing: walker.heading };
            }
            if let Some(sweep) = guard.sweep.filter(|_| state != Duty::Suspicious) {
                let heading = brief.heading.turned(sweep.advance(&mut watch.swept, dt));
                (walker.heading, walker.aim) = (heading, heading);
            } else if guard.sweep.is_none()
                && orders.0.as_ref().is_some_and(|it| it.heading.is_some())
            {
                let turn = walker.heading.turn_to(brief.heading);
                walker.swing(brief.heading, turn, SWIVEL * dt.secs());
                walker.aim = walker.heading;
            }
        } else if let Some(errand) = needs.0.errand {
            if errand.phase != Phase::Asking {
                watch.leg = Leg::Due;
            }
        } else {
            idle.0 = act(&brief, &mut duty, &mut walker, &pace, &terrain, now, dt);
        }
    }
}

pub(super) fn pace_of(brief: &Brief<'_>, duty: Duty, is_alarmed: bool) -> Pace {
    let (haste, turn_rate, warning) = match duty {
        Duty::Patrol | Duty::Stunned | Duty::Inactive | Duty::Absent | Duty::Asleep => {
            (1.0, 120.0, 600)
        }
        Duty::Search | Duty::Suspicious => (if is_alarmed { CHASING } else { 1.0 }, 150.0, 400),
        Duty::Chase | Duty::Arrest | Duty::Running => (CHASING, 240.0, 200),
    };
    let (speed, warning) = (brief.speed * haste, Span::from_millis(warning));
    let berth = if brief.guard.role == Role::Camera || duty == Duty::Absent { 0.0 } else { BERTH };
    Pace { speed, turn_rate, warning, stride: 0.6, effort: 4000, berth, keeps_from: None }
}

/// Carries out a duty for a tick. Returns whether the guard is idle.
fn act(
    guard: &Brief<'_>,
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
    let near = !matches!(duty, Duty::Patrol | Duty::Running)
        && walker.place().distance(place) <= RESPECT + 0.1;
    let close = near && (duty == Duty::Chase || !terrain.parts(walker.place(), place));
    match (duty, watch.leg) {
        (Duty::Stunned | Duty::Inactive | Duty::Absent | Duty::Asleep, _) => {}
        (Duty::Arrest | Duty::Suspicious, _) | (Duty::Chase, Leg::There { .. }) => {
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
        (_, Leg::Underway) | (Duty::Running, Leg::There { .. }) => {}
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
fn linger(guard: &Brief<'_>, watch: &mut Watch, walker: &mut Walker, turning: Span, stayed: Span) {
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

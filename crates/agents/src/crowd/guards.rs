use bevy_ecs::prelude::*;
use sixfold_core::{GameTime, Heading, Span, Vec3, Vec3Swizzles};

use super::{Idle, Needs, OnDuty, Roster, Turn, errands};
use crate::duty::{Orders, Percept};
use crate::walker::Pace;
use crate::{Duty, Guard, GuardState, Input, Leg, Output, Phase, Walker, Watch};

/// How far a guard keeps from the player's face, in metres.
const RESPECT: f32 = 1.0;
/// How long a guard waits before it tries again for a stop that it couldn't reach.
const PATIENCE: Span = Span::from_millis(1500);

pub(super) fn stand_down(
    roster: Res<Roster>,
    mut turn: ResMut<Turn>,
    mut guards: Query<(&mut Walker, &mut Needs, &mut OnDuty)>,
) {
    if !turn.inputs.iter().any(|input| matches!(input, Input::StandDown { .. })) {
        return;
    }
    // What was seen and heard before that is forgotten too.
    turn.inputs.retain(|input| !matches!(input, Input::Sees { .. } | Input::Noise { .. }));
    for (entity, guard) in roster.guards.iter().zip(&roster.cast.guards) {
        let Ok((mut walker, mut needs, mut duty)) = guards.get_mut(*entity) else { continue };
        errands::abandon(guard.name, &mut needs, &mut walker, &mut turn);
        let fresh = GuardState::new(guard, &roster.cast.floor, turn.zone.clock);
        (*walker, needs.0, duty.0) = (fresh.walker, fresh.drive, fresh.duty);
    }
}

/// Settles on the weightiest thing that each guard sees or hears.
pub(super) fn perceive(
    roster: Res<Roster>,
    turn: Res<Turn>,
    mut guards: Query<(&Walker, &mut Percept)>,
) {
    let sensed = |at: &Vec3| at.abs().cmplt(Vec3::splat(1e6)).all();
    let news: Vec<_> = turn
        .inputs
        .iter()
        .filter(|it| matches!(it, Input::Sees { at, .. } | Input::Noise { at, .. } if sensed(at)))
        .collect();
    for (entity, guard) in roster.guards.iter().zip(&roster.cast.guards) {
        let Ok((walker, mut percept)) = guards.get_mut(*entity) else { continue };
        let ear = walker.position + Vec3::Y * guard.eye_height;
        *percept = Percept::Nothing;
        for input in &news {
            match **input {
                Input::Sees { guard: name, at, hard, .. } if name == guard.name => {
                    // The news is a tick old, and may be older if time was rewound to just here.
                    let there =
                        turn.facts.player.is_some_and(|head| head.xz().distance(at.xz()) < 0.2);
                    *percept = if hard && there {
                        Percept::SeesHard(at.xz())
                    } else {
                        Percept::SeesSoft(at.xz())
                    };
                    break;
                }
                Input::Noise { at, radius, .. } => {
                    let (distance, reach) = (at.distance(walker.position), radius * guard.hearing);
                    let muffled = || {
                        turn.facts
                            .walls
                            .across(ear.xz(), at.xz())
                            .any(|(wall, _)| wall.stops(ear, at))
                    };
                    if distance < reach / 2.0 || distance < reach && !muffled() {
                        *percept = Percept::Hears(at.xz());
                    }
                }
                _ => {}
            }
        }
    }
}

type Mind = (&'static Percept, &'static mut OnDuty, &'static mut Needs, &'static mut Idle);

pub(super) fn think(
    roster: Res<Roster>,
    mut turn: ResMut<Turn>,
    mut guards: Query<(Mind, &mut Walker, &mut Pace)>,
) {
    let (zone, now) = (turn.facts.zone, turn.zone.clock);
    for (entity, guard) in roster.guards.iter().zip(&roster.cast.guards) {
        let Ok(((percept, mut duty, mut needs, mut idle), mut walker, mut pace)) =
            guards.get_mut(*entity)
        else {
            continue;
        };
        let (from, after) = (duty.0.state, duty.0.held(now));
        if let Some(duty) = duty.0.feed(&Orders { now }, *percept, now) {
            turn.outputs.push(Output::Changed {
                zone,
                guard: guard.name,
                at: walker.position,
                duty,
                from,
                after,
            });
            errands::abandon(guard.name, &mut needs, &mut walker, &mut turn);
        }
        let (state, watch) = (duty.0.state, &mut duty.0.data);
        *pace = pace_of(guard, state);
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
            idle.0 = act(guard, state, watch, &mut walker, &pace, now);
        }
    }
}

fn pace_of(guard: &Guard, duty: Duty) -> Pace {
    let (haste, turn_rate, warning) = match duty {
        Duty::Patrol => (1.0, 120.0, 600),
        Duty::Search => (1.0, 150.0, 400),
        Duty::Chase | Duty::Arrest => (1.4, 240.0, 200),
    };
    let warning = Span::from_millis(warning);
    Pace {
        speed: guard.speed * haste,
        turn_rate,
        warning,
        stride: 0.6,
        effort: 4000,
        distance: RESPECT,
    }
}

/// Carries out a duty for a tick. Returns whether the guard is idle.
fn act(
    guard: &Guard,
    duty: Duty,
    watch: &mut Watch,
    walker: &mut Walker,
    pace: &Pace,
    now: GameTime,
) -> bool {
    let stop = guard.stop(watch.stop);
    let place = if duty == Duty::Patrol { stop.at } else { watch.lead };
    // A lead may be where the player still stands, and a guard won't go nearer than this.
    let close = duty != Duty::Patrol && walker.place().distance(place) <= RESPECT + 0.1;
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
            watch.leg = Leg::There { since: now, facing: toward.unwrap_or(walker.aim) };
            return duty == Duty::Patrol;
        }
        (_, Leg::Underway) => {}
        (Duty::Search, Leg::There { since, facing }) => {
            let glances = [0.0, -55.0, 55.0];
            let third = ((now - since).fraction_of(Orders::SEARCH) * 3.0) as usize;
            walker.face(facing.turned(glances[third.min(2)]), pace, now);
        }
        (Duty::Patrol, Leg::There { since, .. }) => {
            let faces = stop.heading.is_none_or(|heading| walker.face(heading, pace, now));
            linger(guard, watch, walker.place() == stop.at, faces, now - since);
            return true;
        }
    }
    false
}

/// Moves a patrol on when the guard has stayed long enough. One with a single post stays for good.
fn linger(guard: &Guard, watch: &mut Watch, arrived: bool, faces: bool, stayed: Span) {
    let wait = Span::from_secs(guard.stop(watch.stop).wait).max(if arrived {
        Span::ZERO
    } else {
        PATIENCE
    });
    if faces && stayed >= wait && (guard.patrol.len() > 1 || !arrived) {
        watch.stop = watch.stop.wrapping_add(1) % guard.patrol.len().max(1) as u32;
        watch.leg = Leg::Due;
    }
}

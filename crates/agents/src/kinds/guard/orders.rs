//! What a level's effects change about a guard. The guard's row keeps all its orders merged into
//! one, and the level's own description is never touched.

use std::collections::BTreeSet;

use bevy_ecs::prelude::*;
use sixfold_core::{BodyId, Execution, Heading, Orders, Shared, Vec2, Vec3Swizzles, Waypoint};

use super::{Creature, Guard, OnDuty, Ordered, Role};
use crate::components::{Needs, Roster, Turn};
use crate::{Duty, Input, Leg, Output, Walker, errands};

/// A guard as its role and its orders leave it.
#[derive(Clone, Copy)]
pub(super) struct Brief<'a> {
    pub(super) guard: &'a Guard,
    active: bool,
    present: bool,
    asleep: bool,
    pub(super) answers_alarm: bool,
    pub(super) heading: Heading,
    pub(super) speed: f32,
    pub(super) hearing: f32,
    pub(super) patrol: &'a [Waypoint],
}

impl<'a> Brief<'a> {
    pub(super) fn new(guard: &'a Guard, orders: Option<&'a Orders>) -> Self {
        let unless_a_camera = |number| if guard.role == Role::Camera { 0.0 } else { number };
        Self {
            guard,
            active: orders.and_then(|it| it.active).unwrap_or(guard.active),
            present: orders.and_then(|it| it.present).unwrap_or(guard.present),
            asleep: guard.role != Role::Camera
                && orders.and_then(|it| it.asleep).unwrap_or(guard.asleep),
            answers_alarm: guard.role != Role::Camera
                && orders.and_then(|it| it.answers_alarm).unwrap_or(guard.answers_alarm),
            heading: orders.and_then(|it| it.heading).unwrap_or(guard.heading),
            speed: unless_a_camera(orders.and_then(|it| it.speed).unwrap_or(guard.speed)),
            hearing: unless_a_camera(orders.and_then(|it| it.hearing).unwrap_or(guard.hearing)),
            patrol: orders.and_then(|it| it.patrol.as_deref()).unwrap_or(&guard.patrol),
        }
    }

    /// A stop of its round, which is just its post if it has no patrol.
    pub(super) fn stop(&self, index: u32) -> Waypoint {
        let post = Waypoint::new(self.guard.position, Some(self.heading));
        self.patrol.get(index as usize % self.patrol.len().max(1)).copied().unwrap_or(post)
    }

    /// Its duty in a new game, and after the player has gone back.
    pub(super) fn at_first(&self) -> Duty {
        if self.asleep && self.at_ease() == Duty::Patrol { Duty::Asleep } else { self.at_ease() }
    }

    /// Its duty while nothing has happened.
    pub(super) fn at_ease(&self) -> Duty {
        match (self.present, self.active) {
            (false, _) => Duty::Absent,
            (true, false) => Duty::Inactive,
            (true, true) => Duty::Patrol,
        }
    }
}

/// Whether every number is in the range that a level's guard is held to.
pub(super) fn are_sound(orders: &Orders) -> bool {
    let mut guard = Guard::new(orders.name, Vec2::ZERO);
    guard.patrol = orders.patrol.clone().unwrap_or_default();
    for (field, number) in [
        (&mut guard.speed, orders.speed),
        (&mut guard.angle, orders.angle),
        (&mut guard.soft_range, orders.soft_range),
        (&mut guard.hard_range, orders.hard_range),
        (&mut guard.near_radius, orders.near_radius),
        (&mut guard.hearing, orders.hearing),
    ] {
        *field = number.unwrap_or(*field);
    }
    guard.member().faults().is_empty() && orders.heading.is_none_or(|it| it.degrees().is_finite())
}

fn merged(old: Option<&Orders>, new: &Orders) -> Orders {
    let mut all = new.clone();
    all.search = false;
    if let Some(old) = old {
        all.active = new.active.or(old.active);
        all.present = new.present.or(old.present);
        all.ignores_player = new.ignores_player.or(old.ignores_player);
        all.asleep = new.asleep.or(old.asleep);
        all.answers_alarm = new.answers_alarm.or(old.answers_alarm);
        all.patrol = all.patrol.or_else(|| old.patrol.clone());
        all.heading = new.heading.or(old.heading);
        all.speed = new.speed.or(old.speed);
        all.angle = new.angle.or(old.angle);
        all.soft_range = new.soft_range.or(old.soft_range);
        all.hard_range = new.hard_range.or(old.hard_range);
        all.near_radius = new.near_radius.or(old.near_radius);
        all.hearing = new.hearing.or(old.hearing);
    }
    all
}

/// The same orders for each guard that they are meant for, in the order of their names.
fn addressed<'a>(orders: Orders, guards: impl Iterator<Item = &'a Guard>) -> Vec<Orders> {
    let role = match orders.name.as_str() {
        Orders::ALL_GUARDS => Role::Guard,
        Orders::ALL_CAMERAS => Role::Camera,
        _ => return vec![orders],
    };
    let names = BTreeSet::from_iter(guards.filter(|it| it.role == role).map(|it| it.name));
    let copy = |name| {
        let mut copy = orders.clone();
        copy.name = name;
        copy
    };
    names.into_iter().map(copy).collect()
}

/// What new orders do to the duty that a guard is in.
struct Upset {
    /// Its round is another, and begins at the first stop.
    rerouted: bool,
    /// It drops what it was doing, and sets out anew.
    interrupted: bool,
    /// The duty that it is put in, if it has come or gone, or been switched, put to sleep or woken.
    duty: Option<Duty>,
}

impl Upset {
    fn of(orders: &Orders, old: Brief<'_>, new: Brief<'_>, duty: Duty) -> Self {
        let sleeps_or_wakes = orders.asleep.is_some()
            && duty != Duty::Arrest
            && (new.at_first() == Duty::Asleep) != (duty == Duty::Asleep);
        let switched = old.at_ease() != new.at_ease() || sleeps_or_wakes;
        let (rerouted, starts_or_stops) =
            (old.patrol != new.patrol, (old.speed > 0.0) != (new.speed > 0.0));
        Self {
            rerouted,
            interrupted: switched || starts_or_stops || rerouted && duty == Duty::Patrol,
            duty: switched.then(|| new.at_first()),
        }
    }
}

/// Takes in new orders.
pub(super) fn obey(
    roster: Res<Roster>,
    mut turn: ResMut<Turn>,
    mut guards: Query<(&Guard, &mut Ordered, &mut OnDuty, &mut Needs, &mut Walker)>,
) {
    let (zone, now) = (turn.facts.zone, turn.now);
    let given = turn.inputs.extract_if(.., |input| matches!(input, Input::Order { .. }));
    let each = |input| match input {
        Input::Order { orders, .. } => addressed(orders, guards.iter().map(|it| it.0)),
        _ => Vec::new(),
    };
    for orders in Vec::from_iter(given.flat_map(each)) {
        let entity = roster.names.get(orders.name).filter(|_| are_sound(&orders));
        let found = entity.and_then(|it| guards.get_mut(*it).ok());
        let Some((guard, mut ordered, mut duty, mut needs, mut walker)) = found else { continue };
        let (duty, all) = (&mut duty.0, merged(ordered.0.as_deref(), &orders));
        let (old, new) = (Brief::new(guard, ordered.0.as_deref()), Brief::new(guard, Some(&all)));
        let upset = Upset::of(&orders, old, new, duty.state);
        ordered.0 = Some(Shared::new(all));

        let is_free =
            matches!(upset.duty.unwrap_or(duty.state), Duty::Patrol | Duty::Search | Duty::Asleep);
        let lead = turn.facts.head_of(BodyId::Player).filter(|_| orders.search && is_free);
        if upset.interrupted || lead.is_some() {
            errands::abandon(guard.name, &mut needs, &mut walker, &mut turn);
            duty.data.leg = Leg::Due;
        }
        if upset.interrupted {
            walker.aim = walker.heading;
        }
        if upset.rerouted {
            duty.data.stop = 0;
        }
        duty.data.lead = lead.map_or(duty.data.lead, |head| head.xz());

        let searches = lead.map(|_| Duty::Search).filter(|it| *it != duty.state);
        if let Some(state) = searches.or(upset.duty) {
            let (from, after, at) = (duty.state, duty.held(now), walker.position);
            *duty = Execution { state, previous: from, since: now, ..*duty };
            (duty.data.target, duty.data.suspicion) = (BodyId::Player, 0.0);
            let (guard, duty) = (guard.name, duty.state);
            turn.outputs.push(Output::Changed { zone, guard, at, duty, from, after });
        }
    }
}

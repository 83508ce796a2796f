//! The agents of one zone as an ECS world.
//!
//! The zone's rows are the truth. The world is brought in line with them before a tick, and written
//! back after it. Systems visit entities in the roster's order, never in the world's own.

mod critters;
mod errands;
mod guards;
mod walking;

use std::sync::Arc;

use bevy_ecs::prelude::*;
use sixfold_core::{Execution, GameTime, Lookup, Name, Shared, Span};

use crate::drive::Rates;
use crate::duty::Percept;
use crate::walker::Pace;
use crate::{
    Cast, CritterState, Drive, Duty, Facts, GuardState, Input, Output, Walker, Watch, Zone,
};

#[derive(Component)]
struct Identity {
    name: Name,
    rates: Rates,
}

#[derive(Component, Default)]
struct Needs(Shared<Drive>);

/// Whether an agent has nothing better to do than to see to its needs. Decided anew in each tick.
#[derive(Component, Default)]
struct Idle(bool);

#[derive(Component, Default)]
struct OnDuty(Execution<Duty, Watch>);

#[derive(Component, Default)]
struct Strolls(GameTime);

/// Who there is.
#[derive(Resource)]
struct Roster {
    cast: Arc<Cast>,
    /// In the order of the cast.
    guards: Vec<Entity>,
    critters: Vec<Entity>,
    names: Lookup<Entity>,
}

impl Roster {
    fn all(&self) -> impl Iterator<Item = Entity> {
        self.guards.iter().chain(&self.critters).copied()
    }
}

/// What goes into one tick, and what comes out.
#[derive(Resource, Default)]
struct Turn {
    zone: Zone,
    facts: Facts,
    /// The tick's length, or `None` in a zone that the player has left, which only takes its mail.
    dt: Option<Span>,
    inputs: Vec<Input>,
    outputs: Vec<Output>,
}

pub(crate) struct Crowd {
    world: World,
    systems: Schedule,
    /// The rows that the world stands for.
    mirror: Zone,
}

impl Crowd {
    pub(crate) fn new(cast: Arc<Cast>) -> Self {
        let mut world = World::new();
        let agent = |name, rates: &Rates| {
            (
                Identity { name, rates: rates.clone() },
                Walker::default(),
                Pace::default(),
                Needs::default(),
                Idle::default(),
            )
        };
        let guards = cast
            .guards
            .iter()
            .map(|it| (agent(it.name, &it.needs), OnDuty::default(), Percept::Nothing));
        let guards: Vec<_> = world.spawn_batch(guards).collect();
        let critters =
            cast.critters.iter().map(|it| (agent(it.name, &it.needs), Strolls::default()));
        let critters: Vec<_> = world.spawn_batch(critters).collect();
        let names =
            cast.guards.iter().map(|it| it.name).chain(cast.critters.iter().map(|it| it.name));
        let names = names.zip(guards.iter().chain(&critters).copied()).collect();
        world.insert_resource(Roster { cast, guards, critters, names });
        world.init_resource::<Turn>();
        let living =
            (guards::perceive, guards::think, critters::stroll, errands::pursue, walking::walk);
        let running = |turn: Res<Turn>| turn.dt.is_some();
        let mut systems = Schedule::default();
        systems.add_systems(
            (guards::stand_down, errands::hear, living.chain().run_if(running), export).chain(),
        );
        Self { world, systems, mirror: Zone::default() }
    }

    pub(crate) fn run(
        &mut self,
        zone: &mut Zone,
        facts: Facts,
        dt: Option<Span>,
        inputs: Vec<Input>,
        outputs: &mut Vec<Output>,
    ) {
        self.import(zone);
        zone.clock += dt.unwrap_or_default();
        *self.world.resource_mut::<Turn>() =
            Turn { zone: zone.clone(), facts, dt, inputs, outputs: Vec::new() };
        self.systems.run(&mut self.world);
        let mut turn = std::mem::take(&mut *self.world.resource_mut::<Turn>());
        outputs.append(&mut turn.outputs);
        self.mirror = turn.zone.clone();
        *zone = turn.zone;
    }

    /// This takes nothing out of the world, as `resource_scope` would. A world remembers every
    /// removal until it is told to forget.
    fn import(&mut self, zone: &Zone) {
        for (index, row) in zone.guards.changed_since(&self.mirror.guards) {
            if let Some(&entity) = self.world.resource::<Roster>().guards.get(index) {
                let guard = (row.walker.clone(), Needs(row.drive.clone()), OnDuty(row.duty));
                self.world.entity_mut(entity).insert(guard);
            }
        }
        for (index, row) in zone.critters.changed_since(&self.mirror.critters) {
            if let Some(&entity) = self.world.resource::<Roster>().critters.get(index) {
                let critter =
                    (row.walker.clone(), Needs(row.drive.clone()), Strolls(row.strolls_at));
                self.world.entity_mut(entity).insert(critter);
            }
        }
    }
}

/// Writes back the rows that differ.
fn export(
    roster: Res<Roster>,
    mut turn: ResMut<Turn>,
    guards: Query<(&Walker, &Needs, &OnDuty)>,
    critters: Query<(&Walker, &Needs, &Strolls)>,
) {
    let zone = &mut turn.zone;
    for (index, (walker, needs, duty)) in
        roster.guards.iter().filter_map(|it| guards.get(*it).ok()).enumerate()
    {
        if let Some(row) = zone
            .guards
            .get(index)
            .filter(|row| (&row.walker, &row.drive, &row.duty) != (walker, &needs.0, &duty.0))
        {
            *zone.guards.edit(index) = GuardState {
                name: row.name,
                walker: walker.clone(),
                drive: needs.0.clone(),
                duty: duty.0,
            };
        }
    }
    for (index, (walker, needs, strolls)) in
        roster.critters.iter().filter_map(|it| critters.get(*it).ok()).enumerate()
    {
        if let Some(row) = zone.critters.get(index).filter(|row| {
            (&row.walker, &row.drive, row.strolls_at) != (walker, &needs.0, strolls.0)
        }) {
            *zone.critters.edit(index) = CritterState {
                name: row.name,
                walker: walker.clone(),
                drive: needs.0.clone(),
                strolls_at: strolls.0,
            };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_leave_no_record_of_removals_to_pile_up() {
        let (mut crowd, mut zone) = (Crowd::new(Arc::default()), Zone::default());
        let mut removals_after = |ticks| {
            for _ in 0..ticks {
                let dt = Some(Span::from_millis(10));
                crowd.run(&mut zone, Facts::default(), dt, Vec::new(), &mut Vec::new());
            }
            crowd.world.removed_components().iter().map(|(_, of)| of.len()).sum::<usize>()
        };
        assert_eq!(removals_after(1), removals_after(100));
    }
}

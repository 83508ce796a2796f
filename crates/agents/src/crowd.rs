//! The agents of one zone as an ECS world, which is kept from tick to tick.
//!
//! After each tick, the components that have changed are written to the zone's rows, which are what
//! a snapshot holds. Rows are read into the world only when they are not the ones that it wrote: at
//! the start, and after a load or a rewind.

use bevy_ecs::prelude::*;

use crate::components::{Roster, Turn};
use crate::kinds::{Kind, Written};
use crate::{Population, Zone, errands, walking};

pub(crate) struct Crowd {
    world: World,
    systems: Schedule,
}

impl Crowd {
    pub(crate) fn new(population: &Population) -> Self {
        let mut world = World::new();
        world.insert_resource(Roster { floor: population.floor.clone(), ..Roster::default() });
        world.init_resource::<Turn>();
        world.init_resource::<Written>();
        let kinds = || Kind::ALL.iter();
        kinds().for_each(|kind| kind.code.spawn(population, &mut world));

        let shared = [errands::pursue.into_configs(), walking::walk.into_configs()];
        let living = kinds().map(|kind| (kind.decide)()).chain(shared);
        let steps = (kinds().filter_map(|kind| (kind.prepare)()))
            .chain([errands::hear.into_configs()])
            .chain(living.map(|step| step.run_if(|turn: Res<Turn>| turn.dt.is_some())))
            .chain(kinds().map(|kind| (kind.write)()));
        let mut systems = Schedule::default();
        steps.reduce(|first, next| (first, next).chain()).map(|all| systems.add_systems(all));
        Self { world, systems }
    }

    /// Plays a tick, and returns it with what the agents tell.
    pub(crate) fn run(&mut self, zone: &mut Zone, mut turn: Turn) -> Turn {
        zone.clock += turn.dt.unwrap_or_default();
        turn.now = zone.clock;
        let written = std::mem::replace(&mut self.world.resource_mut::<Written>().0, zone.clone());
        Kind::ALL.iter().for_each(|kind| kind.code.read(zone, &written, &mut self.world));
        *self.world.resource_mut::<Turn>() = turn;
        self.systems.run(&mut self.world);
        zone.clone_from(&self.world.resource::<Written>().0);
        std::mem::take(&mut *self.world.resource_mut::<Turn>())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Critter, Walker};

    #[test]
    fn a_tick_reads_no_row_and_leaves_no_record_of_removals() {
        let critters = vec![Critter::new("idler", [0.0, 0.0])];
        let (population, mut zone) =
            (Population { critters, ..Default::default() }, Zone::default());
        Kind::ALL.iter().for_each(|kind| _ = kind.code.fit(&population, &mut zone));
        let (mut crowd, start) = (Crowd::new(&population), zone.clone());
        let mut run = |zone: &mut Zone, stride: Option<f32>| {
            for mut walker in crowd.world.query::<&mut Walker>().iter_mut(&mut crowd.world) {
                walker.stride = stride.unwrap_or(walker.stride);
            }
            crowd.run(zone, Turn::default());
            let removals = crowd.world.removed_components().iter().map(|(_, of)| of.len());
            (zone.critters[0].walker.stride, removals.sum::<usize>())
        };
        let (_, removals) = run(&mut zone, None);
        assert_eq!(run(&mut zone, Some(0.5)), (0.5, removals), "the component is what counts");
        assert_eq!(run(&mut start.clone(), None), (0.0, removals), "until a rewind");
    }
}

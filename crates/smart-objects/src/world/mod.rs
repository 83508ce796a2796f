//! The objects of one zone as an ECS world.
//!
//! The zone's rows are the truth. The world is brought in line with them before a tick, its systems
//! run, and the components that changed are written back. Entities are only ever reached by slot or
//! by name, because their own order differs after a restore.

mod claims;
mod components;
mod directory;
mod effects;
mod handles;
mod hands;
mod offers;
mod requests;

use std::sync::Arc;

use bevy_ecs::prelude::*;
use sixfold_core::{BodyId, Rows, Vec3Swizzles};

use self::components::{Adverts, Agenda, Appearance, Identity, Objects, Place, Rules, Turn};
use self::directory::{Directory, Listing};
use crate::catalog::ZoneCatalog;
use crate::focus::{Pick, Weigh};
use crate::{Effects, Facts, Input, Output, Thing, Zone};

pub(crate) struct ZoneWorld {
    world: World,
    systems: Schedule,
    /// The rows that the world stands for.
    mirror: Rows<Thing>,
}

impl ZoneWorld {
    pub(crate) fn new(catalog: Arc<ZoneCatalog>, effects: Effects, weigh: Weigh) -> Self {
        let mut world = World::new();
        world.insert_resource(Rules { catalog, effects, weigh });
        world.init_resource::<Directory>();
        world.init_resource::<Turn>();
        let mut systems = Schedule::default();
        let export = |mut objects: Objects<'_, '_>| objects.export();
        let time = (
            requests::follow_loose_objects,
            claims::follow_conditions,
            claims::ring_alarms,
            effects::apply,
            export,
        );
        let users = (hands::follow_hands, requests::answer, effects::apply, export);
        systems.add_systems((time.chain(), users.chain()).chain());
        Self { world, systems, mirror: Rows::default() }
    }

    pub(crate) fn run(
        &mut self,
        zone: &mut Zone,
        facts: Facts,
        inputs: Vec<Input>,
        running: bool,
    ) -> Vec<Output> {
        self.import(&zone.things);
        *self.world.resource_mut::<Turn>() =
            Turn { zone: zone.clone(), facts, inputs, running, ..Turn::default() };
        self.systems.run(&mut self.world);
        let mut turn = std::mem::take(&mut *self.world.resource_mut::<Turn>());
        self.mirror = turn.zone.things.clone();
        if turn.prune {
            let catalog = &self.world.resource::<Rules>().catalog;
            turn.zone.things.retain(|thing| !thing.is_over() || catalog.places(thing.name));
        }
        turn.zone.things.extend(turn.born);
        self.import(&turn.zone.things);
        *zone = turn.zone;
        turn.outputs
    }

    /// The action that each body has a claim on, or glances at.
    pub(crate) fn focused(&self, zone: &Zone) -> Vec<(BodyId, Pick)> {
        let pick = |(entity, action)| {
            Some(Pick { slot: self.world.get::<Identity>(entity)?.slot, action })
        };
        let directory = self.world.resource::<Directory>();
        let glances = zone.glances.iter().filter_map(|(name, it)| {
            Some((BodyId::Other(*name), (*directory.names.get(it.object)?, it.action)))
        });
        directory
            .of_bodies()
            .chain(glances)
            .filter_map(|(body, claim)| Some((body, pick(claim)?)))
            .collect()
    }

    /// Replaces the entities of the rows that differ, so that a short rewind costs little.
    pub(crate) fn import(&mut self, things: &Rows<Thing>) {
        if self.mirror.same(things) {
            return;
        }
        let catalog = Arc::clone(&self.world.resource::<Rules>().catalog);
        let mut directory = std::mem::take(&mut *self.world.resource_mut::<Directory>());
        for (slot, old) in self.mirror.changed_since(things) {
            directory.forget(old);
            self.world.despawn(directory.slots[slot].entity);
        }
        // The world remembers every removal until it is told to forget, and nothing here reads them.
        self.world.clear_trackers();
        directory.slots.resize(things.len(), Listing::default());
        for (slot, thing) in things.changed_since(&self.mirror) {
            let blueprint = catalog.blueprint(slot, thing).cloned().unwrap_or_default();
            let (at, reach, needs) = (thing.position.xz(), blueprint.reach, blueprint.needs);
            let entity = self.world.spawn((
                Identity { slot, name: thing.name, kind: thing.kind, parent: thing.parent },
                blueprint,
                Place(thing.position),
                Appearance(thing.look),
                Adverts(thing.adverts.clone()),
                Agenda(thing.pending.clone()),
            ));
            directory.learn(slot, thing, Listing { entity: entity.id(), at, reach, needs });
        }
        *self.world.resource_mut::<Directory>() = directory;
        self.mirror = things.clone();
    }
}

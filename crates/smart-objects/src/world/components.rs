use std::collections::VecDeque;
use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_ecs::system::SystemParam;
use sixfold_core::{GameTime, Heading, Name, Shared, Span, Vec3};

use super::directory::Directory;
use crate::catalog::{Blueprint, ZoneCatalog};
use crate::focus::Weigh;
use crate::state::Holder;
use crate::{
    Action, Advert, Effect, Effects, Facts, Input, Look, Outcome, Output, Pending, Thing, Zone,
};

#[derive(Component, Clone, Copy)]
pub(super) struct Identity {
    pub(super) slot: usize,
    pub(super) name: Name,
    pub(super) kind: Option<Name>,
    pub(super) parent: Option<Name>,
}

#[derive(Component)]
pub(super) struct Place(pub(super) Vec3);

#[derive(Component)]
pub(super) struct Appearance(pub(super) Look);

#[derive(Component)]
pub(super) struct Adverts(pub(super) Shared<Vec<Advert>>);

#[derive(Component)]
pub(super) struct Agenda(pub(super) Shared<Vec<Pending>>);

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Object {
    pub(super) entity: Entity,
    pub(super) identity: &'static Identity,
    pub(super) blueprint: &'static Blueprint,
    pub(super) place: &'static mut Place,
    pub(super) look: &'static mut Appearance,
    pub(super) adverts: &'static mut Adverts,
    pub(super) agenda: &'static mut Agenda,
}

impl<'w> ObjectReadOnlyItem<'w, '_> {
    /// Its actions that are on offer, whoever has claimed them, each with its index.
    pub(super) fn offered(
        &self,
        facts: &'w Facts,
    ) -> impl Iterator<Item = (usize, &'w Action, &'w Advert)> + use<'w> {
        let (blueprint, adverts) = (self.blueprint, self.adverts);
        let carried = facts.all_carried().any(|(_, name)| name == self.identity.name);
        let adverts = if carried { &[] } else { &adverts.0[..] };
        blueprint.offered(self.look.0, adverts, &facts.met)
    }

    pub(super) fn place_of(&self, action: &Action) -> Vec3 {
        self.place.0 + self.blueprint.offset(action.offset)
    }
}

/// What holds for a whole game.
#[derive(Resource)]
pub(super) struct Rules {
    pub(super) catalog: Arc<ZoneCatalog>,
    pub(super) effects: Effects,
    pub(super) weigh: Weigh,
}

/// Effects that are to apply in this tick.
pub(super) struct DueEffects {
    /// Whose they are, unless they are a trigger's.
    pub(super) object: Option<Entity>,
    pub(super) cause: Option<(Holder, Heading)>,
    pub(super) effects: Vec<Effect>,
    pub(super) occasion: Occasion,
}

/// What has made effects due.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Occasion {
    /// An action, a trigger, or a fall off the world.
    Now,
    /// A handle has clicked over. The hand has moved it, so no motion shows it moving again.
    Drag,
    /// A delay is over. Once begun, it applies even if its object has gone.
    Delay,
}

/// What goes into one tick, and what comes out.
#[derive(Resource, Default)]
pub(super) struct Turn {
    pub(super) zone: Zone,
    pub(super) facts: Facts,
    pub(super) inputs: Vec<Input>,
    pub(super) outputs: Vec<Output>,
    pub(super) due_effects: VecDeque<DueEffects>,
    /// The objects to export. Listing them spares a look at every other object's change ticks.
    pub(super) touched: Vec<Entity>,
    pub(super) born: Vec<Thing>,
    /// Whether the player is in the zone. If not, the facts know nothing.
    pub(super) running: bool,
    /// Whether an object that is gone may be done with its row.
    pub(super) prune: bool,
}

/// All that a system works on.
#[derive(SystemParam)]
pub(super) struct Objects<'w, 's> {
    query: Query<'w, 's, Object>,
    pub(super) directory: ResMut<'w, Directory>,
    pub(super) turn: ResMut<'w, Turn>,
    pub(super) rules: Res<'w, Rules>,
}

impl<'s> Objects<'_, 's> {
    pub(super) fn named(&self, name: Name) -> Option<Entity> {
        self.directory.names.get(name).copied()
    }

    pub(super) fn read(&self, entity: Entity) -> Option<ObjectReadOnlyItem<'_, 's>> {
        self.query.get(entity).ok()
    }

    pub(super) fn edit(&mut self, entity: Entity) -> Option<ObjectItem<'_, 's>> {
        self.turn.touched.push(entity);
        self.query.get_mut(entity).ok()
    }

    /// Writes the objects that were touched back to the zone's rows.
    pub(super) fn export(&mut self) {
        for entity in std::mem::take(&mut self.turn.touched) {
            let Some(object) = self.read(entity) else { continue };
            let Identity { slot, name, kind, parent } = *object.identity;
            let (position, look) = (object.place.0, object.look.0);
            let (adverts, pending) = (object.adverts.0.clone(), object.agenda.0.clone());
            let thing = Thing { name, kind, parent, position, look, adverts, pending };
            self.turn.zone.things.set(slot, thing);
        }
    }

    /// Keeps the zone's clock running for that long, and returns when that will be.
    pub(super) fn keep_time(&mut self, seconds: f32) -> GameTime {
        let end = self.turn.zone.clock + Span::from_secs(seconds);
        self.turn.zone.busy_until = self.turn.zone.busy_until.max(end);
        end
    }

    /// Has an object looked at again in some later tick, after that long.
    pub(super) fn set_alarm(&mut self, object: Name, seconds: f32) -> GameTime {
        let due = self.keep_time(seconds.max(1e-6));
        self.directory.alarms.insert((due, object));
        due
    }

    pub(super) fn cause(&mut self, object: Name, at: Vec3, by: Option<Holder>, outcome: Outcome) {
        let (zone, user) = (self.turn.facts.zone, by.map(|it| it.user));
        let caused = Output::Caused { zone, object, user, at, outcome };
        self.turn.outputs.push(caused.about(by.map(|it| it.body).unwrap_or_default()));
    }
}

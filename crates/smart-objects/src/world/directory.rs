use std::collections::{BTreeMap, BTreeSet};

use bevy_ecs::prelude::*;
use sixfold_core::{BodyId, GameTime, Lookup, Name, Vec2};

use crate::catalog::Needs;
use crate::state::Holder;
use crate::{Thing, User};

/// An entity, with enough about it to pass it over unread when it is of no use.
#[derive(Clone, Copy)]
pub(super) struct Listing {
    pub(super) entity: Entity,
    pub(super) at: Vec2,
    pub(super) reach: f32,
    pub(super) needs: Needs,
}

impl Default for Listing {
    fn default() -> Self {
        Self { entity: Entity::PLACEHOLDER, at: Vec2::ZERO, reach: 0.0, needs: Needs::default() }
    }
}

/// Indexes over the entities.
#[derive(Resource, Default)]
pub(super) struct Directory {
    pub(super) slots: Vec<Listing>,
    pub(super) names: Lookup<Entity>,
    /// Each user's claim: the object, and the index of the action.
    pub(super) holders: BTreeMap<Holder, (Entity, usize)>,
    /// When an object may have something due. An alarm can be stale, and then does nothing.
    pub(super) alarms: BTreeSet<(GameTime, Name)>,
}

impl Directory {
    /// The claims that bodies hold.
    pub(super) fn of_bodies(&self) -> impl Iterator<Item = (BodyId, (Entity, usize))> {
        let bodies = self.holders.iter().take_while(|(holder, _)| holder.user == User::Player);
        bodies.map(|(holder, claim)| (holder.body, *claim))
    }

    pub(super) fn learn(&mut self, slot: usize, thing: &Thing, listing: Listing) {
        self.slots[slot] = listing;
        self.names.insert(thing.name, listing.entity);
        for (index, advert) in thing.adverts.iter().enumerate() {
            let held = (listing.entity, index);
            self.holders.extend(advert.claim.map(|claim| (claim.holder(), held)));
        }
        self.alarms.extend(thing.alarms().map(|due| (due, thing.name)));
    }

    pub(super) fn forget(&mut self, thing: &Thing) {
        self.names.remove(thing.name);
        for claim in thing.adverts.iter().filter_map(|advert| advert.claim) {
            self.holders.remove(&claim.holder());
        }
        // After a load the clock may be far behind these, and never come to them.
        thing.alarms().for_each(|due| _ = self.alarms.remove(&(due, thing.name)));
    }
}

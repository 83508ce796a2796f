//! What is free near an agent.

use sixfold_core::{Name, Vec3, Vec3Swizzles};

use super::components::Objects;
use super::directory::Listing;
use crate::catalog::Needs;
use crate::{Offer, User};

/// How many offers an agent gets for each need, in case it can't reach the closest.
const CHOICES: usize = 3;

impl Objects<'_, '_> {
    /// For each need, the closest few. Objects are read from the nearest outward, until no further
    /// one could be among those.
    pub(super) fn offers(&self, user: User, from: Vec3, radius: f32, needs: &[Name]) -> Vec<Offer> {
        let mut offers = Vec::new();
        let near = self.near(from, radius, Needs::of(needs.iter().copied()));
        for &need in needs {
            let (wanted, mut found) =
                (Needs::of([need]), Vec::<((f32, usize, usize), Offer)>::new());
            for (least, listing) in near.iter().filter(|(_, listing)| listing.needs.overlap(wanted))
            {
                if found.get(CHOICES - 1).is_some_and(|(rank, _)| rank.0 < least * least) {
                    break;
                }
                let Some(object) = self.read(listing.entity) else { continue };
                for (index, action, advert) in object.offered(&self.turn.facts) {
                    let at = if action.internal { from } else { object.place_of(action) };
                    let rank = (at.distance_squared(from), object.identity.slot, index);
                    let free =
                        rank.0 <= radius * radius && advert.claim.is_none() && action.admits(user);
                    if let Some(&amount) = action.needs.get(&need).filter(|_| free) {
                        let object = object.identity.name;
                        let offer = Offer { object, action: action.name, at, need, amount };
                        found.insert(found.partition_point(|other| other.0 < rank), (rank, offer));
                    }
                }
            }
            offers.extend(found.into_iter().take(CHOICES).map(|(_, offer)| offer));
        }
        offers
    }

    /// The objects that may meet a need within the radius, nearest first. Each comes with a lower
    /// bound on the distance to its actions.
    fn near(&self, from: Vec3, radius: f32, needs: Needs) -> Vec<(f32, Listing)> {
        let (listings, mut near) = (&self.directory.slots, Vec::new());
        self.rules.catalog.near(from.xz(), radius, listings.len()).for_each(|slot| {
            let listing = listings[slot];
            // The centimetre covers rounding.
            let least = (listing.at.distance(from.xz()) - listing.reach - 0.01).max(0.0);
            if least <= radius && listing.needs.overlap(needs) {
                near.push((least, listing));
            }
        });
        near.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        near
    }
}

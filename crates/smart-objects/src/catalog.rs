use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use bevy_ecs::component::Component;
use sixfold_core::{
    Condition, Grid, Heading, Lookup, Name, Rows, Shared, Vec2, Vec3, Vec3Swizzles,
};

use crate::{Action, Advert, Effect, Kind, Kinds, Look, Object, Setting, Setup, Thing, User};

/// What never changes about an object.
#[derive(Clone, Debug, Default, Component)]
pub(crate) struct Blueprint {
    pub(crate) kind: Shared<Kind>,
    pub(crate) heading: Heading,
    pub(crate) target: Option<Name>,
    /// How far from the object the player can take one of its actions.
    pub(crate) extent: f32,
    /// The same for an agent, who can take an internal one anywhere.
    pub(crate) reach: f32,
    pub(crate) needs: Needs,
}

/// A bit for each need that an object's actions meet. Two needs may share a bit, so an overlap may
/// be false, but none is ever missed.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Needs(u64);

impl Needs {
    pub(crate) fn of(needs: impl IntoIterator<Item = Name>) -> Self {
        let bit = |need: Name| 1 << (need.as_str().bytes().fold(0, u8::wrapping_add) % 64);
        Self(needs.into_iter().fold(0, |bits, need| bits | bit(need)))
    }

    pub(crate) fn overlap(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl Blueprint {
    fn new(kind: Shared<Kind>, heading: Heading, target: Option<Name>) -> Self {
        let anywhere = kind.actions.iter().any(|action| action.internal);
        let extent = kind.reach();
        let needs = Needs::of(kind.actions.iter().flat_map(|action| action.needs.keys().copied()));
        let reach = if anywhere { f32::INFINITY } else { extent };
        Self { kind, heading, target, extent, reach, needs }
    }

    fn of(object: &Object, kinds: &Kinds) -> Self {
        Self::new(kinds.of(object), object.heading, object.target)
    }

    /// Whether it is solid or can shed light.
    pub(crate) fn is_scenery(&self) -> bool {
        self.kind.is_solid() || self.kind.light.is_some()
    }

    /// Where a point of the object lies, from its position.
    pub(crate) fn offset(&self, offset: Vec3) -> Vec3 {
        if offset == Vec3::ZERO { offset } else { self.heading.rotation() * offset }
    }

    /// The actions that an object has on offer, whoever has claimed them, each with its index.
    pub(crate) fn offered<'a>(
        &'a self,
        look: Look,
        adverts: &'a [Advert],
        met: &'a BTreeSet<Condition>,
    ) -> impl Iterator<Item = (usize, &'a Action, &'a Advert)> {
        let allowed = |action: &Action| action.condition.is_none_or(|it| met.contains(&it));
        self.advertised(look, adverts).filter(move |(_, action, _)| allowed(action))
    }

    /// The same, whatever their conditions.
    pub(crate) fn advertised<'a>(
        &'a self,
        look: Look,
        adverts: &'a [Advert],
    ) -> impl Iterator<Item = (usize, &'a Action, &'a Advert)> {
        let all = self.kind.actions.iter().zip(adverts).enumerate();
        all.filter_map(move |(index, (action, advert))| {
            let staged = action.stages.is_empty() || action.stages.contains(&look.stage);
            (!look.gone && advert.on && staged).then_some((index, action, advert))
        })
    }
}

/// A level's objects by zone, with their kinds worked out and an index of where they are.
pub(crate) type Catalog = BTreeMap<Name, Arc<ZoneCatalog>>;

/// One zone of the catalog. An object's *slot* is its place among the zone's rows.
#[derive(Debug)]
pub(crate) struct ZoneCatalog {
    pub(crate) kinds: Kinds,
    /// The level's objects by slot: name, foot and blueprint.
    pub(crate) placed: Vec<(Name, Vec3, Blueprint)>,
    /// Their slots.
    slots: Lookup<usize>,
    /// The slots of those that are solid or can shed light.
    pub(crate) scenery: Vec<usize>,
    travellers: Arc<Travellers>,
    /// The blueprint of each kind, for the objects that are spawned.
    spawned: Lookup<Blueprint>,
    /// Each fixed object's box holds every point from which it can be used.
    fixed: Grid,
    /// How many those are. The rest have no fixed place: they are loose, or have an internal action.
    anchored: usize,
    /// The greatest extent of any object that there is, or can be.
    pub(crate) widest: f32,
    /// The places of the actions that finish the game.
    pub(crate) goals: Vec<Vec3>,
    /// The places of those that can open a gate, each with that gate.
    pub(crate) keys: Vec<(Vec3, Name)>,
}

/// The level's objects that travel, whichever zone they began in.
#[derive(Debug)]
struct Travellers {
    blueprints: Lookup<Blueprint>,
    /// The greatest extent among them.
    widest: f32,
}

pub(crate) fn of(setup: &Setup) -> Catalog {
    let kinds = Kinds::new(&setup.kinds);
    let travels =
        |it: &&Object| it.kind.and_then(|kind| kinds.get(kind)).is_some_and(|it| it.travels());
    let travellers = setup.zones.values().flat_map(|stock| &stock.objects).filter(travels);
    let travellers = Vec::from_iter(travellers.map(|it| (it.name, Blueprint::of(it, &kinds))));
    let widest = travellers.iter().map(|it| it.1.extent).fold(0.0, f32::max);
    let travellers = Arc::new(Travellers { blueprints: travellers.into_iter().collect(), widest });
    let catalog =
        |objects| Arc::new(ZoneCatalog::new(kinds.clone(), objects, Arc::clone(&travellers)));
    setup.zones.iter().map(|(name, stock)| (*name, catalog(&stock.objects[..]))).collect()
}

impl ZoneCatalog {
    fn new(kinds: Kinds, objects: &[Object], travellers: Arc<Travellers>) -> Self {
        let mut names = BTreeSet::new();
        let sound = objects.iter().filter(|it| it.position.is_finite() && names.insert(it.name));
        let mut placed: Vec<_> =
            sound.map(|it| (it.name, it.position, Blueprint::of(it, &kinds))).collect();
        let roams =
            |kind: &Kind| kind.body.is_some() || kind.actions.iter().any(|action| action.internal);
        // The rows that change most lie together, so a snapshot shares more of the rest.
        placed.sort_by_key(|placed| roams(&placed.2.kind));
        let anchored = placed.partition_point(|placed| !roams(&placed.2.kind));
        let bounds =
            |(_, foot, it): &(_, Vec3, Blueprint)| [foot.xz() - it.extent, foot.xz() + it.extent];
        let fixed = Grid::new(placed[..anchored].iter().map(bounds));
        let (mut goals, mut keys) = (Vec::new(), Vec::new());
        for (_, foot, blueprint) in &placed {
            for action in blueprint.kind.actions.iter().filter(|it| it.admits(User::Player)) {
                let at = *foot + blueprint.offset(action.offset);
                for (_, effect) in Effect::walk(&action.effects) {
                    match effect {
                        Effect::Finish => goals.push(at),
                        Effect::Gate(change) if change.set != Setting::Shut => {
                            keys.extend(change.name.or(blueprint.target).map(|gate| (at, gate)));
                        }
                        _ => {}
                    }
                }
            }
        }
        let of_kind = |kind: &Kind| {
            Some((kind.name, Blueprint::new(kinds.get(kind.name)?.clone(), Heading::NORTH, None)))
        };
        let spawned = kinds.iter().filter_map(of_kind).collect();
        let extents =
            placed.iter().map(|placed| placed.2.extent).chain(kinds.iter().map(Kind::reach));
        let widest = extents.fold(travellers.widest, f32::max);
        let slots = placed.iter().enumerate().map(|(slot, placed)| (placed.0, slot)).collect();
        let scenery = (0..placed.len()).filter(|slot| placed[*slot].2.is_scenery()).collect();
        Self {
            kinds,
            placed,
            slots,
            scenery,
            travellers,
            spawned,
            fixed,
            anchored,
            widest,
            goals,
            keys,
        }
    }

    /// Whether the level puts an object of that name in this zone.
    pub(crate) fn places(&self, name: Name) -> bool {
        self.slots.get(name).is_some()
    }

    /// The slot of the object of that name among these rows.
    pub(crate) fn slot(&self, name: Name, things: &Rows<Thing>) -> Option<usize> {
        let placed = self.slots.get(name).copied().filter(|slot| *slot < things.len());
        placed.or_else(|| (self.placed.len()..things.len()).find(|slot| things[*slot].name == name))
    }

    /// The slots, of `count` in all, of the objects that may be usable within `radius` of `at`.
    pub(crate) fn near(&self, at: Vec2, radius: f32, count: usize) -> impl Iterator<Item = usize> {
        let fixed = self.fixed.touching(at - radius, at + radius);
        fixed.filter(move |slot| *slot < count).chain(self.anchored..count)
    }

    /// The blueprint of the thing in a slot, unless it is of no kind that the level knows.
    pub(crate) fn blueprint(&self, slot: usize, thing: &Thing) -> Option<&Blueprint> {
        self.placed.get(slot).map(|placed| &placed.2).or_else(|| self.unplaced(thing))
    }

    /// The blueprint of a thing that was spawned, or has come from another zone.
    pub(crate) fn unplaced(&self, thing: &Thing) -> Option<&Blueprint> {
        match thing.parent {
            Some(_) => self.spawned.get(thing.kind?),
            None => self.travellers.blueprints.get(thing.name),
        }
    }
}

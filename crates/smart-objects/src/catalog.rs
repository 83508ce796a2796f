use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use bevy_ecs::component::Component;
use sixfold_core::{Grid, Heading, Name, Shared, Vec2, Vec3, Vec3Swizzles};

use crate::{Action, Effect, Kind, Kinds, Object, Setting, Setup, Thing, User};

/// What never changes about an object.
#[derive(Clone, Debug, Component)]
pub(crate) struct Blueprint {
    pub(crate) kind: Shared<Kind>,
    pub(crate) heading: Heading,
    pub(crate) target: Option<Name>,
    /// How far from the object one of its actions can be taken. An internal one has no limit.
    pub(crate) reach: f32,
}

impl Blueprint {
    fn new(kind: Shared<Kind>, heading: Heading, target: Option<Name>) -> Self {
        let anywhere = kind.actions.iter().any(|action| action.internal);
        Self { reach: if anywhere { f32::INFINITY } else { kind.reach() }, kind, heading, target }
    }

    /// Where a point of the object lies, from its position.
    pub(crate) fn offset(&self, offset: Vec3) -> Vec3 {
        if offset == Vec3::ZERO { offset } else { self.heading.rotation() * offset }
    }

    /// Whether an action is on offer in a stage.
    pub(crate) fn staged(action: &Action, stage: Name) -> bool {
        action.stages.is_empty() || action.stages.contains(&stage)
    }
}

/// A level's objects with their kinds worked out, and an index of where they are.
#[derive(Debug)]
pub(crate) struct Catalog {
    pub(crate) zones: BTreeMap<Name, Arc<Shelf>>,
}

/// One zone of the catalog. An object's *slot* is its place among the zone's rows.
#[derive(Debug)]
pub(crate) struct Shelf {
    pub(crate) kinds: Kinds,
    /// The level's objects by slot: name, foot and blueprint.
    pub(crate) placed: Vec<(Name, Vec3, Blueprint)>,
    /// Each fixed object's box holds every point from which it can be used.
    fixed: Grid,
    /// How many those are. The rest have no fixed place: they are loose, or have an internal action.
    anchored: usize,
    /// The places of the actions that finish the game.
    pub(crate) goals: Vec<Vec3>,
    /// The places of those that can open a gate, each with that gate.
    pub(crate) keys: Vec<(Vec3, Name)>,
}

impl Catalog {
    pub(crate) fn new(setup: &Setup) -> Self {
        let kinds = Kinds::new(&setup.kinds);
        let shelf = |objects| Arc::new(Shelf::new(kinds.clone(), objects));
        let zones =
            setup.zones.iter().map(|(name, stock)| (*name, shelf(&stock.objects[..]))).collect();
        Self { zones }
    }
}

impl Shelf {
    fn new(kinds: Kinds, objects: &[Object]) -> Self {
        let mut names = BTreeSet::new();
        let sound = objects.iter().filter(|it| it.position.is_finite() && names.insert(it.name));
        let blueprint = |it: &Object| Blueprint::new(kinds.of(it), it.heading, it.target);
        let mut placed: Vec<_> = sound.map(|it| (it.name, it.position, blueprint(it))).collect();
        let roams =
            |kind: &Kind| kind.body.is_some() || kind.actions.iter().any(|action| action.internal);
        // The rows that change most lie together, so a snapshot shares more of the rest.
        placed.sort_by_key(|placed| roams(&placed.2.kind));
        let anchored = placed.partition_point(|placed| !roams(&placed.2.kind));
        let fixed =
            Grid::new(placed[..anchored].iter().map(|(_, foot, Blueprint { kind, .. })| {
                let reach = kind.reach();
                [foot.xz() - reach, foot.xz() + reach]
            }));
        let (mut goals, mut keys) = (Vec::new(), Vec::new());
        for (_, foot, blueprint) in &placed {
            for action in blueprint.kind.actions.iter().filter(|it| it.admits(User::Player)) {
                let at = *foot + blueprint.offset(action.offset);
                for effect in Effect::walk(&action.effects) {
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
        Self { kinds, placed, fixed, anchored, goals, keys }
    }

    /// The slots, of `count` in all, of the objects that may have an action within range of a point
    /// that is `radius` from this one.
    pub(crate) fn near(
        &self,
        point: Vec2,
        radius: f32,
        count: usize,
    ) -> impl Iterator<Item = usize> {
        self.fixed.touching(point - radius, point + radius).chain(self.anchored..count)
    }

    /// The kind of the thing in a slot.
    pub(crate) fn kind(&self, slot: usize, thing: &Thing) -> Option<&Shared<Kind>> {
        self.placed.get(slot).map(|placed| &placed.2.kind).or_else(|| self.kinds.get(thing.kind?))
    }

    pub(crate) fn blueprint(&self, slot: usize, thing: &Thing) -> Blueprint {
        let spawned = || {
            Blueprint::new(
                self.kind(slot, thing).cloned().unwrap_or_default(),
                Heading::NORTH,
                None,
            )
        };
        self.placed.get(slot).map_or_else(spawned, |placed| placed.2.clone())
    }
}

//! One zone's geometry, read from its plain values, so that a level with faults is drawn too.

mod figure;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde_json::Value;
use sixfold_core::{Direction, Hex, Location, Name, Shared, Vec2, Walls};
use sixfold_smart_objects::{Kind, Kinds};
use sixfold_vision::Occluders;
use sixfold_zones::{Bridge, Gate, Layout, Plan, Setup, Way};

use crate::thing::{Sort, Thing};
use crate::values::{decode, items, name};
pub(crate) use figure::{Detail, Figure, Ground, slots};

/// A copy shares all that it doesn't change.
#[derive(Clone)]
pub(crate) struct Sketch {
    pub(crate) zone: usize,
    pub(crate) name: Name,
    pub(crate) ground: Ground,
    pub(crate) kinds: Arc<Kinds>,
    /// For each sort, in the level's order.
    lists: [Arc<Vec<Arc<Figure>>>; Sort::ALL.len()],
    /// The walls that its solid objects stand for.
    props: Shared<Walls>,
    layout: Layout,
}

impl Sketch {
    pub(crate) fn of(level: &Value, zone: usize) -> Self {
        let own: Vec<Kind> = items(&level["kinds"]).iter().filter_map(decode).collect();
        let (name, kinds) = (name(&level["zones"][zone]["name"]), Arc::new(Kinds::new(&own)));
        let (ground, lists, props, layout) = Default::default();
        let empty =
            Self { zone, name: name.unwrap_or_default(), ground, kinds, lists, props, layout };
        let all = Sort::ALL.into_iter().flat_map(|sort| Thing::all(level, zone, sort));
        empty.with(all.map(|(thing, value)| (thing, Some(value))))
    }

    /// With other values for some things, or without them. It costs as much as the lists that they are in.
    pub(crate) fn with<'a>(
        &self,
        changes: impl Iterator<Item = (Thing, Option<&'a Value>)>,
    ) -> Self {
        let mut by_sort = BTreeMap::<Sort, Vec<_>>::new();
        for change in changes.filter(|(thing, _)| thing.zone == self.zone) {
            by_sort.entry(change.0.sort).or_default().push(change);
        }
        let mut next = self.clone();
        // Platforms come first, since the rest is placed from them.
        for (sort, changes) in &by_sort {
            let changed = BTreeSet::from_iter(changes.iter().map(|(thing, _)| thing.index));
            let kept = self.all(*sort).iter().filter(|it| !changed.contains(&it.thing.index));
            let read = |(thing, value): &(Thing, Option<&Value>)| {
                Figure::read(*thing, (*value)?, &next.ground, &next.kinds).map(Arc::new)
            };
            let mut list = Vec::from_iter(kept.cloned().chain(changes.iter().filter_map(read)));
            list.sort_by_key(|it| it.thing.index);
            next.lists[*sort as usize] = Arc::new(list);
            if *sort == Sort::Platform {
                next.lay_ground();
            }
        }
        if by_sort
            .keys()
            .any(|it| matches!(it, Sort::Platform | Sort::Bridge | Sort::Wall | Sort::Gate))
        {
            next.lay_out();
        }
        next
    }

    pub(crate) fn set_props(&mut self, props: &Shared<Walls>) {
        if std::mem::replace(&mut self.props, props.clone()) != *props {
            self.lay_out();
        }
    }

    fn lay_ground(&mut self) {
        let platforms = || self.all(Sort::Platform).iter();
        let top = |it: &Arc<Figure>| match it.detail {
            Detail::Platform { height } => Some((it.cell?, height)),
            _ => None,
        };
        let named = platforms().filter_map(|it| Some((it.name?, it.cell?)));
        let floor = Shared::new(platforms().filter_map(top).collect());
        self.ground = Ground { floor, named: Shared::new(named.collect()) };
    }

    fn lay_out(&mut self) {
        let (mut plan, mut walls) = (Plan::new(self.name, []), Vec::new());
        let sorts = [Sort::Bridge, Sort::Wall, Sort::Gate].into_iter();
        for figure in sorts.flat_map(|sort| self.all(sort)) {
            match (&figure.detail, figure.cell, figure.name) {
                (&Detail::Bridge { direction, to: Some(to) }, Some(from), _) => {
                    plan.bridges.push(Bridge::new(from, direction, to));
                }
                (Detail::Barrier { wall, .. }, ..) if wall.from == wall.to => {}
                (&Detail::Barrier { wall, is_open }, _, Some(name)) => {
                    plan.gates.push(Gate::new(name, wall, is_open));
                }
                (Detail::Barrier { wall, .. }, ..) => walls.push(*wall),
                _ => {}
            }
        }
        (plan.floor, plan.walls, plan.props) =
            (self.ground.floor.clone(), walls.into(), self.props.clone());
        self.layout = Layout::new(&Setup::new(vec![plan]));
    }

    pub(crate) fn all(&self, sort: Sort) -> &[Arc<Figure>] {
        &self.lists[sort as usize]
    }

    /// In the order of drawing.
    pub(crate) fn figures(&self) -> impl DoubleEndedIterator<Item = &Figure> + Clone {
        self.lists.iter().flat_map(|list| list.iter()).map(|it| &**it)
    }

    pub(crate) fn figure(&self, thing: Thing) -> Option<&Figure> {
        let list = self.all(thing.sort);
        Some(&list[list.binary_search_by_key(&thing, |it| it.thing).ok()?])
    }

    pub(crate) fn has(&self, cell: Hex) -> bool {
        self.ground.floor.height(cell).is_some()
    }

    pub(crate) fn platform(&self, cell: Hex) -> Option<&Figure> {
        self.all(Sort::Platform).iter().find(|it| it.cell == Some(cell)).map(|it| &**it)
    }

    /// What a press at a point would pick: the nearest thing within reach, or else the platform.
    pub(crate) fn pick(&self, point: Vec2, reach: f32) -> Option<&Figure> {
        let may_be_near = |it: &&Figure| {
            let [low, high] = it.bounds();
            it.thing.sort != Sort::Platform && point.clamp(low, high).distance(point) <= reach
        };
        // What stands on a round or a rail is picked before that line.
        let away = |it: &Figure| it.foot().distance(point).min(it.distance(point) + reach / 2.0);
        let near =
            self.figures().rev().filter(may_be_near).filter(|it| it.distance(point) <= reach);
        near.min_by(|a, b| away(a).total_cmp(&away(b)))
            .or_else(|| self.platform(Hex::containing(point)))
    }

    /// Where a portal leads, with the gates as they are written.
    pub(crate) fn way(&self, from: Hex, direction: Direction) -> Way {
        self.layout.way(Location::new(self.name, from), direction)
    }

    pub(crate) fn has_bridge(&self, from: Hex, direction: Direction) -> bool {
        self.layout.zone(self.name).is_some_and(|zone| zone.bridge(from, direction).is_some())
    }

    pub(crate) fn occluders(&self) -> Occluders {
        let zone = self.layout.zone(self.name);
        zone.map(|zone| Occluders::new(zone.floor(), zone.walls())).unwrap_or_default()
    }
}

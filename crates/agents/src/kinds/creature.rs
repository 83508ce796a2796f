//! What each kind of agent must provide, and the code that all kinds share.

use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::ops::RangeInclusive;

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleConfigs;
use bevy_ecs::system::ScheduleSystem;
use sixfold_core::{FieldFault, Floor, GameTime, Name, Rows, Vec2};

use super::{Population, Zone};
use crate::components::{Identity, Roster};
use crate::{Drive, Walker, Waypoint};

pub(super) type Systems = ScheduleConfigs<ScheduleSystem>;

pub(super) const PLACE: RangeInclusive<f32> = -100_000.0..=100_000.0;
pub(super) const LENGTH: RangeInclusive<f32> = 0.0..=200.0;
const WAIT: RangeInclusive<f32> = 0.0..=86_400.0;

/// `#[serde(default = "tenths::<16>")]` gives 1.6: serde takes a default only from a function.
pub(super) fn tenths<const TENTHS: u16>() -> f32 {
    f32::from(TENTHS) / 10.0
}

/// An agent as a level describes it. That description is also one of its components.
pub(super) trait Creature: Stored + Component + Clone {
    /// What all kinds' descriptions have in common.
    fn member(&self) -> Member<'_>;
    /// Its row in a new game.
    fn start(&self, floor: &Floor, now: GameTime) -> Self::Row;
    /// The systems that decide where it goes, at what `Pace`, and whether it is `Idle`.
    fn decide() -> Systems;
    /// Those that come before all others, and run even in a zone that the player has left.
    fn prepare() -> Option<Systems> {
        None
    }
    /// Whether a saved row's own components hold only what a game could.
    fn is_sound(_: &Self::Row) -> bool {
        true
    }
    /// Whether it can go on from a row that was saved before its level was edited.
    fn fits(&self, _: &Self::Row) -> bool {
        true
    }
    /// Whether it can have left its place, in the game that a row is from.
    fn may_have_walked(&self, _: &Self::Row) -> bool {
        self.member().speed > 0.0
    }
}

/// Where a kind is kept in a level and in a snapshot. [`row!`] implements this.
pub(super) trait Stored: Sized {
    const KEY: &str;
    type Row: Clone + PartialEq;
    fn list(population: &Population) -> &[Self];
    fn rows(zone: &Zone) -> &Rows<Self::Row>;
    fn rows_mut(zone: &mut Zone) -> &mut Rows<Self::Row>;
    fn shared(row: &Self::Row) -> (Name, &Walker, &Drive);
    fn components(row: &Self::Row) -> impl Bundle;
    fn write() -> Systems;
}

/// The rows, as the world last wrote them.
#[derive(Resource, Default)]
pub(crate) struct Written(pub(crate) Zone);

/// Declares a kind's row: a field for each component that every agent saves, and for each of its own.
macro_rules! row {
    (#[$doc:meta] $row:ident of $kind:ident in $list:ident {
        $($(#[$own_attribute:meta])+ $field:ident: $component:ident($own:ty),)*
    }) => {
        #[$doc]
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[non_exhaustive]
        pub struct $row {
            /// Its name.
            pub name: Name,
            /// Its body.
            pub walker: Walker,
            /// Its needs.
            pub drive: sixfold_core::Shared<Drive>,
            $($(#[$own_attribute])+ pub $field: $own,)*
        }

        $(#[derive(Component)] struct $component($own);)*

        impl super::creature::Stored for $kind {
            const KEY: &str = stringify!($list);
            type Row = $row;

            fn list(population: &super::Population) -> &[Self] { &population.$list }
            fn rows(zone: &super::Zone) -> &sixfold_core::Rows<$row> { &zone.$list }
            fn rows_mut(zone: &mut super::Zone) -> &mut sixfold_core::Rows<$row> { &mut zone.$list }
            fn shared(row: &$row) -> (Name, &Walker, &Drive) { (row.name, &row.walker, &row.drive) }
            fn components(row: &$row) -> impl Bundle {
                (row.walker.clone(), Needs(row.drive.clone()), $($component(row.$field.clone()),)*)
            }
            fn write() -> Systems {
                type Saved<'a> = (&'a Identity, Ref<'a, Walker>, Ref<'a, Needs>, $(Ref<'a, $component>,)*);
                fn write(mut written: ResMut<super::Written>, agents: Query<Saved<'_>, With<$kind>>) {
                    let rows = &mut written.0.$list;
                    for (&Identity { row, .. }, walker, needs, $($field,)*) in &agents {
                        let Some(old) = rows.get(row) else { continue };
                        if walker.is_changed() && old.walker != *walker
                            || needs.is_changed() && old.drive != needs.0
                            $(|| $field.is_changed() && old.$field != $field.0)*
                        {
                            let (name, walker, drive) = (old.name, Walker::clone(&walker), needs.0.clone());
                            *rows.edit(row) = $row { name, walker, drive, $($field: $field.0.clone(),)* };
                        }
                    }
                }
                write.into_configs()
            }
        }
    };
}
pub(super) use row;

/// What every agent of a level has, whatever its kind.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Member<'a> {
    /// Its name.
    pub name: Name,
    /// Where it begins.
    pub position: Vec2,
    /// The other places that it must be able to stand on.
    pub patrol: &'a [Waypoint],
    /// Whether it needs a platform under it.
    pub walks: bool,
    pub(super) speed: f32,
    pub(super) needs: &'a BTreeMap<Name, f32>,
    /// Its own numbers, each with its field and its range.
    pub(super) numbers: Vec<(&'static str, f32, RangeInclusive<f32>)>,
    /// What is wrong with it besides a number's range.
    pub(super) fault: Option<FieldFault>,
}

impl Member<'_> {
    /// Each field that is out of range, and why.
    pub fn faults(&self) -> Vec<FieldFault> {
        let position = self.position.to_array().map(|metres| ("position", metres, PLACE));
        let numbers = position.into_iter().chain([("speed", self.speed, 0.0..=20.0)]);
        let needs = self.needs.values().map(|rate| ("needs", *rate, 0.0..=100.0));
        let own = numbers.chain(self.numbers.iter().cloned()).chain(needs);
        let fault =
            |(field, number, range): (&str, _, _)| FieldFault::of_range(field, number, range);
        let mut faults = Vec::from_iter(own.filter_map(fault).chain(self.fault.clone()));
        for (index, stop) in self.patrol.iter().enumerate() {
            let field = format!("patrol[{index}]");
            for (number, range) in [(stop.at.x, PLACE), (stop.at.y, PLACE), (stop.wait, WAIT)] {
                faults.extend(FieldFault::of_range(&field, number, range));
            }
        }
        faults
    }
}

/// A kind of agent, for code that treats all alike.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Kind {
    /// What one is called, such as `guard`.
    pub name: &'static str,
    /// The key of their list in a level, a save and the status, such as `guards`.
    pub key: &'static str,
    /// The most that a zone may have.
    pub most: usize,
    pub(crate) code: &'static dyn Code,
    pub(crate) prepare: fn() -> Option<Systems>,
    pub(crate) decide: fn() -> Systems,
    pub(crate) write: fn() -> Systems,
}

impl Kind {
    pub(super) const fn of<C: Creature>(name: &'static str, most: usize) -> Self {
        let (key, code) = (C::KEY, &PhantomData::<fn() -> C>);
        Self { name, key, most, code, prepare: C::prepare, decide: C::decide, write: C::write }
    }

    /// Those that a zone begins with.
    pub fn members<'a>(&self, population: &'a Population) -> Vec<Member<'a>> {
        self.code.members(population)
    }

    /// The name and the body of each that is in play.
    pub fn walkers(self, zone: &Zone) -> impl Iterator<Item = (Name, &Walker)> {
        (0..).map_while(move |index| self.code.walker(zone, index))
    }
}

/// A [`Creature`] with its types erased.
pub(crate) trait Code: Sync {
    fn members<'a>(&self, population: &'a Population) -> Vec<Member<'a>>;
    fn walker<'a>(&self, zone: &'a Zone, index: usize) -> Option<(Name, &'a Walker)>;
    /// The first whose row could not have come from a game.
    fn unsound(&self, zone: &Zone) -> Option<Name>;
    /// Matches saved rows to a level by name, and returns the names that the level no longer has.
    fn fit(&self, population: &Population, zone: &mut Zone) -> Vec<Name>;
    fn spawn(&self, population: &Population, world: &mut World);
    /// Takes the rows that differ from `known` into the world.
    fn read(&self, zone: &Zone, known: &Zone, world: &mut World);
}

impl<C: Creature> Code for PhantomData<fn() -> C> {
    fn members<'a>(&self, population: &'a Population) -> Vec<Member<'a>> {
        C::list(population).iter().map(C::member).collect()
    }

    fn walker<'a>(&self, zone: &'a Zone, index: usize) -> Option<(Name, &'a Walker)> {
        C::rows(zone).get(index).map(C::shared).map(|(name, walker, _)| (name, walker))
    }

    fn unsound(&self, zone: &Zone) -> Option<Name> {
        C::rows(zone).iter().find_map(|row| {
            let (name, walker, drive) = C::shared(row);
            (!(walker.is_sound() && drive.is_sound() && C::is_sound(row))).then_some(name)
        })
    }

    fn fit(&self, population: &Population, zone: &mut Zone) -> Vec<Name> {
        let (saved, floor, now) = (C::rows(zone).clone(), &*population.floor, zone.clock);
        let mut saved = BTreeMap::from_iter(saved.iter().map(|row| (C::shared(row).0, row)));
        *C::rows_mut(zone) = Rows::from_iter(C::list(population).iter().map(|agent| {
            let Member { name, position, .. } = agent.member();
            // One whose platform is gone starts afresh.
            let stands = |row: &C::Row| {
                let at = C::shared(row).1.place();
                at == position || agent.may_have_walked(row) && floor.height_at(at).is_some()
            };
            let row = saved.remove(&name).filter(|it| stands(it) && agent.fits(it));
            row.cloned().unwrap_or_else(|| agent.start(floor, now))
        }));
        saved.into_keys().collect()
    }

    fn spawn(&self, population: &Population, world: &mut World) {
        let mut entities = Vec::new();
        for (row, agent) in C::list(population).iter().enumerate() {
            let Member { name, needs, .. } = agent.member();
            let saved = C::components(&agent.start(&population.floor, GameTime::START));
            let identity = Identity { name, row, rates: needs.clone() };
            let entity = world.spawn((identity, agent.clone(), saved)).id();
            world.resource_mut::<Roster>().names.insert(name, entity);
            entities.push(entity);
        }
        let mut roster = world.resource_mut::<Roster>();
        roster.all.extend(&entities);
        roster.kinds.insert(C::KEY, entities);
    }

    fn read(&self, zone: &Zone, known: &Zone, world: &mut World) {
        for (index, row) in C::rows(zone).changed_since(C::rows(known)) {
            if let Some(&entity) = world.resource::<Roster>().kinds[C::KEY].get(index) {
                world.entity_mut(entity).insert(C::components(row));
            }
        }
    }
}

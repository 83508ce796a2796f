//! The objects of a zone, sorted by place into those that stand still and those that don't, so that a
//! frame need draw only the second.
//!
//! Which an object is follows from its row alone. So this is only an index of the rows that it was last
//! given, and two frames with the same rows get the same from it.

use std::collections::{BTreeMap, BTreeSet};

use sixfold_core::{Name, Rows, Shared, Vec2, Vec3, Vec3Swizzles};
use sixfold_scene::{Batch, Layer, Mesh};
use sixfold_sim::{Frame, Vantage};
use sixfold_smart_objects::{Figure, SmartObjects, Thing};

use crate::objects;

/// The side of a square, in metres. It is that of a batch's chunks.
const SIDE: f32 = 16.0;
/// Users are animated at objects within this many metres of the head, and stand within that many of them.
const USERS: (f32, f32) = (32.0, 4.0);

type Square = [i32; 2];

/// What an object means for the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Entry {
    /// It is gone, or its body says where it is.
    #[default]
    Elsewhere,
    /// That object stands there, in that stage.
    Still(Name, Vec3, Name),
    /// It stands there, and may move in any frame.
    Restless(Vec3),
}

impl Entry {
    fn of(figure: &Figure<'_>) -> Self {
        match figure.thing {
            _ if figure.kind.body.is_some() => Self::Elsewhere,
            it if figure.is_still() => Self::Still(it.name, it.position, it.look.stage),
            it => Self::Restless(it.position),
        }
    }
}

fn square(at: Vec2) -> Square {
    (at / SIDE).floor().as_ivec2().into()
}

#[derive(Debug, Default)]
pub(crate) struct Fixtures {
    things: Rows<Thing>,
    entries: Vec<Entry>,
    /// The rows of those that are still, and their batch.
    still: BTreeMap<Square, (BTreeSet<usize>, Shared<Batch>)>,
    /// The rows of the others, each with where it stands and how far from there it can reach.
    restless: BTreeMap<Square, BTreeMap<usize, (Vec3, f32)>>,
    /// The rows of those that somebody is using, whether they are still or not, and where they stand.
    in_use: BTreeMap<usize, Vec3>,
    batches: Shared<Vec<Shared<Batch>>>,
}

/// What one frame needs of them.
#[derive(Debug, Default)]
pub(crate) struct Sorted {
    pub(crate) batches: Shared<Vec<Shared<Batch>>>,
    /// The rows of the restless ones that may show.
    pub(crate) restless: Vec<usize>,
    /// The rows of those in use whose users may show.
    pub(crate) in_use: Vec<usize>,
}

impl Fixtures {
    pub(crate) fn sorted(&mut self, frame: &Frame, vantage: &Vantage<'_>) -> Sorted {
        self.follow(frame, vantage);
        let [low, high] =
            [-1.0, 1.0].map(|side| square(vantage.head.position.xz() + side * objects::RANGE));
        let columns =
            (low[0]..=high[0]).flat_map(|x| self.restless.range([x, low[1]]..=[x, high[1]]));
        let shown = columns.flat_map(|(_, rows)| rows).filter(|(_, (at, reach))| {
            at.xz().distance(vantage.head.position.xz()) <= objects::RANGE
                && vantage.shows(*at, *reach)
        });
        let is_near = |at| vantage.within(at, USERS.0) && vantage.shows(at, USERS.1);
        let restless = shown.map(|(row, _)| *row).collect();
        Sorted {
            batches: self.batches.clone(),
            restless,
            in_use: self.in_use.iter().filter(|it| is_near(*it.1)).map(|it| *it.0).collect(),
        }
    }

    /// Takes in the rows that have changed.
    pub(crate) fn follow(&mut self, frame: &Frame, vantage: &Vantage<'_>) {
        let (view, state) =
            (frame.world.view::<SmartObjects>(), frame.world.state::<SmartObjects>());
        let zone = vantage.zone.name();
        let things = state.zones.get(&zone).map(|it| it.things.clone()).unwrap_or_default();
        let before = std::mem::replace(&mut self.things, things.clone());
        self.entries.resize(things.len().max(before.len()), Entry::default());
        let mut spoilt = BTreeSet::new();
        // Most changes are of loose things that have only moved.
        let has_only_moved = |row: usize, new: &Thing| {
            before.get(row).is_some_and(|old| {
                (old.name, old.look) == (new.name, new.look) && old.adverts.same(&new.adverts)
            })
        };
        let matters = |(row, thing): &(usize, &Thing)| {
            !(self.entries[*row] == Entry::Elsewhere && has_only_moved(*row, thing))
        };
        let changed = Vec::from_iter(things.changed_since(&before).filter(matters).map(|it| it.0));
        for row in changed.into_iter().chain(things.len()..before.len()) {
            let figure = view.figure_in_row(state, zone, row);
            match figure.filter(|it| it.users().next().is_some()) {
                Some(it) => self.in_use.insert(row, it.pose.position),
                None => self.in_use.remove(&row),
            };
            let new = figure.as_ref().map(Entry::of).unwrap_or_default();
            let old = std::mem::replace(&mut self.entries[row], new);
            match old {
                Entry::Still(..) if old == new => continue,
                Entry::Still(_, at, _) => {
                    self.still.entry(square(at.xz())).or_default().0.remove(&row);
                    spoilt.insert(square(at.xz()));
                }
                Entry::Restless(at) => {
                    _ = self.restless.entry(square(at.xz())).or_default().remove(&row)
                }
                Entry::Elsewhere => {}
            }
            match (new, figure) {
                (Entry::Still(_, at, _), _) => {
                    self.still.entry(square(at.xz())).or_default().0.insert(row);
                    spoilt.insert(square(at.xz()));
                }
                (Entry::Restless(at), Some(figure)) => {
                    self.restless
                        .entry(square(at.xz()))
                        .or_default()
                        .insert(row, (at, objects::reach(&figure)));
                }
                _ => {}
            }
        }
        if spoilt.is_empty() {
            return;
        }
        for square in spoilt {
            let ((rows, batch), mut layer) =
                (self.still.entry(square).or_default(), Layer::default());
            for figure in rows.iter().filter_map(|row| view.figure_in_row(state, zone, *row)) {
                objects::object(
                    &mut layer,
                    &figure,
                    figure.pose,
                    (frame, vantage.zone.floor()),
                    false,
                );
            }
            *batch = Batch::new(layer, Mesh::default()).into();
        }
        self.still.retain(|_, (rows, _)| !rows.is_empty());
        self.batches = Shared::new(self.still.values().map(|it| it.1.clone()).collect());
    }
}

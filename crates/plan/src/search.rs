//! The search over whole states, in which what is used up is gone and what is shut stays shut.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use crate::known::{Cause, Entry, Known};
use crate::landmarks::Landmarks;
use crate::model::{Model, Op, Way};
use crate::test::{Cost, HOP, NEVER, Place, Test, WISH};
use crate::world::{End, Moment, Turn, World};
use crate::{Deed, Plan, Step};

/// How far the search will walk for a landmark, before it tries to do without.
const LANDMARK: u64 = 60 * HOP as u64;
/// How far it will walk before it tries a deed that brings none.
const IDLE: u64 = 30 * HOP as u64;
/// The work of keeping a state, as a number of tests.
const KEEPING: usize = 8;

#[derive(Clone, Copy)]
pub(crate) enum Move {
    /// The way at this index of the place that is left.
    Way(usize),
    Rule(usize),
}

/// A state, and how it was come to.
#[derive(Clone, Copy)]
pub(crate) struct Node {
    pub(crate) world: usize,
    pub(crate) place: Place,
    pub(crate) end: End,
    pub(crate) from: Option<(usize, Move)>,
    cost: Cost,
    /// Its cost, with what the search holds against it.
    rank: u64,
}

/// What is to be done with a node.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Task {
    Visit,
    /// Wishes are many and seldom needed, so they are tried apart.
    Wish,
}

/// What came of going on with a search.
pub(crate) enum Halt {
    /// This node wins, or leads beyond what the model knows.
    At(usize),
    Exhausted,
    Tired,
}

pub(crate) struct Search<'a> {
    model: &'a Model,
    possible: &'a Known<'a>,
    landmarks: Landmarks,
    origin: (&'a World, Place),
    /// Each with the numbers of the landmarks that were passed on the first way to it.
    pub(crate) worlds: Vec<(World, BTreeSet<usize>)>,
    numbers: BTreeMap<World, usize>,
    pub(crate) nodes: Vec<Node>,
    /// The node that was visited first, for each world and place.
    pub(crate) visited: BTreeMap<(usize, Place), usize>,
    open: BinaryHeap<Reverse<(u64, usize, Task)>>,
    pub(crate) effort: usize,
    manner: Manner,
}

/// What a search is after.
#[derive(PartialEq, Eq)]
pub(crate) enum Manner {
    /// Some way to the goal, soon.
    Greedy,
    /// The cheapest way that takes only these rules, beside travel.
    Shortest(BTreeSet<usize>),
    /// Every move that takes no wish, with what it leads to.
    Survey,
}

impl<'a> Search<'a> {
    pub(crate) fn new(
        possible: &'a Known<'a>,
        origin: (&'a World, Place),
        manner: Manner,
        effort: usize,
    ) -> Self {
        let is_exact = matches!(manner, Manner::Shortest(_));
        let mut search = Self {
            model: possible.model,
            possible,
            landmarks: if is_exact { Landmarks::default() } else { Landmarks::of(possible) },
            origin,
            worlds: Vec::new(),
            numbers: BTreeMap::new(),
            nodes: Vec::new(),
            visited: BTreeMap::new(),
            open: BinaryHeap::new(),
            effort,
            manner,
        };
        let (world, place, end) = search.play(origin.0.clone(), origin.1, &[]);
        let world = search.number(world, None);
        search.push(Node { world, place, end, from: None, cost: 0, rank: 0 });
        search
    }

    pub(crate) fn run(&mut self) -> Halt {
        while self.effort > self.possible.asked.get() {
            let Some(Reverse((rank, index, task))) = self.open.pop() else {
                return Halt::Exhausted;
            };
            let Node { world, place, end, .. } = self.nodes[index];
            if end >= End::Beyond {
                return Halt::At(index);
            }
            if task == Task::Visit {
                if *self.visited.entry((world, place)).or_insert(index) != index {
                    continue;
                }
                if self.manner != Manner::Survey {
                    self.open.push(Reverse((rank + u64::from(WISH) - LANDMARK, index, Task::Wish)));
                }
            }
            self.expand(index, task);
            self.effort = self.effort.saturating_sub(self.possible.asked.take());
        }
        Halt::Tired
    }

    fn moment(&self, node: usize) -> Moment<'_> {
        let (Self { model, possible, .. }, Node { world, place, .. }) = (self, self.nodes[node]);
        Moment { model, possible, world: &self.worlds[world].0, place, before: None }
    }

    fn expand(&mut self, index: usize, task: Task) {
        let (model, wishing) = (self.model, task == Task::Wish);
        let here = &model.places[self.nodes[index].place];
        for (number, way) in here.ways.iter().enumerate() {
            if (way.cost >= WISH) == wishing {
                self.walk(index, number, way);
            }
        }
        for &number in here.rules.iter().chain(&model.zones[here.zone].rules) {
            let (rule, is_needed) = (&model.rules[number], self.landmarks.rules.contains(&number));
            let is_left_out = matches!(&self.manner, Manner::Shortest(rules) if !rules.contains(&number) && !rule.deed.is_travel());
            if is_left_out || rule.cost >= WISH && !wishing && !is_needed {
                continue;
            }
            if self.possible.asked.get() > self.effort {
                return;
            }
            let cost = rule.test.odds(&self.moment(index)).yes.saturating_add(rule.cost);
            // A wish that not even the relaxed way could do without is not held against a plan.
            let is_plain = cost < WISH || is_needed && self.possible.needs_a_wish(number);
            if cost != NEVER && is_plain != wishing {
                let weight = if is_plain { cost % WISH } else { cost };
                self.follow(index, Move::Rule(number), &rule.ops, [cost, weight]);
            }
        }
    }

    fn walk(&mut self, index: usize, number: usize, way: &Way) {
        let node = self.nodes[index];
        let [here, there] = [node.place, way.to].map(|place| &self.model.places[place]);
        if here.is_watched || there.is_watched || here.zone != there.zone {
            return self.follow(index, Move::Way(number), &[Op::Go(way.to)], [way.cost; 2]);
        }
        let (cost, rank) = (node.cost.saturating_add(way.cost), node.rank + u64::from(way.cost));
        let from = Some((index, Move::Way(number)));
        self.push(Node { place: way.to, end: End::Plain, from, cost, rank, ..node });
    }

    /// `weight` is what its cost counts for in the order of the search.
    fn follow(&mut self, index: usize, by: Move, ops: &[Op], [cost, weight]: [Cost; 2]) {
        let node = self.nodes[index];
        let (world, place, end) = self.play(self.worlds[node.world].0.clone(), node.place, ops);
        let world = self.number(world, Some(node.world));
        let [had, has] = [node.world, world].map(|world| self.worlds[world].1.len());
        let is_exact = matches!(self.manner, Manner::Shortest(_));
        let is_idle = !is_exact && place == node.place && has <= had && end != End::Won;
        let penalty = match end {
            End::Caught => WISH,
            End::Beyond => 10 * WISH,
            _ => 0,
        };
        let rank = node.rank + u64::from(weight) + u64::from(penalty) + IDLE * u64::from(is_idle);
        let cost = node.cost.saturating_add(cost).saturating_add(penalty);
        self.push(Node { world, place, end, from: Some((index, by)), cost, rank });
    }

    fn play(&mut self, world: World, place: Place, ops: &[Op]) -> (World, Place, End) {
        let Self { model, possible, origin, .. } = *self;
        let work = KEEPING + world.0.len();
        let mut turn = Turn { model, possible, origin, world, place, end: End::Plain, work };
        turn.play(ops);
        self.effort = self.effort.saturating_sub(turn.work);
        (turn.world, turn.place, turn.end)
    }

    fn number(&mut self, world: World, earlier: Option<usize>) -> usize {
        if let Some(number) = self.numbers.get(&world) {
            return *number;
        }
        let mut passed = earlier.map(|it| self.worlds[it].1.clone()).unwrap_or_default();
        let marks = self.landmarks.values.iter();
        self.effort = self.effort.saturating_sub(marks.len());
        passed.extend(
            marks
                .filter(|((slot, value), _)| world.get(self.model, *slot) == *value)
                .map(|it| *it.1),
        );
        self.numbers.insert(world.clone(), self.worlds.len());
        self.worlds.push((world, passed));
        self.worlds.len() - 1
    }

    fn missing(&self, node: &Node) -> u64 {
        let passed = self.worlds[node.world].1.len();
        if node.end == End::Won { 0 } else { (self.landmarks.values.len() - passed) as u64 }
    }

    fn push(&mut self, node: Node) {
        self.effort = self.effort.saturating_sub(2);
        let is_old = node.end < End::Beyond && self.visited.contains_key(&(node.world, node.place));
        if !is_old {
            let rank = node.rank + LANDMARK * self.missing(&node);
            self.open.push(Reverse((rank, self.nodes.len(), Task::Visit)));
        }
        if !is_old || self.manner == Manner::Survey {
            self.nodes.push(node);
        }
    }

    /// The node that has come furthest.
    pub(crate) fn best(&self) -> usize {
        let nodes = self.nodes.iter().enumerate();
        nodes.min_by_key(|(_, node)| (self.missing(node), node.rank)).map_or(0, |it| it.0)
    }

    /// The step that led to a node, unless that is the first.
    pub(crate) fn step_to(&self, index: usize) -> Option<Step> {
        let (model, node) = (self.model, self.nodes[index]);
        let (earlier, by) = node.from?;
        let (left, mut stand) = (&model.places[self.nodes[earlier].place], None);
        let deed = match by {
            Move::Way(way) => left.ways[way].deed,
            Move::Rule(rule) => {
                let rule = &model.rules[rule];
                rule.test.support(true, &self.moment(earlier), &mut |atom, wanted| {
                    if let (Test::Chance(_, spot), true) = (atom, wanted) {
                        stand = stand.or(*spot);
                    }
                });
                rule.deed
            }
        };
        Some(Step { from: left.location, to: model.places[node.place].location, deed, stand })
    }

    /// The nodes from one back to the first.
    fn way_back(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(index), |it| Some(self.nodes[*it].from?.0))
    }

    /// The rules that were taken on the way to a node.
    pub(crate) fn rules_to(&self, index: usize) -> BTreeSet<usize> {
        let moves = self.way_back(index).filter_map(|node| self.nodes[node].from);
        let taken =
            moves.filter_map(|(_, by)| if let Move::Rule(rule) = by { Some(rule) } else { None });
        let mut taken = BTreeSet::from_iter(taken);
        // Each copy of a spawned thing has rules of its own, and another copy may be nearer.
        let (model, is_on_a_thing) =
            (self.model, |deed: &Deed| matches!(deed, Deed::Use { .. } | Deed::Put { .. }));
        if model.things.iter().any(|thing| thing.is_spawned) {
            let deeds = Vec::from_iter(
                taken.iter().map(|rule| model.rules[*rule].deed).filter(is_on_a_thing).take(64),
            );
            taken.extend(
                (0..model.rules.len()).filter(|rule| deeds.contains(&model.rules[*rule].deed)),
            );
        }
        taken
    }

    pub(crate) fn plan_to(&self, index: usize) -> Plan {
        let mut steps = Vec::from_iter(self.way_back(index).filter_map(|node| self.step_to(node)));
        steps.reverse();
        let node = &self.nodes[index];
        let cost = node.cost.saturating_add((LANDMARK * self.missing(node)) as Cost);
        Plan { steps, cost, is_whole: node.end == End::Won }
    }

    /// The values and the places that it has met with.
    pub(crate) fn met(&self) -> Known<'a> {
        let (model, mut known) = (self.model, Known::new(self.model));
        self.visited.keys().for_each(|&(_, place)| known.add_place(place, 0, Cause::Start));
        let mut counts = vec![0; model.slots.len()];
        let changed = Vec::from_iter(self.worlds.iter().flat_map(|(world, _)| &world.0).copied());
        changed.iter().for_each(|(slot, _)| counts[*slot] += 1);
        let kept = (0..counts.len()).filter(|slot| counts[*slot] < self.worlds.len());
        let kept = kept.map(|slot| (slot, model.slots[slot].initial));
        for (slot, value) in BTreeSet::from_iter(kept.chain(changed)) {
            known.values[slot].push(Entry { value, cost: 0, cause: Cause::Start });
        }
        known
    }
}

impl Known<'_> {
    /// Whether even the cheapest way to apply a rule takes a wish in the rule itself.
    fn needs_a_wish(&self, rule: usize) -> bool {
        let rule = &self.model.rules[rule];
        let mut needs = rule.cost >= WISH;
        rule.test.support(true, self, &mut |atom, wanted| {
            needs |= matches!(atom, Test::Chance(odds, _) if odds.of(wanted) >= WISH);
        });
        needs
    }
}

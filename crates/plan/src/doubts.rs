//! What a designer should be told: what is out of reach, and which steps lose the level for good.

use std::collections::{BTreeMap, BTreeSet};

use pathfinding::prelude::bfs_reach;
use sixfold_core::{Hex, Name};

use crate::explain::Explainer;
use crate::relax::relax;
use crate::search::{Halt, Manner, Search};
use crate::test::NEVER;
use crate::world::End;
use crate::{Deed, Planner, Position, Step, Verdict};

/// How many tests each part of a search for dead ends may ask.
const EFFORT: usize = 1_500_000;
/// How many goals are explained, and in how many states one step is doubted.
const MOST_EXPLAINED: usize = 100;
const MOST_TRIES: usize = 3;

/// Something in a level that is probably not meant.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Doubt {
    /// The zone that it is in.
    pub zone: Name,
    /// What it is about.
    pub subject: Subject,
    /// What is wrong, in the level's own names.
    pub cause: String,
}

/// A part of a zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Subject {
    /// The zone as a whole.
    Zone,
    /// A platform.
    Platform(Hex),
    /// An object, or the kind of one that is spawned.
    Object(Name),
    /// The trigger at this place in its list.
    Trigger(usize),
}

impl Subject {
    fn of(deed: Deed) -> Self {
        match deed {
            Deed::Use { object, .. } | Deed::Put { object, .. } | Deed::Delay(Some(object)) => {
                Self::Object(object)
            }
            Deed::Trigger { index, .. } => Self::Trigger(index),
            _ => Self::Zone,
        }
    }
}

impl Planner {
    /// The platforms and the goals that would be out of reach even if nothing were ever used up or
    /// shut again. It takes one pass over the level.
    pub fn out_of_reach(&self, from: &Position) -> Vec<Doubt> {
        let (model, mut doubts) = (&self.model, Vec::new());
        let possible = relax(model, &from.world, from.place);
        let mut cut_off = BTreeMap::new();
        for &place in model.platforms.values().filter(|place| !possible.reaches(**place)) {
            let (first, count) = cut_off.entry(model.places[place].zone).or_insert((place, 0));
            (*first, *count) = (place.min(*first), *count + 1);
        }
        // A goal may have several rules: one for each copy that is spawned, or each zone it can be in.
        let mut goals = BTreeMap::<_, (usize, bool)>::new();
        for &goal in &model.goals {
            let (rule, is_reached) = (&model.rules[goal], possible.cost_of(goal) != NEVER);
            let zone = matches!(rule.deed, Deed::Trigger { .. }).then_some(rule.zone);
            goals.entry((format!("{:?}", rule.deed), zone)).or_insert((goal, false)).1 |=
                is_reached;
        }
        let goals = BTreeSet::from_iter(goals.into_values().filter(|it| !it.1).map(|it| it.0));
        if cut_off.is_empty() && goals.is_empty() {
            return doubts;
        }

        let mut explainer = Explainer::new(&possible);
        for (place, count) in cut_off.into_values().take(MOST_EXPLAINED) {
            let at = model.places[place].location;
            let mut cause = format!("platform {at} can't be reached by portal, bridge or rail");
            cause.extend(
                (count > 1).then(|| format!(", nor can {} more of its platforms", count - 1)),
            );
            cause.extend(explainer.why_cut_off(place).map(|why| format!(": {why}")));
            doubts.push(Doubt { zone: at.zone, subject: Subject::Platform(at.platform), cause });
        }
        let goals = goals.into_iter().take(MOST_EXPLAINED);
        doubts.extend(goals.map(|goal| self.unreached(goal, &explainer.why_not(goal))));
        doubts
    }

    fn unreached(&self, goal: usize, why: &str) -> Doubt {
        let rule = &self.model.rules[goal];
        let zone = self.model.zones[rule.zone].name;
        let what = match rule.deed {
            Deed::Use { at, .. } => format!("at {at} in zone {zone:?}"),
            deed => format!("in zone {zone:?}, which is {deed},"),
        };
        let cause = format!("the goal {what} can't be reached: {why}");
        Doubt { zone, subject: Subject::of(rule.deed), cause }
    }

    /// What only a search finds, beyond what is [out of reach](Self::out_of_reach): that the level is
    /// lost from the start, or else each plain step after which it is.
    pub fn dead_ends(&self, from: &Position) -> Vec<Doubt> {
        let possible = relax(&self.model, &from.world, from.place);
        if possible.goal().is_none() {
            return Vec::new();
        }
        if let Verdict::Lost(why) = self.judge(from) {
            return vec![self.unreached(self.model.goals[0], &why)];
        }
        possible.asked.take();
        let mut survey = Search::new(&possible, (&from.world, from.place), Manner::Survey, EFFORT);
        while let Halt::At(_) = survey.run() {}

        let (mut tries, mut effort, mut doubts) = (BTreeMap::new(), EFFORT, Vec::new());
        for index in last_chances(&survey) {
            let (Some(step), node) = (survey.step_to(index), survey.nodes[index]) else { continue };
            let (subject, what) = describe(step);
            let tried = tries.entry((step.from.zone, what.clone())).or_insert(0);
            let after = Position {
                world: survey.worlds[node.world].0.clone(),
                place: node.place,
                is_strange: false,
            };
            // A trap that gives something timeless is meant to be rewound.
            if *tried >= MOST_TRIES || effort == 0 || self.has_gained(&after, from) {
                continue;
            }
            *tried += 1;
            if let Verdict::Lost(why) = self.search_with(&after, &mut effort) {
                *tried = MOST_TRIES;
                let cause = format!("{what} can leave the level so that it can't be won: {why}");
                doubts.push(Doubt { zone: step.from.zone, subject, cause });
            }
        }
        doubts
    }
}

fn describe(step: Step) -> (Subject, String) {
    match step.deed.is_travel() {
        true => {
            (Subject::Platform(step.from.platform), format!("{} from {}", step.deed, step.from))
        }
        false => (Subject::of(step.deed), step.deed.to_string()),
    }
}

/// The nodes by which a survey has left the states that it knows a win from. The first state counts
/// as one of those.
fn last_chances(survey: &Search<'_>) -> Vec<usize> {
    let state = |index: usize| {
        survey.visited.get(&(survey.nodes[index].world, survey.nodes[index].place)).copied()
    };
    // The last list is of the states that a move wins from.
    let mut sources = vec![Vec::new(); survey.nodes.len() + 1];
    let moves = || {
        survey
            .nodes
            .iter()
            .enumerate()
            .filter_map(|(index, node)| Some((node.from?.0, index, node.end)))
    };
    for (from, index, end) in moves() {
        let to = if end >= End::Beyond { Some(survey.nodes.len()) } else { state(index) };
        to.into_iter().for_each(|to| sources[to].push(from));
    }
    let mut is_alive = vec![false; sources.len()];
    bfs_reach(survey.nodes.len(), |state| sources[*state].iter().copied())
        .for_each(|it| is_alive[it] = true);
    // Without a plain way to the goal, every step is in doubt.
    let is_blind = !is_alive[0];
    let leaves = |&(from, index, end): &(usize, usize, End)| {
        (is_alive[from] || is_blind)
            && end < End::Beyond
            && state(index).is_none_or(|to| !is_alive[to])
    };
    moves().filter(leaves).map(|(_, index, _)| index).collect()
}

//! Slips that leave a level playable, but not as its designer meant.

use std::collections::{BTreeMap, BTreeSet};

use sixfold_agents::{Guard, Role, Terrain};
use sixfold_core::{Body, Condition, Name, Shared, Vec2, Vec3, Vec3Swizzles, Walls, lift};
use sixfold_document::{Fault, each};
use sixfold_smart_objects::{Effect, Kind};
use sixfold_vision::{Occluders, Sight};
use sixfold_zones::Plan;

use super::objects::slip_for;
use crate::{Level, Zone, viewer};

/// How many places are looked at for one leg of a patrol, and for all of a level's.
const LEG: u32 = 1500;
const ALL_LEGS: u32 = 30_000;
/// A guard who comes this near to a stop, in metres, has come to it.
const ARRIVED: f32 = 0.7;

impl Level {
    pub(super) fn slips(&self) -> Vec<Fault> {
        let (mut slips, mut effort) = (Vec::from_iter(self.arrest_at_the_start()), ALL_LEGS);
        let kinds = self.kinds();
        let of_kinds = Vec::from_iter(kinds.iter().flat_map(Kind::effects).flat_map(Effect::walk));
        let reaches_out = |(object, effect): &(Option<Name>, &Effect)| {
            object.is_some() || matches!(effect, Effect::Gate(_))
        };
        let of_kinds = Vec::from_iter(of_kinds.into_iter().filter(reaches_out));
        for ((zone, plan), (_, watches)) in self.planned().zip(self.watches()) {
            let actions = zone.objects.iter().flat_map(|it| &it.actions).map(|it| &it.effects);
            let lists =
                actions.chain(zone.triggers.iter().flat_map(|it| [&it.then, &it.otherwise]));
            let effects = Vec::from_iter(
                lists.flat_map(|it| Effect::walk(it)).chain(of_kinds.iter().copied()),
            );
            slips.extend(self.blocked_patrols(zone, plan, &effects, &mut effort));
            // A program's own effect may set any stage.
            if self.effects.is_empty() {
                let conditions = watches.iter().flat_map(|watch| watch.condition.terms());
                slips.extend(self.unset_stages(zone, &effects, conditions));
            }
        }
        slips
    }

    fn arrest_at_the_start(&self) -> Option<Fault> {
        let (zone, plan) = self.planned().find(|(zone, _)| zone.name == self.start.zone)?;
        let head = plan.floor.centre(self.start.platform)? + Vec3::Y * Body::HEAD_HEIGHT;
        let looks = |it: &Guard| it.active && it.present && !it.asleep && !it.ignores_player;
        let is_near = |it: &Guard| it.position.distance(head.xz()) <= it.hard_range;
        let (guard, node) =
            each(&zone.guards, self.node_of(zone.name).near("guards")).find(|(guard, _)| {
                looks(guard) && is_near(guard) && {
                    let feet =
                        lift(guard.position, plan.floor.height_at(guard.position).unwrap_or(0.0));
                    let solids = Occluders::new(&plan.floor, &Shared::new(walls(plan, |_| false)));
                    viewer(guard, None, feet, guard.heading).sight(head, &solids) == Sight::Hard
                }
            })?;
        let (name, start) = (guard.name, self.start);
        Some(node.fault(format!("the start, {start}, is in the hard cone of guard {name:?}, who arrests the player at once")))
    }

    fn blocked_patrols(
        &self,
        zone: &Zone,
        plan: &Plan,
        effects: &[(Option<Name>, &Effect)],
        effort: &mut u32,
    ) -> Vec<Fault> {
        let patrols = |guard: &Guard| {
            !guard.patrol.is_empty() && guard.role != Role::Camera && guard.speed > 0.0
        };
        if !zone.guards.iter().any(patrols) {
            return Vec::new();
        }
        let named = effects
            .iter()
            .filter_map(|(_, it)| if let Effect::Gate(it) = it { it.name } else { None });
        let following = zone
            .gates
            .iter()
            .zip(&plan.gates)
            .filter_map(|(spec, it)| spec.open_while.and(Some(it.name)));
        let worked = BTreeSet::from_iter(
            named.chain(following).chain(zone.objects.iter().filter_map(|it| it.target)),
        );
        let walls = walls(plan, |gate| worked.contains(&gate));
        let terrain = Terrain::new(&plan.floor, &walls);
        // A search from inside an enclosure soon ends, and one from outside it may never.
        let mut is_blocked = |leg: [Vec2; 2]| {
            let mut tries = [leg, [leg[1], leg[0]]].into_iter().map(|[from, to]| {
                let (given, mut left) = (LEG.min(*effort), LEG.min(*effort));
                let end = terrain.route(from, to, &mut left).pop().unwrap_or(from);
                *effort -= given - left;
                (left > 0).then_some(end.distance(to) > ARRIVED)
            });
            tries.find_map(|answer| answer).unwrap_or(false)
        };
        let guards =
            each(&zone.guards, self.node_of(zone.name).near("guards")).filter(|it| patrols(it.0));
        let slips = guards.filter_map(|(guard, node)| {
            // A stop without a platform has been warned of.
            let stops = [guard.position].into_iter().chain(guard.patrol.iter().map(|stop| stop.at));
            let stops = Vec::from_iter(stops.filter(|at| plan.floor.height_at(*at).is_some()));
            let [from, to] = stops.windows(2).map(|leg| [leg[0], leg[1]]).find(|leg| is_blocked(*leg))?;
            Some(node.fault(format!(
                "the patrol of guard {:?} is blocked: it can't walk from {from} to {to}, as a gap, a step or a wall is between",
                guard.name
            )))
        });
        slips.collect()
    }

    fn unset_stages(
        &self,
        zone: &Zone,
        effects: &[(Option<Name>, &Effect)],
        conditions: impl Iterator<Item = Condition>,
    ) -> Vec<Fault> {
        let [mut given, mut asked] = [(); 2].map(|()| BTreeMap::<Name, BTreeSet<Name>>::new());
        for (object, effect) in effects {
            if let (Some(object), Effect::Stage(stage)) = (object, effect) {
                given.entry(*object).or_default().insert(*stage);
            }
        }
        for condition in conditions {
            if let Condition::Object { name, stage: Some(stage) } = condition {
                asked.entry(name).or_default().insert(stage);
            }
        }
        // A kind may have stages that are only for some of its objects to begin in.
        let variants =
            BTreeSet::from_iter(zone.objects.iter().filter_map(|it| it.kind.zip(it.stage)));
        let (kinds, mut plain) = (self.kinds(), BTreeSet::new());
        let slips = each(&zone.objects, self.node_of(zone.name).near("objects")).filter_map(
            |(object, node)| {
                let (given, asked) = (given.get(&object.name), asked.get(&object.name));
                let is_plain = object.actions.is_empty()
                    && object.stage.is_none()
                    && given.or(asked).is_none();
                (!is_plain || plain.insert(object.kind)).then_some(())?;
                // What travels may be given a stage in another zone.
                let kind = Some(kinds.of(object)).filter(|kind| !kind.travels())?;
                let own = kind.effects().flat_map(Effect::walk).filter_map(|it| match it {
                    (None, Effect::Stage(stage)) => Some(*stage),
                    _ => None,
                });
                let set = BTreeSet::from_iter(
                    own.chain([kind.stage]).chain(given.into_iter().flatten().copied()),
                );
                let is_unset = |stage: &Name| {
                    !set.contains(stage)
                        && object.kind.is_none_or(|kind| !variants.contains(&(kind, *stage)))
                };
                let dead = kind
                    .actions
                    .iter()
                    .find(|it| !it.stages.is_empty() && it.stages.iter().all(is_unset));
                let (stage, user) = match dead {
                    Some(action) => (
                        action.stages[0],
                        format!("its action {:?} is never on offer", action.name),
                    ),
                    None => (
                        *asked?.iter().find(|it| !set.contains(it))?,
                        "the condition on that never holds".to_owned(),
                    ),
                };
                let guess = slip_for(stage, set)
                    .map(|it| format!("; did you mean {it:?}?"))
                    .unwrap_or_default();
                Some(node.fault(format!(
                    "nothing sets the stage {stage:?} of {:?}, so {user}{guess}",
                    object.name
                )))
            },
        );
        slips.collect()
    }
}

/// What stands in a zone as a new game finds it, but for some gates.
fn walls(plan: &Plan, is_left_out: impl Fn(Name) -> bool) -> Walls {
    let gates = plan.gates.iter().filter(|gate| !gate.open && !is_left_out(gate.name));
    plan.walls.iter().chain(plan.props.iter()).copied().chain(gates.map(|gate| gate.wall)).collect()
}

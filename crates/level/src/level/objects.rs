//! Checks a level's kinds and objects, and the conditions and effects of its gates and triggers.

use std::collections::{BTreeMap, BTreeSet};

use sixfold_actor::Subsystem;
use sixfold_agents::Duty;
use sixfold_core::{Name, Vec3Swizzles};
use sixfold_document::{Check, Fault, Node, each, unknown};
use sixfold_smart_objects::{Effect, Object, ObjectFault, Scope, SmartObjects, Unknown, View};
use sixfold_zones::Plan;

use super::Level;
use super::check::CheckLevel;
use crate::Zone;

/// No program registers more, so a level that names more is refused for these already.
const MOST_EFFECTS: usize = 1000;
/// The solid parts of a zone's objects. Each stands for up to 47 walls.
const MOST_SOLID_PARTS: usize = 10_000;
/// Measuring how far apart names are is slow, so no more needs than this are doubted or tried.
const MOST_DOUBTED: usize = 16;

/// Returns the `custom` effects that are named, each with the fault to give if it isn't registered.
pub(super) fn check(level: &Level, root: &Node, check: &mut Check) -> Vec<(Name, Fault)> {
    let (own, kinds) = (&level.file.kinds, level.kinds());
    let mut scope = Scope::new(&kinds);
    scope.sounds = Some(level.cues.cues.keys().copied().collect());
    scope.duties = Duty::NAMED.iter().map(|(_, name)| Name::new(name)).collect();
    scope.variables = level.file.variables.keys().copied().collect();
    scope.travellers = level.travellers().map(|(_, object)| (object.name, object)).collect();
    let homes = BTreeMap::from_iter(level.travellers().map(|(zone, object)| (object.name, zone)));
    let mut review = Review { level, scope, check, effects: Vec::new() };
    let names = own.iter().map(|kind| Some(kind.name).filter(|name| *name != ""));
    review.check.names(root.near("kinds"), "kind", names);
    for (kind, node) in each(own, root.near("kinds")) {
        review.report(review.scope.check_kind(kind), node, &format!("{:?}", kind.name));
    }
    for (index, (zone, plan)) in level.planned().enumerate() {
        let (node, scope) = (root.near("zones").near_item(index), &mut review.scope);
        scope.gates = plan.gates.iter().map(|gate| gate.name).collect();
        scope.objects = zone.objects.iter().map(|object| (object.name, object)).collect();
        scope.guards = zone.guards.iter().map(|guard| guard.name).collect();
        scope.critters = zone.critters.iter().map(|critter| critter.name).collect();
        scope.platforms = zone.platforms.iter().filter_map(|platform| platform.name).collect();
        scope.floor = plan.floor.clone();
        let names = zone.objects.iter().map(|object| Some(object.name));
        review.check.names(node.near("objects"), "object", names);
        for (object, node) in each(&zone.objects, node.near("objects")) {
            if review.check.faults.is_full() {
                break;
            }
            if let Some(home) = homes.get(&object.name).filter(|home| **home != zone.name) {
                let cause = format!(
                    "the object {:?} of zone {home:?} travels, so no other zone may have one of that name",
                    object.name
                );
                review.check.fault(node.near("name"), cause);
            }
            review.object(object, plan, node);
        }
        review.logic(zone, plan, node);
        review.needs(zone, node);
    }
    review.effects
}

/// The first of some names that another may be a slip for.
pub(super) fn slip_for(name: Name, known: impl IntoIterator<Item = Name>) -> Option<Name> {
    let slip = name.as_str().len().min(4) / 2;
    known.into_iter().find(|it| strsim::osa_distance(it.as_str(), name.as_str()) <= slip)
}

struct Review<'a> {
    level: &'a Level,
    scope: Scope<'a>,
    check: &'a mut Check,
    effects: Vec<(Name, Fault)>,
}

impl Review<'_> {
    fn object(&mut self, object: &Object, plan: &Plan, node: &Node) {
        if self.check.point(node, "position", object.position.as_ref()) {
            self.report(self.scope.check_object(object), node, &format!("{:?}", object.name));
        }
        for Unknown { name, known, .. } in self.scope.doubt_stages(object) {
            if let Some(meant) = slip_for(name, known) {
                let cause = format!(
                    "nothing of {:?} lists the stage {name:?}; did you mean {meant:?}?",
                    object.name
                );
                self.check.warn(node, cause);
            }
        }
        let body = object.kind.and_then(|kind| self.scope.kinds.get(kind)?.body);
        let centre = body.map(|body| object.position.y + body.size().y / 2.0);
        let ground = plan.floor.height_at(object.position.xz());
        if centre.is_some_and(|centre| ground.is_none_or(|ground| ground > centre)) {
            let cause = format!("{:?} is loose, and isn't above a platform", object.name);
            self.check.warn(node.near("position"), cause);
        }
    }

    /// A guard may have a need that nothing meets, so only a near miss is told.
    fn needs(&mut self, zone: &Zone, node: &Node) {
        let of_kinds = self.scope.kinds.iter().flat_map(|kind| &kind.actions);
        let actions = of_kinds.chain(zone.objects.iter().flat_map(|object| &object.actions));
        let met = BTreeSet::from_iter(actions.flat_map(|action| action.needs.keys().copied()));
        for (guard, node) in each(&zone.guards, node.near("guards")) {
            for &need in guard.needs.keys().filter(|need| !met.contains(need)).take(MOST_DOUBTED) {
                if let Some(meant) = slip_for(need, met.iter().copied().take(MOST_DOUBTED)) {
                    let cause =
                        format!("no action meets the need {need:?}; did you mean {meant:?}?");
                    self.check.warn(node.near("needs"), cause);
                }
            }
        }
    }

    fn logic(&mut self, zone: &Zone, plan: &Plan, node: &Node) {
        let mut followers = BTreeMap::new();
        for ((spec, node), gate) in each(&zone.gates, node.near("gates")).zip(&plan.gates) {
            let Some(condition) = spec.open_while else { continue };
            let faults = self.scope.check_condition("open_while", condition);
            self.report(faults, node, &format!("gate {:?}", gate.name));
            followers.insert(gate.name, node);
        }
        for (trigger, node) in each(&zone.triggers, node.near("triggers")) {
            let mut faults = self.scope.check_condition("when", trigger.when);
            faults.extend(self.scope.check_effects("then", &trigger.then));
            faults.extend(self.scope.check_effects("otherwise", &trigger.otherwise));
            self.report(faults, node, "trigger");
        }
        let actions = zone.objects.iter().flat_map(|it| &it.actions).map(|it| &it.effects);
        let lists = actions.chain(zone.triggers.iter().flat_map(|it| [&it.then, &it.otherwise]));
        let named = |(_, it): (_, &Effect)| if let Effect::Gate(it) = it { it.name } else { None };
        let all = Vec::from_iter(lists.flat_map(|list| Effect::walk(list)));
        for (_, effect) in &all {
            let Effect::Guard(orders) = effect else { continue };
            let mut stops = orders.patrol.iter().flatten().map(|stop| stop.at);
            if let Some(place) = stops.find(|at| plan.floor.height_at(*at).is_none()) {
                let cause = format!(
                    "there is no platform at {place}, where an effect sends {:?}",
                    orders.name
                );
                self.check.warn(node.near("guards"), cause);
            }
        }
        let worked = all.into_iter().filter_map(named);
        for gate in worked.chain(zone.objects.iter().filter_map(|it| it.target)) {
            if let Some(node) = followers.remove(&gate) {
                let cause =
                    format!("gate {gate:?} follows this, so the effects that work it do nothing");
                self.check.warn(node.near("open_while"), cause);
            }
        }
    }

    fn report(&mut self, faults: Vec<ObjectFault>, node: &Node, owner: &str) {
        for fault in faults {
            let node = node.near_path(&fault.field);
            match fault.unknown {
                Some(Unknown { what: Unknown::EFFECT, name, .. }) => {
                    if self.effects.len() < MOST_EFFECTS
                        && self.effects.iter().all(|it| it.0 != name)
                    {
                        let cause = format!("this program has registered no effect {name:?}");
                        self.effects.push((name, node.fault(cause)));
                    }
                }
                Some(_) if self.check.faults.is_full() => {}
                Some(Unknown { what, name, known, .. }) => {
                    let mut cause =
                        unknown(what, name.as_str(), known.iter().map(|it| it.as_str()));
                    cause.extend(self.advice(what, name));
                    self.check.fault(node, cause);
                }
                None => self.check.fault(node, format!("{owner}: {}", fault.cause)),
            }
        }
    }

    /// What to add to the fault of a name that means nothing here.
    fn advice(&self, what: &str, name: Name) -> Option<String> {
        let may_be = |sort| what.split([' ', ',']).any(|word| word == sort);
        let sorts = [
            ("a gate", self.scope.gates.contains(&name)),
            ("a guard", self.scope.guards.contains(&name)),
            ("an object", self.scope.objects.contains_key(&name) && !may_be("loose")),
        ];
        if let Some((sort, _)) =
            sorts.into_iter().find(|it| it.1 && ["object", "gate", "guard"].into_iter().any(may_be))
        {
            return Some(format!(" (that is the name of {sort})"));
        }
        if what == "stage" {
            return Some(
                " (an object has the stages that its parts, actions and light list)".to_owned(),
            );
        }
        let has = |(zone, plan): &(&Zone, &Plan)| {
            may_be("gate") && plan.gates.iter().any(|it| it.name == name)
                || may_be("object")
                    && !may_be("loose")
                    && zone.objects.iter().any(|it| it.name == name)
                || (may_be("guard") || may_be("agent"))
                    && zone.guards.iter().any(|it| it.name == name)
        };
        let elsewhere = self.level.planned().find(has).map(|(zone, _)| {
            format!(
                " (zone {:?} has that {what}, but names are per zone; join zones by a variable)",
                zone.name
            )
        });
        elsewhere.or((what == "variable")
            .then(|| " (each is listed in the level's \"variables\")".to_owned()))
    }
}

impl Level {
    /// Gives each zone's plan the walls that its solid objects stand for.
    pub(super) fn stand_props(&mut self, root: &Node, check: &mut Check) {
        let (kinds, mut any) = (self.kinds(), false);
        for (zone, node) in each(self.zones(), root.near("zones")) {
            let solid = zone.objects.iter().map(|it| kinds.of(it)).filter(|kind| kind.solid);
            let parts: usize = solid.map(|kind| kind.shape.len()).sum();
            if parts > MOST_SOLID_PARTS {
                let cause =
                    format!("{parts} solid parts are here; the limit is {MOST_SOLID_PARTS}");
                return check.fault(node.near("objects"), cause);
            }
            any |= parts > 0;
        }
        if any {
            let setup = self.objects();
            let (view, start) = (View::new(&setup), SmartObjects::start(&setup));
            self.plans.zones.iter_mut().for_each(|it| it.props = view.solids_of(&start, it.name));
        }
    }
}

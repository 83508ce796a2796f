//! Checks a level's kinds and objects.

use sixfold_core::{Name, Vec3Swizzles};
use sixfold_document::{Fault, Node, unknown};
use sixfold_smart_objects::{Flaw, Kinds, Scope, Unknown};

use super::Level;
use super::contents::field;
use crate::check::{Check, each};

const MOST_KINDS: usize = 1000;

/// Returns the `custom` effects that are named, each with the fault to give if it isn't registered.
pub(super) fn check(level: &Level, root: &Node, check: &mut Check) -> Vec<(Name, Fault)> {
    let (own, mut effects) = (&level.file.kinds, Vec::<(Name, Fault)>::new());
    let mut report = |check: &mut Check, flaws: Vec<Flaw>, node: &Node, owner: Name| {
        for flaw in flaws {
            let node = field(node, &flaw.field);
            match flaw.unknown {
                Some(Unknown { what: Unknown::EFFECT, name, .. }) => {
                    if effects.len() < MOST_KINDS && effects.iter().all(|known| known.0 != name) {
                        effects.push((
                            name,
                            node.fault(format!("this program has registered no effect {name:?}")),
                        ));
                    }
                }
                Some(it) => check.fault(
                    node,
                    unknown(it.what, it.name.as_str(), it.known.iter().map(|name| name.as_str())),
                ),
                None => check.fault(node, format!("{owner:?}: {}", flaw.cause)),
            }
        }
    };
    let kinds = Kinds::new(own);
    let mut scope = Scope::new(&kinds);
    scope.sounds = Some(level.cues.cues.keys().copied().collect());
    check.at_most(root, "kinds", own.len(), MOST_KINDS);
    check.names(
        root.near("kinds"),
        "kind",
        own.iter().map(|kind| Some(kind.name).filter(|name| *name != "")),
    );
    for (kind, node) in each(own, root.near("kinds")).take(MOST_KINDS) {
        report(check, scope.check_kind(kind), node, kind.name);
    }
    for (index, (zone, plan)) in level.planned().enumerate() {
        let list = root.near("zones").near_item(index).near("objects");
        check.names(list, "object", zone.objects.iter().map(|object| Some(object.name)));
        scope.gates = plan.gates.iter().map(|gate| gate.name).collect();
        scope.objects = zone.objects.iter().map(|object| (object.name, object)).collect();
        for (object, node) in each(&zone.objects, list).take_while(|_| own.len() <= MOST_KINDS) {
            if check.is_full() {
                break;
            }
            if check.point(node, "position", object.position.as_ref()) {
                report(check, scope.check_object(object), node, object.name);
            }
            let radius = object.kind.and_then(|kind| Some(kinds.get(kind)?.body?.radius));
            let ground = plan.floor.height_at(object.position.xz());
            if radius.is_some_and(|radius| {
                ground.is_none_or(|ground| ground > object.position.y + radius)
            }) {
                check.warn(
                    node.near("position"),
                    format!("{:?} is loose, and isn't above a platform", object.name),
                );
            }
        }
    }
    effects
}

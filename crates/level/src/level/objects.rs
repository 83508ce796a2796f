//! Checks a level's kinds and objects.

use sixfold_core::{Name, Vec3Swizzles};
use sixfold_document::{Check, Fault, Node, each};
use sixfold_smart_objects::{Kinds, ObjectFault, Scope, Unknown};

use super::Level;
use super::check::CheckLevel;

/// No program registers more, so a level that names more is refused for these already.
const MOST_EFFECTS: usize = 1000;

/// Returns the `custom` effects that are named, each with the fault to give if it isn't registered.
pub(super) fn check(level: &Level, root: &Node, check: &mut Check) -> Vec<(Name, Fault)> {
    let (own, mut effects) = (&level.file.kinds, Vec::<(Name, Fault)>::new());
    let mut report = |check: &mut Check, faults: Vec<ObjectFault>, node: &Node, owner: Name| {
        for fault in faults {
            let node = node.near_path(&fault.field);
            match fault.unknown {
                Some(Unknown { what: Unknown::EFFECT, name, .. }) => {
                    if effects.len() < MOST_EFFECTS && effects.iter().all(|known| known.0 != name) {
                        effects.push((
                            name,
                            node.fault(format!("this program has registered no effect {name:?}")),
                        ));
                    }
                }
                Some(it) => check.unknown(node, it.what, it.name, it.known.into_iter()),
                None => check.fault(node, format!("{owner:?}: {}", fault.cause)),
            }
        }
    };
    let kinds = Kinds::new(own);
    let mut scope = Scope::new(&kinds);
    scope.sounds = Some(level.cues.cues.keys().copied().collect());
    check.names(
        root.near("kinds"),
        "kind",
        own.iter().map(|kind| Some(kind.name).filter(|name| *name != "")),
    );
    for (kind, node) in each(own, root.near("kinds")) {
        report(check, scope.check_kind(kind), node, kind.name);
    }
    for (index, (zone, plan)) in level.planned().enumerate() {
        let list = root.near("zones").near_item(index).near("objects");
        check.names(list, "object", zone.objects.iter().map(|object| Some(object.name)));
        scope.gates = plan.gates.iter().map(|gate| gate.name).collect();
        scope.objects = zone.objects.iter().map(|object| (object.name, object)).collect();
        for (object, node) in each(&zone.objects, list) {
            if check.faults.is_full() {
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

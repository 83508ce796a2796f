//! Drops what can make no difference, and lists the rest where the searches look for it.

use crate::model::{ENTRANCE, Fact, Model, Op, Rule, Sum};
use crate::test::{Slot, Test, Value};

pub(super) fn finish(mut model: Model) -> Model {
    prune(&mut model);
    bound(&mut model);
    model.readers = vec![Vec::new(); model.slots.len()];
    let Model { rules, readers, places, zones, goals, .. } = &mut model;
    for (index, rule) in rules.iter().enumerate() {
        let note =
            |list: &mut Vec<usize>| list.extend((list.last() != Some(&index)).then_some(index));
        rule.for_each_atom(&mut |atom| match *atom {
            Test::Is(slot, ..) | Test::Beside(slot, _) => note(&mut readers[slot]),
            Test::At(place) => {
                note(&mut places[place].readers);
                places[place].is_watched |= rule.automatic;
            }
            _ => {}
        });
        rule.places.iter().for_each(|place| note(&mut places[*place].rules));
        zones[rule.zone].rules.extend(rule.places.is_empty().then_some(index));
        zones[rule.zone].automatic.extend(rule.automatic.then_some(index));
        goals.extend(rule.has_op(|op| matches!(op, Op::Finish)).then_some(index));
    }
    model
}

fn reads(rule: &Rule, slots: &mut Vec<Slot>) {
    rule.for_each_atom(&mut |atom| {
        if let Test::Is(slot, ..) | Test::Beside(slot, _) = *atom {
            slots.push(slot);
        }
    });
}

/// Keeps the rules that move the player or end the game, and all that those hang on.
fn prune(model: &mut Model) {
    let (mut writers, mut due) = (vec![Vec::new(); model.slots.len()], vec![ENTRANCE]);
    let mut is_kept = vec![false; model.rules.len()];
    for (index, rule) in model.rules.iter().enumerate() {
        Op::for_each(&rule.ops, &mut |op| match op.written() {
            Some(slot) => writers[slot].push(index),
            None => is_kept[index] |= !matches!(op, Op::If(..) | Op::Overflow),
        });
        if is_kept[index] {
            reads(rule, &mut due);
        }
    }
    while let Some(slot) = due.pop() {
        if !std::mem::replace(&mut model.slots[slot].matters, true) {
            for &rule in &writers[slot] {
                if !std::mem::replace(&mut is_kept[rule], true) {
                    reads(&model.rules[rule], &mut due);
                }
            }
        }
    }
    let mut is_kept = is_kept.into_iter();
    model.rules.retain(|_| is_kept.next() == Some(true));
}

/// Gives each count a bound beyond all that it is compared with, so that its values are few.
fn bound(model: &mut Model) {
    let mut sizes = Vec::from_iter(model.slots.iter().map(|slot| (slot.initial.abs(), 0, false)));
    let finite = |value: Value| if value.abs() >= i32::MAX.into() { 0 } else { value.abs() };
    for rule in &model.rules {
        rule.for_each_atom(&mut |atom| {
            if let Test::Is(slot, least, most) = *atom {
                // A test for the very last value leaves no room for a bound.
                let is_extreme = least >= i32::MAX.into() || most <= i32::MIN.into();
                let size =
                    if is_extreme { i32::MAX.into() } else { finite(least).max(finite(most)) };
                sizes[slot].0 = sizes[slot].0.max(size);
            }
        });
        Op::for_each(&rule.ops, &mut |op| {
            if let Op::Change(slot, Sum::Add(amount)) = *op {
                sizes[slot].1 = sizes[slot].1.max(Value::from(amount).abs());
                sizes[slot].2 |= amount < 0;
            }
        });
    }
    for (slot, (compared, added, falls)) in model.slots.iter_mut().zip(sizes) {
        slot.bound = match slot.fact {
            Fact::Delay(_) => Some(2),
            Fact::Echoes(_) => Some(8),
            // What is spent may first be saved up.
            Fact::Variable(_) if falls => Some(compared + 2 * added + 8),
            Fact::Variable(_) => Some(compared),
            _ => None,
        };
    }
}

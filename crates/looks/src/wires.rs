//! Cables between what is worked and what it works.

use std::collections::BTreeMap;

use sixfold_core::{Span, Vec3, Vec3Swizzles, lift};
use sixfold_level::{Level, Terminal};
use sixfold_scene::{Layer, Line};
use sixfold_sim::{Frame, Vantage};
use sixfold_smart_objects::SmartObjects;
use sixfold_zones::Zone;

use crate::palette::GOLD;

/// A cable shows while the head is this near to one of its ends, in metres,
const RANGE: f32 = 9.0;
/// and fades over this much of that.
const FADE: f32 = 3.0;
/// How far apart its beads are, in metres.
const PITCH: f32 = 0.45;
/// How long a bead takes to reach the place of the next.
const BEAT: Span = Span::from_millis(900);
/// It lies this far above the floor.
const CLEAR: f32 = 0.03;

/// A wire whose ends both have a place.
#[derive(Debug)]
pub(crate) struct Cable {
    from: Terminal,
    pub(crate) ends: [Vec3; 2],
}

/// Where each thing of a zone stands that a wire can end at. What moves about has no such place.
pub(crate) fn places(level: &Level, zone: &Zone) -> BTreeMap<Terminal, Vec3> {
    let (kinds, Some(spec)) = (level.kinds(), level.zone(zone.name())) else {
        return BTreeMap::new();
    };
    let fixed = spec.objects.iter().filter(|it| kinds.of(it).body.is_none());
    let gates = zone
        .gates()
        .iter()
        .map(|it| (it.name, lift(it.wall.from.midpoint(it.wall.to), it.wall.base)));
    let posted = spec.guards.iter().filter(|it| it.patrol.is_empty() && it.present);
    let foot = |at| lift(at, zone.floor().height_at(at).unwrap_or_default());
    (fixed.map(|it| (Terminal::Object(it.name), it.position)))
        .chain(gates.map(|(name, at)| (Terminal::Gate(name), at)))
        .chain(posted.map(|it| (Terminal::Guard(it.name), foot(it.position))))
        .collect()
}

pub(crate) fn cables(level: &Level, zone: &Zone) -> Vec<Cable> {
    let wires = level.wires(zone.name());
    let places = if wires.is_empty() { BTreeMap::new() } else { places(level, zone) };
    let cable = |wire: &sixfold_level::Wire| {
        Some(Cable { from: wire.from, ends: [*places.get(&wire.from)?, *places.get(&wire.to)?] })
    };
    wires.iter().filter_map(cable).collect()
}

/// Beads run along each from cause to effect.
pub(crate) fn add(layer: &mut Layer, cables: &[Cable], frame: &Frame, vantage: &Vantage<'_>) {
    let (view, state) = (frame.world.view::<SmartObjects>(), frame.world.state::<SmartObjects>());
    let zone = vantage.zone.name();
    let phase = (frame.world.time().elapsed().secs_f64() / BEAT.secs_f64()).fract() as f32;
    for cable in cables {
        let [from, to] = cable.ends.map(|end| end + Vec3::Y * CLEAR);
        let away = [from, to].map(|end| end.xz().distance(vantage.head.position.xz()));
        let near = ((RANGE - away[0].min(away[1])) / FADE).min(1.0);
        let is_gone = |name| view.figure(state, zone, name).is_none();
        if near <= 0.0 || matches!(cable.from, Terminal::Object(name) if is_gone(name)) {
            continue;
        }
        let mut stroke = |a, b, width, strength: f32| {
            let line =
                Line::new(from.lerp(to, a), from.lerp(to, b), width, GOLD.faded(strength * near));
            layer.lines.push(line);
        };
        stroke(0.0, 1.0, 0.012, 0.4);
        let beads = (from.distance(to) / PITCH).clamp(1.0, 60.0).floor();
        for bead in (0..beads as u8).map(|bead| f32::from(bead) + phase) {
            stroke(bead / beads, ((bead + 0.2) / beads).min(1.0), 0.03, 0.85);
        }
    }
}

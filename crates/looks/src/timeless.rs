//! What sets a timeless variable or hangs on one. It stands under an hourglass, in sparks that go on
//! rising while all else rewinds.

use std::collections::BTreeSet;

use sixfold_core::{Name, Vec2, Vec3, lift};
use sixfold_level::{Level, Terminal};
use sixfold_scene::{Clock, Colour, Emission, Emitter, Layer};
use sixfold_sim::{Frame, Vantage};
use sixfold_smart_objects::SmartObjects;

use crate::palette::NIGHT;
use crate::sign::Sign;

pub(crate) const TIMELESS: Colour = Colour::hex(0x9cff6a);
const RANGE: f32 = 30.0;

/// The things of a zone that are wired to a timeless variable.
pub(crate) fn things(level: &Level, zone: Name) -> BTreeSet<Terminal> {
    let timeless = BTreeSet::from_iter(level.timeless().iter().copied().map(Terminal::Variable));
    let wires = if timeless.is_empty() { Vec::new() } else { level.wires(zone) };
    let ends = wires.iter().flat_map(|wire| [(wire.from, wire.to), (wire.to, wire.from)]);
    ends.filter(|(end, _)| timeless.contains(end)).map(|(_, other)| other).collect()
}

pub(crate) fn add(
    layer: &mut Layer,
    things: &BTreeSet<Terminal>,
    frame: &Frame,
    vantage: &Vantage<'_>,
) {
    let (view, state) = (frame.world.view::<SmartObjects>(), frame.world.state::<SmartObjects>());
    let (zone, viewer) = (vantage.zone, vantage.head.position);
    // Each as its foot, and the height of its hourglass above that.
    let place = |thing: &Terminal| match *thing {
        Terminal::Object(name) => {
            let figure = view.figure(state, zone.name(), name)?;
            let tops = figure.kind.shape.iter().map(|part| part.at.y + part.size.y / 2.0);
            Some((figure.thing.position, tops.fold(0.0, f32::max) + 0.25))
        }
        Terminal::Gate(name) => {
            let wall = zone.gates().iter().find(|gate| gate.name == name)?.wall;
            Some((lift(wall.from.midpoint(wall.to), wall.base), wall.top - wall.base + 0.3))
        }
        Terminal::Platform(cell) => Some((zone.floor().centre(cell)?, 2.4)),
        Terminal::Guard(name) => {
            let mut guards = frame.world.state::<sixfold_agents::Agents>().guards(zone.name());
            Some((guards.find(|it| it.name == name && it.is_afoot())?.walker.position, 2.9))
        }
        _ => None,
    };
    for (foot, height) in things.iter().filter_map(place).filter(|it| vantage.within(it.0, RANGE)) {
        let (source, velocity) = (foot, Vec3::Y * (height / 2.5));
        let sparks = Emission::Fountain { source, velocity, spread: 0.16, gravity: 0.0, life: 2.5 };
        layer.emitters.push(Emitter::new(sparks, 220, TIMELESS).sized(0.011).on(Clock::Live));
        let glass =
            [[-0.4, 0.6], [0.4, 0.6], [-0.4, -0.6], [0.4, -0.6], [-0.4, 0.6]].map(Vec2::from);
        // It shrinks near the eyes, where it would hide the thing itself.
        let at = foot + Vec3::Y * height;
        let mut sign = Sign::facing(layer, at, viewer, (0.3 * at.distance(viewer)).min(0.6));
        sign.stroke(glass, 0.26, NIGHT);
        sign.stroke(glass, 0.12, TIMELESS);
    }
}

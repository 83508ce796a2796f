//! A zone from straight above, with north at the top.

use std::collections::BTreeMap;

use sixfold_agents::{Agents, Guard};
use sixfold_core::{Eye, Fov, Heading, Hex, Name, Pose, Vec2, Vec3, Vec3Swizzles, lift};
use sixfold_level::Terminal;
use sixfold_scene::{Colour, Layer, Line, Panel, Scene, Sky, World};
use sixfold_sim::{Frame, Map, Vantage};
use sixfold_zones::{Zone, Zones};

use crate::palette::{GOLD, HEALTH, MANA, NIGHT, PAPER, PINK, SPIRIT};
use crate::{rails, wires};

/// The space round the platforms, in metres.
const MARGIN: f32 = 2.2;
/// From this many times the map's size away, perspective no longer shows.
const ALTITUDE: f32 = 40.0;
/// Past this many platforms their labels would be too small to read.
const MOST_LABELS: usize = 1500;

pub(crate) fn map(frame: &Frame, name: Name, world: impl Fn(Vantage<'_>) -> World) -> Option<Map> {
    let zone = frame.world.view::<Zones>().zone(name)?;
    let platforms = || zone.floor().platforms().iter().map(|&(cell, y)| lift(cell.centre(), y));
    // A camera needs no platform.
    let guards = || frame.world.state::<Agents>().guards(name).map(|it| it.walker.position);
    let centres = || platforms().chain(rails::points(frame, name)).chain(guards());
    let (low, high) = (centres().reduce(Vec3::min)?, centres().reduce(Vec3::max)?);
    let (middle, size) = (low.midpoint(high), (high - low).xz() + 2.0 * MARGIN);
    let altitude = (size.max_element() + high.y - low.y) * ALTITUDE;

    let (mut scene, mut vantage) = (Scene::default(), Vantage::new(frame, zone, middle));
    vantage.overview = true;
    scene.here = world(vantage);
    let sky = &mut scene.here.sky;
    (sky.visibility, sky.depths, sky.mist) = (altitude * 1e3, NIGHT, low.y - 2.0 * Sky::MIST_DEPTH);
    // Light from straight above casts no shadow that could be taken for a wall.
    (sky.stars, sky.sun, sky.daylight) = (0.0, Vec3::ZERO, 0.45);
    annotate(&mut scene.here.layer, frame, zone);
    wire_up(&mut scene.here.layer, frame, zone);
    let [right, up] = (size / 2.0 / altitude).to_array().map(libm::atanf);
    let fov = Fov { left: -right, right, up, down: -up };
    Some(Map::new(scene, Eye { pose: from_above(Vec3::Y * altitude), fov }, size))
}

fn from_above(at: Vec3) -> Pose {
    Pose::looking(at, Heading::NORTH, -90.0)
}

fn tag(at: Vec3, words: String, colour: Colour) -> Panel {
    let panel = Panel::new(from_above(at)).wrapped(1.7).text(words, 0.17, colour);
    panel.plated(NIGHT.faded(0.75), colour.faded(0.0)).on_top()
}

/// An arrow for each wire between two places. A variable and the alarm have no place, so each is
/// named under what changes it and what hangs on it.
fn wire_up(layer: &mut Layer, frame: &Frame, zone: &Zone) {
    let (floor, Some(spec)) = (zone.floor(), frame.level.zone(zone.name())) else { return };
    let mut places = wires::places(&frame.level, zone);
    places.extend(spec.objects.iter().map(|it| (Terminal::Object(it.name), it.position)));
    places.extend(spec.guards.iter().map(|it| (Terminal::Guard(it.name), lift(it.position, 0.0))));
    let place = |end| match end {
        Terminal::Platform(cell) => floor.centre(cell),
        _ => places.get(&end).copied(),
    };
    let word = |end| {
        if let Terminal::Variable(name) = end { name.to_string() } else { "alarm".to_owned() }
    };
    let mut notes = BTreeMap::<_, (Vec3, Vec<String>)>::new();
    for wire in frame.level.wires(zone.name()) {
        let (end, at, note) = match (place(wire.from), place(wire.to)) {
            (Some(from), Some(to)) => {
                let back = (from - to).xz().normalize_or_zero() * 0.3;
                let barbs = [0.4, -0.4].map(|side| to + lift(back + back.perp() * side, 0.0));
                let strokes =
                    [from, barbs[0], barbs[1]].map(|start| Line::new(start, to, 0.04, MANA));
                layer.lines.extend(strokes.map(Line::on_top));
                continue;
            }
            (Some(at), None) => (wire.from, at, format!("sets {}", word(wire.to))),
            (None, Some(at)) => (wire.to, at, format!("by {}", word(wire.from))),
            (None, None) => continue,
        };
        notes.entry(end).or_insert((at, Vec::new())).1.push(note);
    }
    let below = Vec3::Z * 0.42;
    layer
        .panels
        .extend(notes.into_values().map(|(at, notes)| tag(at + below, notes.join(", "), MANA)));
}

fn annotate(layer: &mut Layer, frame: &Frame, zone: &Zone) {
    let (floor, Some(spec)) = (zone.floor(), frame.level.zone(zone.name())) else { return };
    let on_floor = |at: Vec2| lift(at, floor.height_at(at).unwrap_or(0.0));
    let mut line =
        |from, to, width, colour| layer.lines.push(Line::new(from, to, width, colour).on_top());
    for wall in zone.built_walls().iter() {
        let low = wall.top - wall.base < sixfold_core::Body::HEAD_HEIGHT;
        let width = if low { 0.04 } else { 0.11 };
        line(lift(wall.from, wall.top), lift(wall.to, wall.top), width, PAPER);
    }
    for gate in zone.gates() {
        line(lift(gate.wall.from, gate.wall.top), lift(gate.wall.to, gate.wall.top), 0.11, GOLD);
    }
    for Guard { patrol, .. } in &spec.guards {
        for (from, to) in patrol.iter().zip(patrol.iter().cycle().skip(1)) {
            line(on_floor(from.at), on_floor(to.at), 0.035, PINK);
        }
    }

    let mut label = |at: Vec2, words, colour| layer.panels.push(tag(on_floor(at), words, colour));
    for platform in spec.platforms.iter().filter(|_| spec.platforms.len() <= MOST_LABELS) {
        let start = frame.level.start() == sixfold_core::Location::new(spec.name, platform.at);
        let mut words = platform.at.to_string();
        words.extend((platform.height != 0.0).then(|| format!(" {} m", platform.height)));
        words.extend(platform.name.map(|name| format!("\n{name}")));
        words.extend(start.then_some("\nstart"));
        label(platform.at.centre() + Vec2::Y * 0.1, words, if start { HEALTH } else { PAPER });
    }
    for bridge in zone.bridges() {
        let beyond = bridge.from.centre() + bridge.direction.unit() * (Hex::APOTHEM + 0.5);
        label(beyond, format!("to {} {}", bridge.to.zone, bridge.to.platform), SPIRIT);
    }
    let above = Vec2::NEG_Y * 0.4;
    for gate in zone.gates() {
        label(gate.wall.from.midpoint(gate.wall.to), gate.name.to_string(), GOLD);
    }
    for guard in spec.guards.iter().take(MOST_LABELS) {
        label(guard.position + above, guard.name.to_string(), PINK);
    }
    for object in spec.objects.iter().take(MOST_LABELS) {
        label(object.position.xz() + above, object.name.to_string(), GOLD);
    }
}

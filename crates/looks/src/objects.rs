//! Smart objects, drawn from the data of their kinds.

use sixfold_core::{Floor, Hole, Pose, Quat, Vec2, Vec3, Vec3Swizzles, lift};
use sixfold_physics::{Fate, Physics};
use sixfold_scene::{
    Colour, Emission, Emitter, Figure, Layer, Mark, Material, Panel, Prop, Shape, Solid,
};
use sixfold_sim::{Frame, Vantage};
use sixfold_smart_objects::{Form, Part, Piece, SmartObjects};

use crate::fixtures::Sorted;
use crate::palette::{MANA, NIGHT, PAPER};

/// A piece that glows this much sheds light and sparks.
const RADIANT: f32 = 0.7;

pub(crate) const RANGE: f32 = 45.0;
/// Beyond this, a thing as small as a fruit is a pixel or two.
const SMALL_RANGE: f32 = 24.0;

/// Those near the head, but for any that are `sorted` into batches.
pub(crate) fn objects(
    frame: &Frame,
    vantage: &Vantage<'_>,
    sorted: Option<&Sorted>,
    layer: &mut Layer,
) {
    let (view, state) = (frame.world.view::<SmartObjects>(), frame.world.state::<SmartObjects>());
    let (zone, range) = (vantage.zone.name(), if vantage.overview { 1e6 } else { RANGE });
    let focus = view.focus.as_ref().filter(|_| state.running == zone);
    let hole = frame.hole().filter(|_| state.running == zone);
    let mut draw = |figure: sixfold_smart_objects::Figure<'_>, pose: Pose| {
        let focused = focus.is_some_and(|focus| focus.object == figure.thing.name);
        object(layer, &figure, pose, (frame, vantage.zone.floor()), focused);
        for (piece, words) in figure.texts(frame.world.time()) {
            layer.panels.push(board(&piece, words, pose, vantage.head.position));
        }
        let reach = figure.kind.body.map(|body| body.size().max_element());
        if let Some(shift) = reach.and_then(|reach| through(hole, vantage, pose.position, reach)) {
            object(layer, &figure, pose.shifted(shift), (frame, vantage.zone.floor()), false);
        }
    };
    let fixed: &mut dyn Iterator<Item = _> = match sorted {
        Some(it) => &mut it.restless.iter().filter_map(|row| view.figure_in_row(state, zone, *row)),
        None => &mut view
            .figures(state, zone, vantage.head.position, range)
            .filter(|it| it.kind.body.is_none()),
    };
    fixed.for_each(|figure| draw(figure, figure.pose));
    let Some(loose) = frame.world.state::<Physics>().zones.get(&zone) else { return };
    for body in loose.bodies.iter().filter(|it| vantage.within(it.pose.position, SMALL_RANGE)) {
        let Some(figure) = view.figure(state, zone, body.ball.name) else { continue };
        // One that is partly through a portal shows at its other end too.
        if hole.is_some() || vantage.shows(body.pose.position, reach(&figure)) {
            draw(figure, loose.pose(body));
        }
    }
}

/// How far from its pose anything of an object can be drawn, however it moves: its sparks and its shade too.
pub(crate) fn reach(figure: &sixfold_smart_objects::Figure<'_>) -> f32 {
    let kind = figure.kind;
    let own = kind
        .shape
        .iter()
        .map(|it: &Part| it.at.length() + it.size.length() / 2.0)
        .fold(0.0, f32::max);
    let actions = kind
        .actions
        .iter()
        .flat_map(|it| it.animation.iter().chain(it.drag.as_ref().map(|it| &it.motion)));
    // A wave may overshoot a little.
    let moved = |reach: f32, it: &sixfold_smart_objects::Motion| {
        let swing = (it.turn.length().to_radians() * 1.2).min(2.0);
        reach * (1.0 + it.grow.max(0.0) * 1.2) + it.pivot.length() * swing + it.shift.length() * 1.2
    };
    kind.idle.iter().chain(&kind.enter).chain(actions).fold(own, moved) + 1.0
}

/// The sparks that the player has cast, while they fly.
pub(crate) fn spark(frame: &Frame, vantage: &Vantage<'_>, layer: &mut Layer) {
    let Some(zone) = frame.world.state::<Physics>().zones.get(&vantage.zone.name()) else { return };
    for body in zone.bodies.iter().filter(|body| body.ball.fate == Fate::Bursts) {
        let (centre, trail) = (zone.pose(body).position, body.velocity * -0.12);
        let beyond = through(frame.hole(), vantage, centre, trail.length() + 0.2);
        for centre in [centre].into_iter().chain(beyond.map(|shift| centre + shift)) {
            for (radius, count, colour) in [(0.12, 500, MANA), (0.035, 96, PAPER)] {
                let swarm = Emission::Swarm { centre, radius, trail };
                layer.emitters.push(Emitter::new(swarm, count, colour).sized(0.009));
            }
        }
    }
}

/// A thing that is partly through the portal is drawn at both ends, each cut off at the plane. If one
/// is within `reach` of the other end than this vantage's, this is the way from there to here.
fn through(hole: Option<Hole>, vantage: &Vantage<'_>, at: Vec3, reach: f32) -> Option<Vec3> {
    let other = hole?.ends().find(|end| end.exit == Some(vantage.room))?;
    other.shift().filter(|_| (-reach..0.0).contains(&other.depth(at)) && other.frames(at))
}

/// A soft shadow on the platform under a point, which spreads and pales as the point rises.
pub(crate) fn shadow(layer: &mut Layer, floor: &Floor, under: Vec3, radius: f32) {
    let Some(ground) = floor.height_at(under.xz()).filter(|ground| *ground < under.y + 0.3) else {
        return;
    };
    let height = (under.y - ground).max(0.0);
    let size = Vec2::splat(radius * (2.8 + height));
    let dark = Colour::BLACK.faded(0.8 / (1.0 + 2.0 * height));
    layer.marks.push(Mark::new(Figure::Shadow, lift(under.xz(), ground), size, dark));
}

/// An object that stands at a pose. One in focus is brighter.
pub(crate) fn object(
    layer: &mut Layer,
    figure: &sixfold_smart_objects::Figure,
    pose: Pose,
    (frame, floor): (&Frame, &Floor),
    focused: bool,
) {
    let (mut girth, mut brightest) = (0.0_f32, None::<Solid>);
    for (piece, file) in figure.pieces_with_files(frame.world.time()) {
        let solid = solid(&piece).placed(pose);
        let glow = solid.glow + if focused { 0.12 } else { 0.0 };
        if let Some(model) = file.and_then(|file| frame.level.model(file)) {
            let mut prop = Prop::new(model.clone(), pose * piece.pose, piece.size.max_element());
            (prop.colour, prop.glow) = (solid.colour, glow);
            layer.props.push(prop);
        } else {
            layer.solids.push(solid.glowing(glow));
        }
        girth = girth.max(piece.pose.position.xz().length() + piece.size.xz().max_element() / 2.0);
        if solid.glow >= brightest.map_or(RADIANT, |known| known.glow) {
            brightest = Some(solid);
        }
    }
    let underside =
        pose.position - Vec3::Y * figure.kind.body.map_or(0.0, |body| body.size().y / 2.0);
    shadow(layer, floor, underside, girth.min(0.42));
    if let Some(Solid { position, size, colour, .. }) = brightest {
        let radius = size.max_element();
        let halo =
            Emission::Swarm { centre: position, radius: radius * 1.1, trail: Vec3::Y * radius };
        layer.emitters.push(Emitter::new(halo, 64 + (radius * 400.0).min(400.0) as u32, colour));
        if let Some(ground) = floor.height_at(position.xz()).filter(|ground| *ground < position.y) {
            let (under, pool) = (lift(position.xz(), ground), Vec2::splat((radius * 4.0).min(1.5)));
            layer.marks.push(Mark::new(Figure::Glow, under, pool, colour.faded(0.25)));
        }
    }
}

/// Words on a plate, as large as fit. They turn to whichever side they are read from.
fn board(piece: &Piece, words: &str, object: Pose, reader: Vec3) -> Panel {
    let mut pose = object * piece.pose;
    if pose.forward().dot(reader - pose.position) > 0.0 {
        pose.orientation *= Quat::from_rotation_y(std::f32::consts::PI);
    }
    let room = piece.size.xy() * 0.85;
    // A letter is about half as wide as it is high, and lines seldom come out full.
    let longest = words.split_whitespace().map(|word| word.chars().count()).max().unwrap_or(1);
    let (letters, lines) =
        (words.chars().count().max(1) as f32, words.lines().count().max(1) as f32);
    let by_area = (room.x * room.y / (letters + 4.0 * lines) / 0.75).sqrt();
    let height = by_area.min(room.x / longest as f32 / 0.6).min(room.y / lines / 1.2);
    let ink = colour(piece);
    let panel = Panel::new(pose).sized(piece.size.xy()).wrapped(room.x).text(words, height, ink);
    panel.plated(NIGHT, ink.faded(0.5))
}

fn colour(piece: &Piece) -> Colour {
    let [red, green, blue] = piece.colour.0;
    Colour::hex(u32::from_be_bytes([0, red, green, blue]))
}

fn solid(piece: &Piece) -> Solid {
    let (shape, material) = match piece.form {
        // A recording carries no model, but only the box that it fills.
        Form::Block | Form::Model => (Shape::Block, Material::Matt),
        Form::Cylinder => (Shape::Cylinder, Material::Matt),
        Form::Lump => (Shape::Lump, Material::Matt),
        Form::Ring => (Shape::Ring, Material::Gloss),
        Form::Gem => (Shape::Gem, Material::Gloss),
        _ => (Shape::Sphere, Material::Gloss),
    };
    Solid::new(shape, Vec3::ZERO, piece.size)
        .placed(piece.pose)
        .coloured(colour(piece))
        .glowing(piece.glow)
        .made_of(material)
}

//! Echoes. Each is the player's own body of particles, in its own colour and under its own number.
//! While it plays it drags afterimages, and its path lies ahead of it.

use sixfold_actor::Others;
use sixfold_agents::Agents;
use sixfold_core::{BodyId, GameTime, Hex, Hole, Span, Vec2, Vec3};
use sixfold_echoes::{Echo, Echoes, End, Moment, Trace, Track};
use sixfold_player::State;
use sixfold_portal::Portal;
use sixfold_scene::{Aperture, Clock, Colour, Emission, Emitter, Figure, Layer, Line, Mark};
use sixfold_sim::{Frame, Vantage};

use crate::avatar::{Spirit, upper_body};
use crate::motion::ease;
use crate::palette::{NIGHT, RED, SPIRIT};
use crate::path;
use crate::sign::Sign;

/// None is that of the player, or of their ghost in a rewind.
const COLOURS: [u32; 8] =
    [0x5cf5b4, 0xf0e850, 0x4f8cff, 0xffa078, 0xf0f0f0, 0x86d83a, 0xf070e8, 0x18a8b8];
/// How far behind it each afterimage is, in milliseconds, and how strong.
const AFTERIMAGES: [(u64, f32); 2] = [(200, 0.3), (400, 0.14)];
/// How much of its path ahead is shown, and in what steps.
const FORESIGHT: Span = Span::from_millis(12_000);
const STRIDE: Span = Span::from_millis(100);
/// How long its birth, its coming to a stand and a failed step each show.
const EVENT: Span = Span::from_millis(1200);

fn colour(number: u8) -> Colour {
    Colour::hex(COLOURS[usize::from(number.saturating_sub(1)) % COLOURS.len()])
}

pub(crate) fn echoes(frame: &Frame, vantage: &Vantage<'_>, layer: &mut Layer) {
    let (zone, now) = (vantage.zone.name(), frame.world.time());
    for (echo, body) in frame.echoes().filter(|(_, body)| body.location.zone == zone) {
        figure(layer, echo, body, now);
        badge(layer, echo, body.head().position, now, vantage.head.position);
        if let Some(portal) = frame.world.state::<Others<Portal>>().get(&echo.name) {
            frame_of(layer, portal, body.room(), colour(echo.number));
        }
    }
    for it in frame.world.state::<Echoes>().traces.iter().filter(|it| it.zone == zone) {
        trace(layer, it, now, vantage.head.position);
    }
    quarries(layer, frame, vantage);
}

fn moment_at(track: &Track, age: Span) -> &Moment {
    let moments = track.moments();
    &moments[moments.partition_point(|it| it.at <= age).saturating_sub(1)]
}

fn figure(layer: &mut Layer, echo: &Echo, body: &State, now: GameTime) {
    let (ink, room, age) = (colour(echo.number), body.room(), now - echo.born);
    let feet = body.head().position.with_y(room.y);
    Spirit::new(layer, ink, Clock::Game).coarse().ghost(&body.body.shifted(room), room.y);
    let mut puff = |centre, reach, progress: f32| {
        let sparks = Emitter::new(Emission::Burst { centre, reach, progress }, 1200, ink);
        layer.emitters.extend((0.0 < progress && progress < 1.0).then(|| sparks.sized(0.008)));
    };
    // It is born in the player's own place, so it gathers from far enough round for them to see.
    puff(feet + Vec3::Y * 1.1, Vec3::new(3.0, 1.2, 3.0), 0.6 * (1.0 - age.fraction_of(EVENT)));
    if let Some(since) = echo.stands {
        puff(feet + Vec3::Y * 0.05, Vec3::new(1.3, 0.08, 1.3), (now - since).fraction_of(EVENT));
    }

    let (shape, size) = match echo.stands {
        Some(_) => (Figure::Hexagon, Vec2::new(Hex::RADIUS, Hex::APOTHEM) * 0.6),
        None => (Figure::Ring, Vec2::splat(0.6)),
    };
    layer.marks.extend(body.is_standing().then(|| Mark::new(shape, feet, size, ink)));
    let Some(track) = echo.track().filter(|_| !echo.is_astray()) else { return };
    for (millis, strength) in AFTERIMAGES {
        let then = moment_at(track, age - Span::from_millis(millis));
        let body = then.moves.body.shifted(then.room);
        let mut image = Spirit::new(layer, ink.faded(strength), Clock::Game).coarse();
        image.trunk(&upper_body(&body, then.room.y, None), then.room.y, 160);
        image.head(body.head);
    }
    // The steps are counted from its birth, so that they don't creep.
    let steps = age.nanos() / STRIDE.nanos() + 1..=(age + FORESIGHT).nanos() / STRIDE.nanos();
    let ahead = steps.map(|step| moment_at(track, Span::from_nanos(step * STRIDE.nanos())));
    let ahead = ahead.map(|it| it.room + it.moves.body.head.position.with_y(0.0));
    path::add(layer, [feet].into_iter().chain(ahead), ink);
}

/// Its number: in a dial that runs down while it plays, and in a hexagon once it stands. After a
/// failed step that is struck out.
fn badge(layer: &mut Layer, echo: &Echo, head: Vec3, now: GameTime, viewer: Vec3) {
    let at = head + Vec3::Y * 0.36;
    let size = 0.55 * ease((head.distance(viewer) - 0.5) / 0.5);
    if size <= 0.0 {
        return;
    }
    let (mut sign, ink) = (Sign::facing(layer, at, viewer, size), colour(echo.number));
    match echo.track() {
        Some(track) => sign.dial(1.0 - (now - echo.born).fraction_of(track.length()), ink),
        None => {
            let corners =
                (0..=6_u8).map(|it| sixfold_core::Heading::new(f32::from(it) * 60.0).unit() * 0.64);
            sign.stroke(corners.clone(), 0.3, NIGHT);
            sign.stroke(corners, 0.16, ink);
        }
    }
    sign.text(echo.number.to_string(), 0.75, ink);
    let fresh = echo.stumbled.map_or(0.0, |at| 1.0 - (now - at).fraction_of(EVENT + EVENT));
    if fresh > 0.0 || echo.is_astray() {
        let reach = 0.62 + 0.4 * fresh;
        for side in [-1.0, 1.0] {
            sign.stroke([-reach, reach].map(|it| Vec2::new(it * side, it)), 0.13, RED);
        }
    }
}

/// Its portal is only a frame, since the player can't go through it.
fn frame_of(layer: &mut Layer, portal: &sixfold_portal::State, room: Vec3, ink: Colour) {
    let Some(opening) = portal.opening() else { return };
    let (centre, heading) = (room + Vec3::Y * Hole::MIDDLE, opening.passage.direction.heading());
    let corners =
        Aperture { centre, heading, radius: Hole::RADIUS * ease(opening.level) }.corners();
    let sides = corners.iter().zip(corners.iter().cycle().skip(1));
    layer.lines.extend(sides.map(|(from, to)| Line::new(*from, *to, 0.012, ink.faded(0.7))));
}

/// One that is arrested turns red and flies apart, and any other drifts up and thins out.
fn trace(layer: &mut Layer, trace: &Trace, now: GameTime, viewer: Vec3) {
    let (progress, head) = ((now - trace.since).fraction_of(Trace::LIFE), trace.body.head.position);
    let is_caught = trace.end == End::Caught;
    let (ink, rise) = if is_caught { (RED, 0.0) } else { (colour(trace.number), progress) };
    let mut spirit = Spirit::new(layer, ink.faded(1.0 - ease(progress)), Clock::Game).coarse();
    spirit.ghost(&trace.body.shifted(Vec3::Y * rise), trace.floor + rise);
    if is_caught && head.distance(viewer) > 1.0 {
        let (centre, reach) = (head - Vec3::Y * 0.5, Vec3::splat(1.2));
        let shards = Emission::Burst { centre, reach, progress };
        layer.emitters.push(Emitter::new(shards, 1400, colour(trace.number)).sized(0.012));
        let mut sign = Sign::facing(layer, head + Vec3::Y * 0.36, viewer, 0.55);
        let bars = RED.faded(1.0 - progress * progress);
        for x in [-0.5, 0.0, 0.5] {
            sign.stroke([Vec2::new(x, -0.65), Vec2::new(x, 0.65)], 0.12, bars);
        }
    }
}

/// While there are echoes, each guard who is after somebody says whom, above its own sign. A thread
/// leads from it to an echo.
fn quarries(layer: &mut Layer, frame: &Frame, vantage: &Vantage<'_>) {
    let zone = frame.level.zone(vantage.zone.name());
    let Some(zone) = zone.filter(|it| frame.echoes().any(|(echo, _)| echo.zone == it.name)) else {
        return;
    };
    for (guard, spec) in frame.world.state::<Agents>().guards(zone.name).zip(&zone.guards) {
        let (Some(target), eye) =
            (guard.target(), guard.walker.position + Vec3::Y * spec.eye_height)
        else {
            continue;
        };
        let echo = frame.echoes().find(|(echo, _)| target == BodyId::Other(echo.name));
        let (words, ink) = match echo {
            Some((echo, _)) => (echo.name.to_string(), colour(echo.number)),
            None if target.is_player() => ("you".to_owned(), SPIRIT),
            None => continue,
        };
        let mut sign = Sign::facing(layer, eye + Vec3::Y * 0.62, vantage.head.position, 1.0);
        sign.pose.position.y += sign.size * 1.05;
        sign.text(words, 0.45, ink);
        if let Some((_, body)) = echo {
            let along = |dash: u8| eye.lerp(body.head().position, f32::from(dash) / 16.0);
            let dash = |dash| Line::new(along(dash), along(dash + 1), 0.02, ink.faded(0.8));
            layer.lines.extend((1..14).step_by(2).map(dash));
        }
    }
}

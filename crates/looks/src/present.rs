//! What belongs to the present and not to the world: the real hands, the panels, the ghost of a
//! rewind, and what darkens the view.

use sixfold_agents::Agents;
use sixfold_core::{
    Body, Direction, HandShape, Intent, Pose, Quat, Side, Span, Vec3, Vec3Swizzles, lift,
};
use sixfold_echoes::Echoes;
use sixfold_hints::Clip;
use sixfold_player::{Mode, Player};
use sixfold_portal::Portal;
use sixfold_scene::{
    Clock, Colour, Emission, Emitter, Figure, Layer, Line, Mark, Panel, Scene, World,
};
use sixfold_sim::{Frame, TimeMode, here};
use sixfold_smart_objects::SmartObjects;

use crate::avatar::{Spirit, bracelet, upper_body};
use crate::motion::ease;
use crate::palette::{GOLD, MANA, PAPER, RED, SPIRIT};
use crate::upper_body::UpperBody;
use crate::{gauge, hints, menu, panels, path};

/// How far past an edge or a wall the head has gone when the view is black.
const STRAY_FADE: f32 = 0.12;
/// A limb is unseen within the first of these many metres of the eyes, and whole from the second.
const CLEAR: (f32, f32) = (0.3, 1.1);
const VIGNETTE_EASE: Span = Span::from_millis(200);

pub(crate) fn add(scene: &mut Scene, frame: &Frame) {
    let (player, present, input) = (frame.world.state::<Player>(), &frame.present, frame.input());
    (scene.rig, scene.live_time) = (input.rig(), present.clock.elapsed());
    if !frame.world.state::<Echoes>().is_empty() {
        let beyond = scene.portal.iter_mut().map(|portal| &mut portal.beyond);
        beyond
            .chain([&mut scene.here])
            .for_each(|it| clear_the_eyes(it, frame.body().head.position));
    }
    menu::add(scene, frame);
    if let Some(rewind) = &present.rewind {
        path::add(&mut scene.here.layer, rewind.path.iter().copied(), MANA);
    }
    let layer = &mut scene.room;
    if player.is_standing() {
        room_edge(layer, frame);
    }
    if input.focused {
        body(layer, frame);
    }
    if matches!(present.flow, TimeMode::Rewinding | TimeMode::Holding) {
        ghost(layer, frame);
    }
    let head = frame.body().head.position;
    let words = |layer: &mut Layer, draw: &dyn Fn(&mut Layer)| {
        panels::in_the_open(layer, head, here(&frame.world).solids(), player.room(), draw);
    };
    if let Some(panel) = &present.panel {
        let caught = player.mode() == Mode::Caught;
        words(layer, &|layer| panels::panel(layer, panel, if caught { RED } else { GOLD }));
        if caught {
            // Hands show the gesture for rewinding, over the panel and a little before it.
            let stage = panel.pose
                * Pose::at(Vec3::new(0.0, 0.2 + panels::rise(panel), 0.15) - Clip::MIDDLE);
            let elapsed = present.clock - present.flow_since;
            hints::demonstrate(layer, frame, Clip::Rewind, stage, elapsed, Clock::Live);
        }
    }
    if present.flow == TimeMode::Playing {
        hints::showing(layer, frame);
        hints::lesson(layer, frame);
        // A panel that hung before an open portal would vanish on crossing.
        let focus = frame.world.view::<SmartObjects>().focus.as_ref();
        let focus = focus.map(|it| (it.into(), it.at)).or_else(|| stun(frame));
        if let Some((focus, at)) =
            focus.filter(|_| frame.world.state::<Portal>().opening().is_none())
        {
            let key = frame.is_flat().then_some("E");
            let (at, side) = (at - player.room(), frame.config.player.main_hand.other());
            words(layer, &|layer| panels::focus(layer, focus, at, head, side, key));
        }
    }
    if let Some(notice) = &present.notice {
        words(layer, &|layer| panels::notice(layer, notice, present.clock, present.panel.as_ref()));
    }
    if let Some(rewind) = &present.rewind {
        words(layer, &|layer| gauge::add(layer, frame, rewind));
    }
    if let Some(wheel) = &input.wheel {
        panels::wheel(layer, wheel);
    }

    if let Some(clear) = player.strayed_from.filter(|_| present.flow == TimeMode::Playing) {
        let strayed = ease(clear.distance(player.body.head.position) / STRAY_FADE);
        scene.fade = scene.fade.max(strayed);
        let colour = SPIRIT.faded(strayed);
        for [from, to] in Direction::ALL.map(|edge| edge.corners()) {
            layer.lines.push(Line::new(lift(from, 0.0), lift(to, 0.0), 0.015, colour).on_top());
        }
        if present.panel.is_none() {
            way_back(layer, frame.body().head, clear, colour);
        }
    }
    let since = ease((present.clock - present.flow_since).fraction_of(VIGNETTE_EASE));
    let moving = match &present.rewind {
        Some(rewind) if rewind.speed == 0.0 => 0.0,
        Some(_) => since,
        None => scene.vignette,
    };
    // A glide is slow and short, so it narrows the view less.
    scene.vignette = moving.max(input.gliding() * 0.5) * frame.config.comfort.vignette;
}

/// The head, the trunk and the arms, which the player sees nothing or little of. They thin out where they
/// would fill the onlooker's eyes.
pub(crate) fn from_outside(layer: &mut Layer, frame: &Frame, onlooker: Pose) {
    let head = frame.body().head;
    let strength =
        ease((head.position.distance(onlooker.position) - CLEAR.0) / (CLEAR.1 - CLEAR.0));
    let mut spirit = Spirit::new(layer, SPIRIT.faded(strength), Clock::Live).coarse();
    let upper = own_upper_body(frame, &frame.body());
    spirit.trunk(&upper, 0.0, 380);
    Side::BOTH.into_iter().for_each(|side| spirit.arm(&upper, side, 0.0035));
    spirit.head(head);
}

/// Thins out each limb of a body as it comes near the real head, so that an echo in the player's own
/// place hides nothing.
fn clear_the_eyes(world: &mut World, head: Vec3) {
    for emitter in &mut world.layer.emitters {
        if let Emission::Limb { ends: [from, to], radii } = emitter.flow {
            let (head, limb) = (head + world.room, to - from);
            let along = ((head - from).dot(limb) / limb.length_squared().max(1e-9)).clamp(0.0, 1.0);
            let gap = head.distance(from + limb * along) - radii[0].max(radii[1]);
            emitter.colour = emitter.colour.faded(ease((gap - CLEAR.0) / (CLEAR.1 - CLEAR.0)));
        }
    }
}

/// The stun that is on offer, and the place of the guard's back.
fn stun(frame: &Frame) -> Option<(panels::Prompt, Vec3)> {
    let agents = frame.world.state::<Agents>();
    let what = agents.stun?;
    let guard = agents.guards(here(&frame.world).name()).find(|it| it.name == what)?;
    let back = guard.walker.position + lift(guard.walker.heading.unit() * -0.22, 1.28);
    Some((panels::Prompt { action: "stun".into(), what, progress: None }, back))
}

/// The real room's edge. A seated player has none to walk into.
fn room_edge(layer: &mut Layer, frame: &Frame) {
    if !frame.config.player.seated {
        // Real bounds stay where they are when the player recentres, and assumed ones go along.
        let (centre, size) = match frame.present.bounds {
            Some(bounds) => (frame.input().rig().position.with_y(0.0), bounds),
            None => (Vec3::ZERO, frame.config.player.room_size),
        };
        layer.marks.push(Mark::new(Figure::Frame, centre, size, PAPER.faded(0.22)));
    }
}

fn body(layer: &mut Layer, frame: &Frame) {
    let (input, player, body) = (frame.input(), frame.world.state::<Player>(), frame.body());
    let main = frame.config.player.main_hand;
    let mut shown = Body { head: body.head, ..Body::default() };
    for side in Side::BOTH {
        let Some(palm) = body.hands[side] else { continue };
        let tracked = input.hands[side].real_joints.as_ref().map(|it| it.placed(input.rig()));
        let on_screen = frame.is_flat() && tracked.is_none();
        let palm = if on_screen { posed(palm, body.head, side) } else { palm };
        shown.hands[side] = Some(palm);
        // A hand round a controller makes the gesture that its buttons stand for.
        let held = |intent| input.held.has(intent);
        let shape = match side == main {
            true if held(Intent::Interact) => HandShape::FIST,
            true if held(Intent::Portal) => HandShape::PINCH,
            true if held(Intent::Cast) => HandShape::OPEN,
            false if held(Intent::Rewind) => HandShape::PINCH,
            _ => HandShape::RELAXED,
        };
        let joints = tracked.unwrap_or_else(|| shape.joints(side, palm));
        Spirit::new(layer, SPIRIT.faded(0.8), Clock::Live).hand(side, &joints, 0.0011);
        if side == main {
            bracelet(layer, palm, player.health, player.mana);
        }
    }
    let (upper, mut spirit) =
        (own_upper_body(frame, &shown), Spirit::new(layer, SPIRIT.faded(0.3), Clock::Live));
    spirit.trunk(&upper, 0.0, 120);
    for side in Side::BOTH.into_iter().filter(|side| shown.hands[*side].is_some()) {
        spirit.arm(&upper, side, 0.0014);
    }
}

/// Eyes whose height is known are lifted to the game's, but the arms stay as long as they are. The
/// height of seated eyes says little of that.
fn own_upper_body(frame: &Frame, body: &Body) -> UpperBody {
    let player = frame.config.player;
    let known = if player.seated { Some(Body::HEAD_HEIGHT) } else { player.eye_height };
    upper_body(body, 0.0, known.map(|it| it.clamp(1.0, 2.1)))
}

/// On a flat screen a hand keeps out of the line of sight, and shows its back and not its wrist.
fn posed(palm: Pose, head: Pose, side: Side) -> Pose {
    let seen = head.inverse().transform(palm.position);
    let aside =
        Vec3::new((seen.x * side.sign()).max(0.25) * side.sign(), seen.y.min(-0.21), seen.z);
    head * Pose::new(aside, Quat::from_rotation_x(0.55))
}

/// The body as it was recorded. It thins out where it would fill the real eyes.
fn ghost(layer: &mut Layer, frame: &Frame) {
    let recorded = &frame.world.state::<Player>().body;
    let apart = recorded.head.position.distance(frame.body().head.position);
    let colour = MANA.faded(0.15 + 0.85 * ease((apart - 0.15) / 0.4));
    Spirit::new(layer, colour, Clock::Game).ghost(recorded, 0.0);
    if frame.present.flow == TimeMode::Rewinding {
        let dust = Emission::Motes { centre: frame.body().head.position, reach: 2.5 };
        layer.emitters.push(Emitter::new(dust, 900, MANA).sized(0.003).seeded(1));
    }
}

/// In the dark, words show the way back to the platform's outline.
fn way_back(layer: &mut Layer, head: Pose, clear: Vec3, colour: Colour) {
    let outward = sixfold_core::Heading::of((head.position - clear).xz()).unwrap_or(head.heading());
    for turn in [0.0, 90.0, 180.0, 270.0] {
        let heading = outward.turned(turn);
        let sign = Pose::looking(clear + lift(heading.unit() * 1.6, 0.0), heading, 0.0);
        let words = if turn == 180.0 { "This way" } else { "Step back" };
        layer.panels.push(Panel::new(sign).text(words, 0.08, colour).on_top());
    }
}

//! The hint's swarm, the probes, and the hands that show a gesture.

use sixfold_core::{Pose, Side, Span, Vec2, Vec3, lift};
use sixfold_hints::{Clip, Core, DemoHand, Hints, Mode, Verdict};
use sixfold_scene::{Clock, Emission, Emitter, Figure, Layer, Mark, Material, Panel, Shape, Solid};
use sixfold_sim::{Frame, Vantage};

use crate::avatar::Spirit;
use crate::motion::ease;
use crate::palette::{GOLD, IRON, NIGHT, PAPER, RED, SPIRIT};

pub(crate) fn hints(frame: &Frame, vantage: &Vantage<'_>, layer: &mut Layer) {
    let (state, now) = (frame.world.state::<Hints>(), frame.world.time());
    if let Some(core) = state.core {
        // The core travels with the room, so it is the same on both sides of a portal.
        let centre = core.position - core.room + vantage.room;
        // It thins out as it comes home to the body, and while its particles are hands.
        let away = ease((centre.distance(vantage.head.position) - 0.45) / 0.5);
        let as_hands = state.showing.is_some() && state.mode() == Mode::ShowAnim;
        let strength = if as_hands { away * 0.15 } else { away };
        let trail = (core.velocity * -0.25).clamp_length_max(1.5);
        let shells = [(1.7, 1500, 0.005, GOLD), (0.45, 300, 0.007, GOLD.mix(PAPER, 0.4))];
        for (radius, count, size, colour) in shells {
            let swarm = Emission::Swarm { centre, radius: Core::RADIUS * radius, trail };
            let swarm = Emitter::new(swarm, count, colour.faded(strength));
            layer.emitters.push(swarm.sized(size).seeded(count));
        }
    }
    let probe = state.probe.filter(|probe| probe.location.zone == vantage.zone.name());
    if let Some((probe, progress)) = probe.and_then(|probe| Some((probe, probe.progress(now)?))) {
        let ahead = lift(probe.direction.unit(), 0.0);
        let (colour, size, rebound) = match probe.verdict {
            Verdict::Open => (SPIRIT.faded(0.6), 0.004, Vec3::ZERO),
            Verdict::Blocked => (RED, 0.009, ahead * -0.9),
            _ => (PAPER.faded(0.7), 0.009, ahead * 0.6 - Vec3::Y * 2.5),
        };
        let volley = Emission::Volley { ends: [probe.from, probe.to], progress, rebound };
        layer.emitters.push(Emitter::new(volley, 1100, colour).sized(size));
    }
}

/// The clip that a hint is showing, if any, in room coordinates.
pub(crate) fn showing(layer: &mut Layer, frame: &Frame) {
    let Some(showing) = frame.world.state::<Hints>().showing else { return };
    if let Some(elapsed) = showing.elapsed(frame.world.time()) {
        demonstrate(layer, frame, showing.clip, showing.stage(), elapsed, Clock::Game);
    }
}

/// The ring that a lesson asks the player to stand on, in room coordinates.
pub(crate) fn lesson(layer: &mut Layer, frame: &Frame) {
    let ring = |spot| Mark::new(Figure::Ring, lift(spot, 0.0), Vec2::splat(0.42), GOLD);
    layer.marks.extend(frame.lesson_spot().map(ring));
}

/// Plays a clip with whatever the player has: bare hands, controllers or a keyboard.
pub(crate) fn demonstrate(
    layer: &mut Layer,
    frame: &Frame,
    clip: Clip,
    stage: Pose,
    elapsed: Span,
    clock: Clock,
) {
    let main = frame.config.player.main_hand;
    let (demo, strength) = (clip.demo(elapsed, main), ease(elapsed.secs() / 0.4));
    let (bare, keyboard) = (frame.input().hands[main].real_joints.is_some(), frame.is_flat());
    for side in Side::BOTH {
        let hand = &demo.hands[side];
        let colour = GOLD.faded(strength * if hand.active { 1.0 } else { 0.2 });
        let joints = if bare || keyboard { hand.joints } else { hand.holding };
        Spirit::new(layer, colour, clock).hand(side, &joints.placed(stage), 0.0018);
        if !bare && !keyboard {
            controller(layer, hand, stage);
        }
    }
    if clip.intent().is_none() {
        Spirit::new(layer, GOLD.faded(strength), clock).head(stage * demo.head);
    }
    // A notice would lie over it, and a lesson names the key itself.
    if keyboard && (frame.present.notice.is_none() || frame.present.panel.is_some()) {
        let key = Panel::new(stage * Pose::at(Clip::MIDDLE + Vec3::Y * 0.17))
            .plated(NIGHT.faded(0.85 * strength), GOLD);
        layer.panels.push(key.text(clip.key(), 0.04, PAPER.faded(strength)));
    }
}

/// A controller whose pressed button swells and shines.
fn controller(layer: &mut Layer, hand: &DemoHand, stage: Pose) {
    let (pad, Some(pose)) = (hand.controller, hand.controller.pose) else { return };
    let (bottom, top) = (Vec3::new(0.0, -0.07, 0.04), Vec3::new(0.0, 0.03, -0.03));
    let handle = Solid::between(Shape::Sphere, bottom, top, 0.036);
    let face =
        Solid::new(Shape::Sphere, Vec3::new(0.0, 0.015, -0.03), Vec3::new(0.058, 0.026, 0.07));
    let shell = [handle, face].map(|it| it.coloured(IRON).made_of(Material::Gloss));
    layer.solids.extend(shell.map(|it| it.placed(stage * pose)));
    let buttons = [
        (pad.trigger, [0.0, -0.008, -0.058]),
        (pad.grip, [0.0, -0.032, -0.008]),
        (f32::from(pad.lower), [0.0, 0.027, -0.018]),
        (f32::from(pad.upper || pad.menu), [0.0, 0.027, -0.042]),
    ];
    for (pressed, at) in buttons {
        let button = Solid::new(Shape::Sphere, at.into(), Vec3::splat(0.013 + 0.012 * pressed));
        let button = button.coloured(PAPER.scaled(0.3).mix(GOLD, pressed)).glowing(1.5 * pressed);
        layer.solids.push(button.placed(stage * pose));
    }
}

//! The portal: the view through it, its rim, and the marks that say where it would lead.

use sixfold_core::{Direction, Hex, Hole, Vec2, Vec3, Vec3Swizzles, lift};
use sixfold_player::Player;
use sixfold_portal::{Opening, Portal};
use sixfold_scene::{Aperture, Emission, Emitter, Figure, Layer, Line, Mark, Scene, World};
use sixfold_sim::{Frame, Vantage};
use sixfold_vision::Sight;
use sixfold_zones::Zones;

use crate::motion::{ease, sway};
use crate::palette::{PAPER, RED, SPIRIT};

pub(crate) fn add(scene: &mut Scene, frame: &Frame, world: impl Fn(Vantage<'_>) -> World) {
    let (player, state) = (frame.world.state::<Player>(), frame.world.state::<Portal>());
    let head = player.body.head.position;
    scene.fade = scene.fade.max(state.blink_fade(frame.world.time()));
    let opening = state.opening().filter(|opening| opening.level > 0.0);
    if player.is_standing() && player.is_able() {
        let strength = 1.0 - opening.map_or(0.0, |opening| opening.level);
        choice(&mut scene.here.layer, frame, head.xz(), strength);
    }
    let Some(opening) = opening else { return };
    let aperture = aperture(opening, head);
    let far = if opening.crossed { opening.passage.from } else { opening.passage.to };
    let layout = frame.world.view::<Zones>();
    let Some((zone, room)) = layout.zone(far.zone).zip(layout.centre(far)) else { return };
    // From behind it is an empty frame. A head gets there only by a jump, or with time stopped.
    if aperture.depth(head) <= 0.0 {
        let beyond = world(Vantage::new(frame, zone, room));
        scene.portal = Some(sixfold_scene::Portal::new(aperture, beyond));
    }
    let watched = frame.watched() != Sight::None;
    rim(&mut scene.room, aperture, opening.crossed, watched);
}

/// It grows from the point before the head and shrinks to the point behind it, so a head that
/// crosses a portal that is barely open still goes through the opening.
fn aperture(opening: &Opening, head: Vec3) -> Aperture {
    let way = opening.passage.direction;
    let heading = if opening.crossed { way.opposite() } else { way }.heading();
    let full = Aperture { centre: Vec3::Y * Hole::MIDDLE, heading, radius: Hole::RADIUS };
    let size = ease(opening.level);
    let pupil = head - full.forward() * full.depth(head);
    Aperture { centre: pupil.lerp(full.centre, size), radius: Hole::RADIUS * size, ..full }
}

fn rim(layer: &mut Layer, mut aperture: Aperture, crossed: bool, watched: bool) {
    // The current runs the same way round from both sides, or it would jump on crossing.
    aperture.heading = aperture.heading.turned(if crossed { 180.0 } else { 0.0 });
    let (colour, unrest) = if watched { (RED, 1.0) } else { (SPIRIT, 0.0) };
    let strength = aperture.radius / Hole::RADIUS;
    let sparks =
        Emitter::new(Emission::Rim { aperture, unrest }, 6400, colour.faded(0.3 + 0.7 * strength));
    layer.emitters.push(sparks.sized(0.0045));
    if watched {
        // From a step away the rim is at the edge of the view, so its warning is repeated within.
        let centre = aperture.centre + Vec3::Y * 0.2 * strength;
        let inner = Aperture { centre, radius: 0.36 * strength, ..aperture };
        let thorns =
            Emitter::new(Emission::Rim { aperture: inner, unrest: 1.0 }, 2400, RED.faded(0.8));
        layer.emitters.push(thorns.sized(0.002));
    }
    let corners = aperture.corners();
    for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        layer.lines.push(Line::new(*from, *to, 0.008, colour.mix(PAPER, 0.5)));
    }
}

/// Lights the slice underfoot and the platform that it chooses. A slice that leads nowhere stays
/// dim, and has no arrows.
fn choice(layer: &mut Layer, frame: &Frame, head: Vec2, strength: f32) {
    let Some(slice) = Direction::of_slice(head) else { return };
    let (player, layout) = (frame.world.state::<Player>(), frame.world.view::<Zones>());
    let (centre, direction) = (player.room(), slice.opposite());
    let strength = strength * ease((head.length() - Direction::DEAD_ZONE) / 0.08);
    let way = frame.present.context.way(layout, player.location, direction);
    let open = way.destination().is_some();
    let lit = if open { SPIRIT.faded(strength) } else { PAPER.faded(0.12 * strength) };

    let size = Vec2::new(Hex::RADIUS, Hex::APOTHEM) * 0.93;
    let middle = centre + lift(slice.unit() * size.y / 2.0, 0.0);
    layer.marks.push(Mark::new(Figure::Slice, middle, size, lit).facing(slice.heading()));
    let Some(to) = way.destination() else { return };
    let ahead = centre + lift(direction.unit() * 0.36, 0.0);
    let arrows = Mark::new(Figure::Chevrons, ahead, Vec2::new(0.22, 0.26), lit);
    layer.marks.push(arrows.facing(direction.heading()));
    if let Some(there) = layout.centre(to).filter(|_| to.zone == player.location.zone) {
        let pulse = 0.85 + 0.15 * sway(frame.world.time().elapsed().secs_f64(), 1.6, 0.0);
        let size = Vec2::new(Hex::RADIUS, Hex::APOTHEM) * 1.9;
        layer.marks.push(Mark::new(Figure::Hexagon, there, size, lit.faded(pulse)));
        // A platform above the eye shows no floor, so the glow also rises from it.
        let (source, velocity) = (there, Vec3::Y * 0.45);
        let rising = Emission::Fountain { source, velocity, spread: 0.3, gravity: -0.1, life: 2.4 };
        layer.emitters.push(Emitter::new(rising, 160, lit).sized(0.009));
    }
}

#[cfg(test)]
mod tests {
    use sixfold_core::Location;
    use sixfold_portal::Passage;

    use super::*;

    #[test]
    fn a_head_on_the_plane_is_within_the_opening_at_every_level() {
        let anywhere = Location::default();
        let passage = Passage { from: anywhere, direction: Direction::SE, to: anywhere };
        for (aside, height) in [(0.0, 1.6), (1.1, 1.9), (-1.1, 0.7), (0.2, 2.3)] {
            let head = lift(Direction::SE.unit().perp() * aside, height);
            for level in [0.05, 0.3, 0.7, 1.0] {
                let aperture = aperture(&Opening::new(passage, level, head.xz()), head);
                assert!(aperture.frames(head), "{head} at {level}");
                assert!(aperture.depth(head).abs() < 1e-5, "{head} at {level}");
            }
        }
    }
}

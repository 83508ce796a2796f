//! An alarm: the zone throbs red, warning triangles all round count the seconds, and rings mark the
//! place that the guards are called to.

use sixfold_agents::Agents;
use sixfold_core::{Heading, Pose, Vec2, Vec3, Vec3Swizzles, lift};
use sixfold_scene::{Figure, Line, Mark, World};
use sixfold_sim::{Frame, Vantage};

use crate::architecture::Precinct;
use crate::motion::{ease, sway};
use crate::palette::{PAPER, RED};
use crate::sign::Sign;

/// The seconds of one throb, as of one round of the siren. That is too slow to be a flicker.
const THROB: f64 = 1.6;
/// The triangles stand this far from the room, and this high over it, unless scenery is nearer.
const FAR: Vec2 = Vec2::new(22.0, 7.5);

pub(crate) fn add(world: &mut World, frame: &Frame, vantage: &Vantage<'_>, precinct: &Precinct) {
    let Some(alarm) = frame.world.state::<Agents>().alarms.get(&vantage.zone.name()) else {
        return;
    };
    let (time, left) = (frame.world.time().elapsed().secs_f64(), alarm.left.secs());
    let strength = ease(left / 0.5);
    let throb = strength * (0.7 + 0.3 * sway(time, THROB, 0.0));
    let World { sky, layer, .. } = world;
    sky.accent = sky.accent.mix(RED.scaled(1.5 * throb), strength);
    sky.horizon = sky.horizon.mix(RED.scaled(0.3), 0.7 * throb);
    sky.sunlight = sky.sunlight.mix(RED, 0.8 * throb);

    for way in (0..6_u8).filter(|_| !vantage.overview).map(|it| Heading::new(60.0 * f32::from(it)))
    {
        let share = ((precinct.reach(vantage.room.xz(), way) - 1.6) / FAR.x).clamp(0.1, 1.0);
        let centre = vantage.room + lift(way.unit() * FAR.x * share, 2.0 + (FAR.y - 2.0) * share);
        let size = (1.9 + 0.2 * throb) * share;
        let mut sign = Sign { layer, pose: Pose::looking(centre, way, 0.0), size };
        let corners = [[0.0, 1.25], [1.1, -0.65], [-1.1, -0.65], [0.0, 1.25]];
        sign.stroke(corners.map(Vec2::from), 0.14, RED.faded(strength));
        sign.text(format!("{}", left.ceil().min(999.0)), 0.8, PAPER.faded(strength));
    }

    let Some(place) = alarm.place else { return };
    let Some(ground) = vantage.zone.floor().height_at(place) else { return };
    let spot = lift(place, ground);
    for ring in [0.0, 1.0 / 3.0, 2.0 / 3.0] {
        // They close in on it, as the guards do.
        let age = (time / THROB + ring).fract() as f32;
        let size = Vec2::splat(0.3 + 1.5 * (1.0 - age));
        layer.marks.push(Mark::new(
            Figure::Ring,
            spot,
            size,
            RED.faded(strength * ease(3.0 * age)),
        ));
    }
    // It begins over the head of a player who still stands there.
    layer.lines.push(Line::new(spot + Vec3::Y * 2.6, spot + Vec3::Y * 9.0, 0.07, RED.faded(throb)));
}

//! The menu zone: a sign over each platform, and the ghost of each saved player.

use sixfold_core::{Heading, Pose, Vec2, Vec3, Vec3Swizzles};
use sixfold_level::MenuSpot;
use sixfold_player::Player;
use sixfold_portal::Portal;
use sixfold_scene::{Clock, Figure, Mark, Panel, Scene, World};
use sixfold_sim::Frame;
use sixfold_zones::Zones;

use crate::avatar::Spirit;
use crate::palette::{GOLD, NIGHT, PAPER, SPIRIT};

pub(crate) fn add(scene: &mut Scene, frame: &Frame) {
    let menu = frame.level.menu();
    if frame.world.state::<Player>().location.zone == menu {
        furnish(&mut scene.here, frame);
    }
    let opening = frame.world.state::<Portal>().opening();
    let far = opening.map(|it| if it.crossed { it.passage.from } else { it.passage.to });
    if let Some(portal) = scene.portal.as_mut().filter(|_| far.is_some_and(|it| it.zone == menu)) {
        furnish(&mut portal.beyond, frame);
    }
}

fn furnish(world: &mut World, frame: &Frame) {
    let Some(zone) = frame.world.view::<Zones>().zone(frame.level.menu()) else { return };
    for spot in MenuSpot::all() {
        // The player's own platform has its panel instead.
        let centre = zone.floor().centre(spot.platform());
        let Some(centre) = centre.filter(|centre| centre.distance(world.room) > 1.0) else {
            continue;
        };
        let save = frame.present.slots.iter().find(|info| spot == MenuSpot::Save(info.slot));
        let facing = Heading::of((centre - world.room).xz()).unwrap_or_default();
        let size = 0.11 + 0.011 * centre.distance(world.room);
        let sign = Panel::new(Pose::looking(centre + Vec3::Y * 2.25, facing, 0.0)).wrapped(2.2);
        let mut sign =
            sign.plated(NIGHT.faded(0.8), GOLD.faded(0.6)).text(spot.to_string(), size, GOLD);
        if let Some(save) = save {
            sign = sign.text(save.caption(), size * 0.65, PAPER);
        }
        world.layer.panels.push(sign);

        if let Some((_, body)) = save.and_then(|info| info.summary.as_ref().ok()?.player) {
            let mut spirit = Spirit::new(&mut world.layer, SPIRIT, Clock::Live).coarse();
            spirit.ghost(&body.shifted(centre), centre.y);
            let feet = centre + body.head.position.with_y(0.0);
            let glow = Mark::new(Figure::Glow, feet, Vec2::splat(0.9), SPIRIT.faded(0.4));
            world.layer.marks.push(glow);
        }
    }
}

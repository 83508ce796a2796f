use egui::{Slider, Ui};
use sixfold_core::{Pose, Vec2, Vec3Swizzles};
use sixfold_document::Fault;
use sixfold_game::Alone;
use sixfold_hints::{Aim, Hints, Visibility};

use super::Stage;
use crate::map::{Map, colour};

pub(super) const HELP: &str = "Drag the heading to turn the head toward the hint, or away from it.";

pub(super) fn show(ui: &mut Ui, hints: &mut Alone<Hints>, stage: &Stage) -> Result<(), Fault> {
    let head = hints.facts.viewpoint.head;
    let (mut heading, mut pitch) = (head.heading(), head.pitch());
    let (mut again, mut turned) = (false, false);
    ui.horizontal(|ui| {
        again = ui.button("Play the hints again").clicked();
        turned = ui.add(Slider::new(&mut pitch, -90.0..=90.0).text("pitch")).changed();
    });

    let at = head.position.xz();
    let mut map = Map::around(ui, at, Vec2::splat(4.5));
    let floor = stage.floor(hints.facts.location.zone);
    floor.platforms().iter().for_each(|(cell, _)| map.platform(*cell, colour::STONE));
    let fov = hints.facts.viewpoint.eyes.left.fov;
    let edges = [fov.left, 0.0, fov.right]
        .map(|angle| at + heading.turned(angle.to_degrees()).unit() * 4.0);
    map.polygon([at].into_iter().chain(edges), colour::COOL.gamma_multiply(0.15));
    turned |= map.dial(at, &mut heading, colour::COOL);
    map.label(at, format!("{:?}", hints.state().mode()), colour::BRIGHT);

    if let Some(Aim::Look(target)) = hints.state().task().map(|task| task.aim) {
        map.ring(target.xz(), 0.25, colour::WARM);
        map.label(target.xz(), "target", colour::WARM);
    }
    if let Some(core) = &hints.state().core {
        let ink = match core.visible {
            Visibility::Inside => colour::GOOD,
            Visibility::Partial => colour::WARM,
            Visibility::Outside => colour::BAD,
        };
        map.ring(core.goal.xz(), 0.22, colour::BRIGHT);
        map.disc(core.position.xz(), 0.15, ink);
        map.label(core.position.xz(), format!("core: {:?}", core.visible), ink);
    }

    // The first frame's time would keep the actor asleep.
    hints.facts.now = None;
    if turned {
        hints.facts.viewpoint.head = Pose::looking(head.position, heading, pitch);
    }
    if again { hints.reset(hints.setup().clone()) } else { Ok(()) }
}

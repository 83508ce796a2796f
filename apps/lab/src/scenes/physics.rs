use egui::Ui;
use sixfold_core::{Name, Vec3Swizzles, lift};
use sixfold_document::Fault;
use sixfold_game::Alone;
use sixfold_physics::{Ball, Input, Physics};

use super::Stage;
use crate::map::{Map, colour};

pub(super) const HELP: &str =
    "Click to kick every body toward that point. Drag the walls. A body grows as it rises.";

pub(super) fn scene() -> impl FnMut(&mut Ui, &mut Alone<Physics>, &Stage) -> Result<(), Fault> {
    let mut dropped = 0;
    move |ui, physics, _| {
        let (zone, floor) = (physics.facts.zone, physics.facts.floor.clone());
        if ui.button("Drop another ball").clicked() {
            dropped += 1;
            let name = Name::new(&format!("dropped ball {dropped}"));
            let (cell, height) =
                floor.platforms().get(floor.platforms().len() / 2).copied().unwrap_or_default();
            let ball = Ball::new(name, lift(cell.centre(), height + 2.0), 0.12);
            physics.inputs.push(Input::Add { zone, ball });
        }
        let mut map = Map::of(ui, &floor);
        map.walls(&mut physics.facts.walls);
        for body in physics.state().bodies(zone).cloned().collect::<Vec<_>>() {
            let (at, height) = (body.pose.position.xz(), body.pose.position.y);
            let ink = if body.asleep() { colour::DIM } else { colour::WARM };
            map.disc(at, body.ball.radius * (1.0 + height).max(0.3), ink);
            map.arrow(at, body.velocity.xz() * 0.5, ink);
            map.label(at, format!("{}, {height:.2} m up", body.ball.name), ink);
            let kick = |toward| Input::Launch {
                zone,
                body: body.ball.name,
                velocity: lift(toward - at, 3.0),
            };
            physics.inputs.extend(map.clicked().map(kick));
        }
        Ok(())
    }
}

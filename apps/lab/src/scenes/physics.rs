use egui::Ui;
use sixfold_core::{Heading, Hull, Name, Vec3, Vec3Swizzles, lift};
use sixfold_document::Fault;
use sixfold_game::Alone;
use sixfold_physics::{Ball, Body, Input, Physics};

use super::Stage;
use crate::map::{Map, colour};

pub(super) const HELP: &str =
    "Click to kick every body toward that point. Drag the walls. A body grows as it rises.";

/// What can be dropped, with its shape and size.
const DROPS: [(&str, Hull, Vec3); 3] = [
    ("ball", Hull::Ball, Vec3::splat(0.24)),
    ("box", Hull::Box, Vec3::new(0.4, 0.25, 0.3)),
    ("disc", Hull::Disc, Vec3::new(0.3, 0.03, 0.3)),
];

pub(super) fn scene() -> impl FnMut(&mut Ui, &mut Alone<Physics>, &Stage) -> Result<(), Fault> {
    let mut dropped = 0;
    move |ui, physics, _| {
        let (zone, floor) = (physics.facts.zone, physics.facts.floor.clone());
        let mut chosen = None;
        ui.horizontal(|ui| {
            for drop in DROPS {
                if ui.button(format!("Drop another {}", drop.0)).clicked() {
                    chosen = Some(drop);
                }
            }
        });
        if let Some((what, shape, size)) = chosen {
            dropped += 1;
            let name = Name::new(&format!("dropped {what} {dropped}"));
            let (cell, height) =
                floor.platforms().get(floor.platforms().len() / 2).copied().unwrap_or_default();
            let ball = Ball::shaped(name, lift(cell.centre(), height + 2.0), shape, size);
            physics.inputs.push(Input::Add { zone, ball });
        }
        let mut map = Map::of(ui, &floor);
        map.walls(&mut physics.facts.walls);
        for body in physics.state().bodies(zone).cloned().collect::<Vec<_>>() {
            let (at, height) = (body.pose.position.xz(), body.pose.position.y);
            let ink = if body.asleep() { colour::DIM } else { colour::WARM };
            let scale = (1.0 + height).max(0.3);
            match body.ball.shape {
                Hull::Ball => map.disc(at, body.ball.radius * scale, ink),
                _ => map.polygon(outline(&body).map(|point| at + point.xz() * scale), ink),
            }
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

/// A box or a disc as seen from above: from its centre to its furthest point in each direction.
fn outline(body: &Body) -> impl Iterator<Item = Vec3> {
    let (turn, half, shape) = (body.pose.orientation, body.ball.size / 2.0, body.ball.shape);
    let mut points = Vec::from_iter((0..36_u8).map(|step| {
        let way = turn.inverse() * lift(Heading::new(f32::from(step) * 10.0 + 1.0).unit(), 0.0);
        let rim = way.with_y(0.0).normalize_or_zero().with_y(way.y.signum());
        turn * (half * if shape == Hull::Disc { rim } else { way.signum() })
    }));
    points.dedup();
    let closed = points.len() > 1 && points.first() == points.last();
    points.into_iter().skip(usize::from(closed))
}

use egui::{Slider, Ui};
use sixfold_core::Vec3Swizzles;
use sixfold_document::Fault;
use sixfold_game::Alone;
use sixfold_vision::{Sight, Vision};

use super::Stage;
use crate::map::{Map, colour};

pub(super) const HELP: &str =
    "Drag the viewer, its heading, the ends of the walls and the head. Dashed walls are low.";

pub(super) fn show(ui: &mut Ui, vision: &mut Alone<Vision>, stage: &Stage) -> Result<(), Fault> {
    let mut viewers = vision.facts.viewers.to_vec();
    ui.horizontal_wrapped(|ui| {
        if let Some(viewer) = viewers.first_mut() {
            ui.add(Slider::new(&mut viewer.cone.angle, 1.0..=360.0).text("angle"));
            ui.add(Slider::new(&mut viewer.cone.soft_range, 2.0..=20.0).text("range"));
        }
        if let Some(head) = &mut vision.facts.target {
            ui.add(Slider::new(&mut head.y, 0.2..=6.0).text("head height"));
        }
    });

    let floor = stage.floor(vision.facts.zone);
    let mut map = Map::of(ui, floor);
    for viewer in vision.view().viewers() {
        for patch in vision.view().mesh(viewer, floor) {
            let ink = if patch.sight == Sight::Hard { colour::BAD } else { colour::PINK };
            let fill = ink.gamma_multiply(if patch.covered { 0.2 } else { 0.5 });
            map.polygon(patch.corners.map(|corner| corner.xz()), fill);
        }
        let (area, sight) =
            (vision.view().region(viewer).area(), vision.state().sight(viewer.name));
        let label = format!("{}: {area:.3} m², sees {sight:?}", viewer.name);
        map.label(viewer.position.xz(), label, colour::BRIGHT);
    }
    map.walls(&mut vision.facts.walls);
    for viewer in &mut viewers {
        map.dial(viewer.position.xz(), &mut viewer.heading, colour::WARM);
        map.raised_handle(&mut viewer.position, colour::WARM);
    }
    vision.facts.viewers.set(viewers);
    if let Some(head) = &mut vision.facts.target {
        map.raised_handle(head, colour::COOL);
        map.label(head.xz(), "head", colour::COOL);
    }
    Ok(())
}

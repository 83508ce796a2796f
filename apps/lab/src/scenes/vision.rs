use std::ops::RangeInclusive;

use egui::{Slider, SliderClamping, Ui};
use sixfold_core::{Light, Vec3, Vec3Swizzles};
use sixfold_document::Fault;
use sixfold_game::Alone;
use sixfold_vision::{Sight, Vision};

use super::Stage;
use crate::map::{Map, colour, ground};

pub(super) const HELP: &str = "Drag the viewer, its heading, the ends of the walls and the head. Dashed walls are low. \
     In the dark, drag the light.";

pub(super) fn show(ui: &mut Ui, vision: &mut Alone<Vision>, stage: &Stage) -> Result<(), Fault> {
    let (mut viewers, floor) = (vision.facts.viewers.to_vec(), stage.floor(vision.facts.zone));
    ui.horizontal_wrapped(|ui| {
        if let Some(viewer) = viewers.first_mut() {
            slider(ui, "angle", &mut viewer.cone.angle, 1.0..=360.0);
            slider(ui, "range", &mut viewer.cone.soft_range, 2.0..=20.0);
            ui.checkbox(&mut viewer.beam, "beam");
        }
        let lights = &mut vision.facts.surroundings.lights;
        let mut is_dark = lights.is_some();
        if ui.checkbox(&mut is_dark, "dark").changed() {
            *lights = is_dark.then(|| vec![Light::new(Vec3::ZERO, 3.0)].into());
        }
        if let Some(head) = &mut vision.facts.target {
            let ground = ground(floor, head.xz());
            let mut height = head.y - ground;
            if slider(ui, "head height", &mut height, 0.2..=6.0) {
                head.y = ground + height;
            }
        }
    });

    let mut map = Map::of(ui, floor);
    // Working out what the viewers see is slow, and only for the picture.
    for viewer in vision.view().viewers().iter().filter(|_| stage.frame.is_some()) {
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
        map.floor_handle(&mut viewer.position, floor, colour::WARM);
    }
    vision.facts.viewers.set(viewers);
    if let Some(shared) = &mut vision.facts.surroundings.lights {
        let mut lights = shared.to_vec();
        for light in &mut lights {
            map.floor_handle(&mut light.at, floor, colour::BRIGHT);
            map.ring(light.at.xz(), light.radius, colour::BRIGHT);
        }
        shared.set(lights);
    }
    if let Some(head) = &mut vision.facts.target {
        map.floor_handle(head, floor, colour::COOL);
        map.label(head.xz(), "head", colour::COOL);
    }
    Ok(())
}

/// Returns whether the user has changed the value. Until then, it may lie outside the range.
fn slider(ui: &mut Ui, label: &str, value: &mut f32, range: RangeInclusive<f32>) -> bool {
    ui.add(Slider::new(value, range).clamping(SliderClamping::Edits).text(label)).changed()
}

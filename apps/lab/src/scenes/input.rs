use std::f32::consts::PI;

use egui::{RichText, Slider, Ui};
use sixfold_core::{Finger, HandShape, Intent, Pose, Quat, Side, Sides, Vec2, Vec3, Vec3Swizzles};
use sixfold_document::Fault;
use sixfold_game::Alone;
use sixfold_input::Senses;

use super::Stage;
use crate::map::{Map, colour};

pub(super) const HELP: &str = "Shape the bare hands, seen here from above, or pull the triggers.";

#[derive(Clone, Copy, Default, PartialEq)]
struct Controls {
    shape: HandShape,
    roll: f32,
    pitch: f32,
    trigger: f32,
}

pub(super) fn scene() -> impl FnMut(&mut Ui, &mut Alone<Senses>, &Stage) -> Result<(), Fault> {
    let mut hands = Sides::<Controls>::default();
    hands.right.shape = HandShape::PINCH;
    move |ui, senses, _| {
        ui.columns_const(|columns: &mut [Ui; 2]| {
            for (side, ui) in Side::BOTH.into_iter().zip(columns) {
                sliders(ui, &mut hands[side]);
            }
        });
        senses.facts.sample.keys = sixfold_core::Intents::NONE;
        for side in Side::BOTH {
            let (controls, hand) = (hands[side], &mut senses.facts.sample.hands[side]);
            let turn = Quat::from_rotation_x(controls.pitch) * Quat::from_rotation_z(controls.roll);
            let palm = Pose::new(Vec3::new(0.14 * side.sign(), 1.4, -0.35), turn);
            hand.joints = Some(controls.shape.joints(side, palm).into());
            hand.controller.get_or_insert_default().trigger = controls.trigger;
        }
        ui.horizontal(|ui| {
            ui.checkbox(&mut senses.facts.sample.focused, "focus");
            for intent in Intent::ALL {
                let ink = if senses.state().held.has(*intent) { colour::WARM } else { colour::DIM };
                ui.label(RichText::new(format!("{intent:?}")).heading().color(ink));
            }
        });

        let palms = Side::BOTH
            .map(|side| senses.state().hands[side].real_palm.map(|palm| palm.position.xz()));
        let middle = palms.into_iter().flatten().reduce(Vec2::midpoint).unwrap_or_default();
        let map = Map::around(ui, middle - Vec2::Y * 0.02, Vec2::new(0.32, 0.14));
        for hand in Side::BOTH.map(|side| &senses.state().hands[side]) {
            let Some(joints) = &hand.real_joints else { continue };
            for finger in Finger::ALL {
                let points = joints.finger(finger).iter().map(|joint| joint.xz());
                map.line([joints.wrist().xz()].into_iter().chain(points), 4.0, colour::COOL);
            }
            joints.points.iter().for_each(|joint| map.disc(joint.xz(), 0.004, colour::BRIGHT));
            let gesture = hand.gesture().map(|it| format!("{it:?}")).unwrap_or_default();
            map.label(joints.wrist().xz(), gesture, colour::WARM);
        }
        Ok(())
    }
}

fn sliders(ui: &mut Ui, controls: &mut Controls) {
    ui.horizontal(|ui| {
        let shapes = [
            ("open", HandShape::OPEN),
            ("pinch", HandShape::PINCH),
            ("fist", HandShape::FIST),
            ("thumb out", HandShape::THUMB_OUT),
        ];
        for (label, shape) in shapes {
            ui.selectable_value(&mut controls.shape, shape, label);
        }
    });
    for (finger, curl) in Finger::ALL.into_iter().zip(&mut controls.shape.curls) {
        ui.add(Slider::new(curl, 0.0..=1.0).text(format!("{finger:?}").to_lowercase()));
    }
    ui.add(Slider::new(&mut controls.shape.pinch, 0.0..=1.0).text("pinch"));
    ui.add(Slider::new(&mut controls.roll, -PI..=PI).text("roll"));
    ui.add(Slider::new(&mut controls.pitch, -PI..=PI).text("pitch"));
    ui.add(Slider::new(&mut controls.trigger, 0.0..=1.0).text("trigger"));
}

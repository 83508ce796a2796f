//! What is in a hand, and what its readings mean. A runtime may report a controller that is really a
//! bare hand, and joints that it has made up from a controller.

use glam::Vec2;
use sixfold_core::{Controller, HandSample, Joints};

use crate::bindings::Device;

/// Joints whose palm is further than this from a controller don't come from it.
const ON_THE_CONTROLLER: f32 = 0.2;
/// A click further than this from a trackpad's middle steers.
const RIM: f32 = 0.5;
/// A hand that is closed this far is a fist, although its thumb touches its index finger.
const FIST: f32 = 0.8;

/// What the runtime reports of a hand's joints.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Seen {
    pub(crate) joints: Joints,
    /// Whether the runtime has said that they are of a hand that it sees.
    pub(crate) vouched: bool,
    pub(crate) system_gesture: bool,
}

/// Turns one hand's readings into its sample.
#[derive(Debug, Default)]
pub(crate) struct Grasp {
    /// While a trackpad is clicked: whether that began at its rim.
    steering: Option<bool>,
}

impl Grasp {
    pub(crate) fn sample(
        &mut self,
        device: Device,
        is_main: bool,
        controller: Option<Controller>,
        seen: Option<Seen>,
    ) -> HandSample {
        let bare = matches!(device, Device::Hand | Device::Simple);
        let held = controller.and_then(|it| it.pose).filter(|_| !bare);
        let made_up = |seen: &Seen| {
            let palm = seen.joints.palm.position;
            !seen.vouched && held.is_some_and(|it| it.position.distance(palm) < ON_THE_CONTROLLER)
        };
        let (mut sample, seen) = (HandSample::default(), seen.filter(|seen| !made_up(seen)));
        sample.joints = seen.map(|seen| seen.joints.into());
        sample.system_gesture = seen.is_some_and(|seen| seen.system_gesture);
        if bare && seen.is_some() {
            sample.pinch = controller.filter(|_| device == Device::Hand).map(|it| it.trigger);
        } else {
            sample.controller = controller.map(|it| self.interpret(device, is_main, it));
        }
        sample
    }

    fn interpret(&mut self, device: Device, is_main: bool, mut it: Controller) -> Controller {
        match device {
            Device::Plain => {}
            // Resting fingers press with about a tenth of the sensor's range, and most of that range
            // hurts. The root puts the game's grip at a force of 0.36, and its release at 0.16.
            Device::Index => it.grip = it.grip.max(0.0).sqrt(),
            Device::Simple if is_main => it.grip = f32::from(std::mem::take(&mut it.menu)),
            Device::Simple => {}
            // A thumb rests on the pad, so only a click counts: at the rim it steers, and else it is
            // the button.
            Device::Wand => {
                self.steering = it.lower.then(|| self.steering.unwrap_or(it.stick.length() > RIM));
                it.lower = self.steering == Some(false);
                it.stick = if self.steering == Some(true) { it.stick } else { Vec2::ZERO };
            }
            Device::Hand if it.grip > FIST => it.trigger = 0.0,
            Device::Hand => it.grip = 0.0,
        }
        it
    }
}

#[cfg(test)]
mod tests {
    use sixfold_core::{HandShape, Pose, Side, Vec3};

    use super::*;

    fn controller(change: impl FnOnce(&mut Controller)) -> Option<Controller> {
        let mut controller = Controller::default();
        controller.pose = Some(Pose::IDENTITY);
        change(&mut controller);
        Some(controller)
    }

    fn fist(at: Vec3, vouched: bool) -> Option<Seen> {
        let joints = HandShape::FIST.joints(Side::Right, Pose::at(at));
        Some(Seen { joints, vouched, system_gesture: false })
    }

    fn read(device: Device, controller: Option<Controller>, seen: Option<Seen>) -> HandSample {
        Grasp::default().sample(device, true, controller, seen)
    }

    #[test]
    fn joints_round_a_controller_count_only_if_the_runtime_says_that_it_sees_them() {
        let has_joints = |controller, seen| read(Device::Index, controller, seen).joints.is_some();
        assert!(!has_joints(controller(|_| {}), fist(Vec3::X * 0.05, false)));
        assert!(has_joints(controller(|_| {}), fist(Vec3::X * 0.05, true)));
        assert!(has_joints(controller(|_| {}), fist(Vec3::X * 0.5, false)), "it lies on a desk");
        assert!(has_joints(None, fist(Vec3::ZERO, false)));
    }

    #[test]
    fn a_controller_that_is_made_up_from_a_hand_gives_way_to_the_hand() {
        for (device, pinch) in [(Device::Hand, Some(1.0)), (Device::Simple, None)] {
            let sample = read(device, controller(|it| it.trigger = 1.0), fist(Vec3::ZERO, false));
            assert!(sample.joints.is_some());
            assert_eq!((sample.controller, sample.pinch), (None, pinch));
        }
    }

    #[test]
    fn a_hand_without_joints_pinches_or_grasps_but_not_both() {
        for (grip, wanted) in [(0.7, [1.0, 0.0]), (1.0, [0.0, 1.0])] {
            let pinching = controller(|it| (it.trigger, it.grip) = (1.0, grip));
            let found = read(Device::Hand, pinching, None).controller.unwrap();
            assert_eq!([found.trigger, found.grip], wanted);
        }
    }

    #[test]
    fn the_simple_controllers_menu_button_grips_in_the_main_hand_and_pauses_in_the_other() {
        for is_main in [true, false] {
            let pressed = controller(|it| it.menu = true);
            let found =
                Grasp::default().sample(Device::Simple, is_main, pressed, None).controller.unwrap();
            assert_eq!((found.grip == 1.0, found.menu), (is_main, !is_main));
        }
    }

    #[test]
    fn a_trackpad_does_nothing_until_it_is_clicked_and_then_one_thing() {
        let mut grasp = Grasp::default();
        let thumb =
            [(0.9, false), (0.9, true), (0.1, true), (0.1, false), (0.1, true), (0.9, true)];
        let found = thumb.map(|(x, clicked)| {
            let pad = controller(|it| (it.stick.x, it.lower) = (x, clicked));
            let found = grasp.sample(Device::Wand, true, pad, None).controller.unwrap();
            (found.stick.x, found.lower)
        });
        let idle = (0.0, false);
        assert_eq!(found, [idle, (0.9, false), (0.1, false), idle, (0.0, true), (0.0, true)]);
    }
}

use serde::{Deserialize, Serialize};
use sixfold_core::Controller;

/// An analogue control goes down past the first and up below the second, so it can't chatter.
const DOWN: f32 = 0.6;
const UP: f32 = 0.4;
/// A finger merely resting on a control reads more than this.
const TOUCHED: f32 = 0.05;

/// A controller's buttons, each down or up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Buttons {
    pub(crate) trigger: bool,
    pub(crate) grip: bool,
    pub(crate) lower: bool,
    pub(crate) upper: bool,
    pub(crate) menu: bool,
}

impl Buttons {
    pub(crate) fn read(self, controller: &Controller) -> Self {
        Self {
            trigger: latch(self.trigger, controller.trigger),
            grip: latch(self.grip, controller.grip),
            lower: controller.lower,
            upper: controller.upper,
            menu: controller.menu,
        }
    }
}

pub(crate) fn latch(down: bool, value: f32) -> bool {
    value > if down { UP } else { DOWN }
}

/// Whether fingers are on the controller. A hand that is also seen then looks like a fist.
pub(crate) fn is_gripped(controller: &Controller) -> bool {
    controller.trigger > TOUCHED || controller.grip > TOUCHED
}

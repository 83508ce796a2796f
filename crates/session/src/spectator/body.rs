//! The spectator's own head, hands and buttons, read as a player's are.

use sixfold_actor::Solo;
use sixfold_core::{Intent, Intents, Pose, Sample, Side, Vec2};
use sixfold_input::{Devices, Facts, Output, Reader, Senses, Setup};
use sixfold_sim::PlayerSettings;

pub(super) struct Body {
    senses: Solo<Senses>,
    setup: Setup,
    /// Whether they watch on a flat screen.
    pub(super) is_flat: bool,
    /// Either stick, from -1 to 1: x is to the right and y is forward.
    pub(super) stick: Vec2,
}

impl Body {
    pub(super) fn new(player: PlayerSettings) -> Self {
        let mut setup = Setup::default();
        (setup.main_hand, setup.one_handed) = (player.main_hand, player.one_handed);
        (setup.seated, setup.eye_height) = (player.seated, player.eye_height);
        let senses = Solo::new(&setup, Reader::new(&setup, Devices::Auto));
        Self { senses, setup, is_flat: true, stick: Vec2::ZERO }
    }

    /// Takes what the devices report, and returns the intents that have gone down.
    pub(super) fn read(&mut self, sample: &Sample) -> Intents {
        let mut facts = Facts::default();
        // With `occupied`, a grip that is held opens no wheel. The buttons have all that it would.
        (facts.sample, facts.occupied) = (sample.clone(), true);
        (self.is_flat, self.stick) = (sample.eyes.left == sample.eyes.right, Vec2::ZERO);
        for side in Side::BOTH {
            // The sticks move the camera, so they must not make a seated spectator glide too.
            let Some(controller) = &mut facts.sample.hands[side].controller else { continue };
            let stick = std::mem::take(&mut controller.stick);
            let is_used = self.is_flat || !self.setup.one_handed || side == self.setup.main_hand;
            if is_used && sample.focused && stick.is_finite() {
                self.stick = (self.stick + stick).clamp_length_max(1.0);
            }
        }
        let outputs = self.senses.step(sample.dt, &facts, &[]).into_iter();
        let pressed =
            |output| if let Output::Pressed(intent) = output { Some(intent) } else { None };
        outputs.filter_map(pressed).collect()
    }

    pub(super) fn holds(&self, intent: Intent) -> bool {
        self.senses.state().held.has(intent)
    }

    /// In the real room.
    pub(super) fn head(&self) -> Pose {
        self.senses.state().real_head
    }

    /// What centres a seated spectator, and brings their eyes to a standing height.
    pub(super) fn rig(&self) -> Pose {
        self.senses.state().rig()
    }

    pub(super) fn has_bare_hands(&self) -> bool {
        self.senses.state().hands[self.setup.main_hand].real_joints.is_some()
    }
}

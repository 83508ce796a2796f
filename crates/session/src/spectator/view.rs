use std::time::Duration;

use sixfold_core::Pose;
use sixfold_looks::Dashboard;
use sixfold_scene::Scene;
use sixfold_sim::Frame;

/// How a [`Spectator`](crate::Spectator) sees a frame: from where, and with which dashboard.
#[derive(Clone, Debug)]
pub struct SpectatorView {
    pub(super) dashboard: Dashboard,
    /// In the real room.
    pub(super) head: Pose,
    /// Where the real room lies in the game's.
    pub(super) rig: Pose,
    pub(super) standpoint: Standpoint,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Standpoint {
    /// The player's own eyes.
    Eyes,
    /// The player's room, with the spectator's own gaze.
    Room,
    /// Anywhere, and with that vignette.
    Free(f32),
}

impl SpectatorView {
    /// Where a simulated head should go, while it looks wherever the player did.
    pub fn placed(&self) -> Option<Pose> {
        matches!(self.standpoint, Standpoint::Eyes).then_some(self.head)
    }

    /// What to draw of a frame. With timings, it has the debug layer.
    pub fn scene(&self, frame: &Frame, timings: Option<&[(&str, Duration)]>) -> Scene {
        let mut scene = match (self.standpoint, timings) {
            (Standpoint::Eyes, None) => frame.scene(),
            (Standpoint::Eyes, Some(timings)) => frame.debug_scene(timings),
            _ => frame.onlookers_scene(self.rig * self.head, timings),
        };
        scene.rig = self.rig;
        if let Standpoint::Free(vignette) = self.standpoint {
            // Any eye behind a portal's plane would be in the world beyond it, so only its rim stays.
            (scene.portal, scene.fade, scene.vignette) = (None, 0.0, vignette);
        }
        self.dashboard.add_to(&mut scene);
        scene
    }
}

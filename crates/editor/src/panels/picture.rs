//! The zone in the game's own renderer. The program draws it, into a texture.

use egui::{Align2, Color32, FontId, Rect, Sense, TextureId, Ui, pos2};
use sixfold_core::{Body, Eye, Fov, Heading, Pose, Vec3, lift};
use sixfold_player::Player;
use sixfold_scene::Scene;
use sixfold_sim::Frame;

use super::ink;

/// How far from what it looks at the camera can be, in metres. At 0 it is a player's eyes.
const FURTHEST: f32 = 40.0;
/// Its height, in degrees.
const FIELD: f32 = 62.0;

/// A picture that an [`Editor`](crate::Editor) wants drawn into the texture [`Shot::TEXTURE`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Shot {
    /// What to draw.
    pub scene: Scene,
    /// Where to draw it from.
    pub eye: Eye,
    /// Its width and height, in pixels.
    pub size: [u32; 2],
}

impl Shot {
    /// The first texture that a program registers with egui.
    pub const TEXTURE: TextureId = TextureId::User(0);
}

/// A camera that circles a place.
pub(crate) struct Picture {
    heading: f32,
    pitch: f32,
    distance: f32,
    /// What the texture shows: the frame, the camera and the size.
    taken: Option<(Frame, Pose, [u32; 2])>,
    pub(crate) shot: Option<Shot>,
}

impl Picture {
    pub(crate) fn new() -> Self {
        Self { heading: 0.0, pitch: -35.0, distance: 8.0, taken: None, shot: None }
    }

    pub(crate) fn is_standing(&self) -> bool {
        self.distance == 0.0
    }

    /// Looks from a player's height at the place, or circles it again.
    pub(crate) fn stand(&mut self, stands: bool) {
        (self.pitch, self.distance) = if stands { (-10.0, 0.0) } else { (-35.0, 8.0) };
    }

    /// `feet` is the place on the floor that it circles.
    pub(crate) fn show(&mut self, ui: &mut Ui, frame: Option<&Frame>, feet: Vec3) {
        let response = ui.allocate_response(ui.available_size(), Sense::drag());
        let (area, turn) = (response.rect, response.drag_delta() * 0.35);
        (self.heading, self.pitch) =
            (self.heading + turn.x, (self.pitch - turn.y).clamp(-89.0, 60.0));
        if response.hovered() {
            let closer = ui.input(|input| input.smooth_scroll_delta.y) / 250.0;
            self.distance =
                ((self.distance + 1.0) * libm::expf(-closer) - 1.0).clamp(0.0, FURTHEST);
        }
        let Some(frame) = frame else {
            ui.painter().rect_filled(area, 0.0, ink::VOID);
            let words = "The game's view comes once there are no faults.";
            ui.painter().text(
                area.center(),
                Align2::CENTER_CENTER,
                words,
                FontId::proportional(12.0),
                ink::DIM,
            );
            return;
        };
        let room = frame.world.state::<Player>().room();
        let head = Pose::looking(
            feet - room + lift(Default::default(), Body::HEAD_HEIGHT),
            Heading::new(self.heading),
            self.pitch,
        );
        let pose = head.shifted(head.forward() * -self.distance);
        let size = [area.width(), area.height()]
            .map(|side| ((side * ui.pixels_per_point()) as u32).clamp(1, 4096));
        let is_taken = self.taken.as_ref().is_some_and(|(old, old_pose, old_size)| {
            std::sync::Arc::ptr_eq(&old.level, &frame.level)
                && (old.number, *old_pose, *old_size) == (frame.number, pose, size)
        });
        if !is_taken {
            let eye = Eye { pose, fov: Fov::of_picture(FIELD, size) };
            let mut scene = frame.onlookers_scene(pose, None);
            (scene.fade, scene.vignette) = (0.0, 0.0);
            self.shot = Some(Shot { scene, eye, size });
            self.taken = Some((frame.clone(), pose, size));
        }
        ui.painter().image(
            Shot::TEXTURE,
            area,
            Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
            Color32::WHITE,
        );
    }
}

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::{Body, Eye, Intents, Joints, Pose, Shared, Side, Sides, Span};

/// What the devices report for one displayed frame, in room coordinates: the origin is on the
/// real floor, at the room's centre.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Sample {
    /// The time since the last frame.
    pub dt: Span,
    /// The head, or `None` while tracking is lost.
    pub head: Option<Pose>,
    /// The eyes, relative to the head. A window gives the same eye twice.
    pub eyes: Sides<Eye>,
    /// The hands.
    pub hands: Sides<HandSample>,
    /// The intents held on a keyboard or mouse, or by a script.
    pub keys: Intents,
    /// Whether the game has the player: it has the system's input focus, and a headset is worn.
    pub focused: bool,
    /// Whether the player has recentred through the system, or the room's origin has moved, since the
    /// last frame.
    pub recentred: bool,
    /// The width and depth of the real room, if the device knows them.
    pub bounds: Option<Vec2>,
}

/// A frame at 90 Hz, with the head standing at the room's centre and nothing else tracked.
impl Default for Sample {
    fn default() -> Self {
        Self {
            dt: Span::per_frame(90),
            head: Some(Body::default().head),
            eyes: Sides::default(),
            hands: Sides::default(),
            keys: Intents::NONE,
            focused: true,
            recentred: false,
            bounds: None,
        }
    }
}

/// One hand. Some runtimes report both a controller and joints at once.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct HandSample {
    /// The controller in it, while one is active.
    pub controller: Option<Controller>,
    /// Its joints, while they are tracked.
    pub joints: Option<Shared<Joints>>,
    /// How far the bare hand pinches, from 0 to 1, where the device judges that itself.
    pub pinch: Option<f32>,
    /// Whether the bare hand is making the system's own gesture.
    pub system_gesture: bool,
}

/// A controller's pose and buttons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Controller {
    /// At the grip, pointing along -z with its top toward +y, or `None` while it isn't tracked.
    pub pose: Option<Pose>,
    /// The trigger, from 0 to 1.
    pub trigger: f32,
    /// The grip, from 0 to 1.
    pub grip: f32,
    /// A or X.
    pub lower: bool,
    /// B or Y.
    pub upper: bool,
    /// The menu button.
    pub menu: bool,
    /// The stick, from -1 to 1: x is to the right and y is forward.
    pub stick: Vec2,
}

/// A buzz in one controller.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Haptic {
    /// Which hand.
    pub side: Side,
    /// How hard, from 0 to 1.
    pub strength: f32,
    /// How long.
    pub length: Span,
}

impl Haptic {
    /// In that hand, that hard and that long.
    pub fn new(side: Side, strength: f32, length: Span) -> Self {
        Self { side, strength, length }
    }
}

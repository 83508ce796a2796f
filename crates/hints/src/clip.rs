use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sixfold_core::{Controller, HandShape, Intent, Joints, Pose, Quat, Side, Sides, Span, Vec3};

/// A gesture that particle hands can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Clip {
    /// Opening a portal.
    Portal,
    /// Taking the action in focus.
    Interact,
    /// Mounting or leaving a rail.
    Jump,
    /// Casting a spark.
    Cast,
    /// Turning time back.
    Rewind,
    /// Pausing.
    Pause,
    /// Ducking.
    Duck,
}

/// One moment of a clip, in the frame of a standing demonstrator's head.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Demo {
    /// The head. It moves only to duck.
    pub head: Pose,
    /// The hands.
    pub hands: Sides<DemoHand>,
}

/// One hand of a [`Demo`], both bare and with a controller.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DemoHand {
    /// Whether it takes part. One that doesn't just hangs there, and can be drawn faintly.
    pub active: bool,
    /// The bare hand.
    pub joints: Joints,
    /// The controller, with the button that is pressed.
    pub controller: Controller,
    /// The hand that holds that controller.
    pub holding: Joints,
}

/// From 0 before `start` to 1 after `end`, smoothly.
fn ramp(time: f32, start: f32, end: f32) -> f32 {
    let along = ((time - start) / (end - start)).clamp(0.0, 1.0);
    along * along * (3.0 - 2.0 * along)
}

impl Clip {
    /// Every clip.
    pub const ALL: &[Self] = &[
        Self::Portal,
        Self::Interact,
        Self::Jump,
        Self::Cast,
        Self::Rewind,
        Self::Pause,
        Self::Duck,
    ];
    /// How long a clip takes before it plays again.
    pub const LENGTH: Span = Span::from_millis(2600);
    /// Midway between the demonstrator's resting hands.
    pub const MIDDLE: Vec3 = Vec3::new(0.0, -0.25, -0.36);

    /// The intent that copying it gives. Ducking is none.
    pub fn intent(self) -> Option<Intent> {
        Some(match self {
            Self::Portal => Intent::Portal,
            Self::Interact => Intent::Interact,
            Self::Jump => Intent::Jump,
            Self::Cast => Intent::Cast,
            Self::Rewind => Intent::Rewind,
            Self::Pause => Intent::Pause,
            Self::Duck => return None,
        })
    }

    /// What to do on a keyboard.
    pub fn key(self) -> &'static str {
        match self {
            Self::Portal => "hold R",
            Self::Interact => "E",
            Self::Jump => "Space",
            Self::Cast => "F",
            Self::Rewind => "hold Q",
            Self::Pause => "Esc",
            Self::Duck => "hold C",
        }
    }

    /// The moment that long into it. It loops, and begins and ends with the hands at rest.
    pub fn demo(self, elapsed: Span, main_hand: Side) -> Demo {
        let time = Span::from_nanos(elapsed.nanos() % Self::LENGTH.nanos()).secs();
        let ready = ramp(time, 0.1, 0.5) - ramp(time, 2.1, 2.5);
        let beats = Beats { ready, act: ramp(time, 1.0, 1.2) - ramp(time, 1.7, 2.1) };
        let ducked = 0.5 * (ramp(time, 0.4, 1.0) - ramp(time, 1.7, 2.4));
        let head = Pose::at(Vec3::NEG_Y * if self == Self::Duck { ducked } else { 0.0 });
        Demo { head, hands: Sides::from_fn(|side| self.hand(side, side == main_hand, beats, head)) }
    }

    fn hand(self, side: Side, main: bool, beats: Beats, head: Pose) -> DemoHand {
        let active = match self {
            Self::Portal | Self::Interact | Self::Cast => main,
            Self::Rewind | Self::Pause => !main,
            Self::Jump | Self::Duck => true,
        };
        let Beats { ready, act } = if active { beats } else { Beats::default() };
        let rest = head.position + Self::MIDDLE + Vec3::X * side.sign() * 0.14;
        // From palm down: the roll turns the thumb up, and the pitch raises the fingers.
        let (roll, pitch, posed, made, stroke) = match self {
            Self::Portal | Self::Rewind => {
                (45.0, 25.0, HandShape::RELAXED, HandShape::PINCH, Vec3::ZERO)
            }
            Self::Interact => (70.0, 10.0, HandShape::OPEN, HandShape::FIST, Vec3::ZERO),
            Self::Jump => (180.0, 0.0, HandShape::OPEN, HandShape::OPEN, Vec3::Y * 0.24),
            Self::Cast => (0.0, 80.0, HandShape::OPEN, HandShape::OPEN, Vec3::NEG_Z * 0.24),
            Self::Pause => (-70.0, 0.0, HandShape::RELAXED, HandShape::THUMB_OUT, Vec3::ZERO),
            Self::Duck => (0.0, 0.0, HandShape::OPEN, HandShape::OPEN, Vec3::ZERO),
        };
        let turn = |roll: f32, pitch: f32| {
            Quat::from_rotation_x(pitch.to_radians())
                * Quat::from_rotation_z(-side.sign() * roll.to_radians())
        };
        let place = rest + Vec3::Y * 0.05 * ready;
        let palm =
            Pose::new(place + stroke * act, turn(30.0 + (roll - 30.0) * ready, pitch * ready));
        let joints = HandShape::RELAXED.lerp(posed, ready).lerp(made, act).joints(side, palm);

        let grip = Pose::new(place, turn(0.0, 20.0 * ready));
        let (controller, shape) =
            self.pressing(grip, if self == Self::Jump && !main { 0.0 } else { act });
        let palm = grip * Pose::new(Vec3::new(side.sign() * 0.035, -0.01, 0.03), turn(90.0, 0.0));
        DemoHand { active, joints, controller, holding: shape.joints(side, palm) }
    }

    fn pressing(self, grip: Pose, act: f32) -> (Controller, HandShape) {
        let mut controller = Controller::default();
        controller.pose = Some(grip);
        let mut curls = [0.15, 0.25, 0.5, 0.55, 0.6];
        let fingers = match self {
            Self::Portal | Self::Rewind => {
                controller.trigger = act;
                1..2
            }
            Self::Interact => {
                controller.grip = act;
                2..5
            }
            Self::Jump | Self::Cast | Self::Pause => {
                controller.lower = act > 0.5 && self == Self::Jump;
                controller.upper = act > 0.5 && self != Self::Jump;
                0..1
            }
            Self::Duck => 0..0,
        };
        curls[fingers].iter_mut().for_each(|curl| *curl += 0.35 * act);
        (controller, HandShape { curls, pinch: 0.0 })
    }
}

/// How far a hand has taken up its pose, and how far it has made the gesture, each from 0 to 1.
#[derive(Clone, Copy, Default)]
struct Beats {
    ready: f32,
    act: f32,
}

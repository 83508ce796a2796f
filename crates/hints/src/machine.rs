use serde::{Deserialize, Serialize};
use sixfold_core::{Machine, Name, Shared, Side, Span, Spot, Vec3};

use crate::{Clip, Leg};

/// The states of the hint particles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Mode {
    /// They rest on the player's body.
    #[default]
    Idle,
    /// They float in front of the player.
    Captivate,
    /// They lead to a spot.
    GuideMove,
    /// They turn the head toward a point.
    GuideLook,
    /// They show a gesture.
    ShowAnim,
}

/// What a hint asks for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Aim {
    /// Only to be seen.
    Captivate,
    /// To go somewhere.
    Move {
        /// The spot.
        to: Spot,
        /// The thing to use there, if the player is being led because they are lost.
        point: Option<Vec3>,
    },
    /// To face a point.
    Look(Vec3),
    /// To copy a gesture.
    Show(Clip),
}

/// What a lost player is led somewhere to do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Errand {
    /// To use a thing.
    #[default]
    Use,
    /// Only to be there.
    Go,
    /// To stand at the place.
    Stand,
    /// To wait for something to happen.
    Wait,
    /// To let go of what they carry, on a plate or at a lock.
    Put,
    /// To bring a loose object there by a throw or a knock.
    Throw,
    /// To leave an echo standing.
    LeaveEcho,
    /// To jump from a rail in mid-ride.
    Leap,
    /// To rewind, as nothing else will help.
    Rewind,
}

/// A hint in progress.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Task {
    /// What it asks for.
    pub aim: Aim,
    /// The zone that it began in.
    pub zone: Name,
    /// The gate of that zone whose opening makes it needless.
    pub unless: Option<Name>,
    /// Whether it has the player's attention. Until then, it captivates.
    pub attended: bool,
    /// How long the core has been in view without a break.
    pub seen: Span,
    /// How long it has been out of view without a break.
    pub unseen: Span,
    /// How long the player has done as asked without a break.
    pub obeyed: Span,
    /// The side that the core waits on.
    pub side: Option<Side>,
    /// The greatest height that the head has had above the floor.
    pub stature: f32,
    /// The hops to its spot, once they are known.
    pub route: Option<Shared<Vec<Leg>>>,
    /// Whether it teaches each step of a hop.
    #[serde(default)]
    pub lesson: bool,
    /// What a lost player is to do at its spot.
    #[serde(default, skip_serializing_if = "Errand::is_use")]
    pub errand: Errand,
}

impl Errand {
    /// Whether one who has done it is led on at once. Any other is only advice, which mustn't nag.
    pub(crate) fn leads_on(self) -> bool {
        matches!(self, Self::Use | Self::Go | Self::Stand | Self::Put)
    }

    fn is_use(&self) -> bool {
        *self == Self::Use
    }
}

impl Task {
    pub(crate) fn new(aim: Aim, zone: Name, unless: Option<Name>) -> Self {
        let (seen, unseen, obeyed, side, route) = Default::default();
        Self {
            aim,
            zone,
            unless,
            attended: false,
            seen,
            unseen,
            obeyed,
            side,
            stature: 0.0,
            route,
            lesson: false,
            errand: Errand::Use,
        }
    }

    pub(crate) fn mode(&self) -> Mode {
        match self.aim {
            Aim::Captivate => Mode::Captivate,
            Aim::Move { .. } => Mode::GuideMove,
            Aim::Look(_) => Mode::GuideLook,
            Aim::Show(_) => Mode::ShowAnim,
        }
    }

    /// Whether it leads a lost player, and so gives way to anything else.
    pub(crate) fn is_a_rescue(&self) -> bool {
        matches!(self.aim, Aim::Move { point: Some(_), .. })
    }
}

/// A glimpse this long wins attention.
const GLIMPSE: Span = Span::from_millis(300);
/// Attention is lost after this long out of view.
const FORGOTTEN: Span = Span::from_millis(2000);
const CAPTIVATED: Span = Span::from_millis(1000);
const FACED: Span = Span::from_millis(500);

pub(crate) enum Signal {
    /// This task takes the place of any other.
    Begin(Task),
    /// For this long, the core was in view or not, and the player did as asked or not.
    Observe { dt: Span, in_view: bool, obeys: bool },
    /// The task has lost its point.
    Drop,
}

/// The definition of the hints' state machine.
pub(crate) struct HintMachine;

impl Machine for HintMachine {
    type State = Mode;
    type Data = Option<Task>;
    type Input = Signal;

    fn next(&self, _: Mode, _: Span, data: &mut Option<Task>, signal: Signal) -> Option<Mode> {
        match signal {
            Signal::Begin(task) => return Some(data.insert(task).mode()),
            Signal::Drop => {}
            Signal::Observe { dt, in_view, obeys } => {
                let task = data.as_mut()?;
                let streak = |span: Span, holds| if holds { span + dt } else { Span::ZERO };
                task.seen = streak(task.seen, in_view);
                task.unseen = streak(task.unseen, !in_view);
                task.obeyed = streak(task.obeyed, obeys);
                task.attended =
                    if task.attended { task.unseen < FORGOTTEN } else { task.seen >= GLIMPSE };
                let done = match task.aim {
                    Aim::Captivate => task.seen >= CAPTIVATED,
                    Aim::Look(_) => task.obeyed >= FACED,
                    Aim::Move { .. } | Aim::Show(_) => obeys,
                };
                done.then_some(())?;
            }
        }
        data.take().map(|_| Mode::Idle)
    }
}

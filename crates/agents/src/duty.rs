use serde::{Deserialize, Serialize};
use sixfold_core::{BodyId, GameTime, Heading, Machine, Span, Vec2};

use crate::alarm::Call;

/// What a guard is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Duty {
    /// It walks its round, keeps its post, or uses an object.
    #[default]
    Patrol,
    /// It sees a body, and goes for it.
    Chase,
    /// It goes to where it last saw or heard something, and looks about.
    Search,
    /// It has caught one.
    Arrest,
    /// It has glimpsed a body, and stands and looks while its suspicion rises or drains.
    Suspicious,
    /// It has been struck from behind, and is blind, deaf and still for [`STUN`](Self::STUN).
    Stunned,
    /// It is switched off: blind, deaf and still.
    Inactive,
    /// It isn't there: it has yet to come, or has left.
    Absent,
    /// It is blind and still, until it hears something or the alarm calls it.
    Asleep,
    /// It has seen an intruder, and runs to tell of it instead of chasing.
    Running,
}

impl Duty {
    /// Every one, with its name in the status and in conditions.
    pub const NAMED: &[(Self, &str)] = &[
        (Self::Patrol, "patrol"),
        (Self::Chase, "chase"),
        (Self::Search, "search"),
        (Self::Arrest, "arrest"),
        (Self::Suspicious, "suspicious"),
        (Self::Stunned, "stunned"),
        (Self::Inactive, "inactive"),
        (Self::Absent, "absent"),
        (Self::Asleep, "asleep"),
        (Self::Running, "running"),
    ];

    /// How long a stun lasts.
    pub const STUN: Span = Span::from_millis(20_000);

    /// Whether a guard in this duty has no doubt of an intruder.
    pub fn is_sure(self) -> bool {
        matches!(self, Self::Chase | Self::Arrest | Self::Running)
    }

    /// Whether a guard sees, hears and moves in this duty.
    pub fn is_awake(self) -> bool {
        !matches!(self, Self::Stunned | Self::Inactive | Self::Absent | Self::Asleep)
    }
}

/// How far a guard is with the place that its duty sends it to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Leg {
    /// It has yet to set out.
    #[default]
    Due,
    /// It is on its way.
    Underway,
    /// It is there, or as close as it can get.
    There {
        /// Since when.
        since: GameTime,
        /// The way that it faced on arriving.
        facing: Heading,
    },
}

/// What a guard keeps in mind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Watch {
    /// The stop of its patrol that is next.
    pub stop: u32,
    /// Where it last saw or heard something.
    pub lead: Vec2,
    /// How far it is on its way to that stop or that lead.
    pub leg: Leg,
    /// Whom it suspects, chases, has arrested, has lost sight of or was stunned by. Otherwise, the
    /// player.
    #[serde(default, skip_serializing_if = "BodyId::is_player")]
    pub target: BodyId,
    /// From 0 to 1, in a guard that takes time to notice.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) suspicion: f32,
    /// How far a camera is through its sweep.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) swept: Span,
}

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// What a guard makes of one tick.
#[derive(Clone, Copy, Debug, PartialEq, bevy_ecs::component::Component)]
pub(crate) enum Percept {
    Sees {
        body: BodyId,
        at: Vec2,
        hard: bool,
    },
    Hears(Vec2),
    /// A body behind it, at that place, stuns it.
    Blow {
        body: BodyId,
        from: Vec2,
    },
    /// It is stunned, and another guard has seen it.
    Found,
    /// The echo that it has arrested has dissolved.
    Vanished,
    Nothing,
}

/// The rules by which a guard changes its duty, in one tick.
pub(crate) struct DutyMachine {
    pub(crate) now: GameTime,
    pub(crate) dt: Span,
    /// The seconds of soft sight that it needs before a chase.
    pub(crate) notice: f32,
    /// The duty that it had before its present one.
    pub(crate) previous: Duty,
    /// The alarm, if it is on and this guard answers it.
    pub(crate) alarm: Option<Call>,
    /// Where this guard runs when it is sure, if it doesn't chase.
    pub(crate) runs_to: Option<Vec2>,
}

impl DutyMachine {
    pub(crate) const SEARCH: Span = Span::from_millis(3000);
    /// Its target must move this far before a chasing guard looks for a new way.
    const RETHINK: f32 = 0.25;
    /// With more suspicion than this, a guard who loses sight goes to look.
    const CURIOUS: f32 = 0.5;
    /// A chase that was broken for less than this goes on without new doubts.
    const BLINK: Span = Span::from_millis(500);
    /// While the alarm is on, each round of looking about is turned by this many degrees.
    const NEXT_LOOK: f32 = 120.0;

    /// Lets suspicion rise or drain, and returns whether what the guard sees is worth a chase.
    fn weigh(&self, duty: Duty, held: Span, watch: &mut Watch, sees: bool) -> bool {
        if self.notice <= 0.0 {
            watch.suspicion = 0.0;
            return true;
        }
        let resumes = duty == Duty::Search && self.previous == Duty::Chase && held < Self::BLINK;
        let change = self.dt.secs() / self.notice;
        watch.suspicion = match sees {
            true if duty == Duty::Chase || resumes => 1.0,
            true => (watch.suspicion + change).min(1.0),
            false => (watch.suspicion - change / 2.0).max(0.0),
        };
        watch.suspicion >= 1.0
    }
}

impl Machine for DutyMachine {
    type State = Duty;
    type Data = Watch;
    type Input = Percept;

    fn next(&self, duty: Duty, held: Span, watch: &mut Watch, percept: Percept) -> Option<Duty> {
        let searched =
            matches!(watch.leg, Leg::There { since, .. } if self.now - since >= Self::SEARCH);
        let sees = duty.is_awake() && matches!(percept, Percept::Sees { .. });
        let is_sure = self.weigh(duty, held, watch, sees);
        let (next, lead, target) = match (duty, percept, self.alarm) {
            (Duty::Stunned, _, alarm) if percept == Percept::Found || held >= Duty::STUN => {
                (Duty::Search, alarm.map_or(watch.lead, |it| it.place), BodyId::Player)
            }
            (Duty::Asleep, _, Some(Call { place: at, .. }))
            | (Duty::Asleep, Percept::Hears(at), _) => (Duty::Search, at, BodyId::Player),
            (Duty::Arrest, Percept::Vanished, _) => (Duty::Search, watch.lead, watch.target),
            (Duty::Arrest | Duty::Stunned | Duty::Inactive | Duty::Absent | Duty::Asleep, ..) => {
                return None;
            }
            (_, Percept::Sees { body, at, hard: true }, _) => (Duty::Arrest, at, body),
            (_, Percept::Blow { body, from }, _) => {
                watch.suspicion = 0.0;
                (Duty::Stunned, from, body)
            }
            (Duty::Running, ..) if sees || !searched => return None,
            (Duty::Running, ..) => (Duty::Patrol, watch.lead, BodyId::Player),
            (_, Percept::Sees { body, .. }, _) if is_sure && self.runs_to.is_some() => {
                (Duty::Running, self.runs_to?, body)
            }
            (Duty::Chase, Percept::Sees { body, at, .. }, _)
                if body == watch.target && at.distance(watch.lead) < Self::RETHINK =>
            {
                return None;
            }
            (_, Percept::Sees { body, at, .. }, _) if is_sure => (Duty::Chase, at, body),
            (_, Percept::Sees { body, at, .. }, _) => (Duty::Suspicious, at, body),
            (_, _, Some(Call { place, is_new: true })) => (Duty::Search, place, BodyId::Player),
            (_, Percept::Hears(at), _) => (Duty::Search, at, BodyId::Player),
            (Duty::Chase, ..) => (Duty::Search, watch.lead, watch.target),
            (Duty::Search, ..) if !searched => return None,
            (Duty::Search, _, Some(Call { place, .. })) if place == watch.lead => {
                if let Leg::There { since, facing } = &mut watch.leg {
                    (*since, *facing) = (*since + Self::SEARCH, facing.turned(Self::NEXT_LOOK));
                }
                return None;
            }
            (_, _, Some(Call { place, .. })) => (Duty::Search, place, BodyId::Player),
            (Duty::Suspicious, ..) if watch.suspicion > Self::CURIOUS => {
                (Duty::Search, watch.lead, watch.target)
            }
            (Duty::Suspicious, ..) if watch.suspicion > 0.0 => return None,
            // A glimpse doesn't call a search off.
            (Duty::Suspicious, ..) if self.previous == Duty::Search => {
                (Duty::Search, watch.lead, watch.target)
            }
            (Duty::Suspicious | Duty::Search, ..) => (Duty::Patrol, watch.lead, BodyId::Player),
            (Duty::Patrol, ..) => return None,
        };
        (watch.lead, watch.leg, watch.target) = (lead, Leg::Due, target);
        (next != duty).then_some(next)
    }
}

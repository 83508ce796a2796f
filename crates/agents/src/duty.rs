use serde::{Deserialize, Serialize};
use sixfold_core::{BodyId, GameTime, Heading, Machine, Span, Vec2};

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
    /// Whom it chases, has arrested or has lost sight of. Otherwise, the player.
    #[serde(default, skip_serializing_if = "BodyId::is_player")]
    pub target: BodyId,
}

/// What a guard makes of one tick.
#[derive(Clone, Copy, Debug, PartialEq, bevy_ecs::component::Component)]
pub(crate) enum Percept {
    Sees { body: BodyId, at: Vec2, hard: bool },
    Hears(Vec2),
    Nothing,
}

/// The rules by which a guard changes its duty.
pub(crate) struct DutyMachine {
    pub(crate) now: GameTime,
}

impl DutyMachine {
    pub(crate) const SEARCH: Span = Span::from_millis(3000);
    /// Its target must move this far before a chasing guard looks for a new way.
    const RETHINK: f32 = 0.25;
}

impl Machine for DutyMachine {
    type State = Duty;
    type Data = Watch;
    type Input = Percept;

    fn next(&self, duty: Duty, _: Span, watch: &mut Watch, percept: Percept) -> Option<Duty> {
        let searched =
            matches!(watch.leg, Leg::There { since, .. } if self.now - since >= Self::SEARCH);
        let (next, lead, target) = match (duty, percept) {
            (Duty::Arrest, _) => return None,
            (_, Percept::Sees { body, at, hard: true }) => (Duty::Arrest, at, body),
            (Duty::Chase, Percept::Sees { body, at, .. })
                if body == watch.target && at.distance(watch.lead) < Self::RETHINK =>
            {
                return None;
            }
            (_, Percept::Sees { body, at, .. }) => (Duty::Chase, at, body),
            (_, Percept::Hears(at)) => (Duty::Search, at, BodyId::Player),
            (Duty::Chase, Percept::Nothing) => (Duty::Search, watch.lead, watch.target),
            (Duty::Search, _) if searched => (Duty::Patrol, watch.lead, BodyId::Player),
            (Duty::Patrol | Duty::Search, Percept::Nothing) => return None,
        };
        (watch.lead, watch.leg, watch.target) = (lead, Leg::Due, target);
        (next != duty).then_some(next)
    }
}

use serde::{Deserialize, Serialize};
use sixfold_core::{GameTime, Heading, Machine, Span, Vec2};

/// What a guard is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Duty {
    /// It walks its round, keeps its post, or uses an object.
    #[default]
    Patrol,
    /// It sees the player, and goes for them.
    Chase,
    /// It goes to where it last saw or heard something, and looks about.
    Search,
    /// It has caught the player.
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
    /// How far it is with the one or the other.
    pub leg: Leg,
}

/// What a guard makes of one tick. The earlier ones outweigh the later.
#[derive(Clone, Copy, Debug, Default, PartialEq, bevy_ecs::component::Component)]
pub(crate) enum Percept {
    SeesHard(Vec2),
    SeesSoft(Vec2),
    Hears(Vec2),
    #[default]
    Nothing,
}

/// The rules by which a guard changes its duty.
pub(crate) struct Orders {
    pub(crate) now: GameTime,
}

impl Orders {
    pub(crate) const SEARCH: Span = Span::from_millis(3000);
    /// The player must move this far before a chasing guard looks for a new way.
    const RETHINK: f32 = 0.25;
}

impl Machine for Orders {
    type State = Duty;
    type Data = Watch;
    type Input = Percept;

    fn next(&self, duty: Duty, _: Span, watch: &mut Watch, percept: Percept) -> Option<Duty> {
        let searched =
            matches!(watch.leg, Leg::There { since, .. } if self.now - since >= Self::SEARCH);
        let (next, lead) = match (duty, percept) {
            (Duty::Arrest, _) => return None,
            (_, Percept::SeesHard(at)) => (Duty::Arrest, at),
            (Duty::Chase, Percept::SeesSoft(at)) if at.distance(watch.lead) < Self::RETHINK => {
                return None;
            }
            (_, Percept::SeesSoft(at)) => (Duty::Chase, at),
            (_, Percept::Hears(at)) => (Duty::Search, at),
            (Duty::Chase, Percept::Nothing) => (Duty::Search, watch.lead),
            (Duty::Search, Percept::Nothing) if searched => (Duty::Patrol, watch.lead),
            (Duty::Patrol | Duty::Search, Percept::Nothing) => return None,
        };
        (watch.lead, watch.leg) = (lead, Leg::Due);
        (next != duty).then_some(next)
    }
}

use sixfold_core::{Body, Direction, Eye, Intents, Location, Shared, Side, Sides, Vec3};
use sixfold_echoes::Moves;
use sixfold_zones::{Layout, Way};

/// All that the world is told of the player in one tick. The rewind history keeps one for every
/// tick, so it is small.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Controls {
    /// The head and hands, in room coordinates.
    pub body: Body,
    /// The intents that are held.
    pub held: Intents,
    /// The intents that went down in this tick.
    pub pressed: Intents,
    /// Whether the head got here without walking.
    pub jumped: bool,
    /// Whether this is the first tick after a pause, a load, a rewind or the menu.
    pub resumed: bool,
    /// Whether the main hand is really closed on what it carries.
    pub grips: bool,
    /// How far the player has really moved the main hand in this frame.
    pub hand_motion: Vec3,
    /// Whether a caught player has chosen to go back to the zone's entrance or checkpoint.
    pub returning: bool,
    /// What seldom changes, shared between ticks.
    pub context: Shared<Context>,
}

impl Controls {
    /// The part that an echo can repeat.
    pub(crate) fn moves(&self) -> Moves {
        let mut moves = Moves::default();
        (moves.body, moves.held, moves.pressed) = (self.body, self.held, self.pressed);
        (moves.jumped, moves.resumed, moves.grips) = (self.jumped, self.resumed, self.grips);
        (moves.hand_motion, moves.main_hand) = (self.hand_motion, self.context.main_hand);
        moves
    }
}

/// The part of [`Controls`] that seldom changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Context {
    /// The eyes, relative to the head.
    pub eyes: Sides<Eye>,
    /// The hand that uses things.
    pub main_hand: Side,
    /// The way into the menu or out of it, while there is one.
    pub door: Option<PortalOverride>,
}

impl Context {
    /// Where a portal from the player's platform would lead: by the override, if there is one.
    pub fn way(&self, layout: &Layout, from: Location, direction: Direction) -> Way {
        let door = self.door.filter(|door| door.direction.is_none_or(|it| it == direction));
        door.map_or_else(|| layout.way(from, direction), |door| Way::To(door.to))
    }
}

/// Makes portals from the player's platform lead somewhere else than they would.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct PortalOverride {
    /// The direction that it takes over, or `None` for all six.
    pub direction: Option<Direction>,
    /// Where it leads.
    pub to: Location,
}

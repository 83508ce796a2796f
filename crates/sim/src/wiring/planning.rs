//! What the planner needs to know of the world, and where the things are that its steps name.

use sixfold_actor::{Others, Snapshot};
use sixfold_core::{BodyId, Location, Name, Vec3};
use sixfold_logic::Logic;
use sixfold_physics::Physics;
use sixfold_plan::{Deed, Observation, Position};
use sixfold_player::Player;
use sixfold_smart_objects::SmartObjects;
use sixfold_zones::Zones;

use crate::Frame;

/// A loose object that is slower than this, in metres a second, stays about where it is.
const AT_REST: f32 = 0.3;

pub(super) fn observation(world: &Snapshot) -> Observation<'_> {
    let (player, physics) = (world.state::<Player>(), world.state::<Physics>());
    let (objects, logic) = (world.state::<SmartObjects>(), world.state::<Logic>());
    let mut seen = Observation::new(player.location, world.view::<Zones>(), objects, logic);
    (seen.now, seen.entrance) = (world.time(), player.checkpoint.unwrap_or(player.entrance));
    seen.held = physics.grip_of(BodyId::Player).map(|grip| grip.body);
    for &zone in physics.zones.keys() {
        let moves = |it: &&sixfold_physics::Body| {
            it.velocity.length() > AT_REST || physics.is_carried(zone, it.ball.name)
        };
        seen.moving.extend(physics.bodies(zone).filter(moves).map(|body| body.ball.name));
    }
    seen.echoes.extend(world.state::<Others<Player>>().values().map(|echo| echo.location));
    seen
}

pub(super) fn is_settled(world: &Snapshot) -> bool {
    world.state::<Player>().is_standing() && !observation(world).is_unsettled()
}

/// The object that a deed uses from a platform, and the place of its action, as they are now.
pub(super) fn target(world: &Snapshot, from: Location, deed: Deed) -> Option<(Name, Vec3)> {
    let (zone, centre) = (from.zone, world.view::<Zones>().centre(from)?);
    let Deed::Use { object, action, at, .. } = deed else { return None };
    let (view, state) = (world.view::<SmartObjects>(), world.state::<SmartObjects>());
    let place = |name| {
        let figure = view.figure(state, zone, name)?;
        let offered = figure.offers().find(|it| it.name == action)?;
        Some((name, figure.pose.transform(offered.offset)))
    };
    let things = state.zones.get(&zone)?.things.iter();
    let spawned =
        things.filter(|it| it.parent.is_some() && it.kind == Some(object)).map(|it| it.name);
    let nearest = || {
        spawned
            .filter_map(place)
            .min_by(|a, b| a.1.distance(centre).total_cmp(&b.1.distance(centre)))
    };
    // It may be that only a step on the way there will bring it forth.
    place(object).or_else(nearest).or(Some((object, at)))
}

impl Frame {
    /// This moment of the game, as the level's planner sees it.
    pub fn position(&self) -> Option<Position> {
        self.level.planner().observe(&observation(&self.game))
    }

    /// Whether its [`position`](Self::position) tells all. It doesn't while a trigger's effects are on
    /// their way, or the player's feet are off the floor.
    pub fn is_settled(&self) -> bool {
        is_settled(&self.game)
    }

    /// The object of the player's zone that a step of a plan uses, and the place of its action.
    pub fn target(&self, deed: Deed) -> Option<(Name, Vec3)> {
        target(&self.game, self.game.state::<Player>().location, deed)
    }
}

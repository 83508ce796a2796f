//! The player and their echoes, as one list. Whatever is wired for one of them is wired for all.

use sixfold_actor::{Others, PerBody, Snapshot, Stage, Subsystem, Wiring};
use sixfold_core::{BodyId, Intent, Intents, Name, Tick, Vec3};
use sixfold_echoes::{Echo, Echoes, Moves};
use sixfold_player::{Mode, Player, State};
use sixfold_zones::Zone;

use super::{Board, here};
use crate::{Controls, Frame};

/// A body in play, with what it does in this tick.
#[derive(Clone, Copy)]
pub(super) struct Someone<'a> {
    pub(super) id: BodyId,
    pub(super) state: &'a State,
    /// The zone that it is in, which is the player's.
    pub(super) zone: &'a Zone,
    pub(super) moves: Moves,
    /// Its own time, by which it opens portals and rides.
    pub(super) tick: Tick,
    /// Whether it is caught, and goes back to the entrance.
    pub(super) returning: bool,
}

impl Someone<'_> {
    /// Where it is for those who look for it, which is never inside or beyond a solid.
    pub(super) fn presence(&self) -> Vec3 {
        let state = self.state;
        match state.strayed_from {
            Some(_) => state.presence(state.body.head.position, self.zone.solids()),
            None => state.head().position,
        }
    }

    /// The point of its room's floor that is under that.
    pub(super) fn feet(&self) -> Vec3 {
        self.presence().with_y(self.state.room().y)
    }
}

fn player<'a>(board: &'a Board<'_>) -> Someone<'a> {
    let (state, feed) = (board.state::<Player>(), board.feed);
    Someone {
        id: BodyId::Player,
        state,
        zone: here(board),
        moves: feed.moves(),
        tick: board.tick,
        returning: feed.returning,
    }
}

/// Each echo that is `wanted`, with the state of its body.
pub(super) fn embodied(
    world: &Snapshot,
    wanted: impl Fn(&Echo) -> bool,
) -> impl Iterator<Item = (&Echo, &State)> {
    let states = world.state::<Others<Player>>();
    let echoes = if states.is_empty() { &[][..] } else { &world.state::<Echoes>().echoes };
    let echoes = echoes.iter().filter(move |echo| wanted(echo));
    echoes.filter_map(|echo| Some((echo, &**states.get(&echo.name)?)))
}

/// Those that are `wanted`. One that is caught or has lost the player's zone is out of play from that
/// very tick.
fn echoes<'a>(
    board: &'a Board<'_>,
    wanted: impl Fn(&Echo) -> bool,
) -> impl Iterator<Item = (Name, Someone<'a>)> {
    let mut zone = None;
    embodied(board, wanted).filter_map(move |(echo, state)| {
        let zone = *zone.get_or_insert_with(|| here(board));
        (state.location.zone == zone.name() && state.mode() != Mode::Caught).then(|| {
            let (moves, tick) = (echo.moves(board.tick.dt), echo.tick(board.tick));
            let id = BodyId::Other(echo.name);
            (echo.name, Someone { id, state, zone, moves, tick, returning: false })
        })
    })
}

/// The player, and then the echoes from the oldest.
pub(super) fn bodies<'a>(board: &'a Board<'_>) -> impl Iterator<Item = Someone<'a>> {
    std::iter::once(player(board)).chain(echoes(board, |_| true).map(|(_, echo)| echo))
}

/// The same, but only the player if the zone has nothing that an echo could matter to.
pub(super) fn bodies_if<'a>(
    board: &'a Board<'_>,
    matter: bool,
) -> impl Iterator<Item = Someone<'a>> {
    bodies(board).take(if matter { usize::MAX } else { 1 })
}

/// The bodies that press an intent in this tick.
pub(super) fn pressing<'a>(
    board: &'a Board<'_>,
    intent: Intent,
) -> impl Iterator<Item = BodyId> + 'a {
    let own = board.feed.pressed.has(intent).then_some(BodyId::Player);
    own.into_iter().chain(echoes(board, move |it| it.pressed().has(intent)).map(|(_, it)| it.id))
}

/// One body's state in a subsystem that knows of one.
pub(super) fn state_of<S: PerBody>(world: &Snapshot, body: BodyId) -> Option<&S::State> {
    let BodyId::Other(name) = body else { return Some(world.state::<S>()) };
    world.state::<Others<S>>().get(&name).map(|state| &**state)
}

impl Frame {
    /// The echoes, oldest first, each with its body in the terms of the player's own.
    pub fn echoes(&self) -> impl Iterator<Item = (&Echo, &State)> {
        embodied(&self.world, |_| true)
    }
}

/// How a subsystem that knows of one body is told of it.
pub(super) struct BodyWiring<S: PerBody> {
    pub(super) stage: Stage,
    pub(super) facts: fn(&Board<'_>, &Someone<'_>) -> S::Facts,
    /// The inputs that its presses make.
    pub(super) asks: fn(&Someone<'_>) -> Vec<S::Input>,
}

impl<S: PerBody> BodyWiring<S> {
    pub(super) fn for_player(self) -> Wiring<S, Controls> {
        let Self { stage, facts, asks } = self;
        Wiring::new(stage, move |board| facts(board, &player(board)))
            .fed(move |board, inbox| inbox.extend(asks(&player(board))))
    }

    /// While the subsystem has nothing for them, by `matters`, the echoes have no state in it.
    pub(super) fn for_echoes(self, matters: fn(&Board<'_>) -> bool) -> Wiring<Others<S>, Controls> {
        let Self { stage, facts, asks } = self;
        let all = move |board: &Board<'_>| {
            let (count, mut all) = (board.state::<Others<Player>>().len(), Vec::new());
            if count > 0 && matters(board) {
                all.reserve(count);
                all.extend(
                    echoes(board, |_| true).map(|(name, it)| (name, it.tick, facts(board, &it))),
                );
            }
            all
        };
        Wiring::<Others<S>, _>::new(stage, all).fed(move |board, inbox| {
            for (name, echo) in echoes(board, |it| it.pressed() != Intents::NONE) {
                inbox.extend(asks(&echo).into_iter().map(|input| (name, input)));
            }
        })
    }
}

pub(super) trait HearsBodies<S: Subsystem> {
    /// As `hears`, for what a subsystem says of the player and of each echo.
    fn hears_bodies<Source: PerBody>(
        self,
        make: impl Fn(BodyId, &Source::Output, &Board<'_>, &mut Vec<S::Input>) + Copy + Send + 'static,
    ) -> Self;
}

impl<S: Subsystem> HearsBodies<S> for Wiring<S, Controls> {
    fn hears_bodies<Source: PerBody>(
        self,
        make: impl Fn(BodyId, &Source::Output, &Board<'_>, &mut Vec<S::Input>) + Copy + Send + 'static,
    ) -> Self {
        self.hears::<Source>(move |output, board, inbox| make(BodyId::Player, output, board, inbox))
            .hears::<Others<Source>>(move |(name, output), board, inbox| {
                make(BodyId::Other(*name), output, board, inbox)
            })
    }
}

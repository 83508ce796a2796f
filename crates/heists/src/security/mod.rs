//! Guards a room: of many proposals, it keeps the fair one that is worst for a careless player.

mod forecast;
mod posting;
mod watcher;

use sixfold_core::Hex;

use crate::dice::Dice;
use crate::ground::{COVER, Ground};
use crate::plot::Room;
use crate::recipe::{Puzzle, Recipe};
use forecast::{Forecast, Scene};
use posting::Proposer;
pub(crate) use posting::{Posting, Remedy};
pub(crate) use watcher::{HARD_RANGE, Habit, Watcher};

/// So many proposals are made for a puzzle, at most, until so many are good.
const PROPOSALS: (usize, usize) = (600, 3);
/// A player who hurries to the site is seen at least this often.
const LEAST_DANGER: f32 = 0.5;
/// From the landing that the player first comes to, each watcher shows for this share of its round.
const LEAST_VIEW: f32 = 0.5;

/// A room that is to be guarded.
pub(crate) struct Assignment<'a> {
    pub(crate) ground: &'a Ground,
    pub(crate) room: &'a Room,
    pub(crate) dark: bool,
    pub(crate) recipe: &'a Recipe,
}

impl Assignment<'_> {
    /// `None` if the puzzle doesn't suit the room.
    pub(crate) fn guard(&self, puzzle: Puzzle, dice: &mut Dice) -> Option<Posting> {
        let Self { ground, room, dark, recipe } = *self;
        let proposals = (0..PROPOSALS.0).filter_map(|_| {
            let (posting, trodden) = Default::default();
            Proposer { ground, room, dark, speed: recipe.speed, dice, posting, trodden }
                .propose(puzzle)
        });
        let good = proposals.filter_map(|posting| Some((self.judge(&posting)?, posting)));
        good.take(PROPOSALS.1).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, posting)| posting)
    }

    /// How much the guards matter, or `None` if they are unfair or matter too little.
    fn judge(&self, posting: &Posting) -> Option<f32> {
        let Room { cells, landings, site, .. } = self.room;
        let (&entrance, others) = landings.split_first()?;
        let mut ground = self.ground.clone();
        ground.walls.extend(posting.cover.iter().map(|edge| (*edge, COVER)));
        let scene = |lanterns_gone: usize| {
            let lights = posting.lanterns[lanterns_gone..].iter().map(|it| it.point());
            Scene { ground: &ground, cells, lights: self.dark.then(|| lights.collect()) }
        };
        if posting.watchers.iter().any(|it| scene(0).view(entrance, it) < LEAST_VIEW) {
            return None;
        }
        let forecast = |watchers_gone: usize, lanterns_gone| {
            Forecast::new(
                &scene(lanterns_gone),
                &posting.watchers[watchers_gone..],
                self.recipe.hop,
            )
        };
        let first = forecast(0, 0)?;

        // A crossing never needs a remedy, since the player may have their hands full.
        let crosses =
            |from: &Hex| landings.iter().all(|to| to == from || first.crosses(*from, *to));
        let fetches =
            |forecast: &Forecast<'_>| landings.iter().all(|it| forecast.fetches(*it, *site));
        let gets_site = match posting.remedy {
            None => fetches(&first),
            Some(remedy) => {
                let snuffs = matches!(remedy, Remedy::Snuff(_));
                !first.fetches(entrance, *site)
                    && first.fetches(entrance, remedy.cell())
                    && fetches(&forecast((!snuffs).into(), snuffs.into())?)
            }
        };
        if !gets_site || !landings.iter().all(crosses) {
            return None;
        }

        let routes = ground.routes(entrance, &[&cells[..], others].concat());
        let danger = |to: &Hex| routes.get(to).map_or([0.0; 2], |route| first.danger(route));
        let [seen, caught] = danger(site);
        let crossing = others.iter().flat_map(danger).sum::<f32>() / others.len().max(1) as f32;
        (seen >= LEAST_DANGER).then_some(seen + 2.0 * caught + 1.5 * crossing)
    }
}

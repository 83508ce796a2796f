use std::collections::{BTreeSet, VecDeque};

use sixfold_core::{Direction, Location};
use sixfold_game::{Config, Game, Level, MenuSpot, Registry};
use sixfold_zones::Zones;

/// The shortest way by portals from the start to another zone.
pub(crate) fn way_out() -> Vec<(Direction, Location)> {
    let game = Game::new(Registry::standard(), Level::built_in(), Config::default()).unwrap();
    let (layout, start) = (game.frame().world.view::<Zones>(), game.frame().level.start());
    let (mut ways, mut seen) = (VecDeque::from([(start, Vec::new())]), BTreeSet::from([start]));
    // The menu is no way out.
    seen.insert(Location::new(game.frame().level.menu(), MenuSpot::Hub.platform()));
    loop {
        let (at, way) = ways.pop_front().expect("portals alone lead out of the first zone");
        if at.zone != start.zone {
            return way;
        }
        for direction in Direction::ALL {
            if let Some(to) = layout.way(at, direction).destination().filter(|to| seen.insert(*to))
            {
                ways.push_back((to, [way.clone(), vec![(direction, to)]].concat()));
            }
        }
    }
}

//! How guards get past each other, and past a head that they haven't seen.

use sixfold_core::{Grid, Heading, Vec2, Vec3, Vec3Swizzles};

use crate::Terrain;

/// A walker begins to step aside this many berths away.
const NOTICE: f32 = 1.6;
/// In a throng, only so many of those about it count.
const MOST_NEIGHBOURS: usize = 12;
/// The turns that are tried are multiples of this many degrees, up to so many of them.
const SWERVE: (f32, u8) = (15.0, 7);

/// Somebody who takes up room.
#[derive(Clone, Copy)]
pub(crate) struct Occupant {
    /// Their feet, or their head.
    pub(crate) at: Vec3,
    /// The way that they walk, as a unit vector, or zero if they stand.
    pub(crate) going: Vec2,
}

/// All who take up room, as they stood at the start of the tick.
pub(crate) struct Passing {
    occupants: Vec<Occupant>,
    grid: Grid,
}

/// What others mean for a step.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Way {
    /// Nobody is in the way.
    Free,
    /// This step leads round them.
    Round(Vec2),
    /// Somebody stands on the corner that it is bound for, and it is beside them, with a clear way to
    /// the next corner if there is one.
    Taken,
    /// There is no room to pass, so it must squeeze through.
    Narrow,
}

impl Passing {
    pub(crate) fn new(occupants: Vec<Occupant>) -> Self {
        Self { grid: Grid::new(occupants.iter().map(|it| [it.at.xz(); 2])), occupants }
    }

    /// For one whose feet would step to `next`, on their way along these corners of their route.
    pub(crate) fn way(
        &self,
        feet: Vec3,
        next: Vec2,
        corners: &[Vec2],
        berth: f32,
        terrain: &Terrain<'_>,
    ) -> Way {
        let Some((&corner, later)) = corners.split_first() else { return Way::Free };
        let (here, reach) = (feet.xz(), berth * NOTICE);
        let felt = |it: &&Occupant| {
            (0.0_f32.next_up()..reach).contains(&it.at.xz().distance(here))
                && (-1.0..3.0).contains(&(it.at.y - feet.y))
                && !terrain.parts(here, it.at.xz())
        };
        let near = self.grid.touching(here - reach, here + reach).take(4 * MOST_NEIGHBOURS);
        let near = near.map(|index| &self.occupants[index]).filter(felt);
        let near = Vec::from_iter(near.take(MOST_NEIGHBOURS));

        let (ahead, left) = (corner - here).normalize_and_length();
        let in_the_way = |it: &Occupant, along: Vec2| {
            let offset = it.at.xz() - here;
            let nearest = along * offset.dot(along).min(left);
            offset.dot(along) > 0.0 && nearest.distance(offset) < berth
        };
        let gap = |it: &Occupant| it.at.xz().distance(here);
        let blockers = near.iter().filter(|it| in_the_way(it, ahead));
        let Some(first) = blockers.min_by(|a, b| gap(a).total_cmp(&gap(b))) else {
            return Way::Free;
        };
        let can_skip = || later.first().is_none_or(|after| terrain.is_clear(here, *after));
        if first.going == Vec2::ZERO && first.at.xz().distance(corner) < berth && can_skip() {
            return if gap(first) > berth + 0.1 { Way::Free } else { Way::Taken };
        }

        // Two who meet work out the same side, and so turn the same way round each other.
        let skew = (first.at.xz() - here).perp_dot(ahead - first.going);
        let side = if skew < -1e-3 { -1.0 } else { 1.0 };
        let turns = |side: f32| (1..=SWERVE.1).map(move |it| side * SWERVE.0 * f32::from(it));
        let heading = Heading::of(ahead).unwrap_or_default();
        let ways = turns(side).chain(turns(-side)).map(|turn| heading.turned(turn).unit());
        let clear = ways.filter(|along| !near.iter().any(|it| in_the_way(it, *along)));
        let mut steps = clear.map(|along| (here + along * here.distance(next), here + along * 0.1));
        let open = steps.find(|(step, further)| {
            terrain.is_open(here, *step) && terrain.is_open(here, *further)
        });
        open.map_or(Way::Narrow, |(step, _)| Way::Round(step))
    }
}

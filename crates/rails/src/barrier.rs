//! Where walls, shut gates and rock stand across a rail.

use std::collections::BTreeMap;

use sixfold_core::{Bulk, Name, Solids, Vec3};

use crate::{Bias, Track};

/// A rail is tested in straight pieces of this length, which lie where they do at any refresh rate.
const PIECE: f64 = 0.125;
/// A rail that lies on top of a wall, or dips this little into it, still passes.
const SOLE: f32 = 0.05;

/// Whether somebody who is carried with their feet from one point to another is stopped, and how far
/// along.
pub(crate) fn bars(solids: Solids<'_>, from: Vec3, to: Vec3) -> Option<f32> {
    solids.sweep(from + Vec3::Y * SOLE, to + Vec3::Y * SOLE, Bulk::STANDING)
}

impl Track {
    /// Where a rider's feet meet solids, at a distance along it.
    pub fn feet(&self, distance: f32) -> Vec3 {
        self.spline.point(distance) + Vec3::Y * self.rail.offset.max(0.0)
    }

    /// The distances at which a rider meets a solid on the way from one distance to another, in
    /// that order. On a loop they may lie beyond its ends.
    pub(crate) fn barriers(
        &self,
        solids: Solids<'_>,
        from: f64,
        to: f64,
    ) -> impl Iterator<Item = f64> {
        let (sign, feet) = ((to - from).signum(), |at: f64| self.feet(at as f32));
        let pieces = (from * sign / PIECE).floor() as i64..(to * sign / PIECE).ceil() as i64;
        let met = pieces.filter_map(move |piece| {
            let start = piece as f64 * PIECE * sign;
            let along = bars(solids, feet(start), feet(start + PIECE * sign))?;
            Some(start + f64::from(along) * PIECE * sign)
        });
        met.filter(move |at| (from * sign..=to * sign).contains(&(at * sign)))
    }
}

/// The barriers of whole rails, each worked out once, for trying many rides among the same solids.
pub(crate) struct Survey<'a> {
    pub(crate) solids: Solids<'a>,
    known: BTreeMap<(Name, bool), Vec<f64>>,
}

impl<'a> Survey<'a> {
    pub(crate) fn new(solids: Solids<'a>) -> Self {
        Self { solids, known: BTreeMap::new() }
    }

    /// How far a rider gets from a distance before they meet a solid, if they do.
    pub(crate) fn run(&mut self, track: &Track, distance: f64, bias: Bias) -> Option<f64> {
        let (length, sign) = (f64::from(track.spline.length()), f64::from(bias.sign()));
        let (from, to) = if bias == Bias::Forward { (0.0, length) } else { (length, 0.0) };
        let all = (self.known.entry((track.rail.name, bias == Bias::Forward)))
            .or_insert_with(|| track.barriers(self.solids, from, to).collect());
        let ahead = all.get(all.partition_point(|at| (at - distance) * sign < 0.0));
        let next_lap =
            all.first().filter(|_| track.spline.is_looped()).map(|at| at + length * sign);
        ahead.copied().or(next_lap).map(|at| (at - distance) * sign)
    }
}

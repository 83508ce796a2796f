use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;
use sixfold_core::{
    Floor, Grid, Heading, Hex, Lookup, Name, Shared, Solids, Vec2, Vec3, Vec3Swizzles, Walls, lift,
};

use crate::barrier::Survey;
use crate::travel::Next;
use crate::{Bias, Flight, Grind, Motion, Rail, Setup, Spline, State, Yard};

/// A rail that can be ridden.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Track {
    /// What the level says of it.
    pub rail: Rail,
    /// Its curve.
    #[serde(skip)]
    pub spline: Spline,
}

/// The rails of one zone, and the platforms beneath them.
#[derive(Clone, Debug, Serialize)]
pub struct Course {
    pub(crate) tracks: Vec<Track>,
    /// The tracks by where they run, and by name.
    #[serde(skip)]
    places: Grid,
    #[serde(skip)]
    names: Lookup<usize>,
    #[serde(skip)]
    pub(crate) floor: Shared<Floor>,
    /// Below this height there is nothing left to land on.
    pub(crate) bottom: f32,
}

/// The rails of every zone. It never changes in play.
#[derive(Clone, Debug, Serialize)]
pub struct View(Arc<BTreeMap<Name, Course>>);

/// A way from one platform to another by rail.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Passage {
    /// Where it starts.
    pub from: Hex,
    /// Where it ends.
    pub to: Hex,
    /// Where to stand to mount.
    pub stand: Vec3,
    /// The way to face.
    pub heading: Heading,
    /// Whether the rider must jump off, because the rail is a loop.
    pub leap: bool,
}

impl View {
    /// For a level.
    pub fn new(setup: &Setup) -> Self {
        Self(Arc::new(setup.zones.iter().map(|(name, yard)| (*name, Course::new(yard))).collect()))
    }

    /// The rails of a zone.
    pub fn course(&self, zone: Name) -> Option<&Course> {
        self.0.get(&zone)
    }

    /// The velocity with which a rail or a flight carries the room.
    pub fn velocity(&self, state: &State) -> Vec3 {
        let track = |rail| self.course(state.zone)?.track(rail);
        match state.motion {
            Motion::Riding(grind) => track(grind.rail).map_or(Vec3::ZERO, |it| it.velocity(&grind)),
            Motion::Airborne(Flight { velocity, .. }) | Motion::Fading { velocity, .. } => velocity,
            Motion::Still | Motion::Settling { .. } => Vec3::ZERO,
        }
    }
}

impl Course {
    fn new(yard: &Yard) -> Self {
        let track = |rail: &Rail| Some(Track { rail: rail.clone(), spline: rail.spline().ok()? });
        let tracks: Vec<_> = yard.rails.iter().filter_map(track).collect();
        let platforms = yard.floor.platforms().iter().map(|platform| platform.1);
        let lowest =
            tracks.iter().map(|track| track.spline.lowest()).chain(platforms).reduce(f32::min);
        let places = Grid::new(tracks.iter().map(|track| track.spline.bounds()));
        let names =
            tracks.iter().enumerate().rev().map(|(index, it)| (it.rail.name, index)).collect();
        Self {
            tracks,
            places,
            names,
            floor: yard.floor.clone(),
            bottom: lowest.unwrap_or(0.0) - 1.0,
        }
    }

    /// In the level's order.
    pub fn tracks(&self) -> &[Track] {
        &self.tracks
    }

    /// The rail of that name.
    pub fn track(&self, name: Name) -> Option<&Track> {
        self.names.get(name).map(|index| &self.tracks[*index])
    }

    /// Those that may come within `reach` of a point, in the level's order.
    pub(crate) fn near(&self, point: Vec3, reach: f32) -> impl Iterator<Item = &Track> {
        let mut near = Vec::from_iter(self.places.touching(point.xz() - reach, point.xz() + reach));
        near.sort_unstable();
        near.into_iter().map(|index| &self.tracks[index])
    }

    /// Whether a jump with the feet at a point would mount a rail.
    pub fn is_within_reach(&self, feet: Vec3, walls: &Walls) -> bool {
        self.mount(feet, Vec2::ZERO, Vec2::Y, None, Solids::new(&self.floor, walls)).is_some()
    }

    /// The platform that a rail's end sets a rider down on, if there is one beneath it.
    pub fn platform_under(&self, point: Vec3) -> Option<Hex> {
        let cell = Hex::containing(point.xz());
        self.floor.height(cell).filter(|height| *height <= point.y + Floor::MAX_STEP).map(|_| cell)
    }

    /// Every way from a platform to another that mounting a rail opens, among these walls. An open
    /// rail is ridden to its end, and a loop to the next platform that it passes over.
    pub fn passages(&self, walls: &Walls) -> Vec<Passage> {
        let (mut passages, mut survey) = (Vec::new(), Survey::new(Solids::new(&self.floor, walls)));
        for track in &self.tracks {
            let (rail, leap) = (track.rail.name, track.rail.looped);
            for (from, (stand, distance)) in self.stations(track) {
                for bias in [Bias::Forward, Bias::Backward] {
                    let heading = Heading::of(track.spline.tangent(distance).xz() * bias.sign());
                    let (distance, anchor, gap) = (distance.into(), Vec2::ZERO, Vec3::ZERO);
                    let mounted = Next::Riding(Grind { rail, bias, distance, anchor, gap });
                    let to = self.outcome(mounted, from, &mut survey).filter(|to| *to != from);
                    if let Some((to, heading)) = to.zip(heading) {
                        passages.push(Passage { from, to, stand, heading, leap });
                    }
                }
            }
        }
        passages
    }

    /// For each platform that a rail is easily mounted from: the best place, and the distance there.
    fn stations(&self, track: &Track) -> BTreeMap<Hex, (Vec3, f32)> {
        let mut best: BTreeMap<Hex, (f32, (Vec3, f32))> = BTreeMap::new();
        let ends =
            track.spline.segments().flat_map(|it| [it.distance, it.distance + it.length / 2.0]);
        for distance in ends.chain([track.spline.length()]) {
            let point = track.spline.point(distance);
            let under = Hex::containing(point.xz());
            for cell in under.neighbours().into_iter().chain([under]) {
                let Some(centre) = self.floor.centre(cell) else { continue };
                let offset: Vec2 = Hex::confine((point - centre).xz(), 0.2);
                let stand = centre + lift(offset, 0.0);
                let gap = stand.distance(point);
                let cost = gap * 10.0 + offset.length();
                if gap <= 0.5 && best.get(&cell).is_none_or(|best| cost < best.0) {
                    best.insert(cell, (cost, (stand, distance)));
                }
            }
        }
        best.into_iter().map(|(cell, best)| (cell, best.1)).collect()
    }
}

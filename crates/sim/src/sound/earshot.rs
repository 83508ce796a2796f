//! The ways by which a sound comes to the head: straight, past or through what is solid, and through
//! the player's portal.

use sixfold_audio::Voice;
use sixfold_core::{Hole, Name, Solids, Vec3};
use sixfold_portal::{Passage, Portal};
use sixfold_zones::{Zone, Zones};

use crate::{Frame, here};

/// A sound climbs so many metres to pass over a low wall, and is then muffled only this much.
const CLIMB: f32 = 1.5;
const OVER: f32 = 0.15;
/// The radius of the disc, within the portal's hexagon, that sound passes through.
const APERTURE: f32 = 1.1;
/// From behind, a portal is an empty frame. Its sound fades over this many metres on the way there.
const BEHIND: f32 = 0.3;
/// Within about this many metres of the portal, a sound turns toward where it really is.
const THRESHOLD: f32 = 0.12;

/// The head, and what it can hear from.
pub(super) struct Earshot<'a> {
    head: Vec3,
    zone: &'a Zone,
    doorway: Option<Doorway<'a>>,
}

/// The end of the portal that is on the player's side.
struct Doorway<'a> {
    hole: Hole,
    beyond: &'a Zone,
    /// What is added to a place on this side to give the same on the other.
    shift: Vec3,
    /// The share of a sound that it lets through.
    open: f32,
    crossed: bool,
}

impl<'a> Earshot<'a> {
    pub(super) fn of(frame: &'a Frame) -> Self {
        let (head, zone) = (frame.head().position, here(&frame.world));
        Self { head, zone, doorway: Doorway::of(frame, head, zone.name()) }
    }

    /// The zone that the portal leads to, if it is another.
    pub(super) fn other_zone(&self) -> Option<Name> {
        self.doorway.as_ref().map(|it| it.beyond.name()).filter(|it| *it != self.zone.name())
    }

    /// The straight distance to a place in a zone, or that through the portal if it is less.
    pub(super) fn distance(&self, zone: Name, place: Vec3) -> f32 {
        let straight = (zone == self.zone.name()).then_some(place);
        let through = self.doorway_to(zone).map(|it| place - it.shift);
        let distances = straight.into_iter().chain(through).map(|it| it.distance(self.head));
        distances.fold(f32::INFINITY, f32::min)
    }

    /// A voice of a zone as the head hears it, if any way leads from there.
    ///
    /// One that comes both ways is still one voice, as loud as the louder. Crossing the portal swaps
    /// the two ways, and so changes nothing.
    pub(super) fn hear(&self, zone: Name, voice: Voice) -> Option<Voice> {
        let Some(place) = voice.place else { return Some(voice) };
        let straight = (zone == self.zone.name()).then(|| {
            let mut voice = voice;
            voice.muffled = voice.muffled.max(muffling(self.zone.solids(), self.head, place));
            voice
        });
        let through = self.doorway_to(zone).map(|it| self.through(it, voice, place));
        match (straight, through) {
            (Some(straight), Some(through)) => self.blend(straight, through),
            _ => straight.or(through),
        }
    }

    /// A voice that is all around in the other zone, as it comes out of the portal. After a crossing
    /// there is none, since the zone that was left is still fading out.
    pub(super) fn spill(&self, mut voice: Voice) -> Option<Voice> {
        let doorway = self.doorway.as_ref().filter(|it| !it.crossed)?;
        // On the threshold, this is about as loud as it will be beyond.
        voice.place = Some(doorway.nearest(self.head) + doorway.hole.forward() * 0.4);
        voice.gain *= 0.7 * doorway.open;
        Some(voice)
    }

    fn doorway_to(&self, zone: Name) -> Option<&Doorway<'a>> {
        self.doorway.as_ref().filter(|it| it.beyond.name() == zone)
    }

    fn through(&self, doorway: &Doorway<'_>, mut voice: Voice, place: Vec3) -> Voice {
        let seen = place - doorway.shift;
        let [near, far] = [self.head, seen].map(|it| doorway.hole.depth(it).abs());
        let bend = doorway.nearest(self.head.lerp(seen, near / (near + far).max(1e-6)));
        let toward = bend - self.head + (seen - bend).normalize_or_zero() * THRESHOLD;
        let distance = self.head.distance(bend) + bend.distance(seen);
        voice.place = Some(self.head + toward.normalize_or(doorway.hole.forward()) * distance);
        voice.gain *= doorway.open;
        voice.muffled = (voice.muffled)
            .max(muffling(self.zone.solids(), self.head, bend))
            .max(muffling(doorway.beyond.solids(), bend + doorway.shift, place));
        voice
    }

    /// Between two ways of a voice, and much nearer to the louder.
    fn blend(&self, a: Voice, b: Voice) -> Option<Voice> {
        let (mut louder, softer) =
            if a.strength(self.head) >= b.strength(self.head) { (a, b) } else { (b, a) };
        let strength = louder.strength(self.head);
        let ratio = softer.strength(self.head) / strength.max(f32::MIN_POSITIVE);
        let weight = ratio * ratio * ratio * ratio;
        let share = weight / (1.0 + weight);
        let [main, other] = [louder.place? - self.head, softer.place? - self.head];
        let toward = main.normalize_or_zero().lerp(other.normalize_or_zero(), share);
        louder.place =
            Some(self.head + toward.normalize_or(main.normalize_or_zero()) * main.length());
        Some(louder)
    }
}

impl<'a> Doorway<'a> {
    fn of(frame: &'a Frame, head: Vec3, zone: Name) -> Option<Self> {
        let (layout, opening) =
            (frame.world.view::<Zones>(), frame.world.state::<Portal>().opening()?);
        let (Passage { from, direction, to }, crossed) = (opening.passage, opening.crossed);
        let (near, direction, far) =
            if crossed { (to, direction.opposite(), from) } else { (from, direction, to) };
        let hole = Hole::new(layout.centre(near).filter(|_| near.zone == zone)?, direction, None);
        let open = opening.level * (1.0 - hole.depth(head) / BEHIND).clamp(0.0, 1.0);
        let (beyond, shift) = (layout.zone(far.zone)?, layout.centre(far)? - hole.entry);
        (open > 0.0).then_some(Self { hole, beyond, shift, open, crossed })
    }

    /// The point of its opening that is nearest to another.
    fn nearest(&self, point: Vec3) -> Vec3 {
        let middle = self.hole.entry + Vec3::Y * Hole::MIDDLE;
        let across = point - self.hole.forward() * self.hole.depth(point) - middle;
        middle + across.clamp_length_max(APERTURE)
    }
}

/// How much is in the way, from 0 to 1, by the test that a guard's hearing makes. A wall that an ear
/// is above hardly counts, even for a sound at its foot.
fn muffling(solids: Solids<'_>, ear: Vec3, source: Vec3) -> f32 {
    if !solids.part(ear, source) {
        return 0.0;
    }
    let raised = source.with_y(ear.y.min(source.y + CLIMB));
    let passes = raised.y > source.y && !solids.part(ear, raised) && !solids.part(raised, source);
    if passes { OVER } else { 1.0 }
}

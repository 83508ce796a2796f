//! Reads a position from the subsystems' states.

use std::collections::{BTreeMap, BTreeSet};

use sixfold_core::{Condition, GameTime, Hex, Location, Name, Span, Vec3Swizzles};
use sixfold_logic::{Standing, Watch};
use sixfold_smart_objects::{Pending, Thing};
use sixfold_zones::Layout;

use crate::model::{Fact, presence};
use crate::test::Value;
use crate::world::World;
use crate::{Planner, Position};

/// A loose object is at home within this many metres of where the level puts it.
const AT_HOME: f32 = 0.3;
/// The effects of a trigger have shown after this long.
const IN_FLIGHT: Span = Span::from_nanos(3 * Span::MAX_TICK.nanos());

/// A moment of play, as the subsystems have it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Observation<'a> {
    /// The time.
    pub now: GameTime,
    /// The player's platform.
    pub location: Location,
    /// Where they would go back to if they were caught.
    pub entrance: Location,
    /// What they carry.
    pub held: Option<Name>,
    /// The loose objects that are on the move, in an echo's hand too.
    pub moving: BTreeSet<Name>,
    /// The platform of each echo.
    pub echoes: Vec<Location>,
    layout: &'a Layout,
    objects: &'a sixfold_smart_objects::State,
    logic: &'a sixfold_logic::State,
}

impl<'a> Observation<'a> {
    /// Of a player who carries nothing, at the start of time, with nothing else on the move.
    pub fn new(
        location: Location,
        layout: &'a Layout,
        objects: &'a sixfold_smart_objects::State,
        logic: &'a sixfold_logic::State,
    ) -> Self {
        let (now, held, moving, echoes) = Default::default();
        Self { now, location, entrance: location, held, moving, echoes, layout, objects, logic }
    }

    /// Whether a trigger may have fired whose effects don't show yet. What is lost then may not be.
    pub fn is_unsettled(&self) -> bool {
        let mut changes = self.logic.watches(self.location.zone).filter_map(|it| it.seen);
        changes.any(|(_, since)| self.now - since < IN_FLIGHT)
    }
}

/// An object in play, with the index of its zone.
type Found<'a> = Option<(usize, &'a Thing)>;

impl Planner {
    /// The position of a moment of play, unless the player is outside the game, as in the menu.
    pub fn observe(&self, seen: &Observation<'_>) -> Option<Position> {
        let (model, mut world) = (&self.model, World::default());
        let place = *model.platforms.get(&seen.location)?;
        let (things, mut is_strange) = self.match_things(seen);
        let delays = self.count_delays(seen, &things, &mut is_strange);
        let mut watches = BTreeMap::new();
        for (zone, info) in model.zones.iter().enumerate() {
            watches.extend(seen.logic.watches(info.name).map(|it| ((zone, it.watch), it)));
        }
        let fired = |zone, watch| watches.get(&(zone, watch)).copied().filter(|it| it.times > 0);
        let posts =
            BTreeSet::from_iter(seen.echoes.iter().filter_map(|it| model.platforms.get(it)));
        let posts = Vec::from_iter(
            posts.into_iter().filter(|it| model.facts.contains_key(&Fact::Echo(**it))),
        );

        for (slot, info) in model.slots.iter().enumerate().filter(|(_, info)| info.matters) {
            let thing = |index: usize| things[index].map(|(_, thing)| thing);
            let value = match info.fact {
                Fact::Entrance => model.platforms.get(&seen.entrance).map(|it| model.entrance(*it)),
                Fact::Variable(name) => seen.logic.value(name).map(Value::from),
                Fact::Gate(zone, name) => (seen.layout.zone(model.zones[zone].name))
                    .and_then(|zone| zone.gates().iter().find(|gate| gate.name == name))
                    .map(|gate| gate.open.into()),
                Fact::Presence(index) => Some(self.presence(seen, index, things[index])),
                Fact::Stage(index) => thing(index).map(|thing| {
                    model
                        .stages
                        .iter()
                        .position(|it| *it == thing.look.stage)
                        .map_or(-1, |it| it as Value)
                }),
                Fact::Advert(index, action) => thing(index)
                    .and_then(|thing| thing.adverts.iter().find(|it| it.action == action))
                    .map(|advert| advert.on.into()),
                Fact::Trigger { zone, when, once } => fired(zone, Watch::new(when)).map(|it| {
                    if once && (it.times > 1 || !it.holds()) { 2 } else { it.holds().into() }
                }),
                Fact::Lately(zone, part, span) => {
                    let recent = |it: &Standing| {
                        it.seen.is_some_and(|(holds, since)| holds || seen.now - since < span)
                    };
                    fired(zone, Watch::timing(part)).map(|it| recent(it).into())
                }
                Fact::Delay(index) => Some(delays[index]),
                Fact::Echo(place) => Some(posts.contains(&&place).into()),
                Fact::Echoes(zone) => {
                    Some(posts.iter().filter(|it| model.places[***it].zone == zone).count() as Value)
                }
            };
            world.set(model, slot, value.unwrap_or(info.initial));
        }
        Some(Position { world, place, is_strange })
    }

    /// Each of the model's things as it is in play, and whether more were spawned than it has.
    fn match_things<'a>(&self, seen: &Observation<'a>) -> (Vec<Found<'a>>, bool) {
        let model = &self.model;
        let (mut found, mut is_strange) = (vec![None; model.things.len()], false);
        let mut wanted = BTreeMap::<_, Vec<usize>>::new();
        for (index, thing) in model.things.iter().enumerate() {
            let zone = (!thing.travels).then_some(thing.zone);
            wanted.entry((zone, thing.name, thing.is_spawned)).or_default().push(index);
        }
        for (zone, info) in model.zones.iter().enumerate().filter(|_| !model.things.is_empty()) {
            let things =
                seen.objects.zones.get(&info.name).into_iter().flat_map(|it| it.things.iter());
            // One that is gone still counts while it has a delay.
            for thing in things.filter(|it| !it.look.gone || !it.pending.is_empty()) {
                let name = thing.parent.and(thing.kind).unwrap_or(thing.name);
                let keys = [Some(zone), None].map(|zone| (zone, name, thing.parent.is_some()));
                let Some(alike) = keys.iter().find_map(|key| wanted.get(key)) else { continue };
                let far = |index: &usize| model.things[*index].home.distance(thing.position);
                let free = alike
                    .iter()
                    .copied()
                    .filter(|it| found[*it].is_none_or(|(_, it): (_, &Thing)| it.look.gone));
                match free.min_by(|a, b| far(a).total_cmp(&far(b))) {
                    Some(index) => found[index] = Some((zone, thing)),
                    None => is_strange |= !thing.look.gone,
                }
            }
        }
        (found, is_strange)
    }

    fn count_delays(
        &self,
        seen: &Observation<'_>,
        things: &[Found<'_>],
        is_strange: &mut bool,
    ) -> Vec<Value> {
        let model = &self.model;
        let of_triggers = model.zones.iter().filter_map(|it| seen.objects.zones.get(&it.name));
        let of_triggers = Vec::from_iter(of_triggers.flat_map(|zone| zone.pending.iter()));
        let count = |(thing, effects): &(Option<usize>, Vec<_>)| {
            let is_it = |pending: &&Pending| pending.effects == *effects;
            match thing {
                Some(thing) => {
                    things[*thing].map_or(0, |(_, it)| it.pending.iter().filter(is_it).count())
                }
                None => of_triggers.iter().copied().filter(is_it).count(),
            }
        };
        let counts = Vec::from_iter(model.delays.iter().map(|delay| count(delay) as Value));
        let running = things.iter().flatten().map(|(_, it)| it.pending.len()).sum::<usize>()
            + of_triggers.len();
        // An edit of the level, or a program's own effect, can leave a delay that the level lacks.
        *is_strange |= running as Value > counts.iter().sum();
        counts
    }

    fn presence(&self, seen: &Observation<'_>, index: usize, found: Found<'_>) -> Value {
        let (model, known) = (&self.model, self.model.things[index]);
        let Some((zone, thing)) = found.filter(|(_, it)| !it.look.gone) else {
            return presence::NOWHERE;
        };
        let (at, info) = (thing.position, &model.zones[zone]);
        let presses = |(name, plate): &(Name, sixfold_core::Vec3)| {
            *name != thing.name && plate.xz().distance(at.xz()) <= Condition::PRESSING
        };
        if seen.held == Some(thing.name) && info.name == seen.location.zone {
            presence::HELD
        } else if !known.is_loose || zone == known.zone && at.distance(known.home) <= AT_HOME {
            presence::home(zone)
        } else if seen.moving.contains(&thing.name) {
            presence::astray(zone)
        } else if let Some(plate) = info.plates.iter().position(presses) {
            presence::on_plate(zone, plate)
        } else {
            let under = model.platforms.get(&Location::new(info.name, Hex::containing(at.xz())));
            under.map_or(presence::astray(zone), |place| presence::lying(zone, *place))
        }
    }
}

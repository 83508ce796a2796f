use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sixfold_core::{Anchor, FieldFault, Floor, GameTime, Heading, Name, Span, Vec2};

use super::creature::{Creature, LENGTH, Member, Systems, row, tenths};
use crate::components::{Identity, Idle, Needs, Roster, Turn};
use crate::drive::whim;
use crate::walker::Pace;
use crate::{Drive, Phase, Terrain, Walker};

/// A critter of a level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, Component)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Critter {
    /// Its name, which no other guard or critter of its zone has.
    #[serde(default)]
    pub name: Name,
    /// The platform that its `position` is measured from, instead of the zone's origin.
    #[serde(default)]
    pub on: Option<Anchor>,
    /// Its home, as x and z.
    #[schemars(with = "[f32; 2]")]
    pub position: Vec2,
    /// In metres a second.
    #[serde(default = "tenths::<9>")]
    pub speed: f32,
    /// How far from home it strolls when it has nothing to do.
    #[serde(default = "tenths::<20>")]
    pub roam: f32,
    /// How much each of its needs grows in a second. It looks for help with one from 0.5 up.
    #[serde(default = "critter_needs")]
    pub needs: BTreeMap<Name, f32>,
}

row! {
    /// A critter in play.
    CritterState of Critter in critters {
        /// When it may next go for a stroll.
        strolls_at: Strolls(GameTime),
    }
}

fn critter_needs() -> BTreeMap<Name, f32> {
    [("hunger".into(), 0.04), ("fun".into(), 0.1)].into()
}

impl Critter {
    /// With every default.
    pub fn new(name: impl Into<Name>, position: impl Into<Vec2>) -> Self {
        let (name, position) = (name.into(), position.into());
        Self { name, on: None, position, speed: 0.9, roam: 2.0, needs: critter_needs() }
    }

    /// Each field that is out of range, and why.
    #[deprecated = "use `Member::faults`, through `Kind::members`"]
    pub fn flaws(&self) -> Vec<FieldFault> {
        self.member().faults()
    }
}

impl Creature for Critter {
    fn member(&self) -> Member<'_> {
        let Self { name, position, speed, roam, ref needs, .. } = *self;
        let numbers = vec![("roam", roam, LENGTH)];
        Member { name, position, speed, patrol: &[], walks: true, needs, numbers, fault: None }
    }

    /// No two begin alike, so a crowd neither moves as one nor asks all at once.
    fn start(&self, floor: &Floor, now: GameTime) -> CritterState {
        let whim = |salt| whim(self.name, salt);
        let needs =
            (3..).zip(self.needs.keys()).map(|(salt, need)| (*need, 0.5 + 0.3 * whim(salt)));
        let asks_at = now + Span::from_secs(2.0 * whim(1));
        CritterState {
            name: self.name,
            walker: Walker::standing(self.position, Heading::new(360.0 * whim(0)), floor),
            drive: Drive { needs: needs.collect(), as_of: now, errand: None, asks_at }.into(),
            strolls_at: now + Span::from_secs(1.0 + 4.0 * whim(2)),
        }
    }

    fn decide() -> Systems {
        stroll.into_configs()
    }
}

/// Sends each critter that has no errand for a short walk near its home, now and then.
fn stroll(
    roster: Res<Roster>,
    turn: Res<Turn>,
    mut critters: Query<(&Critter, &Needs, &mut Strolls, &mut Idle, &mut Walker, &mut Pace)>,
) {
    let (now, terrain) = (turn.now, Terrain::new(&roster.floor, &turn.facts.walls));
    for (critter, needs, mut strolls, mut idle, mut walker, mut pace) in &mut critters {
        let eager = needs.0.errand.is_some_and(|errand| errand.phase == Phase::Going);
        let speed = critter.speed * if eager { 1.0 } else { 0.6 };
        *pace = Pace { speed, turn_rate: 420.0, stride: 0.22, effort: 150, ..Pace::default() };
        idle.0 = true;
        if now >= strolls.0 && walker.is_still() && needs.0.errand.is_none() {
            // Salted with when the stroll was due, so that the frame rate has no say in it.
            let whim = |salt: u64| whim(critter.name, strolls.0.elapsed().nanos() ^ salt);
            let offset = Heading::new(360.0 * whim(1)).unit() * critter.roam * whim(2).sqrt();
            let (here, spot) = (walker.place(), critter.position + offset);
            let far = here.distance(critter.position) > critter.roam;
            if speed > 0.0 && terrain.has_footing(spot) && (far || terrain.is_clear(here, spot)) {
                walker.go(spot);
            }
            let (pause, overdue) = (Span::from_secs(2.0 + 5.0 * whim(3)), now - strolls.0);
            strolls.0 += pause + Span::from_secs(overdue.secs().floor());
        }
    }
}

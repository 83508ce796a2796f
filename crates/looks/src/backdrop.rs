//! What is kept of each zone of a level from frame to frame.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, MutexGuard, Once, OnceLock, PoisonError};

use sixfold_core::{Name, Shared, Vec3, lift};
use sixfold_level::{Level, MenuSpot, Palette, Terminal};
use sixfold_scene::{Batch, Layer, Mesh};
use sixfold_sim::{Frame, Vantage};
use sixfold_zones::{Zone, Zones};

use crate::architecture::{self, Kit, Precinct, walls};
use crate::fixtures::Fixtures;
use crate::{darkness, motion, rails, timeless, wires};

#[derive(Debug)]
pub(crate) struct Backdrop {
    pub(crate) zone: Shared<Batch>,
    pub(crate) scenery: Shared<Batch>,
    pub(crate) kit: Kit,
    pub(crate) precinct: Precinct,
    pub(crate) mist: f32,
    /// Those of the lowest platform and the highest.
    pub(crate) heights: [f32; 2],
    pub(crate) cables: Vec<wires::Cable>,
    pub(crate) timeless: BTreeSet<Terminal>,
    /// A sphere round each rail.
    pub(crate) rails: Vec<(Vec3, f32)>,
    fixtures: Mutex<Fixtures>,
}

impl Backdrop {
    pub(crate) fn fixtures(&self) -> MutexGuard<'_, Fixtures> {
        self.fixtures.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Each zone's, and whether those beyond its bridges have been begun.
#[derive(Debug, Default)]
pub(crate) struct Backdrops(Arc<BTreeMap<Name, (OnceLock<Backdrop>, Once)>>);

impl Backdrops {
    pub(crate) fn new(level: &Level) -> Self {
        let empty = |zone: &sixfold_level::Zone| (zone.name, (OnceLock::new(), Once::new()));
        Self(Arc::new(level.zones().iter().map(empty).collect()))
    }

    pub(crate) fn of(&self, frame: &Frame, zone: &Zone) -> &Backdrop {
        self.0[&zone.name()].0.get_or_init(|| build(frame, zone))
    }

    /// Has another thread build those that the player can come to from a zone, so that no portal waits
    /// for what is beyond it. It stops if they are dropped.
    pub(crate) fn build_beyond(&self, frame: &Frame, zone: &Zone) {
        self.0[&zone.name()].1.call_once(|| {
            let next = zone.bridges().iter().map(|it| it.to.zone).chain([frame.level.menu()]);
            let (next, frame, all) =
                (BTreeSet::from_iter(next), frame.clone(), Arc::downgrade(&self.0));
            let work = move || {
                for zone in next.into_iter().filter_map(|it| frame.world.view::<Zones>().zone(it)) {
                    let Some(all) = all.upgrade() else { return };
                    let vantage = Vantage::new(&frame, zone, Vec3::ZERO);
                    Self(all).of(&frame, zone).fixtures().follow(&frame, &vantage);
                }
            };
            // Without the thread, each is built when it is first seen.
            _ = std::thread::Builder::new().name("backdrops".to_owned()).spawn(work);
        });
    }
}

fn build(frame: &Frame, zone: &Zone) -> Backdrop {
    let (level, floor, name) = (&*frame.level, zone.floor(), zone.name());
    let first = floor.platforms().first().map(|it| lift(it.0.centre(), it.1));
    let vantage = &Vantage::new(frame, zone, first.unwrap_or_default());
    let (mut layer, mut mesh) = (Layer::default(), Mesh::default());
    let kit = &architecture::kit(level.style(name), vantage.palette);
    architecture::platforms(&mut layer, floor, kit);
    for (index, wall) in zone.built_walls().iter().enumerate() {
        walls::wall(&mut layer, wall, index, floor, kit, vantage.palette);
    }
    let mut bridges = Vec::from_iter(
        zone.bridges().iter().map(|it| (it.from, it.direction, level.palette(it.to.zone))),
    );
    bridges.extend(
        (name == level.menu()).then(|| (MenuSpot::Hub.platform(), MenuSpot::EXIT, Palette::Dawn)),
    );
    for (from, edge, there) in &bridges {
        walls::bridge(&mut layer, *edge, floor.centre(*from).unwrap_or_default(), kit, *there);
    }
    for drawing in frame.registry.drawings() {
        let build = if drawing.standard == Some("rails") {
            Some(rails::rails as _)
        } else {
            drawing.backdrop
        };
        build.inspect(|build| build(frame, vantage, &mut layer, &mut mesh));
    }
    let precinct = Precinct::round(occupied(frame, zone));
    let (exits, sky) =
        (Vec::from_iter(bridges.iter().map(|it| (it.0, it.1))), darkness::sky(frame, vantage));
    let scenery =
        architecture::scenery((floor, &precinct), &exits, (kit, &sky), motion::seed(name));
    Backdrop {
        zone: Batch::new(layer, mesh).into(),
        scenery: Batch::new(scenery, Mesh::default()).into(),
        kit: *kit,
        precinct,
        heights: [f32::min, f32::max]
            .map(|most| floor.platforms().iter().map(|it| it.1).reduce(most).unwrap_or_default()),
        mist: architecture::mist(floor),
        cables: wires::cables(level, zone),
        timeless: timeless::things(level, name),
        rails: rails::bounds(frame, name),
        fixtures: Mutex::default(),
    }
}

/// The places that scenery must keep away from: all that the level puts in a zone.
fn occupied<'a>(frame: &'a Frame, zone: &'a Zone) -> impl Iterator<Item = Vec3> + 'a {
    let platforms = zone.floor().platforms().iter().map(|&(cell, y)| lift(cell.centre(), y));
    let ground = platforms.clone().next().unwrap_or_default().y;
    let walls = zone.built_walls().iter().chain(zone.gates().iter().map(|gate| &gate.wall));
    let walls = walls.flat_map(|it| [it.from, it.to].map(|end| lift(end, it.base)));
    let spec = frame.level.zone(zone.name()).into_iter();
    let objects = spec.clone().flat_map(|it| &it.objects).map(|it| it.position);
    let guards = spec.flat_map(|it| &it.guards).map(move |it| lift(it.position, ground));
    platforms.chain(walls).chain(rails::points(frame, zone.name())).chain(objects).chain(guards)
}

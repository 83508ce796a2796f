use egui::Ui;
use sixfold_core::{Direction, Hex, Location, Vec3Swizzles};
use sixfold_document::Fault;
use sixfold_game::Alone;
use sixfold_zones::{Input, Way, Zones};

use super::Stage;
use crate::map::{Map, colour};

pub(super) const HELP: &str =
    "Drag the two ends of a route, and work the gates. Arrows show the portals from its start.";

pub(super) fn scene(
    start: Location,
) -> impl FnMut(&mut Ui, &mut Alone<Zones>, &Stage) -> Result<(), Fault> {
    let mut ends = [start.platform, start.platform.step(Direction::NE, 2)].map(Hex::centre);
    move |ui, zones, _| {
        let layout = zones.view().clone();
        let Some(zone) = layout.zone(start.zone) else { return Ok(()) };
        ui.horizontal(|ui| {
            for gate in zone.gates() {
                let label = format!("{} {}", if gate.open { "Shut" } else { "Open" }, gate.name);
                let work =
                    Input::WorkGate { zone: start.zone, gate: gate.name, open: Some(!gate.open) };
                zones.inputs.extend(ui.button(label).clicked().then_some(work));
            }
        });

        let mut map = Map::of(ui, zone.floor());
        zone.built_walls().iter().for_each(|wall| map.wall(wall, colour::BRIGHT));
        zone.gates().iter().for_each(|gate| {
            map.wall(&gate.wall, if gate.open { colour::GOOD } else { colour::BAD })
        });
        let [from, to] = ends.map(|end| Location::new(start.zone, Hex::containing(end)));
        for direction in Direction::ALL {
            match layout.way(from, direction) {
                Way::To(_) => {
                    map.arrow(from.platform.centre(), direction.unit() * 0.8, colour::DIM)
                }
                Way::Blocked(point) => map.ring(point.xz(), 0.15, colour::BAD),
                Way::Void => {}
            }
        }
        let route = layout.route(from, to, &[]);
        for leg in route.iter().flatten() {
            map.line([leg.from, leg.to].map(|stop| stop.platform.centre()), 3.0, colour::WARM);
        }
        let label = route.map_or("no way".to_owned(), |legs| format!("hops: {}", legs.len()));
        map.label(ends[1], label, colour::WARM);
        ends.iter_mut().for_each(|end| _ = map.handle(end, colour::WARM));
        Ok(())
    }
}

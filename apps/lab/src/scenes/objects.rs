use egui::Ui;
use sixfold_core::{Vec3, Vec3Swizzles};
use sixfold_document::Fault;
use sixfold_game::Alone;
use sixfold_smart_objects::{Input, Reach, SmartObjects};

use super::Stage;
use crate::map::{Map, colour};

pub(super) const HELP: &str = "Drag the hand to an object, and interact. Walls block the reach.";

pub(super) fn show(
    ui: &mut Ui,
    objects: &mut Alone<SmartObjects>,
    stage: &Stage,
) -> Result<(), Fault> {
    if ui.button("Interact").clicked() {
        objects.inputs.push(Input::Interact);
    }
    let zone = objects.facts.zone;
    let floor = stage.floor(zone);
    let mut map = Map::of(ui, floor);
    map.walls(&mut objects.facts.walls);
    let things = objects.state().zones.get(&zone).into_iter().flat_map(|zone| zone.things.iter());
    for thing in things.filter(|thing| !thing.look.gone) {
        let offered =
            thing.adverts.iter().filter(|advert| advert.on).map(|advert| advert.action.to_string());
        let claimed = thing.adverts.iter().any(|advert| advert.claim.is_some());
        let ink = if claimed { colour::WARM } else { colour::GOOD };
        map.disc(thing.position.xz(), 0.14, ink);
        let label = format!("{}\n{}", thing.name, offered.collect::<Vec<_>>().join(", "));
        map.label(thing.position.xz(), label, ink);
    }

    let mut hand = objects.facts.player.map_or(Vec3::Y, |reach| reach.hand);
    if let Some(focus) = objects.view().focus {
        map.line([hand.xz(), focus.at.xz()], 2.0, colour::WARM);
        map.ring(focus.at.xz(), 0.22 + 0.3 * focus.progress.unwrap_or(0.0), colour::WARM);
    }
    if map.floor_handle(&mut hand, floor, colour::COOL) {
        objects.facts.player = Some(Reach::at(hand));
    }
    Ok(())
}

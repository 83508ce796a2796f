use std::sync::Arc;

use egui::{ProgressBar, Ui};
use sixfold_core::{Hex, Location, Vec3Swizzles, Walls};
use sixfold_document::Fault;
use sixfold_game::{Alone, Level};
use sixfold_player::{Input, Player};

use super::{Show, Stage};
use crate::map::{Map, colour};

pub(super) const HELP: &str =
    "Drag the head, also off the platform. Click a platform to cross to it.";

pub(super) struct Scene {
    level: Arc<Level>,
    /// The platform whose walls are in the facts.
    walls_of: Location,
}

impl Scene {
    pub(super) fn new(level: &Arc<Level>) -> Self {
        Self { level: Arc::clone(level), walls_of: level.start() }
    }
}

impl Show<Alone<Player>> for Scene {
    fn show(
        &mut self,
        ui: &mut Ui,
        player: &mut Alone<Player>,
        stage: &Stage,
    ) -> Result<(), Fault> {
        let state = player.state().clone();
        let zone = state.location.zone;
        ui.horizontal_wrapped(|ui| {
            let buttons = [
                ("Cast", Input::Cast),
                ("Hurt", Input::Health(-0.25)),
                ("Heal", Input::Health(0.25)),
                ("Arrest", Input::Arrest(zone)),
                ("Return", Input::Return),
                ("Finish", Input::Finish),
            ];
            let clicked = buttons.into_iter().filter(|(label, _)| ui.button(*label).clicked());
            player.inputs.extend(clicked.map(|(_, input)| input));
            for (gauge, value) in [("health", state.health), ("mana", state.mana)] {
                ui.add(ProgressBar::new(value).text(gauge).desired_width(140.0));
            }
        });

        let mut map = Map::of(ui, stage.floor(zone));
        map.platform(state.location.platform, colour::COOL.gamma_multiply(0.25));
        player.facts.walls.iter().for_each(|wall| map.wall(wall, colour::BRIGHT));
        let clicked = map.clicked().map(|point| Location::new(zone, Hex::containing(point)));
        player.inputs.extend(clicked.map(Input::Cross));
        let mut head = player.facts.body.head.position + state.room();
        if map.raised_handle(&mut head, if state.is_able() { colour::COOL } else { colour::BAD }) {
            player.facts.body.head.position = head - state.room();
        }
        let astray = if state.strayed_from.is_some() { ", astray" } else { "" };
        map.label(head.xz(), format!("{:?}{astray}", state.mode()), colour::BRIGHT);
        Ok(())
    }

    /// The facts hold only the walls around the player's platform, so a crossing needs others.
    fn before_tick(&mut self, player: &mut Alone<Player>) {
        let location = player.state().location;
        if std::mem::replace(&mut self.walls_of, location) == location {
            return;
        }
        let plans = &self.level.plans().zones;
        let Some(plan) = plans.iter().find(|plan| plan.name == location.zone) else { return };
        let shut = plan.gates.iter().filter(|gate| !gate.open).map(|gate| gate.wall);
        let walls = Walls::from_iter(plan.walls.iter().copied().chain(shut));
        let centre = location.platform.centre();
        player.facts.walls = walls.near(centre, centre, Hex::RADIUS).copied().collect();
    }
}

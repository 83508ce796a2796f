use egui::{Button, Ui};
use sixfold_agents::{Agents, Duty, Going, GuardState, Input, Walker};
use sixfold_core::{BodyId, Orders, Span, Vec3, Vec3Swizzles, lift};
use sixfold_document::Fault;
use sixfold_game::Alone;

use super::{Show, Stage};
use crate::map::{Map, colour, ground};

pub(super) const HELP: &str =
    "Click to make a noise. Drag the walls and the player, and say whether the guards see them.";

#[derive(Default)]
pub(super) struct Scene {
    seen: bool,
}

impl Show<Alone<Agents>> for Scene {
    fn show(
        &mut self,
        ui: &mut Ui,
        agents: &mut Alone<Agents>,
        stage: &Stage,
    ) -> Result<(), Fault> {
        let (zone, state) = (agents.facts.zone, agents.state().clone());
        ui.horizontal(|ui| {
            ui.checkbox(&mut self.seen, "The guards see the player");
            let stand_down = ui.button("Stand down").clicked();
            agents.inputs.extend(stand_down.then_some(Input::StandDown { zone }));
        });
        ui.horizontal_wrapped(|ui| stealth(ui, agents));
        let floor = stage.floor(zone);
        let mut map = Map::of(ui, floor);
        map.walls(&mut agents.facts.walls);
        let at = agents.facts.player.get_or_insert(Vec3::Y);
        map.floor_handle(at, floor, colour::COOL);
        map.label(at.xz(), "player", colour::COOL);

        if let Some(point) = map.clicked() {
            let at = lift(point, ground(floor, point));
            agents.inputs.push(Input::Noise { zone, at, radius: 20.0 });
        }

        for guard in state.guards(zone) {
            let mut label = format!("{}: {:?}", guard.name, guard.duty.state);
            label.extend((guard.suspicion() > 0.0).then(|| format!(", {:.2}", guard.suspicion())));
            let ink = if guard.duty.state.is_awake() { colour::BAD } else { colour::DIM };
            walker(&map, &guard.walker, &label, ink);
        }
        if let Some(place) = state.alarms.get(&zone).and_then(|alarm| alarm.place) {
            map.ring(place, 0.5, colour::BAD);
        }
        for critter in state.critters(zone) {
            walker(&map, &critter.walker, &critter.name.to_string(), colour::GOOD);
        }
        Ok(())
    }

    /// A guard loses sight in the first tick that it isn't told of the player.
    fn before_tick(&mut self, agents: &mut Alone<Agents>) {
        let Some(at) = agents.facts.player.filter(|_| self.seen) else { return };
        let zone = agents.facts.zone;
        let sighting =
            |guard: &GuardState| Input::Sees { zone, guard: guard.name, at, hard: false };
        let sightings = Vec::from_iter(agents.state().guards(zone).map(sighting));
        agents.inputs.extend(sightings);
    }
}

/// The controls for the alarm, for orders and for a stun.
fn stealth(ui: &mut Ui, agents: &mut Alone<Agents>) {
    let (zone, state) = (agents.facts.zone, agents.state().clone());
    let left = state.alarm(zone);
    let (label, seconds) =
        if left == Span::ZERO { ("Raise the alarm", 20) } else { ("End the alarm", 0) };
    if ui.button(label).clicked() {
        agents.inputs.push(Input::Alarm { zone, span: Span::from_secs(seconds) });
    }
    let mut active = state.guards(zone).any(|guard| guard.duty.state != Duty::Inactive);
    if ui.checkbox(&mut active, "The guards are switched on").changed() {
        for guard in state.guards(zone) {
            let mut orders = Orders::new(guard.name);
            orders.active = Some(active);
            agents.inputs.push(Input::Order { zone, orders });
        }
    }
    agents.facts.free_handed = vec![BodyId::Player];
    if ui.add_enabled(state.stun.is_some(), Button::new("Stun")).clicked() {
        agents.inputs.push(Input::Interact { zone });
    }
    if left > Span::ZERO {
        ui.label(format!("alarm: {:.1} s", left.secs()));
    }
}

fn walker(map: &Map<'_>, walker: &Walker, label: &str, ink: egui::Color32) {
    let at = walker.position.xz();
    if let Going::Walking { corners, passed, .. } = &walker.going {
        let ahead = corners.iter().skip(*passed as usize).copied();
        map.line([at].into_iter().chain(ahead), 1.5, ink.gamma_multiply(0.6));
    }
    map.disc(at, 0.18, ink);
    map.arrow(at, walker.heading.unit() * 0.6, ink);
    map.label(at, label, ink);
}

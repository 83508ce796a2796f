use sixfold_actor::{Actor, StateError, Step, Subsystem};
use sixfold_core::{Name, lift};

use crate::{Gate, Input, Layout, Output, Setup, State};

/// The subsystem that owns the gates and publishes the [`Layout`].
pub enum Zones {}

impl Subsystem for Zones {
    const NAME: &str = "zones";
    type Setup = Setup;
    type State = State;
    type View = Layout;
    type Facts = ();
    type Input = Input;
    type Output = Output;

    fn start(_: &Setup) -> State {
        State::default()
    }

    fn fit(setup: &Setup, saved: State, warnings: &mut Vec<String>) -> Result<State, StateError> {
        Ok(saved.fit(setup, warnings))
    }
}

/// The actor of [`Zones`].
pub struct Keeper {
    /// As a new game finds it.
    built: Layout,
    unlocked: bool,
}

impl Keeper {
    /// `level`: gates are as the level and the player's actions leave them.
    pub fn new(setup: &Setup) -> Self {
        Self { built: Layout::new(setup), unlocked: false }
    }

    /// `unlocked`: every gate stands open. Levers are still remembered, for a save that is later
    /// played with the gates in force.
    pub fn unlocked(setup: &Setup) -> Self {
        Self { unlocked: true, ..Self::new(setup) }
    }

    fn gate(&self, zone: Name, name: Name) -> Option<&Gate> {
        self.built.zone(zone)?.gates().iter().find(|gate| gate.name == name)
    }
}

impl Actor<Zones> for Keeper {
    fn step(&mut self, step: Step<'_, Zones>) {
        for input in step.inputs {
            match *input {
                Input::Enter(location) => {
                    let first = step.state.edit().entered.insert(location.zone);
                    step.outputs.push(Output::Entered { location, first });
                }
                Input::Props { zone, ref walls } => {
                    let Some(built) = self.built.zone(zone) else { continue };
                    match built.props() == walls {
                        true => step.state.edit().props.remove(&zone),
                        false => step.state.edit().props.insert(zone, walls.clone()),
                    };
                    step.view.edit().set_props(zone, walls);
                }
                Input::WorkGate { zone, gate: name, open } => {
                    let Some(gate) = self.gate(zone, name) else { continue };
                    let was_open = step.state.is_open(zone, gate);
                    let open = open.unwrap_or(!was_open);
                    if open == was_open {
                        continue;
                    }
                    step.state.edit().work(zone, name, open, step.tick.now);
                    if !self.unlocked {
                        let worked = |z, other: &Gate| z == zone && other.name == name;
                        step.view.edit().set_gates(|z, g| if worked(z, g) { open } else { g.open });
                        let wall = gate.wall;
                        let position =
                            lift(wall.from.midpoint(wall.to), wall.base.midpoint(wall.top));
                        step.outputs.push(Output::GateMoved { zone, gate: name, open, position });
                    }
                }
            }
        }
    }

    fn restore(&mut self, state: &State) -> Layout {
        let mut layout = self.built.clone();
        layout.set_gates(|zone, gate| self.unlocked || state.is_open(zone, gate));
        state.props.iter().for_each(|(zone, walls)| layout.set_props(*zone, walls));
        layout
    }

    fn rests(_: &State, _: &Layout, (): &()) -> bool {
        true
    }
}

#[cfg(test)]
mod tests {
    use sixfold_actor::Solo;
    use sixfold_core::{Direction, Hex, Location, Span, Wall};

    use super::*;
    use crate::Plan;

    fn gated(name: &str) -> Setup {
        let mut plan = Plan::new("yard", [(Hex::ORIGIN, 0.0), (Hex::new(0, -1), 0.0)]);
        let wall = Wall::new([-1.0, -1.0], [1.0, -1.0]);
        plan.gates.push(Gate { name: name.into(), wall, open: false });
        Setup::new(vec![plan])
    }

    fn toggle(zones: &mut Solo<Zones>) {
        let toggle = Input::WorkGate { zone: "yard".into(), gate: "door".into(), open: None };
        zones.step(Span::ZERO, &(), &[toggle]);
    }

    fn passable(layout: &Layout) -> bool {
        layout.way(Location::new("yard", [0, 0]), Direction::N).destination().is_some()
    }

    #[test]
    fn a_gate_is_a_wall_until_it_is_opened() {
        let setup = gated("door");
        let mut zones = Solo::new(&setup, Keeper::new(&setup));
        assert!(!passable(zones.view()));
        toggle(&mut zones);
        assert!(passable(zones.view()));
        assert!(zones.view().zone("yard".into()).unwrap().walls().is_empty());
        assert!(passable(&Keeper::new(&setup).restore(zones.state())));
    }

    #[test]
    fn an_unlocked_gate_never_shuts() {
        let setup = gated("door");
        let mut zones = Solo::new(&setup, Keeper::unlocked(&setup));
        for _ in 0..3 {
            assert!(passable(zones.view()));
            toggle(&mut zones);
        }
    }

    #[test]
    fn a_saved_gate_that_is_gone_gets_a_warning() {
        let setup = gated("door");
        let mut zones = Solo::new(&setup, Keeper::new(&setup));
        toggle(&mut zones);
        let mut warnings = Vec::new();
        let fitted = Zones::fit(&gated("hatch"), zones.state().clone(), &mut warnings);
        assert_eq!(fitted, Ok(State::default()));
        assert_eq!(warnings, [r#"the gate "door" of zone "yard" is gone"#]);
    }
}

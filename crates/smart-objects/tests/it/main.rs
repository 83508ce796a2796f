//! Objects, stepped by hand.

#![expect(clippy::unwrap_used, reason = "the helpers of tests may fail as tests do")]

mod claims;
mod effects;
mod focus;
mod restoring;

use serde_json::{Value, json};
use sixfold_actor::Solo;
use sixfold_core::{Name, Span, Vec3};
use sixfold_smart_objects::*;

const DT: Span = Span::from_millis(10);

struct Yard {
    setup: Setup,
    objects: Solo<SmartObjects>,
    facts: Facts,
}

fn setup(kinds: Value, objects: Value) -> Setup {
    let zone = json!({ "objects": objects, "agents": ["ant", "bee", "cat"] });
    let setup = json!({ "kinds": kinds, "zones": { "yard": zone, "cellar": {} } });
    serde_json::from_value(setup).unwrap()
}

impl Yard {
    fn new(objects: Value) -> Self {
        Self::of(setup(json!([]), objects))
    }

    fn of(setup: Setup) -> Self {
        let mut facts = Facts::default();
        facts.zone = "yard".into();
        Self { objects: Solo::new(&setup, Nearest::new(&setup)), setup, facts }
    }

    fn tell(&mut self, input: Input) -> Vec<Output> {
        self.objects.step(DT, &self.facts, &[input])
    }

    fn run(&mut self, seconds: f32) -> Vec<Output> {
        let ticks = (seconds * 100.0).round() as u32;
        (0..ticks).flat_map(|_| self.objects.step(DT, &self.facts, &[])).collect()
    }

    /// Puts the hand there, and names the focus as "object: action".
    fn reach(&mut self, x: f32, z: f32) -> String {
        self.facts.player = Some(Reach::at(Vec3::new(x, 1.2, z)));
        self.run(0.01);
        let focus = self.objects.view().focus;
        focus.map_or(String::new(), |it| format!("{}: {}", it.object, it.action))
    }

    fn claim(&mut self, agent: &str, object: &str, action: &str) -> bool {
        let [zone, agent, object, action] = ["yard", agent, object, action].map(Name::new);
        let told = self.tell(Input::Claim { zone, agent, object, action });
        matches!(told[..], [Output::Granted { .. }])
    }

    fn take(&mut self, agent: &str, at: Vec3) -> Vec<Output> {
        self.tell(Input::Use { zone: "yard".into(), agent: agent.into(), at, heading: 90.0.into() })
    }

    fn holders(&self) -> Vec<User> {
        self.objects.state().claims("yard".into()).map(|claim| claim.2.user).collect()
    }

    fn things(&self) -> Vec<&Thing> {
        let zone = &self.objects.state().zones[&Name::new("yard")];
        zone.things.iter().filter(|it| !it.look.gone).collect()
    }
}

fn outcomes(told: Vec<Output>) -> Vec<Outcome> {
    let outcome =
        |output| if let Output::Caused { outcome, .. } = output { Some(outcome) } else { None };
    told.into_iter().filter_map(outcome).filter(|it| !matches!(it, Outcome::Sound(_))).collect()
}

fn stone(name: &str, x: f32, action: Value) -> Value {
    json!({ "name": name, "position": [x, 0, 0], "actions": [action] })
}

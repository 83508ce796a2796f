//! The whole game, with a portal of our own: one tap opens it, and it stays open by itself.
//!
//! ```sh
//! cargo run --example own_portal -- --set subsystems.portal=latch
//! ```

use sixfold_actor::{Actor, Step};
use sixfold_game::Registry;
use sixfold_portal::{Facts, Input, Phase, Portal, State, Walk};

/// It works the standard portal, and only changes what counts as holding it. It keeps nothing of its
/// own, so saving and rewinding need no thought.
struct Latch;

impl Actor<Portal> for Latch {
    fn step(&mut self, step: Step<'_, Portal>) {
        let open = matches!(step.state.phase(), Phase::Opening | Phase::Opened);
        let tapped = step.inputs.contains(&Input::Open);

        let mut facts = step.facts.clone();
        if let Some(opening) = step.state.opening().filter(|_| open) {
            // Another tap closes it. The exits are only looked up while the button is down.
            facts.held = !tapped;
            facts.exits[opening.passage.direction as usize] =
                sixfold_portal::Exit::To(opening.passage.to);
        }
        let mut step = step;
        step.facts = &facts;
        Walk.step(step);
    }

    fn restore(&mut self, _: &State) {}

    fn rests(state: &State, view: &(), facts: &Facts) -> bool {
        Walk::rests(state, view, facts)
    }
}

fn registry() -> Registry {
    let mut registry = Registry::standard();
    registry.implement("latch", |(): &()| Latch);
    registry
}

fn main() -> std::process::ExitCode {
    sixfold::run(registry())
}

#[test]
fn a_tap_keeps_the_portal_open_for_a_crossing() -> std::io::Result<()> {
    let scenario = tempfile::NamedTempFile::new()?;
    let text = r#"{
        "level": { "zones": [{ "name": "a", "platforms": [{ "at": [0, 0] }, { "at": [0, -1] }] }] },
        "steps": [{ "walk_to": [0, 0.4] }, { "press": "portal" }, { "walk_to": [0, -0.4] },
                  { "expect": { "player": { "platform": [0, -1] } } }] }"#;
    std::fs::write(&scenario, text)?;
    let file = scenario.path().to_string_lossy();
    let passes = |choice| {
        let arguments = ["own_portal", "test", "--sync", &file, "--set", choice];
        sixfold::run_with(registry(), arguments) == std::process::ExitCode::SUCCESS
    };
    assert!(passes("subsystems.portal=latch") && !passes("subsystems.portal=walk"));
    Ok(())
}

use fastrand::Rng;
use serde_json::json;
use sixfold_actor::{Solo, Subsystem};
use sixfold_core::{Name, Span, Vec3};
use sixfold_smart_objects::{Input, Nearest, Outcome, Reach, SmartObjects, State};

use crate::{Yard, outcomes, stone};

fn random_input(rng: &mut Rng, yard: &Yard) -> Input {
    let (zone, agent) = (Name::new("yard"), Name::new(["ant", "bee", "cat"][rng.usize(..3)]));
    let thing = rng.choice(yard.things()).unwrap();
    match rng.u8(..8) {
        0 => Input::Interact,
        1 => Input::Release { zone, agent },
        2..5 => Input::Claim { zone, agent, object: thing.name, action: thing.adverts[0].action },
        _ => Input::Use { zone, agent, at: Vec3::Y * 0.5, heading: 0.0.into() },
    }
}

#[test]
fn random_play_goes_on_bit_for_bit_in_a_fresh_actor_and_in_a_rewound_one() {
    let object = |(name, kind)| json!({ "name": name, "kind": kind, "position": [0, 0, 0] });
    let objects = [("a", "tree"), ("b", "tree"), ("c", "ball"), ("d", "fruit")].map(object);
    let mut yard = Yard::new(json!(objects));
    let mut rewound = Solo::new(&yard.setup, Nearest::new(&yard.setup));
    let (mut rng, mut history, mut caused) = (Rng::with_seed(1), Vec::new(), Vec::new());
    for frame in 0..1500 {
        if frame % 50 == 0 {
            yard.facts.player = rng.bool().then(|| Reach::at(Vec3::new(-rng.f32(), 1.8, 0.0)));
            yard.facts.zone = if rng.u8(..8) == 0 { "cellar" } else { "yard" }.into();
        }
        let inputs = Vec::from_iter((rng.u8(..4) == 0).then(|| random_input(&mut rng, &yard)));
        let (time, state, dt) = (yard.objects.time(), yard.objects.state().clone(), Span::MAX_TICK);
        let saved: State = serde_json::from_str(&serde_json::to_string(&state).unwrap()).unwrap();
        let mut fresh = Solo::new(&yard.setup, Nearest::new(&yard.setup));
        let fitted = SmartObjects::fit(&yard.setup, saved, &mut Vec::new()).unwrap();
        fresh.restore(time, fitted, &yard.facts);
        history.push(state.clone());
        rewound.restore(time, rng.choice(&history).unwrap().clone(), &yard.facts);
        rewound.step(dt, &yard.facts, &inputs);
        rewound.restore(time, state, &yard.facts);
        let told = yard.objects.step(dt, &yard.facts, &inputs);
        for other in [&mut fresh, &mut rewound] {
            assert_eq!(other.step(dt, &yard.facts, &inputs), told, "frame {frame}");
            assert_eq!(other.state(), yard.objects.state(), "frame {frame}");
            assert_eq!(other.view().focus, yard.objects.view().focus, "frame {frame}");
        }
        caused.extend(outcomes(told));
    }
    let removed = caused.iter().filter(|it| **it == Outcome::Removed);
    assert!(removed.count() > 3, "spawned things were eaten too");
}

#[test]
fn a_save_is_matched_by_name_and_drops_the_claims_of_those_who_are_gone() {
    let once = json!({ "effects": [{ "advertise": { "on": false } }] });
    let plain = |name, x| stone(name, x, json!({}));
    let spent = |x| stone("spent", x, once.clone());
    let mut yard = Yard::new(json!([plain("old", 9.0), spent(0.0), plain("held", 5.0)]));
    yard.reach(0.0, 0.0);
    yard.tell(Input::Interact);
    assert!(yard.claim("stranger", "held", "use"));

    let edited = json!([plain("held", 5.0), plain("new", -5.0), spent(2.0)]);
    let (mut loaded, mut warnings) = (Yard::new(edited), Vec::new());
    let state =
        SmartObjects::fit(&loaded.setup, yard.objects.state().clone(), &mut warnings).unwrap();
    loaded.objects.restore(yard.objects.time(), state, &loaded.facts);
    assert_eq!(warnings, [r#"zone "yard" no longer has object "old""#]);
    assert_eq!(loaded.holders(), []);
    assert_eq!([loaded.reach(2.0, 0.0), loaded.reach(-5.0, 0.0)], ["", "new: use"]);
}

use serde_json::json;
use sixfold_actor::{Solo, Subsystem};
use sixfold_agents::{Agents, Crowds, Input, State};
use sixfold_core::{Shared, Span, Vec2, Vec3, Wall};

use crate::{Yard, plaza, sees};

#[test]
fn a_chase_goes_on_bit_for_bit_in_a_fresh_actor_and_in_a_rewound_one() {
    let guards = json!([{ "name": "sentry", "position": [0, 0], "patrol": [[3, 1], [0, 0]] }]);
    let critters =
        json!([{ "name": "a", "position": [1, 1] }, { "name": "b", "position": [2, 1] }]);
    let mut yard = Yard::new(plaza(4), guards, critters);
    yard.facts.walls = Shared::new(vec![Wall::new([-1.0, -2.0], [3.0, -2.0])].into());
    let (mut rewound, start) =
        (Solo::new(&yard.setup, Crowds::new(&yard.setup)), yard.agents.state().clone());
    for frame in 0..500 {
        let seen = sees(Vec3::new(frame as f32 * 0.02, 1.6, -5.0), false);
        let inputs = Vec::from_iter((60..120).contains(&frame).then_some(seen));
        let (time, state, dt) = (yard.agents.time(), yard.agents.state().clone(), Span::MAX_TICK);
        let saved: State = serde_json::from_str(&serde_json::to_string(&state).unwrap()).unwrap();
        let mut fresh = Solo::new(&yard.setup, Crowds::new(&yard.setup));
        fresh.restore(time, Agents::fit(&yard.setup, saved, &mut Vec::new()).unwrap(), &yard.facts);
        rewound.restore(time, start.clone(), &yard.facts);
        rewound.step(dt, &yard.facts, &[]);
        rewound.restore(time, state, &yard.facts);
        let told = yard.agents.step(dt, &yard.facts, &inputs);
        for other in [&mut fresh, &mut rewound] {
            assert_eq!(other.step(dt, &yard.facts, &inputs), told, "frame {frame}");
            assert_eq!(other.state(), yard.agents.state(), "frame {frame}");
        }
    }
}

#[test]
fn a_save_is_matched_by_name_and_a_guard_whose_floor_is_gone_starts_afresh() {
    let guard =
        |name: &str, z: f32| json!({ "name": name, "position": [0, 0], "patrol": [[0, z]] });
    let guards = json!([guard("fired", 0.0), guard("far", -6.0), guard("near", -2.0)]);
    let mut yard = Yard::new(plaza(4), guards, json!([]));
    yard.run(7.0);
    let edited = Yard::new(plaza(1), json!([guard("near", -2.0), guard("far", -1.0)]), json!([]));
    let mut warnings = Vec::new();
    let state = Agents::fit(&edited.setup, yard.agents.state().clone(), &mut warnings).unwrap();
    let places: Vec<_> = state.guards("yard".into()).map(|it| it.walker.position.z).collect();
    assert_eq!((places, warnings.len()), (vec![-2.0, 0.0], 1));
}

#[test]
fn nonsense_is_refused_in_a_save_and_ignored_in_a_message() {
    let mut yard = Yard::guarded(json!({}));
    let mut saved = serde_json::to_value(yard.agents.state()).unwrap();
    saved["zones"]["yard"]["guards"][0]["walker"]["position"][0] = json!(1e30);
    let saved = serde_json::from_value(saved).unwrap();
    assert!(Agents::fit(&yard.setup, saved, &mut Vec::new()).is_err());
    yard.tell(sees(Vec3::NAN, true));
    yard.tell(Input::Denied { zone: "nowhere".into(), agent: "nobody".into() });
    yard.run(1.0);
    assert_eq!(yard.place(), Vec2::ZERO);
}

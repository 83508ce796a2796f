use sixfold_actor::{Solo, Subsystem};
use sixfold_core::{Shared, Vec3, Wall};
use sixfold_physics::{Ball, Input, Physics, Rapier, State};

use crate::{Yard, ball};

#[test]
fn a_heap_goes_on_bit_for_bit_from_every_frame() {
    let heap = (0..12).map(|at| {
        let place =
            Vec3::new((at % 3) as f32 * 0.11, 0.3 + at as f32 * 0.26, (at % 2) as f32 * 0.07);
        Ball::new(at.to_string().as_str(), place, 0.12)
    });
    let mut yard = Yard::new(1, heap);
    yard.facts.walls = Shared::new(vec![Wall::new([-1.0, -0.4], [1.0, -0.3])].into());
    for frame in 0..400 {
        let saved: State =
            serde_json::from_str(&serde_json::to_string(yard.physics.state()).unwrap()).unwrap();
        let mut fresh = Solo::new(&yard.setup, Rapier::new(&yard.setup));
        let fitted = Physics::fit(&yard.setup, saved, &mut Vec::new()).unwrap();
        fresh.restore(yard.physics.time(), fitted, &yard.facts);
        let told = yard.physics.step(yard.dt, &yard.facts, &[]);
        assert_eq!(fresh.step(yard.dt, &yard.facts, &[]), told, "frame {frame}");
        assert_eq!(fresh.state(), yard.physics.state(), "frame {frame}");
    }
}

#[test]
fn a_save_keeps_what_was_removed_gone_and_gains_what_the_level_has() {
    let named = |name| Ball::new(name, Vec3::Y, 0.1);
    let mut yard = Yard::new(0, [named("eaten"), named("dropped from the level")]);
    yard.tell(Input::Remove { zone: yard.facts.zone, body: "eaten".into() });
    yard.tell(Input::Add { zone: yard.facts.zone, ball: named("grown") });
    let edited = Yard::new(0, [named("eaten"), named("new")]).setup;
    let mut warnings = Vec::new();
    let state = Physics::fit(&edited, yard.physics.state().clone(), &mut warnings).unwrap();
    let names: Vec<_> = state.bodies(yard.facts.zone).map(|body| body.ball.name).collect();
    assert_eq!(names, ["grown", "new"]);
    assert_eq!(warnings.len(), 1);
}

#[test]
fn nonsense_is_refused_in_a_save_and_ignored_in_a_message() {
    let mut yard = Yard::new(0, [ball([0.0, 1.0, 0.0])]);
    let text = serde_json::to_string(yard.physics.state()).unwrap().replace("0.12", "-4");
    let saved = serde_json::from_str(&text).unwrap();
    assert!(Physics::fit(&yard.setup, saved, &mut Vec::new()).is_err());
    yard.tell(Input::Add { zone: yard.facts.zone, ball: Ball::new("void", Vec3::NAN, 0.1) });
    yard.launch("ball", [f32::INFINITY; 3]);
    yard.launch("nobody", [1.0; 3]);
    yard.run(1.0);
    assert!(yard.physics.state().bodies(yard.facts.zone).all(|body| body.pose.is_valid()));
}

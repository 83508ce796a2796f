//! What is out of view should cost next to nothing.

use std::collections::BTreeSet;

use serde_json::Value;
use sixfold_actor::Threading::Inline;
use sixfold_bench::{Outcome, Play, TURN, Target, Times, ratio, timed};
use sixfold_core::{Heading, Hex, Pose, Sample, Vec2, Vec3};
use sixfold_game::{Entry, Level};
use sixfold_render::{Gpu, Options, Renderer};

use crate::frame::eyes;

/// Where the fog hides everything, in metres, and how far the eyes see to each side, in degrees.
const VIEW: (f32, f32) = (80.0, 54.0);

/// The places on the floor that a thing of the stress level stands on, or walks to.
fn places(thing: &Value) -> Vec<Vec2> {
    let flat = |point: &Value| {
        let numbers = point.as_array()?;
        Some(Vec2::new(numbers.first()?.as_f64()? as f32, numbers.last()?.as_f64()? as f32))
    };
    let lists = ["patrol", "points"].into_iter().filter_map(|key| thing[key].as_array()).flatten();
    [&thing["position"], &thing["from"]].into_iter().chain(lists).filter_map(flat).collect()
}

/// The stress level, with only one in ten of the things that are out of view of a head that looks north:
/// beside it, behind it, or in the fog.
fn thinned(stress: &str) -> Outcome<String> {
    let mut level: Value = serde_json::from_str(stress)?;
    let start: Hex = serde_json::from_value(level["start"]["platform"].clone())?;
    let in_view = |at: Vec2| {
        let way = at - start.centre();
        way.length() < VIEW.0
            && Heading::of(way).is_none_or(|it| Heading::NORTH.turn_to(it).abs() < VIEW.1)
    };
    let (mut random, mut stood_on) = (fastrand::Rng::with_seed(3), BTreeSet::new());
    let zone = &mut level["zones"][0];
    for key in ["walls", "guards", "critters", "objects", "rails"] {
        zone[key].as_array_mut().ok_or(key)?.retain(|thing| {
            let places = places(thing);
            let kept = places.first().is_some_and(|at| in_view(*at)) || random.u8(..10) == 0;
            stood_on
                .extend(places.into_iter().filter(|_| kept && key != "walls").map(Hex::containing));
            kept
        });
    }
    zone["platforms"].as_array_mut().ok_or("platforms")?.retain(|platform| {
        serde_json::from_value(platform["at"].clone())
            .is_ok_and(|cell: Hex| in_view(cell.centre()) || stood_on.contains(&cell))
    });
    Ok(level.to_string())
}

pub(crate) fn measure() -> Outcome {
    let (gpu, stress) = (Gpu::new()?, Level::stress(1, 1.0));
    let (head, canvas) =
        (Pose::looking(Vec3::Y * 1.6, Heading::NORTH, 0.0), gpu.canvas([64; 2], 2));
    let (mut sample, eyes) = (Sample::default(), eyes(head));
    sample.head = Some(head);
    let start = |text: &str| -> Outcome<_> {
        let game = Play::looking_about("field", text, 0)?.start(Inline)?;
        Ok((game, Renderer::new(&gpu, Options::default()), Times::default()))
    };
    let mut both = [start(&stress)?, start(&thinned(&stress)?)?];
    for _ in 0..5 {
        for (game, renderer, times) in &mut both {
            for _ in 0..TURN {
                game.enter(&Entry::Frame(sample.clone()))?;
                let (making, scene) = timed(|| game.frame().scene_for(&eyes));
                let gathering = renderer.encode(&scene, &eyes, &canvas).1.gathering;
                times.0.push(making + gathering.as_secs_f64() * 1e6);
                gpu.queue.submit([]);
                gpu.device.poll(wgpu::PollType::wait_indefinitely())?;
            }
        }
    }
    let what = "scene and culling, stress level; beside a tenth as much out of view";
    ratio(what, both.map(|it| it.2.median()), "µs", Target::AtMost(1.5));
    Ok(())
}

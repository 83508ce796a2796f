//! The worst view of each heist with an open portal, beside what a tiled GPU can bear.

use sixfold_bench::{Outcome, Play, figure, limit};
use sixfold_core::{Heading, Pose};
use sixfold_game::Frame;
use sixfold_portal::Portal;
use sixfold_render::{Gpu, Options, Overdraw, Renderer};
use sixfold_scene::Quality;

use crate::frame::{SIZE, eyes};

/// The frames of a play in which a portal has just opened wide, or is just being crossed.
fn with_a_portal(play: &Play) -> Outcome<Vec<Frame>> {
    let mut before = None;
    play.frames(|frame| {
        let now = frame
            .world
            .state::<Portal>()
            .opening()
            .filter(|it| it.level > 0.95)
            .map(|it| it.crossed);
        std::mem::replace(&mut before, now) != now && now.is_some()
    })
}

pub(crate) fn measure() -> Outcome {
    let (gpu, mut options) = (Gpu::new()?, Options::default());
    if !gpu.has_multiview() {
        figure("the worst views", "not measured, as this driver has no working multiview");
        return Ok(());
    }
    options.quality = Quality::Medium;
    let mut renderer = Renderer::new(&gpu, options);
    for play in Play::heists()? {
        let (mut calls, mut triangles, mut worst, mut all) =
            (0, 0, Overdraw::default(), Vec::new());
        for frame in with_a_portal(&play)? {
            let head = frame.body().head;
            // The head as it was, and then looking level and down, all round.
            let turns = (0..6_u8).map(|it| Heading::new(60.0 * f32::from(it)));
            let others = turns
                .flat_map(|way| [0.0, -35.0].map(|pitch| Pose::looking(head.position, way, pitch)));
            for eyes in [head].into_iter().chain(others).map(eyes) {
                let (overdraw, stats) = renderer.overdraw(&frame.scene_for(&eyes), &eyes, SIZE)?;
                (calls, triangles) = (calls.max(stats.draw_calls), triangles.max(stats.triangles));
                worst = if overdraw.total() > worst.total() { overdraw } else { worst };
                all.push(overdraw);
            }
        }
        let what = format!("{}, worst of {} views", play.name, all.len());
        limit(format!("{what}: draws"), calls.into(), "", 80.0);
        limit("triangles", triangles as f64, "", 500_000.0);
        limit("overdraw", worst.total().into(), "", 2.5);
        let mean = |of: fn(&Overdraw) -> f32| all.iter().map(of).sum::<f32>() / all.len() as f32;
        let (solids, sky, others) = (mean(|it| it.solids), mean(|it| it.sky), mean(|it| it.others));
        let each = format!(
            "{:.2} ({solids:.2}), {:.2} ({sky:.2}), {:.2} ({others:.2})",
            worst.solids, worst.sky, worst.others
        );
        figure("of that, and (on average): solids, sky, the rest", each);
    }
    Ok(())
}

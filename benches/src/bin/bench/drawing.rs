use sixfold_actor::Threading;
use sixfold_bench::{Outcome, Play, Target, Times, figure, ratio, timed};
use sixfold_game::{Config, Game, Level, Registry};
use sixfold_render::{Gpu, Options, Picture, Renderer};

/// The CPU's work doesn't depend on the size, and a software driver's does.
const SIZE: [u32; 2] = [64, 64];
const FRAMES: usize = 60;

pub(crate) fn measure(tour: &Play, stress: &Play) -> Outcome {
    let (took, gpu) = timed(first_picture);
    let gpu = gpu?;
    figure(
        format!("from the start to the first picture, drawn by {}", gpu.adapter.get_info().name),
        format!("{:.2} s", took / 1e6),
    );

    if !gpu.has_multiview() {
        figure("encoding both eyes", "not measured, as this driver has no working multiview");
        return Ok(());
    }

    let (mut per_eye, canvas) = (Options::default(), gpu.canvas(SIZE, 2));
    per_eye.multiview = false;
    for play in [tour, stress] {
        let mut renderers =
            [Options::default(), per_eye].map(|options| Renderer::new(&gpu, options));
        let (mut game, mut calls) = (play.start(Threading::Inline)?, 0);
        let (mut encoding, [mut building, mut gathering]) =
            (<[Times; 2]>::default(), <[Times; 2]>::default());
        for part in play.entries.chunks(play.entries.len().div_ceil(FRAMES)) {
            part.iter().try_for_each(|entry| game.enter(entry))?;
            // The first scene of a zone builds its meshes, which later ones share.
            drop(game.frame().scene());
            let ((took, scene), eyes) = (timed(|| game.frame().scene()), game.frame().eyes());
            building.0.push(took);
            for (renderer, times) in renderers.iter_mut().zip(&mut encoding) {
                let stats = renderer.draw(&scene, &[eyes.left, eyes.right], &canvas)?;
                Picture::read(&gpu, &canvas)?;
                times.0.push(stats.encoding.as_secs_f64() * 1e6);
                gathering.0.push(stats.gathering.as_secs_f64() * 1e6);
                calls = if stats.passes == 1 { calls.max(stats.draw_calls) } else { calls };
            }
        }
        let name = play.name;
        ratio(
            format!("encoding both eyes, {name}; beside a pass for each"),
            encoding.map(|times| times.median()),
            "µs",
            Target::Faster(1.5),
        );
        figure(format!("most draw calls in a frame, {name}"), calls);
        figure(format!("making the scene, {name}: median, 99th percentile"), building);
        figure(format!("culling and uploading it, {name}"), gathering);
    }
    Ok(())
}

fn first_picture() -> Outcome<Gpu> {
    let (game, gpu) =
        (Game::new(Registry::standard(), Level::built_in(), Config::default())?, Gpu::new()?);
    Renderer::new(&gpu, Options::default()).photograph(
        &game.frame().scene(),
        &[game.frame().eyes().left],
        [1280, 720],
    )?;
    Ok(gpu)
}

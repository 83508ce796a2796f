use sixfold_actor::Threading;
use sixfold_bench::{Outcome, Play, Target, Times, figure, limit, ratio, timed};
use sixfold_game::{Config, Game, Level, Registry};
use sixfold_render::{Gpu, Options, Picture, Renderer};

/// The CPU's work doesn't depend on the size, and a software driver's does.
const SIZE: [u32; 2] = [64, 64];
const FRAMES: usize = 40;
const ROUNDS: usize = 10;

fn microseconds(time: std::time::Duration) -> f64 {
    time.as_secs_f64() * 1e6
}

pub(crate) fn measure(tour: &Play, stress: &Play) -> Outcome {
    let (took, gpu) = timed(first_picture);
    let gpu = gpu?;
    let device = gpu.adapter.get_info().name;
    let what = format!("from the start to the first picture, drawn by {device}");
    figure(what, format!("{:.2} s", took / 1e6));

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
        let [mut cold, mut warm] = <[[Times; 2]; 2]>::default();
        let mut mapping = Times::default();
        for part in play.entries.chunks(play.entries.len().div_ceil(FRAMES)) {
            part.iter().try_for_each(|entry| game.enter(entry))?;
            let eyes = [game.frame().eyes().left, game.frame().eyes().right];
            let scene = game.frame().scene_for(&eyes);
            // Each draw follows one of the other renderer, whose software driver has emptied the
            // caches. The first round also follows the ticks, and isn't counted.
            for round in 0..=2 {
                for (renderer, times) in renderers.iter_mut().zip(&mut cold) {
                    let stats = renderer.draw(&scene, &eyes, &canvas)?;
                    Picture::read(&gpu, &canvas)?;
                    times.0.extend((round > 0).then_some(microseconds(stats.encoding)));
                    if stats.passes == 1 {
                        mapping.0.extend(
                            (stats.shadow_maps > 0).then_some(microseconds(stats.gathering)),
                        );
                        calls = calls.max(stats.draw_calls);
                    }
                }
            }
            for _ in 0..ROUNDS {
                for (renderer, times) in renderers.iter_mut().zip(&mut warm) {
                    times.0.push(microseconds(renderer.encode(&scene, &eyes, &canvas).1.encoding));
                }
            }
        }
        let name = play.name;
        let what = format!("encoding both eyes, {name}; beside a pass for each");
        ratio(what, warm.map(|times| times.median()), "µs", Target::Faster(1.5));
        let [ours, theirs] = cold.map(|times| times.median());
        let both = format!("{ours:.0} µs beside {theirs:.0} µs, {:.2} times faster", theirs / ours);
        figure(format!("the same with cold caches, {name}"), both);
        limit(format!("most draw calls in a frame, {name}"), calls.into(), "", 80.0);
        figure(format!("culling with a new map of still shadows, {name}"), mapping);
    }
    Ok(())
}

fn first_picture() -> Outcome<Gpu> {
    let game = Game::new(Registry::standard(), Level::built_in(), Config::default())?;
    let (gpu, frame) = (Gpu::new()?, game.frame());
    let mut renderer = Renderer::new(&gpu, Options::default());
    renderer.photograph(&frame.scene(), &[frame.eyes().left], [1280, 720])?;
    Ok(gpu)
}

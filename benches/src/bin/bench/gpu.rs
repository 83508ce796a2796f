//! What a real GPU takes to draw both eyes of a Quest 3.

use sixfold_bench::{Outcome, Play, Times, figure, timed};
use sixfold_game::Frame;
use sixfold_render::{Gpu, Options, Renderer};
use sixfold_scene::Quality;

use crate::frame::{SIZE, eyes};

/// How many copies of a frame are submitted at once, so that the submit's own time is lost among them.
const COPIES: usize = 8;

pub(crate) fn measure(stress: &Play) -> Outcome {
    let gpu = Gpu::new()?;
    if gpu.is_software() {
        figure("GPU time", "not measured, as there is no GPU");
        return Ok(());
    }
    let canvas = gpu.canvas(SIZE, 2);
    let qualities = [Quality::High, Quality::Medium, Quality::Low];
    let mut renderers = qualities.map(|quality| {
        let mut options = Options::default();
        options.quality = quality;
        Renderer::new(&gpu, options)
    });
    let time = |renderer: &mut Renderer, frame: &Frame| -> Outcome<f64> {
        let eyes = eyes(frame.body().head);
        let scene = frame.scene_for(&eyes);
        renderer.draw(&scene, &eyes, &canvas)?;
        let copies = [(); COPIES].map(|()| renderer.encode(&scene, &eyes, &canvas).0);
        gpu.device.poll(wgpu::PollType::wait_indefinitely())?;
        let (took, waited) = timed(|| {
            gpu.queue.submit(copies);
            gpu.device.poll(wgpu::PollType::wait_indefinitely())
        });
        Ok(waited.map(|_| took / COPIES as f64 / 1000.0)?)
    };
    let device = gpu.adapter.get_info().name;
    for play in Play::heists()?.iter().chain([stress]) {
        let frames = play.frames(|frame| frame.number % 200 == 0)?;
        let each = renderers.iter_mut().map(|renderer| {
            let times = Times(frames.iter().map(|it| time(renderer, it)).collect::<Outcome<_>>()?);
            Ok(format!("{:.2} ({:.2})", times.median(), times.quantile(1.0)))
        });
        let what = format!("median (worst) ms on {device} at high, medium and low, {}", play.name);
        figure(what, each.collect::<Outcome<Vec<_>>>()?.join(", "));
    }
    Ok(())
}

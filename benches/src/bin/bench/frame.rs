//! The whole frame as a headset has it: through the orchestrator, from the sample to the submit,
//! paced at 90 Hz.

#![expect(clippy::disallowed_methods, reason = "a benchmark needs a clock")]

use std::sync::{Arc, Mutex};
use std::time::Instant;

use sixfold_actor::Threading::{self, Inline, Threaded};
use sixfold_bench::{Metronome, Outcome, Play, Target, Times, figure, ratio, timed};
use sixfold_core::{Eye, Fov, Pose, Sample, Sides, Vec3};
use sixfold_game::{Entry, Frame, Services, Session};
use sixfold_orchestrator::{Display, DisplayError, FrameInput, FrameOutput, Source};
use sixfold_render::{Gpu, Options, Renderer};

/// Each eye's picture on a Quest 3.
pub(crate) const SIZE: [u32; 2] = [2064, 2208];

/// About a Quest 3's, on a head.
pub(crate) fn eyes(head: Pose) -> [Eye; 2] {
    let [outer, inner, up, down] = [54.0_f32, 40.0, 44.0, 55.0].map(f32::to_radians);
    [(-0.032, -outer, inner), (0.032, -inner, outer)].map(|(x, left, right)| {
        Eye { pose: Pose::at(Vec3::X * x), fov: Fov { left, right, up, down: -down } }.on(head)
    })
}

/// When the sample of this frame was taken.
type Sampled = Arc<Mutex<Instant>>;

fn since(sampled: &Sampled) -> f64 {
    sampled.lock().map_or(f64::NAN, |it| it.elapsed().as_secs_f64() * 1e6)
}

/// A session, with the time from each sample to its commit.
struct Timed(Session, Times, Sampled);

impl Source for Timed {
    type Error = sixfold_game::Error;

    fn frame(&self) -> &Frame {
        self.0.frame()
    }

    fn step(&mut self, input: &FrameInput) -> Result<Option<FrameOutput>, Self::Error> {
        let output = self.0.step(input);
        self.1.0.push(since(&self.2));
        output
    }
}

struct Headset<'a> {
    gpu: &'a Gpu,
    renderer: Renderer,
    canvas: wgpu::Texture,
    samples: std::vec::IntoIter<Sample>,
    metronome: Metronome,
    sampled: Sampled,
    eyes: [Eye; 2],
    /// The whole frame, its scene, culling and uploading, encoding, and the submit.
    times: [Times; 5],
}

impl Display for Headset<'_> {
    fn wait(&mut self) -> Result<Option<FrameInput>, DisplayError> {
        let Some(mut sample) = self.samples.next() else { return Ok(None) };
        let [left, right] = eyes(Pose::IDENTITY);
        sample.eyes = Sides { left, right };
        self.gpu.device.poll(wgpu::PollType::wait_indefinitely())?;
        self.metronome.wait();
        self.eyes = eyes(sample.head.unwrap_or_default());
        *self.sampled.lock().map_err(|error| error.to_string())? = Instant::now();
        let mut input = FrameInput::default();
        input.sample = sample;
        Ok(Some(input))
    }

    fn show(&mut self, output: &FrameOutput) -> Result<(), DisplayError> {
        let eyes = self.eyes;
        let (making, scene) = timed(|| output.scene_for(&eyes));
        let (commands, stats) = self.renderer.encode(&scene, &eyes, &self.canvas);
        // A software driver would take both cores for many frames, so it is sent only the uploads.
        let mut commands = Some(commands);
        let sent = commands.take_if(|_| !self.gpu.is_software());
        let submitting = timed(|| self.gpu.queue.submit(sent)).0;
        let whole = since(&self.sampled);
        let [gathering, encoding] =
            [stats.gathering, stats.encoding].map(|it| it.as_secs_f64() * 1e6);
        for (times, took) in
            self.times.iter_mut().zip([whole, making, gathering, encoding, submitting])
        {
            times.0.push(took);
        }
        Ok(())
    }
}

pub(crate) fn measure(stress: &Play, tour: &Play) -> Outcome {
    let gpu = Gpu::new()?;
    figure("the GPU", gpu.adapter.get_info().name);
    for (play, runner) in [(stress, Threaded), (stress, Inline), (tour, Threaded), (tour, Inline)] {
        let (ticks, [whole, parts @ ..]) = frames(&gpu, play, runner)?;
        let name =
            format!("{}, {}", play.name, if runner == Inline { "inline" } else { "threaded" });
        if std::ptr::eq(play, stress) {
            let what = format!("the whole frame, {name}; beside its tick");
            ratio(what, [whole.median(), ticks.median()], "µs", Target::AtMost(1.3));
        }
        figure(format!("the whole frame, {name}: median, 99th percentile"), whole);
        let parts =
            Vec::from_iter([ticks].iter().chain(&parts).map(|it| format!("{:.0}", it.median())));
        figure("median µs of its tick, scene, culling, encoding and submit", parts.join(", "));
    }
    Ok(())
}

fn frames(gpu: &Gpu, play: &Play, runner: Threading) -> Outcome<(Times, [Times; 5])> {
    let (session, sampled) = (
        Session::start(play.start(runner)?, Services::default())?,
        Arc::new(Mutex::new(Instant::now())),
    );
    let mut source = Timed(session, Times::default(), Arc::clone(&sampled));
    let mut headset = Headset {
        gpu,
        renderer: Renderer::new(gpu, Options::default()),
        canvas: gpu.canvas(if gpu.is_software() { [64; 2] } else { SIZE }, 2),
        samples: Default::default(),
        metronome: Metronome::start(),
        sampled,
        eyes: Default::default(),
        times: Default::default(),
    };
    for (hurried, paced) in play.stretches() {
        hurried.iter().try_for_each(|entry| source.0.enter(entry.clone()))?;
        // What the skipped frames would have built is not counted.
        let frame = source.frame();
        let eyes = eyes(frame.body().head);
        headset.renderer.draw(&frame.scene_for(&eyes), &eyes, &headset.canvas)?;
        for part in paced.split_inclusive(|entry| !matches!(entry, Entry::Frame(_))) {
            let sample =
                |it: &Entry| if let Entry::Frame(it) = it { Some(it.clone()) } else { None };
            headset.samples = Vec::from_iter(part.iter().filter_map(sample)).into_iter();
            sixfold_orchestrator::run(&mut source, &mut headset)?;
            let others = part.iter().filter(|it| sample(it).is_none());
            others.cloned().try_for_each(|entry| source.0.enter(entry))?;
        }
    }
    Ok((source.1, headset.times))
}

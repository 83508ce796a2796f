//! What a frame costs.

use std::time::Duration;

use crate::Picture;

/// What a frame cost.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Stats {
    /// The render passes that draw for the eyes.
    pub passes: u32,
    /// The maps of still shadows that had to be drawn, as they weren't kept from an earlier frame.
    pub shadow_maps: u32,
    /// The draw calls of the eyes' passes, and of that for moving shadows.
    pub draw_calls: u32,
    /// The triangles of those calls. A call that draws for both eyes at once counts them once.
    pub triangles: u64,
    /// The solids and props that were left after culling.
    pub solids: u32,
    /// The particles that were left after culling.
    pub particles: u32,
    /// The CPU's time to cull the scene and upload it, which is done once for both eyes. It includes
    /// any maps of still shadows.
    pub gathering: Duration,
    /// The CPU's time to encode the passes.
    pub encoding: Duration,
    /// Whether it had to wait for pipelines or attachments, which
    /// [`Renderer::prepare`](crate::Renderer::prepare) prevents.
    pub unprepared: bool,
}

/// The draw calls of a pass, and their triangles.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub(crate) calls: u32,
    pub(crate) triangles: u64,
}

impl Tally {
    /// Counts a call that draws so many instances of so many triangles.
    pub(crate) fn add(&mut self, instances: usize, triangles: usize) {
        self.calls += 1;
        self.triangles += instances as u64 * triangles as u64;
    }
}

/// How many times the average pixel of a picture is shaded: those fragments count that pass the depth
/// and stencil tests, in the order of drawing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Overdraw {
    /// As a solid.
    pub solids: f32,
    /// As the sky.
    pub sky: f32,
    /// As anything else.
    pub others: f32,
}

impl Overdraw {
    /// From a picture that has a count in each channel.
    pub(crate) fn of(counts: &Picture) -> Self {
        let sum =
            |channel: usize| counts.pixels().iter().map(|it| u64::from(it[channel])).sum::<u64>();
        let [solids, sky, others] =
            [0, 1, 2].map(|it| sum(it) as f32 / counts.pixels().len() as f32);
        Self { solids, sky, others }
    }

    /// As anything at all.
    pub fn total(&self) -> f32 {
        self.solids + self.sky + self.others
    }
}

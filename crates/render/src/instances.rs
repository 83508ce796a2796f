//! Lists of instances, and the buffer that they are sent to.

use std::ops::Range;

use wgpu::BufferUsages;

use crate::Gpu;
use crate::records::Place;

/// The instances of one draw call: those of this world, then of the room, then of the world
/// beyond. In that order, either world together with the room is one run.
#[derive(Debug)]
pub(crate) struct List<T> {
    pub(crate) records: Vec<T>,
    room: Range<u32>,
    /// Where the records lie in the frame's buffer.
    offset: u64,
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self { records: Vec::new(), room: 0..0, offset: 0 }
    }
}

/// A [`List`] of any record.
pub(crate) trait Run {
    fn bytes(&self) -> &[u8];
    fn offset(&self) -> u64;
    fn move_to(&mut self, offset: u64);
    /// Notes that the records of a place start here. The first place empties the list.
    fn begin(&mut self, place: Place);
    /// The instances of the room and of the worlds that are shown.
    fn instances(&self, shown: [bool; 2]) -> Range<u32>;
}

impl<T: bytemuck::Pod> Run for List<T> {
    fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.records)
    }

    fn offset(&self) -> u64 {
        self.offset
    }

    fn move_to(&mut self, offset: u64) {
        self.offset = offset;
    }

    fn begin(&mut self, place: Place) {
        match place {
            Place::Here => self.records.clear(),
            Place::Room => self.room.start = self.records.len() as u32,
            Place::Beyond => self.room.end = self.records.len() as u32,
        }
    }

    fn instances(&self, [here, beyond]: [bool; 2]) -> Range<u32> {
        let start = if here { 0 } else { self.room.start };
        start..if beyond { self.records.len() as u32 } else { self.room.end }
    }
}

/// A buffer that grows to hold what is sent to it.
#[derive(Debug)]
pub(crate) struct Instances(pub(crate) wgpu::Buffer);

impl Instances {
    pub(crate) fn new(gpu: &Gpu, size: u64) -> Self {
        Self(gpu.buffer("instances", size, BufferUsages::VERTEX | BufferUsages::COPY_DST))
    }

    /// Sends lists in one write, one after another from the start.
    pub(crate) fn send<'a>(&mut self, gpu: &Gpu, runs: impl Iterator<Item = &'a mut dyn Run>) {
        let runs = Vec::from_iter(runs);
        let size: u64 = runs.iter().map(|run| run.bytes().len() as u64).sum();
        if size > self.0.size() {
            *self = Self::new(gpu, size.next_power_of_two());
        }
        let staging = wgpu::BufferSize::new(size)
            .and_then(|size| gpu.queue.write_buffer_with(&self.0, 0, size));
        let (Some(mut staging), mut offset) = (staging, 0) else { return };
        for run in runs {
            run.move_to(offset as u64);
            staging.slice(offset..offset + run.bytes().len()).copy_from_slice(run.bytes());
            offset += run.bytes().len();
        }
    }
}

use std::fs::File;
use std::io::{BufReader, BufWriter};
use std::path::Path;

use wgpu::{BufferUsages, TexelCopyBufferLayout};

use crate::{Error, Gpu};

/// Pixels in sRGB, in memory.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    size: [u32; 2],
    pixels: Vec<[u8; 3]>,
}

impl Picture {
    /// Reads a [`canvas`](Gpu::canvas) back, with its layers side by side.
    pub fn read(gpu: &Gpu, canvas: &wgpu::Texture) -> Result<Self, Error> {
        let wgpu::Extent3d { width, height, depth_or_array_layers: layers } = canvas.size();
        let stride = (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let size = u64::from(stride) * u64::from(height * layers);
        let buffer = gpu.buffer("picture", size, BufferUsages::COPY_DST | BufferUsages::MAP_READ);
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        // Vulkan's validation layer takes one copy of both layers for an overlap.
        for z in 0..layers {
            let offset = u64::from(stride) * u64::from(height * z);
            let layout =
                TexelCopyBufferLayout { offset, bytes_per_row: Some(stride), rows_per_image: None };
            let origin = wgpu::Origin3d { x: 0, y: 0, z };
            encoder.copy_texture_to_buffer(
                wgpu::TexelCopyTextureInfo { origin, ..canvas.as_image_copy() },
                wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
                wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            );
        }
        gpu.queue.submit([encoder.finish()]);
        // A mapping that fails shows when its range is asked for.
        buffer.map_async(wgpu::MapMode::Read, .., |_| ());
        let waited = gpu.device.poll(wgpu::PollType::wait_indefinitely());
        gpu.check()?;
        waited.map_err(|cause| Error::Lost(cause.to_string()))?;
        let bytes = buffer.get_mapped_range(..).map_err(|cause| Error::Lost(cause.to_string()))?;

        let rows = (0..height).flat_map(|y| (0..layers).map(move |layer| layer * height + y));
        let pixels = rows
            .flat_map(|row| bytes[row as usize * stride as usize..].chunks(4).take(width as usize))
            .map(|pixel| [pixel[0], pixel[1], pixel[2]]);
        Ok(Self { size: [width * layers, height], pixels: pixels.collect() })
    }

    /// Reads a PNG file.
    pub fn load(path: &Path) -> Result<Self, Error> {
        let load = || -> Result<_, png::DecodingError> {
            let mut decoder = png::Decoder::new(BufReader::new(File::open(path)?));
            decoder.set_transformations(png::Transformations::normalize_to_color8());
            let mut reader = decoder.read_info()?;
            let mut bytes = vec![0; reader.output_buffer_size().unwrap_or(0)];
            let frame = reader.next_frame(&mut bytes)?;
            let pixels = bytes[..frame.buffer_size()].chunks(frame.color_type.samples());
            let pixels = pixels.map(|pixel| *pixel.first_chunk().unwrap_or(&[pixel[0]; 3]));
            Ok(Self { size: [frame.width, frame.height], pixels: pixels.collect() })
        };
        load().map_err(|cause| Error::File { path: path.into(), cause: cause.to_string() })
    }

    /// Writes a PNG file, and makes its folder if there is none.
    pub fn save(&self, path: &Path) -> Result<(), Error> {
        let save = || -> Result<(), png::EncodingError> {
            path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
            let [width, height] = self.size;
            let mut encoder = png::Encoder::new(BufWriter::new(File::create(path)?), width, height);
            encoder.set_color(png::ColorType::Rgb);
            encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
            let mut writer = encoder.write_header()?;
            writer.write_image_data(self.pixels.as_flattened())?;
            writer.finish()
        };
        save().map_err(|cause| Error::File { path: path.into(), cause: cause.to_string() })
    }

    /// Its width and height.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Its pixels, row by row from the top.
    pub fn pixels(&self) -> &[[u8; 3]] {
        &self.pixels
    }

    /// One pixel, counted from the top left.
    ///
    /// # Panics
    ///
    /// If it lies below the picture.
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 3] {
        self.pixels[y as usize * self.size[0] as usize + x as usize]
    }

    /// The share of its pixels, from 0 to 1, that differ from another picture's by more than
    /// `tolerance` in some channel. Pictures of different sizes differ wholly.
    pub fn difference(&self, other: &Self, tolerance: u8) -> f32 {
        if self.size != other.size {
            return 1.0;
        }
        let differs =
            |(a, b): &(&[u8; 3], &[u8; 3])| (0..3).any(|n| a[n].abs_diff(b[n]) > tolerance);
        self.pixels.iter().zip(&other.pixels).filter(differs).count() as f32
            / self.pixels.len() as f32
    }
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Picture").field("size", &self.size).finish_non_exhaustive()
    }
}

use std::io::Cursor;
use std::sync::Arc;

use image::{ImageDecoder, ImageFormat, ImageReader};

use crate::allowance::Limit;

const LONGEST_SIDE: u32 = 4096;

/// An image, and how it is laid on a surface.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Texture {
    /// Models that name the same file share it.
    pub image: Arc<Image>,
    /// What lies past its sides, and past its top and bottom.
    pub wrap: [Wrap; 2],
    /// Whether its texels stay square from close by.
    pub blocky: bool,
}

/// What lies past the edge of a texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wrap {
    /// The same again.
    Repeat,
    /// Its mirror image.
    Mirror,
    /// The colour of the edge.
    Clamp,
}

/// A picture, with copies of half the size and so on, down to one texel.
#[derive(PartialEq)]
pub struct Image {
    size: [u32; 2],
    texels: Vec<u8>,
}

impl Image {
    /// Its width and height.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// The sRGB and opacity of each texel, row by row, and then those of each smaller copy.
    pub fn texels(&self) -> &[u8] {
        &self.texels
    }

    pub(crate) fn decode(bytes: &[u8], texels: &mut Limit) -> Result<Self, String> {
        let format = image::guess_format(bytes).ok();
        let format = format.filter(|it| [ImageFormat::Png, ImageFormat::Jpeg].contains(it));
        let reader = ImageReader::with_format(
            Cursor::new(bytes),
            format.ok_or("this is not a PNG or a JPEG")?,
        );
        let damaged = |cause| format!("the image is damaged: {cause}");
        let decoder = reader.into_decoder().map_err(damaged)?;
        let (width, height) = decoder.dimensions();
        if ![width, height].iter().all(|side| (1..=LONGEST_SIDE).contains(side)) {
            return Err(format!(
                "it is {width} by {height}, and the limit is {LONGEST_SIDE} a side"
            ));
        }
        texels.spend(u64::from(width * height))?;
        let picture = image::DynamicImage::from_decoder(decoder).map_err(damaged)?;
        let mut texels = picture.into_rgba8().into_raw();
        let (mut start, mut size) = (0, [width as usize, height as usize]);
        while size != [1, 1] {
            let smaller = halved(texels[start..].as_chunks().0, size);
            (start, size) = (texels.len(), size.map(|side| (side / 2).max(1)));
            texels.extend_from_slice(smaller.as_flattened());
        }
        Ok(Self { size: [width, height], texels })
    }
}

impl std::fmt::Debug for Image {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Image({:?})", self.size)
    }
}

/// A byte's square is close to its light, so squares are averaged and fine patterns don't darken.
fn halved(texels: &[[u8; 4]], [width, height]: [usize; 2]) -> Vec<[u8; 4]> {
    let mut smaller = Vec::with_capacity(texels.len() / 4);
    for y in 0..(height / 2).max(1) {
        let [upper, lower] = [2 * y, 2 * y + 1].map(|y| &texels[y.min(height - 1) * width..]);
        for x in 0..(width / 2).max(1) {
            let (left, right) = (2 * x, (2 * x + 1).min(width - 1));
            let mut sums = [0; 4];
            for [red, green, blue, alpha] in [upper[left], upper[right], lower[left], lower[right]]
            {
                let square = |byte| u32::from(byte) * u32::from(byte);
                let [r, g, b, a] = sums;
                sums = [r + square(red), g + square(green), b + square(blue), a + u32::from(alpha)];
            }
            let root = |sum: u32| ((sum as f32 / 4.0).sqrt() + 0.5) as u8;
            smaller.push([root(sums[0]), root(sums[1]), root(sums[2]), (sums[3] / 4) as u8]);
        }
    }
    smaller
}

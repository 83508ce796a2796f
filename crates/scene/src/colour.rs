/// Linear light, and an opacity that is not multiplied in.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Colour([f32; 4]);

impl Colour {
    /// Opaque white.
    pub const WHITE: Self = Self::linear(1.0, 1.0, 1.0);
    /// Opaque black.
    pub const BLACK: Self = Self::linear(0.0, 0.0, 0.0);

    /// An opaque colour from linear light.
    pub const fn linear(red: f32, green: f32, blue: f32) -> Self {
        Self([red, green, blue, 1.0])
    }

    /// An opaque colour from sRGB, written as on the web: `0xff8800`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self::linear(LIGHT[red as usize], LIGHT[green as usize], LIGHT[blue as usize])
    }

    /// With its opacity multiplied.
    pub const fn faded(self, opacity: f32) -> Self {
        let [red, green, blue, alpha] = self.0;
        Self([red, green, blue, alpha * opacity])
    }

    /// With its light multiplied.
    pub const fn scaled(self, brightness: f32) -> Self {
        let [red, green, blue, alpha] = self.0;
        Self([red * brightness, green * brightness, blue * brightness, alpha])
    }

    /// Part of the way to another colour.
    pub fn mix(self, other: Self, amount: f32) -> Self {
        Self(std::array::from_fn(|part| self.0[part] + (other.0[part] - self.0[part]) * amount))
    }

    /// Red, green, blue and opacity.
    pub const fn to_array(self) -> [f32; 4] {
        self.0
    }
}

/// The light of each sRGB byte.
static LIGHT: [f32; 256] = {
    let (mut light, mut byte) = ([0.0; 256], 0);
    while byte < light.len() {
        light[byte] = decode(byte as u8);
        byte += 1;
    }
    light
};

/// The sRGB curve. A constant can't call `powf`, so x^2.4 is x² times its own fifth root.
const fn decode(byte: u8) -> f32 {
    let value = byte as f32 / 255.0;
    if value <= 0.04045 {
        return value / 12.92;
    }
    let base = (value + 0.055) / 1.055;
    let (square, mut root, mut step) = (base * base, 1.0, 0);
    while step < 12 {
        root = (4.0 * root + square / (root * root * root * root)) / 5.0;
        step += 1;
    }
    square * root
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn srgb_bytes_decode_to_their_published_light() {
        for (byte, light) in [(0, 0.0), (11, 0.003_347), (64, 0.051_269), (188, 0.502_886)] {
            assert!((decode(byte) - light).abs() < 1e-5, "{byte} gave {}", decode(byte));
        }
        assert_eq!(Colour::hex(0xffffff), Colour::WHITE);
    }
}

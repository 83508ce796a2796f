use std::path::PathBuf;

/// Why something can't be drawn, or a picture can't be kept.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No Vulkan driver answered.
    #[error(
        "no Vulkan device was found; install your GPU's Vulkan driver \
         (on Debian, mesa-vulkan-drivers, which also works without a GPU)"
    )]
    NoAdapter,
    /// The driver refused what drawing needs.
    #[error("the Vulkan device {name:?} can't be used: {cause}; try a newer driver")]
    Device {
        /// The device's name.
        name: String,
        /// What it said.
        cause: String,
    },
    /// The device can't show sRGB pictures in a window.
    #[error("Vulkan can't draw in the window; install your GPU's Vulkan driver")]
    Window,
    /// The GPU failed while it worked.
    #[error("the GPU stopped working: {0}")]
    Lost(String),
    /// A picture was asked for in a size that the device can't make.
    #[error("a picture can't be {} by {} pixels; each side must be from 1 to {limit}", size[0], size[1])]
    Size {
        /// The size asked for.
        size: [u32; 2],
        /// The longest side.
        limit: u32,
    },
    /// A PNG file could not be written or read.
    #[error("{}: {cause}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What went wrong.
        cause: String,
    },
}

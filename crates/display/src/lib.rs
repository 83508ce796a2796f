//! Sixfold's own displays: a [`Headset`], and a [`Desktop`] window with a mouse and a keyboard.
//! Either can be given to [`sixfold_orchestrator::run`].

#![expect(clippy::disallowed_methods, reason = "a display is what gives the game its time")]

mod body;
mod camera;
mod desktop;
mod headset;
mod keys;
mod mirror;
mod window;

pub use camera::Camera;
pub use desktop::Desktop;
pub use headset::Headset;

/// Reaches the window system, which a process can do only once.
///
/// # Errors
/// If there is none, with what to do about it.
pub fn find_desktop() -> Result<(), Error> {
    window::connect().map(drop)
}

/// Why a display can't be opened, or can't go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The OpenXR runtime's.
    #[error(transparent)]
    Headset(#[from] sixfold_xr::Error),
    /// The GPU's.
    #[error(transparent)]
    Drawing(#[from] sixfold_render::Error),
    /// The window system's.
    #[error("{0}")]
    Window(String),
    /// The runtime closed the session while the headset slept.
    #[error("the OpenXR runtime has ended the game before it began")]
    Dismissed,
}

fn drawing_options(settings: sixfold_sim::DisplaySettings) -> sixfold_render::Options {
    let mut options = sixfold_render::Options::default();
    (options.multisample, options.quality) = (settings.msaa, settings.quality);
    options
}

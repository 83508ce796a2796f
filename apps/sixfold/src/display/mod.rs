//! Where the game is seen and played: a headset, or a window.

mod body;
mod camera;
mod desktop;
mod headset;
mod keys;
mod mirror;
mod window;

use std::time::{Duration, Instant};

use sixfold_core::{Haptic, Pose};
use sixfold_game::{Config, DisplaySettings};
use sixfold_scene::Scene;

use crate::Stop;
use crate::cli::DisplayChoice;
use crate::play::Cue;
pub(crate) use camera::Camera;
pub(crate) use window::connect as find_desktop;

/// With `--display auto`, a runtime's missing headset is waited for this long. It may be in a drawer.
const HEADSET_PATIENCE: Duration = Duration::from_secs(20);

/// Shows frames, and says what the player does.
pub(crate) trait Display {
    /// Waits until a frame is due. Returns what the player does in it and when its drawing must
    /// start, or `None` once the player has closed the display.
    fn wait(&mut self) -> Result<Option<(Cue, Instant)>, Error>;

    /// Draws a scene from the eyes of the frame that was waited for, however old the scene is.
    fn show(&mut self, scene: Scene, haptics: &[Haptic]) -> Result<(), Error>;

    /// Puts a simulated head somewhere. A real one stays where it is.
    fn place(&mut self, _head: Pose) {}

    /// Follows the settings. It is called in every frame.
    fn configure(&mut self, config: &Config) -> Result<(), Error>;
}

/// Why a display can't be opened, or can't go on.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error(transparent)]
    Headset(#[from] sixfold_xr::Error),
    #[error(transparent)]
    Drawing(#[from] sixfold_render::Error),
    #[error("{0}")]
    Window(String),
    #[error("the OpenXR runtime has ended the game before it began")]
    Dismissed,
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error.to_string())
    }
}

/// Opens the display that was asked for. `auto` takes the best there is, which may be none, and
/// says why it passed over the others.
pub(crate) fn open(
    choice: DisplayChoice,
    config: &Config,
) -> Result<Option<Box<dyn Display>>, Error> {
    let patience = (choice == DisplayChoice::Auto).then_some(HEADSET_PATIENCE);
    let headset = || Ok(Box::new(headset::Headset::open(config, patience)?) as Box<dyn Display>);
    let window = || Ok(Box::new(desktop::Desktop::open(config)?) as Box<dyn Display>);
    let pass_over = |what, cause: Error| tracing::info!("not playing {what}: {cause}");
    match choice {
        DisplayChoice::None => Ok(None),
        DisplayChoice::Headset => headset().map(Some),
        DisplayChoice::Window => window().map(Some),
        DisplayChoice::Auto => Ok(headset()
            .map_err(|cause| pass_over("on a headset", cause))
            .or_else(|()| window().map_err(|cause| pass_over("in a window", cause)))
            .ok()),
    }
}

fn drawing_options(settings: DisplaySettings) -> sixfold_render::Options {
    let mut options = sixfold_render::Options::default();
    options.multisample = settings.msaa;
    options
}

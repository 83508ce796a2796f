use std::time::Duration;

use sixfold_display::{Desktop, Error, Headset};
use sixfold_game::Config;
use sixfold_orchestrator::Display;

use crate::cli::DisplayChoice;

/// With `--display auto`, a runtime's missing headset is waited for this long. It may be in a drawer.
const HEADSET_PATIENCE: Duration = Duration::from_secs(20);

/// Opens the display that was asked for. `auto` takes the best there is, which may be none, and
/// says why it passed over the others.
pub(super) fn open(
    choice: DisplayChoice,
    config: &Config,
) -> Result<Option<Box<dyn Display>>, Error> {
    let patience = (choice == DisplayChoice::Auto).then_some(HEADSET_PATIENCE);
    let headset = || Ok(Box::new(Headset::open(config, patience)?) as Box<dyn Display>);
    let window = || Ok(Box::new(Desktop::open(config)?) as Box<dyn Display>);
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

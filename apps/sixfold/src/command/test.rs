use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use sixfold_game::{Game, Level, Registry, Scenario, Services, Session};

use crate::cli::{self, Outputs, Settings};
use crate::play::{Engine, files};
use crate::{CommandError, console};

pub(crate) fn test(
    options: &cli::Test,
    settings: &Settings,
    registry: &Arc<Registry>,
) -> Result<(), CommandError> {
    let mut pictures = BTreeSet::new();
    super::worst(options.files.iter().map(|file| {
        match run(file, options.sync, &mut pictures, settings, registry) {
            Ok(()) => {
                console::say(format_args!("ok    {}", file.display()));
                0
            }
            Err(stop @ (CommandError::BadFile(_) | CommandError::BadUsage(_))) => {
                console::say(format_args!("BAD   {}", file.display()));
                stop.report()
            }
            Err(stop) => {
                // A mismatch begins with the file's name already.
                let (name, cause) = (file.display().to_string(), stop.to_string());
                let cause = cause.lines().next().unwrap_or_default();
                match cause.starts_with(&name) {
                    true => console::say(format_args!("FAIL  {cause}")),
                    false => console::say(format_args!("FAIL  {name}: {cause}")),
                };
                stop.status()
            }
        }
    }))
}

/// `pictures` has the real path of each screenshot that earlier scenarios have taken.
fn run(
    file: &Path,
    sync: bool,
    pictures: &mut BTreeSet<PathBuf>,
    settings: &Settings,
    registry: &Arc<Registry>,
) -> Result<(), CommandError> {
    let scenario = Scenario::read(file)?;
    let config = scenario.config(&settings.given()?).resolve(registry)?;
    let level = scenario.level().cloned().unwrap_or_else(|| Level::built_in().into());
    let shots = || scenario.screenshots().filter_map(|path| path.canonicalize().ok());
    let mut files = settings.files();
    files.reads("an earlier scenario's screenshot", shots().filter(|it| pictures.contains(it)));
    files::of_scenario(files.reads("the scenario", [file]), &scenario).check()?;
    let saves = tempfile::tempdir()
        .map_err(|error| CommandError::Failed(format!("no folder for its saves: {error}")))?;

    let mut services = Services::default();
    (services.saves, services.autosave) = (Some(saves.path().to_owned()), true);
    services.heists = Some(Arc::new(sixfold_campaign::KeptHeists::default()));
    services.chapters = sixfold_campaign::chapters();
    let session = Session::start(Game::new(Arc::clone(registry), level, config)?, services)?;
    let engine = Engine::playing(session, Some(scenario.clone()), &Outputs::default())?;
    let outcome = engine.for_test(sync).run(None, &file.display().to_string());
    pictures.extend(shots());
    outcome
}

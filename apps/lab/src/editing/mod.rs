//! `sixfold-lab edit`: the level editor, in a window, over a pipe, or as a screenshot.

mod orders;
pub(crate) mod studio;

use std::ffi::OsString;

use sixfold_console::{CommandError, Files, say};
use sixfold_editor::{Draft, Editor};
use sixfold_game::{Config, Registry};

use crate::{Cli, window};
use studio::Studio;

pub(crate) fn run(cli: &Cli, registry: Registry, config: Config) -> Result<(), CommandError> {
    if cli.example {
        say(orders::EXAMPLE);
        return Ok(());
    }
    let usage = |words: &str| CommandError::BadUsage(words.to_owned());
    let path = cli
        .edited
        .as_ref()
        .ok_or_else(|| usage("name the level, as in: sixfold-lab edit my-level.json"))?;
    if cli.pipe && cli.from.is_some() {
        return Err(usage("--from draws a recording over the map, and --pipe has no map"));
    }
    let mut files = Files::default();
    if cli.pipe {
        files.prints();
    }
    (files.reads("the level", [path]).reads("the recording", &cli.from))
        .reads("the settings", &cli.config)
        .draws("the screenshot", &cli.screenshot)
        .check()?;
    cli.from.as_deref().map(sixfold_document::open_file).transpose()?;
    let draft = Draft::open(path)?;
    if cli.pipe {
        return orders::serve(draft, &registry);
    }
    let mut editor = Editor::new(draft, registry, config);
    editor.play_with(game(cli));
    cli.from.iter().for_each(|recording| editor.show_playtest(recording));
    match &cli.screenshot {
        Some(picture) => Studio::new(editor).photograph(picture),
        None => window::open(Studio::new(editor), cli.frames),
    }
}

/// The game that lies beside this program, or else the one on the path, with the lab's own settings.
fn game(cli: &Cli) -> Vec<OsString> {
    let name = format!("sixfold{}", std::env::consts::EXE_SUFFIX);
    let beside = std::env::current_exe().map(|lab| lab.with_file_name(&name));
    let mut command =
        vec![beside.ok().filter(|it| it.is_file()).map_or(name.into(), OsString::from)];
    command.extend(cli.config.iter().flat_map(|file| ["--config".into(), file.into()]));
    command.extend(cli.set.iter().flat_map(|setting| ["--set".into(), setting.into()]));
    command
}

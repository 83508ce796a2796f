use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use sixfold_document::{Fault, Faults, MAX_BYTES, Node, open_file};
use sixfold_game::{ConfigSources, Level, Registry, Replay, Scenario, check_save};

use crate::{CommandError, cli, console};

/// What kind of file it is, and what is doubtful in it.
type Verdict = Result<(&'static str, Vec<Fault>), CommandError>;

pub(crate) fn check(options: &cli::Check, registry: &Arc<Registry>) -> Result<(), CommandError> {
    let level = options.level.as_deref().map(Level::read).transpose()?;
    super::worst(options.files.iter().map(|file| match examine(file, level.as_ref(), registry) {
        Ok((kind, warnings)) => {
            for warning in warnings {
                console::complain(format_args!("warning: {warning:#}"));
            }
            console::say(format_args!("ok    {} ({kind})", file.display()));
            0
        }
        Err(stop) => {
            let status = stop.report();
            console::say(format_args!("BAD   {}", file.display()));
            status
        }
    }))
}

fn examine(file: &Path, level: Option<&Level>, registry: &Arc<Registry>) -> Verdict {
    // A pipe can be read only once, so it is taken to hold JSON.
    if file.is_file() && is_recording(file)? {
        return examine_recording(file, registry);
    }
    if file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
        ConfigSources::default().file(file)?.resolve(registry)?;
        return Ok(("config", Vec::new()));
    }

    // Only a save may be beyond the usual limits, and only a large file can be.
    let is_large = file.metadata().is_ok_and(|it| it.len() > MAX_BYTES / 16);
    let as_save = || Node::large_json_file(file).ok().filter(is_save);
    let document =
        Node::json_file(file).or_else(|faults| is_large.then(as_save).flatten().ok_or(faults))?;
    if is_save(&document) {
        let warnings = check_save(&document, level, registry)?.into_iter();
        let mut doubts = Faults::default();
        doubts.extend(warnings.map(|warning| Fault::in_file(file.display(), warning)));
        Ok(("save", doubts.to_vec()))
    } else if !is_level(&document) && has_any(&document, &["steps", "level", "rate", "config"]) {
        let scenario = Scenario::from_document(&document, file)?;
        scenario.config(&ConfigSources::default()).resolve(registry)?;
        Ok(("scenario", scenario.level().map_or(Ok(Vec::new()), |it| doubts(it, registry))?))
    } else {
        Ok(("level", doubts(&Level::from_document(&document, file)?, registry)?))
    }
}

fn has_any(document: &Node, keys: &[&str]) -> bool {
    keys.iter().any(|key| document.get(key).is_some())
}

/// A stray key must not make a level or a scenario pass for something else.
fn is_level(document: &Node) -> bool {
    !document.near("zones").items().is_empty() && !has_any(document, &["level"])
}

fn is_save(document: &Node) -> bool {
    !is_level(document)
        && !has_any(document, &["steps"])
        && has_any(document, &["time", "player", "undelivered", "rPlayerFSMEx"])
}

fn doubts(level: &Level, registry: &Registry) -> Result<Vec<Fault>, CommandError> {
    registry.check(level)?;
    // A level can be played whatever follows it, so the faults of those are only warnings.
    let following = level.following().flat_map(|next| match next {
        Ok(next) => registry.check(&next).err().map(|faults| faults.to_vec()).unwrap_or_default(),
        Err(fault) => vec![fault],
    });
    Ok(level.review().iter().cloned().chain(following).collect())
}

fn is_recording(file: &Path) -> Result<bool, Fault> {
    let mut start = [0; 7];
    Ok(open_file(file)?.read_exact(&mut start).is_ok() && start == *b"SIXFOLD")
}

fn examine_recording(file: &Path, registry: &Arc<Registry>) -> Verdict {
    let mut progress = console::Progress::new(file.display());
    let mut replay = Replay::open(file, Arc::clone(registry), ConfigSources::default())?;
    while replay.advance()? {
        progress.show(replay.progress());
    }
    let differs = replay.divergence().map(|it| Fault::in_file(file.display(), it.to_string()));
    Ok(("recording", differs.into_iter().collect()))
}

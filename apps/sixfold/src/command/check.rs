use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use sixfold_document::{Fault, Node, open_file};
use sixfold_game::{ConfigSources, Level, Registry, Replay, Scenario, check_save};

use crate::{Stop, cli, console};

/// What kind of file it is, and what is doubtful in it.
type Verdict = Result<(&'static str, Vec<Fault>), Stop>;

pub(crate) fn check(options: &cli::Check, registry: &Arc<Registry>) -> Result<(), Stop> {
    let level = options.level.as_deref().map(Level::read).transpose()?;
    super::worst(options.files.iter().map(|file| match examine(file, level.as_ref(), registry) {
        Ok((kind, warnings)) => {
            warnings
                .iter()
                .for_each(|warning| console::complain(format_args!("warning: {warning:#}")));
            console::say(format_args!("ok    {} ({kind})", file.display()));
            0
        }
        Err(stop) => {
            stop.report();
            console::say(format_args!("BAD   {}", file.display()));
            stop.status()
        }
    }))
}

fn examine(file: &Path, level: Option<&Level>, registry: &Arc<Registry>) -> Verdict {
    let mut start = Vec::new();
    drop(open_file(file)?.take(7).read_to_end(&mut start));
    if start == b"SIXFOLD" {
        let mut replay = Replay::open(file, Arc::clone(registry), ConfigSources::default())?;
        while replay.advance()? {}
        let differs =
            replay.divergence().map(|found| Fault::in_file(file.display(), found.to_string()));
        return Ok(("recording", differs.into_iter().collect()));
    }
    if file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
        ConfigSources::default().file(file)?.resolve(registry)?;
        return Ok(("config", Vec::new()));
    }

    let document = Node::json_file(file)?;
    let has_any = |keys: &[&str]| keys.iter().any(|key| document.get(key).is_some());
    if has_any(&["time", "player", "undelivered", "rPlayerFSMEx"]) {
        let warnings = check_save(&document, level, registry)?;
        Ok((
            "save",
            warnings.into_iter().map(|warning| Fault::in_file(file.display(), warning)).collect(),
        ))
    } else if has_any(&["steps", "level", "rate", "config"]) {
        let scenario = Scenario::read(file)?;
        scenario.config(&ConfigSources::default()).resolve(registry)?;
        Ok((
            "scenario",
            scenario.level().map(|level| level.warnings().to_vec()).unwrap_or_default(),
        ))
    } else {
        let level = Level::read(file)?;
        registry.check(&level)?;
        Ok(("level", level.warnings().to_vec()))
    }
}

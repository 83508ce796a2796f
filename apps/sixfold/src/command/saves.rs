use std::time::SystemTime;

use sixfold_game::{Summary, list_saves};

use crate::{CommandError, cli, console};

pub(crate) fn saves(options: &cli::Saves) -> Result<(), CommandError> {
    let folder = options.folder();
    let slots = list_saves(&folder);
    let any = if slots.is_empty() { "No saves" } else { "Saves" };
    console::say(format_args!("{any} in {}", folder.display()));
    for info in slots {
        let line = info
            .summary
            .map_or_else(|cause| format!("can't be loaded: {cause}"), |it| describe(&it));
        console::say(format_args!("{:>4}  {line}", info.slot));
    }
    Ok(())
}

fn describe(summary: &Summary) -> String {
    let place = summary.player.map(|(location, _)| format!(", on {location}")).unwrap_or_default();
    let age = summary.written.and_then(age).unwrap_or_default();
    format!("level {:?}{place}, after {} of play{age}", summary.level, summary.clock())
}

fn age(written: SystemTime) -> Option<String> {
    Some(format!(", saved {} ago", indicatif::HumanDuration(written.elapsed().ok()?)))
}

//! A trial: a level that is started elsewhere, or with other values, than its file says.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sixfold_core::{Hex, Location, Name, Whole};
use sixfold_document::unknown;

use super::Level;
use crate::Zone;

/// What a designer has asked for, as they wrote it, so that it can be put on an edited level again.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Trial {
    place: Option<String>,
    variables: BTreeMap<Name, Whole>,
}

impl Level {
    /// Whether it is started otherwise than its file says. A trial sets no best, and its autosave
    /// is kept apart from the player's.
    pub fn is_trial(&self) -> bool {
        self.source.trial.is_some()
    }

    /// Makes it a trial whose new games begin at a platform: `ZONE:Q,R`, `ZONE:NAME`, a platform's
    /// name, or a zone's name for its first platform.
    ///
    /// # Errors
    /// If there is no such place, with the nearest that there is.
    pub fn start_at(&mut self, place: &str) -> Result<(), String> {
        self.start = locate(&self.zones()[..self.zones().len() - 1], place)?;
        self.source.trial.get_or_insert_default().place = Some(place.to_owned());
        Ok(())
    }

    /// Makes it a trial whose new games begin with a variable at this value.
    ///
    /// # Errors
    /// If there is no such variable, with the nearest that there is.
    pub fn start_with(&mut self, variable: Name, value: Whole) -> Result<(), String> {
        let Some(initial) = self.file.variables.get_mut(&variable) else {
            return Err(unknown(
                "variable",
                variable.as_str(),
                self.variable_names().map(Name::as_str),
            ));
        };
        *initial = value;
        self.source.trial.get_or_insert_default().variables.insert(variable, value);
        Ok(())
    }

    /// The names of its variables.
    pub fn variable_names(&self) -> impl Iterator<Item = Name> {
        self.file.variables.keys().copied()
    }

    /// Takes the place of another level, as an edit of it does: it has that one's place in a run,
    /// and is started in the same way. Returns why each part of that start is left out that no
    /// longer fits.
    pub fn replace(&mut self, old: &Self) -> Vec<String> {
        self.neighbours.earlier.clone_from(&old.neighbours.earlier);
        old.source.trial.as_ref().map(|trial| self.put_on(trial)).unwrap_or_default()
    }

    pub(super) fn put_on(&mut self, trial: &Trial) -> Vec<String> {
        self.source.trial.get_or_insert_default();
        let place = trial.place.as_ref().and_then(|place| self.start_at(place).err());
        let variables = trial.variables.iter().map(|(name, value)| self.start_with(*name, *value));
        place.into_iter().chain(variables.filter_map(Result::err)).collect()
    }
}

fn locate(zones: &[Zone], place: &str) -> Result<Location, String> {
    let zone_named = |name: &str| zones.iter().find(|zone| zone.name == Name::new(name));
    let named = Vec::from_iter(zones.iter().flat_map(names).filter(|it| it.0 == Name::new(place)));
    let first = zone_named(place).and_then(|zone| Some((zone, zone.platforms.first()?)));
    // Either name may have a colon in it too.
    let mut halves = place.match_indices(':').map(|(at, _)| (&place[..at], &place[at + 1..]));
    let within = halves.find_map(|(zone, platform)| Some((zone_named(zone)?, platform)));
    match (&named[..], first, within, place.rsplit_once(':')) {
        ([(_, only)], ..) => Ok(*only),
        (_, Some((zone, platform)), ..) => Ok(Location::new(zone.name, platform.at)),
        ([(_, one), (_, other), ..], ..) => Err(format!(
            "both {one} and {other} are named {place:?}; say which, as in \"{}:{},{}\"",
            one.zone, one.platform.q, one.platform.r
        )),
        (.., Some((zone, platform)), _) => locate_in(zone, platform),
        (.., Some((zone, _))) => {
            Err(unknown("zone", zone, zones.iter().map(|it| it.name.as_str())))
        }
        _ if cell(place).is_some() => {
            Err(format!("say which zone it is in, as in \"ZONE:{place}\""))
        }
        _ => {
            let platforms = zones.iter().flat_map(names).map(|it| it.0);
            let known = platforms.chain(zones.iter().map(|zone| zone.name));
            Err(unknown("platform or zone", place, known.map(Name::as_str)))
        }
    }
}

fn locate_in(zone: &Zone, platform: &str) -> Result<Location, String> {
    if let Some((_, location)) = names(zone).find(|it| it.0 == Name::new(platform)) {
        return Ok(location);
    }
    let Some(wanted) = cell(platform) else {
        let cause = unknown("platform", platform, names(zone).map(|it| it.0.as_str()));
        return Err(format!("{cause} (in zone {:?}; a cell is written Q,R)", zone.name));
    };
    let cells = zone.platforms.iter().map(|platform| platform.at);
    match cells.min_by_key(|cell| cell.distance(wanted)) {
        Some(nearest) if nearest == wanted => Ok(Location::new(zone.name, wanted)),
        Some(nearest) => {
            Err(format!("zone {:?} has no platform {wanted}; the nearest is {nearest}", zone.name))
        }
        None => Err(format!("zone {:?} has no platforms", zone.name)),
    }
}

/// The platforms of a zone that have a name.
fn names(zone: &Zone) -> impl Iterator<Item = (Name, Location)> {
    zone.platforms.iter().filter_map(|it| Some((it.name?, Location::new(zone.name, it.at))))
}

/// `Q,R`, with or without brackets. No level reaches as far as an `i16` does.
fn cell(text: &str) -> Option<Hex> {
    let (q, r) = text.trim().trim_start_matches('[').trim_end_matches(']').split_once(',')?;
    let [q, r] = [q, r].map(|number| number.trim().parse::<i16>().ok());
    Some(Hex::new(q?.into(), r?.into()))
}

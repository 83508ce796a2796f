use std::fmt;

use serde::ser::{Error, SerializeMap};
use serde::{Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};

use crate::{Frame, Rewind};

type Json = serde_json::Result<Box<RawValue>>;
type Report = fn(&Frame) -> Json;

/// The keys that belong to no subsystem. In the menu, `time` and `hash` are the suspended game's.
const OWN: [(&str, Report); 10] = [
    ("frame", |frame| to_raw_value(&frame.number)),
    ("time", |frame| to_raw_value(&frame.game.time().elapsed().secs_f64())),
    ("hash", |frame| to_raw_value(&frame.game.hash().to_string())),
    ("paused", |frame| to_raw_value(&frame.present.is_paused())),
    ("flow", |frame| to_raw_value(&frame.present.flow)),
    ("notice", |frame| to_raw_value(&frame.present.notice.as_ref().map(|notice| &notice.text))),
    ("panel", |frame| to_raw_value(&frame.present.panel.as_ref().map(|panel| &panel.title))),
    ("level", |frame| to_raw_value(&frame.level.id())),
    ("score", |frame| to_raw_value(&frame.standing().status())),
    ("rewind", |frame| to_raw_value(&frame.present.rewind.as_ref().map(Rewind::status))),
];

/// A stable summary of a frame. It displays as one line of JSON, and each part of it is worked out
/// only when it is asked for.
#[derive(Clone, Copy)]
pub struct Status<'a>(pub(crate) &'a Frame);

impl Status<'_> {
    /// Its keys, in order.
    pub fn keys(&self) -> impl Iterator<Item = &'static str> {
        self.reports().map(|(key, _)| key)
    }

    /// The value of one key.
    pub fn get(&self, key: &str) -> Option<serde_json::Value> {
        let (_, report) = self.reports().find(|(known, _)| *known == key)?;
        serde_json::from_str(report(self.0).ok()?.get()).ok()
    }

    fn reports(&self) -> impl Iterator<Item = (&'static str, &dyn Fn(&Frame) -> Json)> {
        let registered = self.0.registry.hooks().flat_map(|hooks| &hooks.status);
        let own = OWN.iter().map(|(key, report)| (*key, report as _));
        own.chain(registered.map(|(key, report)| (*key, &**report as _)))
    }
}

impl Serialize for Status<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        for (key, report) in self.reports() {
            map.serialize_entry(key, &report(self.0).map_err(S::Error::custom)?)?;
        }
        map.end()
    }
}

impl fmt::Display for Status<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}

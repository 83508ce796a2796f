//! The records of a recording. Each begins with a byte that says which kind it is.
//!
//! Frames are nearly all of a recording, so they are compact postcard. The rest is JSON, which
//! stays readable as its types grow. Postcard doesn't: a change to `Sample` needs a new kind byte,
//! with the old layout kept for reading.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sixfold_core::{GameTime, Name, Sample};
use sixfold_document::{Faults, Node};

use super::first_layout;
use crate::level::Source;
use crate::{Config, Entry, Frame, Level, Present, SlotInfo};

/// The version of the game's rules. It goes up with any change that makes the same entries give
/// other hashes.
pub(super) const RULES: u32 = 2;

const START: u8 = b'S';
const FRAME: u8 = b'G';
const FIRST_FRAME_LAYOUT: u8 = b'F';
const EVENT: u8 = b'E';

pub(super) enum Record {
    Start(Box<Start>),
    Frame(Box<Played>),
    Event(Event),
}

/// The frame before the first that was recorded.
#[derive(Serialize, Deserialize)]
pub(super) struct Start {
    pub(super) rules: u32,
    pub(super) level: Source,
    pub(super) config: Config,
    pub(super) number: u64,
    pub(super) present: Present,
    /// The checkpoints of input, of the game, and of the world that is shown, as JSON.
    pub(super) checkpoints: [String; 3],
}

#[derive(Serialize, Deserialize)]
pub(super) struct Played {
    pub(super) sample: Sample,
    /// `None` if the frame ended in a fault.
    pub(super) outcome: Option<Outcome>,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct Outcome {
    pub(super) time: GameTime,
    /// Each actor's hash, in the order of [`Outcome::actors`].
    pub(super) hashes: Vec<[u8; 8]>,
}

/// Any entry but a frame.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Event {
    Load(String),
    NewGame,
    Reload(Source),
    Settings(Config),
    Slots(Vec<SlotInfo>),
    SwitchOff(Name),
    Notice(String),
}

impl Outcome {
    pub(super) fn of(frame: &Frame) -> Self {
        let hashes = frame.senses.hashes().chain(frame.world.hashes());
        Self {
            time: frame.world.time(),
            hashes: hashes.map(|(_, hash)| hash.0.to_le_bytes()).collect(),
        }
    }

    pub(super) fn actors(frame: &Frame) -> impl Iterator<Item = &'static str> {
        frame.senses.hashes().chain(frame.world.hashes()).map(|(name, _)| name)
    }
}

impl Record {
    pub(super) fn start(frame: &Frame) -> Result<Self, sixfold_actor::Unwritable> {
        Ok(Self::Start(Box::new(Start {
            rules: RULES,
            level: frame.level.source.clone(),
            config: Config::clone(&frame.config),
            number: frame.number,
            present: frame.present.clone(),
            checkpoints: [
                frame.senses.to_json(&())?,
                frame.game.to_json(&())?,
                frame.world.to_json(&())?,
            ],
        })))
    }

    /// `after` is the frame that the entry led to, unless it led to a fault.
    pub(super) fn of(entry: Entry, after: Option<&Frame>) -> Self {
        Self::Event(match entry {
            Entry::Frame(sample) => {
                return Self::Frame(Box::new(Played { sample, outcome: after.map(Outcome::of) }));
            }
            Entry::Load(document) => Event::Load(document.to_string()),
            Entry::NewGame => Event::NewGame,
            Entry::Reload(level) => Event::Reload(level.source.clone()),
            Entry::Settings(config) => Event::Settings(config),
            Entry::Slots(slots) => Event::Slots(slots),
            Entry::SwitchOff(actor) => Event::SwitchOff(actor),
            Entry::Notice(text) => Event::Notice(text),
        })
    }

    pub(super) fn encode(&self) -> std::io::Result<Vec<u8>> {
        let (kind, body) = match self {
            Self::Start(start) => (START, serde_json::to_vec(start)?),
            Self::Event(event) => (EVENT, serde_json::to_vec(event)?),
            Self::Frame(played) => {
                (FRAME, postcard::to_stdvec(played).map_err(std::io::Error::other)?)
            }
        };
        Ok([&[kind], &body[..]].concat())
    }

    pub(super) fn decode(bytes: &[u8]) -> Result<Self, Box<dyn std::error::Error>> {
        Ok(match bytes.split_first() {
            Some((&START, body)) => Self::Start(json(body)?),
            Some((&EVENT, body)) => Self::Event(json(body)?),
            Some((&FRAME, body)) => Self::Frame(postcard::from_bytes(body)?),
            Some((&FIRST_FRAME_LAYOUT, body)) => {
                let (sample, outcome) = postcard::from_bytes::<(first_layout::Sample, _)>(body)?;
                Self::Frame(Box::new(Played { sample: sample.into(), outcome }))
            }
            _ => return Err("it is of a kind that only a newer Sixfold reads".into()),
        })
    }
}

/// Through the one reader, so that its limits hold.
fn json<T: DeserializeOwned>(body: &[u8]) -> Result<T, String> {
    let value = Node::json("the record", body).and_then(|node| node.decode());
    value.map_err(|faults| faults.first().map(|fault| fault.cause().to_owned()).unwrap_or_default())
}

impl Event {
    pub(super) fn into_entry(self) -> Result<Entry, Faults> {
        Ok(match self {
            Self::Load(text) => Entry::Load(Node::json("the recorded save", text.as_bytes())?),
            Self::NewGame => Entry::NewGame,
            Self::Reload(source) => Entry::Reload(Arc::new(Level::recorded(&source)?)),
            Self::Settings(config) => Entry::Settings(config),
            Self::Slots(slots) => Entry::Slots(slots),
            Self::SwitchOff(actor) => Entry::SwitchOff(actor),
            Self::Notice(text) => Entry::Notice(text),
        })
    }
}

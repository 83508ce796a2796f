//! The records of a recording. Each begins with a byte that says which kind it is.
//!
//! Frames are nearly all of a recording, so they are compact postcard. The rest is JSON, which
//! stays readable as its types grow. Postcard doesn't: a change to `Sample` needs a new kind byte,
//! with the old layout kept for reading.

mod first_layout;

use std::io::{self, Read};
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sixfold_core::{GameTime, Name, Sample};
use sixfold_document::{Fault, Faults, Node};
use sixfold_level::{Level, Source};
use sixfold_timeline::Recording;

use crate::{
    Chapter, Config, Entry, Error, Frame, HeistMenu, Present, Registry, Score, Simulation, SlotInfo,
};

/// The version of the game's rules. It goes up with any change that makes the same entries give
/// other hashes.
pub const RULES: u32 = 6;

const START: u8 = b'S';
const FRAME: u8 = b'G';
const FIRST_FRAME_LAYOUT: u8 = b'F';
const EVENT: u8 = b'E';

/// A recording is a start, and then every entry.
pub enum Record {
    /// The first.
    Start(Box<Start>),
    /// An entry. A frame has its outcome too, unless it ended in a fault.
    Entry(Box<Entry>, Option<Outcome>),
}

/// The frame before the first that was recorded.
#[derive(Serialize, Deserialize)]
pub struct Start {
    /// The [`RULES`] that it was played under.
    pub rules: u32,
    level: Source,
    config: Config,
    number: u64,
    present: Present,
    /// The checkpoints of input, of the game, and of the world that is shown, as JSON.
    checkpoints: [String; 3],
}

/// The time and each actor's hash at the end of a frame.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    time: GameTime,
    hashes: Vec<[u8; 8]>,
}

/// Any entry but a frame.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Event {
    Load(String),
    NewGame,
    Reload(Source),
    Settings(Config),
    Slots(Vec<SlotInfo>),
    SwitchOff(Name),
    Notice(String),
    NextLevel(Source),
    Bests(Name, Score),
    Heists(HeistMenu),
    Chapters(Vec<Chapter>),
}

impl Start {
    /// The settings, without those that belong to the machine that recorded it.
    pub fn config(&self) -> Config {
        self.config.without_devices()
    }

    /// The level that it was played in.
    ///
    /// # Errors
    /// If that is no longer a level.
    pub fn level(&self) -> Result<Level, Faults> {
        Level::recorded(&self.level)
    }

    /// Goes on from here. `name` is the recording's, for errors.
    ///
    /// # Errors
    /// If it can't be restored.
    pub fn resume(
        self,
        name: &str,
        registry: Arc<Registry>,
        config: Config,
    ) -> Result<Simulation, Error> {
        let mut simulation = Simulation::new(registry, self.level()?, config)?;
        let [input, saved, shown] =
            self.checkpoints.map(|text| Node::large_json(name, text.as_bytes()));
        simulation.resume(self.number, self.present, &input?, Some([&saved?, &shown?]))?;
        Ok(simulation)
    }

    /// As [`resume`](Self::resume), in another level than the recorded one. If no game time had
    /// passed, it is a new game of that level. Otherwise the state is matched to it by name, as a
    /// save's is.
    ///
    /// # Errors
    /// If it can't be restored.
    pub fn resume_in(
        self,
        level: Arc<Level>,
        name: &str,
        registry: Arc<Registry>,
        config: Config,
    ) -> Result<Simulation, Error> {
        let mut simulation = Simulation::new(registry, level, config)?;
        let [input, saved, shown] =
            self.checkpoints.map(|text| Node::large_json(name, text.as_bytes()));
        let (input, saved, shown) = (input?, saved?, shown?);
        let is_under_way = shown.near("time").decode::<GameTime>()? != GameTime::START;
        let worlds = is_under_way.then_some([&saved, &shown]);
        let warnings = simulation.resume(self.number, self.present, &input, worlds)?;
        simulation.warn(name, &warnings);
        Ok(simulation)
    }
}

impl Outcome {
    fn of(frame: &Frame) -> Self {
        let hashes = frame.senses.hashes().chain(frame.world.hashes());
        Self { time: frame.world.time(), hashes: hashes.map(|it| it.1.0.to_le_bytes()).collect() }
    }

    /// The first actor that a frame differs in, in the order that they run.
    pub fn difference(&self, frame: &Frame) -> Option<&'static str> {
        (Self::of(frame) != *self).then(|| {
            let mut pairs = frame.senses.hashes().chain(frame.world.hashes()).zip(&self.hashes);
            let first = pairs.find(|((_, now), then)| now.0.to_le_bytes() != **then);
            first.map_or("the clock", |((actor, _), _)| actor)
        })
    }
}

impl Record {
    /// The bytes of a start.
    ///
    /// # Errors
    /// If a state holds what would not load again.
    pub fn encode_start(frame: &Frame) -> io::Result<Vec<u8>> {
        let [input, saved, shown] = [&frame.senses, &frame.game, &frame.world]
            .map(|snapshot| snapshot.to_json(&()).map_err(io::Error::other));
        let start = Start {
            rules: RULES,
            level: frame.level.source().clone(),
            config: Config::clone(&frame.config),
            number: frame.number,
            present: frame.present.clone(),
            checkpoints: [input?, saved?, shown?],
        };
        Ok([vec![START], serde_json::to_vec(&start)?].concat())
    }

    /// The bytes of an entry. `after` is the frame that it led to, unless it led to a fault.
    ///
    /// # Errors
    /// If it holds what can't be written.
    pub fn encode_entry(entry: Entry, after: Option<&Frame>) -> io::Result<Vec<u8>> {
        let event = match entry {
            Entry::Frame(sample) => {
                let played = (sample, after.map(Outcome::of));
                return postcard::to_extend(&played, vec![FRAME]).map_err(io::Error::other);
            }
            Entry::Load(document) => Event::Load(document.to_string()),
            Entry::NewGame => Event::NewGame,
            Entry::Reload(level) => Event::Reload(level.source().clone()),
            Entry::Settings(config) => Event::Settings(config),
            Entry::Slots(slots) => Event::Slots(slots),
            Entry::SwitchOff(actor) => Event::SwitchOff(actor),
            Entry::Notice(text) => Event::Notice(text),
            Entry::NextLevel(level) => Event::NextLevel(level.source().clone()),
            Entry::Bests(level, bests) => Event::Bests(level, bests),
            Entry::Heists(menu) => Event::Heists(menu),
            Entry::Chapters(chapters) => Event::Chapters(chapters),
        };
        Ok([vec![EVENT], serde_json::to_vec(&event)?].concat())
    }

    /// The next record, or `None` at the end. `name` is the recording's, for errors.
    ///
    /// # Errors
    /// If it is damaged.
    pub fn read(recording: &mut Recording<impl Read>, name: &str) -> Result<Option<Self>, Faults> {
        let offset = recording.offset();
        let bytes = recording.read().map_err(|error| Fault::in_file(name, error.to_string()))?;
        let Some(bytes) = bytes else { return Ok(None) };
        let unreadable = |cause: String| {
            Fault::in_file(name, format!("the record at byte {offset} can't be read: {cause}"))
        };
        let played = match bytes.split_first() {
            Some((&START, body)) => return Ok(Some(Self::Start(json(body).map_err(unreadable)?))),
            Some((&EVENT, body)) => {
                let entry = json::<Event>(body).map_err(unreadable)?.into_entry()?;
                return Ok(Some(Self::Entry(Box::new(entry), None)));
            }
            Some((&FRAME, body)) => postcard::from_bytes::<(Sample, _)>(body),
            Some((&FIRST_FRAME_LAYOUT, body)) => postcard::from_bytes(body)
                .map(|(sample, outcome): (first_layout::Sample, _)| (sample.into(), outcome)),
            _ => Err(unreadable("it is of a kind that only a newer Sixfold reads".to_owned()))?,
        };
        let (sample, outcome) = played.map_err(|error| unreadable(error.to_string()))?;
        Ok(Some(Self::Entry(Box::new(Entry::Frame(sample)), outcome)))
    }
}

/// Through the one reader, so that its limits hold.
fn json<T: DeserializeOwned>(body: &[u8]) -> Result<T, String> {
    let value = Node::json("the record", body).and_then(|node| node.decode());
    value.map_err(|faults| faults.first().map(|fault| fault.cause().to_owned()).unwrap_or_default())
}

impl Event {
    fn into_entry(self) -> Result<Entry, Faults> {
        Ok(match self {
            Self::Load(text) => {
                Entry::Load(Node::large_json("the recorded save", text.as_bytes())?)
            }
            Self::NewGame => Entry::NewGame,
            Self::Reload(source) => Entry::Reload(Arc::new(Level::recorded(&source)?)),
            Self::Settings(config) => Entry::Settings(config.without_devices()),
            Self::Slots(slots) => Entry::Slots(slots),
            Self::SwitchOff(actor) => Entry::SwitchOff(actor),
            Self::Notice(text) => Entry::Notice(text),
            Self::NextLevel(source) => Entry::NextLevel(Arc::new(Level::recorded(&source)?)),
            Self::Bests(level, bests) => Entry::Bests(level, bests),
            Self::Heists(menu) => Entry::Heists(menu),
            Self::Chapters(chapters) => Entry::Chapters(chapters),
        })
    }
}

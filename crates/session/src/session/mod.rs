//! A game joined to the world outside: its slots, speakers, recording, settings and level file.

mod bests;
mod chapters;
mod ending;
mod heists;
mod run;
mod services;
mod slots;
mod speakers;
mod watcher;

use std::collections::BTreeMap;

use sixfold_actor::ActorError;
use sixfold_core::{Haptic, Name, Pose, Sample, Slot};
use sixfold_persistence::StorageHandle;
use sixfold_sim::{Config, Effect, Entry, Error, Frame, Score};

use crate::Game;
use crate::config::writing::{SettingsFile, SettingsHandle};
use crate::recorder::Writer;
use crate::saves::Save;
pub use ending::Ending;
pub use heists::HeistSource;
use heists::Heists;
use run::{Errand, Place, Reader, ReaderHandle};
pub use services::{Opening, Services};
pub use speakers::Speakers;
use watcher::Watcher;

/// A [`Game`] and its services. Whatever goes wrong with a service is told to the player as a
/// notice, and the game goes on.
pub struct Session {
    game: Game,
    storage: StorageHandle<Save>,
    /// The id of the level whose slots those are.
    stored_level: Name,
    /// The slots of earlier levels, if any of them are in memory.
    parked: BTreeMap<Name, StorageHandle<Save>>,
    /// The best of the scores that wait for the file of bests to be read.
    unkept: Option<Score>,
    /// The bests that are known of each level, from the disk and from this session.
    scores: BTreeMap<Name, Score>,
    reader: ReaderHandle,
    heists: Option<Heists>,
    speakers: Speakers,
    writer: Option<Writer>,
    watcher: Option<Watcher>,
    settings: Option<SettingsHandle>,
    services: Services,
    haptics: Vec<Haptic>,
    placed: Option<Pose>,
    quitting: bool,
    /// Whether any frame has not been paused, since the level began or [`autosave`](Self::autosave) was called.
    played: bool,
    /// Whether the disk has been asked for anything since it was last waited for.
    unsettled: bool,
    /// Why each of these is not on the disk as it should be.
    unwritten: BTreeMap<Written, String>,
    /// The frame before an actor failed, and the entry that it failed on.
    failure: Option<(Frame, Entry)>,
}

/// A file that a session writes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Written {
    /// Of the level with this id.
    Slot(Name, Slot),
    Bests(Name),
    Recording,
    Settings,
}

impl Session {
    /// Starts the services.
    ///
    /// # Errors
    /// If the save to begin with is refused, in which case no file has been touched, or if the
    /// recording or the WAV file can't be begun.
    pub fn start(game: Game, mut services: Services) -> Result<Self, Error> {
        let frame = game.frame();
        let storage = services.storage(frame)?;
        let opening = match services.opening.take() {
            Some(Opening::Slot(slot)) => {
                let save = slots::read_now(&storage, slot)?;
                Some(match services.folder(&frame.config).filter(|_| slot == Slot::AUTO) {
                    Some(folder) => Place::find(&frame.level, save, folder),
                    None => Place { level: None, save },
                })
            }
            Some(Opening::Save(save)) => Some(Place { level: None, save }),
            None => None,
        };
        match &opening {
            Some(Place { level: Some(later), save }) => {
                drop(sixfold_sim::check_save(save, Some(later), &frame.registry)?)
            }
            Some(Place { save, .. }) => game.0.try_load(save)?,
            None => {}
        }
        let mut session = Self {
            storage,
            stored_level: frame.level.id(),
            parked: BTreeMap::new(),
            unkept: None,
            scores: BTreeMap::new(),
            reader: Reader::spawn()?,
            heists: services.heists.clone().map(Heists::start).transpose()?,
            speakers: Speakers::start(frame, services.speakers, services.wav.as_deref())?,
            writer: services.record.as_ref().map(|path| Writer::create(path, frame)).transpose()?,
            watcher: services.watch.as_deref().and_then(|path| Watcher::start(path, &frame.level)),
            settings: services.settings.clone().map(SettingsFile::spawn).transpose()?,
            game,
            services,
            haptics: Vec::new(),
            placed: None,
            quitting: false,
            played: false,
            unsettled: false,
            unwritten: BTreeMap::new(),
            failure: None,
        };
        session.survey();
        opening.into_iter().try_for_each(|place| session.resume(place))?;
        session.offer_heists()?;
        let folder = session.services.folder(&session.game.frame().config).cloned();
        if let Some(folder) = folder.filter(|_| session.heists.is_some()) {
            for level in session.services.listed() {
                session.reader.send((level.clone(), Errand::Bests(folder.clone())));
            }
            session.send_reader(Errand::LastHeist(folder));
        }
        Ok(session)
    }

    /// Plays one frame, and then takes in what the services have answered.
    ///
    /// # Errors
    /// If an actor fails that the game can't do without. Call [`close`](Self::close) then.
    pub fn play(&mut self, sample: Sample) -> Result<Frame, ActorError> {
        self.enter_or_tell(Entry::Frame(sample))?;
        let frame = self.game.frame().clone();
        self.speakers.play(&frame);
        self.hear_services()?;
        Ok(frame)
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The game, to tap it. What enters it this way isn't recorded.
    pub fn game_mut(&mut self) -> &mut Game {
        &mut self.game
    }

    /// Waits for the saves, loads and changes of level that have been begun, and for bests and changed
    /// settings to be written.
    ///
    /// # Errors
    /// If an actor fails on a load.
    pub fn settle(&mut self) -> Result<(), ActorError> {
        self.settle_heists()?;
        // An answer may lead to another request.
        while std::mem::take(&mut self.unsettled) {
            self.storage.flush();
            self.reader.flush();
            self.settings.iter().for_each(SettingsHandle::flush);
            self.hear_services()?;
        }
        Ok(())
    }

    /// Gives the game an entry, records it, and does what the game then asks for.
    ///
    /// # Errors
    /// As [`Game::enter`].
    pub fn enter(&mut self, entry: Entry) -> Result<(), Error> {
        let before = self.game.frame().clone();
        let outcome = self.game.enter(&entry);
        let effects = self.game.effects();
        if let Some(writer) = &self.writer {
            // A replay must be without these actors from the start of the frame, as this one was.
            for effect in &effects {
                if let Effect::SwitchedOff(actor) = effect {
                    writer.write(&Entry::SwitchOff(*actor), None);
                }
            }
            if !matches!(outcome, Err(Error::Refused(_))) {
                writer.write(&entry, outcome.is_ok().then(|| self.game.frame()));
            }
        }
        self.played |= matches!(entry, Entry::Frame(_)) && !self.game.frame().present.is_paused();
        let goes_on = matches!(entry, Entry::NextLevel(_));
        if let Err(Error::Failed(_)) = outcome {
            self.failure = Some((before, entry));
        }
        outcome?;
        if goes_on {
            // A level that is only opened and closed keeps its autosave, as the first does.
            self.played = false;
            self.watch_level();
        }
        if self.stored_level != self.game.frame().level.id() {
            self.change_slots(!goes_on)?;
        }
        Ok(effects.into_iter().try_for_each(|effect| self.carry_out(effect))?)
    }

    /// Takes the buzzes that are due.
    pub fn haptics(&mut self) -> Vec<Haptic> {
        std::mem::take(&mut self.haptics)
    }

    /// Takes the pose that a simulated head should return to, after a load or a new game.
    pub fn placed(&mut self) -> Option<Pose> {
        self.placed.take()
    }

    /// Whether the player has chosen to quit.
    pub fn is_quitting(&self) -> bool {
        self.quitting
    }

    fn carry_out(&mut self, effect: Effect) -> Result<(), ActorError> {
        match effect {
            Effect::Save(Slot::AUTO) if !self.services.autosave => {}
            Effect::Save(slot) => self.save(slot),
            Effect::Load(slot) => self.load(slot),
            Effect::Configure(config) => self.configure(config)?,
            Effect::Scored(score) => {
                self.learn_score(self.stored_level, score);
                if self.services.autosave {
                    self.update_bests(Some(score));
                }
            }
            Effect::NextLevel => self.send_reader(Errand::Next),
            Effect::OfferHeists => self.offer_heists().and_then(|()| self.offer_chapters())?,
            Effect::OpenChapter(level) => self.open_chapter(level)?,
            Effect::LeaveHeists => self.leave_heists()?,
            Effect::Quit => self.quitting = true,
            Effect::Place(head) => self.placed = Some(head),
            // Only a few are kept, so a caller without controllers need not take them.
            Effect::Haptic(haptic) if self.haptics.len() < 16 => self.haptics.push(haptic),
            _ => {}
        }
        Ok(())
    }

    fn configure(&mut self, config: Config) -> Result<(), ActorError> {
        if let Some(settings) = &self.settings {
            self.unsettled = true;
            settings.send([Config::clone(&self.game.frame().config), config.clone()]);
        }
        self.enter_or_tell(Entry::Settings(config))
    }

    fn hear_services(&mut self) -> Result<(), ActorError> {
        self.hear_storage()?;
        self.hear_reader()?;
        self.hear_heists()?;
        match self.watcher.as_ref().and_then(Watcher::edited) {
            Some(Ok(mut level)) => {
                level.warnings().iter().for_each(|warning| tracing::warn!("{warning}"));
                let misfits = level.replace(&self.game.frame().level);
                self.enter_or_tell(Entry::Reload(level.into()))?;
                for cause in misfits {
                    self.tell(&format!(
                        "Level reloaded, without a part of the trial's start: {cause}"
                    ))?;
                }
            }
            Some(Err(faults)) => self.tell(&format!("Not reloaded: {faults}"))?,
            None => {}
        }
        [self.troubles(), self.speakers.reports()]
            .concat()
            .iter()
            .try_for_each(|text| self.tell(text))
    }

    /// What has gone wrong with the recording and the settings' file since last asked.
    fn troubles(&mut self) -> Vec<String> {
        let unrecorded = self.writer.iter().filter_map(Writer::fault);
        let unrecorded = unrecorded.map(|fault| (Written::Recording, fault.to_string()));
        let unkept = self.settings.iter().flat_map(SettingsHandle::replies);
        let unkept =
            unkept.map(|it| (Written::Settings, format!("The settings can't be kept: {it}")));
        let troubles = Vec::from_iter(unrecorded.chain(unkept));
        self.unwritten.extend(troubles.iter().cloned());
        troubles.into_iter().map(|(_, cause)| cause).collect()
    }

    fn enter_or_tell(&mut self, entry: Entry) -> Result<(), ActorError> {
        let outcome = self.enter(entry);
        self.tell_of_refusal(outcome)
    }

    fn tell_of_refusal(&mut self, outcome: Result<(), Error>) -> Result<(), ActorError> {
        match outcome {
            Ok(()) => Ok(()),
            Err(Error::Failed(failure)) => Err(failure),
            Err(refusal) => self.tell(&format!("Not loaded: {refusal}")),
        }
    }

    /// Tells of trouble, in the log and in the game.
    fn tell(&mut self, text: &str) -> Result<(), ActorError> {
        tracing::warn!("{text}");
        self.enter_or_tell(Entry::Notice(text.to_owned()))
    }
}

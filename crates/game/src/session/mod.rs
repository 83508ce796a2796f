//! A game joined to the world outside: its slots, speakers, recording, settings and level file.

mod scribe;
mod services;
mod slots;
mod speakers;
mod watcher;

use std::path::PathBuf;

use sixfold_actor::Failure;
use sixfold_core::{Haptic, Pose, Sample};
use sixfold_persistence::{Request, StorageHandle};

use crate::record::Writer;
use crate::save::Save;
use crate::{Config, Effect, Entry, Error, Frame, Game, Slot};
use scribe::{Scribe, ScribeHandle};
pub use services::Services;
pub use speakers::Speakers;
use watcher::Watcher;

/// A [`Game`] and its services. Whatever goes wrong with a service is told to the player as a
/// notice, and the game goes on.
pub struct Session {
    game: Game,
    storage: StorageHandle<Save>,
    speakers: Speakers,
    writer: Option<Writer>,
    watcher: Option<Watcher>,
    scribe: Option<ScribeHandle>,
    services: Services,
    haptics: Vec<Haptic>,
    placed: Option<Pose>,
    quitting: bool,
    /// Whether the disk has been asked for anything since it was last waited for.
    unsettled: bool,
    /// The frame before an actor failed, and the entry that it failed on.
    wreck: Option<(Frame, Entry)>,
}

impl Session {
    /// Starts the services.
    ///
    /// # Errors
    /// If the recording or the WAV file can't be begun.
    pub fn start(game: Game, services: Services) -> Result<Self, Error> {
        let frame = game.frame();
        let mut session = Self {
            storage: services.storage(&frame.config)?,
            speakers: Speakers::start(frame, services.speakers, services.wav.as_deref())?,
            writer: services.record.as_ref().map(|path| Writer::create(path, frame)).transpose()?,
            watcher: services.watch.as_deref().and_then(Watcher::start),
            scribe: services.settings.clone().map(Scribe::spawn).transpose()?,
            game,
            services,
            haptics: Vec::new(),
            placed: None,
            quitting: false,
            unsettled: false,
            wreck: None,
        };
        session.ask(Request::List);
        Ok(session)
    }

    /// Plays one frame, and then takes in what the services have answered.
    ///
    /// # Errors
    /// If an actor fails that the game can't do without. Call [`finish`](Self::finish) then.
    pub fn play(&mut self, sample: Sample) -> Result<Frame, Failure> {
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

    /// Waits for the saves and loads that have been begun, and for changed settings to be written.
    ///
    /// # Errors
    /// If an actor fails on a load.
    pub fn settle(&mut self) -> Result<(), Failure> {
        if !std::mem::take(&mut self.unsettled) {
            return Ok(());
        }
        self.storage.flush();
        self.scribe.iter().for_each(ScribeHandle::flush);
        self.hear_services()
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
        if let Err(Error::Failed(_)) = outcome {
            self.wreck = Some((before, entry));
        }
        outcome?;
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

    /// Autosaves, and waits until every file is written. After a fault, it also writes a recording
    /// that reproduces it, and returns where.
    pub fn finish(mut self) -> Option<PathBuf> {
        // A game that was only opened and closed must not push the last autosave aside.
        if self.wreck.is_some() || (self.services.autosave && self.game.frame().number > 0) {
            self.save(Slot::AUTO);
        }
        self.finish_storage();
        self.writer.iter().for_each(Writer::flush);
        self.scribe.iter().for_each(ScribeHandle::flush);
        let troubles = self.troubles().into_iter().chain(self.speakers.finish());
        troubles.for_each(|trouble| tracing::warn!("{trouble}"));

        let (before, entry) = self.wreck?;
        let path = self.services.fault_recording(&before.config);
        let writer =
            Writer::create(&path, &before).inspect_err(|fault| tracing::error!("{fault}")).ok()?;
        writer.write(&entry, None);
        Some(path)
    }

    fn carry_out(&mut self, effect: Effect) -> Result<(), Failure> {
        match effect {
            Effect::Save(Slot::AUTO) if !self.services.autosave => {}
            Effect::Save(slot) => self.save(slot),
            Effect::Load(slot) => self.load(slot),
            Effect::Configure(config) => self.configure(config)?,
            Effect::Quit => self.quitting = true,
            Effect::Place(head) => self.placed = Some(head),
            // Only a few are kept, so a caller without controllers need not take them.
            Effect::Haptic(haptic) if self.haptics.len() < 16 => self.haptics.push(haptic),
            Effect::Haptic(_) | Effect::SwitchedOff(_) => {}
        }
        Ok(())
    }

    fn configure(&mut self, config: Config) -> Result<(), Failure> {
        if let Some(scribe) = &self.scribe {
            self.unsettled = true;
            scribe.send([Config::clone(&self.game.frame().config), config.clone()]);
        }
        self.enter_or_tell(Entry::Settings(config))
    }

    fn hear_services(&mut self) -> Result<(), Failure> {
        self.hear_storage()?;
        match self.watcher.as_ref().and_then(Watcher::edited) {
            Some(Ok(level)) => {
                level.warnings().iter().for_each(|warning| tracing::warn!("{warning}"));
                self.enter_or_tell(Entry::Reload(level))?;
            }
            Some(Err(faults)) => self.tell(&format!("Not reloaded: {faults}"))?,
            None => {}
        }
        self.troubles().iter().try_for_each(|text| self.tell(text))
    }

    /// What has gone wrong with the recording, the settings' file and the sound since last asked.
    fn troubles(&self) -> Vec<String> {
        let unrecorded = self.writer.iter().filter_map(Writer::fault).map(|it| it.to_string());
        let unkept = self.scribe.iter().flat_map(ScribeHandle::replies);
        let unkept = unkept.map(|fault| format!("The settings can't be kept: {fault}"));
        unrecorded.chain(unkept).chain(self.speakers.reports()).collect()
    }

    fn enter_or_tell(&mut self, entry: Entry) -> Result<(), Failure> {
        match self.enter(entry) {
            Ok(()) => Ok(()),
            Err(Error::Failed(failure)) => Err(failure),
            Err(refusal) => self.tell(&format!("Not loaded: {refusal}")),
        }
    }

    /// Tells of trouble, in the log and in the game.
    fn tell(&mut self, text: &str) -> Result<(), Failure> {
        tracing::warn!("{text}");
        self.enter_or_tell(Entry::Notice(text.to_owned()))
    }
}

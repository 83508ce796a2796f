//! A game joined to the world outside: its slots, speakers, recording and level file.

mod services;
mod speakers;
mod watcher;

use std::path::{Path, PathBuf};

use sixfold_actor::Failure;
use sixfold_core::{Haptic, Pose, Sample};
use sixfold_document::{Fault, Node};
use sixfold_persistence::{Reply, Request, StorageHandle};
use sixfold_player::{Mode, Player};

use crate::config::keep_changes;
use crate::record::Writer;
use crate::save::Save;
use crate::{Config, Effect, Entry, Error, Frame, Game, Slot, SlotInfo};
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
    services: Services,
    haptics: Vec<Haptic>,
    placed: Option<Pose>,
    quitting: bool,
    /// Whether storage has been asked for anything since it was last waited for.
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

    /// Begins to save the last frame. The autosave never takes a caught player.
    pub fn save(&mut self, slot: Slot) {
        let frame = self.game.frame();
        if slot != Slot::AUTO || frame.game.state::<Player>().mode() != Mode::Caught {
            self.ask(Request::Write(slot, Save::of(frame)));
        }
    }

    /// Begins to load a slot. The game goes on until it has been read.
    pub fn load(&mut self, slot: Slot) {
        self.ask(Request::Read(slot));
    }

    /// Waits for the saves and loads that have been begun.
    ///
    /// # Errors
    /// If an actor fails on a load.
    pub fn settle(&mut self) -> Result<(), Failure> {
        if !std::mem::take(&mut self.unsettled) {
            return Ok(());
        }
        self.storage.flush();
        self.hear_services()
    }

    /// Loads a slot at once.
    ///
    /// # Errors
    /// If it is empty or refused.
    pub fn load_now(&mut self, slot: Slot) -> Result<(), Error> {
        self.settle()?;
        self.load(slot);
        self.storage.flush();
        let Some(Reply::Read(_, stored)) = self.storage.replies().next() else {
            return Err(
                Fault::in_file(format!("slot {slot}"), "the storage service has stopped").into()
            );
        };
        let stored = stored.map_err(Fault::from)?;
        self.enter(Entry::Load(Node::json(&stored.name, &stored.bytes)?))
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
        self.storage.flush();
        for reply in self.storage.replies() {
            if let Reply::Written(slot, Err(error)) = reply {
                tracing::error!("{}", not_saved(slot, &error));
            }
        }
        self.writer.iter().for_each(Writer::flush);
        let faults = self.writer.iter().filter_map(Writer::fault).map(|fault| fault.to_string());
        faults.chain(self.speakers.finish()).for_each(|fault| tracing::warn!("{fault}"));

        let (before, entry) = self.wreck?;
        let path = self.services.fault_recording(&before.config);
        let writer =
            Writer::create(&path, &before).inspect_err(|fault| tracing::error!("{fault}")).ok()?;
        writer.write(&entry, None);
        Some(path)
    }

    fn ask(&mut self, request: Request<Save>) {
        self.unsettled = true;
        self.storage.send(request);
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
        let keep = |path: &Path| keep_changes(path, &self.game.frame().config, &config).err();
        if let Some(fault) = self.services.settings.as_deref().and_then(keep) {
            self.tell(&format!("The settings can't be kept: {fault}"))?;
        }
        self.enter_or_tell(Entry::Settings(config))
    }

    fn hear_services(&mut self) -> Result<(), Failure> {
        for reply in self.storage.replies().collect::<Vec<_>>() {
            match reply {
                Reply::Written(Slot::AUTO, Ok(())) => {}
                Reply::Written(slot, Ok(())) => {
                    self.enter_or_tell(Entry::Notice(format!("Saved in slot {slot}")))?
                }
                Reply::Written(slot, Err(error)) => self.tell(&not_saved(slot, &error))?,
                Reply::Read(_, Err(error)) => self.tell(&format!("Not loaded: {error}"))?,
                Reply::Read(_, Ok(stored)) => match Node::json(&stored.name, &stored.bytes) {
                    Ok(document) => self.enter_or_tell(Entry::Load(document))?,
                    Err(faults) => self.tell(&format!("Not loaded: {faults}"))?,
                },
                Reply::Listed(slots) => {
                    let slots = slots.into_iter().map(|(slot, summary)| SlotInfo { slot, summary });
                    self.enter_or_tell(Entry::Slots(slots.collect()))?;
                }
                _ => {}
            }
        }
        match self.watcher.as_ref().and_then(Watcher::edited) {
            Some(Ok(level)) => {
                level.warnings().iter().for_each(|warning| tracing::warn!("{warning}"));
                self.enter_or_tell(Entry::Reload(level))?;
            }
            Some(Err(faults)) => self.tell(&format!("Not reloaded: {faults}"))?,
            None => {}
        }
        let fault = self.writer.as_ref().and_then(Writer::fault).map(|fault| fault.to_string());
        fault.into_iter().chain(self.speakers.reports()).try_for_each(|text| self.tell(&text))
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

fn not_saved(slot: Slot, error: &sixfold_persistence::Error) -> String {
    format!("Not saved in slot {slot}: {error}")
}

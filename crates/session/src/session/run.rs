//! Going from one level of a run to the next, and finding the one that the player has come to.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use sixfold_actor::{ActorError, Service, ServiceHandle};
use sixfold_core::Slot;
use sixfold_document::{Fault, Node};
use sixfold_level::{Heist, Level};
use sixfold_persistence::Store;
use sixfold_sim::{Entry, Error, Score, Summary};

use super::slots::parsed;
use super::watcher::Watcher;
use crate::Session;
use crate::saves::{BESTS, LevelSlots, last_heist};

/// More requests than a player can make while a slow disk reads a level.
const BACKLOG: usize = 64;

/// Reads levels on its own thread. Each reply has the level that it was asked of.
pub(super) type ReaderHandle = ServiceHandle<(Arc<Level>, Errand), (Arc<Level>, Found)>;

pub(super) enum Errand {
    /// Read the next level.
    Next,
    /// Find the place that this autosave stands for, in this folder of saves.
    Resume(Node, PathBuf),
    /// Find the heist that was played last, in this folder of saves.
    LastHeist(PathBuf),
    /// Read the bests that this folder of saves has.
    Bests(PathBuf),
}

pub(super) enum Found {
    Next(Result<Arc<Level>, Fault>),
    Place(Place),
    LastHeist(Heist),
    Bests(Score),
}

/// What becomes of the autosave that a level has already, when the player goes there.
#[derive(Clone, Copy)]
pub(super) enum Arrival {
    /// A new game begins, and a notice tells of the autosave.
    Afresh,
    /// Play goes on from it.
    Resumes,
    /// Likewise, but a new game replaces one that has reached the goal.
    UnlessFinished,
}

/// Where the player has come to in a run.
pub(super) struct Place {
    /// The level, if it is a later one.
    pub(super) level: Option<Arc<Level>>,
    pub(super) save: Node,
}

impl Place {
    /// Goes on from a level and its autosave, for as long as that is finished and the next level has
    /// an autosave too.
    pub(super) fn find(first: &Level, save: Node, folder: &Path) -> Self {
        let (mut place, mut following) = (Self { level: None, save }, None);
        let mut id = first.id();
        while Summary::of(&place.save, None).is_ok_and(|it| it.finished && it.level == id) {
            let Some(Ok(next)) = following.get_or_insert_with(|| first.following()).next() else {
                break;
            };
            let save = parsed(LevelSlots::new(folder, &next).read(Slot::AUTO)).ok();
            let is_its_own =
                |save: &Node| Summary::of(save, None).is_ok_and(|it| it.level == next.id());
            let Some(save) = save.filter(is_its_own) else { break };
            (id, place) = (next.id(), Self { level: Some(Arc::new(next)), save });
        }
        place
    }
}

pub(super) struct Reader;

impl Reader {
    pub(super) fn spawn() -> std::io::Result<ReaderHandle> {
        ServiceHandle::spawn("level reader", BACKLOG, || Self)
    }
}

impl Service for Reader {
    type Request = (Arc<Level>, Errand);
    type Reply = (Arc<Level>, Found);

    fn serve(&mut self, (level, errand): Self::Request, replies: &mut Vec<Self::Reply>) {
        let found = match errand {
            Errand::Next => level.read_next().map(|next| Found::Next(next.map(Arc::new))),
            Errand::Resume(save, folder) => Some(Found::Place(Place::find(&level, save, &folder))),
            Errand::LastHeist(folder) => last_heist(&folder).map(Found::LastHeist),
            Errand::Bests(folder) => kept_bests(&folder, &level).map(Found::Bests),
        };
        replies.extend(found.map(|found| (level, found)));
    }
}

/// The bests that a folder of saves has for a level. A file that can't be read is reported when
/// that level is played.
fn kept_bests(folder: &Path, level: &Level) -> Option<Score> {
    let file = parsed(LevelSlots::new(folder, level).read_note(BESTS)).ok()?;
    Score::from_bests(&file, level.id()).ok()
}

/// A level is known by its file, since an edit may change its id. A built-in one has only its id.
fn is_same(one: &Level, other: &Level) -> bool {
    one.path() == other.path() && (one.path().is_some() || one.id() == other.id())
}

impl Session {
    pub(super) fn send_reader(&mut self, errand: Errand) {
        self.unsettled = true;
        self.reader.send((Arc::clone(&self.game.frame().level), errand));
    }

    /// Loads what a slot held. An autosave may stand for that of a later level.
    pub(super) fn take_save(&mut self, slot: Slot, save: Node) -> Result<(), ActorError> {
        let frame = self.game.frame();
        match self.services.folder(&frame.config) {
            Some(folder) if slot == Slot::AUTO && frame.level.has_next() => {
                self.send_reader(Errand::Resume(save, folder.clone()));
                Ok(())
            }
            _ => self.enter_or_tell(Entry::Load(save)),
        }
    }

    pub(super) fn hear_reader(&mut self) -> Result<(), ActorError> {
        for (asked_of, found) in self.reader.replies().collect::<Vec<_>>() {
            let outcome = match found {
                Found::LastHeist(heist) => {
                    self.heists.iter_mut().for_each(|it| it.last = it.last.or(Some(heist)));
                    Ok(())
                }
                Found::Bests(kept) => {
                    self.learn_score(asked_of.id(), kept);
                    Ok(())
                }
                // A second press of the button must not go on again, or start the new level twice.
                _ if !is_same(&asked_of, &self.game.frame().level) => Ok(()),
                Found::Next(Ok(next)) => self.go_on_to(next, Arrival::Afresh),
                Found::Next(Err(fault)) => {
                    Ok(self.tell(&format!("Not loaded: {}", fault.cause()))?)
                }
                Found::Place(place) => self.resume(place),
            };
            self.tell_of_refusal(outcome)?;
        }
        Ok(())
    }

    pub(super) fn resume(&mut self, place: Place) -> Result<(), Error> {
        if let Some(level) = place.level {
            // Nothing may change for a save that will be refused.
            sixfold_sim::check_save(&place.save, Some(&level), &self.game.frame().registry)?;
            self.enter(Entry::NextLevel(level))?;
        }
        self.enter(Entry::Load(place.save))
    }

    /// Both levels are autosaved, so that the first one's autosave leads to the second's.
    pub(super) fn go_on_to(&mut self, next: Arc<Level>, arrival: Arrival) -> Result<(), Error> {
        if self.services.autosave {
            self.save(Slot::AUTO);
        }
        self.enter(Entry::NextLevel(next))?;
        self.settle()?;
        let autosave = self.game.frame().present.slots.iter().find(|it| it.slot == Slot::AUTO);
        let finished = autosave.map(|it| it.summary.as_ref().is_ok_and(|it| it.finished));
        match (finished, arrival) {
            (Some(_), Arrival::Resumes) | (Some(false), Arrival::UnlessFinished) => {
                self.load_now(Slot::AUTO)?
            }
            (Some(_), Arrival::Afresh) => {
                let text =
                    "This level has an older autosave. To go on from that, load it in the menu now";
                self.enter(Entry::Notice(text.to_owned()))?;
            }
            _ if self.services.autosave => self.save(Slot::AUTO),
            _ => {}
        }
        Ok(())
    }

    /// Another level has begun, and has its own file to watch.
    pub(super) fn watch_level(&mut self) {
        let level = &self.game.frame().level;
        level.warnings().iter().for_each(|warning| tracing::warn!("{warning}"));
        self.watcher = self
            .services
            .watch
            .as_ref()
            .and(level.path())
            .and_then(|path| Watcher::start(path, level));
    }
}

//! Makes heists on a thread of its own while play goes on, and takes the player to them and back.

use std::fmt::Debug;
use std::panic::RefUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use sixfold_actor::{ActorError, Service, ServiceHandle};
use sixfold_level::{Heist, Level};
use sixfold_sim::{Entry, HeistMenu};

use super::run::Arrival;
use crate::Session;

/// More changes of mind than a player can have before the thread has dropped the first.
const BACKLOG: usize = 64;

/// Where a session gets its heists. The generator plays the game to prove them, so it stands above
/// this crate, and a program hands it in through [`Services`](crate::Services).
pub trait HeistSource: Debug + Send + Sync + RefUnwindSafe {
    /// Makes a heist's level, and gives up soon after it is no longer `wanted`.
    ///
    /// # Errors
    /// With why there is none, in words for the player.
    fn make(&self, heist: Heist, wanted: &dyn Fn() -> bool) -> Result<Level, String>;

    /// The time since 1970 began in UTC, which picks the heist of the day and each endless run.
    fn now(&self) -> Duration;
}

type Made = Result<Arc<Level>, String>;

/// Makes one heist at a time. Orders are numbered, and only the latest is wanted.
struct Workshop {
    source: Arc<dyn HeistSource>,
    latest: Arc<AtomicU64>,
}

impl Service for Workshop {
    type Request = (u64, Heist);
    type Reply = (u64, Made);

    fn serve(&mut self, (order, heist): Self::Request, replies: &mut Vec<Self::Reply>) {
        let wanted = || self.latest.load(Ordering::Relaxed) == order;
        if wanted() {
            // A panic would end the thread, and leave the player waiting for ever.
            let make = std::panic::AssertUnwindSafe(|| self.source.make(heist, &wanted));
            let made = std::panic::catch_unwind(make);
            let made = made.unwrap_or_else(|_| Err("the generator has a fault".to_owned()));
            replies.push((order, made.map(Arc::new)));
        }
    }
}

pub(super) struct Heists {
    source: Arc<dyn HeistSource>,
    workshop: ServiceHandle<(u64, Heist), (u64, Made)>,
    latest: Arc<AtomicU64>,
    ordered: Option<Heist>,
    made: Option<Made>,
    /// The heist that the player has left last, and the last level that was none.
    pub(super) last: Option<Heist>,
    home: Option<Arc<Level>>,
}

impl Heists {
    pub(super) fn start(source: Arc<dyn HeistSource>) -> std::io::Result<Self> {
        let latest = Arc::new(AtomicU64::new(0));
        let workshop = Workshop { source: Arc::clone(&source), latest: Arc::clone(&latest) };
        let workshop = ServiceHandle::spawn("heist maker", BACKLOG, || workshop)?;
        Ok(Self { source, workshop, latest, ordered: None, made: None, last: None, home: None })
    }

    /// Calls off whatever else is being made.
    fn order(&mut self, heist: Option<Heist>) {
        if heist != self.ordered {
            let order = self.latest.fetch_add(1, Ordering::Relaxed) + 1;
            (self.ordered, self.made) = (heist, None);
            heist.into_iter().for_each(|heist| _ = self.workshop.send((order, heist)));
        }
    }

    pub(super) fn leave(&mut self, level: &Arc<Level>) {
        match level.heist() {
            Some(heist) => self.last = Some(heist),
            None => self.home = Some(Arc::clone(level)),
        }
    }
}

impl Drop for Heists {
    /// The workshop is waited for next, and must not keep the player from quitting.
    fn drop(&mut self) {
        self.order(None);
    }
}

impl Session {
    pub(super) fn offer_heists(&mut self) -> Result<(), ActorError> {
        let Some(heists) = &self.heists else { return Ok(()) };
        let now = heists.source.now();
        let mut menu = HeistMenu::new(Heist::of_day(now), Heist::opening(now.as_micros() as u64));
        (menu.last, menu.home) = (heists.last, heists.home.as_ref().map(|it| it.id()));
        self.enter_or_tell(Entry::Heists(menu))
    }

    /// Makes the heist that the player waits for, or else the next of their run, ahead of time.
    pub(super) fn hear_heists(&mut self) -> Result<(), ActorError> {
        let (frame, Some(heists)) = (self.game.frame(), &mut self.heists) else { return Ok(()) };
        let awaited = frame.awaited_heist();
        heists.order(awaited.map(|it| it.heist).or_else(|| frame.next_heist()));
        for (order, made) in heists.workshop.replies() {
            if order == heists.latest.load(Ordering::Relaxed) {
                heists.made = Some(made);
            }
        }
        match awaited.zip(heists.made.clone()) {
            Some((awaited, Ok(level))) => {
                heists.leave(&frame.level);
                let arrival = if awaited.resumes { Arrival::Resumes } else { Arrival::Afresh };
                let outcome = self.go_on_to(level, arrival);
                self.tell_of_refusal(outcome)?;
                // If the level was refused, this ends the wait.
                self.offer_heists()
            }
            Some((awaited, Err(cause))) => {
                self.offer_heists()?;
                self.tell(&format!("Heist {} can't be made: {cause}", awaited.heist))
            }
            None => Ok(()),
        }
    }

    /// Waits for a heist only if the player does.
    pub(super) fn settle_heists(&mut self) -> Result<(), ActorError> {
        if self.game.frame().awaited_heist().is_some() {
            self.hear_heists()?;
        }
        if self.game.frame().awaited_heist().is_some() {
            self.heists.iter().for_each(|heists| heists.workshop.flush());
            self.hear_heists()?;
        }
        Ok(())
    }

    pub(super) fn leave_heists(&mut self) -> Result<(), ActorError> {
        let Some(heists) = &mut self.heists else { return Ok(()) };
        let Some(home) = heists.home.clone() else { return Ok(()) };
        heists.leave(&self.game.frame().level);
        let outcome = self.go_on_to(home, Arrival::Resumes);
        self.tell_of_refusal(outcome)
    }
}

//! The levels that the menu lists, and the bests that their marks are shown by.

use std::sync::Arc;

use sixfold_actor::ActorError;
use sixfold_core::Name;
use sixfold_level::Level;
use sixfold_sim::{Chapter, Entry, Score};

use super::run::Arrival;
use crate::Session;

impl Session {
    pub(super) fn learn_score(&mut self, level: Name, score: Score) {
        self.scores.insert(level, score.best_with(self.scores.get(&level).copied()));
    }

    pub(super) fn offer_chapters(&mut self) -> Result<(), ActorError> {
        let chapter = |(title, level): &(String, Arc<Level>)| {
            Chapter::new(title, level, self.scores.get(&level.id()).copied())
        };
        let own = self.services.own_levels.iter().map(chapter).map(Chapter::own);
        let chapters = Vec::from_iter(self.services.chapters.iter().map(chapter).chain(own));
        if chapters.is_empty() { Ok(()) } else { self.enter_or_tell(Entry::Chapters(chapters)) }
    }

    pub(super) fn open_chapter(&mut self, id: Name) -> Result<(), ActorError> {
        let Some(level) = self.services.listed().find(|it| it.id() == id).cloned() else {
            return Ok(());
        };
        self.heists.iter_mut().for_each(|heists| heists.leave(&self.game.frame().level));
        let outcome = self.go_on_to(level, Arrival::UnlessFinished);
        self.tell_of_refusal(outcome)
    }
}

//! What is wrong at the start. There is no terminal to refuse a file on, so the game starts without it, and tells the
//! player in a notice.

use std::collections::VecDeque;
use std::fmt::Display;
use std::path::Path;

use sixfold_core::GameTime;
use sixfold_game::{Entry, Error, Session};

pub(crate) struct Troubles {
    /// The long beginning of each path, which a notice leaves out.
    folder: String,
    untold: VecDeque<String>,
    /// Whether the first of those is being shown.
    is_shown: bool,
    /// When that leaves the screen, or the notice that has pushed it aside.
    busy_until: GameTime,
}

impl Troubles {
    pub(crate) fn in_folder(folder: &Path) -> Self {
        let folder = folder.join("").display().to_string();
        Self { folder, untold: VecDeque::new(), is_shown: false, busy_until: GameTime::default() }
    }

    /// The log gets all of it, and the notice its first line.
    pub(crate) fn add(&mut self, text: &str) {
        tracing::warn!("{text}");
        self.untold.push_back(text.replace(&self.folder, ""));
    }

    pub(crate) fn refuse(&mut self, cause: impl Display) {
        self.add(&format!("Not loaded: {cause}"));
    }

    /// Shows each in turn. One that a level's own notice pushes aside is shown again after that.
    pub(crate) fn tell(&mut self, session: &mut Session) -> Result<(), Error> {
        let until =
            |session: &Session| session.game().frame().present.notice.as_ref().map(|it| it.until);
        if session.game().frame().present.clock < self.busy_until {
            if let Some(other) = until(session).filter(|it| self.is_shown && *it != self.busy_until)
            {
                (self.is_shown, self.busy_until) = (false, other);
            }
            return Ok(());
        }
        self.untold.pop_front_if(|_| std::mem::take(&mut self.is_shown));
        if let Some(text) = self.untold.front() {
            session.enter(Entry::Notice(text.clone()))?;
            (self.is_shown, self.busy_until) = (true, until(session).unwrap_or_default());
        }
        Ok(())
    }
}

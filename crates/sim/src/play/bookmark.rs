//! Keeping a whole simulation as it stands, to return to it.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::footprints::Footprints;
use super::simulation::runner_maker;
use crate::save::History;
use crate::{Controls, Error, Frame, Simulation};

/// A [`Simulation`] as it stood after one entry. Unlike a [`Frame`], it has the rewind history too.
pub struct Bookmark {
    frame: Frame,
    timeline: sixfold_timeline::Bookmark<Controls>,
    footprints: Footprints,
    left: BTreeMap<usize, History>,
}

impl Bookmark {
    /// The frame that it was made at.
    pub fn frame(&self) -> &Frame {
        &self.frame
    }
}

impl Simulation {
    /// The game as it stands. Bookmarks share their history, but one that is made while a rewind is
    /// held has a copy of all that this has undone.
    pub fn bookmark(&self) -> Bookmark {
        Bookmark {
            frame: self.frame.clone(),
            timeline: self.timeline.bookmark(),
            footprints: self.footprints.clone(),
            left: self.left.clone(),
        }
    }

    /// Goes back or forward to a bookmark of this game, in whichever level and with whichever
    /// settings. The same entries then give the same frames as they did from there.
    ///
    /// # Errors
    /// If an actor fails. The game can't go on then.
    pub fn return_to(&mut self, bookmark: &Bookmark) -> Result<(), Error> {
        let (now, then) = (&self.frame, &bookmark.frame);
        let same_actors = Arc::ptr_eq(&now.level, &then.level)
            && now.config == then.config
            && now.present.switched_off == then.present.switched_off;
        self.frame = then.clone();
        if !same_actors {
            self.senses = self.start_senses(&then.config)?;
            let world = self.start_world(&then.level, &then.config)?;
            self.timeline.replace_runner(world, runner_maker(then));
        }
        self.senses.restore(&then.senses)?;
        self.timeline.return_to(&bookmark.timeline)?;
        if then.present.in_menu {
            self.timeline.runner_mut().restore(&then.world)?;
        }
        self.footprints.clone_from(&bookmark.footprints);
        self.left.clone_from(&bookmark.left);
        self.effects.clear();
        Ok(())
    }
}

use std::io;
use std::path::PathBuf;

use sixfold_actor::{Service, ServiceHandle};
use sixfold_document::Fault;

use crate::Config;
use crate::config::keep_changes;

/// More changes than anyone clicks through while a disk is slow.
const BACKLOG: usize = 64;

/// Is given the settings before and after each change, and answers only with what went wrong.
pub(super) type ScribeHandle = ServiceHandle<[Config; 2], Fault>;

/// Keeps the settings that are changed in the game in the player's config file.
pub(super) struct Scribe(PathBuf);

impl Scribe {
    pub(super) fn spawn(path: PathBuf) -> io::Result<ScribeHandle> {
        ServiceHandle::spawn("settings", BACKLOG, || Self(path))
    }
}

impl Service for Scribe {
    type Request = [Config; 2];
    type Reply = Fault;

    fn serve(&mut self, [old, new]: [Config; 2], replies: &mut Vec<Fault>) {
        replies.extend(keep_changes(&self.0, &old, &new).err());
    }
}

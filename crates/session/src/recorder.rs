use std::fs::File;
use std::io;
use std::path::Path;

use sixfold_actor::{Service, ServiceHandle};
use sixfold_document::Fault;
use sixfold_sim::record::Record;
use sixfold_sim::{Entry, Frame};
use sixfold_timeline::Recorder;

/// Ten seconds of frames may wait for a slow disk before the game does.
const BACKLOG: usize = 900;

/// Writes a recording as play goes. Hashing and writing happen on its own thread.
pub(crate) struct Writer {
    service: ServiceHandle<(Entry, Option<Frame>), Fault>,
}

struct RecordingFile {
    name: String,
    /// `None` once a write has failed.
    recorder: Option<Recorder<File>>,
}

impl Writer {
    /// Begins a recording that goes on from a frame.
    pub(crate) fn create(path: &Path, start: &Frame) -> Result<Self, Fault> {
        let name = path.display().to_string();
        let begin = || {
            let start = Record::encode_start(start)?;
            let mut recorder = Recorder::new(File::create(path)?)?;
            recorder.write(&start)?;
            let file = RecordingFile { name: name.clone(), recorder: Some(recorder) };
            ServiceHandle::spawn("recorder", BACKLOG, || file)
        };
        begin().map(|service| Self { service }).map_err(|error| unwritable(&name, &error))
    }

    /// Adds an entry, and the frame that it led to unless it led to a fault.
    pub(crate) fn write(&self, entry: &Entry, after: Option<&Frame>) {
        let after = after.filter(|_| matches!(entry, Entry::Frame(_)));
        self.service.send((entry.clone(), after.cloned()));
    }

    /// Why the recording has ended, if it just has.
    pub(crate) fn fault(&self) -> Option<Fault> {
        self.service.replies().next()
    }

    pub(crate) fn flush(&self) {
        self.service.flush();
    }
}

impl Service for RecordingFile {
    type Request = (Entry, Option<Frame>);
    type Reply = Fault;

    fn serve(&mut self, (entry, after): Self::Request, replies: &mut Vec<Fault>) {
        let Some(recorder) = &mut self.recorder else { return };
        let written =
            Record::encode_entry(entry, after.as_ref()).and_then(|bytes| recorder.write(&bytes));
        if let Err(error) = written {
            self.recorder = None;
            replies.push(unwritable(&self.name, &error));
        }
    }
}

fn unwritable(name: &str, error: &io::Error) -> Fault {
    Fault::in_file(name, format!("the recording can't be written: {error}"))
}

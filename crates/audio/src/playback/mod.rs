//! The service that plays each frame's mix.

mod devices;
mod ears;
mod mixer;
mod part;
mod reverb;
mod speakers;
mod tape;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::io;

use sixfold_actor::{Service, ServiceHandle};
use sixfold_core::Name;

use crate::{Library, Mix};
pub use devices::{find_device, list_devices};
use speakers::Speakers;
use tape::Tape;

/// Where sound goes.
#[derive(Debug)]
#[non_exhaustive]
pub enum Sink {
    /// The audio device that each [`Mix`] names, or else the default one. Without any, playback is
    /// silent and keeps looking.
    Speakers,
    /// A WAV file of 16-bit stereo at 48 kHz, as long as all the mixes together.
    Wav(File),
}

/// What playback has to say.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Report {
    /// There is no device. This is said once for each time that it goes missing.
    #[error("no audio device, so the game is silent: {0}")]
    NoDevice(String),
    /// The device that was named isn't there or won't open, so the default one plays until it does.
    #[error(
        "there is no audio device {0:?} that works, so the default one plays; `sixfold doctor` lists them"
    )]
    NoSuchDevice(Name),
    /// The file can't be written, and ends here.
    #[error("the WAV file can't be written: {0}")]
    Unwritable(String),
}

enum Output {
    Speakers(Box<Speakers>),
    Tape(Box<Tape>),
    Broken,
}

enum Request {
    Play(Mix),
    Stock(Library),
    Release,
}

struct Player {
    output: Output,
    library: Library,
}

impl Service for Player {
    type Request = Request;
    type Reply = Report;

    fn serve(&mut self, request: Request, replies: &mut Vec<Report>) {
        match (request, &mut self.output) {
            (Request::Stock(library), _) => self.library = library,
            (Request::Play(mix), Output::Speakers(speakers)) => {
                replies.extend(speakers.follow(&mix, &mut self.library));
            }
            (Request::Play(mix), Output::Tape(tape)) => {
                if let Err(error) = tape.follow(&mix, &mut self.library) {
                    self.output = Output::Broken;
                    replies.push(Report::Unwritable(error.to_string()));
                }
            }
            (Request::Release, Output::Speakers(speakers)) => speakers.release(),
            (Request::Release, _) | (Request::Play(_), Output::Broken) => {}
        }
    }
}

/// A running service that makes a [`Sink`] follow each [`Mix`]. Dropping it finishes the file.
pub struct Playback {
    service: ServiceHandle<Request, Report>,
    may_skip: bool,
}

impl Playback {
    /// Starts the service on its own thread.
    ///
    /// # Errors
    /// If the file can't be begun, or the system has no thread to give.
    pub fn spawn(sink: Sink, library: Library) -> io::Result<Self> {
        let tape = match sink {
            Sink::Speakers => None,
            Sink::Wav(file) => Some(Box::new(Tape::new(file).map_err(io::Error::other)?)),
        };
        let may_skip = tape.is_none();
        // A device is opened on the service's thread, as some systems need.
        let make = || Player {
            output: tape.map_or_else(|| Output::Speakers(Box::default()), Output::Tape),
            library,
        };
        let backlog = if may_skip { 2 } else { 256 };
        Ok(Self { service: ServiceHandle::spawn("playback", backlog, make)?, may_skip })
    }

    /// Plays a frame. Speakers that are behind skip it; a file never does.
    pub fn play(&self, mix: Mix) {
        let request = Request::Play(mix);
        // A dead service has printed why, and the game goes on without sound.
        _ = if self.may_skip { self.service.offer(request) } else { self.service.send(request) };
    }

    /// Uses other sounds from now on.
    pub fn stock(&self, library: Library) {
        self.service.send(Request::Stock(library));
    }

    /// Closes the audio device until the next frame is played. A stream that is left open keeps a phone awake.
    pub fn release(&self) {
        self.service.send(Request::Release);
    }

    /// Waits until every frame so far has been played.
    pub fn flush(&self) {
        self.service.flush();
    }

    /// What it has had to say since it was last asked.
    pub fn reports(&self) -> impl Iterator<Item = Report> {
        self.service.replies()
    }
}

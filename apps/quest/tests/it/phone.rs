//! An activity whose display gives a frame only when the test asks for one. Between frames it is as a runtime that
//! has stopped answering.

use std::path::Path;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use sixfold_core::{Intent, Sample};
use sixfold_game::{Frame, Slot, Summary, list_saves};
use sixfold_orchestrator::{Display, DisplayError, FrameInput, FrameOutput};
use sixfold_quest::{Activity, Event};

pub(crate) const PATIENCE: Duration = Duration::from_secs(60);

struct ByHand(Receiver<Sample>, Sender<Frame>);

impl Display for ByHand {
    fn wait(&mut self) -> Result<Option<FrameInput>, DisplayError> {
        let mut input = FrameInput::default();
        input.sample = self.0.recv()?;
        Ok(Some(input))
    }

    fn show(&mut self, output: &FrameOutput) -> Result<(), DisplayError> {
        Ok(self.1.send(output.frame.clone()).map_err(|_| "nobody looks")?)
    }
}

pub(crate) struct Phone {
    /// Dropping this loses the runtime.
    pub(crate) samples: Option<Sender<Sample>>,
    frames: Receiver<Frame>,
    pub(crate) woken: Receiver<()>,
    pub(crate) activity: Activity,
    /// What each frame is given.
    pub(crate) sample: Sample,
}

impl Phone {
    pub(crate) fn created(folder: &Path) -> Self {
        let (samples, frames, woken) = (channel(), channel(), channel());
        let open = |_: &_| Ok(ByHand(samples.1, frames.0));
        let activity =
            Activity::create(folder.to_owned(), open, move || _ = woken.0.send(())).unwrap();
        Self {
            samples: Some(samples.0),
            frames: frames.1,
            woken: woken.1,
            activity,
            sample: Sample::default(),
        }
    }

    pub(crate) fn resumed(folder: &Path) -> Self {
        let phone = Self::created(folder);
        phone.activity.handle(Event::Resume);
        phone
    }

    /// Gives that many frames, and returns the last that was shown.
    pub(crate) fn frames(&self, count: usize) -> Frame {
        let frame = |_| {
            self.samples.as_ref().unwrap().send(self.sample.clone()).unwrap();
            self.frames.recv_timeout(PATIENCE).unwrap()
        };
        (0..count).map(frame).reduce(|_, later| later).unwrap()
    }

    pub(crate) fn press(&mut self, intent: Intent) -> Frame {
        self.sample.keys = intent.into();
        self.frames(2);
        self.sample.keys = Default::default();
        self.frames(2)
    }
}

/// What the newest autosave on the disk says of itself.
pub(crate) fn autosave(folder: &Path) -> Option<Summary> {
    let saves =
        list_saves(&folder.join("savegames")).into_iter().filter(|it| it.slot == Slot::AUTO);
    saves.map(|it| it.summary.unwrap()).max_by_key(|it| it.written)
}

/// The folder as a process that is killed now would leave it.
pub(crate) fn copy(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for entry in std::fs::read_dir(from).unwrap().map(Result::unwrap) {
        match entry.path().is_dir() {
            true => copy(&entry.path(), &to.join(entry.file_name())),
            false => _ = std::fs::copy(entry.path(), to.join(entry.file_name())).unwrap(),
        }
    }
}

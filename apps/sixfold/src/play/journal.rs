//! `--status` and `--messages`.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use sixfold_actor::Tapped;
use sixfold_document::Fault;
use sixfold_game::{Frame, Remark};

use crate::CommandError;
use crate::cli::Outputs;

pub(super) struct Journal {
    status: Option<Outlet>,
    messages: Option<Outlet>,
}

/// A file or standard output. It has no buffer, so whoever follows it sees each frame at once.
struct Outlet {
    path: PathBuf,
    to: Box<dyn Write + Send>,
}

impl Journal {
    pub(super) fn open(outputs: &Outputs) -> Result<Self, CommandError> {
        let open = |path: &Option<PathBuf>| path.as_deref().map(Outlet::open).transpose();
        let mut journal =
            Self { status: open(&outputs.status)?, messages: open(&outputs.messages)? };
        if let Some(messages) = journal.messages.as_mut().filter(|outlet| outlet.is_diagram()) {
            messages.write(Remark::MERMAID_HEAD)?;
        }
        Ok(journal)
    }

    pub(super) fn is_on_stdout(&self) -> bool {
        [&self.status, &self.messages]
            .into_iter()
            .flatten()
            .any(|outlet| outlet.path == Path::new("-"))
    }

    /// Returns `false` once a reader has gone away, as `head` does.
    pub(super) fn write(&mut self, frame: &Frame, tapped: &[Tapped]) -> Result<bool, CommandError> {
        let mut listening = true;
        if let Some(outlet) = &mut self.messages {
            for remark in tapped.iter().filter_map(|tapped| Remark::of(frame.number, tapped)) {
                let line = if outlet.is_diagram() { remark.to_mermaid() } else { remark.to_json() };
                listening &= outlet.write(&line)?;
            }
        }
        if let Some(outlet) = &mut self.status {
            listening &= outlet.write(&frame.status().to_string())?;
        }
        Ok(listening)
    }
}

impl Outlet {
    fn open(path: &Path) -> Result<Self, CommandError> {
        let unwritable =
            |error| Fault::in_file(path.display(), format!("the file can't be written: {error}"));
        let to: Box<dyn Write + Send> = match path == Path::new("-") {
            true => Box::new(io::stdout()),
            false => Box::new(File::create(path).map_err(unwritable)?),
        };
        Ok(Self { path: path.to_owned(), to })
    }

    fn is_diagram(&self) -> bool {
        self.path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("mmd"))
    }

    fn write(&mut self, line: &str) -> Result<bool, CommandError> {
        let line = sixfold_console::escaped(line) + "\n";
        match self.to.write_all(line.as_bytes()).and_then(|()| self.to.flush()) {
            Ok(()) => Ok(true),
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(false),
            Err(error) => Err(CommandError::Failed(format!(
                "{} can't be written: {error}",
                self.path.display()
            ))),
        }
    }
}

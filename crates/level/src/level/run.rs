//! A run of levels, each of which names the `next`.

use std::path::{Path, PathBuf};

use sixfold_core::Name;
use sixfold_document::{Fault, Node, expect_plain_file, written_path};

use super::Level;

/// What comes before and after a level.
#[derive(Clone, Debug)]
pub(super) struct Neighbours {
    /// Where its file names the next.
    next: Option<Node>,
    /// The id and the real path of each level that has led to it.
    pub(super) earlier: Vec<(Name, PathBuf)>,
}

impl Neighbours {
    pub(super) fn of(root: &Node) -> Self {
        Self { next: root.get("next").cloned(), earlier: Vec::new() }
    }
}

impl Level {
    /// The file that it is, or stands within, unless it was read from text.
    pub fn path(&self) -> Option<&Path> {
        self.files.last().map(PathBuf::as_path)
    }

    /// Whether it names a level to follow it.
    pub fn has_next(&self) -> bool {
        self.file.next.is_some()
    }

    /// Reads the level that follows it, if it names one. What follows a [trial](Self::is_trial) is a
    /// trial too.
    ///
    /// # Errors
    /// At the key `next`, if that level is missing or faulty, or has the id of an earlier one.
    pub fn read_next(&self) -> Option<Result<Self, Fault>> {
        let (written, key) = self.file.next.as_ref().zip(self.neighbours.next.as_ref())?;
        let next = self.follow(&written_path(&written.to_string_lossy()));
        Some(next.map_err(|cause| key.fault(format!("the next level can't be played: {cause}"))))
    }

    /// Reads each level that follows it, in order. This ends at a fault, or where the run comes round
    /// to a level that it has had.
    pub fn following(&self) -> impl Iterator<Item = Result<Self, Fault>> + use<> {
        let mut due = self.read_next();
        std::iter::from_fn(move || {
            let next = due.take().filter(|next| !next.as_ref().is_ok_and(Self::has_come_round))?;
            due = next.as_ref().ok().and_then(Self::read_next);
            Some(next)
        })
    }

    fn has_come_round(&self) -> bool {
        self.neighbours.earlier.iter().any(|(id, _)| *id == self.id)
    }

    fn follow(&self, written: &Path) -> Result<Self, String> {
        let mut next = match self.path() {
            Some(own) => self.read_beside(own, written)?,
            None => {
                Self::embedded(written).ok_or("this level is in no folder to look for it in")?
            }
        };
        next.source.trial = self.is_trial().then(Default::default);
        Ok(next)
    }

    fn read_beside(&self, own: &Path, written: &Path) -> Result<Self, String> {
        let path = own.parent().unwrap_or(own).join(written);
        expect_plain_file(&path).map_err(|fault| fault.to_string())?;
        let mut next = Self::read(&path).map_err(|faults| match &faults[..] {
            [first, rest @ ..] if !rest.is_empty() => format!("{first}, and {} more", rest.len()),
            _ => faults.to_string(),
        })?;

        let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let mut earlier = self.neighbours.earlier.clone();
        earlier.extend((!self.has_come_round()).then(|| (self.id, real(own))));
        if let Some((id, twin)) = earlier.iter().find(|it| it.0 == next.id && it.1 != real(&path)) {
            return Err(format!(
                "{} has the id {id:?}, as {} has, so their saves would be mixed up; give one \
                 another \"id\"",
                path.display(),
                twin.display()
            ));
        }
        next.neighbours.earlier = earlier;
        Ok(next)
    }
}

//! The levels that every program has within it.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use sixfold_content::HEISTS;

use super::Level;

impl Level {
    /// The first level, which is played wherever a command or a scenario names none.
    pub fn built_in() -> Self {
        Self::parse("built-in", sixfold_content::LEVEL).expect("a test reads the built-in level")
    }

    /// The game's heists, in order, each with its title.
    pub fn campaign() -> &'static [(&'static str, Arc<Self>)] {
        static READ: LazyLock<Vec<(&str, Arc<Level>)>> = LazyLock::new(|| {
            let read = |heist: &sixfold_content::Heist| {
                let level = Level::parse(heist.file, heist.text).expect("a test reads each heist");
                (heist.title, Arc::new(level))
            };
            HEISTS.iter().map(read).collect()
        });
        &READ
    }

    /// The heist that a level without a folder means by that file's name.
    pub(super) fn embedded(file: &Path) -> Option<Self> {
        let index = HEISTS.iter().position(|it| file == Path::new(it.file))?;
        Some(Self::clone(&Self::campaign()[index].1))
    }
}

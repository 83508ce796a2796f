//! Puts the meddling runtime between the game and Monado.

use serde_json::json;
use sixfold_meddler::{FOLDER, Note, Trouble, file};
use tempfile::TempDir;

use super::{Play, VALIDATED};

pub(crate) struct Meddler(TempDir);

impl Meddler {
    /// Starts the game without a mirror, under the validation layers, with these troubles.
    pub(crate) fn start(troubles: &[Trouble], arguments: &[&str]) -> (Self, Play) {
        let meddler = Self(tempfile::tempdir().unwrap());
        troubles.iter().for_each(|trouble| meddler.set(*trouble, true));
        let library = std::env::current_exe().unwrap().with_file_name("libsixfold_meddler.so");
        let (folder, manifest) = (meddler.0.path(), meddler.0.path().join("runtime.json"));
        let runtime =
            json!({ "file_format_version": "1.0.0", "runtime": { "library_path": library } });
        std::fs::write(&manifest, runtime.to_string()).unwrap();
        let own =
            [("XR_RUNTIME_JSON", manifest.to_str().unwrap()), (FOLDER, folder.to_str().unwrap())];
        let arguments = [&["--set", "display.mirror=false"], arguments].concat();
        let play = Play::starting_on_headset(&arguments, &[&VALIDATED[..], &own].concat());
        (meddler, play)
    }

    pub(crate) fn set(&self, trouble: Trouble, on: bool) {
        let file = file(self.0.path(), trouble);
        if on { std::fs::write(file, "") } else { std::fs::remove_file(file) }.unwrap();
    }

    pub(crate) fn note(&self, note: Note) -> String {
        std::fs::read_to_string(file(self.0.path(), note)).unwrap()
    }

    /// The numbers of [`Note::Layer`].
    pub(crate) fn layer(&self) -> Vec<f32> {
        self.note(Note::Layer).split_whitespace().map(|number| number.parse().unwrap()).collect()
    }
}

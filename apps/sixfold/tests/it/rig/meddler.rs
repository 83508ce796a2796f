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
        let layer = json!({ "file_format_version": "1.0.0", "layer": {
            "name": "VK_LAYER_SIXFOLD_meddler", "type": "GLOBAL", "library_path": library, "description": "density maps",
            "api_version": "1.4.0", "implementation_version": "1",
            "functions": { "vkGetInstanceProcAddr": "meddler_look_up", "vkGetDeviceProcAddr": "meddler_look_up_for_device" },
        } });
        let layer_manifest = folder.join("layer.json");
        std::fs::write(&layer_manifest, layer.to_string()).unwrap();
        let mut own = vec![
            ("XR_RUNTIME_JSON", manifest.to_str().unwrap()),
            (FOLDER, folder.to_str().unwrap()),
        ];
        if troubles.iter().any(|it| matches!(it, Trouble::Foveates)) {
            own.push(("VK_ADD_LAYER_PATH", layer_manifest.to_str().unwrap()));
            own.push((
                "VK_INSTANCE_LAYERS",
                "VK_LAYER_SIXFOLD_meddler:VK_LAYER_KHRONOS_validation",
            ));
        }
        let arguments = [&["--set", "display.mirror=false"], arguments].concat();
        let play = Play::starting_on_headset(&arguments, &[&VALIDATED[..], &own].concat());
        (meddler, play)
    }

    pub(crate) fn set(&self, trouble: Trouble, on: bool) {
        let file = file(self.0.path(), trouble);
        if on { std::fs::write(file, "") } else { std::fs::remove_file(file) }.unwrap();
    }

    pub(crate) fn note(&self, note: Note) -> String {
        std::fs::read_to_string(file(self.0.path(), note)).unwrap_or_default()
    }

    /// The numbers of [`Note::Layer`].
    pub(crate) fn layer(&self) -> Vec<f32> {
        self.note(Note::Layer).split_whitespace().map(|number| number.parse().unwrap()).collect()
    }
}

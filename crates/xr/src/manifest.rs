//! The file in which an OpenXR runtime describes itself.

use std::path::{Path, PathBuf};

use sixfold_document::{Fault, Faults, Node};

const NEGOTIATE: &str = "xrNegotiateLoaderRuntimeInterface";

#[derive(Debug, PartialEq)]
pub(crate) struct Manifest {
    /// An absolute path, or a bare name for the system to search for.
    pub(crate) library: PathBuf,
    /// What the library calls the function that a loader begins with.
    pub(crate) negotiate: String,
}

impl Manifest {
    pub(crate) fn read(path: &Path) -> Result<Self, Faults> {
        let root = Node::json_file(path)?;
        let runtime = root.near("runtime");
        let library = runtime.get("library_path").and_then(Node::as_str);
        let library = library.ok_or_else(|| runtime.fault("it names no \"library_path\""))?;
        let renamed = runtime.get("functions").and_then(|it| it.get(NEGOTIATE)?.as_str());
        Ok(Self {
            library: locate(library, path)
                .map_err(|error| Fault::in_file(path.display(), error.to_string()))?,
            negotiate: renamed.unwrap_or(NEGOTIATE).to_owned(),
        })
    }
}

/// A relative path starts at the manifest itself, and the active one is often a link to it.
fn locate(library: &str, manifest: &Path) -> std::io::Result<PathBuf> {
    if !library.contains(['/', '\\']) {
        return Ok(library.into());
    }
    let manifest = if manifest.is_symlink() { &manifest.canonicalize()? } else { manifest };
    std::path::absolute(manifest.with_file_name("").join(library))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(folder: &Path, runtime: &str) -> Result<Manifest, Faults> {
        let path = folder.join("xr.json");
        let text =
            format!("\u{feff}{{ \"file_format_version\": \"1.0.0\",\r\n\"runtime\": {runtime} }}");
        std::fs::write(&path, text).unwrap();
        Manifest::read(&path)
    }

    #[test]
    fn a_library_lies_beside_its_manifest_unless_it_is_a_bare_name() {
        let folder = tempfile::tempdir().unwrap();
        let beside = read(folder.path(), r#"{ "library_path": "./bin/xr.dll", "name": "Mine" }"#);
        let library = folder.path().join("bin/xr.dll");
        assert_eq!(beside, Ok(Manifest { library, negotiate: NEGOTIATE.into() }));

        let bare =
            format!(r#"{{ "library_path": "xr.dll", "functions": {{ "{NEGOTIATE}": "hello" }} }}"#);
        let expected = Manifest { library: "xr.dll".into(), negotiate: "hello".into() };
        assert_eq!(read(folder.path(), &bare), Ok(expected));
    }

    #[test]
    #[cfg(unix)]
    fn a_link_to_a_manifest_is_followed() {
        let [real, linked] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        read(real.path(), r#"{ "library_path": "lib/xr.so" }"#).unwrap();
        let link = linked.path().join("active_runtime.json");
        std::os::unix::fs::symlink(real.path().join("xr.json"), &link).unwrap();
        let library = real.path().canonicalize().unwrap().join("lib/xr.so");
        assert_eq!(Manifest::read(&link).unwrap().library, library);
    }

    #[test]
    fn a_manifest_without_a_library_is_refused_at_its_line() {
        let refusal = read(tempfile::tempdir().unwrap().path(), "{}").unwrap_err().to_string();
        assert!(refusal.ends_with("xr.json:2:12: it names no \"library_path\""), "{refusal}");
    }
}

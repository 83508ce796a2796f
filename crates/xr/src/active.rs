//! Where a system says which OpenXR runtime is the active one.

use std::ffi::OsString;
use std::path::PathBuf;

/// The active runtime's manifest.
pub(crate) fn manifest() -> Option<PathBuf> {
    find(&|name| std::env::var_os(name).filter(|value| !value.is_empty()))
}

/// The value of an environment variable, unless it is unset or empty.
type Environment<'a> = &'a dyn Fn(&str) -> Option<OsString>;

fn find(variable: Environment<'_>) -> Option<PathBuf> {
    variable("XR_RUNTIME_JSON").map(PathBuf::from).or_else(|| match cfg!(windows) {
        true => in_registry().map(|path| expand(&path, variable)),
        false => in_config_folders(variable),
    })
}

#[cfg(windows)]
fn in_registry() -> Option<String> {
    let key = windows_registry::LOCAL_MACHINE.open(r"SOFTWARE\Khronos\OpenXR\1").ok()?;
    key.get_string("ActiveRuntime").ok().filter(|path| !path.is_empty())
}

#[cfg(not(windows))]
fn in_registry() -> Option<String> {
    None
}

/// Fills in each `%NAME%`, which a path in the registry may have.
fn expand(mut text: &str, variable: Environment<'_>) -> PathBuf {
    let mut path = OsString::new();
    while let Some((before, rest)) = text.split_once('%') {
        let known = rest.split_once('%').and_then(|(name, after)| Some((variable(name)?, after)));
        let (value, after) = known.unwrap_or_else(|| ("%".into(), rest));
        path.extend([before.into(), value]);
        text = after;
    }
    path.push(text);
    path.into()
}

/// The user's choice goes before the system's, and one for this processor before a general one.
fn in_config_folders(variable: Environment<'_>) -> Option<PathBuf> {
    let home = || Some(PathBuf::from(variable("HOME")?).join(".config"));
    let users = variable("XDG_CONFIG_HOME").map(PathBuf::from).or_else(home);
    let shared = variable("XDG_CONFIG_DIRS").unwrap_or_else(|| "/etc/xdg".into());
    let folders = users.into_iter().chain(std::env::split_paths(&shared)).chain(["/etc".into()]);
    let names =
        [format!("active_runtime.{}.json", std::env::consts::ARCH), "active_runtime.json".into()];
    folders
        .flat_map(|folder| names.each_ref().map(|name| folder.join("openxr/1").join(name)))
        .find(|path| path.exists())
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    #[test]
    fn variables_in_a_registered_path_are_filled_in_and_other_percent_signs_stay() {
        let variable = |name: &str| (name == "ProgramFiles").then(|| r"D:\Apps".into());
        let path = expand(r"%ProgramFiles%\100% VR\%Unset%\xr.json", &variable);
        assert_eq!(path, Path::new(r"D:\Apps\100% VR\%Unset%\xr.json"));
    }

    #[test]
    fn the_environment_goes_before_the_users_choice_and_that_before_the_systems() {
        let root = tempfile::tempdir().unwrap();
        let variable = |name: &str| match name {
            "HOME" => Some(root.path().join("home").into()),
            "XDG_CONFIG_DIRS" => Some(root.path().join("shared").into()),
            _ => None,
        };
        let special = format!("active_runtime.{}.json", std::env::consts::ARCH);
        let plain = "active_runtime.json";
        for (at, name) in [("shared", plain), ("home/.config", plain), ("home/.config", &special)] {
            let path = root.path().join(at).join("openxr/1").join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(&path, "{}").unwrap();
            assert_eq!(in_config_folders(&variable), Some(path));
        }
        let mine = |name: &str| variable(name).or((name == "XR_RUNTIME_JSON").then(|| "my".into()));
        assert_eq!(find(&mine), Some("my".into()));
    }
}

//! Reaches the active runtime, with or without an OpenXR loader.
//!
//! Windows comes with no loader, and each game is expected to bring one. All that this game needs
//! of a loader is to find the runtime's library and agree on an interface with it, so where there is
//! none it does that itself. Only API layers are missed that way.

use std::error::Error as _;
use std::path::Path;

use libloading::Library;
use openxr as xr;
use xr::sys::{self, NegotiateLoaderInfo, NegotiateRuntimeRequest, pfn};

use crate::Error;
use crate::manifest::Manifest;

/// The one version of the interface between a loader and a runtime.
const INTERFACE: u32 = 1;

pub(crate) fn load() -> Result<xr::Entry, Error> {
    // SAFETY: a library of the loader's name is an OpenXR loader, whose initialisers and entry
    // points behave as the specification says.
    unsafe { xr::Entry::load(&()) }.or_else(|cause| {
        tracing::debug!("going without an OpenXR loader: {cause}");
        load_directly(&crate::active::manifest().ok_or(Error::NotInstalled)?)
    })
}

fn load_directly(manifest: &Path) -> Result<xr::Entry, Error> {
    let Manifest { library: path, negotiate } =
        Manifest::read(manifest).map_err(|faults| Error::Unloadable(faults.to_string()))?;
    let unloadable = |cause: String| Error::Unloadable(format!("{}: {cause}", path.display()));
    let refused = |error: libloading::Error| {
        unloadable(error.source().map_or_else(|| error.to_string(), ToString::to_string))
    };
    // A runtime has threads of its own, so it is never unloaded.
    let library: &Library = Box::leak(Box::new(open(&path).map_err(refused)?));
    // SAFETY: the manifest says that this function of a runtime has that type.
    let negotiate = unsafe { library.get(negotiate.as_str()) }.map_err(refused)?;
    // SAFETY: likewise, it behaves as the specification says.
    let get_address = unsafe { agree(*negotiate) }
        .ok_or_else(|| unloadable("it doesn't offer version 1 of OpenXR".into()))?;
    // SAFETY: this is the runtime's own xrGetInstanceProcAddr, and its library stays loaded.
    unsafe { xr::Entry::from_get_instance_proc_addr(get_address, &()) }
        .map_err(|code| unloadable(code.to_string()))
}

fn open(path: &Path) -> Result<Library, libloading::Error> {
    // The DLLs that a runtime needs lie beside it, where Windows only looks if it is told to.
    #[cfg(windows)]
    if path.is_absolute() {
        use libloading::os::windows::{self, LOAD_WITH_ALTERED_SEARCH_PATH};
        // SAFETY: the user has chosen this library as their runtime, so its initialisers may run.
        let library =
            unsafe { windows::Library::load_with_flags(path, LOAD_WITH_ALTERED_SEARCH_PATH) };
        return library.map(Library::from);
    }
    // SAFETY: the user has chosen this library as their runtime, so its initialisers may run.
    unsafe { Library::new(path) }
}

/// Offers a runtime any OpenXR 1.x, and returns its entry point if it agrees.
///
/// # Safety
/// `negotiate` must behave as `xrNegotiateLoaderRuntimeInterface` is specified to.
unsafe fn agree(
    negotiate: pfn::NegotiateLoaderRuntimeInterface,
) -> Option<pfn::GetInstanceProcAddr> {
    let offer = NegotiateLoaderInfo {
        struct_type: NegotiateLoaderInfo::TYPE,
        struct_version: NegotiateLoaderInfo::VERSION,
        struct_size: size_of::<NegotiateLoaderInfo>(),
        min_interface_version: INTERFACE,
        max_interface_version: INTERFACE,
        min_api_version: xr::Version::new(1, 0, 0),
        max_api_version: xr::Version::new(1, 0x3ff, 0xfff),
    };
    let mut answer = NegotiateRuntimeRequest {
        struct_type: NegotiateRuntimeRequest::TYPE,
        struct_version: NegotiateRuntimeRequest::VERSION,
        struct_size: size_of::<NegotiateRuntimeRequest>(),
        runtime_interface_version: 0,
        runtime_api_version: xr::Version::new(0, 0, 0),
        get_instance_proc_addr: None,
    };
    // SAFETY: both structures are whole, and outlive the call.
    let code = unsafe { negotiate(&raw const offer, &raw mut answer) };
    let agreed = code == sys::Result::SUCCESS
        && answer.runtime_interface_version == INTERFACE
        && answer.runtime_api_version.major() == 1;
    answer.get_instance_proc_addr.filter(|_| agreed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_runtime_whose_library_is_gone_is_named() {
        let folder = tempfile::tempdir().unwrap();
        let manifest = folder.path().join("xr.json");
        std::fs::write(&manifest, r#"{ "runtime": { "library_path": "./gone.dll" } }"#).unwrap();
        let Err(Error::Unloadable(cause)) = load_directly(&manifest) else { panic!("it loaded") };
        assert!(cause.starts_with(folder.path().join("gone.dll").to_str().unwrap()), "{cause}");
    }
}

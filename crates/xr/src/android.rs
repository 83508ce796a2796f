//! What OpenXR needs on Android: the activity, and a thread that Java knows of.

use android_activity::AndroidApp;
use openxr::{self as xr, sys};

use crate::error::{Doing, checked, optional};
use crate::{Error, Options, Runtime};

impl Runtime {
    /// As [`connect_for`](Self::connect_for), on the headset that an activity runs on, through the loader in its APK.
    pub fn connect_android(app: &AndroidApp, options: &Options) -> Result<Self, Error> {
        // SAFETY: this is the process's Java VM, which is never destroyed.
        let java = unsafe { jni::JavaVM::from_raw(app.vm_as_ptr().cast()) };
        // A runtime calls Java on its caller's thread. This one stays attached until it ends.
        java.attach_current_thread(|_| Ok(()))
            .map_err(|cause: jni::errors::Error| Error::Unloadable(cause.to_string()))?;
        // SAFETY: these are that VM and a global reference to the activity, which a clone of `app`
        // keeps valid for as long as the instance.
        let platform =
            unsafe { xr::AndroidPlatformInfo::new(app.vm_as_ptr(), app.activity_as_ptr()) };
        // SAFETY: a library of the loader's name in the APK is an OpenXR loader.
        let entry = unsafe { xr::Entry::load(&platform) }.map_err(|cause| match cause {
            xr::EntryError::Load(cause) => Error::NotPacked(cause.to_string()),
            xr::EntryError::Xr(code) => Error::of(code, "start its loader"),
        })?;
        let mut runtime = Self::connect_through(&entry, &platform, options, |_| false)?;
        runtime.activity = Some(app.clone());
        Ok(runtime)
    }
}

pub(crate) fn ask_for(wanted: &mut xr::ExtensionSet, offered: &xr::ExtensionSet) {
    wanted.khr_android_create_instance = offered.khr_android_create_instance;
    wanted.khr_android_thread_settings = offered.khr_android_thread_settings;
}

/// Tells the runtime that this thread draws, so that the system lets nothing delay it.
pub(crate) fn declare_drawing_thread(session: &xr::Session<xr::Vulkan>) -> Result<(), Error> {
    let Some(calls) = session.instance().exts().khr_android_thread_settings else { return Ok(()) };
    let kind = sys::AndroidThreadTypeKHR::RENDERER_MAIN;
    // SAFETY: the session is alive, and `gettid` has no preconditions.
    let code = unsafe {
        (calls.set_android_application_thread)(
            session.as_raw(),
            kind,
            libc::gettid().cast_unsigned(),
        )
    };
    optional(checked(code).doing("favour the thread that draws")).map(drop)
}

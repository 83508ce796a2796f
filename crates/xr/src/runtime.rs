use std::time::Duration;

use openxr as xr;
use sixfold_core::Foveation;
use xr::sys::Result as Code;

use crate::error::{Doing, optional};
use crate::{Error, Options};

pub(crate) const STEREO: xr::ViewConfigurationType = xr::ViewConfigurationType::PRIMARY_STEREO;

/// How often a runtime is asked for a headset that isn't there yet.
const ASK_EVERY: Duration = Duration::from_millis(250);

/// A running OpenXR runtime that has a headset.
pub struct Runtime {
    pub(crate) instance: xr::Instance,
    pub(crate) system: xr::SystemId,
    name: String,
    headset: String,
    tracks_hands: bool,
    pub(crate) tracks_place: bool,
    /// The instance refers to it, so it is dropped after that.
    #[cfg(target_os = "android")]
    pub(crate) activity: Option<android_activity::AndroidApp>,
}

impl Runtime {
    /// Finds the active runtime and its headset, or says which of them is missing. It goes through
    /// the system's OpenXR loader if there is one, and needs none.
    pub fn connect() -> Result<Self, Error> {
        Self::connect_waiting(|_| false)
    }

    /// As [`connect`](Self::connect), but a headset that is asleep or unplugged is waited for, as long
    /// as `goes_on` says so. That is asked several times a second, with the runtime's name.
    pub fn connect_waiting(goes_on: impl FnMut(&str) -> bool) -> Result<Self, Error> {
        Self::connect_for(&Options::default(), goes_on)
    }

    /// As [`connect_waiting`](Self::connect_waiting), for a headset that will be [opened with](crate::Headset::open_with)
    /// these options. Foveation is to be had only this way.
    pub fn connect_for(
        options: &Options,
        goes_on: impl FnMut(&str) -> bool,
    ) -> Result<Self, Error> {
        Self::connect_through(&crate::loader::load()?, &(), options, goes_on)
    }

    pub(crate) fn connect_through(
        entry: &xr::Entry,
        platform: &impl xr::PlatformInfo,
        options: &Options,
        mut goes_on: impl FnMut(&str) -> bool,
    ) -> Result<Self, Error> {
        let offered = entry.enumerate_extensions().map_err(|code| absent(code, None))?;
        if !offered.khr_vulkan_enable2 {
            let cause = "the OpenXR runtime lacks XR_KHR_vulkan_enable2";
            return Err(Error::Unsupported(cause.into()));
        }
        let mut wanted = xr::ExtensionSet::default();
        wanted.khr_vulkan_enable2 = true;
        wanted.ext_hand_tracking = offered.ext_hand_tracking;
        wanted.ext_hand_tracking_data_source =
            offered.ext_hand_tracking && offered.ext_hand_tracking_data_source;
        wanted.fb_hand_tracking_aim = offered.ext_hand_tracking && offered.fb_hand_tracking_aim;
        wanted.ext_hand_interaction = offered.ext_hand_interaction;
        wanted.meta_touch_controller_plus = offered.meta_touch_controller_plus;
        wanted.ext_local_floor = offered.ext_local_floor;
        wanted.ext_user_presence = offered.ext_user_presence;
        wanted.khr_composition_layer_depth = offered.khr_composition_layer_depth;
        wanted.khr_visibility_mask = offered.khr_visibility_mask;
        wanted.fb_display_refresh_rate = offered.fb_display_refresh_rate;
        if options.foveation != Foveation::Off {
            crate::foveation::ask_for(&mut wanted, &offered);
        }
        #[cfg(target_os = "android")]
        crate::android::ask_for(&mut wanted, &offered);
        let application = xr::ApplicationInfo {
            application_name: "Sixfold",
            application_version: 1,
            engine_name: "Sixfold",
            engine_version: 1,
            api_version: xr::Version::new(1, 0, 0),
        };
        let instance = entry
            .create_instance(&application, &wanted, &[], platform)
            .map_err(|code| absent(code, None))?;
        let properties = instance.properties().doing("name itself")?;
        let name = format!("{} {}", properties.runtime_name, properties.runtime_version);
        let system = loop {
            match instance.system(xr::FormFactor::HEAD_MOUNTED_DISPLAY) {
                Err(Code::ERROR_FORM_FACTOR_UNAVAILABLE) if goes_on(&name) => {
                    std::thread::sleep(ASK_EVERY)
                }
                answer => break answer.map_err(|code| absent(code, Some(&name)))?,
            }
        };
        let about = instance.system_properties(system).doing("name its headset")?;
        let (headset, tracks_place) =
            (about.system_name, about.tracking_properties.position_tracking);
        // Some runtimes list the extension whatever headset they have.
        let tracks_hands = wanted.ext_hand_tracking
            && optional(instance.supports_hand_tracking(system).doing("offer hand tracking"))?
                == Some(true);
        Ok(Self {
            instance,
            system,
            name,
            headset,
            tracks_hands,
            tracks_place,
            #[cfg(target_os = "android")]
            activity: None,
        })
    }

    /// The runtime's name and version.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The headset's name.
    pub fn headset(&self) -> &str {
        &self.headset
    }

    /// Whether the headset can track bare hands.
    pub fn tracks_hands(&self) -> bool {
        self.tracks_hands
    }
}

/// What is missing, when a call fails before or after a runtime has given its name.
fn absent(code: Code, runtime: Option<&str>) -> Error {
    match (code, runtime) {
        (Code::ERROR_FORM_FACTOR_UNAVAILABLE | Code::ERROR_FORM_FACTOR_UNSUPPORTED, Some(name)) => {
            Error::NoHeadset(name.into())
        }
        // Loaders and runtimes disagree on how to say that nobody is there.
        (
            Code::ERROR_RUNTIME_UNAVAILABLE
            | Code::ERROR_RUNTIME_FAILURE
            | Code::ERROR_INSTANCE_LOST
            | Code::ERROR_INITIALIZATION_FAILED,
            None,
        ) => Error::NoRuntime,
        _ => Error::of(code, "start"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_runtime_is_told_from_a_missing_headset() {
        assert_eq!(absent(Code::ERROR_RUNTIME_UNAVAILABLE, None), Error::NoRuntime);
        assert_eq!(absent(Code::ERROR_INSTANCE_LOST, None), Error::NoRuntime);
        let unplugged = absent(Code::ERROR_FORM_FACTOR_UNAVAILABLE, Some("SteamVR"));
        assert_eq!(unplugged, Error::NoHeadset("SteamVR".into()));
        assert!(matches!(absent(Code::ERROR_API_LAYER_NOT_PRESENT, None), Error::Failed { .. }));
    }
}

//! Which part of each kind of controller drives which action.

use openxr as xr;
use sixfold_core::Side;

use crate::Error;
use crate::error::optional;

/// What the game reads from a controller, or sends to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Control {
    GripPose,
    AimPose,
    Buzz,
    Trigger,
    Grip,
    Lower,
    Upper,
    Menu,
    Stick,
}

use Control::*;

/// A control, and its path on the left and on the right. An empty path is not there.
type Row = (Control, [&'static str; 2]);

/// What a profile's readings mean, where that isn't plain from its bindings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Device {
    /// Each part is what it is bound to.
    #[default]
    Plain,
    /// Two buttons. Runtimes also offer this profile for a bare hand.
    Simple,
    /// Its grip is a force sensor.
    Index,
    /// A trackpad stands in for the stick, and its click for the lower button.
    Wand,
    /// A bare hand, whose pinch is the trigger and whose fist is the grip.
    Hand,
}

pub(crate) struct Profile {
    pub(crate) path: &'static str,
    pub(crate) device: Device,
    /// Whether a runtime with these extensions knows it.
    known: fn(&xr::InstanceExtensions) -> bool,
    rows: &'static [Row],
}

const POSES: [Row; 2] = [(GripPose, ["input/grip/pose"; 2]), (AimPose, ["input/aim/pose"; 2])];
const BUZZ: Row = (Buzz, ["output/haptic"; 2]);
const TRIGGER: Row = (Trigger, ["input/trigger/value"; 2]);
const THUMBSTICK: Row = (Stick, ["input/thumbstick"; 2]);

/// Touch's grip is a lever with travel, so a resting finger reads nothing.
const TOUCH: &[Row] = &[
    BUZZ,
    TRIGGER,
    THUMBSTICK,
    (Grip, ["input/squeeze/value"; 2]),
    (Lower, ["input/x/click", "input/a/click"]),
    (Upper, ["input/y/click", "input/b/click"]),
    (Menu, ["input/menu/click", ""]),
];

const PROFILES: [Profile; 7] = [
    Profile {
        path: "/interaction_profiles/khr/simple_controller",
        device: Device::Simple,
        known: |_| true,
        rows: &[BUZZ, (Trigger, ["input/select/click"; 2]), (Menu, ["input/menu/click"; 2])],
    },
    Profile {
        path: "/interaction_profiles/oculus/touch_controller",
        device: Device::Plain,
        known: |_| true,
        rows: TOUCH,
    },
    Profile {
        path: "/interaction_profiles/meta/touch_controller_plus",
        device: Device::Plain,
        known: |extensions| extensions.meta_touch_controller_plus.is_some(),
        rows: TOUCH,
    },
    Profile {
        path: "/interaction_profiles/valve/index_controller",
        device: Device::Index,
        known: |_| true,
        rows: &[
            BUZZ,
            TRIGGER,
            THUMBSTICK,
            // `squeeze/value` senses touch, and is 1 for any hand that holds the controller.
            (Grip, ["input/squeeze/force"; 2]),
            (Lower, ["input/a/click"; 2]),
            (Upper, ["input/b/click"; 2]),
        ],
    },
    Profile {
        path: "/interaction_profiles/htc/vive_controller",
        device: Device::Wand,
        known: |_| true,
        rows: &[
            BUZZ,
            TRIGGER,
            (Stick, ["input/trackpad"; 2]),
            (Grip, ["input/squeeze/click"; 2]),
            (Lower, ["input/trackpad/click"; 2]),
            (Upper, ["input/menu/click"; 2]),
        ],
    },
    Profile {
        path: "/interaction_profiles/microsoft/motion_controller",
        device: Device::Plain,
        known: |_| true,
        rows: &[
            BUZZ,
            TRIGGER,
            THUMBSTICK,
            (Grip, ["input/squeeze/click"; 2]),
            (Lower, ["input/trackpad/click"; 2]),
            (Upper, ["input/menu/click"; 2]),
        ],
    },
    Profile {
        path: "/interaction_profiles/ext/hand_interaction_ext",
        device: Device::Hand,
        known: |extensions| extensions.ext_hand_interaction.is_some(),
        rows: &[(Trigger, ["input/pinch_ext/value"; 2]), (Grip, ["input/grasp_ext/value"; 2])],
    },
];

/// The profiles that a runtime knows.
pub(crate) fn known_to(instance: &xr::Instance) -> impl Iterator<Item = &'static Profile> {
    PROFILES.iter().filter(|profile| (profile.known)(instance.exts()))
}

pub(crate) fn hand_path(side: Side) -> &'static str {
    ["/user/hand/left", "/user/hand/right"][side as usize]
}

/// Suggests each profile by itself, so that one that the runtime rejects costs only that one.
pub(crate) fn suggest_each<'a>(
    profiles: impl IntoIterator<Item = &'a Profile>,
    mut suggest: impl FnMut(&Profile, &[(Control, String)]) -> Result<(), Error>,
) -> Result<(), Error> {
    for profile in profiles {
        let paths = POSES.iter().chain(profile.rows).flat_map(|&(control, paths)| {
            let present = Side::BOTH.into_iter().zip(paths).filter(|(_, path)| !path.is_empty());
            present.map(move |(side, path)| (control, format!("{}/{path}", hand_path(side))))
        });
        let _profile = tracing::warn_span!("controller", profile = profile.path).entered();
        if optional(suggest(profile, &Vec::from_iter(paths)))?.is_some() {
            tracing::debug!("bound");
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rejected_profile_does_not_stop_the_others() {
        let mut accepted = Vec::new();
        let outcome = suggest_each(&PROFILES, |profile, paths| {
            if profile.path.contains("oculus") {
                return Err(Error::of(openxr::sys::Result::ERROR_PATH_UNSUPPORTED, "bind"));
            }
            assert!(paths.contains(&(GripPose, "/user/hand/right/input/grip/pose".into())));
            accepted.push(profile.path);
            Ok(())
        });
        assert_eq!((outcome, accepted.len()), (Ok(()), PROFILES.len() - 1));
    }
}

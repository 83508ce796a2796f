//! Which part of each kind of controller drives which action.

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

const EVERY_PROFILE: [Row; 3] = [
    (GripPose, ["input/grip/pose"; 2]),
    (AimPose, ["input/aim/pose"; 2]),
    (Buzz, ["output/haptic"; 2]),
];

const PROFILES: [(&str, &[Row]); 5] = [
    (
        "khr/simple_controller",
        // With two buttons a hand, the right one's menu button has to interact.
        &[
            (Trigger, ["input/select/click"; 2]),
            (Menu, ["input/menu/click", ""]),
            (Grip, ["", "input/menu/click"]),
        ],
    ),
    (
        "oculus/touch_controller",
        &[
            (Trigger, ["input/trigger/value"; 2]),
            (Grip, ["input/squeeze/value"; 2]),
            (Lower, ["input/x/click", "input/a/click"]),
            (Upper, ["input/y/click", "input/b/click"]),
            (Menu, ["input/menu/click", ""]),
            (Stick, ["input/thumbstick"; 2]),
        ],
    ),
    (
        "valve/index_controller",
        &[
            (Trigger, ["input/trigger/value"; 2]),
            (Grip, ["input/squeeze/value"; 2]),
            (Lower, ["input/a/click"; 2]),
            (Upper, ["input/b/click"; 2]),
            (Stick, ["input/thumbstick"; 2]),
        ],
    ),
    (
        "htc/vive_controller",
        &[
            (Trigger, ["input/trigger/value"; 2]),
            (Grip, ["input/squeeze/click"; 2]),
            (Lower, ["input/trackpad/click"; 2]),
            (Upper, ["input/menu/click"; 2]),
            (Stick, ["input/trackpad"; 2]),
        ],
    ),
    (
        "microsoft/motion_controller",
        &[
            (Trigger, ["input/trigger/value"; 2]),
            (Grip, ["input/squeeze/click"; 2]),
            (Lower, ["input/trackpad/click"; 2]),
            (Upper, ["input/menu/click"; 2]),
            (Stick, ["input/thumbstick"; 2]),
        ],
    ),
];

pub(crate) fn hand_path(side: Side) -> &'static str {
    ["/user/hand/left", "/user/hand/right"][side as usize]
}

/// Suggests each profile by itself, so that one that the runtime rejects costs only that one.
pub(crate) fn suggest_each(
    mut suggest: impl FnMut(&str, &[(Control, String)]) -> Result<(), Error>,
) -> Result<(), Error> {
    for (profile, rows) in PROFILES {
        let paths = EVERY_PROFILE.iter().chain(rows).flat_map(|&(control, paths)| {
            let present = Side::BOTH.into_iter().zip(paths).filter(|(_, path)| !path.is_empty());
            present.map(move |(side, path)| (control, format!("{}/{path}", hand_path(side))))
        });
        let _profile = tracing::warn_span!("controller", profile).entered();
        optional(suggest(&format!("/interaction_profiles/{profile}"), &Vec::from_iter(paths)))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rejected_profile_does_not_stop_the_others() {
        let mut accepted = Vec::new();
        let outcome = suggest_each(|profile, paths| {
            if profile.contains("oculus") {
                return Err(Error::of(openxr::sys::Result::ERROR_PATH_UNSUPPORTED, "bind"));
            }
            assert!(paths.contains(&(GripPose, "/user/hand/right/input/grip/pose".into())));
            accepted.push(profile.to_owned());
            Ok(())
        });
        assert_eq!((outcome, accepted.len()), (Ok(()), 4));
    }
}

//! The system's audio devices.

use kira::backend::cpal::cpal::traits::{DeviceTrait, HostTrait};
use kira::backend::cpal::cpal::{self, Device};
use sixfold_core::Name;

/// The name of the default device.
///
/// # Errors
/// With the reason, if there is none that works.
pub fn find_device() -> Result<String, String> {
    hush_driver();
    let device = cpal::default_host().default_output_device().ok_or("there is no audio device")?;
    device.default_output_config().map_err(|error| error.to_string())?;
    Ok(name_of(&device))
}

/// The names of the devices that sound can go to.
pub fn list_devices() -> Vec<String> {
    let mut names = Vec::from_iter(outputs().filter(works).map(|device| name_of(&device)));
    names.sort();
    names.dedup();
    names
}

/// The device of that name, or else the first whose name has it as a part, in any letter case.
pub(super) fn named(wanted: Name) -> Option<Device> {
    let devices = outputs().map(|device| (name_of(&device), device));
    matching(wanted, devices).find(works)
}

fn matching<T>(
    wanted: Name,
    devices: impl Iterator<Item = (String, T)>,
) -> impl Iterator<Item = T> {
    let wanted = wanted.as_str().to_lowercase();
    let folded = devices.map(|(name, device)| (Name::new(&name).as_str().to_lowercase(), device));
    let mut found = Vec::from_iter(folded.filter(|(name, _)| name.contains(&wanted)));
    found.sort_by_key(|(name, _)| *name != wanted);
    found.into_iter().map(|(_, device)| device)
}

fn outputs() -> impl Iterator<Item = Device> {
    hush_driver();
    cpal::default_host().output_devices().into_iter().flatten()
}

fn works(device: &Device) -> bool {
    device.default_output_config().is_ok()
}

fn name_of(device: &Device) -> String {
    device.description().map_or_else(|_| "unnamed".to_owned(), |about| about.name().to_owned())
}

/// ALSA prints eight lines whenever it is asked for a device that isn't there. This sends what it
/// prints on this thread to a buffer, which the next call drops.
pub(super) fn hush_driver() {
    #[cfg(target_os = "linux")]
    drop(alsa::Output::local_error_handler());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_whole_name_comes_before_a_part_of_another() {
        let names = ["Speakers", "Headphones (Oculus Virtual Audio)", "Headphones"];
        let found = |wanted: &str| {
            Vec::from_iter(matching(wanted.into(), names.map(String::from).into_iter().zip(0..)))
        };
        assert_eq!(["headphones", "OCULUS", "index"].map(found), [vec![2, 1], vec![1], vec![]]);
    }
}

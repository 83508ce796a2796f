use kira::backend::cpal::cpal::traits::{DeviceTrait, HostTrait};
use kira::backend::cpal::{CpalBackend, CpalBackendSettings, cpal};
use sixfold_core::Span;

use super::mixer::Mixer;
use super::{Library, Report};
use crate::Mix;

/// How often a missing device is looked for.
const RETRY: Span = Span::from_millis(3000);

/// The name of the device that sound would go to.
///
/// # Errors
/// With the reason, if there is none that works.
pub fn find_device() -> Result<String, String> {
    hush_driver();
    let device = cpal::default_host().default_output_device().ok_or("there is no audio device")?;
    device.default_output_config().map_err(|error| error.to_string())?;
    Ok(device.description().map_or_else(|_| "unnamed".to_owned(), |about| about.name().to_owned()))
}

/// ALSA prints eight lines whenever it is asked for a device that isn't there. This sends what it
/// prints on this thread to a buffer, which the next call drops.
fn hush_driver() {
    #[cfg(target_os = "linux")]
    drop(alsa::Output::local_error_handler());
}

/// The default audio device, whenever there is one.
#[derive(Default)]
pub(super) struct Speakers {
    mixer: Option<Mixer<CpalBackend>>,
    until_retry: Span,
    /// Whether the present silence has been reported.
    reported: bool,
}

impl Speakers {
    pub(super) fn follow(&mut self, mix: &Mix, library: &mut Library) -> Option<Report> {
        // Kira gives up for good if no device is there when it looks. A new manager starts each
        // voice at its offset, so nothing is lost by building another.
        let errors = self.mixer.as_mut().map(|mixer| mixer.manager.backend_mut().pop_error());
        if errors.flatten().is_some_and(|error| error.kind() == cpal::ErrorKind::DeviceNotAvailable)
        {
            (self.mixer, self.until_retry) = (None, Span::ZERO);
        }
        self.until_retry = self.until_retry - mix.dt;
        if self.mixer.is_none() && self.until_retry == Span::ZERO {
            self.until_retry = RETRY;
            hush_driver();
            match Mixer::new(CpalBackendSettings::default()) {
                Ok(mixer) => (self.mixer, self.reported) = (Some(mixer), false),
                Err(error) if !std::mem::replace(&mut self.reported, true) => {
                    return Some(Report::NoDevice(error.to_string()));
                }
                Err(_) => {}
            }
        }
        self.mixer.as_mut()?.follow(mix, library);
        None
    }
}

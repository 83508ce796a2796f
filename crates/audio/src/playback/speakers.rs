//! Keeps sound coming out of a device, whatever happens to it.

use kira::backend::cpal::cpal::{Device, ErrorKind};
use kira::backend::cpal::{CpalBackend, CpalBackendSettings};
use sixfold_core::{Name, Span};

use super::mixer::Mixer;
use super::{Library, Report, devices};
use crate::Mix;
use crate::synth::layers;

/// How often a missing device is looked for.
const RETRY: Span = Span::from_millis(2000);
/// A stream that has asked for no sound in this long is dead, whether or not it has said so.
const LONGEST_SILENCE: Span = Span::from_millis(3000);

/// The device that is asked for, or else the default one, whenever there is one.
#[derive(Default)]
pub(super) struct Speakers {
    stream: Option<Stream>,
    wanted: Option<Name>,
    until_retry: Span,
    /// What has been said of the present trouble.
    reported: Option<Report>,
}

struct Stream {
    mixer: Mixer<CpalBackend>,
    pulse: Pulse,
}

impl Speakers {
    pub(super) fn follow(&mut self, mix: &Mix, library: &mut Library) -> Option<Report> {
        // Kira mends only some errors, and gives up for good if no device is there when it looks. A
        // new manager starts each voice at its offset, so nothing is lost by building another.
        self.stream.take_if(|stream| !stream.lives(mix.dt));
        if std::mem::replace(&mut self.wanted, mix.device) != mix.device {
            self.release();
        }
        self.until_retry = self.until_retry - mix.dt;
        let mut news = None;
        if self.until_retry == Span::ZERO && (self.stream.is_none() || self.reported.is_some()) {
            self.until_retry = RETRY;
            let trouble = self.open().err();
            news = trouble.clone().filter(|trouble| self.reported.as_ref() != Some(trouble));
            self.reported = trouble;
        }
        if let Some(stream) = &mut self.stream {
            stream.mixer.follow(mix, library);
        }
        news
    }

    /// Closes the stream. The next mix opens another.
    pub(super) fn release(&mut self) {
        (self.stream, self.until_retry) = (None, Span::ZERO);
    }

    fn open(&mut self) -> Result<(), Report> {
        devices::hush_driver();
        // A device may be listed and still not open, as when another program holds it.
        let named = self.wanted.and_then(|name| Stream::open(Some(devices::named(name)?)).ok());
        let missing = self.wanted.filter(|_| named.is_none());
        self.stream = Some(named.or(self.stream.take()).map_or_else(|| Stream::open(None), Ok)?);
        missing.map_or(Ok(()), |name| Err(Report::NoSuchDevice(name)))
    }
}

impl Stream {
    /// On that device, or on the default one.
    fn open(device: Option<Device>) -> Result<Self, Report> {
        let mixer = Mixer::<CpalBackend>::new(CpalBackendSettings { device, ..Default::default() });
        let mixer = mixer.map_err(|error| Report::NoDevice(error.to_string()))?;
        layers::prepare();
        Ok(Self { mixer, pulse: Pulse::default() })
    }

    fn lives(&mut self, dt: Span) -> bool {
        let backend = self.mixer.manager.backend_mut();
        // Kira notes its load each time that the device asks it for sound.
        let asked = std::iter::from_fn(|| backend.pop_cpu_usage()).count() > 0;
        self.pulse.lives(dt, asked, std::iter::from_fn(|| backend.pop_error()).map(|it| it.kind()))
    }
}

/// Tells a living stream from a dead one.
#[derive(Default)]
struct Pulse {
    silence: Span,
}

impl Pulse {
    fn lives(
        &mut self,
        dt: Span,
        asked: bool,
        mut errors: impl Iterator<Item = ErrorKind>,
    ) -> bool {
        use ErrorKind::{DeviceChanged, RealtimeDenied, Xrun};
        self.silence = if asked { Span::ZERO } else { self.silence + dt };
        self.silence < LONGEST_SILENCE
            && errors.all(|kind| matches!(kind, Xrun | RealtimeDenied | DeviceChanged))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const DT: Span = Span::from_millis(100);

    #[test]
    fn any_error_but_a_glitch_kills_a_stream() {
        use ErrorKind::*;
        let survives = |kind| Pulse::default().lives(DT, true, [Xrun, kind].into_iter());
        assert!([Xrun, RealtimeDenied, DeviceChanged].into_iter().all(survives));
        let fatal = [DeviceNotAvailable, StreamInvalidated, HostUnavailable, BackendError, Other];
        assert!(!fatal.into_iter().any(survives));
    }

    #[test]
    fn a_stream_that_stops_asking_for_sound_is_dead_without_an_error() {
        let mut pulse = Pulse::default();
        let mut frames = |asks: fn(u32) -> bool| {
            (1..=100).take_while(|frame| pulse.lives(DT, asks(*frame), [].into_iter())).count()
        };
        assert_eq!([frames(|frame| frame % 20 == 0), frames(|_| false)], [100, 29]);
    }
}

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use sixfold_actor::{Actor, Implementation, Runner, Snapshot, Subsystem, Wiring};
use sixfold_audio::Voice;
use sixfold_core::{Haptic, Name, Vec3};
use sixfold_document::{Faults, Node};
use sixfold_level::Level;

use crate::looks::{Build, Draw};
use crate::{Config, Controls, Drawing, Frame};

pub(super) type Maker<S> = Box<dyn Fn(&<S as Subsystem>::Setup) -> Implementation<S> + Send + Sync>;
type Report = Box<dyn Fn(&Frame) -> serde_json::Result<Box<RawValue>> + Send + Sync>;
type Touch = Box<dyn Fn(&Frame, &Runner<Controls>, &mut Vec<Haptic>) + Send + Sync>;

/// All that the game needs to know of one subsystem: how to set it up and wire it, its
/// implementations, and what it adds to the status, the picture, the sound and the hands.
pub struct Module<S: Subsystem> {
    pub(super) setup: fn(&Level, &Config) -> S::Setup,
    pub(super) wiring: fn(&Level) -> Wiring<S, Controls>,
    pub(super) makers: Vec<(Name, Maker<S>)>,
    pub(super) hooks: Hooks,
}

/// The part of a [`Module`] that doesn't depend on its types.
#[derive(Default)]
pub(crate) struct Hooks {
    pub(crate) optional: bool,
    pub(crate) reads: Option<fn(&Node, &mut Faults)>,
    pub(crate) status: Vec<(&'static str, Report)>,
    pub(crate) haptics: Option<Touch>,
    pub(crate) voices: Option<fn(&Frame, &mut Vec<Voice>)>,
    pub(crate) drawing: Drawing,
    pub(crate) occupies: Option<fn(&Snapshot) -> bool>,
    pub(crate) holds_time: Option<fn(&Snapshot, Vec3) -> bool>,
}

impl<S: Subsystem> Module<S> {
    /// With the functions that make its setup and its wiring. It still needs an implementation.
    pub fn new(
        setup: fn(&Level, &Config) -> S::Setup,
        wiring: fn(&Level) -> Wiring<S, Controls>,
    ) -> Self {
        Self { setup, wiring, makers: Vec::new(), hooks: Hooks::default() }
    }

    /// Adds an implementation that a config can choose by name. The first is the default.
    #[must_use]
    pub fn implementation<A: Actor<S>>(
        mut self,
        name: &str,
        make: impl Fn(&S::Setup) -> A + Send + Sync + 'static,
    ) -> Self {
        self.makers.push((name.into(), maker(make)));
        self
    }

    /// Takes a `T` from each zone's `custom` table, under its name; see [`Level::custom`]. A level
    /// where that is malformed is refused, with the line and the cause.
    #[must_use]
    pub fn reads<T: DeserializeOwned>(mut self) -> Self {
        self.hooks.reads = Some(|node, faults| drop(node.decode_into::<T>(faults)));
        self
    }

    /// Lets the game go on without it if it fails.
    #[must_use]
    pub fn optional(mut self) -> Self {
        self.hooks.optional = true;
        self
    }

    /// Adds a key to the status.
    #[must_use]
    pub fn status<T: Serialize + 'static>(
        mut self,
        key: &'static str,
        report: impl Fn(&Frame) -> T + Send + Sync + 'static,
    ) -> Self {
        let report = move |frame: &Frame| serde_json::value::to_raw_value(&report(frame));
        self.hooks.status.push((key, Box::new(report)));
        self
    }

    /// Buzzes the controllers, given a frame that was played and what the subsystem said in it.
    #[must_use]
    pub fn haptics(mut self, feel: fn(&Frame, &[&S::Output], &mut Vec<Haptic>)) -> Self {
        self.hooks.haptics = Some(Box::new(move |frame, runner, haptics| {
            feel(frame, &runner.said::<S>().collect::<Vec<_>>(), haptics);
        }));
        self
    }

    /// Adds sounds that follow from its state, such as a hum. Those that events start belong in
    /// audio's wiring.
    #[must_use]
    pub fn voices(mut self, voices: fn(&Frame, &mut Vec<Voice>)) -> Self {
        self.hooks.voices = Some(voices);
        self
    }

    /// Draws it, in zone coordinates. While a portal is open this is called for each side.
    #[must_use]
    pub fn scene(mut self, draw: Draw) -> Self {
        self.hooks.drawing.scene = Some(draw);
        self
    }

    /// Draws what of it never changes in a zone. This is called once for each zone of a level.
    #[must_use]
    pub fn backdrop(mut self, build: Build) -> Self {
        self.hooks.drawing.backdrop = Some(build);
        self
    }

    /// Says when `interact` has something to act on, so that holding it opens no wheel.
    #[must_use]
    pub fn occupies(mut self, test: fn(&Snapshot) -> bool) -> Self {
        self.hooks.occupies = Some(test);
        self
    }

    /// Says when a head, in zone coordinates, stands where play must not go on after a rewind.
    #[must_use]
    pub fn holds_time(mut self, test: fn(&Snapshot, Vec3) -> bool) -> Self {
        self.hooks.holds_time = Some(test);
        self
    }
}

pub(super) fn maker<S: Subsystem, A: Actor<S>>(
    make: impl Fn(&S::Setup) -> A + Send + Sync + 'static,
) -> Maker<S> {
    Box::new(move |setup| Implementation::new(make(setup)))
}

//! Where a player has gone, and what befell them.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use sixfold_core::{Name, Span, Vec2, Vec3Swizzles};
use sixfold_player::Player;
use sixfold_session::{ConfigSources, Replay};
use sixfold_sim::{Frame, Registry, TimeMode};

/// A trail gets a point after so many metres.
const STRIDE: f32 = 0.2;
/// A player who plays for this long within so many metres of one place is stuck.
const STUCK: (Span, f32) = (Span::from_millis(20_000), 2.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Incident {
    Seen,
    Caught,
    Rewound,
    /// For so long.
    Stuck(Span),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Trail {
    /// Each unbroken stretch, with its zone.
    pub(crate) lines: Vec<(Name, Vec<Vec2>)>,
    pub(crate) incidents: Vec<(Name, Vec2, Incident)>,
    /// The mode of time, and how often they had been seen, in the frame before.
    last: Option<(TimeMode, u32)>,
    /// Where they linger, for how long, and which incident tells of it.
    stay: (Name, Vec2, Span, Option<usize>),
}

impl Trail {
    pub(super) fn follow(&mut self, frame: &Frame) {
        let (player, mode) = (frame.game.state::<Player>(), frame.present.flow);
        let (zone, at, seen) =
            (player.location.zone, player.head().position.xz(), player.times_seen());
        let (was, had_been_seen) =
            self.last.replace((mode, seen)).unwrap_or((TimeMode::Restored, seen));
        let incident = match mode {
            TimeMode::Rewinding if was != mode => Some(Incident::Rewound),
            TimeMode::Caught if was != mode => Some(Incident::Caught),
            TimeMode::Playing if seen > had_been_seen => Some(Incident::Seen),
            _ => None,
        };
        self.incidents.extend(incident.map(|it| (zone, at, it)));
        if mode != TimeMode::Playing || frame.present.in_menu {
            return;
        }
        match self.lines.last_mut().filter(|it| it.0 == zone && was == mode) {
            Some((_, line)) if line.last().is_some_and(|it| it.distance(at) < STRIDE) => {}
            Some((_, line)) => line.push(at),
            None => self.lines.push((zone, vec![at])),
        }
        self.linger(zone, at, frame.dt);
    }

    fn linger(&mut self, zone: Name, at: Vec2, dt: Span) {
        if self.stay.0 != zone || self.stay.1.distance(at) > STUCK.1 {
            self.stay = (zone, at, Span::ZERO, None);
        }
        let (_, place, time, told) = &mut self.stay;
        *time += dt;
        let incident = (zone, *place, Incident::Stuck(*time));
        match *told {
            Some(index) => self.incidents[index] = incident,
            None if *time >= STUCK.0 => {
                *told = Some(self.incidents.len());
                self.incidents.push(incident);
            }
            None => {}
        }
    }

    /// Of a recording: of its level with this id, or else of its first. It goes on while `goes_on`.
    pub(super) fn recorded(
        path: &Path,
        registry: Arc<Registry>,
        id: Name,
        goes_on: impl Fn() -> bool,
    ) -> Result<Self, String> {
        let mut quick = ConfigSources::default();
        quick.set("runner=inline").map_err(|faults| faults.to_string())?;
        let mut replay = Replay::open(path, registry, quick).map_err(|error| error.to_string())?;
        let (first, mut trails) = (replay.game().frame().level.id(), BTreeMap::<_, Self>::new());
        // The recording of a fault ends in that fault, and is worth seeing up to there.
        while goes_on() && replay.advance().unwrap_or(false) {
            let frame = replay.game().frame();
            trails.entry(frame.level.id()).or_default().follow(frame);
        }
        Ok(trails.remove(&id).or_else(|| trails.remove(&first)).unwrap_or_default())
    }
}

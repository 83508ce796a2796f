//! What guards sound like: a drone, a voice and footsteps, each of which tells their state.

use sixfold_agents::{Agents, Duty, GuardState, Role};
use sixfold_audio::{Mix, Voice};
use sixfold_core::{Name, Span, Vec3};

use super::earshot::Earshot;
use crate::{Frame, here};

/// Only so many are heard. An ear can't tell more apart, and each takes a test against the walls.
const MOST: usize = 10;
/// The height of a guard's mouth above its feet. All its sounds come from there, so that one test
/// against the walls does for them.
const MOUTH: f32 = 1.4;

struct Heard<'a> {
    zone: Name,
    /// Its place in the level's order.
    index: usize,
    guard: &'a GuardState,
    /// Its distance, as a share of how far it carries.
    remoteness: f32,
}

/// Adds the guards who carry best, on either side of the portal.
pub(super) fn add(frame: &Frame, earshot: &Earshot<'_>, mix: &mut Mix) {
    let (agents, mut heard) = (frame.world.state::<Agents>(), Vec::new());
    for zone in [here(&frame.world).name()].into_iter().chain(earshot.other_zone()) {
        heard.extend(agents.guards(zone).enumerate().filter_map(|(index, guard)| {
            let remoteness = earshot.distance(zone, guard.walker.position) / drone(guard)?.1;
            // Playback fades a cue out at twice its reach.
            (remoteness < 2.0).then_some(Heard { zone, index, guard, remoteness })
        }));
    }
    if heard.len() > MOST {
        heard.select_nth_unstable_by(MOST, |a, b| a.remoteness.total_cmp(&b.remoteness));
        heard.truncate(MOST);
    }
    // A level that gives its guards another hum doesn't mean them to talk.
    let speaks = !frame.level.has_own_sound("guard_hum".into());
    let treads = !frame.level.has_own_sound("step".into());
    for it in heard {
        let Some(drone) = it.drone(frame).and_then(|voice| earshot.hear(it.zone, voice)) else {
            continue;
        };
        mix.voices.push(drone);
        mix.layers.extend(it.speech(frame, drone).filter(|_| speaks));
        mix.layers.extend(it.footstep(frame, drone).filter(|_| treads));
    }
}

/// Whether this is a footstep of the audio subsystem that a layer stands in for. Those know nothing
/// of a guard's state, and end at 12 m in a straight line.
pub(super) fn is_layered(frame: &Frame, voice: &Voice) -> bool {
    let is_underfoot = |place: Vec3| {
        let mut guards = frame.world.state::<Agents>().guards(here(&frame.world).name());
        guards.any(|it| it.walker.position.distance(place) < 1.0)
    };
    // A level's effect may play the same cue.
    voice.cue == "step"
        && !frame.level.has_own_sound(voice.cue)
        && voice.place.is_some_and(is_underfoot)
}

impl Heard<'_> {
    /// A number of its own, which gives it a pitch and a place in its loops.
    fn seed(&self) -> u32 {
        let bytes = self.zone.as_str().bytes().chain(self.guard.name.as_str().bytes());
        bytes.fold(0, |seed: u32, byte| (seed ^ u32::from(byte)).wrapping_mul(0x9e37_79b9))
    }

    /// From 0 to 1.
    fn quirk(&self) -> f32 {
        self.seed() as f32 / u32::MAX as f32
    }

    fn drone(&self, frame: &Frame) -> Option<Voice> {
        let mouth = self.guard.walker.position + Vec3::Y * MOUTH;
        let offset = frame.world.time().elapsed() + Span::from_secs(8.0 * self.quirk());
        let mut voice = Voice::drone(drone(self.guard)?.0, self.guard.name, Some(mouth), offset);
        // Guards of two zones may have one name.
        voice.number = self.seed();
        Some(voice)
    }

    fn speech(&self, frame: &Frame, mut voice: Voice) -> Option<Voice> {
        let duty = self.guard.duty;
        voice.cue = Name::new(match duty.state {
            _ if self.guard.role == Role::Camera => return None,
            Duty::Patrol => "tune",
            Duty::Suspicious => "wonder",
            Duty::Search => "call",
            Duty::Chase | Duty::Arrest => "shout",
            Duty::Running => "cry",
            Duty::Stunned => "groan",
            Duty::Asleep => "mumble",
            _ => return None,
        });
        // It speaks up as its state changes. In another zone, its clock stands still.
        if !matches!(duty.state, Duty::Patrol | Duty::Asleep) && self.is_here(frame) {
            voice.offset = duty.held(frame.world.state::<Agents>().zones.get(&self.zone)?.clock);
        }
        voice.speed = 0.9 + 0.2 * self.quirk();
        voice.offset = Span::from_secs(voice.offset.secs_f64() * f64::from(voice.speed));
        Some(voice)
    }

    fn footstep(&self, frame: &Frame, drone: Voice) -> Option<Voice> {
        let zone = frame.level.zone(self.zone).filter(|_| self.is_here(frame))?;
        let is_alarmed = frame.world.state::<Agents>().alarm(self.zone) > Span::ZERO;
        let since = zone.guards.get(self.index)?.since_step(self.guard, is_alarmed)?;
        let cue = match self.guard.duty.state {
            Duty::Patrol => "walk",
            Duty::Search | Duty::Suspicious if !is_alarmed => "prowl",
            _ => "run",
        };
        // Like a cue, it begins whole in the frame in which the foot has come down. A guard who is
        // late walks a little faster than its speed.
        let mut voice = Voice::new(cue, since - frame.dt - Span::from_nanos(frame.dt.nanos() / 4));
        let foot = self.guard.walker.stride as u32;
        (voice.source, voice.number) = (self.guard.name, foot);
        (voice.place, voice.gain, voice.muffled) = (drone.place, drone.gain, drone.muffled);
        voice.speed = if foot == 0 { 1.0 } else { 0.93 };
        Some(voice)
    }

    fn is_here(&self, frame: &Frame) -> bool {
        self.zone == here(&frame.world).name()
    }
}

/// The sound that a guard makes all the while, and how many metres it carries. Suspicion ticks
/// faster and higher as it rises.
fn drone(guard: &GuardState) -> Option<(&'static str, f32)> {
    Some(match (guard.duty.state, guard.role) {
        (Duty::Inactive | Duty::Absent, _) | (Duty::Stunned, Role::Camera) => return None,
        (Duty::Stunned | Duty::Asleep, _) => ("snore", 24.0),
        (Duty::Suspicious, _) => match guard.suspicion() {
            level if level <= 0.5 => ("doubt", 40.0),
            level if level <= 0.8 => ("distrust", 40.0),
            _ => ("certainty", 40.0),
        },
        (Duty::Chase, Role::Camera) => ("camera_beep", 40.0),
        (_, Role::Camera) => ("camera_whir", 10.0),
        (Duty::Patrol, _) => ("guard_hum", 14.0),
        // Its voice carries further than its hum.
        _ => ("guard_hum", 40.0),
    })
}

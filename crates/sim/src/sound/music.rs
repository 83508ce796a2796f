//! Music that follows the guards. A zone's ambience is the music of calm, and three layers go over it.

use sixfold_agents::{Agents, Duty, GuardState};
use sixfold_audio::{Audio, Mix, Voice};
use sixfold_core::{GameTime, Name, Span};

use super::earshot::Earshot;
use crate::{Frame, here};

/// How long the music of a chase takes to fade when sight is lost, and that of suspicion when the
/// guard goes back to its round.
const RELEASE: Span = Span::from_millis(1500);
/// The music of an escape fades over the last of these times after sight is lost.
const ESCAPE: [Span; 2] = [Span::from_millis(6000), Span::from_millis(10_000)];
/// The share of the ambience that gives way to a chase.
const DUCKED: f32 = 0.6;

/// The gain of each layer.
#[derive(Clone, Copy, Default)]
struct Mood {
    suspicion: f32,
    chase: f32,
    escape: f32,
}

pub(super) fn add(frame: &Frame, earshot: &Earshot<'_>, mix: &mut Mix) {
    let (zone, now) = (here(&frame.world).name(), frame.world.time().elapsed());
    let (audio, agents) = (frame.world.state::<Audio>(), frame.world.state::<Agents>());
    let ambience = |zone| frame.level.zone(zone).and_then(|it| it.ambience);
    let background = |zone| audio.music.get(&zone).copied().or_else(|| ambience(zone));

    if let Some(other) = earshot.other_zone() {
        let siren = |zone| (agents.alarm(zone) > Span::ZERO).then(|| Name::new("siren"));
        let pairs = [(background(other), background(zone)), (siren(other), siren(zone))];
        let cues = pairs.into_iter().filter_map(|(far, near)| far.filter(|_| far != near));
        mix.voices.extend(cues.filter_map(|it| earshot.spill(Voice::drone(it, other, None, now))));
    }
    // While a level's `music` effect holds, the level has the say.
    if background(zone) != ambience(zone) {
        return;
    }
    let Mood { suspicion, chase, escape } = Mood::of(frame, zone);
    for (cue, gain) in [("suspicion", suspicion), ("chase", chase), ("escape", escape)] {
        if gain > 0.0 {
            let mut voice = Voice::drone(cue, Name::default(), None, now);
            voice.gain = gain;
            mix.layers.push(voice);
        }
    }
    let calm = audio.ambience.map(|it| (it.cue, it.number));
    let is_calm = |it: &&mut Voice| it.looped && Some((it.cue, it.number)) == calm;
    mix.voices.iter_mut().filter(is_calm).for_each(|it| it.gain *= 1.0 - DUCKED * chase);
}

impl Mood {
    /// That of the zone's keenest guards. An alarm is a chase.
    fn of(frame: &Frame, zone: Name) -> Self {
        let agents = frame.world.state::<Agents>();
        let mut all = Self { chase: agents.alarm(zone).fraction_of(RELEASE), ..Self::default() };
        let clock = agents.zones.get(&zone).map_or(GameTime::START, |it| it.clock);
        for one in agents.guards(zone).map(|guard| Self::of_guard(guard, clock)) {
            all.suspicion = all.suspicion.max(one.suspicion);
            all.chase = all.chase.max(one.chase);
            all.escape = all.escape.max(one.escape);
        }
        all.escape *= 1.0 - all.chase;
        all.suspicion *= (1.0 - all.chase) * (1.0 - 0.6 * all.escape);
        all
    }

    fn of_guard(guard: &GuardState, clock: GameTime) -> Self {
        let (duty, mut mood) = (guard.duty, Self::default());
        let held = duty.held(clock);
        let fading = || 1.0 - held.fraction_of(RELEASE);
        // A guard who is after an echo is no threat yet.
        let was_after_the_player = duty.previous.is_sure() && duty.data.target.is_player();
        match duty.state {
            state if state.is_sure() && duty.data.target.is_player() => mood.chase = 1.0,
            state if state.is_sure() => mood.suspicion = 1.0,
            Duty::Suspicious => mood.suspicion = 0.4 + 0.6 * guard.suspicion(),
            Duty::Search if was_after_the_player && duty.previous != Duty::Arrest => {
                let escape = 1.0 - (held - ESCAPE[0]).fraction_of(ESCAPE[1] - ESCAPE[0]);
                mood = Self { suspicion: 1.0, chase: fading(), escape };
            }
            Duty::Search => mood.suspicion = 1.0,
            Duty::Patrol if duty.previous == Duty::Search => mood.suspicion = 0.4 * fading(),
            Duty::Patrol if duty.previous == Duty::Suspicious => mood.suspicion = 0.4 * fading(),
            _ => {}
        }
        mood
    }
}

use sixfold_actor::{Actor, StateError, Step, Subsystem};
use sixfold_core::Lookup;

use crate::{Cue, Facts, Input, Output, Setup, Sound, State};

/// Keeps the state small however many things make a noise at once.
const MAX_SOUNDS: usize = 48;

/// The subsystem that remembers which cues are playing.
pub enum Audio {}

impl Subsystem for Audio {
    const NAME: &str = "audio";
    type Setup = Setup;
    type State = State;
    type View = ();
    type Facts = Facts;
    type Input = Input;
    type Output = Output;

    fn start(_: &Setup) -> State {
        State::default()
    }

    fn fit(
        setup: &Setup,
        mut saved: State,
        warnings: &mut Vec<String>,
    ) -> Result<State, StateError> {
        let fits = saved.sounds.len() <= MAX_SOUNDS;
        StateError::unless(fits, format!("at most {MAX_SOUNDS} sounds play"))?;
        for sound in saved.sounds.extract_if(.., |sound| !setup.cues.contains_key(&sound.cue)) {
            warnings.push(format!("the sound {:?} is gone", sound.cue));
        }
        saved.music.retain(|_, cue| {
            let known = setup.cues.contains_key(cue);
            warnings.extend((!known).then(|| format!("the music {cue:?} is gone")));
            known
        });
        Ok(saved)
    }
}

/// The actor of [`Audio`].
pub struct Conductor {
    cues: Lookup<Cue>,
}

impl Conductor {
    /// With these cues.
    pub fn new(setup: &Setup) -> Self {
        Self { cues: setup.cues.iter().map(|(name, cue)| (*name, *cue)).collect() }
    }
}

impl Actor<Audio> for Conductor {
    fn step(&mut self, step: Step<'_, Audio>) {
        let (now, cues) = (step.tick.now, &self.cues);
        let over = |sound: &Sound| {
            sound.at.is_some_and(|(zone, _)| zone != step.facts.zone)
                || cues.get(sound.cue).is_none_or(|cue| now - sound.started >= cue.length)
        };
        if step.state.sounds.iter().any(over) {
            let ended = step.state.edit().sounds.extract_if(.., |sound| over(sound));
            step.outputs.extend(ended.map(|sound| Output::Ended(sound.cue)));
        }
        for input in step.inputs {
            if let Input::Music { zone, cue } = *input
                && cues.get(cue).is_some()
            {
                step.state.edit().music.insert(zone, cue);
            }
        }
        let background = step.state.background(step.facts);
        if step.state.ambience.map(|sound| sound.cue) != background {
            let state = step.state.edit();
            state.ambience = background.map(|cue| state.begin(cue, None, now));
        }

        for input in step.inputs {
            let Input::Play { cue, at } = *input else { continue };
            let state = step.state.edit();
            let sound = state.begin(cue, at, now);
            if over(&sound) {
                continue;
            }
            state.sounds.push(sound);
            step.outputs.push(Output::Started(cue));
            if state.sounds.len() > MAX_SOUNDS {
                let priority =
                    |index: &usize| cues.get(state.sounds[*index].cue).map(|c| c.priority);
                let least = (0..state.sounds.len()).min_by_key(priority).unwrap_or(0);
                step.outputs.push(Output::Ended(state.sounds.remove(least).cue));
            }
        }
    }

    fn restore(&mut self, _: &State) {}

    fn rests(state: &State, (): &(), facts: &Facts) -> bool {
        state.sounds.is_empty() && state.ambience.map(|sound| sound.cue) == state.background(facts)
    }
}

#[cfg(test)]
mod tests {
    use sixfold_actor::Solo;
    use sixfold_core::{Span, Vec3};

    use super::*;

    fn audio() -> Solo<Audio> {
        Solo::new(&Setup::default(), Conductor::new(&Setup::default()))
    }

    #[test]
    fn the_portal_opens_for_over_a_second_and_then_ends() {
        let (mut audio, second) = (audio(), Span::from_secs(1));
        audio.step(second, &Facts::default(), &[Input::play("portal_open")]);
        assert_eq!(audio.step(second, &Facts::default(), &[]), []);
        let ended = Output::Ended("portal_open".into());
        assert_eq!(audio.step(second, &Facts::default(), &[]), [ended]);
    }

    #[test]
    fn the_alarm_is_not_lost_among_500_others() {
        let mut inputs = vec![Input::play("chirp"); 500];
        inputs.insert(3, Input::play("alert"));
        let mut audio = audio();
        audio.step(Span::ZERO, &Facts::default(), &inputs);
        assert_eq!(audio.state().sounds.len(), MAX_SOUNDS);
        assert_eq!(audio.state().sounds[0].cue, "alert");
    }

    #[test]
    fn music_replaces_the_ambience_of_its_own_zone_for_good() {
        let [yard, hall] =
            ["yard", "hall"].map(|it| Facts { zone: it.into(), ambience: Some("dusk".into()) });
        let mut audio = audio();
        let mut heard = |facts: &Facts, cue: Option<&str>| {
            let music = cue.map(|cue| Input::Music { zone: yard.zone, cue: cue.into() });
            audio.step(Span::ZERO, facts, music.as_slice());
            assert!(Conductor::rests(audio.state(), &(), facts));
            audio.state().ambience.unwrap().cue
        };
        assert_eq!(heard(&yard, Some("pursuit")), "pursuit");
        assert_eq!(heard(&hall, None), "dusk");
        assert_eq!(heard(&yard, Some("no such cue")), "pursuit");
    }

    #[test]
    fn a_sound_stays_behind_in_its_zone() {
        let mut audio = audio();
        let yard = Facts { zone: "yard".into(), ambience: None };
        let inputs = [Input::play_at("bell", yard.zone, Vec3::X), Input::play("cross")];
        audio.step(Span::ZERO, &yard, &inputs);
        assert_eq!(audio.step(Span::ZERO, &Facts::default(), &[]), [Output::Ended("bell".into())]);
    }
}

use sixfold_actor::{Actor, StateError, Step, Subsystem};

use crate::{Facts, Input, Output, Setup, Sound, State};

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
        Ok(saved)
    }
}

/// The actor of [`Audio`].
pub struct Conductor {
    setup: Setup,
}

impl Conductor {
    /// With these cues.
    pub fn new(setup: &Setup) -> Self {
        Self { setup: setup.clone() }
    }
}

impl Actor<Audio> for Conductor {
    fn step(&mut self, step: Step<'_, Audio>) {
        let (now, cues) = (step.tick.now, &self.setup.cues);
        let over = |sound: &Sound| {
            sound.at.is_some_and(|(zone, _)| zone != step.facts.zone)
                || cues.get(&sound.cue).is_none_or(|cue| now - sound.started >= cue.length)
        };
        if step.state.sounds.iter().any(over) {
            let ended = step.state.edit().sounds.extract_if(.., |sound| over(sound));
            step.outputs.extend(ended.map(|sound| Output::Ended(sound.cue)));
        }
        if step.state.ambience.map(|sound| sound.cue) != step.facts.ambience {
            let state = step.state.edit();
            state.ambience = step.facts.ambience.map(|cue| state.begin(cue, None, now));
        }

        for &Input::Play { cue, at } in step.inputs {
            let state = step.state.edit();
            let sound = state.begin(cue, at, now);
            if over(&sound) {
                continue;
            }
            state.sounds.push(sound);
            step.outputs.push(Output::Started(cue));
            if state.sounds.len() > MAX_SOUNDS {
                let priority =
                    |index: &usize| cues.get(&state.sounds[*index].cue).map(|c| c.priority);
                let least = (0..state.sounds.len()).min_by_key(priority).unwrap_or(0);
                step.outputs.push(Output::Ended(state.sounds.remove(least).cue));
            }
        }
    }

    fn restore(&mut self, _: &State) {}

    fn rests(state: &State, (): &(), facts: &Facts) -> bool {
        state.sounds.is_empty() && state.ambience.map(|sound| sound.cue) == facts.ambience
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
    fn a_sound_stays_behind_in_its_zone() {
        let mut audio = audio();
        let yard = Facts { zone: "yard".into(), ambience: None };
        let inputs = [Input::play_at("bell", yard.zone, Vec3::X), Input::play("cross")];
        audio.step(Span::ZERO, &yard, &inputs);
        assert_eq!(audio.step(Span::ZERO, &Facts::default(), &[]), [Output::Ended("bell".into())]);
    }
}

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Clock, Condition, kept};
use crate::{Anchor, Name, Span};

/// How near `near` is, in metres, unless the level says.
const WITHIN: f64 = 1.5;

/// A condition as a level writes it.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(inline, extend("minProperties" = 1))]
pub(super) struct Written {
    /// This variable isn't 0, or it is within `at_least` and `at_most`.
    #[serde(skip_serializing_if = "Option::is_none")]
    variable: Option<Name>,
    /// The least that the variable may be.
    #[serde(skip_serializing_if = "Option::is_none")]
    at_least: Option<i32>,
    /// The most that the variable may be.
    #[serde(skip_serializing_if = "Option::is_none")]
    at_most: Option<i32>,
    /// The one value that the variable may have.
    #[serde(skip_serializing_if = "Option::is_none")]
    equals: Option<i32>,
    /// This gate is open.
    #[serde(skip_serializing_if = "Option::is_none")]
    gate: Option<Name>,
    /// The player or an echo is on this platform.
    #[serde(skip_serializing_if = "Option::is_none")]
    on: Option<Anchor>,
    /// The player, an echo, an agent or a resting loose object is within 0.4 m of this object, on its floor.
    #[serde(skip_serializing_if = "Option::is_none")]
    pressed: Option<Name>,
    /// The player or an echo is near this object, gate or agent.
    #[serde(skip_serializing_if = "Option::is_none")]
    near: Option<Name>,
    /// How near, in metres on the floor; by default, 1.5.
    #[serde(skip_serializing_if = "Option::is_none")]
    within: Option<f64>,
    /// The only one who counts: "player", or the name of an agent or a loose object. For `near`, also "anyone".
    #[serde(skip_serializing_if = "Option::is_none")]
    by: Option<Name>,
    /// This guard is in the `state`.
    #[serde(skip_serializing_if = "Option::is_none")]
    guard: Option<Name>,
    /// The state that the guard is in, such as "stunned".
    #[serde(skip_serializing_if = "Option::is_none")]
    state: Option<Name>,
    /// This object is in the zone, and in the `stage` if one is given.
    #[serde(skip_serializing_if = "Option::is_none")]
    object: Option<Name>,
    /// The stage that the object is in.
    #[serde(skip_serializing_if = "Option::is_none")]
    stage: Option<Name>,
    /// The player carries this object.
    #[serde(skip_serializing_if = "Option::is_none")]
    holding: Option<Name>,
    /// This guard sees the player or an echo, or else `what`.
    #[serde(skip_serializing_if = "Option::is_none")]
    seen_by: Option<Name>,
    /// The object or the gate whose place the guard sees.
    #[serde(skip_serializing_if = "Option::is_none")]
    what: Option<Name>,
    /// A clock: it comes to hold once in so many seconds.
    #[serde(skip_serializing_if = "Option::is_none")]
    every: Option<f64>,
    /// For how many of those seconds it holds; by default, half.
    #[serde(rename = "for", skip_serializing_if = "Option::is_none")]
    lasting: Option<f64>,
    /// How many seconds into each round it comes to hold.
    #[serde(skip_serializing_if = "Option::is_none")]
    from: Option<f64>,
    /// The zone's alarm is on, or with `false`, off.
    #[serde(skip_serializing_if = "Option::is_none")]
    alarm: Option<bool>,
    /// The player is caught, or with `false`, isn't. What hangs on this applies as they go back.
    #[serde(skip_serializing_if = "Option::is_none")]
    caught: Option<bool>,
    /// Each of these holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    all: Option<Vec<Condition>>,
    /// One of these holds, or more.
    #[serde(skip_serializing_if = "Option::is_none")]
    any: Option<Vec<Condition>>,
    /// This doesn't hold.
    #[serde(skip_serializing_if = "Option::is_none")]
    not: Option<Condition>,
    /// This holds, or has held at some moment in the last `seconds`.
    #[serde(skip_serializing_if = "Option::is_none")]
    lately: Option<Condition>,
    /// This holds, and has held for all of the last `seconds`.
    #[serde(skip_serializing_if = "Option::is_none")]
    steadily: Option<Condition>,
    /// How far back `lately` or `steadily` looks.
    #[serde(skip_serializing_if = "Option::is_none")]
    seconds: Option<f64>,
    /// With `false`, no echo counts for this condition.
    #[serde(skip_serializing_if = "Option::is_none")]
    echoes: Option<bool>,
}

impl TryFrom<Written> for Condition {
    type Error = &'static str;

    fn try_from(it: Written) -> Result<Self, Self::Error> {
        let (bound, stray) = (it.at_least.or(it.at_most), |key: Option<Name>, of: Option<Name>| {
            key.is_some() && of.is_none()
        });
        let outside = |it: Option<f64>, most| it.is_some_and(|it| !(0.1..=most).contains(&it));
        let slips = [
            (
                it.variable.is_none() && bound.or(it.equals).is_some(),
                r#""equals", "at_least" and "at_most" go with a "variable""#,
            ),
            (bound.and(it.equals).is_some(), r#""equals" needs no other bound"#),
            (stray(it.stage, it.object), r#""stage" goes with an "object""#),
            (stray(it.by, it.pressed.or(it.near)), r#""by" goes with "pressed" or "near""#),
            (it.within.is_some() && it.near.is_none(), r#""within" goes with "near""#),
            (outside(it.within, 200.0), r#""within" is from 0.1 to 200 metres"#),
            (
                it.lately.or(it.steadily).is_some() != it.seconds.is_some(),
                r#""lately" or "steadily", and "seconds", go together"#,
            ),
            (outside(it.seconds, Clock::DAY), r#""seconds" is from 0.1 to 86400"#),
            (stray(it.what, it.seen_by), r#""what" goes with "seen_by""#),
            (
                it.every.is_none() && it.lasting.or(it.from).is_some(),
                r#""for" and "from" go with "every""#,
            ),
            (
                it.seen_by.and(it.object.or(it.gate)).is_some(),
                r#"name what a guard sees as "what", or list the two conditions in "all""#,
            ),
            (it.guard.is_some() != it.state.is_some(), r#""guard" and "state" go together"#),
        ];
        if let Some((_, cause)) = slips.into_iter().find(|slip| slip.0) {
            return Err(cause);
        }
        let (at_least, at_most) = (it.equals.or(it.at_least), it.equals.or(it.at_most));
        let span = Span::from_secs(it.seconds.unwrap_or_default());
        let keys = [
            it.variable.map(|name| Self::Variable { name, at_least, at_most }),
            it.gate.map(Self::Gate),
            it.on.map(Self::On),
            it.pressed.map(|object| Self::Pressed { object, by: it.by }),
            it.guard.zip(it.state).map(|(name, state)| Self::Guard { name, state }),
            it.object.map(|name| Self::Object { name, stage: it.stage }),
            it.holding.map(Self::Holding),
            it.seen_by.map(|guard| {
                it.what.map_or(Self::SeenBy(guard), |what| Self::InSight { guard, what })
            }),
            it.every
                .map(|round| Clock::new(round, it.lasting, it.from))
                .transpose()?
                .map(Self::Every),
            it.alarm.map(Self::Alarm),
            it.caught.map(|is| if is { Self::Caught } else { !Self::Caught }),
            it.all.as_deref().map(Self::all),
            it.any.as_deref().map(Self::any),
            it.not.map(|part| !part),
            it.lately.map(|part| Self::Lately(kept(part), span)),
            it.steadily.map(|part| Self::Steadily(kept(part), span)),
            it.near.map(|what| Self::Near {
                what,
                by: it.by.unwrap_or(Self::PLAYER.into()),
                millimetres: (it.within.unwrap_or(WITHIN) * 1000.0).round() as u32,
            }),
        ];
        match Vec::from_iter(keys.into_iter().flatten())[..] {
            [only] if it.echoes == Some(false) => Ok(only.in_person()),
            [only] => Ok(only),
            [] => {
                Err("a condition needs one of variable, gate, on, pressed, near, object, holding, \
                       seen_by, guard, alarm, caught, every, all, any, not, lately and steadily")
            }
            _ => {
                Err("a condition asks one thing; to join several, list them in \"all\" or \"any\"")
            }
        }
    }
}

impl From<Condition> for Written {
    fn from(condition: Condition) -> Self {
        let mut it = Self::default();
        match condition {
            Condition::Variable { name, at_least, at_most } => {
                (it.variable, it.at_least, it.at_most) = (Some(name), at_least, at_most)
            }
            Condition::Gate(gate) => it.gate = Some(gate),
            Condition::On(platform) => it.on = Some(platform),
            Condition::Pressed { object, by } => (it.pressed, it.by) = (Some(object), by),
            Condition::Guard { name, state } => (it.guard, it.state) = (Some(name), Some(state)),
            Condition::Object { name, stage } => (it.object, it.stage) = (Some(name), stage),
            Condition::Holding(object) => it.holding = Some(object),
            Condition::SeenBy(guard) => it.seen_by = Some(guard),
            Condition::InSight { guard, what } => (it.seen_by, it.what) = (Some(guard), Some(what)),
            Condition::Every(Clock { round, on, from }) => {
                [it.every, it.lasting] = [round, on].map(|it| Some(it.secs_f64()));
                it.from = (from != Span::ZERO).then(|| from.secs_f64());
            }
            Condition::Alarm(on) => it.alarm = Some(on),
            Condition::Caught => it.caught = Some(true),
            Condition::All(parts) => it.all = Some(parts.to_vec()),
            Condition::Any(parts) => it.any = Some(parts.to_vec()),
            Condition::Not(part) => it.not = Some(*part),
            Condition::Lately(part, span) => {
                (it.lately, it.seconds) = (Some(*part), Some(span.secs_f64()))
            }
            Condition::Steadily(part, span) => {
                (it.steadily, it.seconds) = (Some(*part), Some(span.secs_f64()))
            }
            Condition::InPerson(part) => it = Self { echoes: Some(false), ..Self::from(*part) },
            Condition::Near { what, by, millimetres } => {
                (it.near, it.by) = (Some(what), Some(by));
                it.within = Some(f64::from(millimetres) / 1000.0);
            }
        }
        it
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::GameTime;

    fn read(text: &str) -> Result<Condition, String> {
        serde_json::from_str(text).map_err(|error| error.to_string())
    }

    #[test]
    fn a_condition_is_written_as_it_was_read() {
        let text = r#"{"any":[{"variable":"a","at_most":-1},{"not":{"all":[{"on":[0,1]},{"alarm":false}]}}]}"#;
        let condition = read(text).unwrap();
        assert_eq!(serde_json::to_string(&condition).unwrap(), text);
        assert_eq!(condition.to_string(), "a at most -1 or not (on [0, 1] and no alarm)");
        assert!(std::ptr::eq(condition.parts(), read(text).unwrap().parts()));
    }

    #[test]
    fn leaving_echoes_out_goes_for_each_part_that_counts_them() {
        let whole = read(r#"{"any":[{"on":[0,1]},{"not":{"gate":"a"}}],"echoes":false}"#).unwrap();
        let written = r#"{"any":[{"on":[0,1],"echoes":false},{"not":{"gate":"a"}}]}"#;
        assert_eq!(serde_json::to_string(&whole).unwrap(), written);
        assert_eq!([read(written).unwrap(), whole.in_person()], [whole; 2]);
    }

    #[test]
    fn a_bound_replaces_the_test_for_zero() {
        let holds = |text, value| read(text).unwrap().holds(&|_| value, &|_| false);
        assert_eq!([-1, 0, 2].map(|it| holds(r#"{"variable":"a"}"#, it)), [true, false, true]);
        let bounded = r#"{"variable":"a","at_least":0,"at_most":1}"#;
        assert_eq!([-1, 0, 1, 2].map(|it| holds(bounded, it)), [false, true, true, false]);
    }

    #[test]
    fn a_clock_is_on_for_its_part_of_each_round() {
        let text = r#"{"every":3.0,"for":1.0,"from":2.5}"#;
        let Ok(condition @ Condition::Every(clock)) = read(text) else { panic!("{text}") };
        assert_eq!(serde_json::to_string(&condition).unwrap(), text);
        let on = |millis| clock.is_on(GameTime::START + Span::from_millis(millis));
        assert_eq!([0, 499, 2500, 3499, 5500].map(on), [true; 5]);
        assert_eq!([500, 2499, 3500].map(on), [false; 3]);
        for keys in [r#"0"#, "0.19", "-2", "1e30", r#"2,"for":2"#, r#"2,"for":3"#, r#"2,"from":-1"#]
        {
            assert!(read(&format!(r#"{{"every":{keys}}}"#)).is_err(), "{keys}");
        }
    }

    #[test]
    fn a_condition_has_exactly_one_key() {
        assert!(read("{}").unwrap_err().contains("needs one of"));
        assert!(read(r#"{"gate":"a","alarm":true}"#).unwrap_err().contains("asks one thing"));
        assert!(read(r#"{"gate":"a","at_least":1}"#).unwrap_err().contains("go with"));
    }
}

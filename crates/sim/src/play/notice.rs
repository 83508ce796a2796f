use serde::{Deserialize, Serialize};
use sixfold_core::{GameTime, Pose, Span};

/// How long news stays, at the least. A long one stays for as long as it takes to read.
const LEAST_TIME: Span = Span::from_millis(3000);
const MILLIS_A_LETTER: u64 = 60;
/// The head may turn this many degrees, and move this many metres, before a notice comes along.
const LEASH: (f32, f32) = (12.0, 0.15);
/// A notice stands above the gaze. So the head may tilt this many degrees up from the level to read
/// it, and otherwise only a little.
const TILT: (f32, f32) = (22.0, 4.0);

/// A line or two for the player: news, which stays for a while, or advice, which stays for as long as
/// it is true.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Notice {
    /// The words.
    pub text: String,
    /// The pose in the room of a head that it stands before. It stays still to be read, and trails a
    /// head that turns or walks away.
    pub seen_from: Pose,
    /// When it appeared, on the live clock.
    pub since: GameTime,
    /// When it goes.
    pub until: GameTime,
    #[serde(default)]
    pub(crate) is_advice: bool,
}

impl Notice {
    pub(crate) fn news(text: &str, head: Pose, now: GameTime) -> Self {
        let text: String = text.lines().next().unwrap_or_default().chars().take(300).collect();
        let reading = Span::from_millis(MILLIS_A_LETTER * text.chars().count() as u64);
        let until = now + reading.max(LEAST_TIME);
        Self { text, seen_from: head, since: now, until, is_advice: false }
    }

    /// What stands after a frame in which this is the advice. News comes first.
    pub(crate) fn next(
        last: Option<Self>,
        advice: Option<String>,
        head: Pose,
        now: GameTime,
    ) -> Option<Self> {
        let mut next = match last {
            Some(news) if !news.is_advice => news,
            last => {
                let (seen_from, since) = last.map_or((head, now), |it| (it.seen_from, it.since));
                Self { seen_from, since, is_advice: true, ..Self::news(&advice?, head, now) }
            }
        };
        next.seen_from = trail(next.seen_from, head);
        Some(next)
    }
}

/// Brings the pose that words are seen from along with a head, as far as it must.
pub(super) fn trail(from: Pose, head: Pose) -> Pose {
    let (degrees, metres) = LEASH;
    let (turn, tilt) = (head.heading().turn_to(from.heading()), from.pitch() - head.pitch());
    let up = (head.pitch() + TILT.1).clamp(TILT.1, TILT.0);
    let kept = (turn.clamp(-degrees, degrees), tilt.clamp(-up, TILT.1));
    let position = head.position.move_towards(from.position, metres);
    match kept == (turn, tilt) {
        true => Pose { position, ..from },
        false => Pose::looking(position, head.heading().turned(kept.0), head.pitch() + kept.1),
    }
}

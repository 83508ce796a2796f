//! What the player is told when the game refuses or holds something.

use sixfold_core::{Hex, Intent, Intents, Span, Vec2, Vec3Swizzles, lift};
use sixfold_echoes::Track;
use sixfold_physics::{Output as PhysicsOutput, Physics};
use sixfold_player::{Mode, Player};
use sixfold_rails::{Output as RailsOutput, Rails};
use sixfold_smart_objects::{Output as ObjectsOutput, SmartObjects, User};
use sixfold_vision::{Sight, Vision};

use super::hold::{Hold, is_dangerous};
use super::wording::{self, sentence, step_to};
use super::{errand, lesson, refusal};
use crate::{Frame, Notice, Rewind, Simulation, TimeMode};

/// A refusal is explained for this long after its button is let go.
const EXPLAINED: Span = Span::from_millis(4000);
/// News that has stood for this long gives way to a refusal.
const GLANCED: Span = Span::from_millis(1500);
/// The lengths of step, in metres, that are tried for a way out of danger.
const STEPS: [f32; 3] = [0.3, 0.6, 1.0];

impl Simulation {
    /// Before a tick: remembers a press that will do nothing in it.
    pub(super) fn note_refusal(&mut self, pressed: Intents) {
        let refused = pressed.iter().find(|it| refusal::cause(&self.frame, *it).is_some());
        let (now, present) = (self.frame.present.clock, &mut self.frame.present);
        if pressed != Intents::NONE {
            present.refused = refused.map(|intent| (intent, now));
        }
        present
            .notice
            .take_if(|news| refused.is_some() && !news.is_advice && now - news.since >= GLANCED);
    }

    /// After a tick: tells of what has gone against the player in it.
    pub(super) fn tell_of_setbacks(&mut self) {
        let runner = self.timeline.runner();
        let used = runner.said::<SmartObjects>().any(|it| {
            matches!(
                it,
                ObjectsOutput::Began { user: User::Player, .. }
                    | ObjectsOutput::Done { user: User::Player, .. }
            )
        });
        // The hand may have come within reach in the very tick of the press.
        self.frame.present.refused.take_if(|it| used && it.0 == Intent::Interact);
        let alive = self.frame.world.state::<Player>().health > 0.0;
        let of_rails = runner.said::<Rails>().find_map(|output| match output {
            RailsOutput::Barred => Some("The rail is blocked. Clear it, or find another way"),
            RailsOutput::Fell(_) if alive => {
                Some("You fell, and it hurt. Jump off only above a platform")
            }
            _ => None,
        });
        let kept = runner.said::<Physics>().any(|it| matches!(it, PhysicsOutput::KeptBack { .. }));
        let zones = &self.frame.world.state::<Physics>().zones;
        let some_travel = || zones.values().any(|it| it.bodies.iter().any(|it| it.ball.travels));
        let of_physics = kept.then(|| match some_travel() {
            true => "That can't pass into another zone, so it stays behind",
            false => "Only you can pass into another zone. Things stay behind",
        });
        if let Some(news) = of_rails.or(of_physics) {
            self.notify(news);
        }
    }

    /// At the end of a frame: shows the advice that is true in it.
    pub(super) fn advise(&mut self) {
        let (frame, now) = (&self.frame, self.frame.present.clock);
        let refused = frame.present.refused.and_then(|(intent, last)| {
            let last = if frame.input().held.has(intent) { now } else { last };
            let cause = (now - last < EXPLAINED).then(|| refusal::cause(frame, intent))??;
            Some(((intent, last), cause))
        });
        let (refused, cause) = refused.unzip();
        let (advice, head) = (advice(frame, cause), frame.body().head);
        let present = &mut self.frame.present;
        present.refused = refused;
        present.notice = Notice::next(present.notice.take(), advice, head, now);
    }
}

fn advice(frame: &Frame, refusal: Option<String>) -> Option<String> {
    let present = &frame.present;
    match (present.flow, present.hold) {
        (TimeMode::Holding, Some(Hold::Moved)) => Some(moved(frame)),
        (TimeMode::Holding, _) => Some(danger(frame)),
        (TimeMode::Rewinding, _) => rewinding(frame, present.rewind.as_ref()?),
        (TimeMode::Playing, _) if present.in_menu && frame.input().held.has(Intent::Rewind) => {
            Some("Time can't be turned back in the menu. Go back to the game first".to_owned())
        }
        (TimeMode::Playing, _) => (refusal.or_else(|| refusal::spent_press(frame)))
            .or_else(|| {
                present.summoned_until.map(|_| "Your next portal leads to the menu".to_owned())
            })
            .or_else(|| lesson::step(frame))
            .or_else(|| errand::words(frame)),
        _ => None,
    }
}

fn rewinding(frame: &Frame, rewind: &Rewind) -> Option<String> {
    let (allowed, longest) = (frame.echoes_allowed() as usize, Track::LONGEST);
    let is_done = frame.world.state::<Player>().mode() == Mode::Finished;
    Some(match (rewind.marked, allowed > 0 && !is_done) {
        (true, true) if rewind.back > longest => format!(
            "An echo lasts {} s. Let go, and it will do only the first of what is undone",
            longest.secs()
        ),
        (true, true) if frame.echoes().count() >= allowed => {
            "Let go, and an echo will do again what is undone. The oldest will dissolve".to_owned()
        }
        (true, true) => "Let go, and an echo will do again what is undone".to_owned(),
        (false, true) if rewind.at_birth => format!(
            "An echo began here. {} to leave another. To undo it, let go and at once rewind again",
            wording::mark(frame)
        ),
        (false, true) if rewind.speed > 0.0 => format!("{} to leave an echo", wording::mark(frame)),
        (true, false) if !frame.level.echoes().zones.is_empty() => {
            "No echo can be left here".to_owned()
        }
        _ if rewind.speed <= 0.0 => {
            format!("{} to go back further. Let go to play on", wording::faster(frame))
        }
        _ if frame.present.rewound_out => "Time goes back no further. Let go to play on".to_owned(),
        _ => return None,
    })
}

fn moved(frame: &Frame) -> String {
    let how = wording::move_to(frame, frame.world.state::<Player>().body.head.position);
    format!("Time holds, as you moved while it stood. {} into your ghost", sentence(&how))
}

fn danger(frame: &Frame) -> String {
    let (head, at) = (frame.body().head.position, frame.head().position);
    let watcher = frame.world.view::<Vision>().watcher(at, at).filter(|it| it.1 == Sight::Hard);
    let cause = watcher.map_or("it isn't safe here".to_owned(), |(it, _)| {
        let toward = wording::bearing(frame, (it.position - at).xz());
        format!("the guard {toward} would arrest you here")
    });
    // The shortest of the steps that have a word, and of those the one that leads away from the guard.
    let mut ways =
        [180.0, 90.0, 270.0, 0.0].map(|turn| frame.body().head.heading().turned(turn).unit());
    let toward = watcher.map_or(Vec2::ZERO, |(it, _)| (it.position - at).xz());
    ways.sort_by(|a, b| a.dot(toward).total_cmp(&b.dot(toward)));
    let mut spots = STEPS.into_iter().flat_map(|far| ways.map(|way| head.xz() + way * far));
    match spots.find(|it| Hex::overhang(*it) < 0.0 && !is_dangerous(frame, lift(*it, head.y))) {
        Some(spot) => format!(
            "Time holds, as {cause}. {}, or rewind further",
            sentence(&step_to(frame, spot))
        ),
        None => format!("Time holds, as {cause}. {} to rewind further", wording::rewind(frame)),
    }
}

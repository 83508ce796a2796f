//! A step that has been checked: one action, with only the options that it takes.

use std::path::PathBuf;

use sixfold_core::{Direction, Intent, Slot, Vec2, Vec3};
use sixfold_document::{Check, Node, written_path};

use super::file::{Hands, Pattern, Pose, StepFile};
use super::matching::Expectation;

/// No step lasts longer than this many seconds, which is a day.
const LONGEST: f64 = 86_400.0;
/// No room is wider than twice this.
const ROOM: f32 = 100.0;
const OPTIONS: [&str; 5] = ["about", "seconds", "within", "stereo", "side"];

#[derive(Clone, Debug)]
pub(super) enum Step {
    WalkTo(Vec2, Option<f64>),
    MoveTo(Vec2),
    Wait(f64),
    Look([f32; 2]),
    HeadHeight(f32),
    Key(Intent, bool),
    Press(Intent),
    Go(Direction),
    Hand(Hands, Vec3, f64),
    Gesture(Hands, Pose),
    Stick(Hands, Vec2, Option<f64>),
    Choose(String),
    Focus(bool),
    Tracking(bool),
    Save(Slot),
    Load(Slot),
    NewGame,
    Screenshot(PathBuf, bool),
    Expect(Expectation),
    Until(Expectation, f64),
    Never(Expectation),
}

impl Step {
    pub(super) fn of(file: &StepFile, node: &Node, check: &mut Check) -> Option<Self> {
        check_ranges(file, node, check);
        let picture = file.screenshot.as_deref().map(written_path);
        let is_png =
            |path: &PathBuf| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("png"));
        if picture.as_ref().is_some_and(|path| !is_png(path)) {
            // Someone else's scenario must not be able to overwrite any file that it likes.
            check.fault(node.near("screenshot"), "a screenshot's name must end in .png");
        }
        let (seconds, side) = (file.seconds, file.side.unwrap_or_default());
        let expect = |pattern: &Option<Pattern>| {
            Some(Expectation { pattern: pattern.clone()?, within: file.within.unwrap_or(0.01) })
        };
        let actions = [
            file.walk_to.map(|to| Self::WalkTo(to, seconds)),
            file.move_to.map(Self::MoveTo),
            file.wait.map(Self::Wait),
            file.look.map(Self::Look),
            file.head_height.map(Self::HeadHeight),
            file.hold.map(|intent| Self::Key(intent, true)),
            file.release.map(|intent| Self::Key(intent, false)),
            file.press.map(Self::Press),
            file.go.map(Self::Go),
            file.hand.map(|to| Self::Hand(side, to, seconds.unwrap_or(0.0))),
            file.gesture.map(|pose| Self::Gesture(side, pose)),
            file.stick.map(|push| Self::Stick(side, push, seconds)),
            file.choose.clone().map(Self::Choose),
            file.focus.map(Self::Focus),
            file.tracking.map(Self::Tracking),
            file.save.map(Self::Save),
            file.load.map(Self::Load),
            file.new_game.map(|really| if really { Self::NewGame } else { Self::Wait(0.0) }),
            picture.map(|path| Self::Screenshot(path, file.stereo == Some(true))),
            expect(&file.expect).map(Self::Expect),
            expect(&file.until).map(|until| Self::Until(until, seconds.unwrap_or(10.0))),
            expect(&file.never).map(Self::Never),
        ];
        let keys = || node.entries().map(|(key, _)| key);
        let named = Vec::from_iter(keys().filter(|key| !OPTIONS.contains(key)));
        match &actions.into_iter().flatten().collect::<Vec<_>>()[..] {
            [step] => {
                let options = keys().filter(|key| OPTIONS[1..].contains(key));
                for key in options.filter(|key| !step.options().contains(key)) {
                    let cause = format!("\"{key}\" means nothing to this step");
                    check.faults.push(node.key_fault(key, cause));
                }
                return Some(step.clone());
            }
            // A key that isn't known has been reported already.
            [] if !named.is_empty() && !check.faults.is_empty() => {}
            [] => check.fault(node, "this step does nothing; it needs an action such as \"wait\""),
            _ => {
                let actions = named.join(" and ");
                check.fault(node, format!("a step does one thing, and this has {actions}"));
            }
        }
        None
    }

    fn options(&self) -> &'static [&'static str] {
        match self {
            Self::WalkTo(..) => &["seconds"],
            Self::Hand(..) | Self::Stick(..) => &["seconds", "side"],
            Self::Gesture(..) => &["side"],
            Self::Screenshot(..) => &["stereo"],
            Self::Expect(_) | Self::Never(_) => &["within"],
            Self::Until(..) => &["seconds", "within"],
            _ => &[],
        }
    }
}

fn check_ranges(file: &StepFile, node: &Node, check: &mut Check) {
    let mut within = |key, values: &[f32], most: f32| {
        values.iter().all(|value| check.within(node, key, *value, -most..=most));
    };
    within("walk_to", file.walk_to.unwrap_or_default().as_ref(), ROOM);
    within("move_to", file.move_to.unwrap_or_default().as_ref(), 1.0);
    within("hand", file.hand.unwrap_or_default().as_ref(), 2.0);
    within("stick", file.stick.unwrap_or_default().as_ref(), 1.0);
    within("look", &file.look.unwrap_or_default()[1..], 90.0);
    check.within(node, "head_height", file.head_height.unwrap_or_default(), 0.0..=3.0);
    check.within(node, "wait", file.wait.unwrap_or_default(), 0.0..=LONGEST);
    check.within(node, "seconds", file.seconds.unwrap_or_default(), 0.0..=LONGEST);
    check.within(node, "within", file.within.unwrap_or_default(), 0.0..=1e9);
}

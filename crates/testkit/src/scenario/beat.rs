//! The motions that steps are made of, a frame at a time.

use sixfold_core::{Heading, Intent, Pose, Side, Vec2, Vec3, Vec3Swizzles, lift};
use sixfold_document::unknown;
use sixfold_sim::Frame;

use super::file::{self, Hands};
use super::puppet::{Hand, Puppet};
use super::step::Step;

/// How far from the centre a hop begins and ends.
const HOP: f32 = 0.4;
/// A glide has arrived when it is this close.
const ARRIVED: f32 = 0.01;
const LONGEST_GLIDE: f64 = 10.0;

/// Changes the puppet before each frame, for as long as it lasts.
pub(super) enum Beat {
    /// One change, and then so many frames.
    Set(Box<dyn Fn(&mut Puppet) + Send>, u64),
    /// Moves the head to a place in the real room, in so many frames or at 1 m/s.
    Walk(Vec2, Option<u64>),
    /// Moves hands by so much, in so many frames.
    Reach(Vec<(Side, Vec3)>, u64),
    /// Steers the head to a place on the platform, and fails after so many frames.
    Glide(Vec2, u64),
}

/// Turns steps into beats, for a body as it stands before them.
pub(super) struct Choreographer<'a> {
    pub(super) puppet: &'a Puppet,
    pub(super) frame: &'a Frame,
    pub(super) rate: f64,
}

fn set(frames: u64, change: impl Fn(&mut Puppet) + Send + 'static) -> Beat {
    Beat::Set(Box::new(change), frames)
}

fn key(intent: Intent, down: bool) -> Beat {
    set(1, move |puppet| puppet.keys.set(intent, down))
}

impl Choreographer<'_> {
    pub(super) fn frames(&self, seconds: f64) -> u64 {
        (seconds * self.rate).round() as u64
    }

    /// The beats of a step that moves the body. Any other step has none.
    pub(super) fn beats(&self, step: &Step) -> Result<Vec<Beat>, String> {
        Ok(match *step {
            Step::WalkTo(to, seconds) => {
                vec![Beat::Walk(to, seconds.map(|s| self.frames(s).max(1)))]
            }
            Step::MoveTo(to) => vec![self.move_to(to)],
            Step::Wait(seconds) => vec![set(self.frames(seconds), |_| {})],
            Step::Look([heading, pitch]) => vec![look(Heading::new(heading), pitch)],
            Step::HeadHeight(y) => vec![set(1, move |puppet| puppet.head.position.y = y)],
            Step::Key(intent, down) => vec![key(intent, down)],
            Step::Press(intent) => vec![key(intent, true), key(intent, false)],
            Step::Focus(on) => vec![set(1, move |puppet| puppet.focused = on)],
            Step::Tracking(on) => vec![set(1, move |puppet| puppet.tracked = on)],
            Step::Go(direction) => vec![
                self.move_to(-HOP * direction.unit()),
                self.level_gaze(),
                key(Intent::Portal, true),
                self.move_to(HOP * direction.unit()),
                key(Intent::Portal, false),
            ],
            Step::Hand(hands, to, seconds) => {
                let main = self.frame.config.player.main_hand;
                let way = |side| (side, to - self.puppet.offset(side, main));
                let moves = self.sides(hands).into_iter().map(way);
                vec![Beat::Reach(moves.collect(), self.frames(seconds).max(1))]
            }
            Step::Gesture(hands, pose) => self.gesture(hands, pose),
            Step::Stick(hands, push, seconds) => {
                let stick = |push, frames| self.edit(hands, frames, move |it| it.stick = push);
                match seconds.map(|seconds| self.frames(seconds).max(1)) {
                    Some(frames) => vec![stick(push, frames), stick(Vec2::ZERO, 0)],
                    None => vec![stick(push, 1)],
                }
            }
            Step::Choose(ref label) => self.choose(label)?,
            _ => Vec::new(),
        })
    }

    fn sides(&self, hands: Hands) -> Vec<Side> {
        let main = self.frame.config.player.main_hand;
        match hands {
            Hands::Main => vec![main],
            Hands::Other => vec![main.other()],
            Hands::Left => vec![Side::Left],
            Hands::Right => vec![Side::Right],
            Hands::Both => Side::BOTH.to_vec(),
        }
    }

    fn edit(&self, hands: Hands, frames: u64, change: impl Fn(&mut Hand) + Send + 'static) -> Beat {
        let sides = self.sides(hands);
        set(frames, move |puppet| sides.iter().for_each(|side| change(&mut puppet.hands[*side])))
    }

    fn move_to(&self, to: Vec2) -> Beat {
        let config = &self.frame.config;
        if config.player.seated && !config.player.one_handed && !config.chooses("input", "hands") {
            return Beat::Glide(to, self.frames(LONGEST_GLIDE));
        }
        Beat::Walk(self.frame.input().rig().inverse().transform(lift(to, 0.0)).xz(), None)
    }

    /// Looks up from a panel's buttons, which would take the press that is meant for the portal.
    fn level_gaze(&self) -> Beat {
        let head = self.puppet.head;
        let tilted = self.frame.present.panel.is_some() && head.pitch() != 0.0;
        if tilted { look(head.heading(), 0.0) } else { set(0, |_| {}) }
    }

    fn gesture(&self, hands: Hands, pose: file::Pose) -> Vec<Beat> {
        let posed = |pose, frames| self.edit(hands, frames, move |it| it.pose = pose);
        let reach = |by: Vec3| {
            let moves = self.sides(hands).into_iter().map(|side| (side, by));
            Beat::Reach(moves.collect(), self.frames(0.15).max(1))
        };
        let stroke = match pose {
            file::Pose::Push => Vec3::NEG_Z * 0.22,
            file::Pose::Flick => Vec3::Y * 0.22,
            _ => return vec![posed(pose, 1)],
        };
        let relax = posed(file::Pose::Relaxed, 0);
        vec![posed(pose, self.frames(0.35)), reach(stroke), relax, reach(-stroke)]
    }

    fn choose(&self, label: &str) -> Result<Vec<Beat>, String> {
        let panel = self.frame.present.panel.as_ref().ok_or("there is no panel to choose from")?;
        let labels = || panel.buttons.iter().map(|button| button.label.as_str());
        let index = labels().position(|known| known.eq_ignore_ascii_case(label));
        let index = index.ok_or_else(|| unknown("button", label, labels()))?;
        let button = panel.pose.transform(panel.button_centre(index).extend(0.0));
        let toward =
            self.frame.input().rig().inverse().transform(button) - self.puppet.head.position;
        let pitch = libm::atan2f(toward.y, toward.xz().length()).to_degrees();
        let heading = Heading::of(toward.xz()).unwrap_or_default();
        let turn = set(1, move |puppet| {
            puppet.head = Pose::looking(puppet.head.position, heading, pitch);
            // A hand that still holds something has to open before it can press.
            puppet.keys.set(Intent::Interact, false);
        });
        Ok(vec![turn, key(Intent::Interact, true), key(Intent::Interact, false)])
    }
}

fn look(heading: Heading, pitch: f32) -> Beat {
    set(1, move |puppet| puppet.head = Pose::looking(puppet.head.position, heading, pitch))
}

impl Beat {
    /// Moves the puppet for the next frame, and returns `false` if the beat is over instead.
    pub(super) fn advance(
        &mut self,
        puppet: &mut Puppet,
        frame: &Frame,
        rate: f64,
    ) -> Result<bool, String> {
        let main = frame.config.player.main_hand;
        let left = match self {
            Self::Set(change, left) => {
                change(puppet);
                left
            }
            Self::Walk(to, left) => {
                let here = puppet.head.position.xz();
                // The slack keeps 0.6 m at 54 frames, although 0.6 is a hair more as a float.
                let needed = (f64::from(here.distance(*to)) * rate - 1e-3).ceil().max(1.0) as u64;
                let left = left.get_or_insert(needed);
                let next = if *left > 1 { here + (*to - here) / *left as f32 } else { *to };
                puppet.head.position = lift(next, puppet.head.position.y);
                left
            }
            Self::Reach(moves, left) => {
                for (side, rest) in moves.iter_mut().filter(|_| *left > 0) {
                    let part = *rest / *left as f32;
                    puppet.hands[*side].offset = Some(puppet.offset(*side, main) + part);
                    *rest -= part;
                }
                left
            }
            Self::Glide(to, left) => {
                let head = frame.body().head;
                let (way, ahead) = (*to - head.position.xz(), head.heading().unit());
                let stick = &mut puppet.hands[main.other()].stick;
                if way.length() <= ARRIVED {
                    *stick = Vec2::ZERO;
                    return Ok(false);
                }
                *stick = (Vec2::new(way.dot(ahead.perp()), way.dot(ahead)) * rate as f32)
                    .clamp_length(0.2, 1.0);
                if *left == 0 {
                    return Err(format!("the sticks can't bring the head to {to}"));
                }
                left
            }
        };
        let lasts = *left > 0;
        *left = left.saturating_sub(1);
        Ok(lasts)
    }
}

//! What the keyboard and the mouse buttons mean. Keys go by their place on the keyboard, not by
//! their letter, so Shift+3 saves and WASD is a cross on every layout.

use glam::Vec2;
use sixfold_core::{Intent, Intents, Slot};
use sixfold_orchestrator::{Hotkey, ReplayControl};
use winit::event::MouseButton;
use winit::keyboard::KeyCode;

/// A key or a mouse button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Button {
    Key(KeyCode),
    Mouse(MouseButton),
}

use Button::{Key, Mouse};

const INTENTS: [(Button, Intent); 10] = [
    (Key(KeyCode::KeyR), Intent::Portal),
    (Mouse(MouseButton::Right), Intent::Portal),
    (Key(KeyCode::KeyE), Intent::Interact),
    (Mouse(MouseButton::Left), Intent::Interact),
    (Key(KeyCode::Space), Intent::Jump),
    (Key(KeyCode::KeyF), Intent::Cast),
    (Key(KeyCode::KeyQ), Intent::Rewind),
    (Key(KeyCode::KeyZ), Intent::Faster),
    (Key(KeyCode::KeyX), Intent::Slower),
    (Key(KeyCode::Escape), Intent::Pause),
];

/// A replay's other controls are intents, which controllers have too.
const REPLAY: [(KeyCode, ReplayControl); 6] = [
    (KeyCode::Comma, ReplayControl::StepBack),
    (KeyCode::Period, ReplayControl::StepOn),
    (KeyCode::Home, ReplayControl::Start),
    (KeyCode::End, ReplayControl::End),
    (KeyCode::KeyV, ReplayControl::Camera),
    (KeyCode::KeyT, ReplayControl::TakeOver),
];

const SLOTS: [KeyCode; 9] = {
    use KeyCode::*;
    [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9]
};

/// What the player's fingers ask for in one frame.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Controls {
    pub(crate) intents: Intents,
    pub(crate) hotkeys: Vec<Hotkey>,
    /// From -1 to 1: x is to the right and y is forward.
    pub(crate) walk: Vec2,
    /// The arrow keys, from -1 to 1: x is to the right and y is up.
    pub(crate) turn: Vec2,
    /// How far the mouse has moved, in its own counts: x is to the right and y is down.
    pub(crate) mouse: Vec2,
    pub(crate) crouch: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Keys {
    held: Vec<Button>,
    /// The presses that no frame has had yet, so that a tap between two frames isn't lost.
    tapped: Vec<Button>,
    /// What was down in the last frame.
    down: Vec<Button>,
    /// What was down when the focus came. Its first repeat looks like a press.
    stale: Vec<Button>,
    hotkeys: Vec<Hotkey>,
    mouse: Vec2,
}

impl Keys {
    /// A button goes down. It is an `echo` if nobody pressed it just now: the keyboard repeats it,
    /// or it was already down when the window got the focus.
    pub(crate) fn press(&mut self, button: Button, echo: bool) {
        if self.held.contains(&button) || self.stale.contains(&button) {
            return;
        }
        if echo {
            return self.stale.push(button);
        }
        self.held.push(button);
        self.tapped.push(button);
        let shift = [KeyCode::ShiftLeft, KeyCode::ShiftRight].map(Key);
        let shift = shift.iter().any(|key| self.held.contains(key));
        let mut slots = Slot::all().filter(|slot| *slot != Slot::AUTO).zip(SLOTS);
        let slot = slots.find_map(|(slot, key)| (button == Key(key)).then_some(slot));
        self.hotkeys.extend(match button {
            Key(KeyCode::F3) => Some(Hotkey::Debug),
            // Shift+0 is a slip on the way to Shift+9, not a wish to start again.
            Key(KeyCode::Digit0) if !shift => Some(Hotkey::NewGame),
            _ => slot.map(if shift { Hotkey::Save } else { Hotkey::Load }),
        });
        let steering = REPLAY.iter().filter(|(key, _)| button == Key(*key));
        self.hotkeys.extend(steering.map(|(_, control)| Hotkey::Replay(*control)));
    }

    pub(crate) fn release(&mut self, button: Button) {
        self.held.retain(|held| *held != button);
        self.stale.retain(|stale| *stale != button);
    }

    /// The window has lost the focus, and won't hear of any release.
    pub(crate) fn release_all(&mut self) {
        self.held.clear();
        self.tapped.clear();
        self.stale.clear();
    }

    pub(crate) fn move_mouse(&mut self, by: Vec2) {
        self.mouse += by;
    }

    /// What has been asked for since the last frame.
    pub(crate) fn take(&mut self) -> Controls {
        use KeyCode::*;
        // A second press waits until a frame has seen its button up, or the two would be one.
        let before = std::mem::take(&mut self.down);
        self.tapped.retain(|button| {
            let waits = before.contains(button) || self.down.contains(button);
            self.down.extend((!waits).then_some(*button));
            waits
        });
        self.down.extend(self.held.iter().filter(|button| !self.tapped.contains(button)));
        let down = |button| self.down.contains(&button);
        let axis = |less, more| f32::from(down(Key(more))) - f32::from(down(Key(less)));
        Controls {
            intents: INTENTS.iter().filter(|(button, _)| down(*button)).map(|it| it.1).collect(),
            walk: Vec2::new(axis(KeyA, KeyD), axis(KeyS, KeyW)),
            turn: Vec2::new(axis(ArrowLeft, ArrowRight), axis(ArrowDown, ArrowUp)),
            crouch: down(Key(KeyC)),
            hotkeys: std::mem::take(&mut self.hotkeys),
            mouse: std::mem::take(&mut self.mouse),
        }
    }
}

#[cfg(test)]
mod tests {
    use KeyCode::*;

    use super::*;

    fn tap(keys: &mut Keys, key: KeyCode) {
        keys.press(Key(key), false);
        keys.release(Key(key));
    }

    #[test]
    fn the_top_row_saves_with_shift_and_loads_without() {
        let mut keys = Keys::default();
        keys.press(Key(ShiftRight), false);
        [Digit3, Digit0].into_iter().for_each(|key| tap(&mut keys, key));
        keys.release(Key(ShiftRight));
        [Digit9, Digit0, F3].into_iter().for_each(|key| tap(&mut keys, key));
        assert_eq!(
            keys.take().hotkeys,
            [
                Hotkey::Save("3".parse().unwrap()),
                Hotkey::Load("9".parse().unwrap()),
                Hotkey::NewGame,
                Hotkey::Debug
            ]
        );
    }

    #[test]
    fn a_repeat_or_a_key_held_while_switching_windows_does_nothing() {
        let mut keys = Keys::default();
        keys.press(Key(Digit1), true);
        keys.press(Key(KeyR), true);
        keys.press(Key(KeyR), false);
        assert_eq!(keys.take(), Controls::default());
        keys.release(Key(KeyR));
        keys.press(Key(KeyR), false);
        assert_eq!(keys.take().intents, Intent::Portal.into());
    }

    #[test]
    fn losing_the_focus_releases_everything() {
        let mut keys = Keys::default();
        [KeyW, KeyR, KeyC].into_iter().for_each(|key| keys.press(Key(key), false));
        assert_eq!(keys.take().walk, Vec2::Y);
        keys.release_all();
        assert_eq!(keys.take(), Controls::default());
    }

    #[test]
    fn each_of_several_quick_taps_is_a_press_however_slow_the_frames() {
        let mut keys = Keys::default();
        let paused = |keys: &mut Keys| keys.take().intents.has(Intent::Pause);
        tap(&mut keys, Escape);
        assert!(paused(&mut keys));
        tap(&mut keys, Escape);
        keys.press(Key(Escape), false);
        assert_eq!([(); 5].map(|()| paused(&mut keys)), [false, true, false, true, true]);
    }

    #[test]
    fn a_tap_between_two_frames_lasts_for_one() {
        let mut keys = Keys::default();
        tap(&mut keys, Space);
        assert_eq!(
            [keys.take().intents, keys.take().intents],
            [Intent::Jump.into(), Intents::NONE]
        );
    }
}

//! Which panel stands in the room, and what it says.

use serde::{Deserialize, Serialize};
use sixfold_player::{Mode, Player};

use crate::{Button, Choice, Frame, MenuSpot, Panel, Setting, Slot};

/// The panels of the menu stand this many degrees to the side, clear of the way to the portal.
const ASIDE: f32 = 35.0;

/// The occasion for a panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Offer {
    Paused,
    Caught,
    Finished,
    Menu(MenuSpot),
}

impl Offer {
    /// What a frame calls for.
    pub(crate) fn of(frame: &Frame) -> Option<Self> {
        let (player, present) = (frame.world.state::<Player>(), &frame.present);
        match player.mode() {
            _ if present.flow == crate::Flow::Rewinding => None,
            Mode::Caught => Some(Self::Caught),
            _ if present.is_paused() => Some(Self::Paused),
            _ if present.in_menu => MenuSpot::at(player.location.platform).map(Self::Menu),
            Mode::Finished => Some(Self::Finished),
            _ => None,
        }
    }

    /// A panel for it, where the last one stood if that was for the same.
    pub(crate) fn panel(self, frame: &Frame) -> Panel {
        let (head, present) = (frame.body().head, &frame.present);
        let aside = if matches!(self, Self::Paused | Self::Caught) { 0.0 } else { ASIDE };
        let standing = present.panel.as_ref().filter(|_| present.offer == Some(self));
        let pose = standing.map_or_else(|| Panel::before(head, aside), |panel| panel.pose);
        let (title, note) = self.words(frame);
        let buttons = self.choices(frame).into_iter().map(|choice| button(choice, frame)).collect();
        let mut panel = Panel { pose, title, note, buttons, cursor: None };
        panel.follow_gaze(head);
        panel
    }

    fn words(self, frame: &Frame) -> (String, String) {
        let note = match self {
            Self::Paused if frame.is_flat() => "Look at a choice, then click or press E".to_owned(),
            Self::Paused => "Look at a choice, then pinch or pull the trigger".to_owned(),
            Self::Caught => "Hold rewind to turn time back".to_owned(),
            Self::Finished => {
                let finished = frame.world.state::<Player>().machine.since;
                format!("Your time: {}", crate::save::clock(finished))
            }
            Self::Menu(MenuSpot::Hub) => "The marked edge leads back to your game".to_owned(),
            Self::Menu(MenuSpot::NewGame) => "Rewinding can undo this".to_owned(),
            Self::Menu(MenuSpot::Settings) => "Changes are kept".to_owned(),
            Self::Menu(MenuSpot::Save(slot)) => {
                let info = frame.present.slots.iter().find(|info| info.slot == slot);
                info.map_or_else(|| "Empty".to_owned(), |info| info.caption(frame.level.id()))
            }
        };
        let title = match self {
            Self::Paused => "Paused".to_owned(),
            Self::Caught => "Caught".to_owned(),
            Self::Finished => "You made it".to_owned(),
            Self::Menu(spot) => spot.to_string(),
        };
        (title, note)
    }

    fn choices(self, frame: &Frame) -> Vec<Choice> {
        let load = |slot| {
            let mut slots = frame.present.slots.iter();
            let loads = slots.any(|info| info.slot == slot && info.loads_in(frame.level.id()));
            loads.then_some(Choice::Load(slot))
        };
        let choices = match self {
            Self::Paused => {
                let menu = (!frame.present.in_menu).then_some(Choice::Menu);
                vec![Some(Choice::Resume), menu, Some(Choice::Quit)]
            }
            Self::Caught => vec![Some(Choice::Return), load(Slot::AUTO), Some(Choice::Quit)],
            Self::Finished => vec![Some(Choice::NewGame), Some(Choice::Quit)],
            Self::Menu(MenuSpot::Hub) => vec![Some(Choice::Leave), Some(Choice::Quit)],
            Self::Menu(MenuSpot::NewGame) => vec![Some(Choice::NewGame)],
            Self::Menu(MenuSpot::Save(slot)) => {
                vec![load(slot), (slot != Slot::AUTO).then_some(Choice::Save(slot))]
            }
            Self::Menu(MenuSpot::Settings) => {
                Setting::ALL.iter().map(|setting| Some(Choice::Change(*setting))).collect()
            }
        };
        choices.into_iter().flatten().collect()
    }
}

fn button(choice: Choice, frame: &Frame) -> Button {
    let label = match choice {
        Choice::Resume => "Resume",
        Choice::Menu => "Menu",
        Choice::Leave => "Back to the game",
        Choice::Return => "Back to the entrance",
        Choice::NewGame => "New game",
        Choice::Save(_) => "Save",
        Choice::Load(Slot::AUTO) => "Load the autosave",
        Choice::Load(_) => "Load",
        Choice::Quit => "Quit",
        Choice::Change(setting) => {
            let (label, value) = setting.describe(&frame.config);
            return Button { label: label.to_owned(), value: Some(value), choice };
        }
    };
    Button { label: label.to_owned(), value: None, choice }
}

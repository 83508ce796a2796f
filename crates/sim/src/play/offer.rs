//! Which panel stands in the room, and what it says.

use serde::{Deserialize, Serialize};
use sixfold_agents::{Agents, Duty, GuardState};
use sixfold_core::{Heading, Hex, Slot, Span, Vec3Swizzles};
use sixfold_level::{Marks, MenuSpot};
use sixfold_player::{Mode, Player};
use sixfold_rails::Rails;

use super::wording;
use crate::{Button, Chapter, Choice, Frame, HeistChoice, Panel, Setting, SlotInfo, TimeMode};

/// The panels of the menu stand this many degrees to the side, clear of the way to the portal.
const ASIDE: f32 = 35.0;
/// Any further, and a window would cut off the last mark.
const ASIDE_WITH_MARKS: f32 = 20.0;
/// A panel keeps this many degrees from the guard that it speaks of.
const CLEAR_OF_CAPTOR: f32 = 30.0;
/// Tracking that is back sooner than this was never worth a panel,
const FLICKER: Span = Span::from_millis(300);
/// and nor was a head that is back on the platform sooner than this.
const STUMBLE: Span = Span::from_millis(2000);

/// The occasion for a panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Offer {
    Paused,
    Untracked,
    Astray,
    Caught,
    Finished,
    Menu(MenuSpot),
}

/// A page of settings, which any panel can show in place of its own choices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Page {
    Settings,
    RoomAndPicture,
}

/// A title, a note and the choices.
type Contents = (String, String, Vec<Option<Choice>>);

impl Offer {
    /// What a frame calls for.
    pub(crate) fn of(frame: &Frame) -> Option<Self> {
        let (player, present) = (frame.world.state::<Player>(), &frame.present);
        match player.mode() {
            _ if present.flow == TimeMode::Rewinding => None,
            _ if present.untracked && !present.unfocused => {
                (present.clock - present.flow_since >= FLICKER).then_some(Self::Untracked)
            }
            Mode::Caught => Some(Self::Caught),
            _ if present.is_paused() => Some(Self::Paused),
            _ if present.astray_since.is_some_and(|since| present.clock - since >= STUMBLE) => {
                Some(Self::Astray)
            }
            _ if present.in_menu => MenuSpot::at(player.location.platform).map(Self::Menu),
            Mode::Finished => Some(Self::Finished),
            _ => None,
        }
    }

    /// A panel for it, where the last one stood if that was for the same. A player who is astray is in
    /// the dark, so theirs comes round whenever they have lost sight of it.
    pub(crate) fn panel(self, frame: &Frame) -> Panel {
        let (head, present) = (frame.body().head, &frame.present);
        let aside = match self {
            Self::Finished if frame.level.marks() != Marks::default() => ASIDE_WITH_MARKS,
            Self::Menu(_) | Self::Finished => ASIDE,
            Self::Caught => beside_captor(frame),
            _ => 0.0,
        };
        let standing = present.panel.as_ref().filter(|_| present.offer == Some(self));
        let standing = standing.filter(|panel| self != Self::Astray || panel.is_before(head));
        let pose = standing.map_or_else(|| Panel::before(head, aside), |panel| panel.pose);
        let (title, note, choices) = match (present.heist_page, present.page, self) {
            (Some(page), ..) => page.contents(frame),
            (_, Some(Page::Settings), Self::Menu(MenuSpot::Settings)) | (_, None, _) => {
                self.contents(frame)
            }
            (_, Some(page), _) => page.contents(frame, Some(Choice::Back)),
        };
        let buttons = choices.into_iter().flatten().map(|choice| button(choice, frame)).collect();
        let is_scored = self == Self::Finished && present.heist_page.is_none();
        let rows = if is_scored { frame.standing().rows() } else { Vec::new() };
        let mut panel = Panel { pose, title, note, rows, marks: Vec::new(), buttons, cursor: None };
        panel.follow_gaze(head);
        panel.marks = match panel.hovered() {
            _ if is_scored || (self, present.page) == (Self::Paused, None) => frame.marks(),
            Some(index) => panel.buttons[index].marks.clone(),
            None => Vec::new(),
        };
        panel
    }

    fn contents(self, frame: &Frame) -> Contents {
        use Choice::{Leave, NewGame, Quit, Recentre, Resume, Return, Settings};
        let info = |slot| frame.present.slots.iter().find(|info| info.slot == slot);
        let load = |slot| info(slot).filter(|it| it.summary.is_ok()).map(|_| Choice::Load(slot));
        let says = |title: &str, note: &str, choices: &[Option<Choice>]| {
            (title.to_owned(), note.to_owned(), choices.to_vec())
        };
        // It comes last on its panels, so that the other buttons are in one place with it and without.
        let heists = frame.present.heists.map(|_| Choice::Heist(HeistChoice::Browse));
        match self {
            Self::Paused => {
                let note = match frame.is_flat() {
                    true => "Look at a choice, then click or press E",
                    false => "Look at a choice, then pinch or pull the trigger",
                };
                let menu = (!frame.present.in_menu).then_some(Choice::Menu);
                says(
                    "Paused",
                    note,
                    &[Some(Resume), menu, Some(Recentre), Some(Settings), Some(Quit)],
                )
            }
            // The gaze can't be followed, so there is nothing to press by mistake.
            Self::Untracked => says("Tracking lost", "The game waits for the headset", &[]),
            Self::Astray => {
                let head = frame.body().head.position;
                let clear = frame.world.state::<Player>().strayed_from.unwrap_or(head);
                let way = wording::sentence(&wording::move_to(frame, clear));
                let note = match Hex::overhang(head.xz()) > 0.0 {
                    true => format!("{way}, or recentre to bring the platform here"),
                    false => format!("Your head has gone into something solid. {way} to come out"),
                };
                says("Out of bounds", &note, &[Some(Recentre), Some(Settings)])
            }
            Self::Caught => {
                let (title, cause) = downfall(frame);
                let note = format!("{cause}. {} to turn time back", wording::rewind(frame));
                says(title, &note, &[Some(Return), load(Slot::AUTO), Some(Quit)])
            }
            Self::Finished => {
                let time = crate::save::clock(frame.world.state::<Player>().machine.since);
                let trial = if frame.is_trial() { ". A trial sets no best" } else { "" };
                let has_next = frame.level.has_next() || frame.next_heist().is_some();
                let next = has_next.then_some(Choice::NextLevel);
                let code =
                    frame.level.heist().map(|it| format!("Heist {it}. ")).unwrap_or_default();
                let note = format!("{code}Your time: {time}{trial}");
                says("You made it", &note, &[next, Some(NewGame), Some(Quit), heists])
            }
            Self::Menu(spot @ MenuSpot::Hub) => {
                let note = "The marked edge leads back to your game";
                says(&spot.to_string(), note, &[Some(Leave), Some(Quit), heists])
            }
            Self::Menu(spot @ MenuSpot::NewGame) => {
                says(&spot.to_string(), "Rewinding can undo this", &[Some(NewGame)])
            }
            Self::Menu(spot @ MenuSpot::Save(slot)) => {
                let note = info(slot).map_or_else(|| "Empty".to_owned(), SlotInfo::caption);
                let save = (slot != Slot::AUTO).then_some(Choice::Save(slot));
                says(&spot.to_string(), &note, &[load(slot), save])
            }
            Self::Menu(_) => Page::Settings.contents(frame, None),
        }
    }
}

/// The guard who has arrested the player.
fn captor(frame: &Frame) -> Option<&GuardState> {
    let mut guards =
        frame.world.state::<Agents>().guards(frame.world.state::<Player>().location.zone);
    guards.find(|it| it.duty.state == Duty::Arrest && it.duty.data.target.is_player())
}

/// The least turn from the gaze, in degrees, that leaves that guard in view.
fn beside_captor(frame: &Frame) -> f32 {
    let head = frame.head();
    let toward =
        captor(frame).and_then(|it| Heading::of((it.walker.position - head.position).xz()));
    let turn = toward.map(|it| head.heading().turn_to(it)).filter(|it| it.abs() < CLEAR_OF_CAPTOR);
    turn.map_or(0.0, |turn| turn - CLEAR_OF_CAPTOR.copysign(turn))
}

/// The title and the cause of a game that is lost.
fn downfall(frame: &Frame) -> (&'static str, String) {
    let (player, rails) = (frame.world.state::<Player>(), frame.world.state::<Rails>());
    if let Some(cause) = player.lost {
        return ("Foiled", cause.as_str().trim_end_matches('.').to_owned());
    }
    let fell = rails.faded == Some(true) && rails.since == player.machine.since;
    match captor(frame) {
        _ if player.health == 0.0 && fell => {
            ("Fallen", "That fall took the last of your health".to_owned())
        }
        _ if player.health == 0.0 => ("Worn out", "You have no health left".to_owned()),
        Some(guard) => {
            let toward =
                wording::bearing(frame, (guard.walker.position - frame.head().position).xz());
            ("Caught", format!("{} {toward} saw you from close by", wording::guard(guard.name)))
        }
        None => ("Caught", "You were seen from close by".to_owned()),
    }
}

impl Page {
    pub(crate) fn parent(self) -> Option<Self> {
        (self == Self::RoomAndPicture).then_some(Self::Settings)
    }

    fn contents(self, frame: &Frame, back: Option<Choice>) -> Contents {
        let changes =
            |settings: &'static [Setting]| settings.iter().map(|it| Some(Choice::Change(*it)));
        if self == Self::Settings {
            let choices = changes(Setting::OF_PLAY).chain([Some(Choice::MoreSettings), back]);
            return ("Settings".to_owned(), "Changes are kept".to_owned(), choices.collect());
        }
        let (note, room) = match frame.present.bounds {
            Some(size) => {
                (format!("The headset knows your room: {:.1} by {:.1} m", size.x, size.y), &[][..])
            }
            None => ("Give the size of the floor that is clear".to_owned(), Setting::OF_ROOM),
        };
        let headset = if frame.is_flat() { &[][..] } else { Setting::OF_HEADSET };
        let choices = [room, Setting::OF_PICTURE, headset].into_iter().flat_map(changes);
        // Recordings point at where buttons are, so this one comes after Back and moves none.
        let last = changes(&[Setting::Quality]);
        ("Room and picture".to_owned(), note, choices.chain([back]).chain(last).collect())
    }
}

fn button(choice: Choice, frame: &Frame) -> Button {
    let marks = match choice {
        Choice::Heist(HeistChoice::Chapter(level)) => frame.chapter(level).map(Chapter::marks),
        _ => None,
    };
    let saying = |label, value| Button { label, value, choice, marks: marks.unwrap_or_default() };
    let label = match choice {
        Choice::Resume => "Resume",
        Choice::Menu => "Menu",
        Choice::Leave => "Back to the game",
        Choice::Return if frame.world.state::<Player>().checkpoint.is_some() => {
            "Back to the checkpoint"
        }
        Choice::NextLevel => "Next level",
        Choice::Return => "Back to the entrance",
        Choice::NewGame => "New game",
        Choice::Save(_) => "Save",
        Choice::Load(Slot::AUTO) => "Load the autosave",
        Choice::Load(_) => "Load",
        Choice::Quit => "Quit",
        Choice::Recentre => "Recentre",
        Choice::Settings => "Settings",
        Choice::MoreSettings => "Room and picture",
        Choice::Back => "Back",
        Choice::Heist(of_heists) => {
            let (label, value) = of_heists.describe(frame);
            return saying(label, value);
        }
        Choice::Change(setting) => {
            let (label, value) = setting.describe(&frame.config);
            return saying(label.to_owned(), Some(value));
        }
    };
    saying(label.to_owned(), None)
}

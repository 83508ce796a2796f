//! The pages of a panel that lead to heists, the listed and the generated.

use serde::{Deserialize, Serialize};
use sixfold_core::Name;
use sixfold_level::Heist;

use crate::{Choice, Effect, Frame, Simulation};

/// The heists that are on offer. The date and chance come from outside, so this does too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct HeistMenu {
    /// The heist of the day.
    pub daily: Heist,
    /// The first of a new endless run.
    pub endless: Heist,
    /// The one that the player has left last.
    pub last: Option<Heist>,
    /// The id of the level that they have left for the heists.
    pub home: Option<Name>,
}

impl HeistMenu {
    /// With nothing to go back to.
    pub fn new(daily: Heist, endless: Heist) -> Self {
        Self { daily, endless, last: None, home: None }
    }
}

/// What a button of those pages does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum HeistChoice {
    /// Shows what is on offer.
    Browse,
    /// Plays the heist of the day.
    Daily(Heist),
    /// Begins an endless run.
    Endless(Heist),
    /// Goes on from a heist's autosave.
    Continue(Heist),
    /// Goes back to the level that was left for the heists.
    Home,
    /// Shows the keypad.
    Keypad,
    /// Adds a digit to the keypad's seed.
    Digit(u8),
    /// Takes its last digit away.
    Erase,
    /// Moves its difficulty on from this.
    Difficulty(u8),
    /// Plays the heist on the keypad.
    Play(Heist),
    /// Plays the listed level that has this id.
    Chapter(Name),
    /// Shows the player's own levels, from the one with this index on.
    OwnLevels(usize),
}

/// A heist that the player waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AwaitedHeist {
    /// Which.
    pub heist: Heist,
    /// Whether to go on from its autosave, rather than begin it.
    pub resumes: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum HeistPage {
    List,
    Keypad(Heist),
    Waiting(AwaitedHeist),
    OwnLevels(usize),
}

/// With the buttons to turn the page and to go back, these fill six rows.
const LEVELS_A_PAGE: usize = 10;

impl Frame {
    /// The heist to make, and then to enter as [`Entry::NextLevel`](crate::Entry::NextLevel). A player
    /// who leaves the panel no longer waits for it, so that nobody is carried off unawares.
    pub fn awaited_heist(&self) -> Option<AwaitedHeist> {
        match self.present.heist_page {
            Some(HeistPage::Waiting(awaited)) => Some(awaited),
            _ => None,
        }
    }

    /// The heist that follows this level, if that is one and more can be made.
    pub fn next_heist(&self) -> Option<Heist> {
        self.present
            .heists
            .filter(|_| !self.level.has_next())
            .and(self.level.heist())
            .map(Heist::next)
    }
}

impl HeistPage {
    /// A title, a note and the choices.
    pub(super) fn contents(self, frame: &Frame) -> (String, String, Vec<Option<Choice>>) {
        use HeistChoice::{Continue, Daily, Difficulty, Digit, Endless, Erase, Home, Keypad, Play};
        let playing = frame.level.heist();
        let (title, note, choices) = match (self, frame.present.heists) {
            (Self::Waiting(AwaitedHeist { heist, .. }), _) => {
                ("Making the heist", format!("Heist {heist} begins as soon as it is ready"), vec![])
            }
            (Self::Keypad(heist), _) => {
                let digits = [1, 2, 3, 4, 5, 6, 7, 8, 9, 0].map(Digit);
                let rest = [Erase, Difficulty(heist.difficulty()), Play(heist)];
                ("Enter a code", format!("Heist {heist}"), [&digits[..], &rest].concat())
            }
            (Self::OwnLevels(first), _) => {
                let own = Vec::from_iter(frame.present.chapters.iter().filter(|it| it.is_own));
                let shown = own.iter().skip(first).take(LEVELS_A_PAGE);
                let next =
                    Some(first + LEVELS_A_PAGE).filter(|next| *next < own.len()).unwrap_or(0);
                let more = (next != first).then_some(HeistChoice::OwnLevels(next));
                let note = format!(
                    "Page {} of {}",
                    first / LEVELS_A_PAGE + 1,
                    own.len().div_ceil(LEVELS_A_PAGE)
                );
                (
                    "Your levels",
                    note,
                    shown.map(|it| HeistChoice::Chapter(it.level)).chain(more).collect(),
                )
            }
            (Self::List, menu) => {
                let offers =
                    menu.into_iter().flat_map(|HeistMenu { daily, endless, last, home }| {
                        let last = last.filter(|it| Some(*it) != playing).map(Continue);
                        let home = home.filter(|_| playing.is_some()).map(|_| Home);
                        [Some(Daily(daily)), Some(Endless(endless)), Some(Keypad), last, home]
                    });
                let chapters = &frame.present.chapters;
                let note = match playing {
                    Some(it) => format!("To share this heist, give its code: {it}"),
                    None if chapters.is_empty() => {
                        "A code gives everyone the same heist".to_owned()
                    }
                    None => "Look at a heist to see its marks".to_owned(),
                };
                let listed = chapters
                    .iter()
                    .filter(|it| !it.is_own)
                    .map(|it| HeistChoice::Chapter(it.level));
                let own = chapters.iter().any(|it| it.is_own).then_some(HeistChoice::OwnLevels(0));
                ("Heists", note, listed.chain(own).chain(offers.flatten()).collect())
            }
        };
        let choices = choices.into_iter().map(Choice::Heist).chain([Choice::Back]);
        (title.to_owned(), note, choices.map(Some).collect())
    }

    pub(super) fn parent(self) -> Option<Self> {
        matches!(self, Self::Keypad(_) | Self::OwnLevels(_)).then_some(Self::List)
    }
}

impl HeistChoice {
    /// Its button's label and value.
    pub(super) fn describe(self, frame: &Frame) -> (String, Option<String>) {
        let (label, value) = match self {
            Self::Browse => ("Heists", None),
            Self::Daily(heist) => ("Heist of the day", Some(heist.to_string())),
            Self::Endless(heist) => ("Endless run", Some(heist.to_string())),
            Self::Continue(heist) => ("Continue", Some(heist.to_string())),
            Self::Home => ("Leave the heists", None),
            Self::Keypad => ("Enter a code", None),
            Self::Digit(digit) => return (digit.to_string(), None),
            Self::Erase => ("Erase", None),
            Self::Difficulty(difficulty) => ("Difficulty", Some(difficulty.to_string())),
            Self::Play(_) => ("Play", None),
            Self::OwnLevels(_) => match frame.present.heist_page {
                Some(HeistPage::OwnLevels(_)) => ("More", None),
                _ => ("Your levels", None),
            },
            Self::Chapter(level) => (frame.chapter(level).map_or("", |it| &it.title), None),
        };
        (label.to_owned(), value)
    }
}

impl Simulation {
    pub(super) fn choose_heist(&mut self, choice: HeistChoice) {
        let (seed, difficulty) = match self.frame.present.heist_page {
            Some(HeistPage::Keypad(typed)) => (typed.seed(), typed.difficulty()),
            _ => (0, *Heist::DIFFICULTIES.start()),
        };
        let keypad = |seed, difficulty| Heist::new(seed, difficulty).map(HeistPage::Keypad);
        let wait = |heist, resumes| Some(HeistPage::Waiting(AwaitedHeist { heist, resumes }));
        self.frame.present.heist_page = match choice {
            HeistChoice::Browse => {
                self.effects.push(Effect::OfferHeists);
                Some(HeistPage::List)
            }
            HeistChoice::Daily(it) | HeistChoice::Endless(it) | HeistChoice::Play(it) => {
                wait(it, false)
            }
            HeistChoice::Continue(heist) => wait(heist, true),
            HeistChoice::Home => {
                self.effects.push(Effect::LeaveHeists);
                None
            }
            HeistChoice::Chapter(level) => {
                self.effects.push(Effect::OpenChapter(level));
                None
            }
            HeistChoice::OwnLevels(first) => Some(HeistPage::OwnLevels(first)),
            HeistChoice::Keypad => keypad(seed, difficulty),
            HeistChoice::Digit(digit) => {
                let longer = seed.checked_mul(10).and_then(|it| it.checked_add(digit.into()));
                keypad(longer.unwrap_or(seed), difficulty)
            }
            HeistChoice::Erase => keypad(seed / 10, difficulty),
            HeistChoice::Difficulty(_) => keypad(seed, difficulty % Heist::DIFFICULTIES.end() + 1),
        };
    }

    /// An offer ends any wait, which is how a heist that can't be made is called off.
    pub(super) fn offer_heists(&mut self, menu: HeistMenu) {
        let present = &mut self.frame.present;
        present.heists = Some(menu);
        present.heist_page.take_if(|page| matches!(page, HeistPage::Waiting(_)));
    }
}

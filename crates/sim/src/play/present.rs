use serde::{Deserialize, Serialize};
use sixfold_core::{GameTime, Intent, Intents, Location, Name, Pose, Shared, Span, Vec2};

use super::ending::Finish;
use super::heists::HeistPage;
use super::hold::Hold;
use super::offer::{Offer, Page};
use crate::save::History;
use crate::{Chapter, Context, HeistMenu, Notice, Panel, Rewind, Score, SlotInfo};

/// No live sound lasts longer.
const CHIME_TIME: Span = Span::from_millis(3000);

/// The live part of the game beside input: why it is paused, its panel, and a clock of its own. It
/// always runs, and is never hashed or rewound. Only the count of rewinds, and whether the game is a
/// trial, go into a save.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Present {
    /// The live clock.
    pub clock: GameTime,
    /// What game time did in this frame.
    pub flow: TimeMode,
    /// When, on the live clock, it began to do that.
    pub flow_since: GameTime,
    /// The rewind, while one is held.
    pub rewind: Option<Rewind>,
    /// The panel that stands in the room.
    pub panel: Option<Panel>,
    /// What the player is being told.
    pub notice: Option<Notice>,
    /// What the slots hold.
    pub slots: Shared<Vec<SlotInfo>>,
    /// The level's bests, once it has been finished.
    pub bests: Option<Score>,
    /// The heists that are on offer, if the program can make any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heists: Option<HeistMenu>,
    /// The levels that are on offer beside them.
    #[serde(skip_serializing_if = "is_empty")]
    pub(crate) chapters: Shared<Vec<Chapter>>,
    /// The real room's width and depth, if the headset reports them.
    pub bounds: Option<Vec2>,
    /// Whether the player is in the menu zone, with the game suspended.
    pub in_menu: bool,
    /// What seldom changes of the controls: the eyes, and the way to or from the menu.
    pub context: Shared<Context>,
    /// The reasons for a pause.
    pub(crate) asked: bool,
    pub(crate) unfocused: bool,
    pub(crate) untracked: bool,
    /// What the panel is for, so that it stays in place for as long as that lasts.
    pub(crate) offer: Option<Offer>,
    /// The page of settings that has been opened on it.
    pub(crate) page: Option<Page>,
    /// Or the page of heists.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) heist_page: Option<HeistPage>,
    /// Since when the head has been off the platform or through a wall.
    pub(crate) astray_since: Option<GameTime>,
    /// Whether the player has been told what room is assumed.
    pub(crate) room_told: bool,
    /// Until when every portal leads to the menu.
    pub(crate) summoned_until: Option<GameTime>,
    /// What must be looked into before time goes on.
    pub(crate) hold: Option<Hold>,
    /// Whether a rewind has come to the start of history.
    pub(crate) rewound_out: bool,
    /// The echo's birth at which the last rewind was let go, if it was.
    pub(crate) stopped_at: Option<GameTime>,
    /// The last press that could do nothing, and when it was last held.
    pub(crate) refused: Option<(Intent, GameTime)>,
    /// Whether the next frame shows a restored state, without a tick.
    pub(crate) restored: bool,
    /// Whether the last frame played no tick of this game.
    pub(crate) interrupted: bool,
    /// Whether the head is not where the world last saw it, so that its next move is no step.
    pub(crate) displaced: bool,
    /// The intents that a panel or the way out of the menu has used up, until they are let go.
    pub(crate) spent: Intents,
    /// Counts the jumps of game time, so that sounds restart.
    pub take: u32,
    pub(crate) chimes: Vec<(Name, GameTime)>,
    pub(crate) switched_off: Vec<Name>,
    pub(crate) history: History,
    /// The score, from when the goal is reached until time goes back or jumps.
    pub(crate) finish: Option<Finish>,
    /// The last checkpoint that has autosaved, and when.
    pub(crate) checkpoint: Option<(Location, GameTime)>,
}

fn is_empty(chapters: &Shared<Vec<Chapter>>) -> bool {
    chapters.is_empty()
}

/// What game time does in a frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TimeMode {
    /// It runs.
    #[default]
    Playing,
    /// It has just been set by a load or a new game.
    Restored,
    /// It stands, because the player asked, or focus or the head is lost.
    Paused,
    /// A rewind is held, which as a rule runs it backward.
    Rewinding,
    /// It stands until the player steps clear of a guard after a rewind, or back to where they were
    /// before a pause.
    Holding,
    /// It stands, because the player is caught.
    Caught,
}

impl Present {
    /// Whether any reason for a pause holds.
    pub fn is_paused(&self) -> bool {
        self.asked || self.unfocused || self.untracked
    }

    pub(crate) fn notify(&mut self, text: &str, head: Pose) {
        self.notice = Some(Notice::news(text, head, self.clock));
    }

    /// The head has jumped, and what stood before it goes along.
    pub(crate) fn carry(&mut self, from: Pose, to: Pose) {
        let level = |head: Pose| Pose::new(head.position, head.heading().rotation());
        let by = level(to) * level(from).inverse();
        let panel = self.panel.iter_mut().map(|panel| &mut panel.pose);
        let notice = self.notice.iter_mut().map(|notice| &mut notice.seen_from);
        let gauge = self.rewind.iter_mut().map(|rewind| &mut rewind.seen_from);
        panel.chain(notice).chain(gauge).for_each(|pose| *pose = by * *pose);
    }

    pub(crate) fn chime(&mut self, cue: &str) {
        self.chimes.push((cue.into(), self.clock));
    }

    pub(crate) fn advance(&mut self, dt: Span) {
        self.clock += dt;
        let now = self.clock;
        self.notice.take_if(|notice| notice.until <= now);
        self.summoned_until.take_if(|until| *until <= now);
        self.chimes.retain(|(_, since)| now - *since < CHIME_TIME);
    }
}

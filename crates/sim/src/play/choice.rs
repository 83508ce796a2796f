//! What the buttons of a panel do.

use serde::{Deserialize, Serialize};
use sixfold_actor::ActorError;
use sixfold_core::{Slot, Span};
use sixfold_input::Senses;

use super::heists::HeistPage;
use super::offer::Page;
use crate::{Effect, HeistChoice, Setting, Simulation};

/// How long portals lead to the menu once the player has asked for it.
const SUMMONS: Span = Span::from_millis(30_000);

/// What a button does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Choice {
    /// Ends the player's own pause.
    Resume,
    /// Makes the next portal lead to the menu.
    Menu,
    /// Leaves the menu for the suspended game.
    Leave,
    /// Takes a caught player back to the zone's last checkpoint, or to where they entered it.
    Return,
    /// Starts a new game.
    NewGame,
    /// Saves.
    Save(Slot),
    /// Loads.
    Load(Slot),
    /// Moves a setting on to its next value.
    Change(Setting),
    /// Ends the program.
    Quit,
    /// Brings the player's head to the platform's centre.
    Recentre,
    /// Shows the settings.
    Settings,
    /// Shows the settings of the room and the picture.
    MoreSettings,
    /// Goes back a page.
    Back,
    /// Goes on to the level that follows.
    NextLevel,
    /// Leads to a generated heist.
    Heist(HeistChoice),
}

impl Simulation {
    pub(super) fn choose(&mut self, choice: Choice) -> Result<(), ActorError> {
        let present = &mut self.frame.present;
        present.chime("click");
        match choice {
            Choice::Resume => present.asked = false,
            Choice::Menu => {
                (present.asked, present.summoned_until) = (false, Some(present.clock + SUMMONS));
            }
            Choice::Leave => self.leave_menu(),
            // The tick carries this to the player, so that history has it.
            Choice::Return => {}
            Choice::NewGame => self.new_game()?,
            Choice::Save(slot) => self.effects.push(Effect::Save(slot)),
            Choice::Load(slot) => self.effects.push(Effect::Load(slot)),
            Choice::Change(setting) => {
                let next =
                    setting.next(&self.frame.config, self.frame.input().real_head.position.y);
                self.effects.push(Effect::Configure(next));
            }
            Choice::NextLevel => match self.frame.next_heist() {
                Some(next) => self.choose_heist(HeistChoice::Endless(next)),
                None => self.effects.push(Effect::NextLevel),
            },
            Choice::Heist(choice) => self.choose_heist(choice),
            Choice::Quit => self.effects.push(Effect::Quit),
            Choice::Recentre => {
                self.senses.tell::<Senses>("panel", sixfold_input::Input::Recentre);
                self.frame.senses.clone_from(self.senses.snapshot());
            }
            Choice::Settings => present.page = Some(Page::Settings),
            Choice::MoreSettings => present.page = Some(Page::RoomAndPicture),
            Choice::Back => {
                present.page = present.page.and_then(Page::parent);
                present.heist_page = present.heist_page.and_then(HeistPage::parent);
            }
        }
        Ok(())
    }
}

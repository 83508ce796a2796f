//! Where play begins. The system may have ended the game in the middle of any level, and a player can't name one here.

use std::path::Path;
use std::sync::Arc;

use sixfold_campaign::KeptHeists;
use sixfold_game::{Heist, Level, Services, Slot, Summary, list_saves};

use crate::troubles::Troubles;

/// The level of the newest autosave, if that is to be had and hasn't reached its goal, and otherwise as on a desktop.
/// Returns it with whether to go on from its autosave.
pub(crate) fn find(
    services: &Services,
    heists: &KeptHeists,
    troubles: &mut Troubles,
) -> (Arc<Level>, bool) {
    let saves = heists.saves.as_deref().filter(|_| heists.keeps);
    let newest = saves.and_then(|saves| newest_autosave(saves, troubles));
    // Going on from a fault might end the game again at every start, before the player could reach the menu.
    if let Some((_, last)) =
        saves.zip(newest.as_ref()).filter(|(saves, last)| ended_in_a_fault(saves, last))
    {
        troubles.add("The last game ended on a fault. To go on from its autosave, choose its level in the menu");
        let (first_level, first_heist) = (Level::built_in(), &Level::campaign()[0].1);
        return (
            if last.level == first_level.id() { first_heist.clone() } else { first_level.into() },
            false,
        );
    }
    let level_of = |id| {
        let mut listed =
            services.chapters.iter().chain(&services.own_levels).map(|(_, level)| level);
        let listed = listed.find(|level| level.id() == id).cloned();
        listed.or_else(|| heists.kept(Heist::with_id(id)?).map(Arc::new))
    };
    if let Some(level) = newest.filter(|it| !it.finished).and_then(|it| level_of(it.level)) {
        return (level, true);
    }
    let (level, resumes) = sixfold_campaign::level_reached(saves);
    (level.into(), resumes)
}

fn newest_autosave(saves: &Path, troubles: &mut Troubles) -> Option<Summary> {
    let autosaves = list_saves(saves).into_iter().filter(|it| it.slot == Slot::AUTO);
    let read = autosaves.filter_map(|it| it.summary.map_err(|cause| troubles.refuse(cause)).ok());
    // Going on to the next level writes two, which a coarse clock can't tell apart.
    read.max_by_key(|it| (it.written, !it.finished))
}

/// A session that fails writes its autosave, and then the recording of the fault.
fn ended_in_a_fault(saves: &Path, last: &Summary) -> bool {
    let recorded = saves.join("fault.sixrec").metadata().and_then(|it| it.modified());
    recorded.is_ok_and(|recorded| Some(recorded) >= last.written)
}

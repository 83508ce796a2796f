//! Builds a level that should be fair, without playing it: the locks, then the rooms, then the guards.

use serde_json::{Map, Value, json};
use sixfold_level::{Heist, Palette};

use crate::dice::Dice;
use crate::plot::{Barrier, Brief, Plot};
use crate::recipe::{Lock, Puzzle, Recipe};
use crate::security::{Assignment, Posting};
use crate::theme::{DOOR_TINTS, PRIZE_TINTS, Theme, Tint};
use crate::writing::{Prize, Sheet, Staff, connect};

/// A wing is tried so many times before the draft is given up.
const WING_TRIES: usize = 30;

struct Drafter<'a> {
    dice: &'a mut Dice,
    recipe: Recipe,
    theme: &'static Theme,
    /// What has been used so far, so that the rest can differ.
    locks: Vec<Lock>,
    puzzles: Vec<Puzzle>,
    tints: Vec<Tint>,
}

/// The text of a level, or `None` if chance has led to a dead end.
pub(crate) fn draft(heist: Heist, dice: &mut Dice) -> Option<String> {
    let (recipe, theme) = (Recipe::of(heist.difficulty()), Theme::pick(dice));
    let tints = dice.shuffled(DOOR_TINTS);
    let mut wings = Drafter { dice, recipe, theme, locks: Vec::new(), puzzles: Vec::new(), tints }
        .building()?;
    for index in 1..wings.len() {
        let [from, to] = wings.get_disjoint_mut([index - 1, index]).ok()?;
        connect(from, to)?;
    }
    let prize = Prize::new(dice.one_of(&theme.prizes).as_str(), *dice.one_of(&PRIZE_TINTS));
    let (aim, place) = (prize.hide(&mut wings, dice)?, theme.name(dice));
    wings[0].brief(&format!("{place}\nHeist {heist}"), &aim)?;

    let names = wings.iter().flat_map(|wing| wing.variables.iter().cloned());
    let variables = Map::from_iter(names.chain(["loot".to_owned()]).map(|name| (name, 0.into())));
    let kinds = Map::from_iter(wings.iter().flat_map(|wing| wing.kinds.clone()));
    let level = json!({
        "about": format!("{place}. {aim}."),
        "id": heist.id(),
        "start": { "zone": wings[0].name, "platform": wings[0].plot.approach.last() },
        "variables": variables,
        "zones": Value::from_iter(wings.into_iter().map(Sheet::into_zone)),
        "kinds": Value::from_iter(kinds.into_values()),
    });
    Some(sixfold_document::indent(&level.to_string()))
}

impl Drafter<'_> {
    fn building(&mut self) -> Option<Vec<Sheet>> {
        let building = *self.dice.one_of(self.recipe.buildings);
        let (names, palettes) = (&self.theme.wings, &self.theme.palettes);
        let looks = self.dice.shuffled(names).into_iter().zip(self.dice.shuffled(palettes));
        let dark = self.recipe.dark.then(|| self.dice.count(1..=building.len() - 1));
        let mut wings = Vec::new();
        for (index, (wards, (name, palette))) in building.iter().zip(looks).enumerate() {
            let mut wards = Vec::from_iter(wards.iter().map(|rooms| (*rooms, self.lock(*rooms))));
            let echoes = *self.dice.one_of(self.recipe.echoes);
            if index + 1 == building.len() && echoes > 0 {
                // A weight could stand in for an echo.
                wards.iter_mut().filter(|it| it.1 == Lock::Weight).for_each(|it| it.1 = Lock::Key);
                wards.last_mut()?.1 = Lock::Echoes(echoes);
            }
            let (beams, style) = (self.recipe.beams, self.theme.style);
            let brief = Brief { wards, beams, style, has_street: index == 0 };
            let is_dark = dark == Some(index);
            let (plot, postings) = (0..WING_TRIES).find_map(|_| self.wing(&brief, is_dark))?;
            wings.push(self.write(Sheet::new(name, plot), &postings, *palette, is_dark)?);
        }
        Some(wings)
    }

    /// One for a ward of so many rooms, of a kind that the level has least of.
    fn lock(&mut self, rooms: usize) -> Lock {
        let seals = (rooms > 1).then_some(Lock::Seals(rooms));
        let locks =
            [Lock::Key, Lock::Switches(rooms.min(2)), Lock::Weight].into_iter().chain(seals);
        let is_new = |lock: &Lock| {
            self.locks.iter().all(|it| std::mem::discriminant(it) != std::mem::discriminant(lock))
        };
        let lock = self.dice.best(locks, |it| is_new(it).into()).unwrap_or(Lock::Key);
        self.locks.push(lock);
        lock
    }

    /// A floor plan, and the guards of each of its rooms.
    fn wing(&mut self, brief: &Brief, dark: bool) -> Option<(Plot, Vec<Posting>)> {
        let (plot, mut used) = (Plot::new(brief, self.dice)?, self.puzzles.clone());
        let postings = plot.rooms.iter().map(|room| {
            let assignment = Assignment { ground: &plot.ground, room, dark, recipe: &self.recipe };
            // The dark calls for lamplight, and suits no camera.
            let is_camera = |it: &Puzzle| matches!(it, Puzzle::Sweep | Puzzle::Breaker);
            let suited = self.recipe.puzzles.iter().copied().filter(|it| !(dark && is_camera(it)));
            let mut deck = self.dice.shuffled(suited.chain(dark.then_some(Puzzle::Lamplight)));
            let lacks_camera = !used.iter().any(is_camera);
            deck.sort_by_key(|puzzle| {
                let is_due = *puzzle == Puzzle::Lamplight || lacks_camera && is_camera(puzzle);
                (used.iter().filter(|it| *it == puzzle).count(), !is_due)
            });
            let (puzzle, posting) =
                deck.into_iter().find_map(|it| Some((it, assignment.guard(it, self.dice)?)))?;
            used.push(puzzle);
            Some(posting)
        });
        let postings = Option::from_iter(postings)?;
        self.puzzles = used;
        Some((plot, postings))
    }

    fn write(
        &mut self,
        mut sheet: Sheet,
        postings: &[Posting],
        palette: Palette,
        dark: bool,
    ) -> Option<Sheet> {
        sheet.set("palette", json!(palette));
        sheet.set("dark", dark.into());
        sheet.score(&self.theme.ambience);
        let mut staff = Staff::new(&self.theme.staff, self.recipe.notice);
        postings.iter().try_for_each(|posting| sheet.post(posting, &mut staff))?;

        let (mut ward, mut bolts) = (0, 0);
        for passage in sheet.plot.passages.clone() {
            match passage.barrier {
                Some(Barrier::Beam) => sheet.beam(passage.doorway, &mut staff),
                Some(Barrier::Bolt) => {
                    bolts += 1;
                    sheet.bolt(passage.doorway, bolts)?;
                }
                Some(Barrier::Door(lock)) => {
                    // The lock's parts lie away from its door, and loot in the rooms that are left.
                    let rooms = (0..postings.len()).filter(|it| sheet.plot.rooms[*it].ward == ward);
                    let mut rooms = self.dice.shuffled(rooms);
                    rooms.sort_by_key(|room| (*room == passage.room, *room == 0));
                    let (parts, spare) = rooms.split_at_checked(lock.rooms())?;
                    sheet.door(&passage, lock, parts, self.tints.pop()?, &self.theme.key)?;
                    spare.iter().try_for_each(|room| sheet.loot(*room))?;
                    ward += 1;
                }
                None => {}
            }
        }
        sheet.furnish(&self.theme.props, self.dice)?;
        Some(sheet)
    }
}

#[cfg(test)]
mod tests;

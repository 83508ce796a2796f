//! Carries out what the buttons and the keys ask for.

use egui::Context;
use sixfold_core::{Hex, Vec2};

use super::Editor;
use crate::draft::Draft;
use crate::edit::arranging::{self, Motion};
use crate::edit::{clipboard, shaping, zones};
use crate::panels::commands::Command;
use crate::panels::dialog::Dialog;
use crate::studies::{Trial, Verdict};
use crate::thing::{Thing, zone_at};
use crate::tools::{Tool, snap};
use crate::values::items;

impl Editor {
    pub(super) fn obey(&mut self, command: Command, context: &Context) {
        self.inspector.settle(&mut self.desk);
        let was_at_work = self.hand.gesture.is_some() || self.hand.loose_end.is_some();
        let Self { desk, hand, map, .. } = self;
        // What is begun holds on to things by their place in a list, which an edit may change.
        match command {
            Command::GoTo(_) | Command::AddZone if hand.gesture.is_none() => {}
            Command::Frame | Command::Zoom(_) => {}
            _ => hand.take(hand.tool(), desk),
        }
        let (level, sketch, selection) = (desk.level(), desk.sketch(), &desk.selection);
        let middle = clipboard::middle(desk.selected()).unwrap_or(map.view.centre);
        let step = if arranging::keep_to_cells(selection) {
            2.0 * Hex::APOTHEM
        } else {
            Hex::APOTHEM / 3.0
        };
        match command {
            Command::Save => self.save(),
            Command::Undo => desk.retrace(Draft::undo),
            Command::Redo => desk.retrace(Draft::redo),
            Command::Copy | Command::Cut | Command::Duplicate if selection.is_empty() => {}
            Command::Copy => context.copy_text(clipboard::copied(level, sketch, selection)),
            Command::Cut => {
                context.copy_text(clipboard::copied(level, sketch, selection));
                desk.commit(Ok(arranging::deleted(level, sketch, selection)));
            }
            Command::Paste(text) => {
                let at = map.pointer.map_or(map.view.centre, |it| it.at);
                let pasted = clipboard::pasted(level, sketch, &text, at, snap);
                hand.take(Tool::Select, desk);
                desk.commit(pasted);
            }
            Command::Duplicate => {
                let south = desk.selected().map(|it| it.foot().y).fold(middle.y, f32::max);
                let beside = middle + Vec2::Y * (2.0 * (south - middle.y) + step.max(Hex::APOTHEM));
                let text = clipboard::copied(level, sketch, selection);
                desk.commit(clipboard::pasted(level, sketch, &text, beside, snap));
            }
            Command::Delete => {
                let point = desk.only().zip(desk.point);
                let shorter =
                    point.and_then(|(figure, index)| shaping::without_point(level, figure, index));
                desk.commit(Ok(
                    shorter.unwrap_or_else(|| arranging::deleted(level, sketch, selection))
                ));
            }
            Command::SelectAll => desk.select(Vec::from_iter(sketch.figures().map(|it| it.thing))),
            Command::Escape if was_at_work => {}
            Command::Escape if hand.tool() != Tool::Select => hand.take(Tool::Select, desk),
            Command::Escape => desk.select([]),
            Command::Turn(sixths) => {
                // The middle of some things moves as they turn, and the first of them doesn't.
                let first = desk.selected().next().map_or(middle, |it| it.foot());
                let pivot = if arranging::keep_to_cells(selection) {
                    Hex::containing(first).centre()
                } else {
                    first
                };
                desk.commit(arranging::moved(
                    level,
                    sketch,
                    selection,
                    Motion { pivot, sixths, shift: Vec2::ZERO },
                ));
            }
            Command::Raise(by) => desk.commit(Ok(arranging::raised(level, sketch, selection, by))),
            Command::Nudge(way) if selection.is_empty() => {
                let way = if way[0] == 0.0 { Vec2::from(way) } else { Vec2::X * way[0] };
                map.view.centre += way * 80.0 / map.view.scale;
            }
            Command::Nudge(way) => {
                desk.commit(arranging::moved(
                    level,
                    sketch,
                    selection,
                    Motion::by(snap(Vec2::from(way) * step)),
                ));
            }
            Command::Frame if selection.is_empty() => map.frame(sketch.figures()),
            Command::Frame => map.frame(desk.selected()),
            Command::Zoom(factor) => {
                map.zoom(factor, map.pointer.map_or(map.view.centre, |it| it.at))
            }
            Command::Swap => self.is_swapped = !self.is_swapped,
            Command::Take(tool) => hand.take(tool, desk),
            Command::GoTo(zone) if zone == desk.zone() => desk.select([]),
            Command::GoTo(zone) => desk.go_to(zone),
            Command::AddZone => {
                desk.commit(Ok(zones::added(level)));
                desk.go_to(items(&desk.level()["zones"]).len().saturating_sub(1));
            }
            Command::RemoveZone => desk.commit(zones::removed(level, desk.zone())),
            Command::StartHere => {
                map.here(desk).into_iter().for_each(|it| desk.commit(Ok(zones::started_at(it))))
            }
            Command::Play(_) if self.studies.trial.is_some() => self.studies.stop_trial(desk),
            Command::Play(display) => self.play(display),
            Command::Show(pointer) => {
                desk.go_to(zone_at(&pointer).unwrap_or(desk.zone()));
                desk.select(Thing::at(&pointer).map(|(thing, _)| thing));
                desk.only().inspect(|figure| map.go_to(figure));
            }
        }
    }

    fn save(&mut self) {
        if !self.desk.act(Draft::save) && self.desk.attempt(Draft::follow_file).is_err() {
            (self.dialog, self.desk.notice) = (Some(Dialog::Changed), None);
        }
    }

    fn play(&mut self, display: &str) {
        let is_playable = !matches!(self.studies.verdict, Verdict::Faulty);
        let Some(start) = self.map.here(&self.desk).filter(|_| is_playable) else {
            return self.desk.notice =
                Some("It can't be played until its faults are mended.".to_owned());
        };
        match Trial::start(&self.game, &self.desk.draft, start, display) {
            Ok(trial) => self.studies.trial = Some(trial),
            Err(error) => {
                let program =
                    self.game.first().map(|it| it.display().to_string()).unwrap_or_default();
                self.desk.notice = Some(format!("{program} can't be started: {error}"));
            }
        }
    }
}

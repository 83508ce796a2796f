//! Joins the desk, the tools, the studies and the panels.

mod obeying;

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use egui::{CentralPanel, Panel, Pos2, Ui};
use sixfold_core::{Vec2, lift};
use sixfold_sim::{Config, Registry};

use crate::desk::Desk;
use crate::draft::Draft;
use crate::panels::commands::{self, Command};
use crate::panels::dialog::{Answer, Dialog};
use crate::panels::inspector::Inspector;
use crate::panels::map::Map;
use crate::panels::picture::{Picture, Shot};
use crate::panels::{bar, findings, palette};
use crate::studies::{Studies, Verdict};
use crate::tools::Hand;

/// How often the file is looked at for another program's changes, in seconds.
const WATCH: f64 = 0.5;

/// The editor's whole window, as egui panels.
pub struct Editor {
    desk: Desk,
    hand: Hand,
    studies: Studies,
    map: Map,
    picture: Picture,
    inspector: Inspector,
    dialog: Option<Dialog>,
    /// Whether the game's view has the map's place.
    is_swapped: bool,
    /// Whether the designer knows of a change to the file that couldn't be taken.
    knows_of_change: bool,
    /// Whether a field or a menu had the keys when the last frame ended. Esc is then theirs too.
    is_typing: bool,
    last_watched: f64,
    game: Vec<OsString>,
    is_closed: bool,
}

impl Editor {
    /// The level is checked, rehearsed and solved with these subsystems, as the config chooses them.
    pub fn new(draft: Draft, registry: Registry, config: Config) -> Self {
        Self {
            dialog: draft.leftover().map(Dialog::Leftover),
            desk: Desk::new(draft),
            hand: Hand::default(),
            studies: Studies::new(registry, config),
            map: Map::new(),
            picture: Picture::new(),
            inspector: Inspector::default(),
            is_swapped: false,
            knows_of_change: false,
            is_typing: false,
            last_watched: 0.0,
            game: vec!["sixfold".into()],
            is_closed: false,
        }
    }

    /// The program that **Play from here** starts, and any flags for it. By default, `sixfold`.
    pub fn play_with(&mut self, command: Vec<OsString>) {
        self.game = command;
    }

    /// Draws a recorded game over the map, once it has been read.
    pub fn show_playtest(&mut self, recording: &Path) {
        self.studies.read(recording.to_owned(), &self.desk, None);
    }

    /// Acts on one frame's input, and fills `ui` with its panels. It asks egui for the next frame
    /// when it needs one.
    pub fn show(&mut self, ui: &mut Ui) {
        self.watch_file(ui.input(|input| input.time));
        for file in ui.input(|input| input.raw.dropped_files.clone()) {
            self.show_playtest(file.path());
        }
        let mut asked =
            if self.dialog.is_none() { commands::of_keys(ui, self.is_typing) } else { Vec::new() };
        let Self { desk, hand, studies, .. } = self;
        Panel::top("bar").show(ui, |ui| bar::show(ui, desk, studies, &mut asked));
        let left = Panel::left("palette").resizable(false).exact_size(104.0);
        left.show(ui, |ui| palette::show(ui, desk.sketch(), hand.tool(), &mut asked));
        Panel::right("inspector").default_size(360.0).min_size(240.0).show(ui, |ui| {
            let inset =
                Panel::top("inset").resizable(true).default_size(230.0).frame(egui::Frame::NONE);
            inset.show(ui, |ui| self.view(ui, !self.is_swapped));
            self.view_buttons(ui, &mut asked);
            self.inspector.show(ui, &mut self.desk, &self.studies.findings, &mut asked);
        });
        let bottom = Panel::bottom("findings").resizable(true).default_size(140.0);
        bottom.show(ui, |ui| {
            findings::show(ui, &self.desk, &self.hand, &mut self.studies, &mut asked)
        });
        CentralPanel::no_frame().show(ui, |ui| self.view(ui, self.is_swapped));

        let has_acted = !asked.is_empty() || ui.input(|input| input.pointer.any_released());
        asked.into_iter().for_each(|command| self.obey(command, ui.ctx()));
        self.ask(ui);
        self.is_typing = ui.ctx().text_edit_focused() || egui::Popup::is_any_open(ui.ctx());
        self.studies.follow(&mut self.desk);
        ui.ctx().request_repaint_after(Duration::from_secs_f64(match self.is_busy() {
            _ if has_acted => 0.0,
            true => 0.03,
            false => WATCH,
        }));
    }

    /// The picture to draw before this frame is painted, if the last one no longer does.
    pub fn take_shot(&mut self) -> Option<Shot> {
        self.picture.shot.take()
    }

    /// The window's title: the file's name, with a star while it has unsaved work.
    pub fn title(&self) -> String {
        let name = self.desk.draft.version().path.file_name().unwrap_or_default().display();
        format!("{name}{}", if self.desk.draft.is_unsaved() { " *" } else { "" })
    }

    /// Closes it, or with unsaved work, asks the designer first.
    pub fn close(&mut self) {
        self.inspector.settle(&mut self.desk);
        self.is_closed = !self.desk.draft.is_unsaved();
        (self.dialog, self.desk.notice) = (Some(Dialog::Closing), None);
    }

    /// Whether its window may go.
    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// Whether findings, a picture or a trail are yet to come. The solver may go on after that.
    pub fn is_busy(&self) -> bool {
        self.studies.is_busy()
    }

    /// Whether the verdict is yet to come.
    pub fn is_solving(&self) -> bool {
        matches!(self.studies.verdict, Verdict::Checking | Verdict::Solving(_))
    }

    /// Where the map has a point of its zone, `[x, z]`, on the screen.
    pub fn place_of(&self, point: impl Into<Vec2>) -> Pos2 {
        self.map.view.place(point.into())
    }

    fn view(&mut self, ui: &mut Ui, is_picture: bool) {
        let Self { desk, hand, studies, map, picture, inspector, .. } = self;
        if is_picture {
            let here =
                picture.is_standing().then(|| Some(map.here(desk)?.platform.centre())).flatten();
            let (sketch, at) = (desk.sketch(), here.unwrap_or(map.view.centre));
            picture.show(ui, studies.frame_of(sketch.name), lift(at, sketch.ground.height(at)));
        } else {
            map.work(ui, desk, hand, |desk| inspector.settle(desk));
            map.paint(ui, desk, hand, studies);
        }
    }

    fn view_buttons(&mut self, ui: &mut Ui, asked: &mut Vec<Command>) {
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            commands::button(ui, asked, "Swap the views", true, Command::Swap);
            let mut stands = self.picture.is_standing();
            if ui.toggle_value(&mut stands, "First person").changed() {
                self.picture.stand(stands);
            }
        });
        ui.separator();
    }

    fn watch_file(&mut self, now: f64) {
        if now < self.last_watched + WATCH
            || self.desk.previewed().is_some()
            || self.dialog.is_some()
        {
            return;
        }
        self.last_watched = now;
        if let Some(frame) = self.studies.frame_of(self.desk.sketch().name) {
            self.desk.draft.follow_assets(&frame.level);
        }
        match self.desk.attempt(Draft::follow_file) {
            Ok(is_new) => {
                self.knows_of_change = false;
                if is_new {
                    self.hand.take(self.hand.tool(), &mut self.desk);
                    self.desk.notice = Some(
                        "Another program has changed the file, and this is its new text."
                            .to_owned(),
                    );
                }
            }
            Err(_) if self.knows_of_change => {}
            Err(_) => (self.dialog, self.desk.notice) = (Some(Dialog::Changed), None),
        }
    }

    fn ask(&mut self, ui: &Ui) {
        let Some(dialog) = self.dialog.as_ref().filter(|_| !self.is_closed) else { return };
        let Some(answer) = dialog.show(ui, &mut self.desk) else { return };
        self.knows_of_change = *dialog == Dialog::Changed && answer == Answer::Later;
        (self.dialog, self.is_closed) = (None, answer == Answer::Close);
    }
}

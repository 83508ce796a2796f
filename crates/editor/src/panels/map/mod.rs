//! A zone from above, to work on.

mod marks;
mod sheet;
mod sight;
mod things;

use egui::{Event, Modifiers, PointerButton, Popup, Pos2, Rect, Sense, Ui};
use sixfold_core::{Hex, Location, Span, Vec2};

use super::ink;
use crate::desk::Desk;
use crate::edit::shaping::{Handle, handles};
use crate::sketch::Figure;
use crate::studies::{Studies, Verdict};
use crate::thing::Sort;
use crate::tools::{Gesture, Hand, Pointer, Tool};
use crate::values::{EXTENT, cell, decode, name};
pub(crate) use sheet::Projection;
use sheet::Sheet;

/// How near a thing must be for a press to take it, in points of the screen.
const REACH: f32 = 10.0;
/// The furthest and the closest that the map goes, in points to a metre.
const SCALES: (f32, f32) = (0.5, 400.0);
/// A small zone is shown with room to grow, at this scale.
const ROOMY: f32 = 42.0;

pub(crate) struct Map {
    pub(crate) view: Projection,
    /// The zone that the view was fitted to.
    fitted: Option<usize>,
    /// Where the pointer is, while that is over the map or drags on it.
    pub(crate) pointer: Option<Pointer>,
    modifiers: Modifiers,
    /// Where the pointer was last, while it pans.
    panning: Option<Pos2>,
}

impl Map {
    pub(crate) fn new() -> Self {
        let view = Projection { area: Rect::ZERO, centre: Vec2::ZERO, scale: ROOMY };
        Self { view, fitted: None, pointer: None, modifiers: Modifiers::NONE, panning: None }
    }

    /// Shows all of some things.
    pub(crate) fn frame<'a>(&mut self, figures: impl Iterator<Item = &'a Figure>) {
        let [low, high] = bounds(figures);
        let room = Vec2::new(self.view.area.width(), self.view.area.height()) / (high - low + 4.0);
        (self.view.centre, self.view.scale) =
            (low.midpoint(high), room.min_element().clamp(SCALES.0, ROOMY));
    }

    /// Goes to a thing, in a zone that may only just have been chosen.
    pub(crate) fn go_to(&mut self, figure: &Figure) {
        (self.view.centre, self.view.scale) = (figure.foot(), self.view.scale.max(ROOMY));
        self.fitted = Some(figure.thing.zone);
    }

    /// Takes its place, and acts on the pointer's events in their order, so that the rate of drawing
    /// can't change what they do. `before_press` is called first for each press.
    pub(crate) fn work(
        &mut self,
        ui: &mut Ui,
        desk: &mut Desk,
        hand: &mut Hand,
        mut before_press: impl FnMut(&mut Desk),
    ) {
        self.view.area = ui.allocate_response(ui.available_size(), Sense::click_and_drag()).rect;
        if self.fitted.replace(desk.zone()) != Some(desk.zone()) {
            self.frame(desk.sketch().figures());
        }
        // The rim belongs to the panels beside it, and a popup or a dialog takes all.
        let (area, context) = (self.view.area.shrink(5.0), ui.ctx().clone());
        let is_free =
            !Popup::is_any_open(&context) && context.memory(|it| it.top_modal_layer().is_none());
        let is_over = |place: Pos2| is_free && area.contains(place);
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::ModifiersChanged(modifiers) => self.modifiers = modifiers,
                Event::PointerMoved(place) => {
                    if let Some(last) =
                        self.panning.as_mut().map(|last| std::mem::replace(last, place))
                    {
                        self.view.centre += self.view.point(last) - self.view.point(place);
                    }
                    self.pointer =
                        (is_over(place) || hand.gesture.is_some()).then(|| self.pointer_at(place));
                    hand.stroke(self.pointer_at(place));
                }
                Event::PointerButton {
                    pos,
                    button: PointerButton::Primary,
                    pressed,
                    modifiers,
                } => {
                    self.modifiers = modifiers;
                    if !pressed {
                        hand.release(desk, self.pointer_at(pos));
                    } else if is_over(pos) {
                        context.memory_mut(|memory| memory.stop_text_input());
                        before_press(desk);
                        hand.press(desk, self.pointer_at(pos));
                    }
                }
                Event::PointerButton { pos, pressed, .. } => {
                    self.panning = (pressed && is_over(pos)).then_some(pos)
                }
                Event::PointerGone => self.pointer = None,
                _ => {}
            }
        }
        if let Some(pointer) = self.pointer {
            self.zoom(
                ui.input(|it| it.zoom_delta() * libm::expf(it.smooth_scroll_delta.y / 250.0)),
                pointer.at,
            );
            hand.drag(desk, pointer);
        }
    }

    /// The point `about` stays where it is.
    pub(crate) fn zoom(&mut self, factor: f32, about: Vec2) {
        let scale = (self.view.scale * factor).clamp(SCALES.0, SCALES.1);
        let centre = about + (self.view.centre - about) * self.view.scale / scale;
        (self.view.centre, self.view.scale) = (centre.clamp_length_max(EXTENT), scale);
    }

    fn pointer_at(&self, place: Pos2) -> Pointer {
        let (at, reach) =
            (self.view.point(place).clamp_length_max(EXTENT), REACH / self.view.scale);
        Pointer { at, reach, is_shifted: self.modifiers.shift, is_free: self.modifiers.alt }
    }

    pub(crate) fn paint(&self, ui: &Ui, desk: &Desk, hand: &Hand, studies: &Studies) {
        let sheet = &Sheet { painter: ui.painter_at(self.view.area), view: self.view };
        let (sketch, level) = (desk.shown(), desk.level());
        let (is_dark, focus) = (
            level["zones"][sketch.zone]["dark"] == true,
            self.pointer.map_or(self.view.centre, |it| it.at),
        );
        sheet.painter.rect_filled(self.view.area, 0.0, ink::VOID);
        things::platforms(sheet, sketch, is_dark);
        match studies.frame_of(sketch.name).filter(|_| studies.time > Span::ZERO) {
            Some(frame) => sight::later(sheet, sketch, frame, focus),
            None => sight::at_first(sheet, sketch, is_dark, focus),
        }
        sight::portals(sheet, sketch, self.pointer.map(Pointer::cell));
        if let (Verdict::Won { route, .. }, None) = (&studies.verdict, desk.previewed()) {
            marks::trail(sheet, sketch.name, route, ink::GOOD);
        }
        marks::start(sheet, sketch, start(desk));
        things::figures(sheet, sketch);
        marks::wires(sheet, sketch, studies.wires.get(&sketch.name).map_or(&[], Vec::as_slice));
        things::labels(sheet, sketch);
        studies.playtest.iter().for_each(|it| marks::trail(sheet, sketch.name, it, ink::PLAYTEST));
        if desk.has_crowd() {
            let [low, high] = bounds(desk.selected());
            let shift = self.pointer.and_then(|it| hand.shift(desk, it)).unwrap_or_default();
            sheet.frame([low - 1.0 + shift, high + 1.0 + shift], 2.0);
        } else {
            desk.selected().for_each(|figure| things::highlight(sheet, figure, ink::SELECTED));
        }
        marks::findings(sheet, sketch, &studies.findings);
        self.paint_hand(sheet, desk, hand);
    }

    /// The handles, and what the tool is about to do.
    fn paint_hand(&self, sheet: &Sheet, desk: &Desk, hand: &Hand) {
        if let Some(figure) =
            desk.selected().next().filter(|_| desk.only().is_some() && hand.tool() == Tool::Select)
        {
            if figure.thing.sort == Sort::Rail {
                sheet.dashes(figure.points.iter().copied(), 1.0, ink::DIM);
            }
            for (handle, at) in handles(figure) {
                match handle {
                    Handle::Point(index) if desk.point == Some(index) => {
                        sheet.dot(at, 6.0, ink::WIRE)
                    }
                    Handle::Point(_) => sheet.dot(at, 5.0, ink::SELECTED),
                    Handle::NewStop(_) => sheet.dot(at, 3.5, ink::DIM),
                    Handle::Heading => {
                        sheet.arrow(figure.foot().lerp(at, 0.6), at, 2.0, ink::SELECTED)
                    }
                }
            }
        }
        let loose_end =
            hand.loose_end.filter(|(thing, _)| thing.zone == desk.zone()).map(|(_, at)| at);
        loose_end.inspect(|at| sheet.ring(*at, 8.0, ink::WIRE));
        let Some(pointer) = self.pointer else { return };
        loose_end.inspect(|at| sheet.arrow(*at, pointer.at, 2.0, ink::WIRE));
        match (&hand.gesture, hand.tool()) {
            (Some((Gesture::Frame, start)), _) => sheet.frame([start.at, pointer.at], 1.0),
            (Some(_), _) | (_, Tool::Select | Tool::Wire) => {}
            (_, Tool::Paint | Tool::Raise | Tool::Link) => {
                sheet.outline(pointer.cell(), 1.5, ink::DIM)
            }
            (_, Tool::Wall | Tool::Gate) => {
                sheet.line(pointer.edge(), 2.0, ink::DIM);
                sheet.dot(pointer.cornered(), 4.0, ink::SELECTED);
            }
            _ => sheet.dot(pointer.snapped(), 4.0, ink::SELECTED),
        }
    }

    /// Where a trial begins: on the selected platform or under the selected thing, else where the
    /// level does if that is in this zone, and else near the middle of the map.
    pub(crate) fn here(&self, desk: &Desk) -> Option<Location> {
        let (sketch, start) = (desk.sketch(), start(desk));
        let selected =
            desk.only().map(|it| Hex::containing(it.foot())).filter(|cell| sketch.has(*cell));
        let start = start.filter(|it| it.zone == sketch.name).map(|it| it.platform);
        let away = |cell: &Hex| cell.centre().distance(self.view.centre);
        let cells = sketch.ground.floor.platforms().iter().map(|(cell, _)| *cell);
        let cell =
            selected.or(start).or_else(|| cells.min_by(|a, b| away(a).total_cmp(&away(b))))?;
        Some(Location::new(sketch.name, cell))
    }
}

/// The corners of the box round some things.
fn bounds<'a>(figures: impl Iterator<Item = &'a Figure>) -> [Vec2; 2] {
    let both = |a: [Vec2; 2], b: [Vec2; 2]| [a[0].min(b[0]), a[1].max(b[1])];
    figures.map(Figure::bounds).reduce(both).unwrap_or_default()
}

/// Where a new game begins.
fn start(desk: &Desk) -> Option<Location> {
    let (level, zone) = (desk.level(), &desk.level()["zones"][0]);
    decode(&level["start"])
        .or_else(|| Some(Location::new(name(&zone["name"])?, cell(&zone["platforms"][0]["at"])?)))
}

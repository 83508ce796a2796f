//! Draws in a zone's own coordinates.

use egui::{Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke};
use sixfold_core::{Direction, Hex, Vec2};

use crate::panels::ink;

/// Which part of a zone lies where on the screen. North is up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Projection {
    pub(crate) area: Rect,
    pub(crate) centre: Vec2,
    /// Points of the screen to a metre.
    pub(crate) scale: f32,
}

impl Projection {
    pub(crate) fn place(self, point: Vec2) -> Pos2 {
        self.area.center() + egui::Vec2::from(((point - self.centre) * self.scale).to_array())
    }

    pub(super) fn point(self, place: Pos2) -> Vec2 {
        let offset = (place - self.area.center()) / self.scale;
        self.centre + Vec2::new(offset.x, offset.y)
    }

    /// Whether a box comes within so many metres of being seen.
    pub(super) fn shows(self, [low, high]: [Vec2; 2], margin: f32) -> bool {
        let (first, last) = (self.point(self.area.min), self.point(self.area.max));
        (high + margin).cmpge(first).all() && (low - margin).cmple(last).all()
    }
}

pub(super) struct Sheet {
    pub(super) painter: Painter,
    pub(super) view: Projection,
}

impl Sheet {
    /// Whether it is near enough for names and the like.
    pub(super) fn is_close(&self) -> bool {
        self.view.scale >= 18.0
    }

    fn places(&self, points: impl IntoIterator<Item = Vec2>) -> Vec<Pos2> {
        points.into_iter().map(|point| self.view.place(point)).collect()
    }

    pub(super) fn line(&self, points: impl IntoIterator<Item = Vec2>, width: f32, ink: Color32) {
        self.painter.line(self.places(points), Stroke::new(width, ink));
    }

    /// One that goes far off the map would have too many dashes, and is drawn thin instead.
    pub(super) fn dashes(&self, points: impl IntoIterator<Item = Vec2>, width: f32, ink: Color32) {
        let (places, near) = (self.places(points), self.view.area.expand(2000.0));
        match self.is_close() && places.iter().all(|place| near.contains(*place)) {
            true => {
                self.painter.extend(Shape::dashed_line(&places, Stroke::new(width, ink), 7.0, 4.0))
            }
            false => drop(self.painter.line(places, Stroke::new(width / 2.0, ink))),
        }
    }

    pub(super) fn arrow(&self, from: Vec2, to: Vec2, width: f32, ink: Color32) {
        let back = (from - to).normalize_or_zero() * 9.0 / self.view.scale;
        self.line([from, to], width, ink);
        self.line([to + back + back.perp() * 0.5, to, to + back - back.perp() * 0.5], width, ink);
    }

    /// Its radius is in points of the screen.
    pub(super) fn dot(&self, at: Vec2, radius: f32, ink: Color32) {
        self.painter.circle(self.view.place(at), radius, ink, Stroke::new(1.0, ink::VOID));
    }

    pub(super) fn ring(&self, at: Vec2, radius: f32, ink: Color32) {
        self.painter.circle_stroke(self.view.place(at), radius, Stroke::new(2.0, ink));
    }

    /// A box between two corners, for a selection.
    pub(super) fn frame(&self, [a, b]: [Vec2; 2], width: f32) {
        self.line([a, a.with_x(b.x), b, b.with_x(a.x), a], width, ink::SELECTED);
    }

    pub(super) fn outline(&self, cell: Hex, width: f32, ink: Color32) {
        self.painter
            .add(Shape::closed_line(self.places(hexagon(cell, 0.97)), Stroke::new(width, ink)));
    }

    /// Convex shapes, all in one mesh, since there may be many thousands.
    pub(super) fn fill<const N: usize>(&self, shapes: impl Iterator<Item = ([Vec2; N], Color32)>) {
        let mut mesh = Mesh::default();
        for (corners, ink) in shapes {
            let first = mesh.vertices.len() as u32;
            corners
                .into_iter()
                .for_each(|corner| mesh.colored_vertex(self.view.place(corner), ink));
            (2..N as u32).for_each(|next| mesh.add_triangle(first, first + next - 1, first + next));
        }
        self.painter.add(mesh);
    }

    /// On a plate, so many points of the screen below a place.
    pub(super) fn label(&self, at: Vec2, below: f32, text: &str, ink: Color32) {
        self.label_apart(at, below, text, ink, &mut Vec::new());
    }

    /// The same, unless it would lie on a plate that is `taken`. Its own is added to those.
    pub(super) fn label_apart(
        &self,
        at: Vec2,
        below: f32,
        text: &str,
        ink: Color32,
        taken: &mut Vec<egui::Rect>,
    ) {
        let words = self.painter.layout_no_wrap(text.to_owned(), FontId::proportional(11.5), ink);
        let plate = Align2::CENTER_CENTER
            .anchor_size(self.view.place(at) + egui::vec2(0.0, below), words.size());
        if taken.iter().any(|it| it.intersects(plate.shrink(1.0))) {
            return;
        }
        taken.push(plate);
        self.painter.rect_filled(
            plate.expand2(egui::vec2(3.0, 0.5)),
            3.0,
            ink::VOID.gamma_multiply(0.75),
        );
        self.painter.galley(plate.min, words, ink);
    }
}

/// The corners of a cell, at a share of its size.
pub(super) fn hexagon(cell: Hex, size: f32) -> [Vec2; 6] {
    Direction::ALL.map(|edge| cell.centre() + edge.corners()[0] * size)
}

//! A zone from above, with north up: what the scenes draw on and drag in.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Response, Sense, Shape, Stroke, Ui};
use sixfold_core::{Direction, Floor, Heading, Hex, Shared, Vec2, Vec3, Vec3Swizzles, Wall, Walls};

pub(crate) mod colour {
    use egui::Color32;

    pub(crate) const VOID: Color32 = Color32::from_rgb(14, 14, 22);
    pub(crate) const STONE: Color32 = Color32::from_rgb(44, 46, 62);
    pub(crate) const DIM: Color32 = Color32::from_rgb(130, 134, 156);
    pub(crate) const BRIGHT: Color32 = Color32::from_rgb(236, 236, 244);
    pub(crate) const COOL: Color32 = Color32::from_rgb(110, 190, 255);
    pub(crate) const WARM: Color32 = Color32::from_rgb(255, 200, 90);
    pub(crate) const GOOD: Color32 = Color32::from_rgb(120, 220, 150);
    pub(crate) const BAD: Color32 = Color32::from_rgb(255, 96, 96);
    pub(crate) const PINK: Color32 = Color32::from_rgb(255, 130, 190);
}

const HANDLE: f32 = 7.0;
/// A wall this high hides a standing player. Lower ones are dashed.
const TALL: f32 = 1.6;

pub(crate) struct Map<'a> {
    ui: &'a mut Ui,
    painter: Painter,
    response: Response,
    projection: Projection,
    handles: u32,
}

/// How points of a zone lie on the screen.
#[derive(Clone, Copy)]
pub(crate) struct Projection {
    area: Rect,
    centre: Vec2,
    /// Points of the screen to a metre.
    scale: f32,
}

impl Projection {
    pub(crate) fn place(self, point: Vec2) -> Pos2 {
        self.area.center() + egui::Vec2::from(((point - self.centre) * self.scale).to_array())
    }

    fn point(self, place: Pos2) -> Vec2 {
        self.centre + Vec2::from(<[f32; 2]>::from(place - self.area.center())) / self.scale
    }
}

impl<'a> Map<'a> {
    /// Fills what is left of the scene, and shows at least `reach` metres round a point.
    pub(crate) fn around(ui: &'a mut Ui, centre: Vec2, reach: Vec2) -> Self {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click());
        painter.rect_filled(response.rect, 4.0, colour::VOID);
        let size = Vec2::new(response.rect.width(), response.rect.height());
        let scale = (size / (2.0 * reach)).min_element().max(0.01);
        let projection = Projection { area: response.rect, centre, scale };
        // Tests aim their pointer with it.
        #[cfg(test)]
        ui.data_mut(|data| _ = data.insert_temp(egui::Id::NULL, projection));
        Self { ui, painter, response, projection, handles: 0 }
    }

    /// Shows a whole floor, and draws it.
    pub(crate) fn of(ui: &'a mut Ui, floor: &Floor) -> Self {
        let centres = || floor.platforms().iter().map(|(cell, _)| cell.centre());
        let low = centres().reduce(Vec2::min).unwrap_or_default();
        let high = centres().reduce(Vec2::max).unwrap_or_default();
        let map = Self::around(ui, low.midpoint(high), (high - low) / 2.0 + 1.5);
        floor.platforms().iter().for_each(|(cell, _)| map.platform(*cell, colour::STONE));
        map
    }

    fn place(&self, point: Vec2) -> Pos2 {
        self.projection.place(point)
    }

    /// The handle of a point that is off the map waits at the edge, where it can still be taken.
    fn place_in_sight(&self, point: Vec2) -> Pos2 {
        let area = self.response.rect.shrink(HANDLE);
        self.place(point).max(area.min).min(area.max)
    }

    /// Where the map has just been clicked.
    pub(crate) fn clicked(&self) -> Option<Vec2> {
        let place = self.response.interact_pointer_pos()?;
        self.response.clicked().then(|| self.projection.point(place))
    }

    pub(crate) fn platform(&self, cell: Hex, fill: Color32) {
        self.polygon(Direction::ALL.map(|edge| cell.centre() + edge.corners()[0] * 0.97), fill);
    }

    /// Fills a convex polygon.
    pub(crate) fn polygon(&self, corners: impl IntoIterator<Item = Vec2>, fill: Color32) {
        // A plain mesh, since the soft edges of egui's own polygons would show between neighbours.
        let mut mesh = egui::Mesh::default();
        corners.into_iter().for_each(|corner| mesh.colored_vertex(self.place(corner), fill));
        (2..mesh.vertices.len() as u32).for_each(|corner| mesh.add_triangle(0, corner - 1, corner));
        self.painter.add(mesh);
    }

    pub(crate) fn line(&self, points: impl IntoIterator<Item = Vec2>, width: f32, ink: Color32) {
        let places = points.into_iter().map(|point| self.place(point)).collect();
        self.painter.add(Shape::line(places, Stroke::new(width, ink)));
    }

    pub(crate) fn arrow(&self, from: Vec2, along: Vec2, ink: Color32) {
        let (tail, tip) = (self.place(from), self.place(from + along));
        self.painter.arrow(tail, tip - tail, Stroke::new(2.0, ink));
    }

    pub(crate) fn disc(&self, centre: Vec2, radius: f32, fill: Color32) {
        self.painter.circle_filled(
            self.place(centre),
            (radius * self.projection.scale).max(2.0),
            fill,
        );
    }

    pub(crate) fn ring(&self, centre: Vec2, radius: f32, ink: Color32) {
        self.painter.circle_stroke(
            self.place(centre),
            radius * self.projection.scale,
            Stroke::new(1.5, ink),
        );
    }

    /// Writes just under a point.
    pub(crate) fn label(&self, at: Vec2, text: impl ToString, ink: Color32) {
        let place = self.place(at) + egui::vec2(0.0, 11.0);
        self.painter.text(place, Align2::CENTER_TOP, text, FontId::proportional(13.0), ink);
    }

    pub(crate) fn wall(&self, wall: &Wall, ink: Color32) {
        let (ends, stroke) = ([self.place(wall.from), self.place(wall.to)], Stroke::new(4.0, ink));
        match wall.top - wall.base < TALL {
            true => self.painter.extend(Shape::dashed_line(&ends, stroke, 7.0, 4.0)),
            false => drop(self.painter.line_segment(ends, stroke)),
        }
    }

    /// A point that can be dragged. Returns whether it has just moved.
    pub(crate) fn handle(&mut self, point: &mut Vec2, ink: Color32) -> bool {
        self.handles += 1;
        let area =
            Rect::from_center_size(self.place_in_sight(*point), egui::Vec2::splat(3.0 * HANDLE));
        let response = self.ui.interact(area, self.response.id.with(self.handles), Sense::drag());
        let pointer = response.interact_pointer_pos().map(|place| self.projection.point(place));
        let moved = pointer.filter(|to| response.dragged() && to != point);
        *point = moved.unwrap_or(*point);
        let size = if response.hovered() || response.dragged() { HANDLE + 2.0 } else { HANDLE };
        let fill = ink.gamma_multiply(0.55);
        self.painter.circle(self.place_in_sight(*point), size, fill, Stroke::new(1.5, ink));
        moved.is_some()
    }

    /// A heading that can be dragged round a point.
    pub(crate) fn dial(&mut self, at: Vec2, heading: &mut Heading, ink: Color32) -> bool {
        let mut tip = at + heading.unit() * 60.0 / self.projection.scale;
        self.line([at, tip], 2.0, ink);
        let turned = self.handle(&mut tip, ink);
        *heading = Heading::of(tip - at).filter(|_| turned).unwrap_or(*heading);
        turned
    }

    /// Walls whose ends can be dragged.
    pub(crate) fn walls(&mut self, walls: &mut Shared<Walls>) {
        let (mut dragged, mut moved) = (walls.to_vec(), false);
        for wall in &mut dragged {
            self.wall(wall, colour::BRIGHT);
            moved |=
                self.handle(&mut wall.from, colour::DIM) | self.handle(&mut wall.to, colour::DIM);
        }
        if moved {
            *walls = Shared::new(dragged.into());
        }
    }

    /// A point in space that can be dragged, and keeps its height.
    pub(crate) fn raised_handle(&mut self, point: &mut Vec3, ink: Color32) -> bool {
        let mut flat = point.xz();
        let moved = self.handle(&mut flat, ink);
        (point.x, point.z) = (flat.x, flat.y);
        moved
    }

    /// A point in space that can be dragged, and keeps its height above the floor.
    pub(crate) fn floor_handle(&mut self, point: &mut Vec3, floor: &Floor, ink: Color32) -> bool {
        let before = point.xz();
        let moved = self.raised_handle(point, ink);
        if moved {
            point.y += ground(floor, point.xz()) - ground(floor, before);
        }
        moved
    }
}

/// The height of the platform under a point, or else of the nearest.
pub(crate) fn ground(floor: &Floor, point: Vec2) -> f32 {
    let distance = |(cell, _): &&(Hex, f32)| cell.centre().distance_squared(point);
    let nearest = || floor.platforms().iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
    floor.height_at(point).or_else(|| Some(nearest()?.1)).unwrap_or(0.0)
}

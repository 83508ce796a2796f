//! A level far larger than any game's, to measure with.

use fastrand::Rng;
use serde_json::{Value, json};
use sixfold_core::{Direction, Heading, Hex, Vec2};
use sixfold_document::indent;

use crate::Level;

/// The player starts this high above the rest, where guards can see them but never arrest them.
const PILLAR: f64 = 6.0;

impl Level {
    /// The text of the stress level. At a `scale` of 1 it is one zone of 10,000 platforms, 2,000
    /// walls, 200 patrolling guards, 1,000 critters, 10,000 advertisements, 200 balls and 100
    /// rails. Any other scale, from 0.01 to 4, is as dense.
    pub fn stress(seed: u64, scale: f32) -> String {
        let count = |full: f32| (full * scale.clamp(0.01, 4.0)).round() as usize;
        let mut field = Field::new(seed, count(10_000.0));
        let start = field.cells[field.cells.len() / 2 + field.rows / 2];
        let height = |cell| if cell == start { PILLAR } else { 0.0 };
        let platforms: Vec<_> =
            field.cells.iter().map(|cell| json!({ "at": cell, "height": height(*cell) })).collect();
        field.cells.retain(|cell| cell.distance(start) > 1);

        // A ball and a tree advertise two actions each, and a bell and a shrine one.
        let (balls, trees, bells) = (count(200.0), count(200.0), count(400.0));
        let shrines = count(10_000.0) - 2 * (balls + trees) - bells;
        let mut objects = Vec::new();
        for (kind, count) in
            [("ball", balls), ("tree", trees), ("bell", bells), ("shrine", shrines)]
        {
            objects.extend(field.many(
                count,
                |field| json!({ "kind": kind, "position": raised(field.point(), 0.0) }),
            ));
        }
        let zone = json!({
            "name": "field",
            "platforms": platforms,
            "walls": field.many(count(2000.0), Field::wall),
            "guards": field.many(count(200.0), Field::guard),
            "critters": field.many(count(1000.0), |field| json!({ "position": flat(field.point()) })),
            "objects": objects,
            "rails": field.many(count(100.0), Field::rail),
        });
        let shrine = json!({
            "name": "shrine",
            "shape": [{ "form": "gem", "at": [0, 0.15, 0], "size": [0.15, 0.3, 0.15], "colour": "#80d0ff", "glow": 0.5 }],
            "actions": [{ "name": "touch", "duration": 1, "needs": { "hunger": 0.4 } }],
        });
        let start = json!({ "zone": "field", "platform": start });
        indent(
            &json!({ "id": "stress", "start": start, "kinds": [shrine], "zones": [zone] })
                .to_string(),
        )
    }
}

/// A square of platforms to scatter things on.
struct Field {
    cells: Vec<Hex>,
    rows: usize,
    random: Rng,
}

impl Field {
    fn new(seed: u64, platforms: usize) -> Self {
        let rows = platforms.isqrt();
        let cell = |index: usize| {
            let q = (index / rows) as i32;
            Hex::new(q, (index % rows) as i32 - q / 2)
        };
        Self { cells: (0..platforms).map(cell).collect(), rows, random: Rng::with_seed(seed) }
    }

    fn many(&mut self, count: usize, make: impl Fn(&mut Self) -> Value) -> Vec<Value> {
        (0..count).map(|_| make(self)).collect()
    }

    fn cell(&mut self) -> Hex {
        self.cells[self.random.u32(..self.cells.len() as u32) as usize]
    }

    fn offset(&mut self, least: f32, most: f32) -> Vec2 {
        Heading::new(self.random.f32() * 360.0).unit()
            * (least + (most - least) * self.random.f32())
    }

    fn point(&mut self) -> Vec2 {
        self.cell().centre() + self.offset(0.0, 0.8)
    }

    /// A platform a few cells from another, or that one if the field ends there.
    fn near(&mut self, from: Hex) -> Hex {
        let to =
            from.step(Direction::ALL[usize::from(self.random.u8(..6))], self.random.i32(2..=5));
        if self.cells.binary_search(&to).is_ok() { to } else { from }
    }

    fn wall(&mut self) -> Value {
        let (from, low) = (self.point(), self.random.u8(..5) == 0);
        json!({ "from": flat(from), "to": flat(from + self.offset(1.0, 3.0)), "height": if low { 1.2 } else { 2.5 }, "base": 0 })
    }

    fn guard(&mut self) -> Value {
        let post = self.cell();
        let patrol = [post, self.near(post), self.near(post), self.near(post)]
            .map(|stop| flat(stop.centre()));
        json!({ "position": patrol[0], "patrol": patrol, "needs": {} })
    }

    fn rail(&mut self) -> Value {
        let (head, tail) = loop {
            let head = self.cell();
            let tail = self.near(head);
            if tail != head {
                break (head.centre(), tail.centre());
            }
        };
        let [first, second] = [head, tail].map(|end| raised(end + self.offset(1.0, 2.0), 1.5));
        json!({ "points": [raised(head, 0.0), first, second, raised(tail, 0.0)] })
    }
}

/// To the centimetre, so that the file is easy on the eye.
fn flat(point: Vec2) -> [f64; 2] {
    point.to_array().map(|metres| (f64::from(metres) * 100.0).round() / 100.0)
}

fn raised(point: Vec2, y: f64) -> [f64; 3] {
    let [x, z] = flat(point);
    [x, y, z]
}

//! Small levels in which anything may be wired to anything.

use fastrand::Rng;
use serde_json::{Value, json};
use sixfold_core::{Direction, Hex, Vec2};

use crate::support::within;

const VARIABLES: [&str; 2] = ["x", "y"];
const GATES: [&str; 2] = ["first", "second"];
const FIXED: [&str; 3] = ["altar", "lever", "plate"];

struct Draft<'a> {
    random: &'a mut Rng,
    cells: Vec<Hex>,
    /// The loose thing of the zone that is being made.
    loose: String,
}

pub(super) fn level(random: &mut Rng) -> Value {
    let count = random.usize(1..=2);
    let zones = Vec::from_iter((0..count).map(|index| {
        let mut draft = Draft { random, cells: vec![Hex::ORIGIN], loose: format!("thing {index}") };
        draft.zone(index, count)
    }));
    let token =
        json!({ "name": "token", "actions": [{ "effects": [{ "add": { "y": 1 } }, "remove"] }] });
    let timeless = Vec::from_iter((random.u8(..5) == 0).then_some("x"));
    json!({ "variables": { "x": 0, "y": 0 }, "timeless": timeless, "kinds": [token], "zones": zones })
}

impl Draft<'_> {
    fn pick<T: Copy>(&mut self, from: &[T]) -> T {
        from[self.random.usize(..from.len())]
    }

    fn cell(&mut self) -> Hex {
        self.cells[self.random.usize(..self.cells.len())]
    }

    fn spot(&mut self) -> [f32; 3] {
        let at = self.cell().centre() + within(self.random, 0.6);
        [at.x, 0.0, at.y]
    }

    fn zone(&mut self, index: usize, count: usize) -> Value {
        let mut edges = Vec::new();
        while self.cells.len() < 4 {
            let from = self.cell();
            let to = from.step(self.pick(&Direction::ALL), self.random.i32(1..=2));
            if !self.cells.contains(&to) {
                self.cells.push(to);
                edges.push([from.centre(), to.centre()]);
            }
        }
        let gates = GATES.into_iter().zip(edges.iter().rev()).map(|(name, [from, to])| {
            let (middle, aside): (Vec2, Vec2) =
                (from.midpoint(*to), (to - from).normalize().perp() * self.pick(&[0.6, 1.5]));
            let mut gate =
                json!({ "name": name, "from": middle - aside, "to": middle + aside, "base": 0 });
            match self.random.u8(..4) {
                0 | 1 => gate["open_while"] = self.condition(1),
                2 => gate["open"] = true.into(),
                _ => {}
            }
            gate
        });
        let gates = Vec::from_iter(gates);
        let actions = ["left", "right"].map(|name| {
            let mut action = json!({ "name": name, "effects": self.effects(true, 1), "offset": [self.pick(&[-0.2, 0.2]), 0, 0] });
            if self.random.u8(..3) == 0 {
                action["if"] = self.condition(1);
            }
            action
        });
        let mut objects = vec![
            json!({ "name": "altar", "position": self.spot(), "actions": actions }),
            json!({ "name": "lever", "kind": "lever", "target": self.pick(&GATES), "position": self.spot() }),
            json!({ "name": "plate", "kind": "plate", "position": self.spot() }),
            json!({ "name": self.loose, "kind": self.pick(&["jewel", "ball", "coin"]), "position": self.spot() }),
        ];
        let mut triggers = Vec::from_iter((0..self.random.u8(..3)).map(|_| {
            let (then, otherwise) = (self.effects(false, 1), self.random.bool().then(|| self.effects(false, 1)));
            json!({ "when": self.condition(1), "then": then, "otherwise": otherwise.unwrap_or_default(), "once": self.random.bool() })
        }));
        if index + 1 == count {
            let needs = self.condition(2);
            match self.random.bool() {
                true => objects.push(json!({ "position": self.spot(), "actions": [{ "if": needs, "effects": ["finish"] }] })),
                false => triggers.push(json!({ "when": { "all": [{ "on": self.cells[3] }, needs] }, "then": ["finish"] })),
            }
        }
        let to = json!({ "zone": format!("zone {}", (index + 1) % count), "platform": [0, 0] });
        let bridge =
            json!({ "from": self.cell(), "direction": self.pick(&Direction::ALL), "to": to });
        let [head, tail] = [self.cell(), self.cells[3]].map(Hex::centre);
        let points =
            [0.0, 0.3, 0.6, 1.0].map(|share| head.lerp(tail, share)).map(|at| [at.x, 0.0, at.y]);
        let rail = (head != tail && self.random.u8(..5) == 0).then(|| json!({ "points": points }));
        json!({
            "name": format!("zone {index}"), "echoes": self.pick(&[0, 0, 0, 1]), "gates": gates, "objects": objects,
            "platforms": Vec::from_iter(self.cells.iter().map(|cell| json!({ "at": cell }))), "triggers": triggers,
            "bridges": Vec::from_iter((count > 1).then_some(bridge)), "rails": Vec::from_iter(rail),
        })
    }

    fn condition(&mut self, depth: u8) -> Value {
        match self.random.u8(..if depth == 0 { 10 } else { 17 }) {
            0 | 1 => json!({ "variable": self.pick(&VARIABLES) }),
            2 => json!({ "variable": self.pick(&VARIABLES), "equals": self.random.i32(0..3) }),
            3 => json!({ "gate": self.pick(&GATES) }),
            4 => json!({ "on": self.cell() }),
            5 => json!({ "pressed": "plate" }),
            6 => json!({ "holding": self.loose }),
            7 => json!({ "object": "lever", "stage": self.pick(&["up", "down"]) }),
            8 => json!({ "object": "altar" }),
            9 => json!({ "near": self.pick(&FIXED), "within": 1 }),
            10..=12 => json!({ "all": [self.condition(depth - 1), self.condition(depth - 1)] }),
            13 => json!({ "any": [self.condition(depth - 1), self.condition(depth - 1)] }),
            14 | 15 => json!({ "not": self.condition(depth - 1) }),
            _ => {
                json!({ self.pick(&["lately", "steadily"]): self.condition(depth - 1), "seconds": 2 })
            }
        }
    }

    fn effects(&mut self, has_object: bool, depth: u8) -> Vec<Value> {
        let effect = |draft: &mut Self| match draft.random.u8(..14) {
            0 | 1 => json!({ "set": { draft.pick(&VARIABLES): draft.random.i32(0..3) } }),
            2 | 3 => json!({ "add": { draft.pick(&VARIABLES): draft.pick(&[-1, 1, 1]) } }),
            4 => json!({ "multiply": { draft.pick(&VARIABLES): draft.pick(&[-1, 2]) } }),
            5 | 6 if has_object => json!("remove"),
            7 => {
                json!({ "spawn": { "kind": draft.pick(&["token", "coin"]), "offset": [0.2, 0.2, 0], "most": draft.pick(&[1, 8]) } })
            }
            8 if depth > 0 => {
                json!({ "after": { "seconds": 1, "effects": draft.effects(has_object, depth - 1) } })
            }
            9 => {
                json!({ "advertise": { "object": "altar", "action": "left", "on": draft.random.bool() } })
            }
            10 => {
                json!({ "object": { "name": draft.loose, "effects": [draft.pick(&["remove", "carry"])] } })
            }
            11 if draft.random.bool() => json!({ "lose": "A trap" }),
            _ => {
                json!({ "gate": { "name": draft.pick(&GATES), "set": draft.pick(&["open", "shut", "toggle"]) } })
            }
        };
        (0..self.random.u8(1..=2)).map(|_| effect(self)).collect()
    }
}

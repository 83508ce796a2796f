//! The way from wing to wing, the prize at its end, and the getaway.

use serde_json::{Value, json};
use sixfold_core::{Direction, Hex};
use sixfold_zones::Layout;

use super::sheet::{Sheet, merged, raised};
use crate::dice::Dice;
use crate::ground::Edge;
use crate::plot::Barrier;
use crate::theme::{self, Tint};

/// What the prize adds to the loot. A purse adds 1.
const WORTH: u32 = 5;
/// The cells that a zip line spans, which is more than a portal can.
const ZIP: i32 = Layout::REACH + 3;

pub(crate) struct Prize<'a> {
    /// As in "the Amber Crown".
    name: String,
    kind: &'a str,
    tint: Tint,
}

/// Bridges both ways, from behind one wing's last door to the next wing's entrance.
pub(crate) fn connect(from: &mut Sheet, to: &mut Sheet) -> Option<()> {
    let (end, entrance) = (from.plot.end, to.plot.approach[0]);
    let exit = from.open_edge(end, 1)?;
    from.bridge(exit, &to.name, entrance);
    from.sign(end, exit.1.heading().turned(90.0), &format!("To the {}", to.name))?;
    let back = to.open_edge(entrance, 1)?;
    to.bridge(back, &from.name, end);
    Some(())
}

impl<'a> Prize<'a> {
    pub(crate) fn new(kind: &'a str, tint: Tint) -> Self {
        let (initial, rest) = kind.split_at(1);
        Self { name: format!("the {} {}{rest}", tint.0, initial.to_uppercase()), kind, tint }
    }

    /// Stands it behind the last door, with a way out from there. Returns the player's aim, in words.
    pub(crate) fn hide(&self, wings: &mut [Sheet], dice: &mut Dice) -> Option<String> {
        let (name, last) = (&self.name, wings.len() - 1);
        if dice.chance(50) && self.zip_line(&mut wings[last]).is_some() {
            return Some(format!("Steal {name}, and ride the line to the balloon"));
        }
        // The chute ends a room away from the street, so that the guards are to pass once more.
        let street = &wings[0].plot;
        let arrivals =
            street.passages.iter().filter(|it| it.room == 0 && it.barrier != Some(Barrier::Bolt));
        let arrival = dice.pick(arrivals.map(|it| it.landing))?;
        let (first, start) = (wings[0].name.clone(), *street.approach.last()?);
        let vault = &mut wings[last];
        let exit = vault.open_edge(vault.plot.end, 1)?;
        vault.bridge(exit, &first, arrival);
        vault.sign(
            exit.0,
            exit.1.heading().turned(-90.0),
            "The quick way out. Carry the prize to where you began",
        )?;
        let body = json!({
            "shape": "box", "size": [0.12, 0.16, 0.12], "travels": true, "bounce": 0.15, "drag": 10, "loudness": 6,
        });
        let take = json!({ "name": "take", "users": "player", "range": 0.8, "sound": "jewel", "effects": ["carry"] });
        self.display(vault, exit, 0.9, json!({ "body": body, "actions": [take] }))?;
        let home = json!({ "all": [{ "on": start, "echoes": false }, { "holding": "prize" }] });
        let held = json!({ "when": { "holding": "prize" }, "then": [{ "add": { "loot": WORTH } }], "once": true });
        vault.add("triggers", held);
        wings[0].add("triggers", json!({ "when": home, "then": ["finish"] }));
        Some(format!("Steal {name}, and carry it back to this spot"))
    }

    /// The prize goes into a pocket here, since mounting a rail can take both hands.
    fn zip_line(&self, vault: &mut Sheet) -> Option<()> {
        let exit @ (end, direction) = vault.open_edge(vault.plot.end, ZIP)?;
        let (ground, mooring) = (&mut vault.plot.ground, end.step(direction, ZIP));
        if ground.heights.keys().any(|it| it.distance(mooring) <= Layout::REACH as u32) {
            return None;
        }
        let top = ground.height(end);
        ground.heights.insert(mooring, top - 1.5);
        let point =
            |share: f32, drop: f32| raised(end.centre().lerp(mooring.centre(), share), top - drop);
        let points = [point(0.0, 0.0), point(0.35, -0.3), point(0.65, 1.3), point(1.0, 1.5)];
        vault.add("rails", json!({ "name": "line", "points": points }));
        let (corner, kind) =
            (vault.corner(mooring, direction.heading())?, vault.kind("balloon", Some(self.tint))?);
        vault.stand(corner, 0.0, json!({ "kind": kind }));
        vault.sign(
            end,
            direction.heading().turned(-90.0),
            "With the prize, face the balloon and jump onto the line",
        )?;

        vault.variables.insert("prize".to_owned());
        let said = format!("You have {}", self.name);
        let effects = json!([{ "set": { "prize": true } }, { "add": { "loot": WORTH } }, { "say": said }, "remove"]);
        let take =
            json!({ "name": "take", "users": "player", "sound": "jewel", "effects": effects });
        let idle = json!([{ "wave": "spin", "seconds": 8, "turn": [0, 360, 0] }]);
        self.display(vault, exit, 1.05, json!({ "idle": idle, "actions": [take] }))?;
        let away = json!({ "all": [{ "on": mooring, "echoes": false }, { "variable": "prize" }] });
        vault.add("triggers", json!({ "when": away, "then": ["finish"] }));
        Some(())
    }

    /// On a plinth, under a mark that shows over the walls. `keys` are added to its kind.
    fn display(&self, vault: &mut Sheet, (end, exit): Edge, y: f32, keys: Value) -> Option<()> {
        let corner = vault.corner(end, exit.heading().turned(90.0))?;
        for kind in [vault.kind("plinth", None)?, vault.kind("halo", Some(self.tint))?] {
            vault.stand(corner, 0.0, json!({ "kind": kind }));
        }
        let kind = vault.define(merged(theme::kind(self.kind, Some(self.tint))?, keys));
        vault.stand(corner, y, json!({ "name": "prize", "kind": kind }));
        Some(())
    }
}

impl Sheet {
    /// An edge with nothing beyond it for so many cells and a portal's span, as nearly straight on as
    /// can be.
    fn open_edge(&self, cell: Hex, cells: i32) -> Option<Edge> {
        let (ground, onward) = (&self.plot.ground, self.onward(cell)?);
        let is_open = |way: &Direction| {
            !ground.is_walled((cell, *way))
                && (1..=cells.max(Layout::REACH)).all(|it| !ground.has(cell.step(*way, it)))
        };
        [0, 1, -1].map(|it| onward.turned(it)).into_iter().find(is_open).map(|way| (cell, way))
    }

    fn bridge(&mut self, edge: Edge, zone: &str, platform: Hex) {
        let to = json!({ "zone": zone, "platform": platform });
        self.add("bridges", json!({ "from": edge.0, "direction": edge.1, "to": to }));
    }
}

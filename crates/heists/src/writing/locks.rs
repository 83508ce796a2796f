//! Doors, and the things that open them.

use serde_json::{Value, json};
use sixfold_core::{Heading, Hex};

use super::sheet::{Sheet, degrees, merged, raised};
use crate::ground::{Corner, Edge};
use crate::plot::Passage;
use crate::recipe::Lock;
use crate::theme::Tint;

/// The action that takes a thing off its stand.
fn taking(sound: &str, effects: &[Value]) -> Value {
    let effects = [&[json!({ "stage": "taken" })], effects].concat();
    json!([{ "name": "take", "stages": ["kept"], "users": "player", "sound": sound, "effects": effects }])
}

fn all(mut conditions: Vec<Value>) -> Value {
    if conditions.len() == 1 { conditions.remove(0) } else { json!({ "all": conditions }) }
}

impl Sheet {
    /// The door of a passage, with the parts of its lock in those rooms. `key` is a kind.
    pub(crate) fn door(
        &mut self,
        &Passage { doorway, ref plates, .. }: &Passage,
        lock: Lock,
        rooms: &[usize],
        tint: Tint,
        key: &str,
    ) -> Option<()> {
        let ((landing, direction), shade) = (doorway, tint.0);
        let sites = Option::<Vec<_>>::from_iter(rooms.iter().map(|room| self.site(*room)))?;
        let (open_while, needs) = match lock {
            Lock::Key => (self.key(doorway, sites[0], tint, key)?, format!("the {shade} {key}")),
            Lock::Switches(1) => (self.switches(&sites, tint)?, format!("the {shade} switch")),
            Lock::Switches(count) => {
                (self.switches(&sites, tint)?, format!("{count} {shade} switches"))
            }
            Lock::Seals(count) => (self.seals(&sites, tint)?, format!("{count} {shade} seals")),
            Lock::Weight => {
                self.weight(sites[0], tint)?;
                (all(self.plates(plates, tint)), format!("the {shade} weight on its plate"))
            }
            Lock::Echoes(count) => {
                let held = [vec![self.switches(&sites, tint)?], self.plates(plates, tint)].concat();
                let whom = if count == 1 { "the plate" } else { "each plate" };
                let how = "Stand there, rewind, and leave an echo";
                self.set("echoes", count.into());
                let needs = format!("the {shade} switch, and someone on {whom}. {how}");
                (self.latched(doorway, all(held), tint)?, needs)
            }
        };
        self.gate(doorway, json!({ "name": format!("{shade} door"), "open_while": open_while }));
        let (kind, place) = (self.kind("lintel", Some(tint))?, raised(direction.unit(), 0.0));
        let heading = degrees(direction.heading());
        self.add(
            "objects",
            json!({ "kind": kind, "on": landing, "position": place, "heading": heading }),
        );
        let here = json!({ "on": landing, "echoes": false });
        self.add("triggers", json!({ "when": here, "then": ["checkpoint"], "once": true }));
        self.sign(
            landing,
            direction.heading().turned(-30.0),
            &format!("The {shade} door needs {needs}"),
        )
    }

    /// A door with its lever on the landing, in the corner that is furthest from the other side.
    pub(crate) fn bolt(&mut self, doorway: Edge, number: usize) -> Option<()> {
        let name = format!("short cut {number}");
        self.gate(doorway, json!({ "name": name }));
        let corner = self.corner(doorway.0, doorway.1.heading().turned(90.0))?;
        self.stand(corner, 0.0, json!({ "kind": "lever", "target": name }));
        Some(())
    }

    /// Something to take for the score alone.
    pub(crate) fn loot(&mut self, room: usize) -> Option<()> {
        let (site, kind) = (self.site(room)?, self.kind("purse", None)?);
        let actions = taking("coin", &[json!({ "add": { "loot": 1 } })]);
        self.stand(site, 0.0, json!({ "kind": kind, "actions": actions }));
        Some(())
    }

    fn gate(&mut self, doorway: Edge, keys: Value) {
        let height = self.plot.ground.blocking_height(doorway);
        self.add("gates", merged(keys, Self::wall(doorway, height)));
    }

    /// The corner of a room's site that is furthest from the platforms beside it, so that what stands
    /// there can be had only from the site itself.
    fn site(&mut self, room: usize) -> Option<Corner> {
        let (ground, site) = (&self.plot.ground, self.plot.rooms[room].site);
        let beside = site.neighbours().into_iter().filter(|it| ground.has(*it));
        let away = beside.map(|it| site.centre() - it.centre()).sum();
        self.corner(site, Heading::of(away).unwrap_or_default())
    }

    /// This and the functions below return the condition that holds once their part is done.
    fn key(&mut self, doorway: Edge, site: Corner, tint: Tint, key: &str) -> Option<Value> {
        let (name, lock) = (self.kind(key, Some(tint))?, self.kind("lock", Some(tint))?);
        self.variables.insert(name.clone());
        let effects =
            [json!({ "set": { &name: true } }), json!({ "say": format!("You have the {name}") })];
        self.stand(
            site,
            0.0,
            json!({ "name": name, "kind": name, "actions": taking("jewel", &effects) }),
        );
        let unlock = json!({
            "name": "unlock", "stages": ["shut"], "users": "player", "if": { "variable": name },
            "sound": "lever", "effects": [{ "stage": "open" }],
        });
        let corner = self.corner(doorway.0, doorway.1.heading().turned(30.0))?;
        self.stand(corner, 0.0, json!({ "name": lock, "kind": lock, "actions": [unlock] }));
        Some(json!({ "object": lock, "stage": "open" }))
    }

    fn switches(&mut self, sites: &[Corner], tint: Tint) -> Option<Value> {
        let kind = self.kind("button", Some(tint))?;
        let conditions = (1..).zip(sites).map(|(number, site)| {
            let name = format!("{} switch {number}", tint.0);
            self.stand(*site, 0.0, json!({ "name": name, "kind": kind }));
            json!({ "object": name, "stage": "on" })
        });
        Some(all(conditions.collect()))
    }

    fn seals(&mut self, sites: &[Corner], tint: Tint) -> Option<Value> {
        let kind = self.kind("seal", Some(tint))?;
        let variable = format!("{kind}s");
        self.variables.insert(variable.clone());
        let effects =
            [json!({ "add": { &variable: 1 } }), json!({ "say": format!("You have a {kind}") })];
        for (number, site) in (1..).zip(sites) {
            let (name, actions) = (format!("{kind} {number}"), taking("jewel", &effects));
            self.stand(*site, 0.0, json!({ "name": name, "kind": kind, "actions": actions }));
        }
        Some(json!({ "variable": variable, "at_least": sites.len() }))
    }

    /// Its cradle can call it back, so that a throw over the door doesn't lose the level.
    fn weight(&mut self, site: Corner, tint: Tint) -> Option<()> {
        let (name, cradle) = (self.kind("weight", Some(tint))?, self.kind("cradle", Some(tint))?);
        let plinth = self.kind("plinth", None)?;
        let emptied = json!({ "object": { "name": cradle, "effects": [{ "stage": "empty" }] } });
        let lift = json!({
            "name": "lift", "users": "player", "range": 0.8, "sound": "pick_up", "effects": ["carry", emptied],
        });
        let recall = json!({
            "name": "call the weight back", "stages": ["empty"], "users": "player", "offset": [0, 1.1, 0],
            "sound": "pick_up", "effects": [{ "object": { "name": name, "effects": ["carry"] } }],
        });
        self.stand(site, 0.0, json!({ "kind": plinth }));
        self.stand(site, 0.0, json!({ "name": cradle, "kind": cradle, "actions": [recall] }));
        self.stand(site, 0.9, json!({ "name": name, "kind": name, "actions": [lift] }));
        Some(())
    }

    fn plates(&mut self, cells: &[Hex], tint: Tint) -> Vec<Value> {
        let conditions = (1..).zip(cells).map(|(number, cell)| {
            let name = format!("{} plate {number}", tint.0);
            self.add(
                "objects",
                json!({ "name": name, "kind": "plate", "on": cell, "position": [0, 0, 0] }),
            );
            json!({ "pressed": name })
        });
        conditions.collect()
    }

    /// The door stays open once the player is through, since echoes don't last.
    fn latched(&mut self, doorway: Edge, held: Value, tint: Tint) -> Option<Value> {
        let latch = format!("past the {} door", tint.0);
        self.variables.insert(latch.clone());
        let through = json!({ "on": self.plot.ground.facing(doorway)?, "echoes": false });
        self.add("triggers", json!({ "when": through, "then": [{ "set": { &latch: true } }] }));
        Some(json!({ "any": [held, { "variable": latch }] }))
    }
}

//! Guards, cameras and beams, and the alarm that they raise.

use serde_json::{Value, json};
use sixfold_core::Hex;

use super::sheet::{Sheet, degrees, flat, merged, number};
use crate::ground::{COVER, Edge};
use crate::security::{HARD_RANGE, Habit, Posting, Remedy, Watcher};

const ALARM_SECONDS: u32 = 12;
/// A beam is on for the first so many seconds of every so many.
const BLINK: (u32, u32) = (3, 7);

/// Names the watchers of a wing.
pub(crate) struct Staff<'a> {
    title: &'a str,
    notice: f32,
    hired: Vec<&'a str>,
}

impl<'a> Staff<'a> {
    pub(crate) fn new(title: &'a str, notice: f32) -> Self {
        Self { title, notice, hired: Vec::new() }
    }

    fn hire(&mut self, title: &'a str) -> String {
        self.hired.push(title);
        format!("{title} {}", self.hired.iter().filter(|it| **it == title).count())
    }
}

impl Sheet {
    pub(crate) fn post(&mut self, posting: &Posting, staff: &mut Staff<'_>) -> Option<()> {
        self.plot.ground.walls.extend(posting.cover.iter().map(|edge| (*edge, COVER)));
        posting.mounts.iter().for_each(|mount| self.take(*mount));
        let names = Vec::from_iter(posting.watchers.iter().map(|it| self.watcher(it, staff)));
        for lantern in &posting.lanterns {
            let kind = self.kind("lantern", None)?;
            self.stand(*lantern, 0.0, json!({ "kind": kind }));
        }
        if let Some(Remedy::Switch(corner)) = posting.remedy {
            let camera = names.first()?;
            let switch = format!("switch of {camera}");
            self.stand(corner, 0.0, json!({ "name": switch, "kind": "switch" }));
            self.switch(json!({ "not": { "object": switch, "stage": "on" } }), camera);
        }
        if let Some(corner) = posting.sleeper {
            self.take(corner);
            let name = staff.hire(staff.title);
            let sleeper = json!({
                "name": name, "position": flat(corner.point()), "asleep": true, "needs": {},
                "heading": degrees(corner.outward().turned(180.0)), "soft_range": 4,
            });
            self.add("guards", sleeper);
            // Awake, it would watch a room that was never planned for that.
            let calm = json!({ "steadily": { "all": [
                { "alarm": false }, { "guard": name, "state": "patrol" },
            ] }, "seconds": 4 });
            let doze = json!({ "guard": { "name": name, "asleep": true } });
            self.add("triggers", json!({ "when": calm, "then": [doze] }));
        }
        Some(())
    }

    /// Returns its name.
    fn watcher(&mut self, watcher: &Watcher, staff: &mut Staff<'_>) -> String {
        let name = staff.hire(if watcher.is_camera() { "camera" } else { staff.title });
        let sight = json!({
            "name": name, "position": flat(watcher.at), "heading": degrees(watcher.heading),
            "angle": number(watcher.angle), "soft_range": number(watcher.range),
        });
        let role = if watcher.is_camera() {
            self.raise_alarm(&name);
            json!({ "role": "camera", "eye_height": number(watcher.eye_height()), "near_radius": 0 })
        } else {
            json!({ "hard_range": number(HARD_RANGE), "notice": number(staff.notice), "needs": {} })
        };
        let habit = match &watcher.habit {
            Habit::Stands | Habit::Stares => json!({}),
            Habit::Unwary => json!({ "stunnable": true }),
            Habit::Sweeps { by, seconds } => {
                json!({ "sweep": { "by": number(*by), "seconds": number(*seconds) } })
            }
            Habit::Patrols { stops, speed } => {
                let stops = stops.iter().map(|stop| match stop.pause {
                    Some((way, wait)) => {
                        json!({ "at": flat(stop.at), "wait": number(wait), "heading": degrees(way) })
                    }
                    None => flat(stop.at),
                });
                json!({ "speed": number(*speed), "patrol": Value::from_iter(stops) })
            }
        };
        self.add("guards", merged(merged(sight, role), habit));
        name
    }

    /// A beam that blinks, just inside a doorway.
    pub(crate) fn beam(&mut self, (landing, direction): Edge, staff: &mut Staff<'_>) {
        let name = staff.hire("beam");
        let post = direction.corners()[0] * 0.9;
        let beam = json!({
            "name": name, "role": "camera", "on": landing, "position": flat(post), "angle": 1,
            "heading": degrees(direction.heading().turned(90.0)),
            "soft_range": number(Hex::RADIUS * 0.9),
        });
        self.add("guards", beam);
        self.raise_alarm(&name);
        self.switch(json!({ "every": BLINK.1, "for": BLINK.0 }), &name);
    }

    /// Has a camera on only while a condition holds.
    fn switch(&mut self, when: Value, camera: &str) {
        let [on, off] =
            [true, false].map(|it| json!([{ "guard": { "name": camera, "active": it } }]));
        self.add("triggers", json!({ "when": when, "then": on, "otherwise": off }));
    }

    fn raise_alarm(&mut self, camera: &str) {
        let trigger =
            json!({ "when": { "seen_by": camera }, "then": [{ "alarm": ALARM_SECONDS }] });
        self.add("triggers", trigger);
    }

    /// The wing's own music, and another while the alarm is on.
    pub(crate) fn score(&mut self, ambience: &str) {
        self.set("ambience", ambience.into());
        let [then, otherwise] = ["pursuit", ambience].map(|it| json!([{ "music": it }]));
        self.add(
            "triggers",
            json!({ "when": { "alarm": true }, "then": then, "otherwise": otherwise }),
        );
    }
}

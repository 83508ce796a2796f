//! A game that wins, as a scenario.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::{Value, json};
use sixfold_core::{Name, Span, Whole};
use sixfold_level::Level;
use sixfold_player::{Mode, Player};
use sixfold_sim::{Error, Frame, Simulation};
use sixfold_testkit::{Act, Puppeteer};

use crate::RATE;
use crate::take::wait_of;

/// A game that wins. It has been played once more from its start, with every subsystem running.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Proof {
    /// The game time that it takes.
    pub time: Span,
    /// How often the player is seen in it.
    pub times_seen: u32,
    level: Arc<Level>,
    subsystems: BTreeMap<Name, Name>,
    acts: Vec<Act>,
}

impl Proof {
    /// If these steps win a new game.
    pub(crate) fn of(
        mut acts: Vec<Act>,
        mut game: Simulation,
        subsystems: &BTreeMap<Name, Name>,
    ) -> Result<Option<Self>, Error> {
        acts.dedup_by(|next, last| {
            let (Act::Wait(more), Act::Wait(seconds)) = (*next, *last) else { return false };
            *last = wait_of(((more * RATE).round() + (seconds * RATE).round()) as u64);
            true
        });
        let (level, subsystems) = (Arc::clone(&game.frame().level), subsystems.clone());
        let mut proof = Self { time: Span::ZERO, times_seen: 0, level, subsystems, acts };
        proof.play(&mut game, |_| {})?;
        let (frame, score) = (game.frame(), game.frame().score());
        (proof.time, proof.times_seen) = (score.time, score.seen);
        Ok((frame.game.state::<Player>().mode() == Mode::Finished).then_some(proof))
    }

    pub(crate) fn play(
        &self,
        game: &mut Simulation,
        mut watch: impl FnMut(&Frame),
    ) -> Result<(), Error> {
        let mut body = Puppeteer::new(RATE);
        for act in &self.acts {
            body.play(*act, game, |frame| {
                watch(frame);
                true
            })?;
        }
        Ok(())
    }

    /// The text of a scenario with the level in place. If that has sounds of its own, the scenario
    /// must lie in the level's folder.
    pub fn scenario(&self) -> String {
        let (level, mut file) = (&self.level, self.level.to_file());
        (file.schema, file.next, file.id) = (None, None, Some(level.id()));
        if level.is_trial() {
            file.start = Some(level.start());
            file.variables =
                level.logic().variables.into_iter().map(|(name, it)| (name, Whole(it))).collect();
        }
        // It is indented anew with the rest, which takes text without any spacing.
        let level: Value =
            serde_json::from_str(&file.to_json()).expect("a level is written as JSON");
        self.with_level(&level.to_string())
    }

    /// The text of a scenario that names the level's file instead, by its path from the scenario's folder.
    pub fn scenario_of(&self, path: &str) -> String {
        self.with_level(&Value::from(path).to_string())
    }

    /// The level is given as JSON.
    fn with_level(&self, level: &str) -> String {
        let about = json!(format!(
            "Wins {:?} in {:.1} s. Written by `sixfold solve`.",
            self.level.id(),
            self.time.secs()
        ));
        let config = json!({ "subsystems": self.subsystems });
        let config = if self.subsystems.is_empty() {
            String::new()
        } else {
            format!(r#""config":{config},"#)
        };
        let steps = self.acts.iter().filter_map(|act| serde_json::to_string(act).ok());
        let end = json!({ "expect": { "player": { "state": "finished" } } }).to_string();
        let steps = Vec::from_iter(steps.chain([end])).join(",");
        sixfold_document::indent(&format!(
            r#"{{"about":{about},{config}"level":{level},"steps":[{steps}]}}"#
        ))
    }
}

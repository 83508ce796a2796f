//! What is worked out about a draft on other threads, so that the window never waits.

mod background;
mod rehearsal;
mod trail;
mod trial;
mod verdict;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use sixfold_core::{Name, Span};
use sixfold_level::Wire;
use sixfold_sim::{Config, Frame, Registry};

use crate::desk::{Desk, sentence};
use crate::values::name;
use background::Background;
use rehearsal::{Moment, Rehearsal, Script};
pub(crate) use trail::{Incident, Trail};
pub(crate) use trial::Trial;
use verdict::News;
pub(crate) use verdict::{Finding, Verdict};

/// The game's picture follows a drag in a level of up to so many bytes. In a larger one, reading it
/// again and again would take the processor from the drag.
const QUICK_TO_READ: usize = 200_000;

pub(crate) struct Studies {
    registry: Arc<Registry>,
    config: Config,
    /// With the revision that it judges.
    judge: Option<(u64, Background<News>)>,
    rehearsal: Option<Rehearsal>,
    reading: Option<Background<Result<Trail, String>>>,
    pub(crate) trial: Option<Trial>,
    /// Those of an earlier revision stay until the next come, but without their places.
    pub(crate) findings: Vec<Finding>,
    pub(crate) wires: BTreeMap<Name, Vec<Wire>>,
    pub(crate) verdict: Verdict,
    /// The moment of the guards' rounds that is wanted.
    pub(crate) time: Span,
    /// That moment, of the last version without faults.
    moment: Option<Moment>,
    /// Of a recording.
    pub(crate) playtest: Option<Trail>,
}

impl Studies {
    pub(crate) fn new(mut registry: Registry, config: Config) -> Self {
        rehearsal::prepare(&mut registry);
        let (judge, rehearsal, reading, trial, findings, wires) = Default::default();
        let (registry, (verdict, time, moment, playtest)) =
            (Arc::new(registry), Default::default());
        Self {
            registry,
            config,
            judge,
            rehearsal,
            reading,
            trial,
            findings,
            wires,
            verdict,
            time,
            moment,
            playtest,
        }
    }

    /// Starts what the desk now calls for, and takes what has come.
    pub(crate) fn follow(&mut self, desk: &mut Desk) {
        self.follow_verdict(desk);
        self.follow_rehearsal(desk);
        match self.trial.as_mut().and_then(|trial| trial.follow(&desk.draft)) {
            Some(Ok(())) => self.stop_trial(desk),
            Some(Err(why)) => (self.trial, desk.notice) = (None, Some(sentence(&why))),
            None => {}
        }
        match self.reading.as_mut().and_then(Background::next) {
            Some(Ok(trail)) => self.playtest = Some(trail),
            Some(Err(why)) => desk.notice = Some(why),
            None => {}
        }
    }

    /// Ends the game, if it still runs, and makes the trail of what was played.
    pub(crate) fn stop_trial(&mut self, desk: &Desk) {
        if let Some(mut trial) = self.trial.take() {
            self.read(trial.stop(), desk, Some(trial));
        }
    }

    /// Makes the trail of a recording. A trial's files last until that is done.
    pub(crate) fn read(&mut self, recording: PathBuf, desk: &Desk, trial: Option<Trial>) {
        let stem = desk.draft.version().path.file_stem().unwrap_or_default().to_string_lossy();
        let id = name(&desk.level()["id"]).unwrap_or_else(|| Name::new(&stem));
        let registry = Arc::clone(&self.registry);
        self.reading = Some(Background::start("trail", move |teller| {
            let trail = Trail::recorded(&recording, registry, id, || teller.is_wanted());
            drop(trial);
            teller.tell(trail);
        }));
    }

    /// Whether anything but the solver has yet to answer.
    pub(crate) fn is_busy(&self) -> bool {
        matches!(self.verdict, Verdict::Checking)
            || self.rehearsal.as_ref().is_none_or(Rehearsal::is_busy)
            || self.is_reading()
    }

    pub(crate) fn is_reading(&self) -> bool {
        self.reading.as_ref().is_some_and(|it| !it.is_over())
    }

    /// The rehearsed frame, if it is one of this zone.
    pub(crate) fn frame_of(&self, zone: Name) -> Option<&Frame> {
        self.moment_of(zone).map(|moment| &moment.frame)
    }

    fn moment_of(&self, zone: Name) -> Option<&Moment> {
        self.moment.as_ref().filter(|it| it.frame.level.start().zone == zone)
    }

    fn follow_verdict(&mut self, desk: &Desk) {
        let revision = desk.draft.revision();
        let (_, judge) = match self.judge.take().filter(|(judged, _)| *judged == revision) {
            Some(same) => self.judge.insert(same),
            None => {
                let (version, registry, config) =
                    (desk.draft.version().clone(), Arc::clone(&self.registry), self.config.clone());
                self.verdict = Verdict::Checking;
                self.findings.iter_mut().for_each(|finding| finding.pointer = None);
                let judge = Background::start("verdict", move |teller| {
                    verdict::judge(&version, registry, &config, teller)
                });
                self.judge.insert((revision, judge))
            }
        };
        while let Some(news) = judge.next() {
            match news {
                News::Findings(findings) => self.findings = findings,
                News::Wires(wires) => self.wires = wires,
                News::Verdict(verdict) => self.verdict = verdict,
            }
        }
        if judge.is_over() && matches!(self.verdict, Verdict::Checking | Verdict::Solving(_)) {
            self.verdict = Verdict::Unknown("the check has broken off".to_owned());
        }
    }

    fn follow_rehearsal(&mut self, desk: &mut Desk) {
        let (version, zone) = (desk.draft.version(), desk.sketch().name);
        let edit = desk.previewed().filter(|_| version.text.text().len() <= QUICK_TO_READ).cloned();
        let script = Script { revision: desk.draft.revision(), zone, edit };
        let mut newest = self.rehearsal.as_mut().and_then(|it| it.at(self.time));
        // One at a time, so that a drag or a held key starts no pile of them.
        if self.rehearsal.as_ref().is_none_or(|it| it.script != script && it.has_begun()) {
            let rehearsal = Rehearsal::start(script, version, &self.registry, &self.config);
            newest = self.rehearsal.insert(rehearsal).at(self.time).or(newest);
        }
        self.moment = newest.or(self.moment.take());
        self.moment_of(zone).inspect(|moment| desk.set_props(&moment.props));
    }
}

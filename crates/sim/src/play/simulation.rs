use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use sixfold_actor::{ActorError, Checkpoint, Runner, Stage, Tapped};
use sixfold_core::{Name, Shared, Span};
use sixfold_document::{Fault, Faults, Node};
use sixfold_level::Level;
use sixfold_player::{Mode, Player};
use sixfold_timeline::Timeline;

use super::footprints::Footprints;
use crate::save::History;
use crate::{
    Config, Controls, Effect, Entry, Error, Frame, Looks, Present, Registry, SlotInfo, read_save,
    wiring,
};

/// How far back a rewind reaches.
const HISTORY: Span = Span::from_millis(30 * 60 * 1000);

/// No rewind reaches back over more loads and new games than this.
const MOST_JUMPS: usize = 4096;

/// A save that a level has left far behind can have thousands of warnings.
const MOST_LOGGED: usize = 100;

/// The rules: a pure function of the [`Entry`]s that it is given. It touches no file, device or
/// clock; what it wants done, it asks for with [`Effect`]s.
pub struct Simulation {
    pub(super) frame: Frame,
    pub(super) senses: Runner<sixfold_input::Facts>,
    pub(super) timeline: Timeline<Controls>,
    pub(super) effects: Vec<Effect>,
    /// Of the rewind that is held.
    pub(super) footprints: Footprints,
    tapping: bool,
    /// The history of each game that a load or a new game has left, by the timeline's count of jumps
    /// at the time. A rewind may go back into it.
    pub(super) left: BTreeMap<usize, History>,
}

impl Simulation {
    /// Starts the actors on a new game.
    ///
    /// # Errors
    /// If the config chooses what doesn't exist, or an actor can't start.
    pub fn new(
        registry: impl Into<Arc<Registry>>,
        level: impl Into<Arc<Level>>,
        config: Config,
    ) -> Result<Self, Error> {
        let (registry, level) = (registry.into(), level.into());
        let config = Shared::new(config);
        let senses = Runner::start(
            wiring::input::actors(&registry, &config)?,
            registry.run_options(&config),
        )?;
        let world =
            Runner::start(registry.actors(&level, &config)?, registry.run_options(&config))?;
        let frame = Frame {
            number: 0,
            dt: Span::ZERO,
            world: world.snapshot().clone(),
            game: world.snapshot().clone(),
            controls: None,
            present: Present::default(),
            senses: senses.snapshot().clone(),
            looks: None,
            config,
            level,
            registry,
        };
        Ok(Self {
            timeline: Timeline::new(world, runner_maker(&frame), HISTORY),
            frame,
            senses,
            effects: Vec::new(),
            footprints: Footprints::default(),
            tapping: false,
            left: BTreeMap::new(),
        })
    }

    /// Gives its frames their pictures, which are otherwise empty.
    pub fn set_looks(&mut self, looks: &dyn Looks) {
        self.frame.looks = Some(looks.for_level(&self.frame.level));
    }

    /// Goes on from a frame that was written down, without its history. Without `worlds`, which are
    /// the game and the world that is shown, it is still a new game. Returns what no longer fits.
    pub(crate) fn resume(
        &mut self,
        number: u64,
        present: Present,
        input: &Node,
        worlds: Option<[&Node; 2]>,
    ) -> Result<Vec<String>, Error> {
        let mut warnings = Vec::new();
        let input = self.senses.read(input, &[], &mut warnings)?;
        self.frame.senses = self.senses.restore(&input)?.clone();
        (self.frame.number, self.frame.present) = (number, present);
        let Some([game, world]) = worlds else { return Ok(warnings) };

        let mut runner = self.start_world(&self.frame.level, &self.frame.config)?;
        let game = runner.read(game, &[], &mut warnings)?;
        let world = runner.read(world, &[], &mut Vec::new())?;
        self.frame.game = runner.restore(&game)?.clone();
        self.begin_history(runner);
        self.frame.world = self.timeline.runner_mut().restore(&world)?.clone();
        Ok(warnings)
    }

    /// Goes on from a frame of this game, or of another with the same level and settings, to try
    /// something else from there. History begins anew, so no rewind reaches further back.
    ///
    /// # Errors
    /// If an actor fails.
    pub fn fork(&mut self, from: &Frame) -> Result<(), ActorError> {
        self.senses.restore(&from.senses)?;
        self.timeline.restart(&from.game)?;
        if from.present.in_menu {
            self.timeline.runner_mut().restore(&from.world)?;
        }
        (self.frame, self.footprints) = (from.clone(), Footprints::default());
        self.frame.present.rewind = None;
        self.left.clear();
        self.effects.clear();
        Ok(())
    }

    /// Takes one entry.
    ///
    /// # Errors
    /// [`Error::Refused`] for a save or settings that can't be used, which changes nothing, and
    /// [`Error::Failed`] if an actor fails.
    pub fn enter(&mut self, entry: &Entry) -> Result<(), Error> {
        match entry {
            Entry::Frame(sample) => self.play(sample)?,
            Entry::Load(document) => {
                let mut warnings = Vec::new();
                let checkpoint =
                    read_save(document, &self.frame.level, self.timeline.runner(), &mut warnings)?;
                self.jump(&checkpoint, History::of(document)?)?;
                self.warn(document.file(), &warnings);
            }
            Entry::NewGame => self.new_game()?,
            Entry::Reload(level) => self.reload(level)?,
            Entry::Settings(config) => self.configure(config)?,
            Entry::Slots(slots) => {
                let level = self.frame.level.id();
                let ours =
                    |info: &&SlotInfo| !info.summary.as_ref().is_ok_and(|it| it.level != level);
                self.frame.present.slots =
                    Vec::from_iter(slots.iter().filter(ours).cloned()).into();
            }
            Entry::SwitchOff(actor) => self.switch_off(*actor),
            Entry::Notice(text) => self.notify(text),
            Entry::NextLevel(level) => self.go_on_to(level)?,
            Entry::Bests(level, kept) if *level == self.frame.level.id() => self.learn_bests(*kept),
            Entry::Bests(..) => {}
            Entry::Heists(menu) => self.offer_heists(*menu),
            Entry::Chapters(chapters) => self.frame.present.chapters = chapters.clone().into(),
        }
        Ok(())
    }

    /// Says whether a save would be refused, and changes nothing.
    ///
    /// # Errors
    /// If it would.
    pub fn try_load(&self, document: &Node) -> Result<(), Faults> {
        read_save(document, &self.frame.level, self.timeline.runner(), &mut Vec::new()).map(drop)
    }

    /// The last frame, with whatever has been loaded or changed since.
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// Takes what the game has asked for since this was last called.
    pub fn effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    /// Each actor's name and stage, and how long its last step took.
    pub fn timings(&self) -> impl Iterator<Item = (&'static str, Stage, Duration)> {
        self.senses.timings().chain(self.timeline.runner().timings())
    }

    /// Opens or shuts the tap on the messages between the actors.
    pub fn set_tap(&mut self, open: bool) {
        self.tapping = open;
        self.senses.set_tap(open);
        self.timeline.runner_mut().set_tap(open);
    }

    /// Takes the messages that have passed the tap. Take them every frame to have them in order.
    pub fn tapped(&mut self) -> Vec<Tapped> {
        let mut tapped = self.senses.tapped();
        tapped.append(&mut self.timeline.runner_mut().tapped());
        tapped
    }

    /// The setup that a subsystem was given.
    ///
    /// # Panics
    /// If the game has no such subsystem.
    pub fn setup<S: sixfold_actor::Subsystem>(&self) -> &S::Setup {
        if self.frame.senses.has::<S>() {
            self.senses.setup::<S>()
        } else {
            self.timeline.runner().setup::<S>()
        }
    }

    /// Lets a test change the world's runner, and goes on from what it leaves. No recording has this.
    pub fn with_runner(&mut self, change: impl FnOnce(&mut Runner<Controls>)) {
        change(self.timeline.runner_mut());
        self.timeline.adopt();
        self.forget_rewind();
        self.show_history();
    }

    pub(super) fn notify(&mut self, text: &str) {
        let head = self.frame.body().head;
        self.frame.present.notify(text, head);
    }

    pub(crate) fn warn(&mut self, file: &str, warnings: &[String]) {
        for warning in warnings.iter().take(MOST_LOGGED) {
            tracing::warn!("{}", Fault::in_file(file, warning));
        }
        match warnings {
            [] => {}
            [only] => self.notify(&format!("The level has changed: {only}")),
            [first, rest @ ..] => {
                self.notify(&format!("The level has changed: {first}, and {} more", rest.len()));
            }
        }
    }

    pub(super) fn new_game(&mut self) -> Result<(), ActorError> {
        self.jump(&self.timeline.runner().fresh().clone(), History::default())
    }

    fn jump(&mut self, to: &Checkpoint, history: History) -> Result<(), ActorError> {
        self.let_go(false)?;
        let jumps = self.timeline.jumps();
        self.tolerating(|game| game.timeline.jump(to).map(drop))?;
        self.left.insert(jumps, self.frame.present.history);
        if self.left.len() > MOST_JUMPS {
            self.left.pop_first();
        }
        self.show_arrival(history);
        Ok(())
    }

    /// Shows the first moment of another game.
    fn show_arrival(&mut self, history: History) {
        self.show_history();
        let present = &mut self.frame.present;
        (present.restored, present.history, present.finish) = (true, history, None);
        present.stopped_at = None;
        let saved_head = self.frame.world.state::<Player>().body.head;
        self.effects.push(Effect::Place(self.frame.input().rig().inverse() * saved_head));
    }

    /// After a frame of rewinding. If that has undone a load or a new game, the game before has its
    /// own count of rewinds again, with this one added.
    pub(super) fn recall_history(&mut self) {
        if let Some(earlier) = self.left.remove(&self.timeline.jumps()) {
            let rewinds = earlier.rewinds.saturating_add(1);
            (self.frame.present.history, self.frame.present.finish) =
                (History { rewinds, ..earlier }, None);
        }
    }

    /// Shows the present moment of history, after a jump to it or out of the menu.
    pub(super) fn show_history(&mut self) {
        self.frame.game = self.timeline.snapshot().clone();
        self.frame.world = self.frame.game.clone();
        let present = &mut self.frame.present;
        present.finish.take_if(|_| self.frame.game.state::<Player>().mode() != Mode::Finished);
        (present.in_menu, present.summoned_until) = (false, None);
        present.take = present.take.wrapping_add(1);
    }

    pub(super) fn start_senses(
        &self,
        config: &Config,
    ) -> Result<Runner<sixfold_input::Facts>, Error> {
        let registry = &self.frame.registry;
        let mut senses =
            Runner::start(wiring::input::actors(registry, config)?, registry.run_options(config))?;
        senses.set_tap(self.tapping);
        Ok(senses)
    }

    pub(super) fn start_world(
        &self,
        level: &Level,
        config: &Config,
    ) -> Result<Runner<Controls>, Error> {
        let registry = &self.frame.registry;
        let mut runner =
            Runner::start(registry.actors(level, config)?, registry.run_options(config))?;
        runner.set_tap(self.tapping);
        for actor in &self.frame.present.switched_off {
            runner.switch_off(actor.as_str());
        }
        Ok(runner)
    }

    fn begin_history(&mut self, runner: Runner<Controls>) {
        self.timeline = Timeline::new(runner, runner_maker(&self.frame), HISTORY);
        self.left.clear();
        self.forget_rewind();
    }

    /// For when history has changed under a rewind. If that is still held, it begins afresh.
    fn forget_rewind(&mut self) {
        let present = &mut self.frame.present;
        (self.footprints, present.rewind, present.stopped_at) = Default::default();
    }

    /// Plays on with a runner of another level, or of an edit of this one.
    fn change_level(&mut self, level: &Arc<Level>, runner: Runner<Controls>) {
        if level.id() != self.frame.level.id() {
            (self.frame.present.slots, self.frame.present.bests) = Default::default();
        }
        self.frame.level = Arc::clone(level);
        self.frame.looks = self.frame.looks.as_ref().map(|looks| looks.for_level(level));
        self.begin_history(runner);
    }

    fn go_on_to(&mut self, level: &Arc<Level>) -> Result<(), Error> {
        let runner = self.start_world(level, &self.frame.config)?;
        self.change_level(level, runner);
        self.show_arrival(History::default());
        let present = &mut self.frame.present;
        (present.panel, present.offer, present.notice, present.checkpoint) =
            (None, None, None, None);
        present.heist_page = None;
        Ok(())
    }

    fn reload(&mut self, level: &Arc<Level>) -> Result<(), Error> {
        let name = "the running game";
        let text = self
            .frame
            .game
            .to_json(&())
            .map_err(|error| Fault::in_file(name, error.to_string()))?;
        let (mut runner, mut warnings) = (self.start_world(level, &self.frame.config)?, Vec::new());
        let checkpoint =
            runner.read(&Node::large_json(name, text.as_bytes())?, &[], &mut warnings)?;
        runner.restore(&checkpoint)?;
        self.change_level(level, runner);
        self.show_history();
        self.notify("Level reloaded");
        self.warn(name, &warnings);
        Ok(())
    }

    fn configure(&mut self, config: &Config) -> Result<(), Error> {
        let mut senses = self.start_senses(config)?;
        senses.restore(self.senses.snapshot())?;
        let mut world = self.start_world(&self.frame.level, config)?;
        self.frame.world = world.restore(&self.frame.world)?.clone();

        self.senses = senses;
        self.frame.config = config.clone().into();
        self.timeline.replace_runner(world, runner_maker(&self.frame));
        Ok(())
    }

    /// Tries again without any optional actor that fails.
    pub(super) fn tolerating(
        &mut self,
        mut attempt: impl FnMut(&mut Self) -> Result<(), ActorError>,
    ) -> Result<(), ActorError> {
        loop {
            let Err(failure) = attempt(self) else { return Ok(()) };
            let actor = Name::new(failure.actor);
            if !self.frame.registry.is_optional(failure.actor)
                || self.frame.present.switched_off.contains(&actor)
            {
                return Err(failure);
            }
            tracing::error!("{failure}; the game goes on without it");
            self.switch_off(actor);
            self.effects.push(Effect::SwitchedOff(actor));
        }
    }

    fn switch_off(&mut self, actor: Name) {
        if self.frame.registry.is_optional(actor.as_str())
            && self.timeline.switch_off(actor.as_str())
        {
            self.frame.present.switched_off.push(actor);
            self.notify(&format!(
                "Something went wrong with {actor}, so the game goes on without it"
            ));
        }
    }
}

/// Starts more runners like the one that plays a frame's level, for history to re-run with.
pub(super) fn runner_maker(
    frame: &Frame,
) -> impl Fn() -> Result<Runner<Controls>, ActorError> + use<> {
    let (registry, level) = (Arc::clone(&frame.registry), Arc::clone(&frame.level));
    let (config, switched_off) = (frame.config.clone(), frame.present.switched_off.clone());
    move || {
        let actors = registry.actors(&level, &config).expect("these have been made before");
        let mut runner = Runner::start(actors, registry.run_options(&config))?;
        switched_off.iter().for_each(|actor| _ = runner.switch_off(actor.as_str()));
        Ok(runner)
    }
}

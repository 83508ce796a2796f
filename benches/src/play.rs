use std::sync::Arc;

use sixfold_actor::{Threading, Turn};
use sixfold_core::{Controller, Heading, Pose, Sample, Vec3};
use sixfold_document::Node;
use sixfold_game::{
    Config, Entry, Frame, Game, Level, Progress, Registry, Scenario, Script, Services, Session,
    TimeMode,
};
use sixfold_input::Senses;

/// A benchmark has no use for the kind of an error.
pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// The things compared take turns of this many frames, so that a noisy spell hits them alike.
pub const TURN: usize = 90;

/// Times a whole frame of the game, from the devices' sample to the commit and the history.
pub fn tick(game: &mut Game, entry: &Entry) -> Outcome<f64> {
    let (took, outcome) = crate::timed(|| game.enter(entry).map(|()| game.effects()));
    Ok(outcome.map(|_| took)?)
}

/// A level, and what a player does in it.
pub struct Play {
    /// What to call it.
    pub name: &'static str,
    /// The level.
    pub level: Arc<Level>,
    /// Its frames, and the loads between them.
    pub entries: Vec<Entry>,
}

impl Play {
    /// The tour of the first level.
    pub fn tour() -> Outcome<Self> {
        Self::of_scenario("first level", Level::built_in().into(), Scenario::tour())
    }

    /// A tour of each heist, from the repository's `config/tours`.
    pub fn heists() -> Outcome<Vec<Self>> {
        let mut files = std::fs::read_dir("config/tours")?
            .map(|it| Ok(it?.path()))
            .collect::<Outcome<Vec<_>>>()?;
        files.sort();
        let tours = files.iter().map(|file| Scenario::read(file)).collect::<Result<Vec<_>, _>>()?;
        let play = |(title, level): &(&'static str, Arc<Level>)| {
            let tour = tours.iter().find(|it| it.level().is_some_and(|it| it.id() == level.id()));
            Self::of_scenario(title, Arc::clone(level), tour.ok_or("a heist has no tour")?.clone())
        };
        Level::campaign().iter().map(play).collect()
    }

    /// Those of its frames that are wanted.
    pub fn frames(&self, mut wanted: impl FnMut(&Frame) -> bool) -> Outcome<Vec<Frame>> {
        let (mut game, mut frames) = (self.start(Threading::Inline)?, Vec::new());
        for entry in &self.entries {
            game.enter(entry)?;
            frames.extend(Some(game.frame()).filter(|frame| wanted(frame)).cloned());
        }
        Ok(frames)
    }

    fn of_scenario(name: &'static str, level: Arc<Level>, scenario: Scenario) -> Outcome<Self> {
        let mut play = Self { name, level, entries: Vec::new() };
        let mut session = Session::start(play.start(Threading::Inline)?, Services::default())?;
        session.game_mut().set_tap(true);
        let mut script = Script::new(scenario);
        loop {
            match script.advance(&mut session)? {
                Progress::Played(frame) if frame.present.flow == TimeMode::Restored => {
                    play.entries
                        .push(Entry::Load(Node::json("save", frame.to_save()?.as_bytes())?));
                }
                Progress::Passed => return Ok(play),
                Progress::Failed(mismatch) => return Err(mismatch.into()),
                _ => {}
            }
            let tapped = session.game_mut().tapped();
            let turns = tapped.iter().filter_map(|tapped| tapped.payload.get::<Turn<Senses>>());
            play.entries.extend(turns.map(|turn| Entry::Frame(turn.facts.sample.clone())));
        }
    }

    /// So many seconds of looking about in the stress level.
    pub fn stress(scale: f32, seconds: u32) -> Outcome<Self> {
        Self::looking_about("stress level", &Level::stress(1, scale), seconds)
    }

    /// So many seconds of looking about in the level with that text.
    pub fn looking_about(name: &'static str, level: &str, seconds: u32) -> Outcome<Self> {
        let level = Level::parse(name, level)?.into();
        let frame = |number| {
            let mut sample = Sample::default();
            sample.head =
                Some(Pose::looking(Vec3::Y * 1.6, Heading::new(number as f32 * 0.3), -25.0));
            Entry::Frame(Self::with_controllers(sample, number))
        };
        Ok(Self { name, level, entries: (0..seconds * 90).map(frame).collect() })
    }

    /// Puts a controller in each empty hand, and lets it tremble as real hands do.
    pub fn with_controllers(mut sample: Sample, number: u32) -> Sample {
        for side in sixfold_core::Side::BOTH {
            let shift = Vec3::new(0.2 * side.sign(), -0.4, (number % 97) as f32 * 1e-4);
            let controller: &mut Controller = sample.hands[side].controller.get_or_insert_default();
            controller.pose = controller.pose.or(sample.head.map(|head| head.shifted(shift)));
        }
        sample
    }

    /// Ten stretches of a second, spread over it. Each comes after the entries that lead up to it.
    pub fn stretches(&self) -> impl Iterator<Item = (&[Entry], &[Entry])> {
        let parts = self.entries.chunks(self.entries.len().div_ceil(10));
        parts.map(|part| part.split_at(part.len().saturating_sub(TURN)))
    }

    /// A new game of its level.
    pub fn start(&self, runner: Threading) -> Outcome<Game> {
        let mut config = Config::default();
        config.runner = runner;
        Ok(Game::new(Registry::standard(), Arc::clone(&self.level), config)?)
    }
}

//! The flow-test kit.

mod remark;

use std::fmt;

use sixfold_actor::Subsystem;
use sixfold_core::Sample;
use sixfold_level::Level;
use sixfold_sim::{Config, Entry, Frame, Registry, Simulation};

pub use remark::Remark;

/// Runs any set of actors on real threads with the game's own wiring, to test who tells whom what.
///
/// The actors that aren't started keep the state of a new game. What they are told is still seen,
/// and a test can speak for them. Any assertion that fails prints the whole exchange, and so does
/// any other panic while the test is alive.
///
/// ```
/// use sixfold_core::{Intent, Location};
/// use sixfold_level::Level;
/// use sixfold_player::{self as player, Player};
/// use sixfold_portal::Portal;
/// use sixfold_testkit::FlowTest;
///
/// let level = r#"{ "zones": [{ "name": "yard", "platforms": [{ "at": [0, 0] }, { "at": [0, -1] }] }] }"#;
/// let mut flow = FlowTest::start(Level::parse("yard", level)?, &["portal", "player"]);
///
/// flow.body.keys = Intent::Portal.into();
/// flow.step_to(0.0, 0.2).step_to(0.0, -0.2);
///
/// let north = Location::new("yard", [0, -1]);
/// assert_eq!(flow.told::<Portal, Player>(|input| *input == player::Input::Cross(north)), 2);
/// # Ok::<(), sixfold_document::Faults>(())
/// ```
pub struct FlowTest {
    /// What the devices report in each tick. Input always runs, and reads this.
    pub body: Sample,
    game: Simulation,
    remarks: Vec<Remark>,
}

impl FlowTest {
    /// Starts the named actors of the standard game.
    ///
    /// # Panics
    /// If there is no such actor.
    #[track_caller]
    pub fn start(level: Level, actors: &[&str]) -> Self {
        Self::start_with(Registry::standard(), level, Config::default(), actors)
    }

    /// Starts the named actors, as a registry and a config have them.
    ///
    /// # Panics
    /// If there is no such actor, or one can't be started.
    #[track_caller]
    pub fn start_with(registry: Registry, level: Level, config: Config, actors: &[&str]) -> Self {
        let known: Vec<_> = registry.subsystems().collect();
        if let Some(stranger) = actors.iter().find(|actor| !known.contains(actor)) {
            panic!("{}", sixfold_document::unknown("subsystem", stranger, known));
        }
        let mut game = Simulation::new(registry, level, config).unwrap_or_else(|it| panic!("{it}"));
        game.set_looks(&sixfold_looks::StandardLooks::default());
        game.set_tap(true);
        for absent in known.iter().filter(|name| !actors.contains(name)) {
            // What it does for the echoes stops with it.
            let names = [absent.to_string(), format!("echo_{absent}")];
            game.with_runner(|runner| names.iter().for_each(|name| _ = runner.switch_off(name)));
        }
        Self { body: Sample::default(), game, remarks: Vec::new() }
    }

    /// Plays one frame. The first is frame 1.
    ///
    /// # Panics
    /// If an actor fails.
    #[track_caller]
    pub fn tick(&mut self) -> &mut Self {
        let outcome = self.game.enter(&Entry::Frame(self.body.clone()));
        self.listen();
        outcome.unwrap_or_else(|error| panic!("{error}"));
        self
    }

    /// Plays as many frames as fit in that many seconds.
    #[track_caller]
    pub fn wait(&mut self, seconds: f32) -> &mut Self {
        for _ in 0..(seconds / self.body.dt.secs()).round() as u32 {
            self.tick();
        }
        self
    }

    /// Puts the head over a point of the room, and plays one frame.
    #[track_caller]
    pub fn step_to(&mut self, x: f32, z: f32) -> &mut Self {
        let head = self.body.head.get_or_insert_default();
        (head.position.x, head.position.z) = (x, z);
        self.tick()
    }

    /// Sends an input straight to an actor of the world, which gets it in the next tick.
    pub fn send<To: Subsystem>(&mut self, input: To::Input) -> &mut Self {
        self.game.with_runner(|runner| runner.tell::<To>("test", input));
        self.listen()
    }

    /// Gives an output on behalf of an actor of the world, to whoever is wired to hear it.
    pub fn say<From: Subsystem>(&mut self, output: From::Output) -> &mut Self {
        self.game.with_runner(|runner| runner.say::<From>(output));
        self.listen()
    }

    /// Asserts that one actor told another something, and returns the first frame that it did in.
    ///
    /// # Panics
    /// If it didn't.
    #[track_caller]
    pub fn told<From: Subsystem, To: Subsystem>(
        &self,
        matches: impl Fn(&To::Input) -> bool,
    ) -> u64 {
        let found = self.find(From::NAME, Some(To::NAME), matches);
        found.unwrap_or_else(|| panic!("{} never told {} that", From::NAME, To::NAME))
    }

    /// Asserts that one actor has not told another something.
    ///
    /// # Panics
    /// If it has.
    #[track_caller]
    pub fn never_told<From: Subsystem, To: Subsystem>(&self, matches: impl Fn(&To::Input) -> bool) {
        if let Some(frame) = self.find(From::NAME, Some(To::NAME), matches) {
            panic!("{} told {} that in frame {frame}", From::NAME, To::NAME);
        }
    }

    /// Asserts that an actor gave an output, and returns the first frame that it did in.
    ///
    /// # Panics
    /// If it didn't.
    #[track_caller]
    pub fn said<From: Subsystem>(&self, matches: impl Fn(&From::Output) -> bool) -> u64 {
        let found = self.find(From::NAME, None, matches);
        found.unwrap_or_else(|| panic!("{} never said that", From::NAME))
    }

    /// The last frame, with every actor's state.
    pub fn frame(&self) -> &Frame {
        self.game.frame()
    }

    /// Every message so far, in order.
    pub fn remarks(&self) -> &[Remark] {
        &self.remarks
    }

    /// The exchange as a Mermaid sequence diagram.
    pub fn to_mermaid(&self) -> String {
        let lines = self.remarks.iter().map(|remark| remark.to_mermaid() + "\n");
        format!("{}\n{}", Remark::MERMAID_HEAD, lines.collect::<String>())
    }

    fn find<M: 'static>(
        &self,
        from: &str,
        to: Option<&str>,
        matches: impl Fn(&M) -> bool,
    ) -> Option<u64> {
        let mut between =
            self.remarks.iter().filter(|remark| remark.from == from && remark.to == to);
        between.find(|remark| remark.message.get().is_some_and(&matches)).map(|remark| remark.frame)
    }

    fn listen(&mut self) -> &mut Self {
        // Nobody carries out what the game asks for here.
        self.game.effects();
        let (tapped, frame) = (self.game.tapped(), self.game.frame().number);
        self.remarks.extend(tapped.iter().filter_map(|tapped| Remark::of(frame, tapped)));
        self
    }
}

/// The exchange, a message to a line.
impl fmt::Display for FlowTest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "The exchange, up to frame {}:", self.frame().number)?;
        self.remarks.iter().try_for_each(|remark| writeln!(f, "{remark}"))
    }
}

impl Drop for FlowTest {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("{self}");
        }
    }
}

//! A game of one's own: an actor that keeps a trail, a level made in code, and a display of text.

use sixfold_actor::{Actor, StateError, Step, Subsystem, Wiring};
use sixfold_core::{Hex, Intent, Pose, Vec3};
use sixfold_game::{
    Controls, Game, Level, LevelFile, Module, Platform, Registry, Session, Zone, stage,
};
use sixfold_orchestrator::{Display, DisplayError, FrameInput, FrameOutput};
use sixfold_player::{Output, Player};

/// Remembers each platform that the player has left.
struct Trail;

impl Subsystem for Trail {
    const NAME: &str = "trail";
    type Setup = ();
    type State = Vec<Hex>;
    type View = ();
    type Facts = ();
    type Input = Hex;
    type Output = ();

    fn start(_: &()) -> Vec<Hex> {
        Vec::new()
    }

    // A save may have been edited. Any list of cells is safe to go on from.
    fn fit(_: &(), saved: Vec<Hex>, _: &mut Vec<String>) -> Result<Vec<Hex>, StateError> {
        Ok(saved)
    }
}

impl Actor<Self> for Trail {
    fn step(&mut self, step: Step<'_, Self>) {
        step.inputs.iter().for_each(|left| step.state.edit().push(*left));
    }

    // After a load or a rewind, an actor rebuilds what it has cached. This one has nothing.
    fn restore(&mut self, _: &Vec<Hex>) {}
}

/// It needs no facts, and is told of each move of the player's.
fn wiring(_: &Level) -> Wiring<Trail, Controls> {
    Wiring::new(stage::WORLD, |_| ()).hears::<Player>(|output, _, inbox| {
        if let Output::Moved { from, .. } = output {
            inbox.push(from.platform);
        }
    })
}

/// Prints each new view as a line. Its player hops north once a second, and then rewinds.
#[derive(Default)]
struct Terminal {
    frames: u32,
    lines: Vec<String>,
}

impl Display for Terminal {
    fn wait(&mut self) -> Result<Option<FrameInput>, DisplayError> {
        // A hop is a walk from behind the room's centre to before it, with the portal held open.
        let (second, moment) = (self.frames / 90, self.frames % 90);
        let intent = if second < 3 { Intent::Portal } else { Intent::Rewind };
        let mut input = FrameInput::default();
        input.sample.head = Some(Pose::at(Vec3::new(0.0, 1.6, 0.4 - 0.01 * moment as f32)));
        input.sample.keys.set(intent, second >= 3 || (5..60).contains(&moment));
        self.frames += 1;
        Ok((second < 4).then_some(input))
    }

    fn show(&mut self, output: &FrameOutput) -> Result<(), DisplayError> {
        let (world, level) = (&output.frame.world, &output.frame.level);
        let sign = |platform: &Platform| match platform.at {
            at if at == world.state::<Player>().location.platform => '@',
            at if world.state::<Trail>().contains(&at) => '*',
            _ => '.',
        };
        let line = String::from_iter(level.zones()[0].platforms.iter().map(sign));
        if self.lines.last() != Some(&line) {
            println!("{line}");
            self.lines.push(line);
        }
        Ok(())
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut registry = Registry::standard();
    let module = Module::new(|_level, _config| (), wiring);
    registry.register(module.implementation("standard", |_setup| Trail));

    let mut file = LevelFile::default();
    file.zones.push(Zone::new("stair", (0..5).map(|n| Platform::new([0, -n], 0.3 * n as f32))));
    // No file is read: the name is for messages, and for saves to belong to.
    let game = Game::new(registry, file.check("stair")?, sixfold_game::Config::default())?;

    let (mut session, mut terminal) =
        (Session::start(game, Default::default())?, Terminal::default());
    let outcome = sixfold_orchestrator::run(&mut session, &mut terminal);
    session.close().unwritten.iter().for_each(|cause| eprintln!("{cause}"));
    outcome?;
    assert_eq!(terminal.lines, ["@....", "*@...", "**@..", "***@.", "**@.."]);
    Ok(())
}
